//! The search past the horizon: captures and promotions, until the position is calm enough to judge.

use std::ops::ControlFlow::{Break, Continue};

use torre_chess::Move;
use torre_game::Bound;

use super::ChessSearch;
use super::node::{Node, Step, Task, settled};
use super::picker::Picker;
use crate::alpha_beta::Context;
use crate::alpha_beta::value::{DRAW, is_decisive, is_loss, loss_at};

impl ChessSearch {
    #[inline(always)]
    pub(super) fn quiesce<const PV: bool>(
        &mut self,
        context: &mut Context<'_>,
        ply: usize,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        self.cpu.run(
            #[inline(always)]
            || settled(self.quiescence_steps::<PV>(context, ply, alpha, beta)),
        )
    }

    #[inline(always)]
    fn quiescence_steps<const PV: bool>(
        &mut self,
        context: &mut Context<'_>,
        ply: usize,
        alpha: i32,
        beta: i32,
    ) -> Step<i32> {
        self.check_for_the_end::<PV>(context, ply)?;
        let mut task = Task { alpha, ..Task::scout(ply, 0, beta, false) };
        self.settle_for_a_repetition(&mut task)?;
        let mut node = self.probe::<PV>(context, task)?;
        self.appraise(context, &mut node);
        let mut value = self.stand_pat(context, &node)?;
        node.task.alpha = task.alpha.max(value);

        let mut picker = match node.eval {
            Some(_) => Picker::for_noisy_moves(self.line.board(ply), node.hash_move),
            None => Picker::for_evasions(node.hash_move),
        };
        let (mut best, mut searched) = (Move::NONE, 0);
        while let Some(mv) = self.next_move(context, &mut picker, ply) {
            if !is_loss(value) && self.is_hopeless(context, &node, mv, searched) {
                continue;
            }
            self.make(context, ply, mv);
            searched += 1;
            let reply = -self.quiesce::<PV>(context, ply + 1, -beta, -node.task.alpha);
            if context.is_stopped() {
                return Break(DRAW);
            }
            value = value.max(reply);
            if reply > node.task.alpha {
                (best, node.task.alpha) = (mv, reply);
                if PV {
                    self.line.adopt_variation(ply, mv);
                }
                if reply >= beta {
                    break;
                }
            }
            // One escape from check shows that it is not mate.
            if !is_loss(value) {
                picker.skip_quiet_moves();
            }
        }
        let (value, bound) =
            if value >= beta { (damped(value, beta), Bound::Lower) } else { (value, Bound::Upper) };
        self.store(context, &node, 0, (best, value, bound));
        Continue(value)
    }

    /// Out of check no one has to capture, so the evaluation is a floor. In check there is none.
    #[inline(always)]
    fn stand_pat(&self, context: &Context<'_>, node: &Node) -> Step<i32> {
        let Task { ply, beta, .. } = node.task;
        let Some(value) = node.eval.map(|eval| node.estimate(eval)) else {
            return Continue(loss_at(ply));
        };
        if value < beta {
            return Continue(value);
        }
        if node.entry.is_none() {
            self.store(context, node, 0, (Move::NONE, value, Bound::Lower));
        }
        Break(damped(value, beta))
    }

    /// A capture is not worth trying if it loses material, or cannot win enough to reach alpha,
    /// or comes after the likeliest ones and is not a recapture.
    #[inline(always)]
    fn is_hopeless(&self, context: &Context<'_>, node: &Node, mv: Move, searched: i32) -> bool {
        let (tuning, Task { ply, alpha, .. }) = (&self.tuning, node.task);
        let is_forcing = mv.to() == self.line.before(ply, 1).mv.to() || mv.promotion().is_some();
        if (searched >= tuning.quiescence_moves && !is_forcing)
            || context.skill.overlooks(mv.bits())
        {
            return true;
        }
        let is_far_behind =
            node.eval.is_some_and(|eval| eval + tuning.quiescence_futility <= alpha);
        let needed = if is_far_behind && !is_forcing { 1 } else { -tuning.quiescence_loss };
        !self.mover().see_at_least(self.line.board(ply), mv, needed)
    }
}

/// A value from past the horizon is rough, so only half of its surplus over beta is claimed.
#[inline(always)]
fn damped(value: i32, beta: i32) -> i32 {
    if is_decisive(value) || is_decisive(beta) { value } else { value.midpoint(beta) }
}
