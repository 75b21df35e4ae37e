//! One search of the tree: its threads, its limits and its reports.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use torre_game::{Game, Limits, Line, Report, Request, Signals};

use super::Guided;
use super::node::{Node, is_solved};
use super::store::Store;
use super::walker::Walker;
use crate::alpha_beta::value::to_score;
use crate::threads::Threads;
use crate::time::Timer;

/// A tree has no one depth, so depth stands for effort: this many nodes, doubled at each depth.
const NODES_AT_DEPTH_ZERO: u64 = 1024;
/// The plies that a thread plays between two looks at the limits.
const POLL_INTERVAL: u64 = 256;

pub(super) struct Search<'a> {
    limits: Limits,
    timer: Timer<'a>,
    signals: &'a Signals,
    lines: usize,
    nodes: AtomicU64,
    lacks_room: AtomicBool,
}

impl<'a> Search<'a> {
    pub(super) fn new<G: Game>(request: &Request<'a, G>) -> Self {
        Self {
            limits: request.limits,
            timer: Timer::new(request),
            signals: request.signals,
            lines: request.lines.max(1),
            nodes: AtomicU64::new(0),
            lacks_room: AtomicBool::new(false),
        }
    }

    /// Searches until a limit or a proof. The threads pause at each new depth, which is reported,
    /// and whenever the tree must be pruned.
    pub(super) fn run<G: Guided>(
        &self,
        store: &mut Store<G>,
        threads: &Threads,
        mut walkers: Vec<Walker<'_, G>>,
        observe: &mut dyn FnMut(&Report<G::Move>),
    ) -> Report<G::Move> {
        loop {
            let depth = self.depth();
            let work = |walker: &mut Walker<'_, G>| self.work(walker, store, depth);
            let (lead, helpers) = walkers.split_at_mut(1);
            threads.run(helpers, work, || work(&mut lead[0]));
            if self.is_over(&store.root) {
                return self.report(store, &walkers);
            }
            if self.depth() > depth {
                observe(&self.report(store, &walkers));
            }
            if self.lacks_room.swap(false, Relaxed) {
                store.make_room(&|| self.is_late());
            }
        }
    }

    fn work<G: Guided>(&self, walker: &mut Walker<'_, G>, store: &Store<G>, depth: u32) {
        while self.depth() == depth && !self.lacks_room.load(Relaxed) && !self.is_over(&store.root)
        {
            let mut plies = 0;
            while plies < POLL_INTERVAL.min(self.nodes_left()).max(1) {
                let effort = walker.walk(store);
                plies += effort.plies;
                if effort.lacked_room {
                    self.lacks_room.store(true, Relaxed);
                    break;
                }
            }
            self.nodes.fetch_add(plies, Relaxed);
        }
    }

    fn depth(&self) -> u32 {
        (self.nodes.load(Relaxed) / NODES_AT_DEPTH_ZERO).max(1).ilog2()
    }

    fn nodes_left(&self) -> u64 {
        self.limits.nodes.unwrap_or(u64::MAX).saturating_sub(self.nodes.load(Relaxed))
    }

    fn is_late(&self) -> bool {
        if self.limits.minimum_depth.is_some_and(|minimum| self.depth() < minimum) {
            return self.signals.is_stopped();
        }
        self.timer.is_up() || self.timer.share_is_spent(1.0)
    }

    fn is_over<M>(&self, root: &[Node<M>]) -> bool {
        let is_forced = root.len() == 1
            && self.limits.clock.is_some()
            && !self.signals.is_pondering()
            && self.depth() > 0;
        let is_deep_enough = self.limits.depth.is_some_and(|depth| self.depth() >= depth.max(1));
        is_forced || is_deep_enough || self.nodes_left() == 0 || self.is_late() || is_solved(root)
    }

    fn report<G: Guided>(&self, store: &Store<G>, walkers: &[Walker<'_, G>]) -> Report<G::Move> {
        let mut ranked: Vec<_> = store.root.iter().collect();
        ranked.sort_by_key(|node| rank::<G>(node));
        let mut report = Report::default();
        report.depth = self.depth().max(1);
        report.selective_depth =
            walkers.iter().map(|walker| walker.deepest as u32).max().unwrap_or(1);
        report.nodes = self.nodes.load(Relaxed);
        report.elapsed = self.timer.elapsed();
        report.hash_full = store.fullness();
        report.lines = ranked.into_iter().take(self.lines).map(line::<G>).collect();
        report
    }
}

/// Sorts the best move first.
fn rank<G: Guided>(node: &Node<G::Move>) -> Reverse<i32> {
    Reverse(node.assured_value(G::EXPLORATION))
}

/// `first` and the best replies, as far as they have been tried.
fn line<G: Guided>(first: &Node<G::Move>) -> Line<G::Move> {
    let nodes = std::iter::successors(Some(first), |node| {
        let best = node.replies.get()?.iter().min_by_key(|reply| rank::<G>(reply))?;
        (best.visits() > 0 || best.is_proven()).then_some(best)
    });
    Line::new(nodes.map(|node| node.mv).collect(), to_score(first.value()))
}
