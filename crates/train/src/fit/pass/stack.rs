//! The passes of a network whose heads are stacks of small layers.
//!
//! A stack's first layer is too large for the nearest cache. So positions with the same head go
//! back through it together, and each weight is loaded once for all of them.

use std::array;

use torre_nnue::{Activations, Block, Floats, Kernels, Shape, Stack};

use super::{Gradient, UNITS, clipped, loss_and_slope, through_clip};
use crate::Encoding;
use crate::corpus::Example;
use crate::fit::model::Snapshot;

/// The most positions that go back together.
const TILE: usize = 16;
const FIRST: usize = Stack::FIRST;

/// For each position of a tile, a value for each product of one pair of blocks.
#[repr(align(64))]
struct Products([[Floats; 2]; TILE]);

pub(super) struct StackPass {
    /// For each position of the tile, the accumulator of the side to move and then the other's.
    accumulators: Vec<Block>,
    /// For each, the slope of its loss by the first layer's sums.
    slopes: Vec<Floats>,
}

impl StackPass {
    pub(super) fn new(shape: Shape) -> Self {
        let accumulators = vec![Block::default(); TILE * 2 * shape.hidden / UNITS];
        Self { accumulators, slopes: vec![[0.0; FIRST]; TILE] }
    }

    /// Each example must have one view and one head.
    #[inline(always)]
    pub(super) fn run(
        &mut self,
        kernels: impl Kernels,
        network: &Snapshot,
        examples: &[Example<Encoding>],
        mut gradient: Option<&mut Gradient>,
    ) -> f32 {
        let head_of = |example: &Example<Encoding>| example.position.heads[0].0;
        let mut loss = 0.0;
        for alike in examples.chunk_by(|a, b| head_of(a) == head_of(b)) {
            for tile in alike.chunks(TILE) {
                let head = head_of(&tile[0]);
                loss += self.forward(kernels, network, head, tile, gradient.as_deref_mut());
                if let Some(gradient) = &mut gradient {
                    self.back_through_first_layer(kernels, network, head, tile, gradient);
                }
            }
        }
        loss
    }

    /// The tile's loss. With a `gradient`, each position also goes back as far as the first layer.
    #[inline(always)]
    fn forward(
        &mut self,
        kernels: impl Kernels,
        network: &Snapshot,
        head: usize,
        tile: &[Example<Encoding>],
        mut gradient: Option<&mut Gradient>,
    ) -> f32 {
        let (shape, layer) = (network.shape, &network.layer);
        let (stack, by_unit) = network.heads[head].stack.as_ref().expect("the heads are stacks");
        let tail = network.heads[head].weights[FIRST * shape.hidden..].as_chunks().0;
        let accumulators = self.accumulators.chunks_exact_mut(2 * layer.bias().len());
        let mut total_loss = 0.0;
        for ((example, both), slopes) in tile.iter().zip(accumulators).zip(&mut self.slopes) {
            let sides = both.chunks_exact_mut(layer.bias().len());
            for (inputs, accumulator) in example.position.inputs.iter().zip(sides) {
                layer.update_many(kernels, layer.bias(), accumulator, inputs, &[]);
            }
            let (ours, theirs) = both.split_at(layer.bias().len());
            let activations = stack.run(kernels, ours, theirs);
            let (loss, slope) = loss_and_slope(activations.score, example.target);
            total_loss += loss;
            if let Some(gradient) = &mut gradient {
                let of_tail =
                    &mut gradient.heads[head * shape.head_length() + FIRST * shape.hidden..];
                let of_tail = &mut of_tail.as_chunks_mut().0[..Stack::TAIL_ROWS];
                *slopes = back_through_tail(kernels, tail, by_unit, &activations, slope, of_tail);
            }
        }
        total_loss
    }

