//! Training the rated player's network on people's games.
//!
//! Only the games' moves are held. Their moments are described as they are needed, since the
//! description of one takes a thousand times the memory of its move.

mod example;
mod games;
mod gradient;
mod learner;

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rayon::ThreadPool;
use rayon::prelude::*;
use serde::Serialize;
use torre_engine::rated_observer;
use torre_game::{Signals, mix_seed};
use torre_rated::Network;

pub use self::example::Agreement;
use self::example::Example;
pub use self::games::GameCounts;
use self::games::{Games, RatedGame};
use self::learner::{Learner, random_network};
use crate::{TrainError, output, threads};

/// An epoch goes through the games so many times, and takes a share of each game's moments each
/// time. So the moments of one game, which are alike, are learned far apart.
const SWEEPS: u64 = 8;
/// The games whose moments are described and shuffled together.
const WINDOW: usize = 4_096;
const BATCH: usize = 1_024;

/// A run that trains the rated player's network.
#[derive(Debug)]
#[non_exhaustive]
pub struct RatedFitting {
    /// Files of games with ratings, plain or packed. `-` is standard input.
    pub sources: Vec<PathBuf>,
    /// The network's file. It replaces nothing but another such network, and only once it is trained.
    pub out: PathBuf,
    /// The network to start from, in place of random weights.
    pub start: Option<Arc<Network>>,
    /// How often each move is learned.
    pub epochs: NonZeroU32,
    /// The learning rate at the start. It falls to zero in a straight line.
    pub learning_rate: f32,
    /// Whether a game that cannot be read is left out, in place of ending the run.
    pub skips_bad_games: bool,
    /// The threads that work.
    pub threads: NonZeroUsize,
    /// With the threads, it fixes the result.
    pub seed: u64,
}

/// What a [`RatedFitting`] tells on its way.
#[derive(Debug)]
#[non_exhaustive]
pub enum RatedProgress<'a> {
    /// A game could not be read, and is left out.
    Skipped(&'a TrainError),
    /// The games are read.
    Read(GameCounts),
    /// The share of the run that is done, and how well the latest moves were foretold.
    Learned(f64, Agreement),
}

/// The result of a [`RatedFitting`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RatedFitted {
    /// What became of the games.
    pub games: GameCounts,
    /// How the network that it started from does on the games kept aside, from ply 10.
    pub before: Option<Agreement>,
    /// How the network that was written does on them.
    pub after: Option<Agreement>,
    /// Whether it ran to its end. If not, what it had learned is in [`RatedFitting::partial_path`].
    pub is_finished: bool,
}

impl RatedFitting {
    /// The learning rate for random weights.
    pub const FRESH_RATE: f32 = 0.003;
    /// The learning rate for a network that is trained already.
    pub const REFINING_RATE: f32 = 0.0005;

    /// A run of two epochs from random weights, on every core.
    pub fn new(sources: Vec<PathBuf>, out: PathBuf) -> Self {
        Self {
            sources,
            out,
            start: None,
            epochs: NonZeroU32::MIN.saturating_add(1),
            learning_rate: Self::FRESH_RATE,
            skips_bad_games: false,
            threads: threads::all(),
            seed: 0,
        }
    }

    /// Where the network is kept while it is trained.
    pub fn partial_path(&self) -> PathBuf {
        output::beside(&self.out, "partial")
    }

