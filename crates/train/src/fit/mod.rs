//! Fitting a network to data. Nothing here knows a game.

mod aligned;
mod checkpoint;
mod feed;
mod files;
mod inheritance;
mod model;
pub(crate) mod optimiser;
mod pass;
mod plot;
mod recipe;
mod run;
pub(crate) mod shuffle;
mod spreader;
mod trainer;

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use torre_arena::Discipline;
use torre_cpu::CpuPath;
use torre_game::Signals;
use torre_nnue::{KernelTask, Kernels, Network};

use self::checkpoint::Checkpoint;
use self::feed::Stream;
use self::files::Files;
pub(crate) use self::files::{claim_network, read_if_present};
pub use self::recipe::{Decay, Recipe};
use self::run::Run;
use crate::corpus::Corpus;
use crate::{Encoder, Generation, Recordable, Source, TrainError, output, threads};

/// A run that trains a network. The same recipe, data, memory and threads give the same network.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fitting {
    /// The data.
    pub sources: Vec<Source>,
    /// Where the best network goes when the run ends.
    pub out: PathBuf,
    /// How to train.
    pub recipe: Recipe,
    /// A network to train further. The new one may have more hidden units.
    pub start: Option<Network>,
    /// The file of that network, which the run must not replace.
    pub start_path: Option<PathBuf>,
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
    /// A step has been taken.
    Learned {
        /// The positions that the whole run has learned from, counted once for each epoch.
        positions: u64,
        /// Their mean loss in this round.
        loss: f64,
    },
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
            start_path: None,
            patience: None,
            memory: u32::MAX as usize,
            threads: threads::all(),
        }
    }

    /// The file that lets an unfinished run go on.
    pub fn checkpoint_path(&self) -> PathBuf {
        output::beside(&self.out, "checkpoint")
    }

    /// The best network of an unfinished run. One whose checkpoint is lost restarts from it.
    pub fn partial_path(&self) -> PathBuf {
        output::beside(&self.out, "partial")
    }

    /// The SVG plot of the losses.
    pub fn plot_path(&self) -> PathBuf {
        output::beside(&self.out, "svg")
    }

    /// Trains, from the checkpoint if there is one. A stop signal abandons the round under way.
    ///
    /// # Errors
    /// If the recipe makes no sense, or a file is cut, foreign or cannot be written.
    pub fn run<E: Encoder>(
        &self,
        encoder: &E,
        signals: &Signals,
        observe: &mut (dyn FnMut(Progress<'_>) + Send),
    ) -> Result<Fitted, TrainError> {
        let (files, checkpoint) = self.prepare()?;
        let lengths = checkpoint.as_ref().map_or(&[][..], |checkpoint| &checkpoint.journal.lengths);
        let corpus = Corpus::survey::<E::Game>(&self.sources, self.recipe.objective, lengths)?;
        let run = || Run::open(self, encoder, &corpus, files, checkpoint)?.finish(signals, observe);
        threads::pool(self.threads)?.install(run)
    }

    /// [`Fitting::run`] on the positions of `generation`, which are made a part at a time and never
    /// stored. Its file, seed, shard and threads play no part, nor do this run's sources.
    ///
    /// # Errors
    /// As for [`Fitting::run`] and [`Generation::run`].
    pub fn stream<D: Discipline<Game: Recordable>>(
        &self,
        generation: &Generation,
        discipline: &D,
        encoder: &impl Encoder<Game = D::Game>,
        signals: &Signals,
        observe: &mut (dyn FnMut(Progress<'_>) + Send),
    ) -> Result<Fitted, TrainError> {
        let (files, checkpoint) = self.prepare()?;
        let stream = Stream::open(generation, discipline, self.recipe.objective, signals)?;
        let run = || Run::open(self, encoder, &stream, files, checkpoint)?.finish(signals, observe);
        threads::pool(self.threads)?.install(run)
    }

    fn prepare(&self) -> Result<(Files, Option<Checkpoint>), TrainError> {
        self.recipe.check()?;
        Ok((Files::claim(self)?, Checkpoint::load(&self.checkpoint_path())?))
    }
}

/// Runs `work`, which must be inlined, in a copy that is built for the CPU.
#[inline(always)]
fn natively<R>(cpu: CpuPath, work: impl FnOnce() -> R) -> R {
    struct Task<F>(F);
    impl<R, F: FnOnce() -> R> KernelTask for Task<F> {
        type Output = R;

        fn run<K: Kernels>(self, kernels: K) -> R {
            kernels.run(self.0)
        }
    }
    torre_nnue::dispatch(cpu, Task(work))
}
