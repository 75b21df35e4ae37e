//! The random numbers whose XOR is a position's key.

use torre_game::mix_seed;

use crate::{Piece, Square};

const fn keys(stream: u64) -> [u64; 64] {
    let mut keys = [0; 64];
    let mut square = 0;
    while square < 64 {
        keys[square] = mix_seed(stream, square as u64);
        square += 1;
    }
    keys
}

static PIECES: [[u64; 64]; Piece::INDICES] = {
    let mut table = [[0; 64]; Piece::INDICES];
    // The first row is for empty squares.
    let mut piece = 1;
    while piece < Piece::INDICES {
        table[piece] = keys(piece as u64);
        piece += 1;
    }
    table
};

pub(crate) const BLACK_TO_MOVE: u64 = mix_seed(u64::MAX, 0);

#[inline(always)]
pub(crate) fn piece(piece: Piece, square: Square) -> u64 {
    PIECES[piece.index()][square.index()]
}

#[inline(always)]
pub(crate) fn content(piece_index: usize, square: Square) -> u64 {
    PIECES[piece_index][square.index()]
}

/// The key of a castling right with the rook on `square`, or of an en passant square. The two
/// never share a rank, so they share a row that no piece uses.
#[inline(always)]
pub(crate) fn right(square: Square) -> u64 {
    PIECES[1][square.index()]
}
