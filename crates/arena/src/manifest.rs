//! What a match is, as `match.json` holds it.

use serde::{Deserialize, Serialize};
use torre_game::text::quoted;
use torre_game::{History, Notation, Record};
use torre_games::{Facts, GameName, MatchLine, Setup};
use torre_remote::conceal;

use crate::schedule::Schedule;
use crate::{ArenaError, Format, Shard, Sprt};

/// The description of a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Manifest {
    /// The version of this format.
    pub version: u32,
    /// The day on which the match began, in UTC, as `2026-01-31`.
    pub date: String,
    /// The game's name.
    pub game: String,
    /// What its first and second side are called.
    pub sides: [String; 2],
    /// The players, in the order given.
    pub players: Vec<Participant>,
    /// Which of them meet.
    pub format: Format,
    /// The games for each two players that meet.
    pub games: u32,
    /// The test that ends the match early.
    pub sprt: Option<Sprt>,
    /// The part of the match that is played here.
    #[serde(default, skip_serializing_if = "Shard::is_whole")]
    pub shard: Shard,
    /// Whatever else can change a game's course: the seed, the openings, the rules.
    pub conditions: Facts,
}

/// A player in a [`Manifest`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Participant {
    /// Its name, which no other player of the match has.
    pub name: String,
    /// Its player string.
    pub player: String,
    /// Its limits, as a player string spells them.
    pub limits: String,
    /// The SHA-256 of its program and of the files that it names, and a built-in player's release.
    #[serde(default, skip_serializing_if = "Facts::is_empty")]
    pub contents: Facts,
}

impl Manifest {
    /// The game and its variant. The armies may be `mirror` or `random`.
    ///
    /// # Errors
    /// If the game is not one of Torre's list.
    pub fn setup(&self) -> Result<Setup, ArenaError> {
        let game = GameName::named(&self.game)
            .ok_or_else(|| ArenaError::UnknownGame(self.game.clone()))?;
        Ok(Setup::new(game).with_facts(&self.conditions))
    }

    /// The record of `game`, which is that of this match's `line`, with its date and clocks.
    pub fn record<G: Notation>(&self, line: &MatchLine, game: &History<G>) -> Record<G> {
        let mut record = line.record_of(game);
        record.tags.set("Date", self.date.replace('-', "."));
        let clocks = line.players.map(|player| {
            let mut limits = self.players[player].limits.split(',');
            limits.find_map(|limit| limit.strip_prefix("tc=")).unwrap_or("-")
        });
        for (player, clock) in G::PLAYER_TAGS.into_iter().zip(clocks) {
            let player = if clocks[0] == clocks[1] { "" } else { player };
            record.tags.set(&format!("{player}TimeControl"), clock);
        }
        record
    }

    pub(crate) fn schedule(&self) -> Schedule {
        Schedule::new(self.format, self.players.len(), self.games, self.shard)
    }

    /// The test, unless this is a shard: it needs every pair in turn, and so waits for the merge.
    pub(crate) fn running_sprt(&self) -> Option<Sprt> {
        self.sprt.filter(|_| self.shard.is_whole())
    }

    /// The first reason why the games of `stored` do not belong to this match.
    pub(crate) fn difference(&self, stored: &Self) -> Option<String> {
        let (name, here, there) = self.first_difference(stored)?;
        Some(format!("it has {name} {there}, and this one has {here}"))
    }

    /// The first thing that `other` has and this match has not.
    pub(crate) fn contrast(&self, other: &Self) -> Option<String> {
        let (name, here, there) = self.first_difference(other)?;
        Some(format!("{name} {there}, not {here}"))
    }

    /// Adds what another part of the same match knows of the players' contents.
    pub(crate) fn learn_contents(&mut self, other: &Self) {
        for (own, other) in self.players.iter_mut().zip(&other.players) {
            own.contents.extend(other.contents.clone());
        }
    }

    /// Hides the passwords that a stored description may hold.
    pub(crate) fn conceal(&mut self) {
        for participant in &mut self.players {
            participant.name = conceal(&participant.name);
            participant.player = conceal(&participant.player);
        }
    }

    fn first_difference(&self, stored: &Self) -> Option<(String, String, String)> {
        self.first_other_term(stored).or_else(|| self.first_other_content(stored))
    }

    /// Only what both have recorded can be compared.
    fn first_other_content(&self, stored: &Self) -> Option<(String, String, String)> {
        self.players.iter().zip(&stored.players).zip(1..).find_map(|((own, other), number)| {
            own.contents.iter().find_map(|(role, here)| {
                let there = other.contents.get(role).filter(|&there| there != here)?;
                Some((format!("player {number}'s {role}"), quoted(here), quoted(there)))
            })
        })
    }

    fn first_other_term(&self, stored: &Self) -> Option<(String, String, String)> {
        let (here, there) = (self.identity(), stored.identity());
        let name = here.keys().chain(there.keys()).find(|&key| here.get(key) != there.get(key))?;
        let show = |facts: &Facts| facts.get(name).map_or("none".to_owned(), |value| quoted(value));
        Some((name.clone(), show(&here), show(&there)))
    }

    /// All but the date and the length, which may change between runs.
    fn identity(&self) -> Facts {
        let mut facts = self.conditions.clone();
        facts.insert("a game of".to_owned(), self.game.clone());
        facts.insert("format".to_owned(), format!("{:?}", self.format));
        facts.insert("shard".to_owned(), self.shard.to_string());
        facts.extend(self.sprt.map(|sprt| ("sprt".to_owned(), sprt.to_string())));
        for (participant, number) in self.players.iter().zip(1..) {
            facts.insert(format!("player {number}"), participant.player.clone());
            facts.insert(format!("player {number} limited to"), participant.limits.clone());
            facts.insert(format!("player {number} named"), participant.name.clone());
        }
        facts
    }
}
