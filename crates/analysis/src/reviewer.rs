//! Searching every position of a game.
//!
//! A game is searched backwards, so that the hash table already knows what each move led to. To use
//! every core on one game, it is cut into stretches that each start with an empty table. The cuts
//! do not depend on the number of threads, so neither does the result.

use parking_lot::Mutex;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use torre_engine::{Ai, Engine, EngineError, Options, Setting};
use torre_game::{Limits, Line, Player, Record, Request, Score, Signals};

use crate::position::lines_of;
use crate::replay::Replay;
use crate::{AnalysisError, Judgement, Review, Reviewable, ReviewedMove};

/// The nodes for each search that make a review quick, and still see what a club player misses.
pub const DEFAULT_NODES: u64 = 100_000;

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
        let end = replay.up_to(game.main_line.moves.len()).current().clone();
        Ok(Review { tags: game.tags.clone(), moves: stretches?.concat(), end })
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
        self.pool
            .install(|| games.par_iter().map(|game| self.review(game, signals, progress)).collect())
    }

    fn review_stretch(
        &self,
        replay: &Replay<'_, G>,
        first: usize,
        signals: &Signals,
        progress: &(dyn Fn() + Sync),
    ) -> Result<Vec<ReviewedMove<G>>, AnalysisError> {
        let spare = self.idle.lock().pop();
        let mut engine = spare.map_or_else(|| Engine::new(self.options.clone()), Ok)?;
        engine.new_game(0)?;
        let game = replay.game;
        let end = game.main_line.moves.len().min(first + STRETCH_PLIES);
        let (mut history, mut moves) = (replay.up_to(end), Vec::new());
        for ply in (first..end).rev() {
            if history.undo().is_none() {
                history = replay.up_to(ply);
            }
            let request = Request::new(&history, self.limits, signals);
            moves.push(judge(&mut engine, request, game.main_line.moves[ply].mv)?);
            if signals.is_stopped() {
                return Err(AnalysisError::Stopped);
            }
            progress();
        }
        self.idle.lock().push(engine);
        moves.reverse();
        Ok(moves)
    }
}

fn judge<G: Reviewable>(
    engine: &mut Engine<G>,
    request: Request<'_, G>,
    mv: Option<G::Move>,
) -> Result<ReviewedMove<G>, AnalysisError> {
    let (history, signals, mut limits) = (request.history, request.signals, request.limits);
    let (best, depth) = search(engine, request)?;
    let position = history.current().clone();
    let mut reviewed = ReviewedMove { position, played: None, best, judgement: None, reason: None };
    let Some(mv) = mv else { return Ok(reviewed) };
    let played = if mv == reviewed.best.moves[0] {
        reviewed.best.clone()
    } else {
        // Scores compare fairly only at one depth. Two plies are the least that show a refutation.
        limits.depth = Some(depth.max(2));
        let (only, mut request) = ([mv], Request::new(history, limits, signals));
        request.only_moves = &only;
        search(engine, request)?.0
    };
    if rank(played.score) >= rank(reviewed.best.score) {
        reviewed.best = played.clone();
    }
    reviewed.played = Some(played.clone());
    let judgement = if played == reviewed.best {
        Judgement::Best
    } else {
        Judgement::of(reviewed.loss(), played.score, reviewed.best.score)
    };
    reviewed.reason = judgement.is_bad().then(|| G::explain(history, &played, &reviewed.best));
    reviewed.judgement = Some(judgement);
    Ok(reviewed)
}

/// The best line and its depth.
fn search<G: Reviewable>(
    engine: &mut Engine<G>,
    request: Request<'_, G>,
) -> Result<(Line<G::Move>, u32), AnalysisError> {
    let position = request.history.current();
    let choice = engine.choose(request, &mut |_| {})?;
    Ok((lines_of(&choice, position, engine.options()).swap_remove(0), choice.report.depth))
}

/// Orders scores: fast losses, slow losses, estimates, slow wins, fast wins.
fn rank(score: Score) -> (i32, i32) {
    match score {
        Score::Centi(value) => (0, value),
        Score::Mate(moves) => (if moves > 0 { 1 } else { -1 }, -moves),
    }
}