    #[inline(always)]
    fn back_through_first_layer(
        &self,
        kernels: impl Kernels,
        network: &Snapshot,
        head: usize,
        tile: &[Example<Encoding>],
        gradient: &mut Gradient,
    ) {
        let (shape, blocks) = (network.shape, network.layer.bias().len());
        let first_place = gradient.inputs.reserve(2 * tile.len());
        for inputs in tile.iter().flat_map(|example| &example.position.inputs) {
            gradient.inputs.enlist(inputs);
        }
        let weights = network.heads[head].weights.as_chunks().0;
        let of_weights = gradient.heads[head * shape.head_length()..].as_chunks_mut().0;
        let (slopes, row) = (&self.slopes[..tile.len()], shape.hidden / FIRST);
        let (mut products, mut of_products) =
            (Products([[[0.0; _]; _]; _]), Products([[[0.0; _]; _]; _]));
        for pair in 0..blocks {
            let factors = |position: usize| {
                let first = 2 * (position * blocks + pair);
                [clipped(&self.accumulators[first]), clipped(&self.accumulators[first + 1])]
            };
            for (position, products) in products.0[..tile.len()].iter_mut().enumerate() {
                let [a, b] = factors(position);
                for (lane, product) in products.as_flattened_mut().iter_mut().enumerate() {
                    *product = a[lane] * b[lane];
                }
            }
            for half in 0..2 {
                let at = |unit: usize| unit * row + 2 * pair + half;
                let column: [Floats; FIRST] = array::from_fn(|unit| weights[at(unit)]);
                for (of_products, slopes) in of_products.0.iter_mut().zip(slopes) {
                    of_products[half] = combine(kernels, &column, slopes);
                }
                let mut sums: [Floats; FIRST] = array::from_fn(|unit| of_weights[at(unit)]);
                for (products, slopes) in products.0.iter().zip(slopes) {
                    for unit in 0..FIRST {
                        sums[unit] = kernels.add_scaled(sums[unit], products[half], slopes[unit]);
                    }
                }
                for (unit, sum) in sums.into_iter().enumerate() {
                    of_weights[at(unit)] = sum;
                }
            }
            let (side, block) = (2 * pair / blocks, 2 * pair % blocks);
            for (position, of_products) in of_products.0[..tile.len()].iter().enumerate() {
                let ([a, b], of_products) = (factors(position), of_products.as_flattened());
                let (mut of_a, mut of_b) = ([0.0; UNITS], [0.0; UNITS]);
                for lane in 0..UNITS {
                    of_a[lane] = through_clip(a[lane], of_products[lane] * b[lane]);
                    of_b[lane] = through_clip(b[lane], of_products[lane] * a[lane]);
                }
                let place = first_place + 2 * position + side;
                gradient.inputs.put(place, block, &of_a);
                gradient.inputs.put(place, block + 1, &of_b);
            }
        }
    }
}

/// The sum of `rows`, each times its factor.
#[inline(always)]
fn combine(kernels: impl Kernels, rows: &[Floats; FIRST], factors: &Floats) -> Floats {
    let (mut even, mut odd) = ([0.0; FIRST], [0.0; FIRST]);
    for pair in 0..FIRST / 2 {
        even = kernels.add_scaled(even, rows[2 * pair], factors[2 * pair]);
        odd = kernels.add_scaled(odd, rows[2 * pair + 1], factors[2 * pair + 1]);
    }
    kernels.add_scaled(even, odd, 1.0)
}

/// Adds to `gradient` that of the weights after the first layer's, given the loss's `slope` by the
/// score. Gives its slope by the first layer's sums.
#[inline(always)]
fn back_through_tail(
    kernels: impl Kernels,
    weights: &[Floats],
    by_unit: &[[Floats; 2]; Stack::SECOND],
    activations: &Activations,
    slope: f32,
    gradient: &mut [Floats],
) -> Floats {
    let Activations { sums, first, second, .. } = activations;
    gradient[Stack::BIAS_ROW][0] += slope;
    let mut add = |row: usize, values: Floats, factor: f32| {
        gradient[row] = kernels.add_scaled(gradient[row], values, factor);
    };
    add(Stack::SKIP_ROW, *sums, slope);
    let mut of_second = [[0.0; FIRST]; 2];
    for half in 0..2 {
        let outputs = &weights[Stack::OUTPUT_ROWS + half];
        for unit in 0..FIRST {
            of_second[half][unit] = through_clip(second[half][unit], slope * outputs[unit]);
        }
        add(Stack::OUTPUT_ROWS + half, second[half], slope);
        add(Stack::SECOND_BIAS_ROWS + half, of_second[half], 1.0);
    }
    for (input, &value) in first.as_flattened().iter().enumerate() {
        add(Stack::SECOND_ROWS + 2 * input, of_second[0], value);
        add(Stack::SECOND_ROWS + 2 * input + 1, of_second[1], value);
    }
    let [mut of_clipped, mut of_squared] = [[0.0; FIRST]; 2];
    for (weights, &of_unit) in by_unit.iter().zip(of_second.as_flattened()) {
        of_clipped = kernels.add_scaled(of_clipped, weights[0], of_unit);
        of_squared = kernels.add_scaled(of_squared, weights[1], of_unit);
    }
    let mut of_sums = [0.0; FIRST];
    for unit in 0..FIRST {
        of_sums[unit] = slope * weights[Stack::SKIP_ROW][unit]
            + through_clip(first[0][unit], of_clipped[unit])
            + through_clip(first[1][unit], 2.0 * sums[unit] * of_squared[unit]);
    }
    add(Stack::FIRST_BIAS_ROW, of_sums, 1.0);
    of_sums
}
