//! Positions, moves and games as text.

mod coordinates;
mod epd;
mod fen;
mod pgn;
mod san;

pub use epd::Epd;
pub use fen::{FenError, FenWarning};
pub use pgn::{PgnError, PgnGame, PgnLine, PgnMove, PgnReader, starts_as_pgn, write_pgn};
pub use san::{Letters, SanError};
