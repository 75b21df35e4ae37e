//! The rules and notation of orthodox chess, Chess960 and essence chess.
//!
//! A [`Variant`] says which rules and armies are in play. A [`Position`] is a legal [`Board`] with
//! its variant, and implements [`torre_game::Game`]. Searches work on bare boards through
//! [`movement`].
//!
//! ```
//! use torre_chess::{Armies, PieceSet, Position, Rules, Variant};
//! use torre_game::Game;
//!
//! let mut position = Position::default();
//! position.play(position.parse_move("e2e4")?);
//! assert_eq!(position.legal_moves().len(), 20);
//!
//! let armies = Armies::parse("RRRR/RRRR", &PieceSet::default())?;
//! let all_red = Variant::new(Rules::Standard, armies, false)?;
//! assert_eq!(Position::start(&all_red).perft(3), 78_219);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![forbid(unsafe_code)]

mod armies;
mod bitboard;
mod board;
mod diagram;
mod essence;
mod mating;
mod mobility;
pub mod movement;
mod moves;
mod notation;
mod piece;
mod piece_file;
mod position;
mod rules;
mod square;
mod variant;
mod zobrist;

pub use armies::{Armies, ArmiesError, Army};
pub use bitboard::Bitboard;
pub use board::Board;
pub use diagram::{Diagram, Target};
pub use essence::{Essence, PieceSet};
pub use mobility::{Mobility, MobilityKind, Passage};
pub use moves::Move;
pub use notation::PgnReader;
pub use notation::{Epd, FenError, FenWarning, Letters, MoveFault, SanError};
pub use notation::{add_tag_roster, starts_as_pgn, write_pgn};
pub use piece::{Color, Piece, Role};
pub use piece_file::PieceFileError;
pub use position::Position;
pub use rules::Rules;
pub use square::Square;
pub use variant::Variant;
