//! A head of three small layers.

use std::array;

use crate::kernels::{PRODUCT_SHIFT, Panel};
use crate::{Block, Floats, Kernels, ONE};

/// The steps of a first-layer weight in 1.0.
const STEPS: f32 = 64.0;
/// What a first layer's integer sum of 1 stands for.
const SUM_STEP: f32 = (1 << PRODUCT_SHIFT) as f32 / (ONE as f32 * ONE as f32 * STEPS);

/// A head of small layers. Each even block of clipped hidden units is multiplied with the next.
/// The first layer weighs those products in 8 bits. The second sees its sums both clipped and
/// squared, and the score is weighed from the second's units and the first's raw sums.
///
/// As floats, a stack is one row of weights for each first-layer unit, over the products of the
/// side to move and then the other's; and then the rows of [`Floats`] that the constants name.
#[derive(Clone, Debug, PartialEq)]
pub struct Stack {
    pub(crate) panels: Vec<Panel>,
    pub(crate) tail: Tail,
}

#[derive(Clone, Debug, PartialEq)]
#[repr(align(64))]
pub(crate) struct Tail(pub(crate) [Floats; Stack::TAIL_ROWS]);

/// What each layer of a [`Stack`] made of a position.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Activations {
    /// The first layer's sums.
    pub sums: Floats,
    /// Those sums clipped to 0..=1, and their squares up to 1.
    pub first: [Floats; 2],
    /// The second layer's units, clipped to 0..=1.
    pub second: [Floats; 2],
    /// The score.
    pub score: f32,
}

impl Stack {
    /// The units of the first layer.
    pub const FIRST: usize = 16;
    /// The units of the second layer.
    pub const SECOND: usize = 32;
    /// The hidden units under a stack are a multiple of this.
    pub const GRAIN: usize = 4 * Block::UNITS;

    /// The row of the first layer's biases.
    pub const FIRST_BIAS_ROW: usize = 0;
    /// The first row of the second layer's weights, which has two for each of its inputs.
    pub const SECOND_ROWS: usize = 1;
    /// The first of the two rows of the second layer's biases.
    pub const SECOND_BIAS_ROWS: usize = Self::SECOND_ROWS + 4 * Self::FIRST;
    /// The first of the two rows that weigh the second layer into the score.
    pub const OUTPUT_ROWS: usize = Self::SECOND_BIAS_ROWS + 2;
    /// The row that weighs the first layer's sums into the score.
    pub const SKIP_ROW: usize = Self::OUTPUT_ROWS + 2;
    /// The row that starts with the score's bias. The rest of it is unused.
    pub const BIAS_ROW: usize = Self::SKIP_ROW + 1;
    /// The number of those rows.
    pub const TAIL_ROWS: usize = Self::BIAS_ROW + 1;

    pub(crate) fn length(hidden: usize) -> usize {
        Self::FIRST * (hidden + Self::TAIL_ROWS)
    }

    pub(crate) fn zero(hidden: usize) -> Self {
        let panels = vec![Panel::default(); 2 * hidden / Self::GRAIN];
        Self { panels, tail: Tail([[0.0; _]; _]) }
    }

    /// Rounds the weights of one head, which must have the length of some shape's.
    #[inline(always)]
    pub fn quantise(weights: &[f32]) -> Self {
        let hidden = weights.len() / Self::FIRST - Self::TAIL_ROWS;
        let (first, tail) = weights.split_at(Self::FIRST * hidden);
        let mut stack = Self::zero(hidden);
        for (output, row) in first.chunks_exact(hidden).enumerate() {
            for (panel, weights) in stack.panels.iter_mut().zip(row.as_chunks::<64>().0) {
                let mut bytes = [0; 64];
                for (byte, weight) in bytes.iter_mut().zip(weights) {
                    *byte = crate::input_layer::rounded(weight * STEPS, i8::MAX.into()) as i8;
                }
                for (product, byte) in bytes.into_iter().enumerate() {
                    let place = place_in_panel(product);
                    panel.0[place / 16][output][place % 16] = byte;
                }
            }
        }
        stack.tail.0.as_flattened_mut().copy_from_slice(tail);
        stack
    }

    /// The first layer's weights, in the order of the floats.
    pub(crate) fn first_layer(&self) -> impl Iterator<Item = i8> {
        let places = |panel| (0..64).map(move |product| (panel, place_in_panel(product)));
        (0..Self::FIRST).flat_map(move |output| {
            let places = self.panels.iter().flat_map(places);
            places.map(move |(panel, place): (&Panel, _)| panel.0[place / 16][output][place % 16])
        })
    }

