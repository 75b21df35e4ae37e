//! Positions, moves and games as text.

mod coordinates;
mod epd;
mod fen;
mod letters;
mod pgn;
mod san;
mod typed;

pub use epd::Epd;
pub use fen::{FenError, FenWarning};
pub use letters::Letters;
pub use pgn::PgnReader;
pub use pgn::{add_tag_roster, starts_as_pgn, write_pgn};
pub use san::SanError;
pub use typed::MoveFault;

/// Word processors and web pages turn the hyphen into any of these.
const DASHES: [char; 7] = ['-', '\u{2010}', '\u{2011}', '\u{2012}', '–', '—', '−'];
