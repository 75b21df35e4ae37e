//! Pawn structure. Files and ranks tell it only of Classic pawns, so other essences have none.

use torre_chess::{Bitboard, Color, Position, Role, Square};

fn pawns(position: &Position, color: Color) -> Bitboard {
    let is_classic = |color| position.variant().armies().essence(color, Role::Pawn).is_classic();
    position.board().pieces(color, Role::Pawn).when(Color::ALL.into_iter().all(is_classic))
}

fn those(position: &Position, color: Color, holds: impl Fn(Square) -> bool) -> Bitboard {
    let found = pawns(position, color).into_iter().filter(|&pawn| holds(pawn));
    found.fold(Bitboard::EMPTY, |all, pawn| all | pawn.bit())
}

/// `color`'s pawns that share their file with another.
pub(super) fn doubled(position: &Position, color: Color) -> Bitboard {
    those(position, color, |it| (pawns(position, color) & Bitboard::file(it.file())).has_several())
}

/// `color`'s pawns with none on the files beside them.
pub(super) fn isolated(position: &Position, color: Color) -> Bitboard {
    let beside = |pawn: Square| Bitboard::file(pawn.file()).sideways();
    those(position, color, |it| (pawns(position, color) & beside(it)).is_empty())
}

/// `color`'s pawns that no enemy pawn can stop or take.
pub(super) fn passed(position: &Position, color: Color) -> Bitboard {
    those(position, color, |it| (pawns(position, !color) & span(it, color)).is_empty())
}

/// Whether no pawn of `color`'s opponent can ever attack `square`, and one of its own guards it.
pub(super) fn is_outpost(position: &Position, square: Square, color: Color) -> bool {
    let guards = square.bit().forward(!color).sideways() & pawns(position, color);
    guards.any() && (square.bit().sideways().ahead(color) & pawns(position, !color)).is_empty()
}

/// `color`'s pawns on the two ranks in front of its king, on its file or beside it.
pub(super) fn shelter(position: &Position, color: Color) -> Bitboard {
    let king = position.board().king(color).bit();
    let near = (king | king.sideways()).forward(color);
    pawns(position, color) & (near | near.forward(color))
}

fn span(pawn: Square, color: Color) -> Bitboard {
    (pawn.bit() | pawn.bit().sideways()).ahead(color)
}
