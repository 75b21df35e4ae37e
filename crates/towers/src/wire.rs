//! The messages of the tournament's `POST /move`, for bots and for referees.
//!
//! ```
//! use torre_towers::Position;
//! use torre_towers::wire::{GameId, MoveRequest, Reply};
//!
//! let position: Position = "00000/00000/00000/00000/00000 c3,c2 b3,c4 1".parse()?;
//! let request = MoveRequest::new(&position, GameId::Text("demo".into()), 5);
//! assert_eq!(request.position()?, position);
//!
//! let reply: Reply = serde_json::from_str(
//!     r#"{"professor": "CLARO", "move_to": {"row": 1, "col": 3}, "mentor_at": {"row": 0, "col": 4}}"#,
//! )?;
//! assert_eq!(reply.turn(&position)?.to_string(), "c3d4e5");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::fmt;

use serde::{Deserialize, Serialize};
use torre_game::{Game, Side, text::quoted};

use crate::{Cell, Cells, IllegalTurn, Position, Professor, Setup, SetupError, Turn, team_number};

/// The organiser's name for a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(untagged, expecting = "game_id must be a string or a number")]
pub enum GameId {
    /// A string.
    Text(String),
    /// A number.
    Number(f64),
}

impl fmt::Display for GameId {
    /// Fit for a log: a string is quoted, escaped and cut short.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(&quoted(text)),
            Self::Number(number) => write!(f, "{number}"),
        }
    }
}

/// What kind of turn is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// Place a professor.
    SetupPlacement,
    /// Move and build.
    PlayerTurn,
}

/// What is on one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct CellState {
    /// From 0 to 4.
    pub level: i64,
    /// Who stands there.
    pub professor: Option<Professor>,
}

/// The organiser's question. Unknown fields are ignored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct MoveRequest {
    /// Which game this is. It does not change the answer.
    pub game_id: Option<GameId>,
    /// Which turn this is. It does not change the answer.
    pub turn_number: Option<i64>,
    /// What kind of turn is asked for.
    pub turn_phase: Phase,
    /// The team to move: 1 or 2.
    pub your_team: i64,
    /// Who is to be placed, during the setup.
    pub professor_to_place: Option<Professor>,
    /// Five rows of five cells.
    pub board: Vec<Vec<CellState>>,
}

/// A cell by its row and column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Coordinates {
    /// From 0 to 4.
    pub row: i64,
    /// From 0 to 4.
    pub col: i64,
}

/// A bot's answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(untagged, expecting = "expected row and col, or professor, move_to and mentor_at")]
pub enum Reply {
    /// The answer in `player_turn`.
    Move {
        /// Who moves.
        professor: Professor,
        /// Where to.
        move_to: Coordinates,
        /// Where to build; left out on a win.
        #[serde(skip_serializing_if = "Option::is_none")]
        mentor_at: Option<Coordinates>,
    },
    /// The answer in `setup_placement`.
    Placement(Coordinates),
}

/// Why a request has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RequestError {
    /// The board is not 5 by 5.
    #[error("board must be 5 rows of 5 cells")]
    Shape,
    /// A level is not from 0 to 4.
    #[error("board[{}][{}] has level {}, but levels go from 0 to 4", .0.row(), .0.col(), .1)]
    Level(Cell, i64),
    /// The team is not 1 or 2.
    #[error("your_team is 1 or 2, not {0}")]
    Team(i64),
    /// A professor is on two cells.
    #[error("{0} is on the board twice")]
    Twice(Professor),
    /// A move is asked for before this professor is placed.
    #[error("turn_phase is player_turn, but {0} is not on the board")]
    NotPlaced(Professor),
    /// A placement is asked for, of someone who is on the board.
    #[error("turn_phase is setup_placement, but {0} is already on the board")]
    AlreadyPlaced(Professor),
    /// The board is not a position.
    #[error(transparent)]
    Impossible(#[from] SetupError),
    /// The other team has won by a climb.
    #[error("the game is over: a professor stands on level 3")]
    Climbed,
    /// The team cannot move.
    #[error("there is no legal turn: neither professor of your_team can move")]
    Stuck,
}

/// Why a reply loses the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplyError {
    /// A cell is not on the board.
    #[error("row {}, col {} is not on the board", .0.row, .0.col)]
    OffBoard(Coordinates),
    /// The professor is of the other team.
    #[error("{0} is not on the team to move")]
    WrongTeam(Professor),
    /// The turn breaks a rule.
    #[error(transparent)]
    Illegal(#[from] IllegalTurn),
}