    /// The stack of the weights that [`Stack::first_layer`] gives, and of the rest.
    pub(crate) fn from_parts(
        first_layer: impl Iterator<Item = i8>,
        tail: impl Iterator<Item = f32>,
    ) -> Self {
        let first_layer = first_layer.map(|weight| f32::from(weight) / STEPS);
        Self::quantise(&first_layer.chain(tail).collect::<Vec<_>>())
    }

    pub(crate) fn weights(&self) -> impl Iterator<Item = f32> {
        let first_layer = self.first_layer().map(|weight| f32::from(weight) / STEPS);
        first_layer.chain(self.tail.0.as_flattened().iter().copied())
    }

    /// Runs the layers on the accumulators of the side to move and of the other side.
    #[inline(always)]
    pub fn run(&self, kernels: impl Kernels, ours: &[Block], theirs: &[Block]) -> Activations {
        let tail = &self.tail.0;
        let (for_ours, for_theirs) = self.panels.split_at(self.panels.len() / 2);
        let projected = kernels.project([ours, theirs], [for_ours, for_theirs]);
        let projected = array::from_fn(|unit| projected[unit] as f32);
        let sums = kernels.add_scaled(tail[Self::FIRST_BIAS_ROW], projected, SUM_STEP);
        let first = [
            kernels.clip_floats(sums),
            kernels.clip_floats(array::from_fn(|unit| sums[unit] * sums[unit])),
        ];

        let mut second = [[0.0; Self::FIRST]; 2];
        for (half, units) in second.iter_mut().enumerate() {
            // Four partial sums keep the adders busy, and still fit in the registers.
            let mut parts = [[0.0; Self::FIRST]; 4];
            parts[0] = tail[Self::SECOND_BIAS_ROWS + half];
            for group in 0..Self::SECOND / 4 {
                for (place, part) in parts.iter_mut().enumerate() {
                    let input = 4 * group + place;
                    let weights = tail[Self::SECOND_ROWS + 2 * input + half];
                    *part = kernels.add_scaled(*part, weights, first.as_flattened()[input]);
                }
            }
            let left = kernels.add_scaled(parts[0], parts[1], 1.0);
            let right = kernels.add_scaled(parts[2], parts[3], 1.0);
            *units = kernels.clip_floats(kernels.add_scaled(left, right, 1.0));
        }
        let terms = array::from_fn(|unit| {
            second[0][unit] * tail[Self::OUTPUT_ROWS][unit]
                + second[1][unit] * tail[Self::OUTPUT_ROWS + 1][unit]
                + sums[unit] * tail[Self::SKIP_ROW][unit]
        });
        Activations { sums, first, second, score: kernels.total(terms) + tail[Self::BIAS_ROW][0] }
    }

    /// The slow definition of a stack with these `weights`, on both sides' clipped `units`.
    pub(crate) fn define(weights: &[f32], units: &[f64]) -> f64 {
        let pairs = units.chunks(2 * Block::UNITS).map(|pair| pair.split_at(Block::UNITS));
        let products: Vec<f64> =
            pairs.flat_map(|(a, b)| a.iter().zip(b).map(|(a, b)| a * b)).collect();
        let (rows, tail) = weights.split_at(Self::FIRST * products.len());
        let at = |row: usize, place: usize| f64::from(tail[row * Self::FIRST + place]);
        let dot = |values: &[f64], weight: &dyn Fn(usize) -> f64| -> f64 {
            values.iter().enumerate().map(|(place, value)| value * weight(place)).sum()
        };
        let sums: [f64; Self::FIRST] = array::from_fn(|unit| {
            at(Self::FIRST_BIAS_ROW, unit)
                + dot(&products, &|place| rows[unit * products.len() + place].into())
        });
        let first = [sums.map(|sum| sum.clamp(0.0, 1.0)), sums.map(|sum| (sum * sum).min(1.0))];
        let second: [f64; Self::SECOND] = array::from_fn(|unit| {
            let sum = dot(first.as_flattened(), &|input| at(Self::SECOND_ROWS + 2 * input, unit));
            (sum + at(Self::SECOND_BIAS_ROWS, unit)).clamp(0.0, 1.0)
        });
        dot(&second, &|unit| at(Self::OUTPUT_ROWS, unit))
            + dot(&sums, &|unit| at(Self::SKIP_ROW, unit))
            + at(Self::BIAS_ROW, 0)
    }
}

#[inline(always)]
fn place_in_panel(product: usize) -> usize {
    product % Block::UNITS * 2 + product / Block::UNITS
}
