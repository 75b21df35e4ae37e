//! A position before it is checked.

use torre_game::Side;

use crate::{Board, Cell, Cells, DOME, Position, Professor, WINNING_LEVEL, team_number};

/// Anything that can be written down as a position. [`Setup::validate`] makes it one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The level of each cell, by [`Cell::index`].
    pub levels: [u8; Cell::COUNT],
    /// The cell of each professor who is placed, by [`Professor::index`].
    pub professors: [Option<Cell>; 4],
    /// The team to move.
    pub to_move: Side,
}

/// Why a [`Setup`] is not a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// A level is above 4.
    #[error("{0} has level {1}, but levels go from 0 to 4")]
    Level(Cell, u8),
    /// Two professors are on one cell.
    #[error("two professors stand on {0}")]
    SharedCell(Cell),
    /// A professor is on level 4.
    #[error("{0} stands on level 4")]
    OnDome(Professor),
    /// A professor is on level 3, and cannot have got there on the last turn.
    #[error("{0} stands on level 3, so the game had already ended")]
    PlayAfterWin(Professor),
    /// Something is built while this professor is still to be placed.
    #[error("{0} is not on the board, but building has begun")]
    Missing(Professor),
    /// The team to move has placed both its professors, and the other has not.
    #[error("team {} is to move, but {} is not on the board", team_number(!.0.team()), .0)]
    OtherTeamPlaces(Professor),
}

impl Default for Setup {
    /// The empty board.
    fn default() -> Self {
        Self { levels: [0; Cell::COUNT], professors: [None; 4], to_move: Side::First }
    }
}

impl Setup {
    /// The position, if play can stand like this. Professors may have been placed in any order.
    ///
    /// # Errors
    /// With the first thing found that the rules do not allow.
    pub fn validate(&self) -> Result<Position, SetupError> {
        if let Some(cell) = Cells::ALL.into_iter().find(|&cell| self.level(cell) > DOME) {
            return Err(SetupError::Level(cell, self.level(cell)));
        }
        let above = |level| Cells::ALL.into_iter().filter(move |&cell| self.level(cell) > level);
        let floors = [0, 1, 2, 3].map(|level| above(level).collect());
        let board = Board { floors, ..Board::default() };
        let mut position = Position { board, seniors: Cells::NONE, to_move: self.to_move };
        for professor in Professor::ALL {
            match self.professors[professor.index()] {
                Some(cell) => Self::put(&mut position, professor, cell)?,
                None => self.check_absence(&board, professor)?,
            }
        }
        Ok(position)
    }

    fn level(&self, cell: Cell) -> u8 {
        self.levels[cell.index()]
    }

    fn put(position: &mut Position, professor: Professor, cell: Cell) -> Result<(), SetupError> {
        let board = &mut position.board;
        let is_ours = professor.team() == position.to_move;
        if board.level(cell) == DOME {
            return Err(SetupError::OnDome(professor));
        }
        if !board.free().contains(cell) {
            return Err(SetupError::SharedCell(cell));
        }
        if board.level(cell) == WINNING_LEVEL && (is_ours || board.is_lost_to_climb()) {
            return Err(SetupError::PlayAfterWin(professor));
        }
        *(if is_ours { &mut board.ours } else { &mut board.theirs }) |= cell;
        position.seniors |= Cells::from(cell).only_if(professor.is_senior());
        Ok(())
    }

    fn check_absence(&self, board: &Board, professor: Professor) -> Result<(), SetupError> {
        let is_placed = |mover: &Professor| self.professors[mover.index()].is_some();
        if board.at_least(1).any() {
            Err(SetupError::Missing(professor))
        } else if Professor::of(self.to_move).iter().all(is_placed) {
            Err(SetupError::OtherTeamPlaces(professor))
        } else {
            Ok(())
        }
    }
}
