//! The guesses that skip a whole node or a single move.

use std::ops::ControlFlow::{Break, Continue};

use torre_chess::Move;
use torre_game::Bound;

use super::ChessSearch;
use super::node::{Candidate, Node, Step, Task};
use super::parameters::ONE;
use super::picker::Picker;
use crate::alpha_beta::Context;
use crate::alpha_beta::value::{INFINITY, is_decisive, is_win};

impl ChessSearch {
    /// Far below alpha near the leaves, only a capture can help, and quiescence finds those.
    #[inline(always)]
    pub(super) fn razoring(&mut self, context: &mut Context<'_>, node: &Node, eval: i32) -> Step {
        let Task { ply, depth, alpha, beta, .. } = node.task;
        let margin = self.tuning.razor_base + self.tuning.razor_per_depth * depth;
        if depth <= self.tuning.razor_depth
            && node.estimate(eval) + margin < alpha
            && !is_decisive(alpha)
        {
            let value = self.quiesce::<false>(context, ply, alpha, beta);
            if value <= alpha {
                return Break(value);
            }
        }
        Continue(())
    }

    /// Far above beta near the leaves, the opponent has too few moves left to catch up.
    #[inline(always)]
    pub(super) fn reverse_futility(&self, node: &Node, eval: i32) -> Step {
        let (tuning, Task { depth, beta, .. }) = (&self.tuning, node.task);
        let before = self.line.before(node.task.ply, 1).eval;
        let has_opponent_slipped = before.is_some_and(|before| eval + before > 0);
        // A lead that took a quiet move to hold is less safe than one that a capture holds.
        let has_quiet_hash_move = node.hash_move != Move::NONE
            && !self.line.board(node.task.ply).is_noisy(node.hash_move);
        let per_depth = tuning.reverse_futility_per_depth
            + tuning.reverse_futility_quiet_hash_move * i32::from(has_quiet_hash_move);
        let margin = per_depth * depth
            - tuning.reverse_futility_slip * i32::from(has_opponent_slipped)
            - tuning.reverse_futility_improving * i32::from(node.is_improving)
            + tuning.reverse_futility_doubt * node.doubt / ONE;
        let estimate = node.estimate(eval);
        let applies = depth <= tuning.reverse_futility_depth && !node.was_pv && !is_decisive(beta);
        if applies && estimate - margin.max(0) >= beta {
            Break(estimate.midpoint(beta))
        } else {
            Continue(())
        }
    }

    /// If passing still holds beta, some real move does too. That fails in zugzwang, so a side
    /// with only pawns never passes, and deep results are checked by a search that does not.
    #[inline(always)]
    pub(super) fn null_move(&mut self, context: &mut Context<'_>, node: &Node, eval: i32) -> Step {
        let (tuning, Task { ply, depth, beta, is_cut, .. }) = (&self.tuning, node.task);
        let board = self.line.board(ply);
        let surplus = node.estimate(eval) - beta;
        let applies = depth >= tuning.null_depth
            && surplus >= 0
            && eval - beta >= tuning.null_margin - tuning.null_margin_per_depth * depth
            && self.line.before(ply, 1).mv != Move::NONE
            && ply >= self.first_ply_to_pass
            && board.non_pawn_material(board.turn()).any()
            && !is_decisive(beta);
        if !applies {
            return Continue(());
        }
        let reduction = tuning.null_reduction
            + tuning.null_reduction_per_depth * depth
            + tuning.null_reduction_per_surplus * surplus.min(tuning.null_greatest_surplus);
        let reduced = depth - reduction / ONE;
        context.count_node();
        self.line.pass(self.variant.mover(), ply);
        let value =
            -self.search::<false>(context, Task::scout(ply + 1, reduced, 1 - beta, !is_cut));
        if value >= beta && self.holds_without_passing(context, node, reduced) {
            // A mate that needs a pass is no mate.
            return Break(if is_win(value) { beta } else { value });
        }
        Continue(())
    }

    fn holds_without_passing(
        &mut self,
        context: &mut Context<'_>,
        node: &Node,
        reduced: i32,
    ) -> bool {
        let Task { ply, depth, beta, .. } = node.task;
        if depth < self.tuning.null_verification_depth || self.first_ply_to_pass > 0 {
            return true;
        }
        self.first_ply_to_pass = ply + 1 + reduced.max(0) as usize * 3 / 4;
        let value = self.search::<false>(context, Task::scout(ply, reduced, beta, false));
        self.first_ply_to_pass = 0;
        value >= beta
    }

    /// A capture that beats beta by a wide margin at less depth will beat beta at full depth.
    #[inline(always)]
    pub(super) fn probcut(&mut self, context: &mut Context<'_>, node: &Node, eval: i32) -> Step {
        let (tuning, Task { ply, depth, beta, is_cut, .. }) = (&self.tuning, node.task);
        let goal =
            beta + tuning.probcut_margin - tuning.probcut_improving * i32::from(node.is_improving);
        let is_known_short = node.entry.is_some_and(|entry| entry.value < goal);
        if depth < tuning.probcut_depth || is_known_short || is_decisive(beta) || is_decisive(goal)
        {
            return Continue(());
        }
        let reduced = depth - tuning.probcut_reduction;
        let mut picker = Picker::for_noisy_moves(self.line.board(ply), node.hash_move);
        while let Some(mv) = self.next_move(context, &mut picker, ply) {
            if !self.mover().see_at_least(self.line.board(ply), mv, goal - eval) {
                continue;
            }
            self.make(context, ply, mv);
            let mut value = -self.quiesce::<false>(context, ply + 1, -goal, 1 - goal);
            if value >= goal {
                value = -self
                    .search::<false>(context, Task::scout(ply + 1, reduced, 1 - goal, !is_cut));
            }
            if value >= goal && !context.is_stopped() {
                self.store(context, node, reduced + 1, (mv, value, Bound::Lower));
                return Break(if is_decisive(value) { value } else { value - (goal - beta) });
            }
        }
        Continue(())
    }

