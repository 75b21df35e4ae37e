//! What the Monte Carlo players need of a game.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use torre_game::Game;

/// Playouts score in whole pawns or levels, and reports in hundredths.
pub(super) const HUNDREDTHS: i32 = 100;

/// A game that can be played at random.
pub(crate) trait Sampled: Game {
    /// The playouts for this position's rules, built for the CPU.
    fn playouts(&self) -> Box<dyn Playouts<Self>>;
}

/// The imaginary games of one set of rules.
pub(crate) trait Playouts<G: Game>: Sync {
    /// Plays `mv` and then up to `plies` random plies, once for each of `scores`, and writes there
    /// how each game ended for the side that played `mv`. Gives the number of random plies played.
    fn sample(&self, from: &G, mv: G::Move, plies: u32, dice: &mut Dice, scores: &mut [i32])
    -> u64;
}

/// The source of every random choice in a playout.
#[derive(Clone)]
pub(crate) struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub(super) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A number below `bound`, with no branch. Its bias is under one part in 2^32.
    #[inline(always)]
    pub(super) fn below(&mut self, bound: u32) -> u32 {
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u32
    }
}
