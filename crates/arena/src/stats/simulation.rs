//! Two players of known strength, for testing the formulas.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Pentanomial;

const DRAW_RATE: f64 = 0.2;

pub(super) struct Simulation {
    score: f64,
    /// What the opening adds to the first side's expected score.
    bias: f64,
    random: Xoshiro256PlusPlus,
}

impl Simulation {
    pub(super) fn new(elo: f64, bias: f64) -> Self {
        // The Elo curve is written out here so that a mistake in the real one cannot cancel.
        let odds = (elo * 10_f64.ln() / 400.0).exp();
        Self { score: odds / (odds + 1.0), bias, random: Xoshiro256PlusPlus::seed_from_u64(1) }
    }

    /// The half points from one pair.
    pub(super) fn pair(&mut self) -> usize {
        let mut game = |score: f64| {
            let luck: f64 = self.random.random();
            usize::from(luck < score - DRAW_RATE / 2.0)
                + usize::from(luck < score + DRAW_RATE / 2.0)
        };
        game(self.score + self.bias) + game(self.score - self.bias)
    }

    pub(super) fn pairs(&mut self, count: usize) -> Pentanomial {
        let mut pairs = [0; 5];
        for _ in 0..count {
            pairs[self.pair()] += 1;
        }
        pairs
    }
}
