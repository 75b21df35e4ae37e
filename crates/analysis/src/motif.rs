//! The kinds of thing that a bad move allows or misses.

use serde::{Deserialize, Serialize};
use torre_messages::{Language, Message, tr};

/// A kind of tactic or of weakness. In JSON, those of chess tactics are lichess's puzzle themes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Motif {
    /// A forced mate.
    Mate,
    /// A mate on the first rank, of a king behind its own pieces.
    BackRankMate,
    /// A piece that can be taken for nothing.
    HangingPiece,
    /// One piece attacks two.
    Fork,
    /// A piece cannot move without exposing a greater one.
    Pin,
    /// A piece must move, and exposes a lesser one.
    Skewer,
    /// A piece moves out of the way of another's attack.
    DiscoveredAttack,
    /// Two pieces give check at once.
    DoubleCheck,
    /// An attacked piece has no safe square.
    TrappedPiece,
    /// A defender is taken.
    CapturingDefender,
    /// A defender is drawn away.
    Deflection,
    /// A pawn promotes.
    Promotion,
    /// The king loses its shelter, or comes under attack.
    KingSafety,
    /// Pawns are doubled or isolated.
    PawnStructure,
    /// A pawn becomes passed, or a passed one runs.
    PassedPawn,
    /// A piece, or in Towers a professor, is left with nowhere to go.
    ShutIn,
    /// In Towers, a win that cannot be stopped.
    ForcedWin,
    /// In Towers, a step up.
    Climb,
    /// In Towers, a build that would have stopped a climb.
    Cap,
}

impl Motif {
    /// The name for people, with a capital.
    pub fn name(self, language: Language) -> String {
        tr!(language, motif, motif = format!("{self:?}"))
    }
}

/// What is wrong with a bad move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// Words that follow the move, such as `allows mate in 2`.
    pub reason: Message,
    /// What the move allows the opponent.
    pub allowed: Vec<Motif>,
    /// What the best move would have done.
    pub missed: Vec<Motif>,
}

impl Explanation {
    /// A reason with no motif.
    pub fn new(reason: Message) -> Self {
        Self { reason, allowed: Vec::new(), missed: Vec::new() }
    }

    /// The same, with `motif` among what is allowed.
    pub fn allowing(mut self, motif: Motif) -> Self {
        self.allowed.push(motif);
        self
    }

    /// The same, with `motif` among what is missed.
    pub fn missing(mut self, motif: Motif) -> Self {
        self.missed.push(motif);
        self
    }
}
