//! Fixed geometry of the empty board.

use crate::{Bitboard, Square};

pub(super) type Steps = [(i32, i32); 4];

pub(super) const DIAGONAL: Steps = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
pub(super) const STRAIGHT: Steps = [(1, 0), (-1, 0), (0, 1), (0, -1)];

/// The squares reached from `from` by repeating each step, up to the first occupied one.
pub(super) const fn slide(from: Square, steps: &[(i32, i32)], occupied: Bitboard) -> Bitboard {
    let mut reached = 0;
    let mut direction = 0;
    while direction < steps.len() {
        let (files, ranks) = steps[direction];
        let mut next = from.offset(files, ranks);
        while let Some(square) = next {
            reached |= square.bit().0;
            next = if occupied.contains(square) { None } else { square.offset(files, ranks) };
        }
        direction += 1;
    }
    Bitboard(reached)
}

const fn table(first: Steps, second: Steps, occupied: Bitboard) -> [Bitboard; 64] {
    let mut table = [Bitboard::EMPTY; 64];
    let mut index = 0;
    while index < 64 {
        let from = Square::from_index(index);
        table[index] = Bitboard(slide(from, &first, occupied).0 | slide(from, &second, occupied).0);
        index += 1;
    }
    table
}

static KING: [Bitboard; 64] = table(DIAGONAL, STRAIGHT, Bitboard::ALL);
pub(super) static KNIGHT: [Bitboard; 64] = table(
    [(1, 2), (-1, 2), (1, -2), (-1, -2)],
    [(2, 1), (-2, 1), (2, -1), (-2, -1)],
    Bitboard::ALL,
);
pub(super) static DIAGONALS: [Bitboard; 64] = table(DIAGONAL, DIAGONAL, Bitboard::EMPTY);
pub(super) static STRAIGHTS: [Bitboard; 64] = table(STRAIGHT, STRAIGHT, Bitboard::EMPTY);

static BETWEEN: [[Bitboard; 64]; 64] = {
    let mut table = [[Bitboard::EMPTY; 64]; 64];
    let mut pair = 0;
    while pair < 64 * 64 {
        let (from, to) = (Square::from_index(pair / 64), Square::from_index(pair % 64));
        let files = to.file() as i32 - from.file() as i32;
        let ranks = to.rank() as i32 - from.rank() as i32;
        if (files == 0) != (ranks == 0) || (files != 0 && files.abs() == ranks.abs()) {
            let ray = slide(from, &[(files.signum(), ranks.signum())], to.bit());
            table[from.index()][to.index()] = Bitboard(ray.0 ^ to.bit().0);
        }
        pair += 1;
    }
    table
};

/// The squares strictly between two on one rank, file or diagonal; otherwise none.
#[inline(always)]
pub fn between(from: Square, to: Square) -> Bitboard {
    BETWEEN[from.index()][to.index()]
}

/// The squares next to `square`.
#[inline(always)]
pub fn king_steps(square: Square) -> Bitboard {
    KING[square.index()]
}
