//! One move in the tree, which all threads read and update without a lock.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicI32, AtomicU64, Ordering::Relaxed};

use torre_game::Side;

use crate::alpha_beta::value::{is_decisive, is_loss, is_win};

/// Stands for a proven draw, which must differ from an estimate of zero.
pub(super) const DRAWN: i32 = i32::MIN;

/// The moves from one position.
pub(super) type Branches<M> = Box<[Node<M>]>;

/// A move, and what is known of the position after it.
pub(super) struct Node<M> {
    pub(super) mv: M,
    pub(super) mover: Side,
    /// Whether the replies must be looked at before a playout can be trusted.
    pub(super) is_forcing: bool,
    /// For the mover: an estimate, [`DRAWN`], or a win or loss with its plies from before the move.
    verdict: AtomicI32,
    visits: AtomicU64,
    pub(super) replies: OnceLock<Branches<M>>,
}

impl<M> Node<M> {
    pub(super) fn new(mv: M, mover: Side, is_forcing: bool, verdict: i32) -> Self {
        let (verdict, visits) = (AtomicI32::new(verdict), AtomicU64::new(0));
        Self { mv, mover, is_forcing, verdict, visits, replies: OnceLock::new() }
    }

    /// What the move is worth to the mover, in hundredths.
    pub(super) fn value(&self) -> i32 {
        value_of(self.verdict.load(Relaxed))
    }

    pub(super) fn is_proven(&self) -> bool {
        is_proof(self.verdict.load(Relaxed))
    }

    pub(super) fn visits(&self) -> u64 {
        self.visits.load(Relaxed)
    }

    /// Counts a visit as it starts, which turns other threads towards other moves. Gives the
    /// number of earlier visits.
    pub(super) fn enter(&self) -> u64 {
        self.visits.fetch_add(1, Relaxed)
    }

    /// Takes a new verdict, unless another thread has found a proof in the meantime.
    pub(super) fn revise(&self, verdict: i32) {
        let _ = self.verdict.fetch_update(Relaxed, Relaxed, |old| {
            (old != verdict && !is_proof(old)).then_some(verdict)
        });
    }

    /// Takes the verdict that follows from those of the `replies`.
    pub(super) fn learn_from(&self, replies: &[Self]) {
        let verdict = verdict_of(replies);
        if verdict == DRAWN {
            return self.revise(DRAWN);
        }
        let value = if replies[0].mover == self.mover { verdict } else { -verdict };
        self.revise(if is_decisive(value) { value - value.signum() } else { value });
    }

    /// A value that the move is unlikely to fall short of, by which moves are finally ranked.
    pub(super) fn assured_value(&self, exploration: f32) -> i32 {
        let doubt = if self.is_proven() { 0.0 } else { 4.0 * exploration };
        self.value() - (doubt / (self.visits() as f32 + 1.0).sqrt()) as i32
    }
}

fn value_of(verdict: i32) -> i32 {
    if verdict == DRAWN { 0 } else { verdict }
}

fn is_proof(verdict: i32) -> bool {
    verdict == DRAWN || is_decisive(verdict)
}

/// Whether the best of `moves` is known for certain.
pub(super) fn is_solved<M>(moves: &[Node<M>]) -> bool {
    is_proof(verdict_of(moves))
}

/// What a position is worth to the side that chooses among `moves`.
///
/// One winning move proves it, and so do moves that are all proven. Otherwise it is the mean of
/// the moves not yet refuted. Weighting them by the square of their visits keeps the many bad moves
/// that were tried once from hiding the one good move.
fn verdict_of<M>(moves: &[Node<M>]) -> i32 {
    let (mut best, mut all_are_proven) = (i32::MIN, true);
    let (mut sum, mut weights) = (0.0, 0.0);
    for node in moves {
        let verdict = node.verdict.load(Relaxed);
        let value = value_of(verdict);
        best = best.max(value);
        all_are_proven &= is_proof(verdict);
        let weight = if is_loss(value) { 0.0 } else { (node.visits() as f32).powi(2) };
        sum += weight * value as f32;
        weights += weight;
    }
    if all_are_proven && best == 0 {
        DRAWN
    } else if all_are_proven || is_win(best) || weights == 0.0 {
        best
    } else {
        (sum / weights).round() as i32
    }
}

/// The move to try next, by the UCT rule: the best value, plus a bonus for being little tried.
pub(super) fn most_urgent<M>(moves: &[Node<M>], visits: u64, exploration: f32) -> &Node<M> {
    let curiosity = exploration * (visits as f32 + 1.0).ln().sqrt();
    let (mut chosen, mut greatest) = (&moves[0], f32::MIN);
    for node in moves {
        let verdict = node.verdict.load(Relaxed);
        let bonus = if is_proof(verdict) { 0.0 } else { curiosity };
        let urgency = value_of(verdict) as f32 + bonus / (node.visits() as f32 + 1.0).sqrt();
        if urgency > greatest {
            (chosen, greatest) = (node, urgency);
        }
    }
    chosen
}
