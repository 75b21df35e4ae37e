//! The arithmetic of SPSA, with OpenBench's schedule.
//!
//! Each pair of games pushes every parameter at once, up or down at random, for one player, and the
//! other way for its opponent. The values then move a little towards the winner's.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};
use torre_game::mix_seed;

use super::Parameter;
use super::parameter::LEAST_WHOLE_PERTURBATION;

/// Spall's exponents, by which the steps and the perturbations shrink.
const ALPHA: f64 = 0.602;
const GAMMA: f64 = 0.101;
/// The steps start as if this share of the tune were already over, so the first are not wild.
const STABILITY: f64 = 0.1;

/// What one pair of games showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(u32, i8)", into = "(u32, i8)")]
pub(super) struct Step {
    /// From 0.
    pub(super) pair: u32,
    /// The first player's wins less its losses.
    pub(super) lead: i8,
}

impl From<(u32, i8)> for Step {
    fn from((pair, lead): (u32, i8)) -> Self {
        Self { pair, lead }
    }
}

impl From<Step> for (u32, i8) {
    fn from(step: Step) -> Self {
        (step.pair, step.lead)
    }
}

/// The parameters on their way. The seed and the steps so far decide where they are.
#[derive(Clone, Debug)]
pub(super) struct Descent {
    pub(super) parameters: Vec<Parameter>,
    pub(super) pairs: u32,
    pub(super) seed: u64,
}

/// What one pair does with one parameter.
struct Push {
    /// Added for the first player, and taken off for the second.
    offset: f64,
    /// How far a win of the first player moves the value.
    step: f64,
    /// From -0.5 to 0.5. With it, a whole number is on average what it was before rounding.
    dither: f64,
}

impl Descent {
    /// The options of the two players of `pair`.
    pub(super) fn rivals(&self, pair: u32) -> [Vec<(String, String)>; 2] {
        let pushes = self.pushes(pair);
        [1.0, -1.0].map(|sign| {
            let setting = |(it, push): (&Parameter, &Push)| {
                it.setting(it.value + sign * push.offset + push.dither)
            };
            self.parameters.iter().zip(&pushes).map(setting).collect()
        })
    }

    pub(super) fn follow(&mut self, steps: &[Step]) {
        for &step in steps {
            self.take(step);
        }
    }

    pub(super) fn take(&mut self, Step { pair, lead }: Step) {
        let pushes = self.pushes(pair);
        for (it, push) in self.parameters.iter_mut().zip(pushes) {
            it.value = (it.value + f64::from(lead) * push.step).clamp(it.min, it.max);
        }
    }

    fn pushes(&self, pair: u32) -> Vec<Push> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(mix_seed(self.seed, pair.into()));
        let progress = (f64::from(pair) + 1.0) / f64::from(self.pairs);
        let widening = progress.powf(-GAMMA);
        let boldness = ((STABILITY + 1.0) / (STABILITY + progress)).powf(ALPHA);
        let push = |it: &Parameter| {
            let least = if it.is_whole { LEAST_WHOLE_PERTURBATION } else { 0.0 };
            let offset =
                (it.c_end * widening).max(least) * if random.random() { 1.0 } else { -1.0 };
            let dither = if it.is_whole { random.random_range(-0.5..0.5) } else { 0.0 };
            Push { offset, step: boldness * it.r_end * it.c_end.powi(2) / offset, dither }
        };
        self.parameters.iter().map(push).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn descent(lines: &str, pairs: u32) -> Descent {
        Descent { parameters: Parameter::read_list("", lines).unwrap(), pairs, seed: 5 }
    }

    #[test]
    fn the_last_pair_uses_the_perturbation_and_the_rate_that_were_asked_for() {
        let mut descent = descent("a, float, 50, 0, 100, 4, 0.25", 1000);
        let [first, second] = descent.rivals(999).map(|it| it[0].1.parse::<f64>().unwrap());
        assert_eq!([first.min(second), first.max(second)].map(|it| it.round() as i32), [46, 54]);
        descent.take(Step { pair: 999, lead: 2 });
        assert!((descent.parameters[0].value - 50.0 - (first - 50.0) / 2.0).abs() < 1e-9);
    }

    #[test]
    fn noisy_games_lead_to_the_best_values_and_never_out_of_range() {
        let mut descent = descent("a, int, 20, 0, 100, 10, 0.005\nb, int, 5, 0, 9, 1, 0.02", 6000);
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for pair in 0..descent.pairs {
            // The best a is 70, and the best b lies beyond its range.
            let [first, second] = descent.rivals(pair).map(|options| {
                let [a, b] = [0, 1].map(|at| options[at].1.parse::<u8>().map(f64::from).unwrap());
                assert!(a <= 100.0 && b <= 9.0);
                b / 50.0 - ((a - 70.0) / 100.0).powi(2)
            });
            let mut game = || if random.random::<f64>() < 0.5 + first - second { 1 } else { -1 };
            descent.take(Step { pair, lead: game() + game() });
        }
        let [a, b] = [0, 1].map(|at| descent.parameters[at].value);
        assert!((63.0..77.0).contains(&a) && b > 8.0, "{a}, {b}");
    }
}
