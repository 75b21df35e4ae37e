//! The network in training.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use torre_cpu::CpuPath;
use torre_game::mix_seed;
use torre_nnue::{Block, Floats, InputLayer, Shape, Stack, Weights};

use super::aligned::Aligned;
use super::inheritance::Inheritance;
use super::natively;
use super::optimiser::TiedRows;
use crate::{Encoder, Tie};

/// The first layer is kept in strips of so many units. They fit the cache, and threads share them out.
pub(super) const STRIP: usize = 2 * Block::UNITS;

/// The range of a new input's weights. A few dozen of them leave most units between off and on.
const FIRST_INPUT_WEIGHT: f32 = 0.06;
/// A new unit starts a little on, since one that is off has no gradient.
const FIRST_BIAS: f32 = 0.1;
const FIRST_STACK_BIAS: f32 = 0.3;
/// The ranges of a new stack's weights: in its first layer times the root of its inputs, in its
/// second, and into the score.
const FIRST_STACK_WEIGHTS: [f32; 3] = [4.0, 0.25, 0.5];

/// One head, as a pass reads it. It gives log-odds.
pub(super) struct Head {
    /// Laid out as in [`Weights::head`].
    pub(super) weights: Aligned,
    /// With later layers: those weights rounded, and the second layer's by its units.
    pub(super) stack: Option<(Stack, [[Floats; 2]; Stack::SECOND])>,
}

impl Head {
    pub(super) fn zero(shape: Shape) -> Self {
        Self { weights: Aligned::zeros(shape.head_length()), stack: None }
    }

    /// Makes the stack of the weights.
    #[inline(always)]
    pub(super) fn build_stack(&mut self, shape: Shape) {
        let second = &self.weights[Stack::FIRST * (shape.hidden + Stack::SECOND_ROWS)..];
        let mut by_unit = [[[0.0; _]; 2]; Stack::SECOND];
        for (unit, weights) in by_unit.iter_mut().enumerate() {
            for (input, weight) in weights.as_flattened_mut().iter_mut().enumerate() {
                *weight = second[input * Stack::SECOND + unit];
            }
        }
        self.stack = Some((Stack::quantise(&self.weights), by_unit));
    }
}

/// What a pass reads. It is rounded as in play, so training sees the rounding errors.
pub(super) struct Snapshot {
    pub(super) shape: Shape,
    pub(super) layer: InputLayer,
    pub(super) heads: Vec<Head>,
}

pub(super) struct Model {
    /// One table for each strip, the last perhaps half empty. The last row is the bias.
    pub(super) inputs: Vec<TiedRows>,
    pub(super) heads: TiedRows,
    pub(super) snapshot: Snapshot,
    pub(super) cpu: CpuPath,
}

impl Model {
    /// A random network, or one that judges as `start` does, whose scores are log-odds times `scale`.
    pub(super) fn new(
        encoder: &impl Encoder,
        shape: Shape,
        seed: u64,
        start: Option<&Inheritance>,
        scale: f32,
    ) -> Self {
        let input_ties = [encoder.inputs(), vec![Vec::new()]].concat();
        let strips = (0..shape.hidden.div_ceil(STRIP)).map(|_| TiedRows::new(&input_ties, STRIP));
        let heads = (0..shape.heads).map(|_| Head::zero(shape)).collect();
        let mut model = Self {
            inputs: strips.collect(),
            heads: TiedRows::new(&encoder.heads(), shape.head_length()),
            snapshot: Snapshot { shape, layer: InputLayer::zero(shape), heads },
            cpu: CpuPath::detect(),
        };
        model.randomise(&input_ties, seed);
        if let Some(start) = start {
            model.adopt(start, scale);
        }
        model.inputs.iter_mut().for_each(|strip| strip.centre_twins(&input_ties));
        model.heads.centre_twins(&encoder.heads());
        model.refresh();
        model
    }

    fn write_input(&mut self, row: usize, weights: &[f32]) {
        for (strip, weights) in self.inputs.iter_mut().zip(weights.chunks(STRIP)) {
            strip.write(row, weights);
        }
    }

