//! The four rule sets.

use std::fmt;

use crate::Role;

/// Which special moves exist.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// All of them.
    #[default]
    Standard,
    /// No en passant, and promotion to a queen only.
    Simple,
    /// No castling.
    Malakh,
    /// No castling, double step or en passant.
    Plain,
}

impl Rules {
    /// Every rule set.
    pub const ALL: &[Self] = &[Self::Standard, Self::Simple, Self::Malakh, Self::Plain];

    /// The name, as the `Rules` option spells it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Standard => "Standard",
            Self::Simple => "Simple",
            Self::Malakh => "Malakh",
            Self::Plain => "Plain",
        }
    }

    /// The rule set with this name, in any case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|rules| rules.name().eq_ignore_ascii_case(name))
    }

    /// Whether kings may castle.
    #[inline(always)]
    pub const fn has_castling(self) -> bool {
        matches!(self, Self::Standard | Self::Simple)
    }

    /// Whether a Classic pawn's first move may be two squares.
    #[inline(always)]
    pub const fn has_double_step(self) -> bool {
        !matches!(self, Self::Plain)
    }

    /// Whether that double step can be taken in passing.
    #[inline(always)]
    pub const fn has_en_passant(self) -> bool {
        matches!(self, Self::Standard | Self::Malakh)
    }

    /// What a pawn may become.
    #[inline(always)]
    pub const fn promotions(self) -> &'static [Role] {
        match self {
            Self::Simple => &[Role::Queen],
            _ => &[Role::Queen, Role::Knight, Role::Rook, Role::Bishop],
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
