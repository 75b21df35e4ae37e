//! What results say about strength.
//!
//! The unit of evidence is the pair: two games from one opening with sides swapped. A lopsided
//! opening moves both results together, so counting games one by one would misjudge the noise.

mod elo;
#[cfg(test)]
mod simulation;
mod sprt;

pub use elo::{Estimate, Sweep};
pub use sprt::{Hypothesis, Sprt};

/// How many pairs gave a player 0, ½, 1, 1½ and 2 points.
pub type Pentanomial = [u64; 5];

/// The share of the points that each kind of pair gives.
const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// The share of the points that a player `elo` stronger expects.
fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

/// The inverse of [`expected_score`].
fn elo_of(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}
