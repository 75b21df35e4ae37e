//! Extensions and reductions: which moves deserve more depth, and which less.

use std::ops::ControlFlow::{Break, Continue};

use torre_chess::Move;
use torre_game::Bound;

use super::ChessSearch;
use super::node::{Candidate, Node, Step, Task};
use super::parameters::ONE;
use crate::alpha_beta::Context;
use crate::alpha_beta::value::is_decisive;

/// Natural logarithms in 32nds, so that the product of two is in 1,024ths.
pub(super) struct Logarithms([i32; 64]);

impl Logarithms {
    pub(super) fn new() -> Self {
        Self(std::array::from_fn(|number| ((number.max(1) as f64).ln() * 32.0).round() as i32))
    }

    #[inline(always)]
    fn of(&self, number: i32) -> i32 {
        self.0[(number as usize).min(self.0.len() - 1)]
    }
}

impl ChessSearch {
    /// The parent reduced its move without seeing the result. Now the evaluations show whether
    /// the move helped, and the depth follows by a ply.
    #[inline(always)]
    pub(super) fn hindsight(&self, node: &Node, eval: i32) -> i32 {
        let parent = self.line.before(node.task.ply, 1);
        let Some(our_gain) = parent.eval.map(|before| eval + before) else { return 0 };
        let was_too_harsh = parent.reduction >= self.tuning.hindsight_reduction && our_gain < 0;
        let was_too_kind = parent.reduction >= ONE && our_gain > self.tuning.hindsight_margin;
        i32::from(was_too_harsh) - i32::from(was_too_kind && node.task.depth > 1 && !node.was_pv)
    }

    /// Without a hash move the ordering is poor. On the principal variation a shallower search
    /// finds one (internal iterative deepening); elsewhere the node has not mattered so far.
    #[inline(always)]
    pub(super) fn make_up_for_no_hash_move<const PV: bool>(
        &mut self,
        context: &mut Context<'_>,
        node: &mut Node,
    ) {
        let (tuning, task) = (&self.tuning, node.task);
        if node.hash_move != Move::NONE || task.excluded != Move::NONE {
            return;
        }
        if PV && tuning.deepening_depth > 0 && task.depth >= tuning.deepening_depth {
            self.search::<PV>(
                context,
                Task { depth: task.depth - tuning.deepening_reduction, ..task },
            );
            node.hash_move =
                self.line.principal_variation(task.ply).first().copied().unwrap_or(Move::NONE);
            self.line.clear_variation(task.ply);
        } else if (PV || task.is_cut) && task.depth >= tuning.unexplored_depth {
            node.task.depth -= 1;
        }
    }

    /// If no other move comes near the hash move, the result hangs on it, so it is searched
    /// deeper. If another holds beta as well, the node fails high whichever is best.
    #[inline(always)]
    pub(super) fn singular_extension<const PV: bool>(
        &mut self,
        context: &mut Context<'_>,
        node: &Node,
        candidate: &Candidate,
    ) -> Step<i32> {
        let (tuning, Task { ply, depth, beta, is_cut, .. }) = (&self.tuning, node.task);
        let applies = candidate.mv == node.hash_move
            && depth >= tuning.singular_depth
            && can_extend(context, ply);
        let Some(entry) = node.entry.filter(|entry| {
            applies
                && entry.best == candidate.mv.bits()
                && entry.bound != Bound::Upper
                && entry.depth >= depth - tuning.singular_hash_shortfall
                && !is_decisive(entry.value)
        }) else {
            return Continue(self.refutation_extension(context, node, candidate));
        };
        let per_depth = tuning.singular_margin_per_depth
            + tuning.singular_margin_former_pv * i32::from(node.was_pv && !PV);
        let goal = entry.value - per_depth * depth / ONE;
        let others =
            Task { excluded: candidate.mv, ..Task::scout(ply, (depth - 1) / 2, goal, is_cut) };
        let value = self.search::<false>(context, others);
        if value < goal {
            let (tuning, lead) = (&self.tuning, goal - value);
            let is_double = lead
                > if PV {
                    tuning.pv_double_extension_margin
                } else {
                    tuning.double_extension_margin
                };
            let is_triple =
                !PV && is_double && candidate.is_quiet && lead > tuning.triple_extension_margin;
            Continue(1 + i32::from(is_double) + i32::from(is_triple))
        } else if !PV && value >= beta && !is_decisive(value) {
            Break(value)
        } else {
            // It has rivals, so less rests on it.
            Continue(if entry.value >= beta || is_cut { -2 } else { 0 })
        }
    }

