//! The player that knows nothing.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use torre_game::{Choice, Game, Player, PlayerError, Report, Request};

/// Chooses uniformly among the legal moves.
pub(crate) struct RandomPlayer(Xoshiro256PlusPlus);

impl RandomPlayer {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }
}

impl<G: Game> Player<G> for RandomPlayer {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        *self = Self::new(seed);
        Ok(())
    }

    fn choose(
        &mut self,
        request: Request<'_, G>,
        _: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Choice<G::Move>, PlayerError> {
        let moves = request.candidates()?;
        Ok(Choice::bare(moves[self.0.random_range(0..moves.len())]))
    }
}
