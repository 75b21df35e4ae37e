//! The flat player: the same number of playouts after every move, and the best mean wins.

use std::marker::PhantomData;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use torre_game::{Choice, Game, Line, Player, PlayerError, Report, Request, Score, mix_seed};

use super::playout::{Dice, HUNDREDTHS, Playouts, Sampled};
use crate::seed::SearchSeeds;
use crate::threads::Threads;
use crate::time::Timer;
use crate::{EngineError, Options};

/// The work between two looks at the clock: some tens of microseconds.
const BATCH_PLIES: u32 = 1024;
/// How often a long search shows its means so far.
const REPORT_INTERVAL: Duration = Duration::from_secs(1);

/// The scores after one move. Whole numbers add up the same in any order, so on any threads.
#[derive(Clone, Copy, Default)]
struct Totals {
    games: i64,
    sum: i64,
    sum_of_squares: i64,
    plies: u64,
}

impl Totals {
    fn add(&mut self, scores: &[i32], plies: u64) {
        self.games += scores.len() as i64;
        self.sum += scores.iter().map(|&score| i64::from(score)).sum::<i64>();
        self.sum_of_squares += scores.iter().map(|&score| i64::from(score).pow(2)).sum::<i64>();
        self.plies += plies;
    }

    fn mean(&self) -> f64 {
        self.sum as f64 / self.games as f64
    }

    /// Zero for a single game, which shows no spread.
    fn standard_error(&self) -> f64 {
        let spread = (self.sum_of_squares as f64 - self.sum as f64 * self.mean()).max(0.0);
        (spread / ((self.games - 1).max(1) * self.games) as f64).sqrt()
    }

    fn line<M>(&self, mv: M) -> Line<M> {
        let scale = f64::from(HUNDREDTHS);
        let mut line = Line::new(vec![mv], Score::Centi((self.mean() * scale).round() as i32));
        line.standard_error = Some(self.standard_error() * scale);
        line
    }
}

/// Plays the move whose playouts have the best mean score.
pub(crate) struct FlatPlayer<G> {
    threads: Threads,
    helpers: usize,
    games: u32,
    plies: u32,
    seeds: SearchSeeds,
    game: PhantomData<fn(G)>,
}

impl<G> FlatPlayer<G> {
    pub(crate) fn new(options: &Options) -> Result<Self, EngineError> {
        Ok(Self {
            threads: Threads::new(options.threads)?,
            helpers: options.threads - 1,
            games: options.playouts,
            plies: options.playout_plies,
            seeds: SearchSeeds::new(options),
            game: PhantomData,
        })
    }
}

impl<G: Sampled> Player<G> for FlatPlayer<G> {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        self.seeds.restart(seed);
        Ok(())
    }

    fn choose(
        &mut self,
        request: Request<'_, G>,
        observe: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Choice<G::Move>, PlayerError> {
        let position = request.history.current();
        let mut moves = request.candidates()?;
        // The first of equal means is played, and a win now is surer than one in every playout.
        moves.sort_by_cached_key(|&mv| !wins(position, mv));
        let survey = Survey {
            position,
            playouts: position.playouts(),
            totals: moves.iter().map(|_| Mutex::default()).collect(),
            moves,
            games: self.games,
            plies: self.plies,
            seed: mix_seed(self.seeds.draw(), request.history.moves().len() as u64),
            next_batch: AtomicU64::new(0),
            timer: Timer::new(&request),
        };
        let mut next_report = REPORT_INTERVAL;
        let show_progress = || {
            if survey.timer.elapsed() >= next_report {
                next_report = survey.timer.elapsed() + REPORT_INTERVAL;
                observe(&survey.report());
            }
        };
        self.threads.run(0..self.helpers, |_| survey.work(|| ()), || survey.work(show_progress));
        let report = survey.report();
        observe(&report);
        Ok(Choice::new(report.lines[0].moves[0], report))
    }
}

fn wins<G: Game>(position: &G, mv: G::Move) -> bool {
    let winner = position.after(mv).outcome(&[]).and_then(|outcome| outcome.winner);
    winner == Some(position.side_to_move())
}

/// The playouts of one search, in numbered batches that go round the moves. A batch's number
/// seeds it, so it does not matter which thread takes it.
struct Survey<'a, G: Game> {
    position: &'a G,
    playouts: Box<dyn Playouts<G>>,
    moves: Vec<G::Move>,
    totals: Vec<Mutex<Totals>>,
    games: u32,
    plies: u32,
    seed: u64,
    next_batch: AtomicU64,
    timer: Timer<'a>,
}

impl<G: Game> Survey<'_, G> {
    /// Takes batches until none is left or time is up.
    fn work(&self, mut after_batch: impl FnMut()) {
        let batch_games = u64::from((BATCH_PLIES / self.plies.max(1)).max(1));
        let mut scores = vec![0; batch_games as usize];
        let move_count = self.moves.len() as u64;
        loop {
            let batch = self.next_batch.fetch_add(1, Relaxed);
            let (round, index) = (batch / move_count, (batch % move_count) as usize);
            let games_left = u64::from(self.games).saturating_sub(round * batch_games);
            // The first round is always played, so that every move has a mean.
            let is_late = round > 0 && (self.timer.is_up() || self.timer.share_is_spent(1.0));
            if games_left == 0 || is_late {
                return;
            }
            let scores = &mut scores[..games_left.min(batch_games) as usize];
            let dice = &mut Dice::new(mix_seed(self.seed, batch));
            let plies =
                self.playouts.sample(self.position, self.moves[index], self.plies, dice, scores);
            self.totals_of(index).add(scores, plies);
            after_batch();
        }
    }

    fn totals_of(&self, index: usize) -> MutexGuard<'_, Totals> {
        self.totals[index].lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn report(&self) -> Report<G::Move> {
        let rows = self.moves.iter().enumerate().map(|(index, &mv)| (mv, *self.totals_of(index)));
        let mut rows: Vec<_> = rows.filter(|(_, totals_of)| totals_of.games > 0).collect();
        rows.sort_by(|(_, a), (_, b)| b.mean().total_cmp(&a.mean()));
        let mut report = Report::default();
        report.depth = 1;
        report.selective_depth = 1 + self.plies;
        report.nodes = rows.iter().map(|(_, totals_of)| totals_of.plies).sum();
        report.elapsed = self.timer.elapsed();
        report.lines = rows.iter().map(|(mv, totals_of)| totals_of.line(*mv)).collect();
        report
    }
}
