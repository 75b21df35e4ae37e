//! Who won a game, and how it ended.

use std::fmt;

use serde::de::value::{Error, StrDeserializer};
use serde::{Deserialize, Serialize};

use crate::{Ending, Outcome, Side};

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
    /// The result with this winner; a draw for none.
    pub fn won_by(winner: Option<Side>) -> Self {
        winner.map_or(Self::Draw, |side| [Self::FirstWins, Self::SecondWins][side.index()])
    }

    /// The result that [`GameResult::notation`] writes so.
    pub fn named(text: &str) -> Option<Self> {
        [Self::FirstWins, Self::Draw, Self::SecondWins].into_iter().find(|it| it.notation() == text)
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
        Side::ALL.into_iter().find(|&side| self == Self::won_by(Some(side)))
    }

    /// 2 if `side` won, 1 for a draw and 0 if it lost.
    pub fn half_points(self, side: Side) -> usize {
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
    /// The loser's answer was an HTTP error.
    HttpError,
    /// The loser wrote more than any answer needs.
    Flood,
    /// The loser gave up.
    Resignation,
    /// The players agreed to a draw.
    Agreement,
    /// A rule of the game ended it.
    #[serde(untagged)]
    Rule(Ending),
}

impl Termination {
    /// The name that JSON has for it, such as `illegal_move`.
    pub fn name(self) -> String {
        fmt::from_fn(|f| self.serialize(f)).to_string()
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::deserialize(StrDeserializer::<Error>::new(name)).ok()
    }

    /// The nearest of the values that the PGN standard gives the `Termination` tag.
    pub(super) fn standard_name(self) -> &'static str {
        match self {
            Self::Rule(_) | Self::Resignation | Self::Agreement => "normal",
            Self::Time => "time forfeit",
            Self::Silence | Self::Crash | Self::HttpError => "abandoned",
            Self::AdjudicatedWin | Self::AdjudicatedDraw | Self::LengthCap => "adjudication",
            Self::IllegalMove | Self::Flood => "rules infraction",
        }
    }
}

impl fmt::Display for Termination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Rule(ending) => return ending.fmt(f),
            Self::AdjudicatedWin => "adjudicated win",
            Self::AdjudicatedDraw => "adjudicated draw",
            Self::LengthCap => "length cap",
            Self::Resignation => "resignation",
            Self::Agreement => "agreement",
            Self::Time => "forfeit: time",
            Self::Silence => "forfeit: silence",
            Self::Crash => "forfeit: crash",
            Self::IllegalMove => "forfeit: illegal move",
            Self::HttpError => "forfeit: HTTP error",
            Self::Flood => "forfeit: flood of output",
        })
    }
}

/// How a game ended, by its rules or otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = Verdict))]
pub struct GameEnd {
    /// Who won; nobody in a draw.
    #[cfg_attr(feature = "openapi", schema(required))]
    pub winner: Option<Side>,
    /// What ended it, such as `checkmate`, `time` or `resignation`.
    #[serde(rename = "reason")]
    #[cfg_attr(feature = "openapi", schema(value_type = String))]
    pub termination: Termination,
}

impl From<Outcome> for GameEnd {
    fn from(outcome: Outcome) -> Self {
        Self { winner: outcome.winner, termination: Termination::Rule(outcome.ending) }
    }
}
