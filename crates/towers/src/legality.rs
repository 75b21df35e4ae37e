//! Why a turn that someone proposes is not allowed.

use torre_game::Game;

use crate::{Cell, DOME, Position, Turn, WINNING_LEVEL};

/// The rule that a turn breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalTurn {
    /// Any turn after the end.
    #[error("the game is over")]
    GameOver,
    /// A move while professors are still to be placed.
    #[error("a professor must be placed first")]
    MustPlace,
    /// A placement after all four.
    #[error("every professor is already placed")]
    MustMove,
    /// A move from a cell where the team has nobody.
    #[error("the team to move has no professor on {0}")]
    NoProfessor(Cell),
    /// A move or a build that does not go next door.
    #[error("{to} is not next to {from}")]
    NotAdjacent {
        /// Where the professor stands.
        from: Cell,
        /// Where the professor would move or build.
        to: Cell,
    },
    /// A placement, a move or a build where someone stands.
    #[error("a professor stands on {0}")]
    Occupied(Cell),
    /// A move or a build on level 4.
    #[error("{0} is already at level 4")]
    Dome(Cell),
    /// A move up by two levels or more.
    #[error("{to} is more than one level above {from}")]
    TooHigh {
        /// The cell left.
        from: Cell,
        /// The cell out of reach.
        to: Cell,
    },
    /// A move that does not win, with no build.
    #[error("a move that does not win must be followed by a build")]
    MustBuild,
}

impl Position {
    /// The legal turn that `turn` means: itself, less any build after a winning climb.
    ///
    /// # Errors
    /// With the first rule that it breaks.
    pub fn check(&self, turn: Turn) -> Result<Turn, IllegalTurn> {
        if self.outcome(&[]).is_some() {
            return Err(IllegalTurn::GameOver);
        }
        match (turn.from(), self.board.is_placing()) {
            (None, true) => self.check_free(turn.to()).map(|()| turn),
            (None, false) => Err(IllegalTurn::MustMove),
            (Some(_), true) => Err(IllegalTurn::MustPlace),
            (Some(from), false) => self.check_move(from, turn.to(), turn.build()),
        }
    }

    fn check_move(&self, from: Cell, to: Cell, build: Option<Cell>) -> Result<Turn, IllegalTurn> {
        if !self.board.ours.contains(from) {
            return Err(IllegalTurn::NoProfessor(from));
        }
        check_adjacent(from, to)?;
        self.check_free(to)?;
        if self.level(to) > self.level(from) + 1 {
            return Err(IllegalTurn::TooHigh { from, to });
        }
        if self.level(to) == WINNING_LEVEL {
            return Ok(Turn::Climb { from, to });
        }
        let build = build.ok_or(IllegalTurn::MustBuild)?;
        check_adjacent(to, build)?;
        if build != from {
            self.check_free(build)?;
        }
        Ok(Turn::Step { from, to, build })
    }

    fn check_free(&self, cell: Cell) -> Result<(), IllegalTurn> {
        if self.board.free().contains(cell) {
            Ok(())
        } else if self.level(cell) == DOME {
            Err(IllegalTurn::Dome(cell))
        } else {
            Err(IllegalTurn::Occupied(cell))
        }
    }
}

fn check_adjacent(from: Cell, to: Cell) -> Result<(), IllegalTurn> {
    if from.neighbours().contains(to) { Ok(()) } else { Err(IllegalTurn::NotAdjacent { from, to }) }
}
