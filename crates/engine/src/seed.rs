//! Where a player's random choices come from.

use torre_game::mix_seed;

use crate::Options;

impl Options {
    /// What a new player starts from: the `Seed` that was given, or else a fresh one.
    pub(crate) fn first_seed(&self) -> u64 {
        self.seed.unwrap_or_else(rand::random)
    }

    /// What a front end with no seed of its own gives to [`torre_game::Player::new_game`], so that
    /// games differ unless `Seed` was given.
    pub fn game_seed(&self) -> u64 {
        if self.seed.is_some() { 0 } else { rand::random() }
    }
}

/// The seeds of a player that keeps no other state, and so would answer a position alike for ever.
pub(crate) struct SearchSeeds {
    seed: u64,
    is_given: bool,
}

impl SearchSeeds {
    pub(crate) fn new(options: &Options) -> Self {
        Self { seed: options.first_seed(), is_given: options.seed.is_some() }
    }

    pub(crate) fn restart(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// Without a given `Seed` each search has its own, since clients need not announce a new game.
    pub(crate) fn draw(&mut self) -> u64 {
        let next = if self.is_given { self.seed } else { mix_seed(self.seed, 0) };
        std::mem::replace(&mut self.seed, next)
    }
}
