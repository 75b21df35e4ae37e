//! Boards in the form that the libraries for Syzygy and Polyglot files take.

use shakmaty::{ByColor, ByRole, CastlingMode, Chess, PositionError, Setup};
use torre_chess::{Bitboard, Board, Color, Role, Square};

/// `board` as orthodox chess, unless that cannot have it.
pub(crate) fn position(board: &Board) -> Option<Chess> {
    position_after(board, board.en_passant())
}

/// The same, just after a pawn has `skipped` a square, whether or not it can be taken there.
pub(crate) fn position_after(board: &Board, skipped: Option<Square>) -> Option<Chess> {
    let squares = |set: Bitboard| shakmaty::Bitboard(set.0);
    let [pawn, knight, bishop, rook, queen, king] =
        Role::ALL.map(|role| squares(board.by_role(role)));
    let [white, black] = Color::ALL.map(|color| squares(board.by_color(color)));
    let roles = ByRole { pawn, knight, bishop, rook, queen, king };
    let setup = Setup {
        board: shakmaty::Board::try_from_bitboards(roles, ByColor { black, white }).ok()?,
        turn: shakmaty::Color::from_white(board.turn() == Color::White),
        castling_rights: squares(board.castling_rooks()),
        ep_square: skipped.map(|square| shakmaty::Square::new(square.index() as u32)),
        ..Setup::empty()
    };
    setup.position(CastlingMode::Chess960).or_else(PositionError::ignore_impossible_check).ok()
}
