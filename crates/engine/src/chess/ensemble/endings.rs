//! What the rules of thumb know better than a network, in endings of Classic pieces.

use torre_chess::{Bitboard, Board, Color, Role, Square};

/// A lead that cannot be forced home keeps this part of its score, so that the search still presses.
const BOOK_DRAW: i32 = 16;
/// A rook beats a minor piece only by tactics, which the search finds.
const ROOK_AGAINST_MINOR: i32 = 2;

/// What to divide a lead of `leader` by.
#[inline]
pub(super) fn drawishness(board: &Board, leader: Color) -> i32 {
    let (pieces, pawns) = (board.non_pawn_material(leader), board.pieces(leader, Role::Pawn));
    if pawns.any() {
        let is_alone = !board.by_color(!leader).has_several();
        return if is_alone && holds_the_corner(board, leader) { BOOK_DRAW } else { 1 };
    }
    let (knights, defenders) = (board.by_role(Role::Knight), board.non_pawn_material(!leader));
    let minors = knights | board.by_role(Role::Bishop);
    let is_pawnless = board.by_role(Role::Pawn).is_empty();
    match pieces.count() {
        0 | 1 if (pieces & !minors).is_empty() => BOOK_DRAW,
        1 if is_pawnless
            && board.pieces(leader, Role::Rook).any()
            && (defenders & minors).any() =>
        {
            ROOK_AGAINST_MINOR
        }
        // Against a pawn, two knights need not fear stalemate.
        2 if is_pawnless && (pieces & !knights).is_empty() => BOOK_DRAW,
        _ => 1,
    }
}

/// Whether `leader` has only rook's pawns on one file and bishops that miss their corner, and the
/// other king is at that corner.
fn holds_the_corner(board: &Board, leader: Color) -> bool {
    let pawns = board.pieces(leader, Role::Pawn);
    let file = pawns.lowest().file();
    let corner = Square::new(file, if leader == Color::White { 7 } else { 0 });
    let other_colour =
        if Bitboard::DARK.contains(corner) { !Bitboard::DARK } else { Bitboard::DARK };
    matches!(file, 0 | 7)
        && (pawns & !Bitboard::file(file)).is_empty()
        && (board.non_pawn_material(leader) & !(board.by_role(Role::Bishop) & other_colour))
            .is_empty()
        && board.king(!leader).distance(corner) <= 1
}

/// Whether `side` can mate a bare king without making a queen first.
#[inline]
pub(super) fn has_mating_pieces(board: &Board, side: Color) -> bool {
    let majors = board.pieces(side, Role::Rook) | board.pieces(side, Role::Queen);
    majors.any() || board.non_pawn_material(side).has_several()
}

#[cfg(test)]
mod tests {
    use torre_chess::{Position, Variant};

    use super::*;

    #[test]
    fn book_draws_are_told_from_the_wins_next_to_them() {
        for (pieces, expected) in [
            ("7k/8/7P/8/8/8/4B3/4K3", BOOK_DRAW),
            ("7k/8/7P/7P/8/8/8/4K3", BOOK_DRAW),
            ("7k/8/7P/8/8/8/3B4/4K3", 1),
            ("7k/8/7P/8/8/6P1/4B3/4K3", 1),
            ("k7/8/7P/8/8/8/4B3/4K3", 1),
            ("7k/8/8/8/8/8/3NN3/4K3", BOOK_DRAW),
            ("7k/7p/8/8/8/8/3NN3/4K3", 1),
            ("7k/7p/8/8/8/8/3N4/4K3", BOOK_DRAW),
            ("7k/8/8/8/8/8/3NB3/4K3", 1),
            ("6nk/8/8/8/8/8/3R4/4K3", ROOK_AGAINST_MINOR),
            ("6nk/8/8/8/8/8/3Q4/4K3", 1),
        ] {
            let position = Position::from_fen(&format!("{pieces} w"), &Variant::default()).unwrap();
            assert_eq!(drawishness(position.board(), Color::White), expected, "{pieces}");
        }
    }
}
