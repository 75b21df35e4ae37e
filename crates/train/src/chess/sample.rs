//! A board as a sample holds it: the side to move, the occupied squares, and half a byte for each
//! piece from the lowest square on. Rights and counts are left out, since no network sees them.

use arrayvec::ArrayVec;
use torre_chess::{Bitboard, Board, Color, Piece, Position, Role, Variant};

const MOST_BYTES: usize = 1 + 8 + 32;

pub(super) fn pack(board: &Board) -> ArrayVec<u8, MOST_BYTES> {
    let mut bytes = [0; MOST_BYTES];
    bytes[0] = board.turn().index() as u8;
    bytes[1..9].copy_from_slice(&board.occupied().0.to_le_bytes());
    let pieces = board.occupied().into_iter().filter_map(|square| board.piece_at(square));
    for (place, piece) in pieces.enumerate() {
        let code = 2 * piece.role().index() + piece.color().index();
        bytes[9 + place / 2] |= (code as u8) << (place % 2 * 4);
    }
    let mut bytes = ArrayVec::from(bytes);
    bytes.truncate(9 + board.occupied().count().div_ceil(2));
    bytes
}

pub(super) fn unpack(bytes: &[u8], variant: &Variant) -> Option<Position> {
    let (&turn, bytes) = bytes.split_first()?;
    let (&occupied, codes) = bytes.split_first_chunk()?;
    let occupied = Bitboard(u64::from_le_bytes(occupied));
    let pieces = occupied.into_iter().enumerate().map_while(|(place, square)| {
        let code = usize::from(codes.get(place / 2)? >> (place % 2 * 4) & 15);
        Some((square, Piece::new(Color::ALL[code % 2], *Role::ALL.get(code / 2)?)))
    });
    let position = Position::from_pieces(pieces, *Color::ALL.get(usize::from(turn))?, variant);
    position.ok().filter(|position| position.board().occupied() == occupied)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_comes_back_without_its_rights_and_a_cut_one_does_not() {
        let variant = Variant::default();
        let pieces = "r3k2r/1P3pp1/2n5/3pP3/1b4B1/5N1q/1p3PP1/R2K3R b";
        let position = Position::from_fen(&format!("{pieces} kq - 7 30"), &variant).unwrap();
        let bytes = pack(position.board());
        assert_eq!(unpack(&bytes, &variant).unwrap().to_string(), format!("{pieces} - - 0 1"));
        assert!((0..bytes.len()).all(|length| unpack(&bytes[..length], &variant).is_none()));
    }
}
