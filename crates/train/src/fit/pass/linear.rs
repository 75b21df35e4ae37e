//! The passes of a network whose heads weigh the squares of its units.

use torre_nnue::{Block, Kernels, Shape};

use super::{Gradient, UNITS, clipped, loss_and_slope, through_clip};
use crate::Encoding;
use crate::corpus::Example;
use crate::fit::aligned::Aligned;
use crate::fit::model::{Head, Snapshot};

pub(super) struct LinearPass {
    accumulator: Vec<Block>,
    /// For each view, the clipped units of the side to move and then the other side's.
    units: Aligned,
    blended_head: Aligned,
}

impl LinearPass {
    pub(super) fn new(shape: Shape) -> Self {
        Self {
            accumulator: vec![Block::default(); shape.hidden / UNITS],
            units: Aligned::zeros(4 * shape.hidden),
            blended_head: Aligned::zeros(shape.head_length()),
        }
    }

    #[inline(always)]
    pub(super) fn run(
        &mut self,
        kernels: impl Kernels,
        network: &Snapshot,
        examples: &[Example<Encoding>],
        mut gradient: Option<&mut Gradient>,
    ) -> f32 {
        let (layer, blocks) = (&network.layer, self.accumulator.len());
        let (units, mut total_loss) = (self.units.as_chunks_mut::<UNITS>().0, 0.0);
        for Example { position, target } in examples {
            let head = blend(&network.heads, &position.heads, &mut self.blended_head);
            let (weights, bias) = head.as_chunks::<UNITS>();
            let mut logit = 0.0;
            for (view, units) in position.views().zip(units.chunks_exact_mut(2 * blocks)) {
                for (inputs, units) in view.iter().zip(units.chunks_exact_mut(blocks)) {
                    layer.update_many(kernels, layer.bias(), &mut self.accumulator, inputs, &[]);
                    for (units, block) in units.iter_mut().zip(&self.accumulator) {
                        *units = clipped(block);
                    }
                }
                logit += weigh(units, weights) + bias[0];
            }
            let (loss, slope) = loss_and_slope(logit, *target);
            total_loss += loss;
            let Some(gradient) = &mut gradient else { continue };
            for (view, units) in position.views().zip(units.chunks_exact(2 * blocks)) {
                for &(row, share) in &position.heads {
                    let of_head = &mut gradient.heads[row * head.len()..][..head.len()];
                    add_head_gradient(of_head, units.as_flattened(), slope * share);
                }
                let sides = units.chunks_exact(blocks).zip(weights.chunks_exact(blocks));
                for (inputs, (units, weights)) in view.iter().zip(sides) {
                    let place = gradient.inputs.reserve(1);
                    gradient.inputs.enlist(inputs);
                    for (block, (units, weights)) in units.iter().zip(weights).enumerate() {
                        gradient.inputs.put(place, block, &unit_gradients(units, weights, slope));
                    }
                }
            }
        }
        total_loss
    }
}

#[inline(always)]
fn blend<'a>(heads: &'a [Head], shares: &[(usize, f32)], blended: &'a mut [f32]) -> &'a [f32] {
    if let [(only, 1.0)] = shares {
        return &heads[*only].weights;
    }
    blended.fill(0.0);
    for &(head, share) in shares {
        for (sum, weight) in blended.iter_mut().zip(heads[head].weights.iter()) {
            *sum += share * weight;
        }
    }
    blended
}

#[inline(always)]
fn weigh(units: &[[f32; UNITS]], weights: &[[f32; UNITS]]) -> f32 {
    let mut sums = [0.0; UNITS];
    for (units, weights) in units.iter().zip(weights) {
        for lane in 0..UNITS {
            sums[lane] += units[lane] * units[lane] * weights[lane];
        }
    }
    total(sums)
}

/// Inlined, this makes the compiler break up the vectors of the loop before it.
#[inline(never)]
fn total(sums: [f32; UNITS]) -> f32 {
    let mut quarters = [0.0; UNITS / 4];
    for (lane, quarter) in quarters.iter_mut().enumerate() {
        *quarter = (sums[lane] + sums[lane + 8]) + (sums[lane + 16] + sums[lane + 24]);
    }
    quarters.iter().sum()
}

#[inline(always)]
fn add_head_gradient(gradient: &mut [f32], units: &[f32], slope: f32) {
    for (gradient, unit) in gradient.iter_mut().zip(units) {
        *gradient += slope * unit * unit;
    }
    gradient[units.len()] += slope;
}

#[inline(always)]
fn unit_gradients(units: &[f32; UNITS], weights: &[f32; UNITS], slope: f32) -> [f32; UNITS] {
    let mut gradients = [0.0; UNITS];
    for lane in 0..UNITS {
        gradients[lane] = through_clip(units[lane], 2.0 * slope * weights[lane] * units[lane]);
    }
    gradients
}
