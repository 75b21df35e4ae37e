//! Why a player cannot be had.

use torre_game::PlayerError;
use torre_game::text::quoted;

/// Why the player of a player string cannot be had.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RemoteError {
    /// A player string names no player, or an option that the player does not take.
    #[error("player {}: {cause}", quoted(player))]
    BadPlayer {
        /// The player string.
        player: String,
        /// What is wrong with it.
        cause: String,
    },
    /// A player cannot be started, or cannot play this game.
    #[error("player {}: {cause}", quoted(player))]
    Unavailable {
        /// The player string.
        player: String,
        /// What stands in the way.
        cause: String,
    },
    /// An outside player started, and then misbehaved.
    #[error("player {} {fault}", quoted(player))]
    Misbehaved {
        /// The player string.
        player: String,
        /// What it did.
        fault: PlayerError,
    },
}
