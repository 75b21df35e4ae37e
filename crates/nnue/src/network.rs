//! A quantised network.

use std::fmt;

use crate::linear::LinearHeads;
use crate::{Block, InputLayer, Kernels, NetworkError, ONE, Shape, Stack, Weights};

pub(crate) const LONGEST_LAYOUT: usize = 64;
/// No float of a stack is larger, so none of its sums is infinite.
const LARGEST_FLOAT: f32 = 1e6;
const LARGEST_SCORE: i32 = (1 << 28) - 1;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Heads {
    Linear(LinearHeads),
    Stacks(Vec<Stack>),
}

/// A network that is safe to run: no position with at most [`crate::MOST_ACTIVE`] inputs a side
/// can make it overflow.
#[derive(Clone, PartialEq)]
pub struct Network {
    pub(crate) layout: String,
    pub(crate) input_layer: InputLayer,
    pub(crate) heads: Heads,
}

/// Its floats are finite.
impl Eq for Network {}

impl Network {
    /// Rounds `weights` to integers. `layout` names what the inputs and the heads stand for.
    ///
    /// # Errors
    /// If the shape is one that the kernels do not take, or a head's weight is absurd.
    pub fn quantise(layout: &str, weights: &Weights) -> Result<Self, NetworkError> {
        let shape = weights.shape();
        shape.check()?;
        let mut input_layer = InputLayer::zero(shape);
        for (input, mut row) in input_layer.rows_mut().enumerate() {
            row.set(weights.row(input));
        }
        let heads = if shape.has_layers {
            Heads::Stacks(
                (0..shape.heads).map(|head| Stack::quantise(weights.head(head))).collect(),
            )
        } else {
            Heads::Linear(LinearHeads::quantise(weights))
        };
        Self { layout: layout.to_owned(), input_layer, heads }.checked()
    }

    /// The weights in floating point, to train further.
    pub fn weights(&self) -> Weights {
        fn fill(row: &mut [f32], values: impl Iterator<Item = f32>) {
            row.iter_mut().zip(values).for_each(|(to, value)| *to = value);
        }
        let shape = self.shape();
        let mut weights = Weights::shaped(shape);
        for input in 0..=shape.inputs {
            let units = self.input_layer.row(input).into_iter().flat_map(|block| block.0);
            fill(weights.row_mut(input), units.map(|unit| f32::from(unit) / f32::from(ONE)));
        }
        for head in 0..shape.heads {
            match &self.heads {
                Heads::Linear(heads) => fill(weights.head_mut(head), heads.floats(head)),
                Heads::Stacks(stacks) => fill(weights.head_mut(head), stacks[head].weights()),
            }
        }
        weights
    }

    pub(crate) fn checked(self) -> Result<Self, NetworkError> {
        let has_sound_heads = match &self.heads {
            Heads::Linear(heads) => heads.scale < LinearHeads::SCALE_LIMIT,
            Heads::Stacks(stacks) => {
                let mut floats = stacks.iter().flat_map(|stack| stack.tail.0.as_flattened());
                floats.all(|weight| weight.abs() <= LARGEST_FLOAT)
            }
        };
        let cause = if !self.input_layer.is_within_limit() {
            "an input's weight is too large"
        } else if !has_sound_heads {
            "a head's weight is too large"
        } else if self.layout.len() > LONGEST_LAYOUT || self.layout.contains(char::is_control) {
            "its layout must be named in at most 64 printable bytes"
        } else {
            return Ok(self);
        };
        Err(NetworkError::OutOfRange(cause))
    }

    /// The name of what the inputs and the heads stand for.
    pub fn layout(&self) -> &str {
        &self.layout
    }

    /// Its sizes.
    pub fn shape(&self) -> Shape {
        let (heads, has_layers) = match &self.heads {
            Heads::Linear(heads) => (heads.biases.len(), false),
            Heads::Stacks(stacks) => (stacks.len(), true),
        };
        let layer = &self.input_layer;
        let hidden = layer.bias().len() * Block::UNITS;
        Shape { inputs: layer.inputs(), hidden, heads, has_layers, precision: layer.precision() }
    }

    /// The layer that fills accumulators.
    #[inline(always)]
    pub fn input_layer(&self) -> &InputLayer {
        &self.input_layer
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
        match &self.heads {
            Heads::Linear(heads) => heads.output(kernels, ours, theirs, head),
            Heads::Stacks(stacks) => {
                let score = stacks[head].run(kernels, ours, theirs).score;
                ((score + 0.5_f32.copysign(score)) as i32).clamp(-LARGEST_SCORE, LARGEST_SCORE)
            }
        }
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} network, {}", self.layout, self.shape())
    }
}
