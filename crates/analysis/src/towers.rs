//! What went wrong with a Towers turn, read from the line that refutes it.

use torre_game::{Game, History, Line, Score, Side};
use torre_messages::{Message, message};
use torre_towers::{Cell, Position, Professor, Turn};

use crate::Reviewable;
use crate::decline::decline;

/// The turns of a line that a reader follows.
const HORIZON: usize = 4;

impl Reviewable for Position {
    fn explain(game: &History<Self>, played: &Line<Turn>, best: &Line<Turn>) -> Message {
        let (position, us) = (game.current(), game.current().side_to_move());
        match (-played.score, best.score, played.moves.get(1)) {
            (_, Score::Mate(1), _) => message!(misses_win, turns = 1),
            (Score::Mate(1), _, Some(Turn::Climb { to, .. })) => {
                message!(allows_winning_climb, cell = to)
            }
            (Score::Mate(turns @ 1..), ..) => message!(allows_win, turns),
            (_, Score::Mate(turns @ 2..), _) => message!(misses_win, turns),
            _ => match (ascent(position, played, !us), ascent(position, best, us)) {
                // A climb that stays below us explains little.
                (Some((level, cell)), _)
                    if level >= height(position, us)
                        && ascent(position, best, !us).is_none_or(|(other, _)| other < level) =>
                {
                    message!(allows_climb, level, cell)
                }
                (_, Some((level, cell))) if ascent(position, played, us).is_none() => {
                    message!(misses_climb, level, cell)
                }
                _ => decline(position, played, best),
            },
        }
    }
}

/// The level of `team`'s higher professor.
fn height(position: &Position, team: Side) -> u8 {
    let cells = Professor::of(team).into_iter().filter_map(|it| position.cell_of(it));
    cells.map(|cell| position.level(cell)).max().unwrap_or(0)
}

/// The highest level that `team` steps up to early in `line`, and where.
fn ascent(start: &Position, line: &Line<Turn>, team: Side) -> Option<(u8, Cell)> {
    let mut position = start.to_owned();
    let step_up = |&turn: &Turn| {
        let level = position.level(turn.to());
        let rises = turn.from().is_some_and(|from| position.level(from) < level);
        let ascent = (rises && position.side_to_move() == team).then_some((level, turn.to()));
        position.play(turn);
        ascent
    };
    line.moves.iter().take(HORIZON).filter_map(step_up).max_by_key(|&(level, _)| level)
}
