//! The alpha-beta player of orthodox and essence chess.

mod options;

pub(crate) use self::options::ChessOptions;
pub use self::options::read_piece_file;
