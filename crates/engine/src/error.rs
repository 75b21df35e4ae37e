//! Why a player could not be made or changed.

use torre_game::text::quoted;

/// Why a player could not be made, or an option not set. The engine stays as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// No option has this name.
    #[error("there is no option named {}", quoted(.0))]
    UnknownOption(String),
    /// The value does not suit the option.
    #[error("{option} takes {expected}, not {}", quoted(value))]
    BadValue {
        /// The option's name.
        option: &'static str,
        /// What it takes.
        expected: String,
        /// What it was given.
        value: String,
    },
    /// The option is an action that cannot be taken now.
    #[error("{option} needs {lacking}")]
    Needs {
        /// The option's name.
        option: &'static str,
        /// What it lacks.
        lacking: &'static str,
    },
    /// The player does not play this game.
    #[error("the {player} player does not play {game}")]
    WrongGame {
        /// The player's name.
        player: &'static str,
        /// The game's name.
        game: &'static str,
    },
    /// The machine has too little memory.
    #[error("cannot have {mebibytes} MiB of memory for {purpose}: {cause}")]
    Memory {
        /// How much was asked for.
        mebibytes: usize,
        /// The option that asked.
        purpose: &'static str,
        /// What stood in the way.
        cause: String,
    },
    /// The machine would not start the threads.
    #[error("cannot start {count} Threads: {cause}")]
    Threads {
        /// How many were asked for.
        count: usize,
        /// What stood in the way.
        cause: String,
    },
    /// The armies cannot be had.
    #[error(transparent)]
    Armies(#[from] torre_chess::ArmiesError),
    /// A file could not be used.
    #[error("{path}: {cause}")]
    File {
        /// The file's path.
        path: String,
        /// What is wrong with it.
        cause: String,
    },
}