    /// None if `candidate` must be searched, and otherwise what it may be worth all the same.
    /// Where later quiet moves must be worse still, it ends them too.
    #[inline(always)]
    pub(super) fn prune(
        &self,
        context: &Context<'_>,
        node: &Node,
        candidate: &Candidate,
        picker: &mut Picker,
    ) -> Option<i32> {
        let worthless_if = |is_bad: bool| is_bad.then_some(-INFINITY);
        if context.skill.overlooks(candidate.mv.bits()) {
            return Some(-INFINITY);
        }
        if !self.may_guess(context, node) {
            return None;
        }
        if self.is_late(node, candidate) {
            picker.skip_quiet_moves();
        }
        let is_sound = picker.gave_sound_capture();
        if picker.is_check(self.line.board(node.task.ply), candidate.mv) {
            return worthless_if(
                !is_sound && self.loses_material(node, candidate, node.task.depth),
            );
        }
        let depth = (node.task.depth - 1 - candidate.reduction / ONE).max(0);
        if !candidate.is_quiet {
            return worthless_if(
                self.is_futile_capture(node, candidate, depth, is_sound)
                    || (!is_sound && self.loses_material(node, candidate, depth)),
            );
        }
        if let Some(hope) = self.futility(node, candidate.history, depth) {
            picker.skip_quiet_moves();
            return Some(hope);
        }
        worthless_if(
            self.has_bad_history(node, candidate) || self.loses_material(node, candidate, depth),
        )
    }

    /// [`Self::futility`] of quiet moves whatever their history, so that they need not be generated.
    #[inline(always)]
    pub(super) fn futility_of_all(&self, context: &Context<'_>, node: &Node) -> Option<i32> {
        self.futility(node, self.tuning.futility_best_history, node.task.depth - 1)
            .filter(|_| self.may_guess(context, node))
    }

    /// With only pawns left, or a mate to find, the one right move can look like any other.
    #[inline(always)]
    fn may_guess(&self, context: &Context<'_>, node: &Node) -> bool {
        let board = self.line.board(node.task.ply);
        board.non_pawn_material(board.turn()).any()
            && !is_win(node.task.alpha)
            && !context.seeks_mate
    }

    /// With good ordering, a quiet move this far down the list is almost never the best.
    #[inline(always)]
    fn is_late(&self, node: &Node, candidate: &Candidate) -> bool {
        let allowed = self.tuning.late_move_base + node.task.depth * node.task.depth;
        candidate.rank >= if node.is_improving { allowed } else { allowed / 2 }
    }

    /// A quiet move gains little in a few plies. Gives the most that it can hope for, if that does
    /// not beat alpha.
    #[inline(always)]
    fn futility(&self, node: &Node, history: i32, depth: i32) -> Option<i32> {
        let tuning = &self.tuning;
        let hope = node.eval?
            + tuning.futility_base
            + tuning.futility_per_depth * depth
            + tuning.futility_history * history / ONE;
        (depth <= tuning.futility_depth && hope <= node.task.alpha).then_some(hope)
    }

    /// A capture gains little more than its victim, and not even that if the exchange is unsound.
    #[inline(always)]
    fn is_futile_capture(
        &self,
        node: &Node,
        candidate: &Candidate,
        depth: i32,
        is_sound: bool,
    ) -> bool {
        let (tuning, board) = (&self.tuning, self.line.board(node.task.ply));
        let gain = self.values[board.index_at(candidate.mv.to())] * i32::from(is_sound)
            + tuning.noisy_futility_base
            + tuning.noisy_futility_per_depth * depth
            + tuning.noisy_futility_history * candidate.history / ONE;
        depth <= tuning.noisy_futility_depth
            && candidate.mv.is_plain()
            && node.eval.is_some_and(|eval| eval + gain <= node.task.alpha)
    }

    /// A quiet move that keeps failing in like positions will fail here.
    #[inline(always)]
    fn has_bad_history(&self, node: &Node, candidate: &Candidate) -> bool {
        node.task.depth <= self.tuning.history_pruning_depth
            && candidate.history < -self.tuning.history_pruning_per_depth * node.task.depth
    }

    /// A sacrifice needs depth to pay off, and the larger it is the more it needs.
    #[inline(always)]
    fn loses_material(&self, node: &Node, candidate: &Candidate, depth: i32) -> bool {
        let tuning = &self.tuning;
        if !self.line.frame(node.task.ply).threats.contains(candidate.mv.to()) {
            return false;
        }
        let affordable = if candidate.is_quiet {
            tuning.quiet_loss_per_depth_squared * depth * depth
        } else {
            tuning.noisy_loss_per_depth * node.task.depth
                + tuning.noisy_loss_history * candidate.history / ONE
        };
        !self.mover().see_at_least(self.line.board(node.task.ply), candidate.mv, -affordable.max(0))
    }
}
