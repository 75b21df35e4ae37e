//! Endgame tables as a source of labels.

use std::cmp::Ordering;

use torre_chess::Board;

use super::{Fate, Probe, Syzygy};
use crate::EngineError;

/// Syzygy tables, asked about orthodox boards whose fifty-move count is zero.
#[derive(Debug)]
pub struct EndgameTables(Syzygy);

impl EndgameTables {
    /// The tables in `folders`, which are separated as in `PATH`.
    ///
    /// # Errors
    /// If a folder cannot be read, has no table or has a damaged one.
    pub fn open(folders: &str) -> Result<Self, EngineError> {
        Syzygy::open(folders).map(Self)
    }

    /// The most pieces in any table, kings included.
    pub fn most_pieces(&self) -> usize {
        self.0.most_pieces()
    }

    /// How the result for the side to move compares with a draw; none if the table is missing.
    pub fn result(&self, board: &Board) -> Option<Ordering> {
        Some(match self.0.fate(board)? {
            Fate::Win => Ordering::Greater,
            Fate::Loss => Ordering::Less,
            _ => Ordering::Equal,
        })
    }

    /// The plies to the next capture, pawn move or mate with best play.
    pub fn distance(&self, board: &Board) -> Option<usize> {
        self.0.fate_and_distance(board).map(|(_, distance)| distance)
    }
}
