//! Moves that are numbered, so that one can be drawn, but never listed.

use torre_chess::{Bitboard, Square};

/// No side has more groups of moves than the board has squares.
const MOST_GROUPS: usize = 64;

/// Where a group's moves start: on one square, or each at the same distance from its target.
#[derive(Clone, Copy, Default)]
pub(super) struct Origin {
    offset: u8,
    /// The bits of the target's number that are added to the offset: all or none.
    target_mask: u8,
}

impl Origin {
    #[inline(always)]
    pub(super) fn at(square: Square) -> Self {
        Self { offset: square.index() as u8, target_mask: 0 }
    }

    #[inline(always)]
    pub(super) fn behind(distance: i32) -> Self {
        Self { offset: -distance as u8, target_mask: u8::MAX }
    }

    #[inline(always)]
    fn of(self, target: Square) -> Square {
        Square::from_index(self.offset.wrapping_add(target.index() as u8 & self.target_mask).into())
    }
}

/// The mover's moves, in groups.
pub(super) struct Choices {
    origins: [Origin; MOST_GROUPS],
    targets: [Bitboard; MOST_GROUPS],
    /// The number of each group's first move.
    firsts: [u32; MOST_GROUPS],
}

/// How much of the [`Choices`] is filled. It is kept apart so that it can live in registers.
#[derive(Clone, Copy, Default)]
pub(super) struct Fill {
    groups: usize,
    pub(super) moves: u32,
    pub(super) reach: Bitboard,
}

impl Default for Choices {
    #[inline(always)]
    fn default() -> Self {
        Self {
            origins: [Origin::default(); MOST_GROUPS],
            targets: [Bitboard::EMPTY; MOST_GROUPS],
            firsts: [0; MOST_GROUPS],
        }
    }
}

impl Choices {
    #[inline(always)]
    pub(super) fn add(&mut self, fill: &mut Fill, from: Origin, targets: Bitboard) {
        let slot = fill.groups % MOST_GROUPS;
        (self.origins[slot], self.targets[slot], self.firsts[slot]) = (from, targets, fill.moves);
        fill.groups += 1;
        fill.moves += targets.count() as u32;
        fill.reach |= targets;
    }

    /// Keeps only the moves onto `goal`.
    #[inline(always)]
    pub(super) fn narrowed(&mut self, old: Fill, goal: Bitboard) -> Fill {
        let mut fill = Fill::default();
        for slot in 0..old.groups.min(MOST_GROUPS) {
            self.add(&mut fill, self.origins[slot], self.targets[slot] & goal);
        }
        fill
    }

    /// The move with this number. Both searches halve a range with no branch on `number`, which
    /// the CPU could never predict.
    #[inline(always)]
    pub(super) fn nth(&self, fill: Fill, number: u32) -> (Square, Square) {
        let (mut slot, mut width) = (0, fill.groups);
        while width > 1 {
            let middle = (slot + width / 2) % MOST_GROUPS;
            slot = std::hint::select_unpredictable(self.firsts[middle] <= number, middle, slot);
            width -= width / 2;
        }
        let to = nth_square(self.targets[slot], number - self.firsts[slot]);
        (self.origins[slot].of(to), to)
    }
}

/// The square of `squares` that has `number` of them below it.
#[inline(always)]
fn nth_square(squares: Bitboard, number: u32) -> Square {
    let mut index = 0;
    for width in [32, 16, 8, 4, 2, 1] {
        let below = (squares.0 & ((1 << (index + width)) - 1)).count_ones();
        index += std::hint::select_unpredictable(below <= number, width, 0);
    }
    Square::from_index(index)
}
