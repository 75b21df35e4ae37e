//! What a game tells the arena about itself.

use torre_engine::Playable;
use torre_game::{GameResult, History, ReadError};
use torre_games::{Facts, MatchLine};
use torre_remote::{PlayerSpec, RemoteError, Timeouts};

use crate::{ArenaError, Entrant, Manifest};

/// A game as it is played in the arena: its start positions, outside players and records.
pub trait Discipline: Sync {
    /// The game's positions.
    type Game: Playable;

    /// What the first and the second side are called.
    const SIDES: [&'static str; 2];
    /// How many random moves open a game that has no opening from a file.
    const RANDOM_PLIES: u32;
    /// The length at which a game is drawn, unless the match sets its own.
    const MAX_PLIES: Option<u32>;
    /// Whether the game knows draws, so that one can be adjudicated.
    const HAS_DRAWS: bool;
    /// The file beside `games.jsonl` for the game's own record format, if it has one.
    const TRANSCRIPT: Option<&'static str> = None;

    /// The position that `line` of an openings file gives, or without a line the usual start.
    /// `seed` draws whatever varies between pairs of games.
    ///
    /// # Errors
    /// With the cause, if the line cannot be played.
    fn start(&self, line: Option<&str>, seed: u64) -> Result<Self::Game, String>;

    /// The position against which `line` is checked before the match.
    ///
    /// # Errors
    /// If the line cannot be played.
    fn check(&self, line: &str) -> Result<Self::Game, ArenaError> {
        self.start(Some(line), 0).map_err(ArenaError::Openings)
    }

    /// If `text` is a file of whole games, the position that each ends in, as a line for
    /// [`Discipline::start`], or else where and why that game cannot be read.
    fn ends_of_games(&self, _text: &str) -> Option<Vec<Result<String, ReadError>>> {
        None
    }

    /// The outside player that `spec` names, tried once; `None` if it is of no kind known here.
    ///
    /// # Errors
    /// If the player cannot be reached, or does not take its options.
    fn outsider(
        &self,
        _spec: &PlayerSpec,
        _patience: Timeouts,
    ) -> Result<Option<Entrant<Self::Game>>, RemoteError> {
        Ok(None)
    }

    /// The same game, in which the tablebases of `folders` end a game that they know.
    ///
    /// # Errors
    /// If they cannot be read, or the game has none.
    fn with_tablebases(self, _folders: &str) -> Result<Self, ArenaError>
    where
        Self: Sized,
    {
        Err(ArenaError::Usage("this game has no tablebases".to_owned()))
    }

    /// How `position` ends with best play, if the tablebases say.
    fn known_result(&self, _position: &Self::Game) -> Option<GameResult> {
        None
    }

    /// What tells this match from another of the same game. A resumed match must have the same.
    fn conditions(&self) -> Facts {
        Facts::new()
    }

    /// What must be known, beside its notation, to set up `start` again.
    fn setting(&self, _start: &Self::Game) -> Facts {
        Facts::new()
    }

    /// A recorded game, played again from its start.
    ///
    /// # Errors
    /// If the line is no game of this discipline.
    fn replay(&self, line: &MatchLine) -> Result<History<Self::Game>, ArenaError> {
        Ok(line.replay(self.check(&line.start)?)?)
    }

    /// One game in the format of [`Discipline::TRANSCRIPT`].
    fn transcribe(&self, _: &Manifest, _: &MatchLine, _: &History<Self::Game>) -> String {
        String::new()
    }
}
