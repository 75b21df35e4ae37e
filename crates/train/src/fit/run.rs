//! A run of the trainer, round by round.

use std::time::Instant;

use torre_game::{Signals, mix_seed};
use torre_nnue::{Network, Shape};

use super::checkpoint::{Checkpoint, Journal};
use super::feed::{Examples, Feed, Part};
use super::files::Files;
use super::inheritance::Inheritance;
use super::model::Model;
use super::plot::plot;
use super::trainer::{Shuffled, Trainer};
use super::{Fitted, Fitting, Progress, Round};
use crate::corpus::Example;
use crate::{Encoder, TrainError};

/// The share of a stream's round that is taken to go on playing its games.
const PLAYING_SHARE: f64 = 0.5;

pub(super) struct Run<'a, E: Encoder> {
    fitting: &'a Fitting,
    encoder: &'a E,
    feed: &'a dyn Feed<E>,
    is_stream: bool,
    files: Files,
    journal: Journal,
    trainer: Trainer,
    training: Examples<E>,
    validation: Examples<E>,
}

impl<'a, E: Encoder> Run<'a, E> {
    pub(super) fn open(
        fitting: &'a Fitting,
        encoder: &'a E,
        feed: &'a dyn Feed<E>,
        files: Files,
        checkpoint: Option<Checkpoint>,
    ) -> Result<Self, TrainError> {
        let (recipe, stock) = (&fitting.recipe, feed.stock());
        let shape = recipe.shape(encoder, fitting.start.as_ref().map(Network::shape))?;
        let rescued = if checkpoint.is_none() { rescue(&files, encoder, shape)? } else { None };
        let start = rescued.as_ref().or(fitting.start.as_ref());

        let bytes = stock.positions.saturating_mul(size_of::<Example<E::Packed>>() as u64);
        let marks = [crc32fast::hash(encoder.layout().as_bytes()).into(), shape.hidden as u64];
        let mut journal = Journal {
            recipe: recipe.clone(),
            materials: marks.into_iter().fold(stock.fingerprint, mix_seed),
            lengths: stock.lengths,
            parts: bytes.div_ceil(fitting.memory.max(1) as u64).max(1),
            // A network that is trained further must not be shown the same games again.
            games_seed: start.map_or(0, fingerprint),
            steps: 0,
            rounds: Vec::new(),
        };
        let start = start.map(|start| Inheritance::new(start, encoder, shape)).transpose()?;
        let mut model =
            Model::new(encoder, shape, recipe.seed, start.as_ref(), recipe.objective.scale);
        if let Some(checkpoint) = checkpoint {
            journal = checkpoint.restore(&journal, &mut model)?;
        }

        let (mut training, mut validation) = (Vec::new(), Vec::new());
        feed.validation(encoder, &mut validation)?;
        training.try_reserve(stock.positions.div_ceil(journal.parts) as usize).map_err(|_| {
            TrainError::Unworkable("the machine has less memory than the run may take".to_owned())
        })?;
        let (trainer, is_stream) = (Trainer::new(model, fitting.threads.get()), stock.is_stream);
        Ok(Self {
            fitting,
            encoder,
            feed,
            is_stream,
            files,
            journal,
            trainer,
            training,
            validation,
        })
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
        let is_finished = self.is_finished();
        if is_finished {
            self.files.finish()?;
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

    /// The next round, or none after a stop signal. A part of a stream has all its epochs in one.
    fn train(
        &mut self,
        signals: &Signals,
        observe: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Option<Round>, TrainError> {
        let (recipe, encoder) = (&self.fitting.recipe, self.encoder);
        let (done, parts) = (self.journal.rounds.len() as u64, self.journal.parts);
        let epochs = u64::from(recipe.epochs.get());
        let (passes, playing) = if self.is_stream { (epochs, PLAYING_SHARE) } else { (1, 0.0) };
        let progress = |of_round: f64| (done as f64 + of_round) / (parts * epochs / passes) as f64;
        let started = Instant::now();
        let seed = mix_seed(recipe.seed, done / parts);
        if parts > 1 || self.training.is_empty() {
            let seed = if self.is_stream { mix_seed(seed, self.journal.games_seed) } else { seed };
            let part = Part { index: done % parts, count: parts, seed };
            let observe = &mut |share| observe(Progress::Advanced(progress(playing * share)));
            self.feed.training(encoder, part, &mut self.training, observe)?;
        }

        let (count, batch) = (self.training.len(), recipe.batch.get());
        let earlier: u64 = self.journal.rounds.iter().map(|round| round.positions).sum();
        let (mut learned, mut loss) = (0, 0.0);
        for pass in 0..passes {
            let deck = Shuffled::new(encoder, &self.training, mix_seed(seed, done * passes + pass));
            for first in (0..count).step_by(batch).take_while(|_| !signals.is_stopped()) {
                let share = learned as f64 / (count as u64 * passes) as f64;
                observe(Progress::Advanced(progress(playing + (1.0 - playing) * share)));
                self.journal.steps += 1;
                let stride = recipe.stride(progress(share), self.journal.steps, self.is_stream);
                let places = first..count.min(first.saturating_add(batch));
                learned += places.len() as u64;
                loss += self.trainer.learn(&deck, places, stride);
                let (positions, loss) = (earlier + learned, loss / learned as f64);
                observe(Progress::Learned { positions, loss });
            }
        }
        Ok((!signals.is_stopped()).then(|| Round {
            epoch: ((done + 1) * passes) as f64 / parts as f64,
            positions: learned,
            seconds: started.elapsed().as_secs_f64(),
            training_loss: loss / learned as f64,
            validation_loss: self.trainer.measure(&Shuffled::new(encoder, &self.validation, 0)),
        }))
    }

    fn save(&mut self, round: &Round) -> Result<(), TrainError> {
        let recipe = &self.fitting.recipe;
        if self.best().as_ref() == Some(round) {
            let weights = self.trainer.model.weights(recipe.objective.scale);
            let network = Network::quantise(self.encoder.layout(), &weights).map_err(|error| {
                TrainError::Unworkable(format!("{error}. Try a lower learning rate"))
            })?;
            self.files.partial.replace(&network.to_bytes())?;
        }
        Checkpoint::save(&mut self.files.checkpoint, &self.journal, &mut self.trainer.model)?;
        let svg = plot(&self.journal.rounds, recipe.epochs.get())
            .map_err(TrainError::at(self.files.plot.path()))?;
        Ok(self.files.plot.replace(svg.as_bytes())?)
    }
}

/// The checksum that ends the network's file.
fn fingerprint(network: &Network) -> u64 {
    network.to_bytes().last_chunk().map_or(0, |&checksum| u32::from_le_bytes(checksum).into())
}

/// The last network of a run whose checkpoint is lost.
fn rescue(
    files: &Files,
    encoder: &impl Encoder,
    shape: Shape,
) -> Result<Option<Network>, TrainError> {
    match files.read_partial()? {
        Some(network) if (network.layout(), network.shape()) != (encoder.layout(), shape) => {
            let cause = "holds another kind of network. Delete it, or choose another output";
            Err(TrainError::at(files.partial.path())(cause))
        }
        network => Ok(network),
    }
}
