//! What changes as the board empties: the blend of the two values, drawish material and mop-up.

use torre_chess::movement::Movement;
use torre_chess::{Bitboard, Board, Color, Role, Square};

use super::kinds::Kinds;
use super::weights::MOP_UP;
use super::{Pair, Scene, Terms};

/// The phase of the start position: 1 for each minor piece, 2 for a rook and 4 for a queen.
const OPENING_PHASE: i32 = 24;
/// Scales are in these parts.
const FULL_SCALE: i32 = 128;
/// Without pawns, a lead of one minor piece or less seldom wins.
const SMALL_LEAD: i32 = 350;
const SMALL_LEAD_SCALE: i32 = 16;
/// With so many parts and so many more for each pawn, up to the full scale.
const OPPOSITE_BISHOPS_SCALE: (i32, i32) = (32, 10);
const FEW_PAWNS_SCALE: (i32, i32) = (88, 10);

/// How much a position's middlegame and endgame values count.
pub(super) struct Blend {
    middlegame: i32,
    endgame: i32,
}

impl Blend {
    const WHOLE: i32 = OPENING_PHASE * FULL_SCALE;

    #[inline(always)]
    pub(super) fn new(kinds: &Kinds, board: &Board, sum: Pair) -> Self {
        let count = |role| board.by_role(role).count() as i32;
        let phase = count(Role::Knight)
            + count(Role::Bishop)
            + 2 * count(Role::Rook)
            + 4 * count(Role::Queen);
        let phase = phase.min(OPENING_PHASE);
        let leader = if sum.endgame() > 0 { Color::White } else { Color::Black };
        let scale = winnability(kinds, board, leader);
        let middlegame_scale = if scale <= SMALL_LEAD_SCALE { scale } else { FULL_SCALE };
        Self { middlegame: phase * middlegame_scale, endgame: (OPENING_PHASE - phase) * scale }
    }

    #[inline(always)]
    pub(super) fn of(&self, sum: Pair) -> i32 {
        let part = |value: i32, share: i32| i64::from(value) * i64::from(share);
        ((part(sum.middlegame(), self.middlegame) + part(sum.endgame(), self.endgame))
            / i64::from(Self::WHOLE)) as i32
    }

    pub(super) fn shares(&self) -> (f32, f32) {
        (self.middlegame as f32 / Self::WHOLE as f32, self.endgame as f32 / Self::WHOLE as f32)
    }
}

/// How much of its lead `leader` can hope to turn into a win.
#[inline(always)]
fn winnability(kinds: &Kinds, board: &Board, leader: Color) -> i32 {
    let pawns = board.pieces(leader, Role::Pawn).count() as i32;
    if pawns == 0 {
        return pawnless_winnability(kinds, board, leader);
    }
    let bishops = board.by_role(Role::Bishop);
    let has_one_bishop = |color| {
        let pieces = board.non_pawn_material(color);
        pieces.count() == 1 && (pieces & bishops).any() && kinds.is_classic(color, Role::Bishop)
    };
    let are_opposite = (bishops & Bitboard::DARK).count() == 1
        && has_one_bishop(leader)
        && has_one_bishop(!leader);
    let (base, per_pawn) = if are_opposite { OPPOSITE_BISHOPS_SCALE } else { FEW_PAWNS_SCALE };
    (base + per_pawn * pawns).min(FULL_SCALE)
}

#[cold]
fn pawnless_winnability(kinds: &Kinds, board: &Board, leader: Color) -> i32 {
    let force = |color| -> i32 {
        let pieces =
            board.non_pawn_material(color).into_iter().filter_map(|square| board.piece_at(square));
        pieces.map(|piece| kinds.of(color, piece.role()).value).sum()
    };
    let pieces = board.non_pawn_material(leader);
    let are_all_classic =
        |role| pieces == board.pieces(leader, role) && kinds.is_classic(leader, role);
    let cannot_force_mate = (are_all_classic(Role::Knight) && pieces.count() <= 2)
        || (are_all_classic(Role::Bishop) && pieces.count() <= 1);
    if cannot_force_mate {
        0
    } else if force(leader) - force(!leader) <= SMALL_LEAD {
        SMALL_LEAD_SCALE
    } else {
        FULL_SCALE
    }
}

impl<M: Movement> Scene<'_, M> {
    /// Against a king with no piece or pawn to help it, drives it to the edge and walks up to it.
    #[inline(always)]
    pub(super) fn mop_up(&self, terms: &mut impl Terms) {
        let board = self.board;
        for us in Color::ALL {
            if board.by_color(!us).has_several() || board.non_pawn_material(us).is_empty() {
                continue;
            }
            let (hunter, prey) = (board.king(us), board.king(!us));
            let off_centre = |line: usize| line.max(7 - line) - 4;
            terms.times(us, MOP_UP, 0, 0, off_centre(prey.file()) + off_centre(prey.rank()));
            terms.times(us, MOP_UP, 0, 1, 7 - hunter.distance(prey));
            let bishops = board.by_role(Role::Bishop);
            if board.by_color(us).count() == 3
                && bishops.count() == 1
                && board.by_role(Role::Knight).any()
            {
                terms.times(
                    us,
                    MOP_UP,
                    0,
                    2,
                    nearness_to_corner(prey, (bishops & Bitboard::DARK).any()),
                );
            }
        }
    }
}

/// From 0 on the long diagonal of the other colour to 7 in a corner of this one.
fn nearness_to_corner(square: Square, is_dark: bool) -> usize {
    square.rank().abs_diff(if is_dark { 7 - square.file() } else { square.file() })
}
