//! Towers in the arena.

use torre_remote::{HttpBot, PlayerSpec, RemoteError, Timeouts};
use torre_towers::{NotationError, Position};

use crate::{Discipline, Entrant};

/// Towers, refereed as in its tournament. Any `http://` or `https://` address is a player.
#[derive(Clone, Copy, Debug, Default)]
pub struct Towers;

impl Discipline for Towers {
    type Game = Position;

    const SIDES: [&'static str; 2] = ["Team 1", "Team 2"];
    /// One professor of each team: the games vary, and every player must still place one.
    const RANDOM_PLIES: u32 = 2;
    const MAX_PLIES: Option<u32> = None;
    const HAS_DRAWS: bool = false;

    fn start(&self, line: Option<&str>, _seed: u64) -> Result<Position, String> {
        let position = line.map_or(Ok(Position::default()), str::parse);
        position.map_err(|error: NotationError| error.to_string())
    }

    fn outsider(
        &self,
        spec: &PlayerSpec,
        timeouts: Timeouts,
    ) -> Result<Option<Entrant<Position>>, RemoteError> {
        let bot =
            HttpBot::is_named_by(spec).then(|| HttpBot::connect(spec, timeouts)).transpose()?;
        Ok(bot.map(|bot| Entrant::new(spec.kind(), move || Ok(Box::new(bot.clone()))).unpaced()))
    }
}
