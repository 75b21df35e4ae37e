//! One thread's forward and backward pass. The loops are shaped for the compiler to vectorise.
//!
//! Training is bound by memory traffic, and most of that is the first layer's gradient. So the
//! forward pass uses the 16-bit kernels of play, and the backward pass is [`Spreader`]'s.

use torre_nnue::{Block, Kernels, ONE};

use super::model::Snapshot;
use super::spreader::Spreader;
use crate::Encoding;
use crate::corpus::sigmoid;

const UNITS: usize = Block::UNITS;

pub(super) struct Pass {
    accumulator: Vec<Block>,
    /// For each view, the clipped units of the side to move and then the other side's.
    units: Vec<[f32; UNITS]>,
    blended_head: Vec<f32>,
    pub(super) spreader: Spreader,
    /// The gradient of the summed loss by each head's weights.
    pub(super) head_gradient: Vec<f32>,
}

impl Pass {
    pub(super) fn new(network: &Snapshot) -> Self {
        let accumulator = network.layer.bias().to_vec();
        Self {
            units: vec![[0.0; UNITS]; 4 * accumulator.len()],
            blended_head: network.heads[0].clone(),
            spreader: Spreader::new(network.layer.inputs(), accumulator.len()),
            head_gradient: vec![0.0; network.heads.len() * network.heads[0].len()],
            accumulator,
        }
    }

    /// The position's loss. If `learns`, its gradient is added to those so far.
    #[inline(always)]
    pub(super) fn run(
        &mut self,
        kernels: impl Kernels,
        network: &Snapshot,
        encoding: &Encoding,
        target: f32,
        learns: bool,
    ) -> f32 {
        let (layer, blocks) = (&network.layer, self.accumulator.len());
        let head = blend(&network.heads, &encoding.heads, &mut self.blended_head);
        let (weights, bias) = head.as_chunks::<UNITS>();
        let mut logit = 0.0;
        for (view, units) in encoding.views().zip(self.units.chunks_exact_mut(2 * blocks)) {
            for (inputs, units) in view.iter().zip(units.chunks_exact_mut(blocks)) {
                layer.update_many(kernels, layer.bias(), &mut self.accumulator, inputs, &[]);
                clip(&self.accumulator, units);
            }
            logit += weigh(units, weights) + bias[0];
        }
        let expected = sigmoid(logit);
        let error = expected - target;
        if !learns {
            return error * error;
        }
        let slope = 2.0 * error * expected * (1.0 - expected);
        for (view, units) in encoding.views().zip(self.units.chunks_exact(2 * blocks)) {
            for &(row, share) in &encoding.heads {
                let gradient = &mut self.head_gradient[row * head.len()..][..head.len()];
                add_head_gradient(gradient, units.as_flattened(), slope * share);
            }
            let sides = units.chunks_exact(blocks).zip(weights.chunks_exact(blocks));
            for (inputs, (units, weights)) in view.iter().zip(sides) {
                self.spreader.push(
                    inputs,
                    #[inline(always)]
                    |block| unit_gradients(&units[block], &weights[block], slope),
                );
            }
        }
        error * error
    }
}

#[inline(always)]
fn clip(accumulator: &[Block], units: &mut [[f32; UNITS]]) {
    for (block, units) in accumulator.iter().zip(units) {
        for (&sum, unit) in block.0.iter().zip(units) {
            *unit = f32::from(sum.clamp(0, ONE)) * f32::from(ONE).recip();
        }
    }
}

