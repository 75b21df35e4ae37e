//! What a game must tell to be reviewed and analysed.

use serde::Serialize;
use torre_engine::Playable;
use torre_game::{History, Line, Record, Score};
use torre_games::Listed;

use crate::decline::decline;
use crate::{Explanation, Opening, Problem, ProblemError};

/// The score that doubles the odds of winning, as an evaluation usually defines its unit.
const DOUBLING_SCORE: f64 = 100.0;
/// The plies of a line that are shown as a rule. Its far end is the least sure.
pub(crate) const SHOWN_PLIES: usize = 8;
/// The most that are shown of a line that does not end the game.
pub(crate) const MOST_SHOWN_PLIES: usize = 16;

/// A part of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Phase {
    Opening,
    Middlegame,
    Endgame,
}

/// A game whose moves can be judged and explained. The defaults go by the scores alone.
pub trait Reviewable: Playable + Listed {
    /// Whether a summary draws the board at each mistake, for readers who have no other viewer.
    const DRAWS_MISTAKES: bool = false;

    /// The most moves that may solve a puzzle which still has one clear answer.
    const MOST_ANSWERS: usize = 1;

    /// The share of the point, from 0 to 1, that a person to move can expect from `score`.
    fn chances(&self, score: Score) -> f64 {
        logistic(score, DOUBLING_SCORE)
    }

    /// The opening of `game`, if it has a name. It needs no search.
    fn opening(_game: &Record<Self>) -> Option<Opening> {
        None
    }

    /// The part of the game that this position is in, if the game has parts.
    fn phase(&self) -> Option<Phase> {
        None
    }

    /// How many of `moves`, a line from here that does not end the game, a reader is shown. None if
    /// the line would mislead wherever it was cut, and should be taken further.
    fn shown_plies(&self, moves: &[Self::Move]) -> Option<usize> {
        Some(moves.len().min(SHOWN_PLIES))
    }

    /// Why the first move of `played` is worse than that of `best`. Both lines start at the current
    /// position of `game`, are as the reader sees them, and must prove whatever is said.
    fn explain(
        game: &History<Self>,
        played: &Line<Self::Move>,
        best: &Line<Self::Move>,
    ) -> Explanation {
        Explanation::new(decline(game.current(), played, best))
    }

    /// The chance that a person of `rating` plays `best`, the best move after `game`, if that is known.
    fn chance_of_finding(_game: &History<Self>, _best: Self::Move, _rating: u32) -> Option<f64> {
        None
    }

    /// Reads a line of a test suite under this position's variant: a position, and any operations
    /// as in EPD, such as `bm c3d3d4; id "a";`.
    ///
    /// # Errors
    /// If the position or one of the moves is wrong.
    fn read_problem(&self, line: &str) -> Result<Problem<Self>, ProblemError> {
        Problem::read(self, line)
    }

    /// This position as a line of a test suite starts.
    fn problem_text(&self) -> String {
        self.to_string()
    }
}

/// The chances of `score`, if each `doubling` of it doubles the odds.
pub(crate) fn logistic(score: Score, doubling: f64) -> f64 {
    match score {
        Score::Centi(value) => 1.0 / (1.0 + (-f64::from(value) / doubling).exp2()),
        Score::Mate(moves) => f64::from(moves > 0),
    }
}