    /// Children start as their parents, twins alike, and all heads alike.
    fn randomise(&mut self, input_ties: &[Vec<Tie>], seed: u64) {
        let shape = self.snapshot.shape;
        let draw = |key: usize, count: usize, range: f32| -> Vec<f32> {
            let mut random = Xoshiro256PlusPlus::seed_from_u64(mix_seed(seed, key as u64));
            (0..count).map(|_| random.random_range(-range..range)).collect()
        };
        for (input, ties) in input_ties[..shape.inputs].iter().enumerate() {
            if !ties.iter().any(|tie| matches!(tie, Tie::Parent(_))) {
                let key = ties.iter().find_map(|tie| tie.twins()).unwrap_or(input);
                self.write_input(input, &draw(key, shape.hidden, FIRST_INPUT_WEIGHT));
            }
        }
        self.write_input(shape.inputs, &vec![FIRST_BIAS; shape.hidden]);
        let narrow = (shape.hidden as f32).sqrt().recip();
        let head = if shape.has_layers {
            let [first, second, last] = FIRST_STACK_WEIGHTS;
            let parts = [
                draw(usize::MAX, Stack::FIRST * shape.hidden, first * narrow),
                vec![FIRST_STACK_BIAS; Stack::FIRST],
                draw(usize::MAX - 1, 2 * Stack::FIRST * Stack::SECOND, second),
                vec![FIRST_STACK_BIAS; Stack::SECOND],
                draw(usize::MAX - 2, Stack::SECOND + Stack::FIRST, last),
            ];
            parts.concat()
        } else {
            draw(usize::MAX, 2 * shape.hidden, narrow)
        };
        (0..shape.heads).for_each(|row| self.heads.write(row, &head));
    }

    /// Rows with no ancestor follow their parents.
    fn adopt(&mut self, start: &Inheritance, scale: f32) {
        let (shape, random) = (self.snapshot.shape, self.weights(1.0));
        for input in 0..=shape.inputs {
            if let Some(weights) = start.input(input, random.row(input)) {
                self.write_input(input, &weights);
            }
        }
        for head in 0..shape.heads {
            if let Some(weights) = start.head(head, random.head(head), scale) {
                self.heads.write(head, &weights);
            }
        }
    }

    /// Brings the snapshot up to date with the tables.
    pub(super) fn refresh(&mut self) {
        const ROWS_AT_ONCE: usize = 256;
        let Self { inputs, heads, snapshot, cpu } = self;
        let mut rows: Vec<_> = snapshot.layer.rows_mut().enumerate().collect();
        rows.par_chunks_mut(ROWS_AT_ONCE).for_each(|rows| {
            let mut weights = Aligned::zeros(inputs.len() * STRIP);
            natively(
                *cpu,
                #[inline(always)]
                || {
                    for (input, row) in rows {
                        for (strip, sum) in inputs.iter().zip(weights.as_chunks_mut::<STRIP>().0) {
                            strip.read(*input, sum);
                        }
                        row.set(&weights);
                    }
                },
            );
        });
        let shape = snapshot.shape;
        snapshot.heads.par_iter_mut().enumerate().for_each(|(row, head)| {
            natively(
                *cpu,
                #[inline(always)]
                || {
                    heads.read(row, &mut head.weights);
                    if shape.has_layers {
                        head.build_stack(shape);
                    }
                },
            );
        });
    }

    /// The network whose scores are log-odds times `scale`.
    pub(super) fn weights(&self, scale: f32) -> Weights {
        let shape = self.snapshot.shape;
        let mut weights = Weights::shaped(shape);
        for row in 0..=shape.inputs {
            for (strip, sum) in self.inputs.iter().zip(weights.row_mut(row).chunks_mut(STRIP)) {
                strip.read(row, sum);
            }
        }
        for head in 0..shape.heads {
            self.heads.read(head, weights.head_mut(head));
            let in_score_units = &mut weights.head_mut(head)[shape.first_in_score_units()..];
            for weight in in_score_units {
                *weight *= scale;
            }
        }
        weights
    }

    /// Shows `visit` all that training changes, in the order of a checkpoint: the inputs' values
    /// and their two averages, row by row, and then the same for the heads.
    pub(super) fn visit_state(&mut self, mut visit: impl FnMut(&mut [f32])) {
        let hidden = self.snapshot.shape.hidden;
        for part in 0..TiedRows::PARTS {
            for row in 0..self.inputs[0].state[part].len() / STRIP {
                for (first, strip) in (0..).step_by(STRIP).zip(&mut self.inputs) {
                    visit(&mut strip.state[part][row * STRIP..][..STRIP.min(hidden - first)]);
                }
            }
        }
        self.heads.state.iter_mut().for_each(|part| visit(part));
    }
}
