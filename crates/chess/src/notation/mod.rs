//! Positions, moves and games as text.

mod coordinates;
mod epd;
mod fen;
mod letters;
mod pgn;
mod san;

pub use epd::Epd;
pub use fen::{FenError, FenWarning};
pub use letters::Letters;
pub use pgn::{PgnError, PgnGame, PgnLine, PgnMove, PgnReader, PgnWarning};
pub use pgn::{starts_as_pgn, write_pgn};
pub use san::SanError;

/// Word processors and web pages turn the hyphen into any of these.
const DASHES: [char; 7] = ['-', '\u{2010}', '\u{2011}', '\u{2012}', '–', '—', '−'];
