//! Correction history: how far searches have found the evaluation to be off in like positions.

use torre_chess::{Board, Color, Role};

use super::ChessSearch;
use super::history::{Score, table};
use super::line::Line;
use super::parameters::{ONE, Parameters};

const SLOTS: usize = 1 << 14;
/// Positions are alike if they share their pawns, one side's pieces, or the last two moves.
const LIKENESSES: usize = 4;
/// Scores are kept in finer units than centipawns.
const FINENESS: i32 = 8;

/// By likeness, slot and side to move.
pub(super) struct Corrections(Box<[[[Score; 2]; SLOTS]; LIKENESSES]>);

#[inline(always)]
fn slots(line: &Line, ply: usize) -> [usize; LIKENESSES] {
    /// Odd and near the golden section of the table, so that pairs of moves spread over it.
    const SPREAD: usize = 10_125;
    let board = line.board(ply);
    let sequence =
        line.before(ply, 1).piece_to.index() * SPREAD + line.before(ply, 2).piece_to.index();
    [
        board.pawn_key() as usize % SLOTS,
        board.non_pawn_key(Color::White) as usize % SLOTS,
        board.non_pawn_key(Color::Black) as usize % SLOTS,
        sequence % SLOTS,
    ]
}

impl Corrections {
    pub(super) fn new() -> Self {
        Self(table([[Score::default(); _]; _]))
    }

    pub(super) fn clear(&mut self) {
        self.0.as_flattened_mut().as_flattened_mut().fill(Score::default());
    }

    /// Asks for the scores at `ply`, which then arrive while the position is being evaluated.
    #[inline(always)]
    pub(super) fn prefetch(&self, line: &Line, ply: usize) {
        for (table, slot) in self.0.iter().zip(slots(line, ply)) {
            torre_cpu::prefetch(&table[slot]);
        }
    }

    /// The centipawns to add to the evaluation at `ply`.
    #[inline(always)]
    pub(super) fn of(&self, tuning: &Parameters, line: &Line, ply: usize) -> i32 {
        let (slots, turn) = (slots(line, ply), line.board(ply).turn().index());
        let score = |likeness: usize| self.0[likeness][slots[likeness]][turn].get();
        let sum = tuning.pawn_correction * score(0)
            + tuning.non_pawn_correction * (score(1) + score(2))
            + tuning.sequence_correction * score(3);
        sum / (ONE * FINENESS)
    }

    /// Notes that a search to `depth` found the corrected evaluation too low by `error`.
    #[inline(always)]
    pub(super) fn update(
        &mut self,
        tuning: &Parameters,
        line: &Line,
        ply: usize,
        depth: i32,
        error: i32,
    ) {
        const GREATEST: i32 = Score::LIMIT / 4;
        let bonus =
            (error * depth).clamp(-Score::LIMIT, Score::LIMIT) * tuning.correction_rate / ONE;
        for (table, slot) in self.0.iter_mut().zip(slots(line, ply)) {
            table[slot][line.board(ply).turn().index()].update(bonus.clamp(-GREATEST, GREATEST));
        }
    }
}

impl ChessSearch {
    /// An advantage that brings no capture or pawn move is worth less as the draw comes nearer.
    /// The hunt for a bare king brings neither, and there fading would only make the table's older
    /// results look better than any progress.
    #[inline(always)]
    pub(super) fn faded(&self, board: &Board, eval: i32) -> i32 {
        let is_bare = |side| !board.by_color(side).has_several();
        if board.by_role(Role::Pawn).is_empty() && Color::ALL.into_iter().any(is_bare) {
            return eval;
        }
        eval - eval * board.halfmove_clock() as i32 * self.tuning.fading_per_ply / ONE
    }
}
