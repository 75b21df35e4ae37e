//! A quantised network.

use std::{array, fmt};

use crate::{Block, InputLayer, Kernels, MOST_HIDDEN, NetworkError, ONE, Weights};

/// The binary places of a network's scale.
const SCALE_BITS: u32 = 32;
/// A head's sum is below 2³⁵, so its product with a scale below this fits, and so does the score.
const SCALE_LIMIT: u32 = 1 << 24;
const MOST_INPUTS: usize = u16::MAX as usize;
const MOST_HEADS: usize = 256;
pub(crate) const LONGEST_LAYOUT: usize = 32;

/// A network that is safe to run: no position with at most [`crate::MOST_ACTIVE`] inputs a side
/// can make it overflow.
#[derive(Clone, PartialEq, Eq)]
pub struct Network {
    pub(crate) layout: String,
    pub(crate) input_layer: InputLayer,
    /// For each head, the weights of the side to move and then the other side's. Each fits a byte.
    pub(crate) head_weights: Vec<Block>,
    pub(crate) head_biases: Vec<i16>,
    /// The score that one unit of a head's sum is worth, in fixed point.
    pub(crate) scale: u32,
}

impl Network {
    /// Rounds `weights` to integers. `layout` names what the inputs and the heads stand for.
    ///
    /// # Errors
    /// If the shape is one that the kernels do not take, or a head's weight is absurd.
    pub fn quantise(layout: &str, weights: &Weights) -> Result<Self, NetworkError> {
        let (inputs, hidden, heads) = (weights.inputs(), weights.hidden(), weights.heads());
        Self::check_shape(inputs, hidden, heads)?;
        let mut input_layer = InputLayer::zero(inputs, hidden);
        (0..=inputs).for_each(|input| input_layer.set_row(input, weights.row(input)));

        // The largest weight gets the whole byte, so that the small ones lose least.
        let head_weights = || (0..heads).map(|head| &weights.head(head)[..2 * hidden]);
        let largest = head_weights().flatten().fold(0_f32, |most, weight| most.max(weight.abs()));
        let scale = (largest / f32::from(i8::MAX) / step(1)).ceil().max(1.0) as u32;
        let round = |units: &[f32]| {
            Block(array::from_fn(|unit| ((units[unit] / step(scale)).round() as i8).into()))
        };
        let bias = |head| weights.head(head)[2 * hidden].round() as i16;
        let network = Self {
            layout: layout.to_owned(),
            input_layer,
            head_weights: head_weights()
                .flat_map(|row| row.chunks(Block::UNITS))
                .map(round)
                .collect(),
            head_biases: (0..heads).map(bias).collect(),
            scale,
        };
        network.checked()
    }

    /// The weights in floating point, to train further.
    pub fn weights(&self) -> Weights {
        let (inputs, hidden) = (self.input_layer.inputs(), self.hidden());
        let copy = |to: &mut [f32], from: &[Block], step: f32| {
            let units = from.iter().flat_map(|block| block.0);
            to.iter_mut().zip(units).for_each(|(to, unit)| *to = f32::from(unit) * step);
        };
        let mut weights = Weights::zero(inputs, hidden, self.heads());
        for input in 0..=inputs {
            copy(weights.row_mut(input), self.input_layer.row(input), 1.0 / f32::from(ONE));
        }
        for (head, &bias) in self.head_biases.iter().enumerate() {
            copy(weights.head_mut(head), self.head(head), step(self.scale));
            weights.head_mut(head)[2 * hidden] = bias.into();
        }
        weights
    }

    /// Whether a network can have this shape.
    ///
    /// # Errors
    /// With the size that is out of range.
    pub fn check_shape(inputs: usize, hidden: usize, heads: usize) -> Result<(), NetworkError> {
        let cause = if !(1..=MOST_HIDDEN).contains(&hidden) || !hidden.is_multiple_of(Block::UNITS)
        {
            "its hidden units must be a multiple of 32, up to 2048"
        } else if !(1..=MOST_INPUTS).contains(&inputs) {
            "it must have 1 to 65535 inputs"
        } else if !(1..=MOST_HEADS).contains(&heads) {
            "it must have 1 to 256 heads"
        } else {
            return Ok(());
        };
        Err(NetworkError::OutOfRange(cause))
    }

    pub(crate) fn checked(self) -> Result<Self, NetworkError> {
        let mut weights = self.input_layer.rows.iter().flat_map(|block| &block.0);
        let cause = if weights.any(|weight| weight.unsigned_abs() > InputLayer::LIMIT as u16) {
            "an input's weight is too large"
        } else if self.scale >= SCALE_LIMIT {
            "a head's weight is too large"
        } else if self.layout.len() > LONGEST_LAYOUT || self.layout.contains(char::is_control) {
            "its layout must be named in at most 32 printable bytes"
        } else {
            return Ok(self);
        };
        Err(NetworkError::OutOfRange(cause))
    }

    /// The name of what the inputs and the heads stand for.
    pub fn layout(&self) -> &str {
        &self.layout
    }

    /// The number of hidden units for each side.
    pub fn hidden(&self) -> usize {
        self.input_layer.blocks * Block::UNITS
    }

    /// The number of heads.
    pub fn heads(&self) -> usize {
        self.head_biases.len()
    }

    /// The layer that fills accumulators.
    #[inline(always)]
    pub fn input_layer(&self) -> &InputLayer {
        &self.input_layer
    }

    #[inline(always)]
    pub(crate) fn head(&self, head: usize) -> &[Block] {
        let width = 2 * self.input_layer.blocks;
        &self.head_weights[head * width..][..width]
    }

    /// What `head` makes of the accumulators of the side to move and of the other side. Its size
    /// is below 2²⁸.
    ///
    /// # Panics
    /// If there is no such head.
    #[inline(always)]
    pub fn output(
        &self,
        kernels: impl Kernels,
        ours: &[Block],
        theirs: &[Block],
        head: usize,
    ) -> i32 {
        let (for_ours, for_theirs) = self.head(head).split_at(self.input_layer.blocks);
        let sum = kernels.weigh(ours, for_ours) + kernels.weigh(theirs, for_theirs);
        scaled(sum, self.scale) + i32::from(self.head_biases[head])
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

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (inputs, hidden, heads) = (self.input_layer.inputs(), self.hidden(), self.heads());
        write!(f, "{} network, {inputs} -> 2x{hidden} -> {heads}", self.layout)
    }
}
