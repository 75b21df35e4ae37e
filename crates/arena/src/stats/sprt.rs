//! The sequential probability ratio test, which plays only as many games as the answer needs.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use torre_game::text::quoted;

use super::{NORMALISED_ELO_PER_SIGMA, PAIR_SCORES, Pentanomial};
use super::{expected_score, mean_and_variance};
use crate::ArenaError;

const USUAL_ERROR_RATE: f64 = 0.05;
const GREATEST_ELO: f64 = 1_000.0;
/// Beyond this, the search for the likeliest distribution has nowhere to start.
const GREATEST_NORMALISED_ELO: f64 = 100.0;
const BISECTIONS: u32 = 40;
const REFINEMENTS: u32 = 10;
/// What a kind of pair that has not been seen counts for, since it may yet come.
const UNSEEN: f64 = 1e-3;

/// One of the two answers of an [`Sprt`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
    /// The first player's lead is nearer the lower bound, or below it.
    H0,
    /// Its lead is nearer the upper bound, or above it.
    H1,
}

/// What the bounds of an [`Sprt`] measure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EloModel {
    /// The expected score.
    #[default]
    Logistic,
    /// The lead in standard deviations, so that a test takes as many games at any rate of draws.
    Normalised,
}

/// `ELO0,ELO1[,ALPHA,BETA]`: a test between two leads of the first player.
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
    /// The scale of the leads.
    #[serde(default)]
    pub model: EloModel,
}

impl Sprt {
    /// The same test with its bounds on another scale.
    ///
    /// # Errors
    /// If they are too large for it.
    pub fn with_model(self, model: EloModel) -> Result<Self, ArenaError> {
        if model == EloModel::Normalised && self.elo1.max(-self.elo0) > GREATEST_NORMALISED_ELO {
            let most = GREATEST_NORMALISED_ELO;
            return Err(ArenaError::Usage(format!("normalised bounds must be within {most} of 0")));
        }
        Ok(Self { model, ..self })
    }

    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    /// The log-likelihood ratio of H1 to H0. Each stands for the distribution of pair results
    /// that fits `pairs` best among those with its lead, so no rate of draws is assumed.
    pub fn llr(&self, pairs: Pentanomial) -> f64 {
        let misfit = |elo| match self.model {
            EloModel::Logistic => {
                let gaps = PAIR_SCORES.map(|score| score - expected_score(elo));
                Fit::with_zero_mean(pairs.map(|count| count as f64), gaps).misfit()
            }
            EloModel::Normalised => Fit::with_lead(pairs, elo / NORMALISED_ELO_PER_SIGMA).misfit(),
        };
        misfit(self.elo0) - misfit(self.elo1)
    }

    /// The hypothesis to accept at this ratio, if either.
    pub fn verdict(&self, llr: f64) -> Option<Hypothesis> {
        let [lower, upper] = self.bounds();
        (llr <= lower).then_some(Hypothesis::H0).or((llr >= upper).then_some(Hypothesis::H1))
    }
}

/// The likeliest distribution of pair results under which some function of them, the `gaps`,
/// averages zero. By Lagrange, it divides the count of each result by `1 + tilt * gap`.
struct Fit {
    counts: [f64; 5],
    gaps: [f64; 5],
    tilt: f64,
}

impl Fit {
    /// The right tilt makes the misfit greatest. That is concave, so bisection on its slope finds it.
    fn with_zero_mean(counts: [f64; 5], gaps: [f64; 5]) -> Self {
        let pole = |pick: fn(f64, f64) -> f64| -1.0 / gaps.into_iter().fold(0.0, pick);
        let (mut low, mut high) = (pole(f64::max), pole(f64::min));
        for _ in 0..BISECTIONS {
            let fit = Self { counts, gaps, tilt: f64::midpoint(low, high) };
            let slope: f64 = fit.weights().iter().zip(gaps).map(|(weight, gap)| weight * gap).sum();
            if slope > 0.0 { low = fit.tilt } else { high = fit.tilt }
        }
        Self { counts, gaps, tilt: f64::midpoint(low, high) }
    }

    /// The fit whose mean is `sigmas` standard deviations above a half. That condition is not
    /// linear, so each round takes its tangent at the last fit (Van den Bergh's method).
    fn with_lead(pairs: Pentanomial, sigmas: f64) -> Self {
        let counts = pairs.map(|count| (count as f64).max(UNSEEN));
        let refine = |weights: [f64; 5]| {
            let (mean, variance) = mean_and_variance(weights);
            let deviation = |x: f64| (variance + (x - mean).powi(2)) / (2.0 * variance.sqrt());
            Self::with_zero_mean(counts, PAIR_SCORES.map(|x| x - 0.5 - sigmas * deviation(x)))
        };
        (1..REFINEMENTS).fold(refine([1.0; 5]), |fit, _| refine(fit.weights()))
    }

    fn weights(&self) -> [f64; 5] {
        std::array::from_fn(|kind| self.counts[kind] / (1.0 + self.tilt * self.gaps[kind]))
    }

    /// The log-likelihood that the condition costs.
    fn misfit(&self) -> f64 {
        let terms = self.counts.iter().zip(self.gaps);
        terms.map(|(count, gap)| count * (self.tilt * gap).ln_1p()).sum()
    }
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
        Ok(Self { elo0, elo1, alpha, beta, model: EloModel::Logistic })
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{},{}", self.elo0, self.elo1, self.alpha, self.beta)?;
        f.write_str(if self.model == EloModel::Normalised { " normalised" } else { "" })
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
    fn normalised_ratios_are_those_that_fastchess_gives() {
        for (bounds, pairs, expected) in [
            ("0,2", [365, 16_618, 36_229, 16_974, 390], 2.25),
            ("-1.75,0.25", [127, 4883, 10_712, 5150, 104], 3.01),
            ("0,5", [0, 0, 0, 0, 5550], 111.82),
        ] {
            let sprt = bounds.parse::<Sprt>().unwrap().with_model(EloModel::Normalised).unwrap();
            assert!((sprt.llr(pairs) / expected - 1.0).abs() < 0.01, "{}", sprt.llr(pairs));
        }
    }

    #[test]
    fn the_widest_normalised_test_is_finite_on_any_start() {
        let normalised =
            |text: &str| text.parse::<Sprt>().unwrap().with_model(EloModel::Normalised);
        let sprt = normalised("-100,100").unwrap();
        for kinds in 0..4_u64.pow(5) {
            let pairs = [0, 2, 4, 6, 8].map(|shift| [0, 1, 7, 5000][(kinds >> shift) as usize % 4]);
            let reversed = std::array::from_fn(|kind| pairs[4 - kind]);
            let (llr, mirrored) = (sprt.llr(pairs), sprt.llr(reversed));
            assert!((llr + mirrored).abs() <= 0.01 * llr.abs().max(1.0), "{pairs:?}: {llr}");
        }
        assert!(normalised("0,101").is_err());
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
