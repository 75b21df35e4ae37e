//! Positions and moves as people write them.

use std::fmt::Debug;

use crate::Game;
use crate::text::quoted;

/// Why what a person typed cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError<G: Notation> {
    /// It does not have the form of a move.
    #[error("{} is not a move", quoted(.0))]
    NotAMove(String),
    /// It names no single legal move.
    #[error("{} is not a legal move", quoted(text))]
    Illegal {
        /// What was typed.
        text: String,
        /// The rule that it breaks.
        fault: G::Fault,
        /// The legal moves that may have been meant, likeliest first.
        near: Vec<G::Move>,
    },
}

/// A game that people can read and write. The default is its usual start.
///
/// `letters` are a language's letters for the pieces of chess, from pawn to king, such as `PNBRQK`.
/// A game that names no pieces ignores them.
pub trait Notation: Game + Default {
    /// Why a text is no position.
    type PositionError: std::error::Error + Send + Sync + 'static;

    /// A rule that a typed move can break.
    type Fault: Clone + Debug + Eq;

    /// What the first and the second side are called, in English.
    const SIDES: [&'static str; 2];

    /// The tags that name their players.
    const PLAYER_TAGS: [&'static str; 2] = Self::SIDES;

    /// Reads what `Display` writes, under this position's variant. Whatever cannot be real is
    /// dropped, and named beside the position.
    ///
    /// # Errors
    /// If `text` is no position.
    fn read_position(&self, text: &str) -> Result<(Self, Vec<String>), Self::PositionError>;

    /// The start of a new game under this position's variant. `seed` draws one, if there are many.
    fn fresh(&self, _seed: u64) -> Self {
        Self::default()
    }

    /// The number of the move to be played, if a position knows it.
    fn move_number(&self) -> Option<u32> {
        None
    }

    /// `mv`, which must be legal, as people write it.
    fn write_move(&self, mv: Self::Move, _letters: &str) -> String {
        self.move_text(mv)
    }

    /// Reads a move as a person types it, or as a program sends it.
    ///
    /// # Errors
    /// Unless `text` names exactly one legal move.
    fn read_move(&self, text: &str, _letters: &str) -> Result<Self::Move, MoveError<Self>> {
        self.parse_move(text.trim()).map_err(|_| MoveError::NotAMove(text.into()))
    }

    /// The moves of `line`, played one after another, as people write them.
    fn write_line(&self, line: &[Self::Move], letters: &str) -> Vec<String> {
        self.map_line(line, |position, mv| position.write_move(mv, letters))
    }
}
