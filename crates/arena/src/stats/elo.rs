//! An Elo difference, its margin and the likelihood of superiority.

use std::f64::consts::SQRT_2;
use std::fmt;

use serde::Serialize;

use super::{NORMALISED_ELO_PER_SIGMA, Pentanomial, elo_of, mean_and_variance};

/// 95% of a normal distribution lies within so many standard errors of its mean.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;
/// What a 95% interval leaves out on each side.
const TAIL: f64 = 0.025;

/// A match in which one player took every point, so that its Elo has only a bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Sweep {
    /// Every game was won: the estimate is a lower bound.
    Won,
    /// Every game was lost: the estimate is an upper bound.
    Lost,
}

/// How much stronger a player is than its opponents. Every number is finite.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The share of the points, from 0 to 1.
    pub score: f64,
    /// The difference on the logistic Elo scale. After a sweep, what it would be had one more
    /// game been drawn.
    pub elo: f64,
    /// Half the width of the 95% interval.
    pub elo_margin: f64,
    /// The likelihood of superiority, from 0 to 1.
    pub los: f64,
    /// Whether `elo` is only a bound.
    pub sweep: Option<Sweep>,
}

impl Estimate {
    /// The estimate from whole pairs, and from the losses, draws and wins in games whose partner
    /// was not played, which count as half a pair each. With no games it is all zeros and halves.
    pub fn new(pairs: Pentanomial, lone: [u64; 3]) -> Self {
        let mut weights = pairs.map(|count| count as f64);
        for (half_points, count) in lone.into_iter().enumerate() {
            weights[2 * half_points] += count as f64 / 2.0;
        }
        let count: f64 = weights.iter().sum();
        if count == 0.0 {
            return Self { score: 0.5, elo: 0.0, elo_margin: 0.0, los: 0.5, sweep: None };
        }
        let (score, variance) = mean_and_variance(weights);
        let error = if variance > 0.0 { (variance / count).sqrt() } else { unseen(score, count) };

        let sweep = match score {
            1.0 => Some(Sweep::Won),
            0.0 => Some(Sweep::Lost),
            _ => None,
        };
        let edge = 0.5 / (2.0 * count + 1.0);
        let elo = |score: f64| elo_of(score.clamp(edge, 1.0 - edge));
        let width = elo(score + Z_95 * error) - elo(score - Z_95 * error);
        Self {
            score,
            elo: elo(score),
            elo_margin: if sweep.is_some() { width } else { width / 2.0 },
            los: libm::erfc((0.5 - score) / error / SQRT_2) / 2.0,
            sweep,
        }
    }
}

/// The normalised Elo of `pairs` and its 95% margin, unless they all ended alike.
pub(crate) fn normalised_elo(pairs: Pentanomial) -> Option<[f64; 2]> {
    let (score, variance) = mean_and_variance(pairs.map(|count| count as f64));
    let margin = Z_95 / (pairs.iter().sum::<u64>() as f64).sqrt();
    let sigmas = [(score - 0.5) / variance.sqrt(), margin];
    (variance > 0.0).then(|| sigmas.map(|sigmas| sigmas * NORMALISED_ELO_PER_SIGMA))
}

/// The standard error when all pairs ended alike, which is not zero: another result could be as
/// common as `share` and still have gone unseen.
fn unseen(score: f64, pairs: f64) -> f64 {
    let share = 1.0 - TAIL.powf(1.0 / pairs);
    share * score.max(1.0 - score) / Z_95
}

impl fmt::Display for Estimate {
    /// `+12.3 ± 8.0`, or after a sweep `> +645`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.sweep {
            Some(Sweep::Won) => format!("> {:+.0}", self.elo),
            Some(Sweep::Lost) => format!("< {:+.0}", self.elo),
            None => format!("{:+.1} ± {:.1}", self.elo, self.elo_margin),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::simulation::Simulation;
    use super::*;

    #[test]
    fn a_worked_example() {
        // The mean is 0.55 and the variance 0.06, so the standard error is 0.0244949.
        let estimate = Estimate::new([5, 15, 45, 25, 10], [0; 3]);
        assert_eq!(estimate.to_string(), "+34.9 ± 33.8");
        assert!((estimate.los - 0.979_39).abs() < 1e-5, "{estimate:?}");
        // 0.05 / sqrt(2 * 0.06) * 800 / ln 10, and 1.96 / sqrt(2 * 100) of the same scale.
        assert_eq!(normalised_elo([5, 15, 45, 25, 10]).unwrap().map(|it| it as i32), [50, 48]);
        assert_eq!([[0; 5], [0, 0, 9, 0, 0]].map(normalised_elo), [None; 2]);
    }

    #[test]
    fn results_without_spread_stay_finite_and_uncertain() {
        assert_eq!(Estimate::new([0, 0, 0, 0, 10], [0; 3]).to_string(), "> +645");
        assert_eq!(Estimate::new([0; 5], [1, 0, 0]).to_string(), "< -191");
        for (kind, count) in (0..5).flat_map(|kind| [1, 2, 1 << 40].map(|count| (kind, count))) {
            let mut pairs = [0; 5];
            pairs[kind] = count;
            let Estimate { elo, elo_margin, los, .. } = Estimate::new(pairs, [0; 3]);
            assert!(elo.is_finite() && elo_margin.is_finite() && elo_margin > 0.0, "{pairs:?}");
            assert!((0.0..=1.0).contains(&los));
        }
    }

    #[test]
    fn the_margin_holds_the_true_strength_in_95_matches_of_100() {
        const MATCHES: usize = 2_000;
        for (elo, bias) in [(0.0, 0.0), (60.0, 0.3), (-150.0, 0.1)] {
            let mut players = Simulation::new(elo, bias);
            let estimates = (0..MATCHES).map(|_| Estimate::new(players.pairs(100), [0; 3]));
            let hits = estimates.filter(|found| (found.elo - elo).abs() <= found.elo_margin);
            let share = hits.count() as f64 / MATCHES as f64;
            assert!((0.93..0.97).contains(&share), "{share} at {elo} Elo");
        }
    }

    #[test]
    fn equal_players_look_superior_as_often_as_the_likelihood_says() {
        let mut players = Simulation::new(0.0, 0.3);
        let likelihoods = (0..2_000).map(|_| Estimate::new(players.pairs(100), [0; 3]).los);
        let alarms = likelihoods.filter(|&los| los > 0.9).count();
        assert!((160..240).contains(&alarms), "{alarms} of 2000");
    }
}
