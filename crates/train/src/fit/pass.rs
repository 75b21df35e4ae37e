//! One thread's forward and backward passes. The loops are shaped for the compiler to vectorise.
//!
//! Training is bound by memory traffic, and most of that is the first layer's gradient. So the
//! forward pass uses the integer kernels of play, and the backward pass ends in a [`Spreader`].

mod linear;
mod stack;
#[cfg(test)]
mod tests;

use torre_nnue::{Block, Kernels, ONE, Shape};

use self::linear::LinearPass;
use self::stack::StackPass;
use super::aligned::Aligned;
use super::model::Snapshot;
use super::spreader::Spreader;
use crate::Encoding;
use crate::corpus::{Example, sigmoid};

const UNITS: usize = Block::UNITS;

/// The gradient of the summed loss.
pub(super) struct Gradient {
    pub(super) inputs: Spreader,
    /// By each head's weights.
    pub(super) heads: Aligned,
}

enum Heads {
    Linear(LinearPass),
    Stacks(StackPass),
}

pub(super) struct Pass {
    heads: Heads,
    pub(super) gradient: Gradient,
}

impl Pass {
    pub(super) fn new(shape: Shape) -> Self {
        let heads = Aligned::zeros(shape.heads * shape.head_length());
        let gradient = Gradient { inputs: Spreader::new(shape), heads };
        if shape.has_layers {
            Self { heads: Heads::Stacks(StackPass::new(shape)), gradient }
        } else {
            Self { heads: Heads::Linear(LinearPass::new(shape)), gradient }
        }
    }

    /// The summed loss of `examples`. If `learns`, their gradient is added to that so far.
    pub(super) fn run(
        &mut self,
        kernels: impl Kernels,
        network: &Snapshot,
        examples: &[Example<Encoding>],
        learns: bool,
    ) -> f32 {
        let gradient = learns.then_some(&mut self.gradient);
        match &mut self.heads {
            Heads::Linear(pass) => kernels.run(
                #[inline(always)]
                || pass.run(kernels, network, examples, gradient),
            ),
            Heads::Stacks(pass) => kernels.run(
                #[inline(always)]
                || pass.run(kernels, network, examples, gradient),
            ),
        }
    }
}

/// The squared error of the expected result, and its slope by the log-odds.
#[inline(always)]
fn loss_and_slope(logit: f32, target: f32) -> (f32, f32) {
    let expected = sigmoid(logit);
    let error = expected - target;
    (error * error, 2.0 * error * expected * (1.0 - expected))
}

#[inline(always)]
fn clipped(block: &Block) -> [f32; UNITS] {
    let mut units = [0.0; UNITS];
    for (unit, &sum) in units.iter_mut().zip(&block.0) {
        *unit = f32::from(sum.clamp(0, ONE)) * f32::from(ONE).recip();
    }
    units
}

/// `gradient` where a clipped `unit` is neither off nor fully on, and else 0.
#[inline(always)]
fn through_clip(unit: f32, gradient: f32) -> f32 {
    let unless_off = if unit > 0.0 { gradient } else { 0.0 };
    if unit < 1.0 { unless_off } else { 0.0 }
}
