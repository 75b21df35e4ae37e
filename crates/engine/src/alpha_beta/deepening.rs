//! Iterative deepening at the root, with aspiration windows and several best lines.

use std::cmp::Reverse;

use torre_game::{Bound, Game, Line, Report};

use super::Search;
use super::context::Context;
use super::mate::MateSearch;
use super::value::{INFINITY, MAX_PLY, WIN, is_decisive, is_mate, is_win, to_score, win_at};
use crate::time::Outlook;
use crate::tunable::ONE;

/// A forced move is searched this deep, for a score to show and a reply to ponder on.
const FORCED_MOVE_DEPTH: i32 = 4;
/// The search for a mate may always have two nodes to the power of the depth, up to this depth.
const MATE_ALLOWANCE_DEPTH: i32 = 26;
/// The prover waits for this many nodes, as a search so short has none to spare.
const NODES_BEFORE_PROVING: u64 = 10_000;
/// From this score on a mate is likely, and the game hardly depends on the search's depth.
const WINNING: i32 = 400;
/// The prover gets one node in so many when the score is winning, and when it is not.
const PROVING_WHEN_WINNING: u64 = 3;
const PROVING_OTHERWISE: u64 = 64;

/// The window round the last scores in which an iteration starts.
#[derive(Clone, Copy)]
pub(crate) struct Aspiration {
    /// How far it reaches each way.
    pub(crate) window: i32,
    /// The 1,024ths of itself that it gains with each miss.
    pub(crate) growth: i32,
    /// The first depth at which it is used.
    pub(crate) depth: i32,
    /// The 1,024ths of its centre that come from the scores before the last.
    pub(crate) memory: i32,
}

/// One move at the root, as a game's search is asked to value it.
pub(crate) struct RootTask<M> {
    pub(crate) mv: M,
    /// How many moves came before it in this pass. The first gets the full window.
    pub(crate) rank: usize,
    /// The depth of the root, so the move's own position gets one less.
    pub(crate) depth: i32,
    pub(crate) alpha: i32,
    pub(crate) beta: i32,
}

struct RootMove<M> {
    /// The move and its continuation.
    line: Vec<M>,
    /// Minus infinity when the last pass showed only that another move is better.
    value: i32,
    previous_value: i32,
    /// The running mean of its scores, which swings less than they do.
    mean: i32,
    bound: Bound,
    nodes: u64,
}

/// One thread's work on one position.
pub(super) struct Deepening<'a, G: Game, S> {
    search: &'a mut S,
    context: Context<'a>,
    moves: Vec<RootMove<G::Move>>,
    lines: usize,
    /// How many of the nodes went to [`Search::prove_mate`].
    proving_nodes: u64,
}

impl<'a, G: Game, S: Search<G>> Deepening<'a, G, S> {
    pub(super) fn new(
        search: &'a mut S,
        context: Context<'a>,
        moves: &[G::Move],
        lines: usize,
    ) -> Self {
        let unsearched = |&mv| RootMove {
            line: vec![mv],
            value: -INFINITY,
            previous_value: -INFINITY,
            mean: -INFINITY,
            bound: Bound::Exact,
            nodes: 0,
        };
        let lines = lines.clamp(1, moves.len());
        Self {
            search,
            context,
            moves: moves.iter().map(unsearched).collect(),
            lines,
            proving_nodes: 0,
        }
    }

    /// Searches deeper and deeper until the lead thread is done. Helpers matter only through
    /// what they leave in the hash table.
    pub(super) fn help(mut self) {
        for depth in 1..MAX_PLY as i32 {
            self.iterate(depth);
            if self.context.is_stopped() {
                break;
            }
        }
        self.context.share_nodes();
    }

