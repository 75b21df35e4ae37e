//! The kinds of built-in player.

use std::fmt;

/// A kind of built-in player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ai {
    /// Alpha-beta with a trained network.
    Ensemble,
    /// Alpha-beta with a hand-written evaluation.
    Basic,
    /// The mean of random games after each move.
    MonteCarlo,
    /// A tree grown from random games.
    Mcts,
    /// Any legal move.
    Random,
    /// A typical Towers tournament entry, two plies deep.
    Minimax2,
    /// Orthodox chess as a person of a given rating plays it.
    Rated,
}

impl Ai {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Ensemble,
        Self::Basic,
        Self::Rated,
        Self::MonteCarlo,
        Self::Mcts,
        Self::Random,
        Self::Minimax2,
    ];

    /// The name, as the `AI` option spells it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Ensemble => "Ensemble",
            Self::Basic => "Basic",
            Self::MonteCarlo => "MonteCarlo",
            Self::Mcts => "Mcts",
            Self::Random => "Random",
            Self::Minimax2 => "Minimax2",
            Self::Rated => "Rated",
        }
    }

    /// The kind with this name, in any case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|ai| ai.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Ai {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
