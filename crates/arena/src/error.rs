//! Why a match could not start or go on.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use torre_engine::EngineError;
use torre_game::output::OutputError;
use torre_remote::RemoteError;

/// Why a match could not start or go on. Finished games are never lost to one of these.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ArenaError {
    /// The match, as it was asked for, makes no sense.
    #[error("{0}")]
    Usage(String),
    /// A player cannot be had.
    #[error(transparent)]
    Player(#[from] RemoteError),
    /// The match is of a game that is not in Torre's list.
    #[error("it is a match of {}, which Torre does not play", torre_game::text::quoted(.0))]
    UnknownGame(String),
    /// A recorded game has a move that cannot be played.
    #[error(transparent)]
    IllegalMove(#[from] torre_game::IllegalMove),
    /// The openings cannot be played.
    #[error("{0}")]
    Openings(String),
    /// A file could not be read or written.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What went wrong.
        cause: String,
    },
    /// The folder holds something other than this match.
    #[error("{} holds a different match: {difference}. Choose another folder", path.display())]
    DifferentMatch {
        /// The folder.
        path: PathBuf,
        /// The first thing that differs.
        difference: String,
    },
    /// The folder holds something other than this tune.
    #[error("{} holds a different tune: {difference}. Choose another folder", path.display())]
    DifferentTune {
        /// The folder.
        path: PathBuf,
        /// The first thing that differs.
        difference: String,
    },
    /// The shards to merge are not the finished parts of one match.
    #[error("{0}")]
    Shards(String),
    /// Another run is writing to the folder.
    #[error("{} is in use by another run", .0.display())]
    InUse(PathBuf),
    /// The machine would not start a thread for each concurrent game.
    #[error("cannot play so many games at once: {0}")]
    Threads(String),
}

impl From<OutputError> for ArenaError {
    fn from(error: OutputError) -> Self {
        Self::at(&error.path)(error.cause)
    }
}

impl ArenaError {
    /// Whether the fault is in how the match was asked for.
    pub fn is_usage(&self) -> bool {
        matches!(self, Self::Usage(_) | Self::Player(RemoteError::BadPlayer { .. }))
    }

    /// Turns any cause into an error about `path`, for `map_err`.
    pub(crate) fn at<E: Display>(path: &Path) -> impl Fn(E) -> Self {
        move |cause| Self::File { path: path.to_owned(), cause: cause.to_string() }
    }

    /// The same for a cause that may name a file itself.
    pub(crate) fn of_file(path: &Path) -> impl Fn(EngineError) -> Self {
        move |error| match error {
            EngineError::File { path, cause } => Self::File { path: path.into(), cause },
            other => Self::at(path)(other),
        }
    }
}

impl From<torre_games::SetupError> for ArenaError {
    fn from(error: torre_games::SetupError) -> Self {
        Self::Usage(error.to_string())
    }
}
