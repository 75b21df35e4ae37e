//! What a search has found so far.

use std::time::Duration;

use crate::Score;

/// How a score relates to the true value at its depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The score is the value.
    Exact,
    /// The value is at least the score.
    Lower,
    /// The value is at most the score.
    Upper,
}

/// A move, the play expected to follow it, and its score for the side to move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line<M> {
    /// The move and its continuation.
    pub moves: Vec<M>,
    /// What the line is worth.
    pub score: Score,
    /// Whether the score is exact.
    pub bound: Bound,
    /// For a score that is a mean of samples, its standard error in the score's hundredths.
    pub standard_error: Option<f64>,
}

impl<M> Line<M> {
    /// A line with an exact score.
    pub fn new(moves: Vec<M>, score: Score) -> Self {
        Self { moves, score, bound: Bound::Exact, standard_error: None }
    }
}

/// The state of a search.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report<M> {
    /// The nominal depth, in plies.
    pub depth: u32,
    /// The longest line looked at, in plies.
    pub selective_depth: u32,
    /// Positions visited, by all threads.
    pub nodes: u64,
    /// The time since the request.
    pub elapsed: Duration,
    /// How full the player's memory is, in thousandths.
    pub hash_full: u32,
    /// Positions that endgame tables settled.
    pub tablebase_hits: u64,
    /// The best lines, best first.
    pub lines: Vec<Line<M>>,
}

impl<M> Default for Report<M> {
    fn default() -> Self {
        Self {
            depth: 0,
            selective_depth: 0,
            nodes: 0,
            elapsed: Duration::ZERO,
            hash_full: 0,
            tablebase_hits: 0,
            lines: Vec::new(),
        }
    }
}

impl<M> Report<M> {
    /// Nodes a second.
    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-6)) as u64
    }
}
