//! Why a run could not start or go on.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use torre_game::output::OutputError;
use torre_remote::RemoteError;

/// Why a run could not start or go on. Finished games and checkpoints are never lost to one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TrainError {
    /// The run, as it was asked for, makes no sense.
    #[error("{0}")]
    Usage(String),
    /// A file could not be read or written, or holds something else.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What went wrong.
        cause: String,
    },
    /// The teacher cannot be had, or misbehaved.
    #[error(transparent)]
    Teacher(#[from] RemoteError),
    /// A match that tests a network cannot be played.
    #[error(transparent)]
    Match(#[from] torre_arena::ArenaError),
    /// The data, or the machine, does not allow the run.
    #[error("{0}")]
    Unworkable(String),
}

impl From<torre_engine::EngineError> for TrainError {
    fn from(error: torre_engine::EngineError) -> Self {
        Self::Unworkable(error.to_string())
    }
}

impl From<OutputError> for TrainError {
    fn from(error: OutputError) -> Self {
        Self::at(&error.path)(&error.cause)
    }
}

impl TrainError {
    /// Whether the fault is in how the run was asked for.
    pub fn is_usage(&self) -> bool {
        matches!(self, Self::Usage(_) | Self::Teacher(RemoteError::BadPlayer { .. }))
    }

    /// Turns any cause into an error about `path`, for `map_err`.
    pub(crate) fn at<E: Display>(path: &Path) -> impl Fn(E) -> Self {
        move |cause| Self::File { path: path.to_owned(), cause: cause.to_string() }
    }
}
