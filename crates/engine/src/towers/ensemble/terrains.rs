//! The part of an accumulator that depends only on the levels, updated lazily.

use std::array;

use torre_nnue::{Kernels, Strip, Sums};
use torre_towers::{Board, Cell, Cells};

use super::layout::{LEVELS, Post};

/// For each post, the levels as they were last seen from it and their accumulator. A search comes
/// back to the same posts all the time, and by then only a few cells have changed.
#[derive(Clone)]
pub(super) struct Terrains {
    levels: [Levels; POSTS],
    sums: [Sums; POSTS],
}

const POSTS: usize = Cell::COUNT * LEVELS;

impl Terrains {
    pub(super) fn new(kernels: impl Kernels, strip: &Strip) -> Self {
        let flat_ground = |index| {
            let cell = Cell::from_index(index / LEVELS).expect("each post is on a cell");
            let post = Post { cell, level: index % LEVELS };
            let inputs = Cells::ALL.into_iter().map(|cell| post.terrain(cell, 0));
            inputs.fold(strip.bias(), |sums, input| strip.add(kernels, sums, input))
        };
        Self { levels: [Levels::default(); POSTS], sums: array::from_fn(flat_ground) }
    }

    #[inline(always)]
    pub(super) fn seen_from(
        &mut self,
        kernels: impl Kernels,
        strip: &Strip,
        post: Post,
        levels: Levels,
    ) -> Sums {
        let index = post.cell.index() * LEVELS + post.level;
        let old = std::mem::replace(&mut self.levels[index], levels);
        let mut sums = self.sums[index];
        for cell in old.differences(levels) - post.cell {
            sums = strip.subtract(kernels, sums, post.terrain(cell, old.at(cell)));
            sums = strip.add(kernels, sums, post.terrain(cell, levels.at(cell)));
        }
        self.sums[index] = sums;
        sums
    }
}

/// A board's four floors, two to a word.
#[derive(Clone, Copy, Default)]
pub(super) struct Levels([u64; 2]);

impl Levels {
    #[inline(always)]
    pub(super) fn of(board: &Board) -> Self {
        let floor = |level| u64::from(board.at_least(level).bits());
        Self([floor(1) | floor(2) << 32, floor(3) | floor(4) << 32])
    }

    #[inline(always)]
    fn at(self, cell: Cell) -> usize {
        let column: u64 = (1 | 1 << 32) << cell.index();
        ((self.0[0] & column).count_ones() + (self.0[1] & column).count_ones()) as usize
    }

    #[inline(always)]
    fn differences(self, other: Self) -> Cells {
        let bits = (self.0[0] ^ other.0[0]) | (self.0[1] ^ other.0[1]);
        Cells::from_bits((bits | bits >> 32) as u32)
    }
}
