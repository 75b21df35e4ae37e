//! What went wrong with a Towers turn, read from the line that refutes it.

use torre_game::{Game, History, Line, Score, Side};
use torre_towers::{Cell, Position, Professor, Turn};

use crate::decline::decline;
use crate::language::phrase;
use crate::{Language, Phrase, Reviewable};

/// The score that doubles the odds of winning, as the evaluation defines its unit.
const DOUBLING_SCORE: f64 = 100.0;
/// The turns of a line that a reader follows.
const HORIZON: usize = 4;

impl Reviewable for Position {
    const PLAYER_TAGS: [&'static str; 2] = ["Team1", "Team2"];

    fn side_name(side: Side, language: Language) -> &'static str {
        language.pick(["Team 1", "Team 2"], ["Time 1", "Time 2"])[side.index()]
    }

    fn chances(&self, score: Score) -> f64 {
        match score {
            Score::Centi(value) => 1.0 / (1.0 + (-f64::from(value) / DOUBLING_SCORE).exp2()),
            Score::Mate(turns) => f64::from(turns > 0),
        }
    }

    fn notation(&self, turn: Turn, _: Language) -> String {
        turn.to_string()
    }

    fn explain(game: &History<Self>, played: &Line<Turn>, best: &Line<Turn>) -> Phrase {
        let (position, us) = (game.current(), game.current().side_to_move());
        match (-played.score, best.score, played.moves.get(1)) {
            (_, Score::Mate(1), _) => {
                phrase!("misses a win in one turn", "deixa passar a vitória em um turno")
            }
            (Score::Mate(1), _, Some(Turn::Climb { to, .. })) => phrase!(
                "lets the opponent climb to level 3 on {to} and win",
                "deixa o adversário subir ao nível 3 em {to} e vencer",
            ),
            (Score::Mate(1), ..) => {
                phrase!("lets the opponent win at once", "deixa o adversário vencer de imediato")
            }
            (Score::Mate(turns @ 2..), ..) => phrase!(
                "lets the opponent force a win in {turns} turns",
                "deixa o adversário forçar a vitória em {turns} turnos",
            ),
            (_, Score::Mate(turns @ 2..), _) => phrase!(
                "misses a forced win in {turns} turns",
                "deixa passar uma vitória forçada em {turns} turnos",
            ),
            _ => match (ascent(position, played, !us), ascent(position, best, us)) {
                // A climb that stays below us explains little.
                (Some((level, cell)), _)
                    if level >= height(position, us)
                        && ascent(position, best, !us).is_none_or(|(other, _)| other < level) =>
                {
                    phrase!(
                        "lets the opponent climb to level {level} on {cell}",
                        "deixa o adversário subir ao nível {level} em {cell}",
                    )
                }
                (_, Some((level, cell))) if ascent(position, played, us).is_none() => phrase!(
                    "misses the climb to level {level} on {cell}",
                    "perde a chance de subir ao nível {level} em {cell}",
                ),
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
