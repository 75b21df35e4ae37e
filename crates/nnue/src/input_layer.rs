//! The layer that is updated move by move.

use crate::{Block, Kernels, MOST_ACTIVE, ONE};

/// How many blocks are summed in registers at once.
const TILE: usize = 4;

/// One row of weights for each input. An accumulator is a slice as long as a row, which holds the
/// bias plus the rows of the active inputs.
///
/// Its methods panic on an input that does not exist, or an accumulator that is too short.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputLayer {
    pub(crate) blocks: usize,
    /// The last row is the bias.
    pub(crate) rows: Vec<Block>,
}

impl InputLayer {
    /// The bound on a weight, which keeps the sum of the bias and the active rows in 16 bits.
    pub const LIMIT: i16 = i16::MAX / (MOST_ACTIVE as i16 + 1);

    /// A layer whose weights are 0. `hidden` is rounded up to whole blocks.
    pub fn zero(inputs: usize, hidden: usize) -> Self {
        let blocks = hidden.div_ceil(Block::UNITS).max(1);
        Self { blocks, rows: vec![Block::default(); (inputs + 1) * blocks] }
    }

    /// The number of inputs.
    pub fn inputs(&self) -> usize {
        self.rows.len() / self.blocks - 1
    }

    /// The accumulator of no inputs.
    #[inline(always)]
    pub fn bias(&self) -> &[Block] {
        &self.rows[self.rows.len() - self.blocks..]
    }

    #[inline(always)]
    pub(crate) fn row(&self, input: usize) -> &[Block] {
        &self.rows[input * self.blocks..][..self.blocks]
    }

    /// Rounds `weights` into the row of `input`. The row after the last input's is the bias.
    #[inline(always)]
    pub fn set_row(&mut self, input: usize, weights: &[f32]) {
        // Adding this leaves the nearest integer in the low bits, which vectorises where `as` does not.
        const ROUNDER: f32 = 12_582_912.0;
        let limit = f32::from(Self::LIMIT);
        let row = &mut self.rows[input * self.blocks..][..self.blocks];
        for (block, weights) in row.iter_mut().zip(weights.as_chunks::<{ Block::UNITS }>().0) {
            for (unit, weight) in block.0.iter_mut().zip(weights) {
                let scaled = (weight * f32::from(ONE)).max(-limit).min(limit);
                *unit = (scaled + ROUNDER).to_bits() as i16;
            }
        }
    }

    /// Writes to `to` the accumulator `from` with a few inputs changed, in one pass.
    #[inline(always)]
    pub fn update<const ADDED: usize, const REMOVED: usize>(
        &self,
        kernels: impl Kernels,
        from: &[Block],
        to: &mut [Block],
        added: [u16; ADDED],
        removed: [u16; REMOVED],
    ) {
        let (from, to) = (&from[..self.blocks], &mut to[..self.blocks]);
        for block in 0..self.blocks {
            let mut sum = from[block];
            for input in added {
                sum = kernels.add(sum, self.row(input.into())[block]);
            }
            for input in removed {
                sum = kernels.subtract(sum, self.row(input.into())[block]);
            }
            to[block] = sum;
        }
    }

    /// [`InputLayer::update`] for any number of inputs.
    #[inline(always)]
    pub fn update_many(
        &self,
        kernels: impl Kernels,
        from: &[Block],
        to: &mut [Block],
        added: &[u16],
        removed: &[u16],
    ) {
        let tiled = self.blocks / TILE * TILE;
        for first in (0..tiled).step_by(TILE) {
            self.update_tile::<TILE>(kernels, first, from, to, [added, removed]);
        }
        for first in tiled..self.blocks {
            self.update_tile::<1>(kernels, first, from, to, [added, removed]);
        }
    }

    #[inline(always)]
    fn update_tile<const BLOCKS: usize>(
        &self,
        kernels: impl Kernels,
        first: usize,
        from: &[Block],
        to: &mut [Block],
        [added, removed]: [&[u16]; 2],
    ) {
        let tile = |input: u16| &self.rows[usize::from(input) * self.blocks + first..][..BLOCKS];
        let mut sums = [Block::default(); BLOCKS];
        sums.copy_from_slice(&from[first..][..BLOCKS]);
        for &input in added {
            for (sum, &weights) in sums.iter_mut().zip(tile(input)) {
                *sum = kernels.add(*sum, weights);
            }
        }
        for &input in removed {
            for (sum, &weights) in sums.iter_mut().zip(tile(input)) {
                *sum = kernels.subtract(*sum, weights);
            }
        }
        to[first..][..BLOCKS].copy_from_slice(&sums);
    }
}
