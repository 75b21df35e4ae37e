//! Cells, turns and positions as text.

use std::fmt::{self, Display};
use std::str::FromStr;

use torre_game::text::quoted;
use torre_game::{Game, MoveError, Notation, Side};

use crate::{Cell, Cells, IllegalTurn, Position, Professor, Setup, SetupError, Turn, team_number};

/// Text that is not a cell, a turn or a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotationError {
    /// Not a cell.
    #[error("{} is not a cell from a1 to e5", quoted(.0))]
    Cell(String),
    /// Not one, two or three cells.
    #[error("{} is not a turn such as c3d4e5, a winning c3d4 or a placement c3", quoted(.0))]
    Turn(String),
    /// Not the four fields of a position.
    #[error(
        "{} is not levels, two teams and the team to move, \
         as in '00000/00000/00000/00000/00000 c3,c2 b3,c4 1'",
        quoted(.0)
    )]
    Fields(String),
    /// Not the levels of a board.
    #[error("the levels {} are not five rows of five digits with / between", quoted(.0))]
    Levels(String),
    /// Not a team's cells.
    #[error("the team {} is not two cells, or - for unplaced, with a comma between", quoted(.0))]
    Team(String),
    /// Not a team's number.
    #[error("the team to move is 1 or 2, not {}", quoted(.0))]
    TeamToMove(String),
    /// Well written, but not a position.
    #[error(transparent)]
    Impossible(#[from] SetupError),
}

impl Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.col() as u8), Self::PER_SIDE - self.row())
    }
}

fn read_cell(text: &[u8]) -> Option<Cell> {
    let &[column, rank] = text else { return None };
    let col = column.to_ascii_lowercase().checked_sub(b'a')?;
    Cell::new(b'5'.checked_sub(rank)?.into(), col.into())
}

impl FromStr for Cell {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        read_cell(text.as_bytes()).ok_or_else(|| NotationError::Cell(text.to_owned()))
    }
}

impl Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = [self.from(), Some(self.to()), self.build()].into_iter().flatten();
        f.pad(&cells.map(|cell| cell.to_string()).collect::<String>())
    }
}

impl FromStr for Turn {
    type Err = NotationError;

    /// Reads one, two or three cells, in any case and with or without spaces.
    fn from_str(text: &str) -> Result<Self, NotationError> {
        let letters: String = text.split_whitespace().collect();
        let cells: Option<Vec<Cell>> = letters.as_bytes().chunks(2).map(read_cell).collect();
        match cells.as_deref() {
            Some(&[cell]) => Ok(Self::Place(cell)),
            Some(&[from, to]) => Ok(Self::Climb { from, to }),
            Some(&[from, to, build]) => Ok(Self::Step { from, to, build }),
            _ => Err(NotationError::Turn(text.to_owned())),
        }
    }
}

impl Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cell in Cells::ALL {
            let separator = if cell.col() == 0 && cell.row() > 0 { "/" } else { "" };
            write!(f, "{separator}{}", self.level(cell))?;
        }
        for professor in Professor::ALL {
            f.write_str(if professor.is_senior() { " " } else { "," })?;
            match self.cell_of(professor) {
                Some(cell) => write!(f, "{cell}")?,
                None => f.write_str("-")?,
            }
        }
        write!(f, " {}", team_number(self.to_move))
    }
}

impl FromStr for Position {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let tight = text.split(',').map(str::trim).collect::<Vec<_>>().join(",");
        let fields: Vec<&str> = tight.split_whitespace().collect();
        let [levels, first, second, to_move] = fields[..] else {
            return Err(NotationError::Fields(text.to_owned()));
        };
        let levels = read_levels(levels).ok_or_else(|| NotationError::Levels(levels.to_owned()))?;
        let ([claro, rey], [karin, beatriz]) = (read_team(first)?, read_team(second)?);
        let to_move = match to_move {
            "1" => Side::First,
            "2" => Side::Second,
            other => return Err(NotationError::TeamToMove(other.to_owned())),
        };
        Ok(Setup { levels, professors: [claro, rey, karin, beatriz], to_move }.validate()?)
    }
}

fn read_levels(text: &str) -> Option<[u8; Cell::COUNT]> {
    let mut levels = Vec::new();
    for row in text.split('/') {
        if row.len() != Cell::PER_SIDE || !row.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        levels.extend(row.bytes().map(|digit| digit - b'0'));
    }
    levels.try_into().ok()
}

fn read_team(text: &str) -> Result<[Option<Cell>; 2], NotationError> {
    let read = |cell: &str| if cell == "-" { Ok(None) } else { cell.parse().map(Some) };
    let (first, second) = text.split_once(',').ok_or_else(|| NotationError::Team(text.into()))?;
    Ok([read(first)?, read(second)?])
}

impl Notation for Position {
    type PositionError = NotationError;
    type Fault = IllegalTurn;
    const SIDES: [&'static str; 2] = ["Team 1", "Team 2"];
    const PLAYER_TAGS: [&'static str; 2] = ["Team1", "Team2"];

    fn read_position(&self, text: &str) -> Result<(Self, Vec<String>), NotationError> {
        Ok((text.parse()?, Vec::new()))
    }

    fn read_move(&self, text: &str, _letters: &str) -> Result<Turn, MoveError<Self>> {
        let typed = text.replace(['-', ','], " ").parse();
        let typed: Turn = typed.map_err(|_| MoveError::NotAMove(text.into()))?;
        self.check(typed).map_err(|fault| {
            let gap =
                |a: Option<Cell>, b: Option<Cell>| a.zip(b).map(|(a, b)| a.manhattan_distance(b));
            let mut near = self.legal_moves();
            near.sort_by_key(|turn| {
                let (from, build) =
                    (gap(turn.from(), typed.from()), gap(turn.build(), typed.build()));
                (from, turn.to().manhattan_distance(typed.to()), build)
            });
            MoveError::Illegal { text: text.into(), fault, near }
        })
    }
}
