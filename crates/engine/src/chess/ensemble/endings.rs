//! What the rules of thumb know better than a network, in endings of Classic pieces.

use torre_chess::{Bitboard, Board, Color, Role, Square};

/// A lead that cannot be forced home keeps this part of its score, so that the search still presses.
const BOOK_DRAW: i32 = 16;
/// A rook beats a minor piece only by tactics, which the search finds.
const ROOK_AGAINST_MINOR: i32 = 2;

/// What a bishop and a knight are worth against a bare king, and what each step on the way adds.
const BISHOP_AND_KNIGHT: i32 = 600;
const TO_CORNER: usize = 300;
const KING_NEAR: usize = 14;
const KNIGHT_NEAR: usize = 8;

/// What to divide a lead of `leader` by.
#[inline(always)]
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

/// The score for the side to move, if one side has a bishop and a knight and the other nothing. The
/// mate is too long for a network's errors, so only the way to the bishop's corner counts.
#[inline(always)]
pub(super) fn bishop_and_knight(board: &Board) -> Option<i32> {
    let (bishop, knight) = (board.by_role(Role::Bishop), board.by_role(Role::Knight));
    if board.occupied().count() != 4 || bishop.is_empty() || knight.is_empty() {
        return None;
    }
    let hunter = Color::ALL.into_iter().find(|&side| board.by_color(side).count() == 3)?;
    let (king, prey) = (board.king(hunter), board.king(!hunter));
    let file = if (bishop & Bitboard::DARK).any() { 7 - prey.file() } else { prey.file() };
    let (cornered, nearness) = (prey.rank().abs_diff(file), |it: Square| 7 - it.distance(prey));
    let progress =
        TO_CORNER * cornered + KING_NEAR * nearness(king) + KNIGHT_NEAR * nearness(knight.lowest());
    let value = BISHOP_AND_KNIGHT + progress as i32;
    Some(if hunter == board.turn() { value } else { -value })
}

/// Whether `side` can mate a bare king without making a queen first.
#[inline(always)]
pub(super) fn has_mating_pieces(board: &Board, side: Color) -> bool {
    let majors = board.pieces(side, Role::Rook) | board.pieces(side, Role::Queen);
    majors.any() || board.non_pawn_material(side).has_several()
}

#[cfg(test)]
mod tests {
    use torre_chess::{Position, Variant};

    use super::*;

    #[test]
    fn a_bishop_and_a_knight_seek_the_corner_of_the_bishops_colour() {
        let score =
            |fen| bishop_and_knight(Position::from_fen(fen, &Variant::default()).unwrap().board());
        let right = score("7k/8/5K2/8/8/8/3BN3/8 w").unwrap();
        assert!(right > score("7k/8/5K2/8/8/8/2B1N3/8 w").unwrap() + 1000);
        assert_eq!(score("7k/8/5K2/8/8/8/3BN3/8 b"), Some(-right));
        assert_eq!(score("7k/8/5K2/8/8/8/3Bn3/8 w"), None);
    }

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
