//! What a data file holds, and how it was made.

use std::io;

use serde::{Deserialize, Serialize};
use torre_arena::Shard;
use torre_game::text::quoted;
use torre_games::Facts;

use super::{SIGNATURE, VERSION, frame};
use crate::Harvest;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) game: String,
    /// Everything that decides the games. A resumed run must have the same.
    pub(crate) recipe: Facts,
}

/// When a whole run ends: at so many games or so many positions, whichever comes first.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Goal {
    pub(crate) games: Option<u64>,
    pub(crate) positions: Option<u64>,
}

impl Goal {
    /// How much of its share a `shard` with this `harvest` has done; 1 or more if it is finished.
    pub(crate) fn progress(self, shard: Shard, harvest: Harvest) -> Option<f64> {
        let counts = [(harvest.games, self.games), (harvest.positions, self.positions)];
        let done = |(count, goal): (u64, Option<u64>)| match shard.share_of(goal?) {
            0 => Some(1.0),
            due => Some(count as f64 / due as f64),
        };
        counts.into_iter().filter_map(done).reduce(f64::max)
    }
}

impl Header {
    pub(super) const SHARD: &str = "shard";
    const GOALS: [&str; 2] = ["goal in games", "goal in positions"];

    /// Only a true shard stores its goal, by which a merge knows that it is finished. A whole run
    /// can so be extended.
    pub(crate) fn set_shard(&mut self, shard: Shard, goal: Goal) {
        self.recipe.insert(Self::SHARD.to_owned(), shard.to_string());
        for (name, goal) in Self::GOALS.into_iter().zip([goal.games, goal.positions]) {
            match goal.filter(|_| !shard.is_whole()) {
                Some(goal) => self.recipe.insert(name.to_owned(), goal.to_string()),
                None => self.recipe.remove(name),
            };
        }
    }

    pub(super) fn shard(&self) -> Result<Shard, &'static str> {
        let shard = self.recipe.get(Self::SHARD).and_then(|text| text.parse().ok());
        shard.ok_or("not a shard of a generate run")
    }

    pub(super) fn goal(&self) -> Goal {
        let [games, positions] = Self::GOALS.map(|name| self.recipe.get(name)?.parse().ok());
        Goal { games, positions }
    }

    /// The first way in which this run is not the `wanted` one.
    pub(super) fn difference(&self, wanted: &Self) -> Option<String> {
        if self.game != wanted.game {
            return Some(format!("its game is {}", quoted(&self.game)));
        }
        let mut names = self.recipe.keys().chain(wanted.recipe.keys());
        let name = names.find(|&name| self.recipe.get(name) != wanted.recipe.get(name))?;
        let value = |header: &Self| {
            header.recipe.get(name).map_or("unset".to_owned(), |value| quoted(value))
        };
        Some(format!("its {name} is {}, not {}", value(self), value(wanted)))
    }

    /// The start of a file, up to its first game.
    pub(crate) fn to_file_start(&self) -> io::Result<Vec<u8>> {
        let header = frame::wrap(&serde_json::to_vec(self)?)?;
        Ok([&SIGNATURE[..], &VERSION.to_le_bytes(), &header].concat())
    }
}
