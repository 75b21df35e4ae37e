//! What a searching thread shares with the others, and how it learns that it must stop.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use torre_game::{Limits, Signals};

use super::skill::Skill;
use super::table::TranspositionTable;
use crate::time::Timer;

/// Nodes between two looks at the clock: well under a millisecond.
const POLL_INTERVAL: u64 = 512;

/// The state of one search that all its threads see.
pub(super) struct Shared<'a> {
    pub(super) table: &'a TranspositionTable,
    pub(super) timer: Timer<'a>,
    pub(super) signals: &'a Signals,
    pub(super) limits: Limits,
    pub(super) skill: Skill,
    pub(super) nodes: AtomicU64,
    pub(super) tablebase_hits: AtomicU64,
    pub(super) is_over: AtomicBool,
}

/// One thread's view of a search.
pub(crate) struct Context<'a> {
    pub(crate) table: &'a TranspositionTable,
    pub(crate) skill: Skill,
    /// The deepest ply of this iteration.
    pub(crate) selective_depth: usize,
    /// The nominal depth of this iteration.
    pub(crate) root_depth: i32,
    /// Whether this iteration is no deeper than an analysis that was loaded into the table.
    pub(crate) is_catching_up: bool,
    /// Whether a mate was asked for, so that a guess must not hide a sacrifice.
    pub(crate) seeks_mate: bool,
    pub(super) shared: &'a Shared<'a>,
    nodes: u64,
    nodes_shared: u64,
    next_poll: u64,
    is_stopped: bool,
}

impl<'a> Context<'a> {
    pub(super) fn new(shared: &'a Shared<'a>) -> Self {
        Self {
            table: shared.table,
            skill: shared.skill,
            selective_depth: 0,
            root_depth: 0,
            is_catching_up: false,
            seeks_mate: shared.limits.mate.is_some(),
            shared,
            nodes: 0,
            nodes_shared: 0,
            // Even with no time at all, a first look at each move is worth its microseconds.
            next_poll: POLL_INTERVAL,
            is_stopped: false,
        }
    }

    pub(super) fn begin_iteration(&mut self, depth: i32) {
        (self.root_depth, self.selective_depth) = (depth, 0);
        // The root has no entry, and its moves' are a ply less deep. A game is not an analysis.
        self.is_catching_up = self.shared.limits.clock.is_none()
            && self.table.loaded_depth().is_some_and(|loaded| depth - 1 <= loaded);
    }

    /// Counts one move made in the search.
    #[inline]
    pub(crate) fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.poll();
        }
    }

    /// Counts one position that endgame tables settled.
    pub(crate) fn count_tablebase_hit(&self) {
        self.shared.tablebase_hits.fetch_add(1, Relaxed);
    }

    /// The hits of all threads.
    pub(super) fn tablebase_hits(&self) -> u64 {
        self.shared.tablebase_hits.load(Relaxed)
    }

    /// Whether the search must unwind. Values returned from then on mean nothing.
    #[inline]
    pub(crate) fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    /// Whether there is time left, for slow work that counts no nodes.
    pub(crate) fn has_time(&self) -> bool {
        !self.shared.timer.is_up() && !self.shared.is_over.load(Relaxed)
    }

    /// The nodes of this thread.
    #[inline]
    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Adds this thread's new nodes to the total, and gives the total.
    pub(super) fn share_nodes(&mut self) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.nodes_shared, self.nodes);
        self.shared.nodes.fetch_add(new, Relaxed) + new
    }

    #[cold]
    pub(super) fn poll(&mut self) {
        let shared = self.shared;
        let nodes = self.share_nodes();
        let nodes_left = shared.limits.nodes.unwrap_or(u64::MAX).saturating_sub(nodes);
        let stamina_left = self.skill.stamina().saturating_sub(nodes);
        self.next_poll = self.nodes + nodes_left.min(stamina_left).clamp(1, POLL_INTERVAL);
        self.is_stopped |= stamina_left == 0 && self.root_depth > 1;
        let owes_depth =
            shared.limits.minimum_depth.is_some_and(|depth| self.root_depth as u32 <= depth);
        let is_time_up =
            if owes_depth { shared.signals.is_stopped() } else { shared.timer.is_up() };
        self.is_stopped |= nodes_left == 0 || is_time_up || shared.is_over.load(Relaxed);
    }
}
