//! The tree player: UCT over legal moves, with playouts at the leaves and proofs at the game's ends.

mod node;
mod search;
mod store;
mod walker;

use torre_game::{Choice, Player, PlayerError, Report, Request, Side, mix_seed};

use self::search::Search;
use self::store::Store;
use self::walker::Walker;
use super::playout::Sampled;
use crate::memory::{self, MIB};
use crate::threads::Threads;
use crate::{EngineError, Options};

/// What the tree needs to know of a game to spend its playouts well.
pub(crate) trait Guided: Sampled + PartialEq {
    /// How far from the [`Guided::standing`] a playout's score is believed. Beyond that it tells
    /// of a random blunder, and real tactics are for the tree to find.
    const GREATEST_SWING: i32;
    /// The constant of the UCT rule, in hundredths.
    const EXPLORATION: f32;

    /// `side`'s score in a playout that ended here.
    fn standing(&self, side: Side) -> i32;

    /// What `side` has done towards winning that no playout shows, in hundredths.
    fn progress(&self, _side: Side) -> i32 {
        0
    }

    /// How much worse than it looks `mv` is guessed to be until it is tried, in hundredths.
    fn risk(&self, _mv: Self::Move) -> i32 {
        0
    }

    /// Whether `mv`, which leads to `after`, calls for a reply that random play would miss.
    fn is_forcing(&self, mv: Self::Move, after: &Self) -> bool;

    /// Whether the side to move can win at once, where that is known without trying its moves.
    fn wins_next_move(&self) -> bool {
        false
    }
}

/// Grows a tree towards the moves whose playouts go best.
pub(crate) struct TreePlayer<G: Guided> {
    store: Store<G>,
    threads: Threads,
    thread_count: usize,
    playout_plies: u32,
    seed: u64,
}

impl<G: Guided> TreePlayer<G> {
    pub(crate) fn new(options: &Options) -> Result<Self, EngineError> {
        memory::ensure_available(options.hash, "Hash")?;
        Ok(Self {
            store: Store::new(options.hash.saturating_mul(MIB)),
            threads: Threads::new(options.threads)?,
            thread_count: options.threads,
            playout_plies: options.playout_plies,
            seed: options.first_seed(),
        })
    }
}

impl<G: Guided> Player<G> for TreePlayer<G> {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        self.seed = seed;
        self.store.clear();
        Ok(())
    }

    fn choose(
        &mut self,
        request: Request<'_, G>,
        observe: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Choice<G::Move>, PlayerError> {
        let (history, moves) = (request.history, request.candidates()?);
        let playouts = history.current().playouts();
        self.seed = mix_seed(self.seed, 0);
        let walker = |number: usize| {
            Walker::new(history, &*playouts, self.playout_plies, mix_seed(self.seed, number as u64))
        };
        let mut walkers: Vec<_> = (0..self.thread_count).map(walker).collect();
        self.store.follow(history, &moves, || walkers[0].plant(&moves));
        let report = Search::new(&request).run(&mut self.store, &self.threads, walkers, observe);
        observe(&report);
        Ok(Choice::new(report.lines[0].moves[0], report))
    }
}
