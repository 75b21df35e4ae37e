//! The sizes of a network, and the kinds of its parts.

use std::fmt;

use crate::{Block, MOST_HIDDEN, NetworkError, Stack};

const MOST_INPUTS: usize = u16::MAX as usize;
const MOST_HEADS: usize = 256;

/// How the weights of the input layer are stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Precision {
    /// In 8 bits, with half the range and twice the step. Twice as many fit in the cache.
    Byte,
    /// In 16 bits.
    #[default]
    Word,
}

impl Precision {
    /// The bits of one weight.
    pub fn bits(self) -> u32 {
        match self {
            Self::Byte => 8,
            Self::Word => 16,
        }
    }

    /// The precision with so many bits.
    pub fn of_bits(bits: u32) -> Option<Self> {
        [Self::Byte, Self::Word].into_iter().find(|precision| precision.bits() == bits)
    }
}

/// The sizes of a network, and the kinds of its parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shape {
    /// The number of inputs.
    pub inputs: usize,
    /// The number of hidden units for each side.
    pub hidden: usize,
    /// The number of heads.
    pub heads: usize,
    /// Whether each head is a [`Stack`] of small layers, and not one weighted sum.
    pub has_layers: bool,
    /// How the input layer is stored.
    pub precision: Precision,
}

impl Shape {
    /// A shape with linear heads and 16-bit weights.
    pub fn new(inputs: usize, hidden: usize, heads: usize) -> Self {
        Self { inputs, hidden, heads, has_layers: false, precision: Precision::Word }
    }

    /// Whether the kernels take this shape.
    ///
    /// # Errors
    /// With the size that is out of range.
    pub fn check(self) -> Result<(), NetworkError> {
        let Self { inputs, hidden, heads, .. } = self;
        let cause = if !(1..=MOST_HIDDEN).contains(&hidden) || !hidden.is_multiple_of(Block::UNITS)
        {
            "its hidden units must be a multiple of 32, up to 2048"
        } else if self.has_layers && !hidden.is_multiple_of(Stack::GRAIN) {
            "with later layers, its hidden units must be a multiple of 128"
        } else if !(1..=MOST_INPUTS).contains(&inputs) {
            "it must have 1 to 65535 inputs"
        } else if !(1..=MOST_HEADS).contains(&heads) {
            "it must have 1 to 256 heads"
        } else {
            return Ok(());
        };
        Err(NetworkError::OutOfRange(cause))
    }

    /// The number of weights in one head.
    pub fn head_length(self) -> usize {
        if self.has_layers { Stack::length(self.hidden) } else { 2 * self.hidden + 1 }
    }

    /// The place in a head from which its weights are in the unit of the score.
    pub fn first_in_score_units(self) -> usize {
        if self.has_layers { Stack::FIRST * (self.hidden + Stack::OUTPUT_ROWS) } else { 0 }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { inputs, hidden, heads, .. } = self;
        write!(f, "{inputs} -> 2x{hidden} ({}-bit) -> ", self.precision.bits())?;
        if self.has_layers {
            write!(f, "({} -> {} -> 1)x{heads}", Stack::FIRST, Stack::SECOND)
        } else {
            write!(f, "{heads}")
        }
    }
}
