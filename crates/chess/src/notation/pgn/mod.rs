//! Records as PGN.

mod draft;
mod lexer;
mod movetext;
mod reader;
mod signs;
mod writer;

pub use self::reader::{PgnReader, starts_as_pgn};
pub use self::writer::{add_tag_roster, write_pgn};
