//! The terms that depend on pawns and kings alone.

use torre_chess::movement::Movement;
use torre_chess::{Bitboard, Color, Role, Square};

use super::weights::{
    DEFENDED, DOUBLED, ISOLATED, PASSED, PASSED_KING_DISTANCE, SHELTER, SIDE_BY_SIDE, STORM,
};
use super::{Scene, Terms};

impl<M: Movement> Scene<'_, M> {
    /// Counts the terms of both sides, and gives the passed pawns.
    #[inline(always)]
    pub(super) fn pawns_and_kings(&self, terms: &mut impl Terms) -> Bitboard {
        self.shelter(Color::White, terms);
        self.shelter(Color::Black, terms);
        self.pawns(Color::White, terms) | self.pawns(Color::Black, terms)
    }

    #[inline(always)]
    fn pawns(&self, us: Color, terms: &mut impl Terms) -> Bitboard {
        let (ours, theirs) =
            (self.board.pieces(us, Role::Pawn), self.board.pieces(!us, Role::Pawn));
        let style = if M::IS_CLASSIC { 0 } else { self.kinds.pawn_style(us) };
        let rank = |square: Square| square.relative_to(us).rank();
        for pawn in ours {
            self.presence(us, Role::Pawn, pawn, terms);
        }
        let (ahead, behind) = (ours.ahead(us), ours.ahead(!us));
        terms.times(us, ISOLATED, style, 0, (ours & !(ours | ahead | behind).sideways()).count());
        terms.times(us, DOUBLED, style, 0, (ours & behind).count());
        for pawn in ours & ours.sideways() {
            terms.once(us, SIDE_BY_SIDE, style, rank(pawn));
        }
        for pawn in ours & self.movement.pawn_attacks(us, ours, ours | theirs) {
            terms.once(us, DEFENDED, style, rank(pawn));
        }
        let opposed = theirs.ahead(!us);
        let passed = ours & !(opposed | opposed.sideways() | behind);
        for pawn in passed {
            let next = pawn.bit().forward(us).lowest();
            terms.once(us, PASSED, style, rank(pawn));
            terms.times(
                us,
                PASSED_KING_DISTANCE,
                0,
                rank(pawn),
                self.board.king(us).distance(next),
            );
            terms.times(
                us,
                PASSED_KING_DISTANCE,
                1,
                rank(pawn),
                self.board.king(!us).distance(next),
            );
        }
        passed
    }

    #[inline(always)]
    fn shelter(&self, us: Color, terms: &mut impl Terms) {
        let king = self.board.king(us);
        self.presence(us, Role::King, king, terms);
        let level = Bitboard::rank(Color::White, king.rank());
        let front = level | level.ahead(us);
        let middle = king.file().clamp(1, 6);
        let files = if middle > 3 {
            [middle + 1, middle, middle - 1]
        } else {
            [middle - 1, middle, middle + 1]
        };
        for (place, file) in files.into_iter().enumerate() {
            let nearest_rank = |color| {
                let pawns = self.board.pieces(color, Role::Pawn) & Bitboard::file(file) & front;
                let nearest = if us == Color::White { pawns.lowest() } else { pawns.highest() };
                if pawns.any() { nearest.relative_to(us).rank() } else { 0 }
            };
            let (shield, storm) = (nearest_rank(us), nearest_rank(!us));
            let is_blocked = shield > 0 && storm == shield + 1;
            terms.once(us, SHELTER, place, shield);
            terms.once(us, STORM, usize::from(is_blocked) * 3 + place, storm);
        }
    }
}
