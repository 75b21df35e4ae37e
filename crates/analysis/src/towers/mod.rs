//! Towers as review sees it.

mod reason;

use torre_game::{History, Line, Score};
use torre_towers::{DOME, Position, Turn};

use crate::reviewable::logistic;
use crate::{Explanation, Phase, Reviewable};

/// The score that doubles the odds between people.
const DOUBLING_SCORE: f64 = 200.0;
/// The builds that end the opening, and those that start the endgame.
const OPENING_BUILDS: u32 = 10;
const ENDGAME_BUILDS: u32 = 24;

impl Reviewable for Position {
    const DRAWS_MISTAKES: bool = true;
    /// One idea, such as a cap, can be carried out from several cells.
    const MOST_ANSWERS: usize = 4;

    fn chances(&self, score: Score) -> f64 {
        logistic(score, DOUBLING_SCORE)
    }

    fn phase(&self) -> Option<Phase> {
        let builds: u32 = (1..=DOME).map(|level| self.board().at_least(level).count()).sum();
        Some(match builds {
            ..OPENING_BUILDS => Phase::Opening,
            OPENING_BUILDS..ENDGAME_BUILDS => Phase::Middlegame,
            _ => Phase::Endgame,
        })
    }

    fn explain(game: &History<Self>, played: &Line<Turn>, best: &Line<Turn>) -> Explanation {
        reason::Case::new(*game.current(), played, best).explain()
    }
}
