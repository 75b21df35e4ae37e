//! Where the search looks less far, and where farther.
//!
//! None of these rules can invent a forced result. A rule that skips a node answers with an
//! estimate; steps are skipped only once another has escaped a forced loss; and a win that a
//! reduced search proves is proved all the same.

use torre_game::Bound;
use torre_towers::Board;

use super::parameters::PARAMETERS as P;
use super::search::Node;
use super::step::Step;
use crate::alpha_beta::Entry;
use crate::alpha_beta::value::{is_decisive, is_loss, is_win, win_at};

/// One ply, in the unit of reductions.
const PLY: i32 = 1024;

/// An entry as deep as this search answers for it, and a proof holds at any depth.
#[inline(always)]
pub(super) fn table_answers(node: &Node, entry: &Entry) -> bool {
    let is_proof = proves_outside(entry, node.alpha, node.beta);
    !node.is_pv() && (is_proof || (entry.depth >= node.depth && entry.settles(node.beta)))
}

/// Whether `entry` proves a loss no better than `low`, or a win no worse than `high`.
#[inline(always)]
pub(super) fn proves_outside(entry: &Entry, low: i32, high: i32) -> bool {
    (is_win(entry.value) && entry.value >= high && entry.bound != Bound::Upper)
        || (is_loss(entry.value) && entry.value <= low && entry.bound != Bound::Lower)
}

/// Only a win near the root can beat alpha. Such a tree is small, so all of it is searched.
#[inline(always)]
pub(super) fn must_be_exact(node: &Node) -> bool {
    node.alpha >= win_at(P.exact_horizon)
}

/// A lead that grows with the depth left is seldom lost within that depth.
#[inline(always)]
pub(super) fn is_far_above_beta(node: &Node, eval: i32) -> bool {
    node.depth <= P.reverse_futility_depth
        && !is_decisive(node.beta)
        && eval - P.reverse_futility_margin * node.depth >= node.beta
}

/// With room to move, some turn is better than none: if passing holds beta, so will a turn.
#[inline(always)]
pub(super) fn may_pass(node: &Node, board: &Board, eval: i32) -> bool {
    node.depth >= P.null_move_depth
        && node.last != Step::NONE
        && eval >= node.beta
        && !is_decisive(node.beta)
        && (board.ours().spread() & board.free()).count() >= P.null_move_room
}

/// Passing gives away so much that a shallow search is enough to refute it.
#[inline(always)]
pub(super) fn depth_after_pass(depth: i32) -> i32 {
    depth - P.null_move_reduction - depth / P.null_move_depth_divisor
}

/// A node that no earlier iteration found a step for is unlikely to matter much.
#[inline(always)]
pub(super) fn unknown_node_reduction(depth: i32, has_table_step: bool) -> i32 {
    i32::from(depth >= P.unknown_node_depth && !has_table_step)
}

/// Near the horizon, a step that history ranks this late almost never turns out best.
#[inline(always)]
pub(super) fn is_too_late(depth: i32, rank: usize) -> bool {
    rank as i32 >= P.late_steps_base + P.late_steps_per_depth_squared * depth * depth
}

/// Without a climb or a threat, a few plies cannot make up this much.
#[inline(always)]
pub(super) fn is_futile(node: &Node, eval: i32) -> bool {
    node.depth <= P.futility_depth
        && eval + P.futility_base + P.futility_margin * node.depth <= node.alpha
}

/// A threat to climb leaves only a few replies, so answering it costs no depth.
#[inline(always)]
pub(super) fn forced_reply_extension(is_forced: bool) -> i32 {
    i32::from(is_forced)
}

/// Late steps are seldom best, and one that beats alpha is searched again at full depth.
#[inline(always)]
pub(super) fn late_step_reduction(node: &Node, rank: usize, history: i32, threatens: bool) -> i32 {
    let lateness = log2_in_eighths(node.depth as u32) * log2_in_eighths(rank as u32 + 1);
    let reduction = P.reduction_base
        + P.reduction_scale * lateness / 64
        + P.reduction_off_pv * i32::from(!node.is_pv())
        + P.reduction_at_cut_node * i32::from(node.expects_cutoff)
        - P.reduction_relief_for_threat * i32::from(threatens)
        - history / P.reduction_history_divisor;
    (reduction / PLY).min(node.depth - 2).max(0)
}

/// The base-2 logarithm of a positive number, joined by straight lines between powers of two.
#[inline(always)]
fn log2_in_eighths(number: u32) -> i32 {
    let whole = (number | 1).ilog2();
    (8 * whole + ((8 * number) >> whole)) as i32 - 8
}
