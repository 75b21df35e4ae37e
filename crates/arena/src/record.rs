//! One finished game, as a line of `games.jsonl` holds it.

use std::fmt;

use serde::{Deserialize, Serialize};
use torre_game::{Ending, Exchange, Game, History, Score, Side};

use crate::node_limit::Searched;
use crate::{Discipline, Facts};

/// The version of every file in a match folder.
pub(crate) const FORMAT_VERSION: u32 = 1;

/// A finished game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GameRecord {
    /// The version of this format.
    pub version: u32,
    /// The game's number, from 1. Games `2n - 1` and `2n` share an opening, with sides swapped.
    pub game: u64,
    /// Who had the first and the second side, as places from 0 in the match's list of players.
    pub players: [usize; 2],
    /// Their names.
    pub names: [String; 2],
    /// Who won.
    pub result: GameResult,
    /// How the game ended.
    pub termination: Termination,
    /// What a player did wrong, if the game was forfeited.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<Forfeit>,
    /// What must be known beside `start`, such as the rules and the armies.
    #[serde(default, skip_serializing_if = "Facts::is_empty")]
    pub setting: Facts,
    /// The first position.
    pub start: String,
    /// The moves from `start` that the arena made.
    pub opening: Vec<String>,
    /// The moves that the players made after those.
    pub moves: Vec<MoveRecord>,
    /// Each side's longest wait for a move, in milliseconds, even for one that never came.
    pub slowest_ms: [f64; 2],
    /// What each side searched under its limit on nodes.
    #[serde(default, skip_serializing_if = "Searched::is_blank")]
    pub(crate) nodes: [Searched; 2],
}

impl GameRecord {
    /// The game, played again from its start.
    ///
    /// # Errors
    /// With the cause, if the record is not a game of `discipline`.
    pub fn replay<D: Discipline>(&self, discipline: &D) -> Result<History<D::Game>, String> {
        let mut history = History::new(discipline.recorded_start(self)?);
        for text in self.move_texts() {
            history.play(history.current().parse_move(text).map_err(|error| error.to_string())?);
        }
        Ok(history)
    }

    /// Every move from the start, the opening's included.
    pub(crate) fn move_texts(&self) -> impl Iterator<Item = &String> {
        self.opening.iter().chain(self.moves.iter().map(|played| &played.text))
    }

    /// Whether this version of Torre knows the record's format.
    pub fn is_readable(&self) -> bool {
        self.version == FORMAT_VERSION
    }

    /// The side that forfeited, and what it did.
    pub fn forfeited_by(&self) -> Option<(Side, &Forfeit)> {
        let forfeit = self.forfeit.as_ref()?;
        Some((forfeit.side.or_else(|| Some(!self.result.winner()?))?, forfeit))
    }
}

/// A move that a player made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MoveRecord {
    /// The move, in the notation that programs exchange.
    #[serde(rename = "move")]
    pub text: String,
    /// The mover's score, for its own side, if it gave one that is more than a bound.
    pub score: Option<Score>,
    /// The depth of its search; 0 if it gave none.
    pub depth: u32,
    /// The time that it took, in milliseconds.
    pub ms: f64,
}

/// Who won a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GameResult {
    /// The first side won.
    #[serde(rename = "1-0")]
    FirstWins,
    /// Nobody won.
    #[serde(rename = "1/2-1/2")]
    Draw,
    /// The second side won.
    #[serde(rename = "0-1")]
    SecondWins,
}

impl GameResult {
    pub(crate) fn won_by(winner: Option<Side>) -> Self {
        match winner {
            Some(Side::First) => Self::FirstWins,
            Some(Side::Second) => Self::SecondWins,
            None => Self::Draw,
        }
    }

    /// The result as PGN writes it.
    pub fn notation(self) -> &'static str {
        match self {
            Self::FirstWins => "1-0",
            Self::Draw => "1/2-1/2",
            Self::SecondWins => "0-1",
        }
    }

    /// The side that won.
    pub fn winner(self) -> Option<Side> {
        match self {
            Self::FirstWins => Some(Side::First),
            Self::SecondWins => Some(Side::Second),
            Self::Draw => None,
        }
    }

    /// 2 if `side` won, 1 for a draw and 0 if it lost.
    pub(crate) fn half_points(self, side: Side) -> usize {
        self.winner().map_or(1, |winner| if winner == side { 2 } else { 0 })
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Termination {
    /// Both players' scores showed it won.
    AdjudicatedWin,
    /// Both players' scores showed it level.
    AdjudicatedDraw,
    /// It reached the greatest length allowed.
    LengthCap,
    /// A player overstepped its time.
    Time,
    /// A player did not answer within the reply limit.
    Silence,
    /// The loser ended, or could not be reached.
    Crash,
    /// The loser's answer was not a legal move.
    IllegalMove,
    /// The loser wrote more than any answer needs.
    Flood,
    /// A rule of the game ended it.
    #[serde(untagged)]
    Rule(Ending),
}

impl fmt::Display for Termination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Rule(ending) => return ending.fmt(f),
            Self::AdjudicatedWin => "adjudicated win",
            Self::AdjudicatedDraw => "adjudicated draw",
            Self::LengthCap => "length cap",
            Self::Time => "forfeit: time",
            Self::Silence => "forfeit: silence",
            Self::Crash => "forfeit: crash",
            Self::IllegalMove => "forfeit: illegal move",
            Self::Flood => "forfeit: flood of output",
        })
    }
}

/// What the player that forfeited a game did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Forfeit {
    /// Who it was; if not given, the loser.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub side: Option<Side>,
    /// The fault, in words that follow the player's name.
    pub reason: String,
    /// The last exchange with an outside player.
    #[serde(flatten)]
    pub exchange: Option<Exchange>,
}
