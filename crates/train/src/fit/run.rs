//! A run of the trainer, round by round.

use std::fs;
use std::time::Instant;

use torre_game::text::quoted;
use torre_game::{Signals, mix_seed};
use torre_nnue::{Network, NetworkError};

use super::checkpoint::{Checkpoint, Journal};
use super::model::Model;
use super::plot::plot;
use super::table::Stride;
use super::trainer::{Shuffled, Trainer};
use super::{Fitted, Fitting, Progress, Round};
use crate::corpus::{Corpus, Example, Portion};
use crate::{Encoder, TrainError, output};

const DEFAULT_HIDDEN: usize = 128;

pub(super) struct Run<'a, E: Encoder> {
    fitting: &'a Fitting,
    encoder: &'a E,
    corpus: Corpus,
    journal: Journal,
    trainer: Trainer,
    training: Vec<Example<E::Packed>>,
    validation: Vec<Example<E::Packed>>,
}

impl<'a, E: Encoder> Run<'a, E> {
    pub(super) fn open(fitting: &'a Fitting, encoder: &'a E) -> Result<Self, TrainError> {
        let recipe = &fitting.recipe;
        recipe.check()?;
        let hidden = hidden_units(fitting, encoder).map_err(TrainError::Usage)?;
        let is_network = |start: &[u8]| Network::from_bytes(start) != Err(NetworkError::Foreign);
        output::guard(&fitting.out, "a network", is_network)?;

        let checkpoint = Checkpoint::load(&fitting.checkpoint_path())?;
        let lengths = checkpoint.as_ref().map_or(&[][..], |checkpoint| &checkpoint.journal.lengths);
        let corpus = Corpus::survey::<E::Game>(&fitting.sources, recipe.objective, lengths)?;
        let bytes = corpus.harvest.positions * size_of::<Example<E::Packed>>() as u64;
        let shape = [crc32fast::hash(encoder.layout().as_bytes()).into(), hidden as u64];
        let mut journal = Journal {
            recipe: recipe.clone(),
            materials: shape.into_iter().fold(corpus.fingerprint, mix_seed),
            lengths: corpus.lengths.clone(),
            parts: bytes.div_ceil(fitting.memory.max(1) as u64).max(1),
            steps: 0,
            rounds: Vec::new(),
        };
        let start = fitting.start.as_ref().map(Network::weights);
        let mut model =
            Model::new(encoder, hidden, recipe.seed, start.as_ref(), recipe.objective.scale);
        if let Some(checkpoint) = checkpoint {
            journal = checkpoint.restore(&journal, &mut model)?;
        }

        let (mut training, mut validation) = (Vec::new(), Vec::new());
        corpus.load(Portion::Validation, &mut validation, |(), position, best| {
            encoder.pack(position, best)
        })?;
        training.try_reserve((corpus.harvest.positions / journal.parts) as usize).map_err(
            |_| {
                TrainError::Unworkable(
                    "the machine has less memory than the run may take".to_owned(),
                )
            },
        )?;
        let trainer = Trainer::new(model, fitting.threads.get());
        Ok(Self { fitting, encoder, corpus, journal, trainer, training, validation })
    }

