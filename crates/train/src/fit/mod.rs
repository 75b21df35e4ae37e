//! Fitting a network to data. Nothing here knows a game.

mod checkpoint;
mod model;
mod pass;
mod plot;
mod recipe;
mod run;
pub(crate) mod shuffle;
mod spreader;
pub(crate) mod table;
mod trainer;

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use torre_game::Signals;
use torre_nnue::Network;

pub use self::recipe::{Decay, Recipe};
use self::run::Run;
use crate::{Encoder, Source, TrainError, output, threads};

/// A run that trains a network. The same recipe, data, memory and threads give the same network.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fitting {
    /// The data.
    pub sources: Vec<Source>,
    /// Where the best network so far is kept.
    pub out: PathBuf,
    /// How to train.
    pub recipe: Recipe,
    /// A network to train further. The new one may have more hidden units.
    pub start: Option<Network>,
    /// The run ends early after so many epochs without a better validation loss.
    pub patience: Option<NonZeroU32>,
    /// The bytes that the data may take. Larger data is dealt into parts, afresh for each epoch.
    pub memory: usize,
    /// How many threads work.
    pub threads: NonZeroUsize,
}

/// One pass over as much of the data as fits in memory. A checkpoint follows each.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Round {
    /// The epochs done at its end.
    pub epoch: f64,
    /// The positions that it learned from.
    pub positions: u64,
    /// How long that took.
    pub seconds: f64,
    /// Their mean loss.
    pub training_loss: f64,
    /// The mean loss of the games that are held out, at its end.
    pub validation_loss: f64,
}

/// What a run tells its observer.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// So much of the run, from 0 to 1, is done.
    Advanced(f64),
    /// A round has ended.
    Measured(&'a Round),
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Fitted {
    /// The round whose network was kept; none if the run was stopped in its first.
    pub best: Option<Round>,
    /// Every round, those before a resumption included.
    pub rounds: Vec<Round>,
    /// Whether it came to its end, and not to a stop signal.
    pub is_finished: bool,
}

impl Fitting {
    /// A run with the default recipe, on all cores and in 4 GiB.
    pub fn new(sources: Vec<Source>, out: PathBuf) -> Self {
        Self {
            sources,
            out,
            recipe: Recipe::default(),
            start: None,
            patience: None,
            memory: u32::MAX as usize,
            threads: threads::all(),
        }
    }

    /// The file that lets an unfinished run go on.
    pub fn checkpoint_path(&self) -> PathBuf {
        output::beside(&self.out, "checkpoint")
    }

    /// The SVG plot of the losses.
    pub fn plot_path(&self) -> PathBuf {
        output::beside(&self.out, "svg")
    }

    /// Trains, from the checkpoint if there is one. A stop signal abandons the round under way.
    ///
    /// # Errors
    /// If the recipe makes no sense, or a file is cut, foreign or cannot be written.
    pub fn run(
        &self,
        encoder: &impl Encoder,
        signals: &Signals,
        observe: &mut (dyn FnMut(Progress<'_>) + Send),
    ) -> Result<Fitted, TrainError> {
        threads::pool(self.threads)?.install(|| Run::open(self, encoder)?.finish(signals, observe))
    }
}
