//! Searching every position of a game.
//!
//! A game is searched backwards, so that the hash table already knows what each move led to. To use
//! every core on one game, it is cut into stretches that each start with an empty table. The cuts
//! do not depend on the number of threads, so neither does the result.

use parking_lot::Mutex;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use torre_engine::{Ai, Engine, EngineError, Options, Setting};
use torre_game::{Limits, Player, Record, Signals};

use crate::examiner::Examiner;
use crate::lines::Lines;
use crate::replay::Replay;
use crate::{AnalysisError, Review, Reviewable};

/// The nodes for each search that make a review quick, and still see what a club player misses.
pub const DEFAULT_NODES: u64 = 40_000;

const STRETCH_PLIES: usize = 20;
const STACK_BYTES: usize = 8 << 20;
/// What a review needs of its engines, whatever else they are used for.
const SETTINGS: [Setting; 4] =
    [Setting::Threads(1), Setting::MultiPv(1), Setting::OwnBook(false), Setting::SkillLevel(20)];

/// Threads and engines that review games.
pub struct Reviewer<G: Reviewable> {
    options: Options,
    limits: Limits,
    pool: ThreadPool,
    idle: Mutex<Vec<Engine<G>>>,
}

impl<G: Reviewable> Reviewer<G> {
    /// A reviewer that gives each search `limits`, on so many `threads` or else on every core.
    ///
    /// # Errors
    /// If the player of `options` cannot judge this game, or the machine lacks the means.
    pub fn new(
        options: Options,
        limits: Limits,
        threads: Option<usize>,
    ) -> Result<Self, AnalysisError> {
        if options.ai() == Ai::Random {
            return Err(AnalysisError::NoScores(Ai::Random));
        }
        // The rated player's first line is the likeliest move, and not the best.
        let options = if options.rating().is_some() { options.at_full_strength() } else { options };
        let options = options.with(SETTINGS)?;
        let count = threads.unwrap_or(0);
        let pool = ThreadPoolBuilder::new().num_threads(count).stack_size(STACK_BYTES).build();
        let pool =
            pool.map_err(|error| EngineError::Threads { count, cause: error.to_string() })?;
        let idle = Mutex::new(vec![Engine::new(options.clone())?]);
        Ok(Self { options, limits, pool, idle })
    }

    /// The number of threads.
    pub fn threads(&self) -> usize {
        self.pool.current_num_threads()
    }

    /// Judges every move of `game`, and calls `progress` after each.
    ///
    /// # Errors
    /// If `signals` stop the review, or there is no memory for another engine.
    pub fn review(
        &self,
        game: &Record<G>,
        signals: &Signals,
        progress: &(dyn Fn() + Sync),
    ) -> Result<Review<G>, AnalysisError> {
        let replay = Replay::of(game);
        let firsts: Vec<_> = (0..game.main_line.moves.len()).step_by(STRETCH_PLIES).collect();
        let stretch = |&first: &usize| self.review_stretch(&replay, first, signals, progress);
        let stretches: Result<Vec<_>, _> =
            self.pool.install(|| firsts.par_iter().map(stretch).collect());
        Ok(Review::new(game, stretches?.concat()))
    }

    /// [`Reviewer::review`] for several games at once, which keeps more threads busy.
    ///
    /// # Errors
    /// As for one game.
    pub fn review_all(
        &self,
        games: &[Record<G>],
        signals: &Signals,
        progress: &(dyn Fn() + Sync),
    ) -> Result<Vec<Review<G>>, AnalysisError> {
        self.for_each(games, |game| self.review(game, signals, progress)).into_iter().collect()
    }

    /// Does `work` on each of `items`, on the reviewer's threads.
    pub fn for_each<T: Sync, R: Send>(
        &self,
        items: &[T],
        work: impl Fn(&T) -> R + Send + Sync,
    ) -> Vec<R> {
        self.pool.install(|| items.par_iter().map(work).collect())
    }

    /// Does `work` with an engine that remembers nothing.
    pub(crate) fn with_examiner<T>(
        &self,
        signals: &Signals,
        work: impl FnOnce(&mut Examiner<'_, G>) -> Result<T, AnalysisError>,
    ) -> Result<T, AnalysisError> {
        let spare = self.idle.lock().pop();
        let mut engine = spare.map_or_else(|| Engine::new(self.options.clone()), Ok)?;
        engine.new_game(0)?;
        let result = work(&mut Examiner { engine: &mut engine, limits: self.limits, signals });
        self.idle.lock().push(engine);
        result
    }

    fn review_stretch(
        &self,
        replay: &Replay<'_, G>,
        first: usize,
        signals: &Signals,
        progress: &(dyn Fn() + Sync),
    ) -> Result<Vec<Lines<G::Move>>, AnalysisError> {
        let plies = &replay.game.main_line.moves;
        let end = plies.len().min(first + STRETCH_PLIES);
        self.with_examiner(signals, |examiner| {
            let (mut history, mut found, mut sequel) = (replay.up_to(end), Vec::new(), None);
            for ply in (first..end).rev() {
                if history.undo().is_none() {
                    history = replay.up_to(ply);
                }
                let lines = examiner.examine(&mut history, plies[ply].mv, sequel)?;
                sequel = Some(lines.best.clone());
                found.push(lines.shown(&history));
                progress();
            }
            found.reverse();
            Ok(found)
        })
    }
}
