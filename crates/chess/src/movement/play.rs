//! Making a move.

use super::Movement;
use super::generate::takers_in_passing;
use crate::{Bitboard, Board, Move, Piece, Role, Square};

/// Plays `mv`, which must be legal.
#[inline(always)]
pub(super) fn play(movement: &impl Movement, board: &mut Board, mv: Move) {
    let (us, from, to) = (board.turn(), mv.from(), mv.to());
    let piece = board.moved_piece(mv);
    let is_pawn = piece.is(Role::Pawn);
    board.end_turn();

    if mv.is_castling() {
        let (king_to, rook_to) = mv.castled_squares();
        let rook = Piece::new(us, Role::Rook);
        board.remove(rook, to);
        board.relocate(piece, from, king_to);
        board.put(rook, rook_to);
    } else {
        if let Some(victim) = board.piece_at(to) {
            board.remove(victim, to);
            board.halfmove_clock = 0;
        }
        board.relocate(piece, from, to);
        if !mv.is_plain() {
            finish_pawn_move(board, mv, piece);
        }
    }
    board.halfmove_clock = if is_pawn { 0 } else { board.halfmove_clock };

    if board.castling_rooks().any() {
        let disturbed = from.bit() | to.bit() | Bitboard::rank(us, 0).when(piece.is(Role::King));
        board.toggle_castling(board.castling_rooks() & disturbed);
    }
    if is_pawn & (from.index() ^ to.index() == 16) && movement.grants_en_passant(us) {
        offer_en_passant(movement, board, to.stepped(-8 * us.sign()));
    }
    find_checks(movement, board);
}

/// Promotes the pawn that has just arrived, or takes the one that it passed.
#[inline(always)]
fn finish_pawn_move(board: &mut Board, mv: Move, pawn: Piece) {
    let us = pawn.color();
    match mv.promotion() {
        Some(role) => {
            board.remove(pawn, mv.to());
            board.put(Piece::new(us, role), mv.to());
        }
        None => board.remove(Piece::new(!us, Role::Pawn), mv.to().stepped(-8 * us.sign())),
    }
}

#[inline(always)]
pub(super) fn find_checks(movement: &impl Movement, board: &mut Board) {
    (board.checkers, board.pinned) = movement.checks_and_pins(board);
}

/// Records `skipped` only if it changes the legal moves, since otherwise the position is the same
/// for the repetition rule.
#[inline(always)]
pub(super) fn offer_en_passant(movement: &impl Movement, board: &mut Board, skipped: Square) {
    let us = board.turn();
    for from in takers_in_passing(movement, board, skipped) {
        let moved = board.occupied() ^ from.bit() ^ skipped.bit();
        let captured = moved ^ skipped.bit().forward(!us);
        let king = board.king(us);
        let may_capture = movement.attackers(board, king, !us, captured).is_empty();
        // A Red pawn that may not capture loses its quiet move to that square as well.
        let targets =
            movement.targets(us, Role::Pawn, from, board.by_color(us), board.by_color(!us));
        let loses_move =
            targets.contains(skipped) && movement.attackers(board, king, !us, moved).is_empty();
        if may_capture || loses_move {
            board.set_en_passant(skipped);
            return;
        }
    }
}
