//! What the tree player is told about chess, beside its playouts.

use torre_chess::{Board, Color, Move, Position, Role, Square};
use torre_game::Side;

use super::sketch::VALUES;
use crate::monte_carlo::playout::HUNDREDTHS;
use crate::monte_carlo::tree::Guided;

/// What a move is feared to cost when the exchange on its square looks bad.
const BAD_EXCHANGE: i32 = 150;
/// The lead in pawns from which a side should be looking for mate.
const WINNING_LEAD: i32 = 4;
/// The most material with which a side's king can be hunted safely.
const FEEBLE_DEFENCE: i32 = 9;
/// What each step is worth: of the hunted king from the centre, of the other king towards it,
/// and of a pawn towards promotion.
const CORNERING: i32 = 40;
const APPROACH: i32 = 25;
const ADVANCE: i32 = 25;

impl Guided for Position {
    const GREATEST_SWING: i32 = 2;
    const EXPLORATION: f32 = 60.0;

    fn standing(&self, side: Side) -> i32 {
        material(self.board(), side.into()) - material(self.board(), (!side).into())
    }

    fn progress(&self, side: Side) -> i32 {
        hunt(self.board(), side.into()) - hunt(self.board(), (!side).into())
    }

    fn risk(&self, mv: Move) -> i32 {
        let board = self.board();
        if self.variant().mover().see_at_least(board, mv, 0) {
            return 0;
        }
        BAD_EXCHANGE + board.captured(mv).map_or(0, |role| VALUES[role.index()] * HUNDREDTHS)
    }

    fn is_forcing(&self, mv: Move, after: &Self) -> bool {
        after.board().is_check() || self.board().is_noisy(mv)
    }
}

/// Without the king.
fn material(board: &Board, color: Color) -> i32 {
    let worth = |role: Role| VALUES[role.index()] * board.pieces(color, role).count() as i32;
    [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen].into_iter().map(worth).sum()
}

/// How near `color` has come to mating in a won ending. No playout is long enough to show that.
fn hunt(board: &Board, color: Color) -> i32 {
    const MOST_STEPS: i32 = 14;
    let defence = material(board, !color);
    if defence > FEEBLE_DEFENCE || material(board, color) < defence + WINNING_LEAD {
        return 0;
    }
    let (hunter, prey) = (board.king(color), board.king(!color));
    let steps = hunter.file().abs_diff(prey.file()) + hunter.rank().abs_diff(prey.rank());
    let pawns = board.pieces(color, Role::Pawn).into_iter();
    let advance: usize = pawns.map(|pawn| pawn.relative_to(color).rank()).sum();
    CORNERING * steps_from_centre(prey)
        + APPROACH * (MOST_STEPS - steps as i32)
        + ADVANCE * advance as i32
}

fn steps_from_centre(square: Square) -> i32 {
    let outward = |line: usize| line.max(7 - line) as i32 - 4;
    outward(square.file()) + outward(square.rank())
}
