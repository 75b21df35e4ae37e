//! Why a review or an analysis gave no result.

use torre_engine::{Ai, EngineError};
use torre_game::PlayerError;

/// Why a review or an analysis gave no result.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AnalysisError {
    /// The engine could not be made.
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// The engine gave no move.
    #[error(transparent)]
    Player(#[from] PlayerError),
    /// This kind of player has no opinion of a position.
    #[error("the {0} player gives no scores")]
    NoScores(Ai),
    /// The review was stopped before its end.
    #[error("the review was stopped")]
    Stopped,
}
