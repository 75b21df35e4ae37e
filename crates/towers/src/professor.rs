//! The four workers and their teams.

use std::fmt;

use serde::{Deserialize, Serialize};
use torre_game::Side;

/// A worker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "UPPERCASE")]
pub enum Professor {
    /// The first of team 1, Turing.
    Claro,
    /// The second of team 1.
    Rey,
    /// The first of team 2, Lovelace.
    Karin,
    /// The second of team 2.
    Beatriz,
}

impl Professor {
    /// All four, in the order in which a position lists them.
    pub const ALL: [Self; 4] = [Self::Claro, Self::Rey, Self::Karin, Self::Beatriz];

    /// The two professors of a team.
    pub const fn of(team: Side) -> [Self; 2] {
        match team {
            Side::First => [Self::Claro, Self::Rey],
            Side::Second => [Self::Karin, Self::Beatriz],
        }
    }

    /// The professor's team.
    pub const fn team(self) -> Side {
        match self {
            Self::Claro | Self::Rey => Side::First,
            Self::Karin | Self::Beatriz => Side::Second,
        }
    }

    /// The professor's place in [`Professor::ALL`].
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The name as the tournament spells it.
    pub const fn name(self) -> &'static str {
        ["CLARO", "REY", "KARIN", "BEATRIZ"][self.index()]
    }

    /// Whether this is the first of a team.
    pub(crate) const fn is_senior(self) -> bool {
        matches!(self, Self::Claro | Self::Karin)
    }
}

impl fmt::Display for Professor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// 1 for the first side and 2 for the second, as notation and the tournament call them.
pub const fn team_number(team: Side) -> u8 {
    team.index() as u8 + 1
}
