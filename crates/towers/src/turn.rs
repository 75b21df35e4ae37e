//! What a team does when it is to move.

use crate::Cell;

/// One team's whole turn. `Display` and `FromStr` use `c3`, `c3d4` and `c3d4e5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    /// Puts the team's next professor on the board.
    Place(Cell),
    /// Moves onto level 3, which wins.
    Climb {
        /// The cell left.
        from: Cell,
        /// The cell reached.
        to: Cell,
    },
    /// Moves, then builds.
    Step {
        /// The cell left.
        from: Cell,
        /// The cell reached.
        to: Cell,
        /// The cell raised by one level.
        build: Cell,
    },
}

impl Turn {
    /// The cell that the professor leaves; none in a placement.
    pub const fn from(self) -> Option<Cell> {
        match self {
            Self::Place(_) => None,
            Self::Climb { from, .. } | Self::Step { from, .. } => Some(from),
        }
    }

    /// The cell where the professor ends.
    pub const fn to(self) -> Cell {
        match self {
            Self::Place(to) | Self::Climb { to, .. } | Self::Step { to, .. } => to,
        }
    }

    /// The cell that is raised, if any.
    pub const fn build(self) -> Option<Cell> {
        match self {
            Self::Step { build, .. } => Some(build),
            Self::Place(_) | Self::Climb { .. } => None,
        }
    }
}
