//! Pieces that are plainly free.
//!
//! In people's games such a piece is often left, by a move that was entered in advance or with no
//! time on the clock. The network has learned that too, and an opponent that did it would look broken.

use torre_chess::Position;
use torre_game::Score;
use torre_rated::Chance;

/// What the exchange must win: a knight or more.
const LEAST_GAIN: i32 = 300;
/// By how much the capture must look better than every move that wins no piece.
const LEAST_LEAD: i32 = 100;

/// Those of `chances` that take a free piece, in their order.
pub(super) fn gifts(position: &Position, chances: &[Chance]) -> Vec<Chance> {
    let (board, mover) = (position.board(), position.variant().mover());
    let wins_piece = |it: &Chance| {
        board.captured(it.mv).is_some() && mover.see_at_least(board, it.mv, LEAST_GAIN)
    };
    let worth = |it: &Chance| match it.score {
        Score::Centi(value) => value,
        Score::Mate(turns) => turns.signum() * i32::from(i16::MAX),
    };
    let (mut captures, others): (Vec<_>, Vec<_>) = chances.iter().copied().partition(wins_piece);
    let rival = others.iter().map(worth).max();
    captures.retain(|it| rival.is_none_or(|rival| worth(it) >= rival + LEAST_LEAD));
    captures
}
