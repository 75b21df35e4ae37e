//! The network in training.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use torre_nnue::{InputLayer, Weights};

use super::table::Table;
use crate::{Encoder, Tie};

/// The range of a new input's weights. A few dozen of them leave most units between off and on.
const FIRST_INPUT_WEIGHT: f32 = 0.06;
/// A new unit starts a little on, since one that is off has no gradient.
const FIRST_BIAS: f32 = 0.1;

/// What a pass reads. The first layer is rounded as in play, so training sees the rounding errors.
pub(super) struct Snapshot {
    pub(super) layer: InputLayer,
    /// Laid out as in [`Weights::head`], but giving log-odds.
    pub(super) heads: Vec<Vec<f32>>,
}

pub(super) struct Model {
    hidden: usize,
    /// The last row is the bias.
    pub(super) inputs: Table,
    pub(super) heads: Table,
    pub(super) snapshot: Snapshot,
}

impl Model {
    /// A random network, or one that judges as `start` does, whose scores are log-odds times `scale`.
    pub(super) fn new(
        encoder: &impl Encoder,
        hidden: usize,
        seed: u64,
        start: Option<&Weights>,
        scale: f32,
    ) -> Self {
        let (input_ties, head_ties) = (encoder.inputs(), encoder.heads());
        let inputs = input_ties.len();
        let mut model = Self {
            hidden,
            inputs: Table::new(&[&input_ties[..], &[Vec::new()]].concat(), hidden),
            heads: Table::new(&head_ties, 2 * hidden + 1),
            snapshot: Snapshot {
                layer: InputLayer::zero(inputs, hidden),
                heads: vec![vec![0.0; 2 * hidden + 1]; head_ties.len()],
            },
        };
        model.randomise(&input_ties, &head_ties, seed);
        if let Some(start) = start {
            model.adopt(start, scale);
        }
        model.refresh();
        model
    }

    /// Children start as their parents, and all heads alike.
    fn randomise(&mut self, input_ties: &[Vec<Tie>], head_ties: &[Vec<Tie>], seed: u64) {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut draw = |count: usize, range: f32| -> Vec<f32> {
            (0..count).map(|_| random.random_range(-range..range)).collect()
        };
        let is_root = |ties: &[Tie]| !ties.iter().any(|tie| matches!(tie, Tie::Parent(_)));
        for input in (0..input_ties.len()).filter(|&input| is_root(&input_ties[input])) {
            self.inputs.write(input, &draw(self.hidden, FIRST_INPUT_WEIGHT));
        }
        self.inputs.write(input_ties.len(), &vec![FIRST_BIAS; self.hidden]);
        let head = draw(2 * self.hidden, (self.hidden as f32).sqrt().recip());
        (0..head_ties.len()).for_each(|row| self.heads.write(row, &head));
    }

    /// Units that `start` lacks keep their random inputs, and have no say until they earn it.
    fn adopt(&mut self, start: &Weights, scale: f32) {
        for input in 0..start.inputs() {
            self.inputs.write(input, start.row(input));
        }
        self.inputs.write(self.snapshot.layer.inputs(), start.row(start.inputs()));
        for head in 0..start.heads() {
            let mut widened = vec![0.0; 2 * self.hidden + 1];
            let parts = start.head(head).chunks(start.hidden());
            for (to, from) in widened.chunks_mut(self.hidden).zip(parts) {
                to.iter_mut().zip(from).for_each(|(to, from)| *to = from / scale);
            }
            self.heads.write(head, &widened);
        }
    }

    /// Brings the snapshot up to date with the tables.
    #[inline(always)]
    pub(super) fn refresh(&mut self) {
        let mut weights = vec![0.0; self.hidden];
        for row in 0..=self.snapshot.layer.inputs() {
            self.inputs.read(row, &mut weights);
            self.snapshot.layer.set_row(row, &weights);
        }
        for (row, weights) in self.snapshot.heads.iter_mut().enumerate() {
            self.heads.read(row, weights);
        }
    }

    /// The network whose scores are log-odds times `scale`.
    pub(super) fn weights(&self, scale: f32) -> Weights {
        let (inputs, heads) = (self.snapshot.layer.inputs(), self.snapshot.heads.len());
        let mut weights = Weights::zero(inputs, self.hidden, heads);
        (0..=inputs).for_each(|row| self.inputs.read(row, weights.row_mut(row)));
        for head in 0..heads {
            self.heads.read(head, weights.head_mut(head));
            weights.head_mut(head).iter_mut().for_each(|weight| *weight *= scale);
        }
        weights
    }
}
