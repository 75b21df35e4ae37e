//! Heads that weigh the squares of the hidden units straight into a score.

use std::array;

use crate::{Block, Kernels, ONE, Weights};

/// The binary places of the scale.
const SCALE_BITS: u32 = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LinearHeads {
    /// The blocks of one head.
    pub(crate) width: usize,
    /// For each head, the weights of the side to move and then the other side's. Each fits a byte.
    pub(crate) weights: Vec<Block>,
    pub(crate) biases: Vec<i16>,
    /// The score that one unit of a head's sum is worth, in fixed point.
    pub(crate) scale: u32,
}

impl LinearHeads {
    /// A head's sum is below 2³⁵, so its product with a scale below this fits, and so does the score.
    pub(crate) const SCALE_LIMIT: u32 = 1 << 24;

    pub(crate) fn quantise(weights: &Weights) -> Self {
        let (units, heads) = (2 * weights.shape().hidden, weights.shape().heads);
        // The largest weight gets the whole byte, so that the small ones lose least.
        let rows = || (0..heads).map(|head| &weights.head(head)[..units]);
        let largest = rows().flatten().fold(0_f32, |most, weight| most.max(weight.abs()));
        let scale = (largest / f32::from(i8::MAX) / step(1)).ceil().max(1.0) as u32;
        let round = |units: &[f32]| {
            Block(array::from_fn(|unit| ((units[unit] / step(scale)).round() as i8).into()))
        };
        Self {
            width: units / Block::UNITS,
            weights: rows().flat_map(|row| row.chunks(Block::UNITS)).map(round).collect(),
            biases: (0..heads).map(|head| weights.head(head)[units].round() as i16).collect(),
            scale,
        }
    }

    /// The weights of `head` in floating point.
    pub(crate) fn floats(&self, head: usize) -> impl Iterator<Item = f32> {
        let weights = self.weights(head).iter().flat_map(|block| block.0);
        weights.map(|weight| f32::from(weight) * step(self.scale)).chain([self.biases[head].into()])
    }

    #[inline(always)]
    pub(crate) fn weights(&self, head: usize) -> &[Block] {
        &self.weights[head * self.width..][..self.width]
    }

    #[inline(always)]
    pub(crate) fn output(
        &self,
        kernels: impl Kernels,
        ours: &[Block],
        theirs: &[Block],
        head: usize,
    ) -> i32 {
        let (for_ours, for_theirs) = self.weights(head).split_at(self.width / 2);
        let sum = kernels.weigh(ours, for_ours) + kernels.weigh(theirs, for_theirs);
        scaled(sum, self.scale) + i32::from(self.biases[head])
    }
}

/// A head's sum as a score.
#[inline(always)]
pub(crate) fn scaled(sum: i64, scale: u32) -> i32 {
    ((sum * i64::from(scale) + (1 << (SCALE_BITS - 1))) >> SCALE_BITS) as i32
}

/// What a head's weight of 1 adds to the score when its unit is fully on.
fn step(scale: u32) -> f32 {
    scale as f32 * f32::from(ONE).powi(2) / (1_u64 << SCALE_BITS) as f32
}