    /// Too near the horizon to test its rivals, a hash move that failed high although the
    /// evaluation fails low is likely to be the only one that does.
    #[inline(always)]
    fn refutation_extension(
        &self,
        context: &Context<'_>,
        node: &Node,
        candidate: &Candidate,
    ) -> i32 {
        let (tuning, Task { ply, depth, alpha, is_cut, .. }) = (&self.tuning, node.task);
        i32::from(
            is_cut
                && candidate.mv == node.hash_move
                && depth < tuning.refutation_depth
                && can_extend(context, ply)
                && node.eval.is_some_and(|eval| eval + tuning.refutation_margin <= alpha)
                && node.entry.is_some_and(|entry| entry.bound == Bound::Lower),
        )
    }

    /// A sound check near the horizon leaves few replies, and may be the start of a mate.
    #[inline(always)]
    pub(super) fn check_extension<const PV: bool>(
        &self,
        context: &Context<'_>,
        node: &Node,
        candidate: &Candidate,
    ) -> i32 {
        let Task { ply, depth, .. } = node.task;
        i32::from(
            PV && depth <= self.tuning.check_extension_depth
                && self.line.board(ply + 1).is_check()
                && can_extend(context, ply)
                && self.mover().see_at_least(self.line.board(ply), candidate.mv, 0),
        )
    }

    /// The later a move comes and the worse its history, the less likely it is the best.
    #[inline(always)]
    pub(super) fn late_move_reduction(
        &self,
        depth: i32,
        rank: i32,
        is_quiet: bool,
        history: i32,
    ) -> i32 {
        let tuning = &self.tuning;
        let (base, growth, trust) = if is_quiet {
            (
                tuning.quiet_reduction_base,
                tuning.quiet_reduction_growth,
                tuning.quiet_reduction_history,
            )
        } else {
            (
                tuning.noisy_reduction_base,
                tuning.noisy_reduction_growth,
                tuning.noisy_reduction_history,
            )
        };
        base + (growth * self.logarithms.of(depth) * self.logarithms.of(rank) - trust * history)
            / ONE
    }

    /// The reduction of a move that has been made, with the signs of how much its node matters.
    #[inline(always)]
    pub(super) fn full_reduction<const PV: bool>(&self, node: &Node, candidate: &Candidate) -> i32 {
        let (tuning, ply) = (&self.tuning, node.task.ply);
        let when = |holds: bool, reduction: i32| i32::from(holds) * reduction;
        let has_noisy_hash_move =
            node.hash_move != Move::NONE && self.line.board(ply).is_noisy(node.hash_move);
        let has_easy_children = self.line.frame(ply + 1).cutoffs >= tuning.reduction_easy_cutoffs;
        let has_deep_entry = node.entry.is_some_and(|entry| entry.depth >= node.task.depth);
        candidate.reduction
            + when(!PV, tuning.reduction_off_pv)
            + when(node.task.is_cut, tuning.reduction_cut_node)
            + when(has_noisy_hash_move && candidate.is_quiet, tuning.reduction_noisy_hash_move)
            + when(has_easy_children, tuning.reduction_easy_children)
            - when(node.was_pv, tuning.reduction_former_pv)
            - when(node.was_pv && has_deep_entry, tuning.reduction_deep_entry)
            - when(node.is_improving, tuning.reduction_improving)
            - when(self.line.board(ply + 1).is_check(), tuning.reduction_check)
            - tuning.reduction_per_doubt * node.doubt
    }

    /// Once a move has raised alpha, the rest are less likely to, and lose a ply.
    #[inline(always)]
    pub(super) fn reduction_after_success(&self, depth: i32, value: i32) -> i32 {
        i32::from((3..self.tuning.success_depth).contains(&depth) && !is_decisive(value))
    }

    /// A reduced move that beat alpha by much is searched again deeper, and by little, shallower.
    #[inline(always)]
    pub(super) fn depth_earned(&self, surplus: i32, depth: i32, ply: usize) -> i32 {
        let tuning = &self.tuning;
        let is_surprise = surplus > tuning.deeper_margin + tuning.deeper_margin_per_depth * depth;
        if ply == 0 {
            0
        } else {
            i32::from(is_surprise) - i32::from(surplus < tuning.shallower_margin)
        }
    }
}

/// A principal variation that the table knows further must not end in quiescence.
#[inline(always)]
pub(super) fn continues_known_line(
    context: &Context<'_>,
    node: &Node,
    candidate: &Candidate,
) -> bool {
    candidate.mv == node.hash_move
        && node.entry.is_some_and(|entry| entry.depth > 1)
        && can_extend(context, node.task.ply)
}

/// Extensions stop at twice the nominal depth, or one line could take the whole search.
#[inline(always)]
pub(super) fn can_extend(context: &Context<'_>, ply: usize) -> bool {
    (ply as i32) < 2 * context.root_depth
}
