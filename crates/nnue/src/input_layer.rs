//! The layer that is updated move by move.

use crate::kernels::ByteBlock;
use crate::{Block, Kernels, MOST_ACTIVE, ONE, Precision, Shape};

/// One row of weights for each input. An accumulator is a slice as long as a row, which holds the
/// bias plus the rows of the active inputs.
///
/// Its methods panic on an input that does not exist, or an accumulator that is too short.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputLayer {
    pub(crate) rows: Rows,
    pub(crate) bias: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Rows {
    Bytes(Vec<ByteBlock>),
    Words(Vec<Block>),
}

/// A block of weights as it is stored.
trait Stored: Copy {
    fn load(self, kernels: impl Kernels) -> Block;

    /// `sums` moved by a sum of loaded blocks.
    fn apply(kernels: impl Kernels, sums: Block, change: Block) -> Block;
}

impl Stored for Block {
    #[inline(always)]
    fn load(self, _: impl Kernels) -> Block {
        self
    }

    #[inline(always)]
    fn apply(kernels: impl Kernels, sums: Block, change: Block) -> Block {
        kernels.add(sums, change)
    }
}

impl Stored for ByteBlock {
    #[inline(always)]
    fn load(self, kernels: impl Kernels) -> Block {
        kernels.widen(self)
    }

    #[inline(always)]
    fn apply(kernels: impl Kernels, sums: Block, change: Block) -> Block {
        kernels.add(kernels.add(sums, change), change)
    }
}

/// One row of an [`InputLayer`], to change.
pub struct RowMut<'a>(StoredRow<'a>);

enum StoredRow<'a> {
    Bytes(&'a mut [ByteBlock]),
    Words(&'a mut [Block]),
}

impl RowMut<'_> {
    /// Rounds `weights` into the row.
    #[inline(always)]
    pub fn set(&mut self, weights: &[f32]) {
        let (weights, one) = (weights.as_chunks::<{ Block::UNITS }>().0, f32::from(ONE));
        match &mut self.0 {
            StoredRow::Bytes(row) => {
                for (block, weights) in row.iter_mut().zip(weights) {
                    for (unit, weight) in block.0.iter_mut().zip(weights) {
                        *unit = rounded(weight * (one / 2.0), i8::MAX.into()) as i8;
                    }
                }
            }
            StoredRow::Words(row) => {
                for (block, weights) in row.iter_mut().zip(weights) {
                    for (unit, weight) in block.0.iter_mut().zip(weights) {
                        *unit = rounded(weight * one, InputLayer::LIMIT);
                    }
                }
            }
        }
    }
}

/// The integer within `limit` of zero that is nearest to `value`.
#[inline(always)]
pub(crate) fn rounded(value: f32, limit: i16) -> i16 {
    // Adding this leaves the nearest integer in the low bits, which vectorises where `as` does not.
    const ROUNDER: f32 = 12_582_912.0;
    (value.max(f32::from(-limit)).min(f32::from(limit)) + ROUNDER).to_bits() as i16
}

impl InputLayer {
    /// The bound on a weight, which keeps the sum of the bias and the active rows in 16 bits.
    pub const LIMIT: i16 = i16::MAX / (MOST_ACTIVE as i16 + 1);

    /// The layer of `shape` whose weights are 0. Its hidden units are rounded up to whole blocks.
    pub fn zero(shape: Shape) -> Self {
        let blocks = shape.hidden.div_ceil(Block::UNITS).max(1);
        let rows = match shape.precision {
            Precision::Byte => Rows::Bytes(vec![ByteBlock::default(); shape.inputs * blocks]),
            Precision::Word => Rows::Words(vec![Block::default(); shape.inputs * blocks]),
        };
        Self { rows, bias: vec![Block::default(); blocks] }
    }

    /// The number of inputs.
    pub fn inputs(&self) -> usize {
        match &self.rows {
            Rows::Bytes(rows) => rows.len() / self.bias.len(),
            Rows::Words(rows) => rows.len() / self.bias.len(),
        }
    }

