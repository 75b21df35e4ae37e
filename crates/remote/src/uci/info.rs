//! The `info` lines of an outside engine.

use torre_chess::{Move, Position};
use torre_game::{Bound, Game, Line, Report, Score};

/// Adds what the words after `info` say to `report`, and tells whether they scored a line.
/// Whatever cannot be read is passed over: only `bestmove` can lose a game.
pub(super) fn read<'a>(
    mut words: impl Iterator<Item = &'a str>,
    position: &Position,
    report: &mut Report<Move>,
) -> bool {
    let (mut depth, mut score, mut bound) = (None, None, Bound::Exact);
    let (mut rank, mut moves) = (1, Vec::new());
    let mut line_end = None;
    while let Some(word) = words.next() {
        let mut number = || words.next()?.parse::<i64>().ok();
        let count = |number: i64| number.clamp(0, u32::MAX.into()) as u32;
        let signed = |number: i64| number.clamp((-i32::MAX).into(), i32::MAX.into()) as i32;
        match word {
            "string" => break,
            "depth" => depth = number().map(count),
            "seldepth" => report.selective_depth = number().map_or(0, count),
            "nodes" => report.nodes = number().map_or(0, i64::unsigned_abs),
            "hashfull" => report.hash_full = number().map_or(0, count),
            "multipv" => rank = number().map_or(1, count).max(1) as usize,
            "cp" => score = number().map(signed).map(Score::Centi),
            "mate" => score = number().map(signed).map(Score::Mate),
            "lowerbound" => bound = Bound::Lower,
            "upperbound" => bound = Bound::Upper,
            "pv" => line_end = Some(position.clone()),
            _ => line_end = line_end.and_then(|end| follow(end, word, &mut moves)),
        }
    }
    let Some(score) = score else {
        // A bare depth announces an iteration that may never finish.
        report.depth = depth.filter(|_| report.lines.is_empty()).unwrap_or(report.depth);
        return false;
    };
    // A bound comes from an iteration that may never finish, so the move's last value stands.
    let is_valued = |known: &Line<Move>| {
        known.bound == Bound::Exact
            && moves.first().is_none_or(|mv| known.moves.first() == Some(mv))
    };
    if bound != Bound::Exact && report.lines.get(rank - 1).is_some_and(is_valued) {
        return false;
    }
    report.depth = depth.unwrap_or(report.depth);
    let mut line = Line::new(moves, score);
    line.bound = bound;
    if rank == report.lines.len() + 1 {
        report.lines.push(line);
    } else if let Some(slot) = report.lines.get_mut(rank - 1) {
        *slot = line;
    }
    true
}

/// The position after the move `text`, which joins `moves`; none if it is no legal move.
fn follow(mut position: Position, text: &str, moves: &mut Vec<Move>) -> Option<Position> {
    let mv = position.parse_move(text).ok()?;
    moves.push(mv);
    position.play(mv);
    Some(position)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_scored_line_of_each_rank_stands() {
        let (position, mut report) = (Position::default(), Report::default());
        for line in [
            "depth 1 score cp 5 pv a2a3",
            "multipv 2 depth 1 score cp -3 upperbound pv b2b3",
            "depth 2 pv e2e4 e7e5 e4e5 d7d5 score mate 3 nodes 77",
            "depth 3",
            "multipv 99999 score cp 1",
            "string depth 9 score cp 900",
            "score cp many depth",
        ] {
            read(line.split(' '), &position, &mut report);
        }
        let lines = report.lines.iter().map(|line| (position.line_text(&line.moves), line.score));
        let lines: Vec<_> = lines.map(|(moves, score)| format!("{score} {moves:?}")).collect();
        assert_eq!(lines, [r#"#3 ["e2e4", "e7e5"]"#, r#"-0.03 ["b2b3"]"#]);
        assert_eq!((report.depth, report.nodes, report.lines[1].bound), (2, 77, Bound::Upper));
    }
}