impl MoveRequest {
    /// The request that asks for a turn in `position`.
    pub fn new(position: &Position, game_id: GameId, turn_number: u32) -> Self {
        let state = |cell| CellState {
            level: position.level(cell).into(),
            professor: position.professor_at(cell),
        };
        let cells: Vec<CellState> = Cells::ALL.into_iter().map(state).collect();
        let is_placing = position.board().is_placing();
        Self {
            game_id: Some(game_id),
            turn_number: Some(turn_number.into()),
            turn_phase: if is_placing { Phase::SetupPlacement } else { Phase::PlayerTurn },
            your_team: team_number(position.side_to_move()).into(),
            professor_to_place: position.professor_to_place(),
            board: cells.chunks(Cell::PER_SIDE).map(<[_]>::to_vec).collect(),
        }
    }

    /// The position that is asked about, which has a legal turn.
    ///
    /// # Errors
    /// If the board is not a position, does not suit the phase, or has no legal turn.
    pub fn position(&self) -> Result<Position, RequestError> {
        let mut setup = self.read_board()?;
        let is_placed = |professor: Professor| setup.professors[professor.index()].is_some();
        setup.to_move = match self.your_team {
            1 => Side::First,
            2 => Side::Second,
            other => return Err(RequestError::Team(other)),
        };
        if self.turn_phase == Phase::SetupPlacement {
            let [first, second] = Professor::of(setup.to_move);
            let next = if is_placed(first) { second } else { first };
            let professor = self.professor_to_place.unwrap_or(next);
            if is_placed(professor) {
                return Err(RequestError::AlreadyPlaced(professor));
            }
            setup.to_move = professor.team();
        } else if let Some(absent) = Professor::ALL.into_iter().find(|&one| !is_placed(one)) {
            return Err(RequestError::NotPlaced(absent));
        }
        let position = setup.validate()?;
        match position.outcome(&[]) {
            None => Ok(position),
            Some(_) if position.board().is_lost_to_climb() => Err(RequestError::Climbed),
            Some(_) => Err(RequestError::Stuck),
        }
    }

    fn read_board(&self) -> Result<Setup, RequestError> {
        let is_full = |row: &Vec<CellState>| row.len() == Cell::PER_SIDE;
        if self.board.len() != Cell::PER_SIDE || !self.board.iter().all(is_full) {
            return Err(RequestError::Shape);
        }
        let mut setup = Setup::default();
        for (cell, state) in Cells::ALL.into_iter().zip(self.board.iter().flatten()) {
            let level = u8::try_from(state.level).ok().filter(|&level| level <= crate::DOME);
            setup.levels[cell.index()] = level.ok_or(RequestError::Level(cell, state.level))?;
            if let Some(professor) = state.professor
                && setup.professors[professor.index()].replace(cell).is_some()
            {
                return Err(RequestError::Twice(professor));
            }
        }
        Ok(setup)
    }
}

impl From<Cell> for Coordinates {
    fn from(cell: Cell) -> Self {
        Self { row: cell.row() as i64, col: cell.col() as i64 }
    }
}

impl Coordinates {
    fn cell(self) -> Result<Cell, ReplyError> {
        let place = usize::try_from(self.row).ok().zip(usize::try_from(self.col).ok());
        place.and_then(|(row, col)| Cell::new(row, col)).ok_or(ReplyError::OffBoard(self))
    }
}

impl Reply {
    /// The reply that plays `turn`, which must be legal in `position`.
    pub fn new(position: &Position, turn: Turn) -> Self {
        let move_to = turn.to().into();
        match turn.from().and_then(|from| position.professor_at(from)) {
            Some(professor) => {
                Self::Move { professor, move_to, mentor_at: turn.build().map(Into::into) }
            }
            None => Self::Placement(move_to),
        }
    }

    /// The legal turn that this reply plays in `position`. On a win, `mentor_at` is ignored.
    ///
    /// # Errors
    /// With the rule that the reply breaks.
    pub fn turn(&self, position: &Position) -> Result<Turn, ReplyError> {
        let (professor, to, mentor_at) = match *self {
            Self::Placement(at) => return Ok(position.check(Turn::Place(at.cell()?))?),
            Self::Move { professor, move_to, mentor_at } => (professor, move_to.cell()?, mentor_at),
        };
        if professor.team() != position.side_to_move() {
            return Err(ReplyError::WrongTeam(professor));
        }
        let from = position.cell_of(professor).ok_or(IllegalTurn::MustPlace)?;
        Ok(match (position.check(Turn::Climb { from, to }), mentor_at) {
            (Err(IllegalTurn::MustBuild), Some(at)) => {
                position.check(Turn::Step { from, to, build: at.cell()? })?
            }
            (verdict, _) => verdict?,
        })
    }
}