    /// Searches deeper and deeper until a limit is reached. Gives the best move and the last report.
    pub(super) fn lead(
        mut self,
        mut mate_search: Option<MateSearch<G>>,
        observe: &mut dyn FnMut(&Report<G::Move>),
    ) -> (G::Move, Report<G::Move>) {
        let deepest =
            self.context.shared.limits.depth.unwrap_or(u32::MAX).clamp(1, MAX_PLY as u32 - 1);
        let mut report = Report::default();
        let mut stability = 0;
        for depth in 1..=deepest as i32 {
            let previous_best = self.moves[0].line[0];
            self.iterate(depth);
            let was_cut_short = self.context.is_stopped();
            self.prove_mate();
            let is_unchanged = self.moves[0].line[0] == previous_best;
            if was_cut_short {
                // A move that beat the old best before the stop is the better guess.
                if !is_unchanged || report.lines.is_empty() {
                    report = self.report(depth);
                }
                break;
            }
            if let Some(mate_search) = &mut mate_search {
                self.seek_mate(mate_search, depth, depth == deepest as i32);
            }
            report = self.report(depth);
            stability = if is_unchanged { stability + 1 } else { 0 };
            if depth == deepest as i32 || self.has_seen_enough(depth, stability) {
                break;
            }
            observe(&report);
        }
        self.context.share_nodes();
        (self.moves[0].line[0], report)
    }

    fn iterate(&mut self, depth: i32) {
        self.context.begin_iteration(depth);
        let memory = self.search.aspiration().memory;
        for root in &mut self.moves {
            let is_steady = !is_decisive(root.value) && !is_decisive(root.mean);
            let pull = if is_steady { (root.mean - root.value) * memory / ONE } else { 0 };
            (root.previous_value, root.mean) = (root.value, root.value + pull);
        }
        for line in 0..self.lines {
            self.aspire(line, depth);
            if self.context.is_stopped() {
                return;
            }
            self.moves[..=line].sort_by_key(|root| Reverse(root.value));
        }
    }

    /// Finds the best of the moves from `first` on, in a window around its mean score that widens
    /// until the score falls inside.
    fn aspire(&mut self, first: usize, depth: i32) {
        let expected = self.moves[first].mean;
        let aspiration = self.search.aspiration();
        let mut margin = aspiration.window;
        let (mut alpha, mut beta) = (-INFINITY, INFINITY);
        if depth >= aspiration.depth && !is_decisive(expected) {
            (alpha, beta) = (expected - margin, expected + margin);
        }
        let mut fail_highs = 0;
        loop {
            // A move that keeps failing high is good enough to confirm at less depth.
            let value = self.search_moves(first, (depth - fail_highs).max(1), alpha, beta);
            if self.context.is_stopped() || (alpha < value && value < beta) {
                return;
            }
            if value <= alpha {
                beta = alpha.midpoint(beta);
                alpha = (value - margin).max(-INFINITY);
                fail_highs = 0;
            } else {
                beta = (value + margin).min(INFINITY);
                fail_highs = if is_decisive(value) { 0 } else { (fail_highs + 1).min(3) };
            }
            margin += margin * aspiration.growth / ONE;
        }
    }

    /// One pass over the moves from `first` on, which leaves the best of them first.
    fn search_moves(&mut self, first: usize, depth: i32, mut alpha: i32, beta: i32) -> i32 {
        let moves = &mut self.moves[first..];
        let mut best_value = -INFINITY;
        for rank in 0..moves.len() {
            let root = &mut moves[rank];
            let task = RootTask { mv: root.line[0], rank, depth, alpha, beta };
            let nodes_before = self.context.nodes();
            let value = self.search.search_root_move(&mut self.context, &task);
            root.nodes += self.context.nodes() - nodes_before;
            if self.context.is_stopped() {
                break;
            }
            let illusion = self.context.skill.illusion(value, rank, S::WINS_ARE_OBVIOUS);
            let value = illusion.unwrap_or(value);
            best_value = best_value.max(value);
            if value <= alpha {
                (root.value, root.bound) =
                    (if rank == 0 { value } else { -INFINITY }, Bound::Upper);
                continue;
            }
            root.value = value;
            root.bound = if value >= beta { Bound::Lower } else { Bound::Exact };
            root.line.truncate(1);
            if illusion.is_none() {
                root.line.extend_from_slice(self.search.continuation());
            }
            moves[..=rank].rotate_right(1);
            if value >= beta {
                break;
            }
            alpha = value;
        }
        best_value
    }

