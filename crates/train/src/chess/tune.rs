//! Fitting the weights of the `Basic` evaluation.

use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use serde::Serialize;
use torre_chess::{Move, Position, Variant};
use torre_engine::{Trace, Tracer, Weights};
use torre_game::{Signals, mix_seed, text};

use super::is_quiet;
use crate::corpus::{Corpus, Example, Portion, sigmoid};
use crate::fit::optimiser::{Stride, TiedRows};
use crate::fit::shuffle::Shuffle;
use crate::{Decay, Objective, Source, TrainError, output, threads};

const BATCH: usize = 4_096;
/// In centipawns.
const LEARNING_RATE: f32 = 1.5;
/// The loss, summed over all positions, of moving a weight by the objective's scale. It settles
/// the weights that the data seldom shows or cannot tell apart.
const STIFFNESS: f32 = 4.0;

/// A run that fits the weights of the `Basic` evaluation.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tuning {
    /// The data.
    pub sources: Vec<Source>,
    /// Where the table of weights is written.
    pub out: PathBuf,
    /// What is learned.
    pub objective: Objective,
    /// How often to go through the data.
    pub epochs: NonZeroU32,
    /// Larger data is thinned to about so many positions. Each takes some 400 bytes.
    pub positions: NonZeroU64,
    /// Decides the order of the data.
    pub seed: u64,
    /// How many threads read the data.
    pub threads: NonZeroUsize,
}

/// What tuning achieved.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Tuned {
    /// The positions that it learned from.
    pub positions: u64,
    /// The validation loss of the built-in weights.
    pub loss_before: f64,
    /// The validation loss of the new ones.
    pub loss_after: f64,
}

impl Tuning {
    /// A run with the default settings.
    pub fn new(sources: Vec<Source>, out: PathBuf) -> Self {
        Self {
            sources,
            out,
            objective: Objective::default(),
            epochs: const { NonZeroU32::new(12).unwrap() },
            positions: const { NonZeroU64::new(5_000_000).unwrap() },
            seed: 0,
            threads: threads::all(),
        }
    }

    /// Tunes the built-in weights and writes them, showing `observe` the share of the run that is
    /// done. After a stop signal it writes nothing and gives none.
    ///
    /// # Errors
    /// If the objective makes no sense, or a file is cut, foreign or cannot be written.
    pub fn run(
        &self,
        signals: &Signals,
        observe: &mut dyn FnMut(f64),
    ) -> Result<Option<Tuned>, TrainError> {
        let start = Weights::built_in();
        let table = start.to_string();
        let signature = table.split(' ').next().unwrap_or_default();
        let inputs = output::paths(&self.sources);
        let mut file = output::claim(&self.out, &inputs, "a table of weights", |bytes| {
            text::decode(bytes).starts_with(signature)
        })?;
        let [training, validation] = threads::pool(self.threads)?.install(|| self.load(&start))?;

        let first = in_floats(&start);
        let Some(values) = self.descend(&first, &training, signals, observe) else {
            return Ok(None);
        };
        let mut tuned = Weights::clone(&start);
        tuned.set_values(values.iter().map(|pair| pair.map(|value| value.round() as i32)));
        file.replace(tuned.to_string().as_bytes())?;
        let loss = |values: &[[f32; 2]]| {
            let error =
                |example: &Example<Trace>| self.expect(values, &example.position) - example.target;
            validation.iter().map(|example| f64::from(error(example).powi(2))).sum::<f64>()
                / validation.len() as f64
        };
        let (loss_before, loss_after) = (loss(&first), loss(&in_floats(&tuned)));
        Ok(Some(Tuned { positions: training.len() as u64, loss_before, loss_after }))
    }

