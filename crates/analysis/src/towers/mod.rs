//! Towers as review sees it.

mod reason;

use torre_game::{History, Line, Score};
use torre_towers::{Position, Turn, WINNING_LEVEL};

use crate::reviewable::logistic;
use crate::{Explanation, Phase, Reviewable};

/// The score that doubles the odds between people.
const DOUBLING_SCORE: f64 = 200.0;

impl Reviewable for Position {
    const DRAWS_MISTAKES: bool = true;
    /// One idea, such as a cap, can be carried out from several cells.
    const MOST_ANSWERS: usize = 4;

    fn chances(&self, score: Score) -> f64 {
        logistic(score, DOUBLING_SCORE)
    }

    fn phase(&self) -> Option<Phase> {
        Some(if self.board().at_least(WINNING_LEVEL).any() {
            Phase::Endgame
        } else if self.board().at_least(2).any() {
            Phase::Middlegame
        } else {
            Phase::Opening
        })
    }

    fn explain(game: &History<Self>, played: &Line<Turn>, best: &Line<Turn>) -> Explanation {
        reason::Case::new(*game.current(), played, best).explain()
    }
}