    pub(super) fn finish(
        mut self,
        signals: &Signals,
        observe: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Fitted, TrainError> {
        while !self.is_finished() {
            let Some(round) = self.train(signals, observe)? else { break };
            self.journal.rounds.push(round);
            self.save(&round)?;
            observe(Progress::Measured(&round));
        }
        let (is_finished, checkpoint) = (self.is_finished(), self.fitting.checkpoint_path());
        if is_finished {
            fs::remove_file(&checkpoint).map_err(TrainError::at(&checkpoint))?;
        }
        Ok(Fitted { best: self.best(), rounds: self.journal.rounds, is_finished })
    }

    fn best(&self) -> Option<Round> {
        self.journal
            .rounds
            .iter()
            .copied()
            .min_by(|a, b| a.validation_loss.total_cmp(&b.validation_loss))
    }

    fn is_finished(&self) -> bool {
        let (Some(best), Some(last)) = (self.best(), self.journal.rounds.last()) else {
            return false;
        };
        let is_stale = self
            .fitting
            .patience
            .is_some_and(|patience| last.epoch - best.epoch >= patience.get().into());
        is_stale || last.epoch >= self.journal.recipe.epochs.get().into()
    }

    /// The next round, or none after a stop signal.
    fn train(
        &mut self,
        signals: &Signals,
        observe: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Option<Round>, TrainError> {
        let (recipe, encoder) = (&self.fitting.recipe, self.encoder);
        let (done, parts) = (self.journal.rounds.len() as u64, self.journal.parts);
        let started = Instant::now();
        let seed = mix_seed(recipe.seed, done / parts);
        if parts > 1 || self.training.is_empty() {
            let portion = Portion::Training { part: done % parts, parts, seed };
            self.corpus.load(portion, &mut self.training, |(), position, best| {
                encoder.pack(position, best)
            })?;
        }

        let deck = Shuffled::new(encoder, &self.training, mix_seed(seed, done));
        let (count, batch) = (self.training.len(), recipe.batch.get());
        let mut loss = 0.0;
        for first in (0..count).step_by(batch) {
            if signals.is_stopped() {
                return Ok(None);
            }
            let epochs = (done as f64 + first as f64 / count as f64) / parts as f64;
            let progress = epochs / f64::from(recipe.epochs.get());
            observe(Progress::Advanced(progress));
            self.journal.steps += 1;
            let rate = recipe.learning_rate * recipe.decay.at(progress as f32);
            let stride = Stride::new(rate, recipe.weight_decay, self.journal.steps);
            loss +=
                self.trainer.learn(&deck, first..count.min(first.saturating_add(batch)), stride);
        }
        Ok(Some(Round {
            epoch: (done + 1) as f64 / parts as f64,
            positions: count as u64,
            seconds: started.elapsed().as_secs_f64(),
            training_loss: loss / count as f64,
            validation_loss: self.trainer.measure(&Shuffled::new(encoder, &self.validation, 0)),
        }))
    }

    fn save(&self, round: &Round) -> Result<(), TrainError> {
        let (fitting, model) = (self.fitting, &self.trainer.model);
        if self.best().as_ref() == Some(round) {
            let weights = model.weights(fitting.recipe.objective.scale);
            let network = Network::quantise(self.encoder.layout(), &weights).map_err(|error| {
                TrainError::Unworkable(format!("{error}. Try a lower learning rate"))
            })?;
            output::replace(&fitting.out, &network.to_bytes())?;
        }
        Checkpoint::save(&fitting.checkpoint_path(), &self.journal, model)?;
        let path = fitting.plot_path();
        let svg = plot(&self.journal.rounds, fitting.recipe.epochs.get())
            .map_err(TrainError::at(&path))?;
        output::replace(&path, svg.as_bytes())
    }
}

fn hidden_units(fitting: &Fitting, encoder: &impl Encoder) -> Result<usize, String> {
    let (inputs, heads) = (encoder.inputs().len(), encoder.heads().len());
    let start = fitting.start.as_ref();
    let hidden = fitting.recipe.hidden.or(start.map(Network::hidden)).unwrap_or(DEFAULT_HIDDEN);
    Network::check_shape(inputs, hidden, heads).map_err(|error| error.to_string())?;
    let Some(start) = start else { return Ok(hidden) };
    if !encoder.extends(start.layout())
        || start.input_layer().inputs() > inputs
        || start.heads() > heads
    {
        let (old, new) = (quoted(start.layout()), quoted(encoder.layout()));
        return Err(format!("a network of the layout {old} cannot start one of {new}"));
    }
    if start.hidden() > hidden {
        return Err(format!(
            "the starting network's {} hidden units cannot become fewer",
            start.hidden()
        ));
    }
    Ok(hidden)
}
