//! The list of Torre's games, and all that is written once over it.
//!
//! A [`Setup`] names a game and its variant, and a [`GameFile`] is whatever any part of Torre
//! saved. [`for_game!`] turns a [`GameName`] into a type that is [`Listed`], and code is generic
//! from there.
//!
//! ```
//! use torre_games::{GameFile, Setup, for_game};
//!
//! for text in ["1. e4 e5 *", "towers game, version 1\nc3\nb2\n"] {
//!     let file = GameFile::new(text.as_bytes(), Setup::default())?;
//!     let plies = for_game!(file.game(), G => {
//!         file.records::<G>()?.next().unwrap()?.main_line.moves.len()
//!     });
//!     assert_eq!(plies, 2);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod chess;
mod format;
mod listed;
pub mod look;
mod setup;
mod towers;

use serde::{Deserialize, Serialize};
use torre_game::Game;

pub use chess::diagrams::piece_diagrams;
pub use format::{
    Forfeit, GameFile, MatchLine, MoveRecord, NodeCounts, Records, explain_unreadable,
};
pub use format::{Node, Study, StudyError};
pub use listed::{Listed, MoveSquares};
pub use setup::{Facts, Setup, SetupError};

/// The positions of each game, under its [`GameName`].
pub mod positions {
    pub use torre_chess::Position as Chess;
    pub use torre_towers::Position as Towers;
}

/// A game. Essence chess is chess with other armies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum GameName {
    #[default]
    Chess,
    Towers,
}

/// Evaluates an expression in which a type name stands for the positions of the named game.
#[macro_export]
macro_rules! for_game {
    ($name:expr, $game:ident => $body:expr) => {
        $crate::for_game!($name, $game => $body, among Chess, Towers)
    };
    ($name:expr, $game:ident => $body:expr, among $($listed:ident),*) => {
        match $name {$(
            $crate::GameName::$listed => {
                type $game = $crate::positions::$listed;
                $body
            }
        )*}
    };
}

impl GameName {
    /// Every game.
    pub const ALL: &[Self] = &[Self::Chess, Self::Towers];

    /// The name on the command line and in records.
    pub fn name(self) -> &'static str {
        for_game!(self, G => G::NAME)
    }

    /// The game with this name, in any case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|game| game.name().eq_ignore_ascii_case(name))
    }
}
