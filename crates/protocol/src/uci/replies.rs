//! The longer things that the engine says.

use std::fmt::{Display, Write};

use torre_chess::{Piece, Position, Square};
use torre_engine::{OptionKind, OptionSpec, Options, win_draw_loss};
use torre_game::{Bound, Game, Report, Score};

use super::dialect::{self, Dialect};
use crate::NAME;
use crate::output::{Output, one_line, say};

pub(super) fn error(output: &mut Output, cause: impl Display) {
    say!(output, "info string error: {}", one_line(cause));
}

pub(super) fn warning(output: &mut Output, cause: impl Display) {
    say!(output, "info string warning: {}", one_line(cause));
}

/// The answer to `uci`. The values in force are given as the defaults.
pub(super) fn greeting(output: &mut Output, options: &Options, dialect: Dialect) {
    say!(output, "id name {NAME}");
    say!(output, "id author {}", env!("CARGO_PKG_AUTHORS"));
    for spec in OptionSpec::all() {
        say!(output, "option name {} type {}", spec.name(), option_type(spec.kind(options)));
    }
    if dialect.is_malakh() {
        for line in dialect::mobility_lines(options) {
            output.line(line);
        }
    }
    output.line("uciok");
}

fn option_type(kind: OptionKind) -> String {
    match kind {
        OptionKind::Spin { value, min, max } => format!("spin default {value} min {min} max {max}"),
        OptionKind::Check(value) => format!("check default {value}"),
        OptionKind::Combo { value, choices } => {
            format!("combo default {value} var {}", choices.join(" var "))
        }
        OptionKind::File(path) if path.is_empty() => "string default <empty>".into(),
        OptionKind::File(path) => format!("string default {}", one_line(path)),
        OptionKind::Button => "button".into(),
    }
}

/// One `info` line for each line of `report`.
pub(super) fn info(
    output: &mut Output,
    root: &Position,
    report: &Report<torre_chess::Move>,
    options: &Options,
) {
    for (line, rank) in report.lines.iter().zip(1..) {
        let mut score = match line.score {
            Score::Centi(value) => format!("cp {value}"),
            Score::Mate(moves) => format!("mate {moves}"),
        };
        score += match line.bound {
            Bound::Exact => "",
            Bound::Lower => " lowerbound",
            Bound::Upper => " upperbound",
        };
        if options.shows_wdl() {
            let [win, draw, loss] = win_draw_loss(line.score, root);
            let _ = write!(score, " wdl {win} {draw} {loss}");
        }
        say!(
            output,
            "info depth {} seldepth {} multipv {rank} score {score} nodes {} nps {} hashfull {} \
             tbhits {} time {} pv {}",
            report.depth,
            report.selective_depth,
            report.nodes,
            report.nodes_per_second(),
            report.hash_full,
            report.tablebase_hits,
            report.elapsed.as_millis(),
            root.line_text(&line.moves).join(" "),
        );
    }
}

/// The answer to `d`.
pub(super) fn board(output: &mut Output, position: &Position) {
    const RULE: &str = " +---+---+---+---+---+---+---+---+";
    let (board, variant) = (position.board(), position.variant());
    say!(output, "\n{RULE}");
    for rank in (0..8).rev() {
        let letter = |file| board.piece_at(Square::new(file, rank)).map_or(' ', Piece::letter);
        let letters: Vec<String> = (0..8).map(|file| letter(file).into()).collect();
        say!(output, " | {} | {}\n{RULE}", letters.join(" | "), rank + 1);
    }
    output.line("   a   b   c   d   e   f   g   h\n");
    say!(output, "Fen: {position}");
    if !variant.is_orthodox() {
        say!(output, "Rules: {}\nArmies: {}", variant.rules(), variant.armies());
    }
    say!(output, "Key: {:016X}", board.key());
    let checkers: Vec<String> = board.checkers().into_iter().map(|at| format!(" {at}")).collect();
    say!(output, "Checkers:{}", checkers.concat());
}

/// The answer to `legalmoves`.
pub(super) fn legal_moves(position: &Position, dialect: Dialect) -> String {
    dialect::result_line(position).unwrap_or_else(|| {
        let moves = position.legal_moves().into_iter().map(|mv| dialect.move_text(position, mv));
        format!("legalmoves {}", moves.collect::<Vec<_>>().join(" "))
    })
}