#[inline(always)]
fn blend<'a>(heads: &'a [Vec<f32>], shares: &[(usize, f32)], blended: &'a mut [f32]) -> &'a [f32] {
    if let [(only, 1.0)] = shares {
        return &heads[*only];
    }
    blended.fill(0.0);
    for &(head, share) in shares {
        for (sum, weight) in blended.iter_mut().zip(&heads[head]) {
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

/// A unit that is fully on passes no gradient, and the square already silences one that is off.
#[inline(always)]
fn unit_gradients(units: &[f32; UNITS], weights: &[f32; UNITS], slope: f32) -> [f32; UNITS] {
    let mut gradients = [0.0; UNITS];
    for lane in 0..UNITS {
        let open = if units[lane] < 1.0 { units[lane] } else { 0.0 };
        gradients[lane] = 2.0 * slope * weights[lane] * open;
    }
    gradients
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::seq::IteratorRandom;
    use rand::{RngExt, SeedableRng};
    use torre_cpu::Baseline;
    use torre_nnue::{InputLayer, Weights};

    use super::*;

    const INPUTS: usize = 12;
    /// An odd number of blocks takes both the wide and the narrow loops.
    const HIDDEN: usize = 96;

    fn loss(weights: &Weights, examples: &[(Encoding, f32)]) -> f64 {
        let of_example = |(encoding, target): &(Encoding, f32)| {
            let mut logit = 0.0;
            for view in encoding.views() {
                let active = view.each_ref().map(|inputs| &inputs[..]);
                for &(head, share) in &encoding.heads {
                    logit += f64::from(share) * weights.evaluate(active, head);
                }
            }
            (1.0 / (1.0 + (-logit).exp()) - f64::from(*target)).powi(2)
        };
        examples.iter().map(of_example).sum()
    }

    fn random_examples(random: &mut Xoshiro256PlusPlus) -> Vec<(Encoding, f32)> {
        // More than the spreader holds at once.
        let example = |number| {
            let mut view = || {
                [4, 5].map(|count| (0..INPUTS as u16).sample(random, count).into_iter().collect())
            };
            let (inputs, second_view) = (view(), (number % 3 == 0).then(view));
            let heads: &[_] = if number % 2 == 0 { &[(1, 1.0)] } else { &[(0, 0.25), (1, 0.75)] };
            (
                Encoding { inputs, second_view, heads: heads.iter().copied().collect() },
                random.random_range(0.7..1.0),
            )
        };
        (0..300).map(example).collect()
    }

    #[test]
    fn the_gradient_is_the_numerical_one() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut weights = Weights::zero(INPUTS, HIDDEN, 2);
        let mut layer = InputLayer::zero(INPUTS, HIDDEN);
        for row in 0..=INPUTS {
            // Even steps lose nothing in rounding, and never add up to the corner at 255.
            weights
                .row_mut(row)
                .fill_with(|| 2.0 * f32::from(random.random_range(-30_i8..70)) / 255.0);
            layer.set_row(row, weights.row(row));
        }
        (0..2).for_each(|head| weights.head_mut(head).fill_with(|| random.random_range(-0.2..0.2)));
        let network =
            Snapshot { layer, heads: vec![weights.head(0).to_vec(), weights.head(1).to_vec()] };
        let examples = random_examples(&mut random);

        let mut pass = Pass::new(&network);
        let losses = examples
            .iter()
            .map(|(encoding, target)| pass.run(Baseline, &network, encoding, *target, true));
        assert!((f64::from(losses.sum::<f32>()) / loss(&weights, &examples) - 1.0).abs() < 1e-4);
        pass.spreader.flush();

        let check = |found: f32, weight: &dyn Fn(&mut Weights) -> &mut f32| {
            const NUDGE: f32 = 1e-3;
            let [above, below] = [NUDGE, -NUDGE].map(|nudge| {
                let mut nudged = weights.clone();
                *weight(&mut nudged) += nudge;
                loss(&nudged, &examples)
            });
            let expected = (above - below) / f64::from(2.0 * NUDGE);
            assert!(
                (f64::from(found) - expected).abs() < 0.002 + expected.abs() / 100.0,
                "{found} {expected}"
            );
            expected.abs()
        };
        let of_inputs = (0..(INPUTS + 1) * HIDDEN).step_by(37).map(|at| {
            check(pass.spreader.gradient[at], &|weights| {
                &mut weights.row_mut(at / HIDDEN)[at % HIDDEN]
            })
        });
        assert!(of_inputs.sum::<f64>() > 5.0, "the gradients must dwarf the margin");
        for (head, at) in
            [0, 1].into_iter().flat_map(|head| [0, 95, 96, 150, 192].map(|at| (head, at)))
        {
            check(pass.head_gradient[head * (2 * HIDDEN + 1) + at], &|weights| {
                &mut weights.head_mut(head)[at]
            });
        }
    }
}
