//! The sequential probability ratio test, which plays only as many games as the answer needs.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use torre_game::text::quoted;

use super::{PAIR_SCORES, Pentanomial, expected_score};
use crate::ArenaError;

const USUAL_ERROR_RATE: f64 = 0.05;
const GREATEST_ELO: f64 = 1_000.0;
const BISECTIONS: u32 = 32;

/// One of the two answers of an [`Sprt`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
    /// The first player's lead is nearer the lower bound, or below it.
    H0,
    /// Its lead is nearer the upper bound, or above it.
    H1,
}

/// `ELO0,ELO1[,ALPHA,BETA]`: a test between two leads of the first player, in logistic Elo.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sprt {
    /// The lead under H0.
    pub elo0: f64,
    /// The lead under H1.
    pub elo1: f64,
    /// The chance of accepting H1 when H0 is true.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    pub beta: f64,
}

impl Sprt {
    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    /// The log-likelihood ratio of H1 to H0. Each stands for the distribution of pair results
    /// that fits `pairs` best among those with its mean, so no rate of draws is assumed.
    pub fn llr(&self, pairs: Pentanomial) -> f64 {
        misfit(pairs, expected_score(self.elo0)) - misfit(pairs, expected_score(self.elo1))
    }

    /// The hypothesis to accept at this ratio, if either.
    pub fn verdict(&self, llr: f64) -> Option<Hypothesis> {
        let [lower, upper] = self.bounds();
        (llr <= lower).then_some(Hypothesis::H0).or((llr >= upper).then_some(Hypothesis::H1))
    }
}

/// The log-likelihood that is lost by forcing the mean of `pairs` to be `mean`.
///
/// By Lagrange, the best such distribution divides the observed share of each score `x` by
/// `1 + tilt * (x - mean)`, with the tilt that makes the loss greatest. The loss is concave in the
/// tilt, so bisection on its slope finds it.
fn misfit(pairs: Pentanomial, mean: f64) -> f64 {
    let terms = || pairs.iter().zip(PAIR_SCORES).map(|(&count, x)| (count as f64, x - mean));
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..BISECTIONS {
        let tilt = f64::midpoint(low, high);
        let slope: f64 = terms().map(|(count, gap)| count * gap / (1.0 + tilt * gap)).sum();
        if slope > 0.0 { low = tilt } else { high = tilt }
    }
    let tilt = f64::midpoint(low, high);
    terms().map(|(count, gap)| count * (tilt * gap).ln_1p()).sum()
}

impl FromStr for Sprt {
    type Err = ArenaError;

    fn from_str(text: &str) -> Result<Self, ArenaError> {
        let refuse = |expected: &str| {
            Err(ArenaError::Usage(format!("expected {expected}, not {}", quoted(text))))
        };
        let numbers: Option<Vec<f64>> = text.split(',').map(|n| n.trim().parse().ok()).collect();
        let [elo0, elo1, alpha, beta] = match numbers.as_deref() {
            Some(&[elo0, elo1]) => [elo0, elo1, USUAL_ERROR_RATE, USUAL_ERROR_RATE],
            Some(&[elo0, elo1, alpha, beta]) => [elo0, elo1, alpha, beta],
            _ => return refuse("ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA, such as 0,10"),
        };
        if !(-GREATEST_ELO <= elo0 && elo0 < elo1 && elo1 <= GREATEST_ELO) {
            return refuse(&format!("ELO0 below ELO1, and both within {GREATEST_ELO} of 0"));
        }
        if ![alpha, beta].iter().all(|&rate| rate.is_normal() && 0.0 < rate && rate < 0.5) {
            return refuse("error rates between 0 and 0.5");
        }
        Ok(Self { elo0, elo1, alpha, beta })
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{},{}", self.elo0, self.elo1, self.alpha, self.beta)
    }
}

#[cfg(test)]
mod tests {
    use super::super::simulation::Simulation;
    use super::*;

    fn run(sprt: Sprt, players: &mut Simulation) -> Hypothesis {
        let mut pairs = [0; 5];
        loop {
            pairs[players.pair()] += 1;
            if let Some(verdict) = sprt.verdict(sprt.llr(pairs)) {
                return verdict;
            }
        }
    }

    #[test]
    fn errors_come_at_the_rates_asked_for() {
        const TESTS: usize = 800;
        let sprt: Sprt = "0,50,0.05,0.15".parse().unwrap();
        let cases = [(0.0, Hypothesis::H1, 0.025..0.065), (50.0, Hypothesis::H0, 0.1..0.17)];
        for (elo, wrong, expected) in cases {
            let mut players = Simulation::new(elo, 0.2);
            let errors = (0..TESTS).filter(|_| run(sprt, &mut players) == wrong).count();
            assert!(expected.contains(&(errors as f64 / TESTS as f64)), "{errors} at {elo} Elo");
        }
    }

    #[test]
    fn a_large_sample_agrees_with_the_normal_approximation() {
        // N (s1 - s0) (2 mean - s0 - s1) / (2 variance), with mean 0.51 and variance 0.0549.
        let llr = "0,5".parse::<Sprt>().unwrap().llr([500, 2200, 4200, 2600, 500]);
        let step = expected_score(5.0) - 0.5;
        let normal = 10_000.0 * step * (0.02 - step) / (2.0 * 0.0549);
        assert!((llr / normal - 1.0).abs() < 0.01, "{llr} against {normal}");
    }

    #[test]
    fn a_few_like_results_decide_nothing_and_many_do() {
        let sprt: Sprt = "0,10".parse().unwrap();
        let verdict = |pairs| sprt.verdict(sprt.llr(pairs));
        assert_eq!([[0; 5], [0, 0, 0, 0, 5], [0, 0, 5, 0, 0]].map(verdict), [None; 3]);
        assert_eq!(verdict([0, 0, 0, 0, 200]), Some(Hypothesis::H1));
        assert_eq!(verdict([0, 0, 200, 0, 0]), Some(Hypothesis::H0));
    }

    #[test]
    fn senseless_bounds_are_refused() {
        for text in ["", "5", "5,0", "0,0", "0,nan", "0,1e9", "0,5,0,0.1", "0,5,0.1"] {
            assert!(text.parse::<Sprt>().is_err(), "{text}");
        }
    }
}
