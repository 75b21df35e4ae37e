//! The positions that `torre bench` searches.

use torre_chess::{Position, Variant};

const POSITIONS: &str = include_str!("bench.epd");

/// Those of the positions that are legal under `variant` and have a move, and its start.
pub(super) fn positions(variant: &Variant) -> Vec<Position> {
    let listed = POSITIONS.lines().filter_map(|fen| Position::from_fen(fen, variant).ok());
    std::iter::once(Position::start(variant)).chain(listed).filter(Position::has_moves).collect()
}
