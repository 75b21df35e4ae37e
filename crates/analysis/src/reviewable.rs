//! What a game must tell to be reviewed and analysed.

use torre_engine::Playable;
use torre_game::{History, Line, Score};
use torre_games::Listed;
use torre_messages::Message;

use crate::decline::decline;
use crate::{Problem, ProblemError};

/// The score that doubles the odds of winning, as an evaluation usually defines its unit.
const DOUBLING_SCORE: f64 = 100.0;

/// A game whose moves can be judged and explained. The defaults go by the scores alone.
pub trait Reviewable: Playable + Listed {
    /// The share of the point, from 0 to 1, that the side to move can expect from `score`.
    fn chances(&self, score: Score) -> f64 {
        match score {
            Score::Centi(value) => 1.0 / (1.0 + (-f64::from(value) / DOUBLING_SCORE).exp2()),
            Score::Mate(moves) => f64::from(moves > 0),
        }
    }

    /// Why the first move of `played` is worse than that of `best`, as words that follow the move.
    /// Both lines start at the current position of `game`.
    fn explain(
        game: &History<Self>,
        played: &Line<Self::Move>,
        best: &Line<Self::Move>,
    ) -> Message {
        decline(game.current(), played, best)
    }

    /// Reads a line of a test suite under this position's variant: a position, and any operations
    /// as in EPD, such as `bm c3d3d4; id "a";`.
    ///
    /// # Errors
    /// If the position or one of the moves is wrong.
    fn read_problem(&self, line: &str) -> Result<Problem<Self>, ProblemError> {
        Problem::read(self, line)
    }
}