    pub(crate) fn precision(&self) -> Precision {
        match self.rows {
            Rows::Bytes(_) => Precision::Byte,
            Rows::Words(_) => Precision::Word,
        }
    }

    pub(crate) fn is_within_limit(&self) -> bool {
        let words = if let Rows::Words(rows) = &self.rows { &rows[..] } else { &[] };
        let weights = words.iter().chain(&self.bias).flat_map(|block| &block.0);
        weights.map(|weight| weight.unsigned_abs()).max() <= Some(Self::LIMIT as u16)
    }

    /// The accumulator of no inputs.
    #[inline(always)]
    pub fn bias(&self) -> &[Block] {
        &self.bias
    }

    /// What `input` adds to an accumulator. The row after the last input's is the bias.
    pub(crate) fn row(&self, input: usize) -> Vec<Block> {
        let mut row = self.bias.clone();
        if input < self.inputs() {
            let zero = vec![Block::default(); row.len()];
            self.update(torre_cpu::Baseline, &zero, &mut row, [input as u16], []);
        }
        row
    }

    /// The row of each input, and then the bias.
    pub fn rows_mut(&mut self) -> impl Iterator<Item = RowMut<'_>> {
        let (bytes, words): (&mut [_], &mut [_]) = match &mut self.rows {
            Rows::Bytes(rows) => (rows, &mut []),
            Rows::Words(rows) => (&mut [], rows),
        };
        let blocks = self.bias.len();
        let words = words.chunks_mut(blocks).chain([&mut self.bias[..]]).map(StoredRow::Words);
        bytes.chunks_mut(blocks).map(StoredRow::Bytes).chain(words).map(RowMut)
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
        self.update_many(kernels, from, to, &added, &removed);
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
        let (from, to) = (&from[..self.bias.len()], &mut to[..self.bias.len()]);
        match &self.rows {
            Rows::Bytes(rows) => Update { rows, added, removed }.apply(kernels, from, to),
            Rows::Words(rows) => Update { rows, added, removed }.apply(kernels, from, to),
        }
    }
}

struct Update<'a, S> {
    rows: &'a [S],
    added: &'a [u16],
    removed: &'a [u16],
}

impl<S: Stored> Update<'_, S> {
    /// Works through the blocks in tiles of a length that is known at compile time, whose sums
    /// stay in registers.
    #[inline(always)]
    fn apply<K: Kernels>(&self, kernels: K, from: &[Block], to: &mut [Block]) {
        let mut first = 0;
        if K::BLOCKS_IN_REGISTERS >= 8 {
            first = self.tiles::<8>(kernels, first, from, to);
        }
        first = self.tiles::<4>(kernels, first, from, to);
        self.tiles::<1>(kernels, first, from, to);
    }

    /// Does every whole tile from the block `first` on, and gives the block after them.
    #[inline(always)]
    fn tiles<const BLOCKS: usize>(
        &self,
        kernels: impl Kernels,
        mut first: usize,
        from: &[Block],
        to: &mut [Block],
    ) -> usize {
        let width = from.len();
        while first + BLOCKS <= width {
            let tile = |input: u16| &self.rows[usize::from(input) * width + first..][..BLOCKS];
            let mut changes = [Block::default(); BLOCKS];
            for &input in self.added {
                for (change, weights) in changes.iter_mut().zip(tile(input)) {
                    *change = kernels.add(*change, weights.load(kernels));
                }
            }
            for &input in self.removed {
                for (change, weights) in changes.iter_mut().zip(tile(input)) {
                    *change = kernels.subtract(*change, weights.load(kernels));
                }
            }
            let (from, to) = (&from[first..][..BLOCKS], &mut to[first..][..BLOCKS]);
            for block in 0..BLOCKS {
                to[block] = S::apply(kernels, from[block], changes[block]);
            }
            first += BLOCKS;
        }
        first
    }
}
