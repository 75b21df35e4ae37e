//! Any game with one variant in the arena.

use std::any::Any;
use std::marker::PhantomData;

use torre_engine::Playable;
use torre_game::ReadError;
use torre_games::{GameFile, GameName, Listed, Setup};
use torre_remote::{HttpBot, PlayerSpec, RemoteError, Timeouts};

use crate::{Discipline, Entrant, openings};

/// A listed game from its usual start, with no choice of variant.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usual<G>(PhantomData<G>);

/// Towers, refereed as in its tournament. Any `http://` or `https://` address is a player.
pub type Towers = Usual<torre_towers::Position>;

impl<G: Listed + Playable> Discipline for Usual<G> {
    type Game = G;

    const SIDES: [&'static str; 2] = G::SIDES;
    /// In Towers one professor of each team: the games vary, and every player must still place one.
    const RANDOM_PLIES: u32 = 2;
    const MAX_PLIES: Option<u32> = None;
    const HAS_DRAWS: bool = G::HAS_DRAWS;

    fn start(&self, line: Option<&str>, seed: u64) -> Result<G, String> {
        let Some(line) = line else { return Ok(G::default().fresh(seed)) };
        Ok(G::default().read_position(line).map_err(|error| error.to_string())?.0)
    }

    fn ends_of_games(&self, text: &str) -> Option<Vec<Result<String, ReadError>>> {
        GameFile::is_known(text).then(|| openings::ends_of_games::<G>(text, Setup::new(G::GAME)))?
    }

    fn outsider(
        &self,
        spec: &PlayerSpec,
        timeouts: Timeouts,
    ) -> Result<Option<Entrant<G>>, RemoteError> {
        if G::GAME != GameName::Towers || !HttpBot::is_named_by(spec) {
            return Ok(None);
        }
        let bot = HttpBot::connect(spec, timeouts)?;
        let entrant = Entrant::new(spec.kind(), move || Ok(Box::new(bot.clone()))).unpaced();
        // `G` is Towers here, which the compiler cannot see.
        Ok((Box::new(entrant) as Box<dyn Any>).downcast().ok().map(|entrant| *entrant))
    }
}
