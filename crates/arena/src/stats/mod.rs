//! What results say about strength.
//!
//! The unit of evidence is the pair: two games from one opening with sides swapped. A lopsided
//! opening moves both results together, so counting games one by one would misjudge the noise.

mod elo;
#[cfg(test)]
mod simulation;
mod sprt;

use std::f64::consts::{LN_10, SQRT_2};

pub(crate) use elo::Z_95;
pub(crate) use elo::normalised_elo;
pub use elo::{Estimate, Sweep};
pub use sprt::{EloModel, Hypothesis, Sprt};

/// How many pairs gave a player 0, ½, 1, 1½ and 2 points.
pub type Pentanomial = [u64; 5];

/// The share of the points that each kind of pair gives.
const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// The normalised Elo of a lead of one standard deviation of a pair's score.
const NORMALISED_ELO_PER_SIGMA: f64 = 800.0 / LN_10 / SQRT_2;

/// Those of a pair's score, when its results come in these proportions.
fn mean_and_variance(weights: [f64; 5]) -> (f64, f64) {
    let average = |of: &dyn Fn(f64) -> f64| {
        let terms = weights.iter().zip(PAIR_SCORES).map(|(weight, score)| weight * of(score));
        terms.sum::<f64>() / weights.iter().sum::<f64>()
    };
    let mean = average(&|score| score);
    (mean, average(&|score| (score - mean).powi(2)))
}

/// The share of the points that a player `elo` stronger expects.
fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

/// The inverse of [`expected_score`].
fn elo_of(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}
