//! Towers: Santorini without gods, where the workers are professors.
//!
//! A [`Position`] is the game as people see it, with named professors and a team to move. Its
//! [`Board`] is the game as a search sees it: six 25-bit sets, from the mover's side. The
//! tournament's HTTP messages are in [`wire`].
//!
//! ```
//! use torre_game::Game;
//! use torre_towers::{IllegalTurn, Position};
//!
//! let mut position: Position = "00000/00020/00000/00000/00000 c3,c2 b3,c4 1".parse()?;
//! assert!(matches!(position.check("c3d4e5".parse()?), Err(IllegalTurn::TooHigh { .. })));
//!
//! position.play(position.check("c3d3d4".parse()?)?);
//! assert_eq!(position.to_string(), "00000/00030/00000/00000/00000 d3,c2 b3,c4 2");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![forbid(unsafe_code)]

mod board;
mod cell;
mod cells;
mod legality;
mod notation;
mod position;
mod professor;
mod setup;
mod turn;
pub mod wire;

pub use board::{Board, DOME, WINNING_LEVEL};
pub use cell::Cell;
pub use cells::{CellIter, Cells};
pub use legality::IllegalTurn;
pub use notation::NotationError;
pub use position::Position;
pub use professor::{Professor, team_number};
pub use setup::{Setup, SetupError};
pub use turn::Turn;