    /// Gives `mate_search` its turn after an iteration, and puts a mate that it finds first.
    fn seek_mate(&mut self, mate_search: &mut MateSearch<G>, depth: i32, is_last: bool) {
        if self.has_wanted_mate() {
            return;
        }
        let nodes = if is_last && self.context.shared.limits.depth.is_none() {
            // The iterations have run out, so the time that is left has no other use.
            u64::MAX
        } else {
            (self.context.nodes() - mate_search.nodes()).max(1 << depth.min(MATE_ALLOWANCE_DEPTH))
        };
        if let Some(line) = mate_search.resume(&mut self.context, nodes, depth as u32) {
            self.put_mate_first(line);
        }
    }

    /// Gives the game's prover its turn after an iteration. Its mate stands until a shorter is found.
    fn prove_mate(&mut self) {
        let (value, nodes) = (self.moves[0].value, self.context.nodes());
        let is_likely = value >= WINNING || self.context.seeks_mate;
        let share = nodes / if is_likely { PROVING_WHEN_WINNING } else { PROVING_OTHERWISE };
        let is_wanted = nodes >= NODES_BEFORE_PROVING
            && !is_mate(value)
            && self.context.skill.is_full()
            && !self.context.is_stopped();
        let allowed = if is_wanted { share.saturating_sub(self.proving_nodes) } else { 0 };
        let proof = self.search.prove_mate(&mut self.context, allowed);
        self.proving_nodes += self.context.nodes() - nodes;
        if let Some(line) = proof.filter(|line| win_at(line.len()) > value) {
            self.put_mate_first(line);
        }
    }

    fn put_mate_first(&mut self, line: Vec<G::Move>) {
        let Some(rank) = self.moves.iter().position(|root| root.line[0] == line[0]) else { return };
        let root = &mut self.moves[rank];
        (root.value, root.bound, root.line) = (win_at(line.len()), Bound::Exact, line);
        self.moves[..=rank].rotate_right(1);
    }

    /// Whether a mate was asked for, and the best move gives one that is short enough.
    fn has_wanted_mate(&self) -> bool {
        let value = self.moves[0].value;
        let is_short_enough = |moves: u32| (WIN - value) as u32 <= moves.saturating_mul(2);
        is_win(value)
            && is_mate(value)
            && self.context.shared.limits.mate.is_some_and(is_short_enough)
    }

    /// Whether to stop after a finished iteration.
    fn has_seen_enough(&mut self, depth: i32, stability: i32) -> bool {
        self.context.poll();
        let shared = self.context.shared;
        let best = &self.moves[0];
        let plies_to_end = WIN - best.value.abs();
        if self.context.is_stopped() || self.has_wanted_mate() {
            return true;
        }
        let owes_depth =
            shared.limits.minimum_depth.is_some_and(|minimum| (depth as u32) < minimum);
        if !shared.limits.is_timed() || shared.signals.is_pondering() || owes_depth {
            return false;
        }
        // Reductions seldom hide a faster win from a search this much deeper than it. That will
        // do in a game, but not when the faster win is what was asked for.
        let is_settled = is_decisive(best.value)
            && depth >= 2 * plies_to_end + 2
            && self.lines == 1
            && !self.context.seeks_mate;
        let is_forced =
            self.moves.len() == 1 && shared.limits.clock.is_some() && depth >= FORCED_MOVE_DEPTH;
        let outlook = Outlook {
            stability,
            effort: best.nodes as f64 / self.context.nodes().max(1) as f64,
            fall: best.previous_value - best.value,
        };
        is_settled || is_forced || shared.timer.has_thought_enough(outlook)
    }

    fn report(&mut self, depth: i32) -> Report<G::Move> {
        let mut report = Report::default();
        report.depth = depth as u32;
        report.selective_depth = self.context.selective_depth.max(1) as u32;
        report.nodes = self.context.share_nodes();
        report.elapsed = self.context.shared.timer.elapsed();
        report.tablebase_hits = self.context.tablebase_hits();
        report.hash_full = self.context.table.fullness();
        for root in self.moves[..self.lines].iter().filter(|root| root.value != -INFINITY) {
            let mut line = Line::new(root.line.clone(), to_score(root.value));
            line.bound = root.bound;
            report.lines.push(line);
        }
        report
    }
}