    /// Trains the network, until it is done or `signals` stop it.
    ///
    /// # Errors
    /// If a file cannot be read or written, or no game can be learned from.
    pub fn run(
        &self,
        signals: &Signals,
        tell: &mut dyn FnMut(RatedProgress<'_>),
    ) -> Result<RatedFitted, TrainError> {
        let inputs: Vec<_> = self.sources.iter().map(PathBuf::as_path).collect();
        let claim = |path| {
            output::claim(path, &inputs, "a rated player's network", Network::is_start_of_file)
        };
        let partial_path = self.partial_path();
        let (mut out, mut partial) = (claim(&self.out)?, claim(&partial_path)?);
        let games = self.read(signals, tell)?;
        let pool = threads::pool(self.threads)?;
        let measure = |network: &Network| {
            let agreement = pool.install(|| Agreement::measure(network, &games.kept_aside));
            (agreement.moves > 0).then_some(agreement)
        };
        let before = self.start.as_deref().and_then(measure);
        let mut network = random_network(self.seed);
        if let Some(start) = &self.start {
            network.weights_mut().copy_from_slice(start.weights());
        }
        let learner = Learner::new(network, self.threads.get(), self.seed);
        let mut run = Run { fitting: self, pool: &pool, signals, learner };
        let mut order: Vec<_> = games.learned.iter().enumerate().collect();
        for sweep in (0..self.sweeps()).take_while(|_| !signals.is_stopped()) {
            run.sweep(sweep, &mut order, tell);
            partial.replace(&run.learner.network.to_bytes())?;
        }
        let (is_finished, mut after) = (!signals.is_stopped(), None);
        if is_finished {
            let bytes = run.learner.network.to_bytes();
            let written = Network::from_bytes(&bytes).map_err(|_| {
                TrainError::Unworkable("the training diverged; lower the learning rate".to_owned())
            })?;
            out.replace(&bytes)?;
            std::fs::remove_file(&partial_path).map_err(TrainError::at(&partial_path))?;
            after = measure(&written);
        }
        Ok(RatedFitted { games: games.counts(), before, after, is_finished })
    }

    fn read(
        &self,
        signals: &Signals,
        tell: &mut dyn FnMut(RatedProgress<'_>),
    ) -> Result<Games, TrainError> {
        let games = Games::read(&self.sources, signals, &mut |error| {
            if !self.skips_bad_games {
                let advice = "--skip-bad-games leaves such games out";
                return Err(TrainError::Unworkable(format!("{error}\n{advice}")));
            }
            tell(RatedProgress::Skipped(&error));
            Ok(())
        })?;
        let counts @ GameCounts { learned, unrated, bad, .. } = games.counts();
        if signals.is_stopped() {
            return Err(TrainError::Unworkable("interrupted before the training began".to_owned()));
        }
        if learned == 0 {
            return Err(TrainError::Unworkable(format!(
                "no game can be learned from: {unrated} are not orthodox chess with a person's \
                 WhiteElo or BlackElo, and {bad} cannot be read"
            )));
        }
        tell(RatedProgress::Read(counts));
        Ok(games)
    }

    fn sweeps(&self) -> u64 {
        u64::from(self.epochs.get()) * SWEEPS
    }
}

struct Run<'a> {
    fitting: &'a RatedFitting,
    pool: &'a ThreadPool,
    signals: &'a Signals,
    learner: Learner,
}

impl Run<'_> {
    /// Learns a share of the moments of `games`, each of which comes with its number.
    fn sweep(
        &mut self,
        sweep: u64,
        games: &mut [(usize, &RatedGame)],
        tell: &mut dyn FnMut(RatedProgress<'_>),
    ) {
        let &RatedFitting { seed, learning_rate, .. } = self.fitting;
        let mut random = Xoshiro256PlusPlus::seed_from_u64(mix_seed(!seed, sweep));
        let epoch_seed = mix_seed(seed, sweep / SWEEPS);
        games.shuffle(&mut random);
        let windows = games.len().div_ceil(WINDOW);
        let all = games.chunks(games.len().div_ceil(windows)).enumerate();
        for (number, window) in all.take_while(|_| !self.signals.is_stopped()) {
            let done = |of_window: f64| {
                let of_sweep = (number as f64 + of_window) / windows as f64;
                (sweep as f64 + of_sweep) / self.fitting.sweeps() as f64
            };
            let agreement = self.pool.install(|| {
                let shares = window.par_iter().map_init(rated_observer, |observer, &(id, game)| {
                    let seed = mix_seed(epoch_seed, id as u64);
                    Example::share_of(game, observer, seed, (sweep % SWEEPS, SWEEPS))
                });
                let mut examples: Vec<_> = shares.flatten_iter().collect();
                examples.shuffle(&mut random);
                let batches = examples.len().div_ceil(BATCH).max(1);
                let all = examples.chunks(examples.len().div_ceil(batches).max(1)).enumerate();
                let agreements = all.map(|(index, batch)| {
                    let left = 1.0 - done(index as f64 / batches as f64);
                    self.learner.learn(batch, learning_rate * left as f32)
                });
                agreements.fold(Agreement::default(), Agreement::join)
            });
            tell(RatedProgress::Learned(done(1.0), agreement));
        }
    }
}
