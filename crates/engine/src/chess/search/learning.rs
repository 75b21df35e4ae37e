//! What a finished node teaches the tables.

use torre_chess::Move;
use torre_game::Bound;

use super::ChessSearch;
use super::node::{Node, Searched, Task};
use super::parameters::ONE;
use crate::alpha_beta::Context;
use crate::alpha_beta::value::is_decisive;

impl ChessSearch {
    #[inline(always)]
    pub(super) fn learn(&mut self, context: &Context<'_>, node: &Node, searched: &Searched) {
        let Task { ply, depth, beta, excluded, .. } = node.task;
        let bound = if searched.value >= beta {
            self.credit_cutoff(ply, depth + self.merit(node, searched.value), searched);
            Bound::Lower
        } else if searched.best == Move::NONE {
            self.credit_unanswered_move(ply, depth);
            Bound::Upper
        } else {
            self.credit_best_move(ply, depth, searched);
            Bound::Exact
        };
        // With a move left out, the result is not the position's.
        if excluded == Move::NONE {
            self.correct_evaluation(node, searched, bound);
            self.store(context, node, depth, (searched.best, searched.value, bound));
        }
    }

    #[inline(always)]
    fn bonus(&self, depth: i32) -> i32 {
        (self.tuning.bonus_per_depth * depth - self.tuning.bonus_offset)
            .min(self.tuning.greatest_bonus)
    }

    #[inline(always)]
    fn malus(&self, depth: i32) -> i32 {
        (self.tuning.malus_per_depth * depth - self.tuning.malus_offset)
            .min(self.tuning.greatest_malus)
    }

    /// A cutoff counts as a ply deeper for clearing beta well, and another for the evaluation not
    /// having foreseen it.
    #[inline(always)]
    fn merit(&self, node: &Node, value: i32) -> i32 {
        let beta = node.task.beta;
        i32::from(value > beta + self.tuning.merit_surplus)
            + i32::from(node.eval.is_some_and(|eval| eval < beta))
    }

    /// Rewards the best move, and punishes those that fell short of it.
    #[inline(always)]
    fn credit_best_move(&mut self, ply: usize, depth: i32, searched: &Searched) {
        let is_quiet = !self.line.board(ply).is_noisy(searched.best);
        let (bonus, malus) = (self.bonus(depth), self.malus(depth));
        self.histories.update(&self.line, ply, searched.best, bonus);
        for &mv in &searched.failed {
            // Losing to a capture is no shame for a quiet move.
            if self.line.board(ply).is_noisy(mv) {
                self.histories.update(&self.line, ply, mv, -malus * self.tuning.noisy_malus / ONE);
            } else if is_quiet {
                self.histories.update(&self.line, ply, mv, -malus);
            }
        }
    }

    /// A quiet move that failed high may do so again, against the same move or its siblings.
    #[inline(always)]
    fn credit_cutoff(&mut self, ply: usize, depth: i32, searched: &Searched) {
        self.credit_best_move(ply, depth, searched);
        self.line.frame_mut(ply).cutoffs += 1;
        if !self.line.board(ply).is_noisy(searched.best) {
            self.histories.set_countermove(&self.line, ply, searched.best);
            if self.tuning.killers != 0 {
                self.line.frame_mut(ply).killer = searched.best;
            }
        }
    }

    /// When every reply fails low, the opponent's move was a good one.
    #[inline(always)]
    fn credit_unanswered_move(&mut self, ply: usize, depth: i32) {
        let parent = self.line.before(ply, 1);
        if parent.mv != Move::NONE {
            let tuning = &self.tuning;
            let share = if parent.is_quiet {
                tuning.unanswered_bonus
            } else {
                tuning.unanswered_noisy_bonus
            };
            let bonus = self.bonus(depth) * share / ONE;
            self.histories.update(&self.line, ply - 1, parent.mv, bonus);
        }
    }

    /// A quiet move that raised the evaluation at once is worth trying earlier next time.
    #[inline(always)]
    pub(super) fn learn_from_static_gain(&mut self, ply: usize, eval: i32) {
        let parent = self.line.before(ply, 1);
        if let Some(before) = parent.eval.filter(|_| parent.is_quiet) {
            let greatest = self.tuning.greatest_static_gain;
            let bonus = (-eval - before).clamp(-greatest, greatest) * self.tuning.static_gain_bonus;
            self.histories.update_squares(&self.line, ply - 1, parent.mv, bonus);
        }
    }

    /// The evaluation is not to blame for missing a capture, and a bound shows an error only on
    /// its own side.
    #[inline(always)]
    fn correct_evaluation(&mut self, node: &Node, searched: &Searched, bound: Bound) {
        let (Some(eval), Task { ply, depth, .. }) = (node.eval, node.task) else { return };
        let is_tactical =
            searched.best != Move::NONE && self.line.board(ply).is_noisy(searched.best);
        let error = searched.value - eval;
        let is_shown = bound != if error > 0 { Bound::Upper } else { Bound::Lower };
        if is_shown && !is_tactical && !is_decisive(searched.value) {
            self.corrections.update(&self.tuning, &self.line, ply, depth, error);
        }
    }
}
