//! What the trainer knows of chess.

mod bullet;
mod donors;
mod encoder;
mod endings;
mod labelling;
mod recording;
mod sample;
mod teacher;
mod tune;

use torre_chess::{Move, Position};

pub use self::bullet::export_for_bullet;
pub use self::encoder::ChessEncoder;
pub use self::tune::{Tuned, Tuning};

/// Beyond this a teacher's score is mostly about the fifty-move rule, which no evaluation sees.
const MOST_IDLE_PLIES: usize = 50;

/// Whether a static evaluation can be expected to match a search that chose `best`.
fn is_quiet(position: &Position, best: Option<Move>) -> bool {
    let board = position.board();
    !board.is_check()
        && best.is_none_or(|mv| !board.is_noisy(mv))
        && board.halfmove_clock() <= MOST_IDLE_PLIES
}
