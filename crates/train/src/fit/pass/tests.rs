//! The passes against the numerical gradient of the network's definition.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use torre_cpu::Baseline;
use torre_nnue::{InputLayer, Stack, Weights};

use super::*;
use crate::fit::model::{Head, STRIP};

const INPUTS: usize = 12;

fn loss(weights: &Weights, examples: &[Example<Encoding>]) -> f64 {
    let of_example = |Example { position, target }: &Example<Encoding>| {
        let mut logit = 0.0;
        for view in position.views() {
            let active = view.each_ref().map(|inputs| &inputs[..]);
            for &(head, share) in &position.heads {
                logit += f64::from(share) * weights.evaluate(active, head);
            }
        }
        (1.0 / (1.0 + (-logit).exp()) - f64::from(*target)).powi(2)
    };
    examples.iter().map(of_example).sum()
}

/// More than the spreader holds at once. Only linear heads take blends and second views.
fn random_examples(shape: Shape, random: &mut Xoshiro256PlusPlus) -> Vec<Example<Encoding>> {
    let example = |number: usize| {
        let mut view =
            || [4, 5].map(|count| (0..INPUTS as u16).sample(random, count).into_iter().collect());
        let is_special = |period| !shape.has_layers && number.is_multiple_of(period);
        let (inputs, second_view) = (view(), is_special(3).then(view));
        let heads =
            if is_special(2) { vec![(0, 0.25), (1, 0.75)] } else { vec![(number / 21 % 2, 1.0)] };
        let position = Encoding { inputs, second_view, heads: heads.into_iter().collect() };
        Example { position, target: random.random_range(0.7..1.0) }
    };
    (0..300).map(example).collect()
}

/// Weights that lose nothing in rounding, and whose sums miss the corners at 0 and 255.
fn random_network(shape: Shape, random: &mut Xoshiro256PlusPlus) -> (Weights, Snapshot) {
    let (mut weights, mut layer) = (Weights::shaped(shape), InputLayer::zero(shape));
    for (input, mut row) in layer.rows_mut().enumerate() {
        let odd = f32::from(u8::from(input == INPUTS));
        let draw = || (4.0 * f32::from(random.random_range(-15_i8..30)) + odd) / 255.0;
        weights.row_mut(input).fill_with(draw);
        row.set(weights.row(input));
    }
    let mut head = |row| {
        weights.head_mut(row).fill_with(|| f32::from(random.random_range(-12_i8..13)) / 64.0);
        let mut head = Head::zero(shape);
        head.weights.copy_from_slice(weights.head(row));
        if shape.has_layers {
            head.build_stack(shape);
        }
        head
    };
    let heads = vec![head(0), head(1)];
    (weights, Snapshot { shape, layer, heads })
}

/// Each part's gradient may be off by the share `tolerance` of its length.
fn check_gradient(shape: Shape, head_parts: &[std::ops::Range<usize>], tolerance: f64) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let (weights, network) = random_network(shape, &mut random);
    let examples = random_examples(shape, &mut random);
    let mut pass = Pass::new(shape);
    let found_loss = f64::from(pass.run(Baseline, &network, &examples, true));
    assert!((found_loss / loss(&weights, &examples) - 1.0).abs() < tolerance / 10.0);
    pass.gradient.inputs.flush();

    let numerical = |weight: &dyn Fn(&mut Weights) -> &mut f32| {
        const NUDGE: f32 = 1e-3;
        let [above, below] = [NUDGE, -NUDGE].map(|nudge| {
            let mut nudged = weights.clone();
            *weight(&mut nudged) += nudge;
            loss(&nudged, &examples)
        });
        (above - below) / f64::from(2.0 * NUDGE)
    };
    let compare = |pairs: Vec<(f32, f64)>| {
        let error: f64 = pairs.iter().map(|&(found, due)| (f64::from(found) - due).powi(2)).sum();
        let length: f64 = pairs.iter().map(|(_, due)| due * due).sum();
        assert!(error.sqrt() < tolerance * length.sqrt(), "{pairs:?}");
    };
    let of_input = |at: usize| {
        let (row, unit) = (at / shape.hidden, at % shape.hidden);
        let found = pass.gradient.inputs.gradient[unit / STRIP][row * STRIP + unit % STRIP];
        (found, numerical(&|weights| &mut weights.row_mut(row)[unit]))
    };
    compare((0..(INPUTS + 1) * shape.hidden).step_by(53).map(of_input).collect());
    for part in head_parts {
        let of_head = |(turn, at): (usize, usize)| {
            let found = pass.gradient.heads[turn % 2 * shape.head_length() + at];
            (found, numerical(&|weights| &mut weights.head_mut(turn % 2)[at]))
        };
        compare(part.clone().step_by((part.len() / 8) | 1).enumerate().map(of_head).collect());
    }
}

#[test]
fn the_gradient_with_linear_heads_is_the_numerical_one() {
    // An odd number of blocks leaves the last strip half empty.
    check_gradient(Shape::new(INPUTS, 96, 2), &[0..96, 96..192, 192..193], 0.005);
}

#[test]
fn the_gradient_with_stacks_is_the_numerical_one() {
    let mut shape = Shape::new(INPUTS, 128, 2);
    shape.has_layers = true;
    let rows = [
        Stack::FIRST_BIAS_ROW,
        Stack::SECOND_ROWS,
        Stack::SECOND_BIAS_ROWS,
        Stack::OUTPUT_ROWS,
        Stack::SKIP_ROW,
        Stack::BIAS_ROW,
        Stack::TAIL_ROWS,
    ];
    let edges = [&[0][..], &rows.map(|row| Stack::FIRST * (128 + row))].concat();
    check_gradient(shape, &edges.windows(2).map(|it| it[0]..it[1]).collect::<Vec<_>>(), 0.03);
}
