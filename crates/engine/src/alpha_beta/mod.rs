//! What alpha-beta players share in every game: the root, the hash table, threads and skill.
//!
//! A game supplies a [`Search`] for the tree below the root. Threads follow Lazy SMP: each searches
//! the same position, and they drift apart through the table that they share.

mod context;
mod deepening;
mod mate;
mod skill;
mod table;
mod table_file;
pub(crate) mod value;

use std::marker::PhantomData;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use torre_game::{Choice, Game, History, Memory, Player, PlayerError, Report, Request, mix_seed};

pub(crate) use self::context::Context;
use self::context::Shared;
use self::deepening::Deepening;
pub(crate) use self::deepening::{Aspiration, RootTask};
use self::mate::MateSearch;
pub(crate) use self::skill::FULL_SKILL;
use self::skill::Skill;
pub(crate) use self::table::Entry;
use self::table::TranspositionTable;
use crate::threads::Threads;
use crate::time::{TimeUse, Timer};
use crate::{EngineError, Options};

/// One thread's search of a game's tree below the root, with what it has learnt about ordering.
pub(crate) trait Search<G: Game>: Send {
    /// Whether even a beginner sees a winning move, as with a climb but not with a mate.
    const WINS_ARE_OBVIOUS: bool = false;

    fn aspiration(&self) -> Aspiration;

    /// Forgets all earlier games.
    fn forget(&mut self);

    /// Whether what earlier searches have learnt is true for the rules of `position`.
    fn has_same_rules(&self, _position: &G) -> bool {
        true
    }

    /// Gets ready to search the current position of `history`.
    fn prepare(&mut self, history: &History<G>);

    /// A fingerprint of that position's rules. Files store it.
    fn rules(&self) -> u64 {
        0
    }

    /// Sorts the root's moves, likeliest first; among equal scores the first is played. It may drop
    /// moves that cannot be better than one it keeps. `seed` differs from search to search.
    fn order_root_moves(&mut self, moves: &mut Vec<G::Move>, seed: u64);

    /// The value of one root move for the side that plays it, or a bound if outside the window.
    fn search_root_move(&mut self, context: &mut Context<'_>, task: &RootTask<G::Move>) -> i32;

    /// The best play after the root move that was searched last, if its value beat alpha.
    fn continuation(&self) -> &[G::Move];

    /// Spends about `nodes` more on proving a forced win by other means, if the game has any. Gives
    /// its line from then on.
    fn prove_mate(&mut self, _context: &mut Context<'_>, _nodes: u64) -> Option<Vec<G::Move>> {
        None
    }
}

/// An alpha-beta player.
pub(crate) struct AlphaBeta<G, S> {
    lead: S,
    helpers: Vec<S>,
    threads: Threads,
    table: TranspositionTable,
    time_use: TimeUse,
    skill_level: u32,
    seed: u64,
    game: PhantomData<fn(G)>,
}

impl<G: Game, S: Search<G>> AlphaBeta<G, S> {
    pub(crate) fn new(options: &Options, new_search: impl Fn() -> S) -> Result<Self, EngineError> {
        Ok(Self {
            threads: Threads::new(options.threads)?,
            table: TranspositionTable::new(options.hash)?,
            lead: new_search(),
            helpers: (1..options.threads).map(|_| new_search()).collect(),
            time_use: options.time_use,
            skill_level: options.skill_level,
            seed: options.first_seed(),
            game: PhantomData,
        })
    }

    fn forget(&mut self) {
        self.table.forget();
        self.lead.forget();
        self.helpers.iter_mut().for_each(S::forget);
    }
}

impl<G: Game, S: Search<G>> Player<G> for AlphaBeta<G, S> {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        self.seed = seed;
        self.forget();
        Ok(())
    }

    fn choose(
        &mut self,
        request: Request<'_, G>,
        observe: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Choice<G::Move>, PlayerError> {
        let mut moves = request.candidates()?;
        self.seed = mix_seed(self.seed, 0);
        let skill = Skill::new(self.skill_level, self.seed);
        if !self.lead.has_same_rules(request.history.current()) {
            self.forget();
        }
        self.lead.prepare(request.history);
        self.lead.order_root_moves(&mut moves, self.seed);
        self.table.begin_search(self.lead.rules());

        let shared = Shared {
            table: &self.table,
            timer: Timer::with(&request, self.time_use),
            signals: request.signals,
            limits: skill.restrict(request.limits),
            skill,
            nodes: AtomicU64::new(0),
            tablebase_hits: AtomicU64::new(0),
            is_over: AtomicBool::new(false),
        };
        // A weak level is defined by its nodes, which helpers would only use up.
        let helpers = self.helpers.iter_mut().filter(|_| skill.is_full());
        let help = |search: &mut S| {
            search.prepare(request.history);
            Deepening::new(search, Context::new(&shared), &moves, request.lines).help();
        };
        let mate_search =
            request.limits.mate.map(|most| MateSearch::new(request.history, &moves, most));
        let (best, mut report) = self.threads.run(helpers, help, || {
            let _release_helpers = Finish(&shared.is_over);
            Deepening::new(&mut self.lead, Context::new(&shared), &moves, request.lines)
                .lead(mate_search, observe)
        });
        report.nodes = shared.nodes.load(Relaxed);
        report.tablebase_hits = shared.tablebase_hits.load(Relaxed);
        report.elapsed = shared.timer.elapsed();
        observe(&report);
        Ok(Choice::new(best, report))
    }

    fn memory(&mut self) -> Option<&mut dyn Memory> {
        Some(&mut self.table)
    }
}

/// Ends the helpers' search when the lead thread leaves, even by a panic in an observer.
struct Finish<'a>(&'a AtomicBool);

impl Drop for Finish<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
