//! The longer things that the engine says.

use std::fmt::Display;
use std::time::Duration;

use torre_chess::{Color, Letters, Move, Position};
use torre_engine::{OptionKind, OptionSpec, Options};
use torre_game::{Bound, Ending, Game, Outcome, Report, Score};

use crate::NAME;
use crate::output::{Output, one_line, say};

/// The protocol's score for a mate, to which the number of moves is added.
const MATE: i32 = 100_000;
/// The most characters of a bad command that are sent back.
const LONGEST_ECHO: usize = 100;
/// These options have commands of their own, or mean nothing outside UCI.
const NOT_OFFERED: &[&str] = &["Hash", "Threads", "Ponder", "UCI_Chess960", "UCI_ShowWDL"];

pub(super) fn echo(text: &str) -> String {
    one_line(text.chars().take(LONGEST_ECHO).collect::<String>())
}

pub(super) fn error(output: &mut Output, cause: impl Display, command: &str) {
    say!(output, "Error ({}): {}", one_line(cause), echo(command));
}

/// The answer to `protover`.
pub(super) fn features(output: &mut Output, options: &Options) {
    say!(output, "feature myname=\"{NAME}\" variants=\"normal,fischerandom\"");
    output.line("feature ping=1 setboard=1 playother=1 usermove=1 time=1 draw=1 reuse=1 analyze=1");
    output.line("feature sigint=0 sigterm=0 colors=0 nps=1 debug=1 memory=1 smp=1 exclude=1");
    output.line("feature egt=\"syzygy\"");
    for spec in OptionSpec::all().iter().filter(|spec| !NOT_OFFERED.contains(&spec.name())) {
        // python-chess takes only the first word for the name, and the table needs no spaces.
        let name = spec.name().replace(' ', "");
        say!(output, "feature option=\"{name} {}\"", option_type(spec.kind(options)));
    }
    output.line("feature done=1");
}

fn option_type(kind: OptionKind) -> String {
    match kind {
        OptionKind::Spin { value, min, max } => format!("-spin {value} {min} {max}"),
        OptionKind::Check(value) => format!("-check {}", u8::from(value)),
        OptionKind::Combo { value, choices } => {
            let mark =
                |choice: &String| format!("{}{choice}", if *choice == value { "*" } else { "" });
            format!("-combo {}", choices.iter().map(mark).collect::<Vec<_>>().join(" /// "))
        }
        OptionKind::File(path) => format!("-file {}", one_line(path).replace('"', "'")),
        OptionKind::Button => "-button".into(),
    }
}

pub(super) fn centiseconds(time: Duration) -> u128 {
    time.as_millis() / 10
}

/// Thinking output. The best line comes last, since interfaces take the last as the engine's view.
pub(super) fn thinking(output: &mut Output, root: &Position, report: &Report<Move>) {
    for line in report.lines.iter().rev() {
        let score = match line.score {
            Score::Centi(value) => value,
            Score::Mate(moves @ 1..) => MATE + moves,
            Score::Mate(moves) => moves - MATE,
        };
        let mut words =
            root.map_line(&line.moves, |position, mv| position.san(mv, Letters::English));
        match line.bound {
            Bound::Exact => {}
            Bound::Lower => words.push("!".into()),
            Bound::Upper => words.push("?".into()),
        }
        let time = centiseconds(report.elapsed);
        say!(output, "{} {score} {time} {} {}", report.depth, report.nodes, words.join(" "));
    }
}

/// The claim that the game has ended.
pub(super) fn result(output: &mut Output, outcome: Outcome) {
    match (outcome.winner.map(Color::from), outcome.ending) {
        (Some(Color::White), _) => output.line("1-0 {White mates}"),
        (Some(Color::Black), _) => output.line("0-1 {Black mates}"),
        (None, Ending::Stalemate) => output.line("1/2-1/2 {Stalemate}"),
        (None, ending) => say!(output, "1/2-1/2 {{Draw by {ending}}}"),
    }
}