    fn load(&self, weights: &Weights) -> Result<[Vec<Example<Trace>>; 2], TrainError> {
        let corpus = Corpus::survey::<Position>(&self.sources, self.objective, &[])?;
        let trace =
            |last: &mut Option<(Variant, Tracer)>, position: &Position, best: Option<Move>| {
                let (board, variant) = (position.board(), position.variant());
                let is_drawn = board.key() % corpus.harvest.positions < self.positions.get();
                if !is_drawn || !is_quiet(position, best) {
                    return None;
                }
                last.take_if(|(known, _)| known != variant);
                let (_, tracer) =
                    last.get_or_insert_with(|| (variant.clone(), weights.tracer(variant)));
                let mut trace = tracer(position);
                trace.counts.shrink_to_fit();
                trace.middlegame *= board.turn().sign() as f32;
                trace.endgame *= board.turn().sign() as f32;
                Some(trace)
            };
        let (mut training, mut validation) = (Vec::new(), Vec::new());
        corpus.load(Portion::Training { part: 0, parts: 1, seed: 0 }, &mut training, trace)?;
        corpus.load(Portion::Validation, &mut validation, trace)?;
        Ok([training, validation])
    }

    /// The result that `values` expect for the side to move.
    fn expect(&self, values: &[[f32; 2]], trace: &Trace) -> f32 {
        let mut sums = [0.0; 2];
        for &(index, count) in &trace.counts {
            let pair = values[usize::from(index)];
            sums = [0, 1].map(|phase| sums[phase] + f32::from(count) * pair[phase]);
        }
        sigmoid((sums[0] * trace.middlegame + sums[1] * trace.endgame) / self.objective.scale)
    }

    /// The tuned values, or none after a stop signal.
    fn descend(
        &self,
        first: &[[f32; 2]],
        examples: &[Example<Trace>],
        signals: &Signals,
        observe: &mut dyn FnMut(f64),
    ) -> Option<Vec<[f32; 2]>> {
        let mut changes = TiedRows::new(&vec![Vec::new(); first.len()], 2);
        let (mut values, mut gradient) = (first.to_vec(), vec![[0.0; 2]; first.len()]);
        let batches = examples.len().div_ceil(BATCH) as u64;
        let steps = batches * u64::from(self.epochs.get());
        let pull = 2.0 * STIFFNESS / self.objective.scale / batches as f32;
        for step in 0..steps {
            if signals.is_stopped() {
                return None;
            }
            let progress = step as f64 / steps as f64;
            observe(progress);
            let shuffle = Shuffle::new(examples.len(), mix_seed(self.seed, step / batches));
            for place in (0..examples.len()).skip((step % batches) as usize * BATCH).take(BATCH) {
                self.add_gradient(&values, &examples[shuffle.at(place)], &mut gradient);
            }
            for (index, pair) in gradient.iter_mut().enumerate() {
                let pulled = [0, 1]
                    .map(|phase| pair[phase] + pull * (values[index][phase] - first[index][phase]));
                *pair = if Weights::is_fixed(index) { [0.0; 2] } else { pulled };
            }
            let rate = LEARNING_RATE * Decay::Cosine.at(progress as f32);
            changes.step(&mut [gradient.as_flattened_mut()], Stride::new(rate, 0.0, step + 1));
            for (index, pair) in values.iter_mut().enumerate() {
                changes.read(index, pair);
                *pair = [0, 1].map(|phase| pair[phase] + first[index][phase]);
            }
        }
        Some(values)
    }

    /// Adds the gradient of the example's loss, times the objective's scale.
    fn add_gradient(
        &self,
        values: &[[f32; 2]],
        example: &Example<Trace>,
        gradient: &mut [[f32; 2]],
    ) {
        let trace = &example.position;
        let expected = self.expect(values, trace);
        let slope = 2.0 * (expected - example.target) * expected * (1.0 - expected);
        let slopes = [slope * trace.middlegame, slope * trace.endgame];
        for &(index, count) in &trace.counts {
            let pair = &mut gradient[usize::from(index)];
            *pair = [0, 1].map(|phase| pair[phase] + f32::from(count) * slopes[phase]);
        }
    }
}

fn in_floats(weights: &Weights) -> Vec<[f32; 2]> {
    weights.values().into_iter().map(|pair| pair.map(|value| value as f32)).collect()
}
