//! The errors of chess, as messages.

use torre_chess::{FenError, FenWarning, MoveFault};
use torre_game::text::quoted;
use torre_messages::{Message, message};

pub(super) fn move_fault(fault: MoveFault) -> Message {
    match fault {
        MoveFault::NoPieceOn(square) => message!(no_piece_on, square),
        MoveFault::NoSuchPiece(role) => message!(no_such_piece, role),
        MoveFault::NeedsPromotion => message!(needs_promotion),
        MoveFault::Ambiguous => message!(ambiguous),
        MoveFault::NoCastling => message!(no_castling),
        MoveFault::CastlingRightLost => message!(castling_right_lost),
        MoveFault::CastlingInCheck => message!(castling_in_check),
        MoveFault::CastlingHindered => message!(castling_hindered),
        MoveFault::OwnPieceOn(square) => message!(own_piece_on, square),
        MoveFault::Miswritten(square) => message!(miswritten, square),
        MoveFault::StillInCheck => message!(still_in_check),
        MoveFault::IntoCheck => message!(into_check),
        MoveFault::NoneReaches(role, to) => message!(none_reaches, role, to),
        MoveFault::OutOfReach(role, from, to) => message!(out_of_reach, role, from, to),
    }
}

pub(super) fn fen_error(error: FenError) -> Message {
    match error {
        FenError::TooShort => message!(fen_too_short),
        FenError::RankCount(count) => message!(fen_rank_count, count),
        FenError::RankLength(rank) => message!(fen_rank_length, rank),
        FenError::UnknownPiece(it) => message!(fen_unknown_piece, symbol = format!("{it:?}")),
        FenError::BadField { text, expected } => {
            message!(fen_bad_field, text = quoted(&text), expected)
        }
        FenError::MissingKing(side) => message!(fen_missing_king, side),
        FenError::ExtraKing(side) => message!(fen_extra_king, side),
        FenError::MisplacedPawn(square) => message!(fen_misplaced_pawn, square),
        FenError::OppositeCheck(side) => message!(fen_opposite_check, side),
        text => message!(untranslated, text),
    }
}

pub(super) fn fen_warning(warning: FenWarning) -> Message {
    match warning {
        FenWarning::Castling(right) => message!(fen_castling, right),
        FenWarning::CastlingNeedsChess960(right) => message!(fen_needs_chess960, right),
        FenWarning::NoCastling => message!(fen_no_castling),
        FenWarning::EnPassant(square) => message!(fen_en_passant, square),
        text => message!(untranslated, text),
    }
}
