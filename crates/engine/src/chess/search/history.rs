//! How well each move has done before, in several senses of "the same move".

use torre_chess::{Bitboard, Board, Move, Piece, Role};

use super::ChessSearch;
use super::line::{Line, PieceTo};
use super::parameters::{ONE, Parameters};

/// How many plies back the moves are that a quiet move is scored after, in continuation history.
const CONTINUATION_PLIES: [usize; 3] = [1, 2, 4];
const PAWN_SLOTS: usize = 128;

/// A running score. Each update pulls it towards a limit, so old results fade.
#[derive(Clone, Copy, Default)]
pub(super) struct Score(i16);

impl Score {
    pub(super) const LIMIT: i32 = 16_384;

    #[inline(always)]
    pub(super) fn get(self) -> i32 {
        i32::from(self.0)
    }

    /// `bonus` must be within the limit.
    #[inline(always)]
    pub(super) fn update(&mut self, bonus: i32) {
        self.0 = (self.get() + bonus - self.get() * bonus.abs() / Self::LIMIT) as i16;
    }
}

/// A table of `N` default rows, built on the heap.
#[expect(clippy::unnecessary_box_returns, reason = "the whole table would overflow the stack")]
pub(super) fn table<T: Copy, const N: usize>(row: T) -> Box<[T; N]> {
    vec![row; N].try_into().unwrap_or_else(|_| unreachable!("the vector has the array's length"))
}

/// Aligned, so that one piece's scores fill two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct ByPieceTo([Score; PieceTo::COUNT]);

impl ByPieceTo {
    const BLANK: Self = Self([Score(0); _]);
}

/// By origin, by whether the opponent attacks origin and target, and by target. One piece's moves
/// lie together, which spares the cache.
type BySquares = [[[Score; 64]; 4]; 64];

pub(super) struct Histories {
    /// By side.
    quiet: Box<[BySquares; 2]>,
    /// By an earlier move.
    continuations: Box<[ByPieceTo; PieceTo::COUNT]>,
    /// By where the pawns stand.
    by_pawns: Box<[ByPieceTo; PAWN_SLOTS]>,
    /// By the role that stands on the target.
    noisy: Box<[[Score; Piece::INDICES / 2]; PieceTo::COUNT]>,
    countermoves: Box<[Move; PieceTo::COUNT]>,
}

/// The tables that apply to one node's quiet moves.
pub(super) struct QuietView<'a> {
    board: &'a Board,
    threats: Bitboard,
    by_squares: &'a BySquares,
    continuations: [&'a ByPieceTo; CONTINUATION_PLIES.len()],
    by_pawns: &'a ByPieceTo,
}

impl QuietView<'_> {
    /// Asks for the continuation history of every piece of the side to move.
    #[inline(always)]
    pub(super) fn prefetch(&self) {
        const SCORES_IN_CACHE_LINE: usize = 32;
        for row in self.continuations {
            for role in Role::ALL {
                let first = Piece::new(self.board.turn(), role).index() * 64;
                torre_cpu::prefetch(&row.0[first]);
                torre_cpu::prefetch(&row.0[first + SCORES_IN_CACHE_LINE]);
            }
        }
    }

    /// How far to trust `mv`, when pruning and reducing.
    #[inline(always)]
    fn of(&self, tuning: &Parameters, mv: Move) -> i32 {
        let by_target = &self.by_squares[mv.from().index()][exposure(mv, self.threats)];
        let piece_to = PieceTo::new(self.board, mv).index();
        let [reply, follow_up, plan] = self.continuations;
        let weighed = tuning.squares_history * by_target[mv.to().index()].get()
            + tuning.plan_history * plan.0[piece_to].get();
        reply.0[piece_to].get() + follow_up.0[piece_to].get() + weighed / ONE
    }

    /// How early to try `mv`.
    #[inline(always)]
    pub(super) fn order(&self, tuning: &Parameters, mv: Move) -> i32 {
        let by_pawns = self.by_pawns.0[PieceTo::new(self.board, mv).index()].get();
        self.of(tuning, mv) + tuning.pawn_history * by_pawns / ONE
    }
}

#[inline(always)]
fn pawn_slot(board: &Board) -> usize {
    board.pawn_key() as usize % PAWN_SLOTS
}

#[inline(always)]
fn exposure(mv: Move, threats: Bitboard) -> usize {
    usize::from(threats.contains(mv.from())) * 2 + usize::from(threats.contains(mv.to()))
}

#[inline(always)]
fn victim_index(board: &Board, mv: Move) -> usize {
    board.index_at(mv.to()) / 2
}

impl Histories {
    pub(super) fn new() -> Self {
        Self {
            quiet: table([[[Score::default(); _]; _]; _]),
            continuations: table(ByPieceTo::BLANK),
            by_pawns: table(ByPieceTo::BLANK),
            noisy: table([Score::default(); _]),
            countermoves: table(Move::NONE),
        }
    }

    pub(super) fn clear(&mut self) {
        self.quiet.as_flattened_mut().fill([[Score::default(); _]; _]);
        self.continuations.fill(ByPieceTo::BLANK);
        self.by_pawns.fill(ByPieceTo::BLANK);
        self.noisy.as_flattened_mut().fill(Score::default());
        self.countermoves.fill(Move::NONE);
    }

    /// Keeps only a share of the scores by squares, which say least about a new position.
    #[inline(always)]
    pub(super) fn fade(&mut self, kept: i32) {
        // A factor that is known to be narrow lets the loop run in narrow vectors.
        let kept = i32::from(kept as i16);
        for score in self.quiet.as_flattened_mut().as_flattened_mut().as_flattened_mut() {
            score.0 = (score.get() * kept / ONE) as i16;
        }
    }

    #[inline(always)]
    pub(super) fn quiet_view<'a>(&'a self, line: &'a Line, ply: usize) -> QuietView<'a> {
        let board = line.board(ply);
        // Spelled out, since an array's `map` is not inlined into the copy for the CPU.
        let after = |slot: usize| {
            &self.continuations[line.before(ply, CONTINUATION_PLIES[slot]).piece_to.index()]
        };
        QuietView {
            board,
            threats: line.frame(ply).threats,
            by_squares: &self.quiet[board.turn().index()],
            continuations: [after(0), after(1), after(2)],
            by_pawns: &self.by_pawns[pawn_slot(board)],
        }
    }

    #[inline(always)]
    pub(super) fn noisy(&self, board: &Board, mv: Move) -> i32 {
        self.noisy[PieceTo::new(board, mv).index()][victim_index(board, mv)].get()
    }

    #[inline(always)]
    pub(super) fn countermove(&self, line: &Line, ply: usize) -> Move {
        self.countermoves[line.before(ply, 1).piece_to.index()]
    }

    pub(super) fn set_countermove(&mut self, line: &Line, ply: usize, mv: Move) {
        self.countermoves[line.before(ply, 1).piece_to.index()] = mv;
    }

    /// Credits `mv`, played at `ply`, in every table that scores it.
    #[inline(always)]
    pub(super) fn update(&mut self, line: &Line, ply: usize, mv: Move, bonus: i32) {
        let board = line.board(ply);
        let piece_to = PieceTo::new(board, mv).index();
        if board.is_noisy(mv) {
            return self.noisy[piece_to][victim_index(board, mv)].update(bonus);
        }
        self.update_squares(line, ply, mv, bonus);
        self.by_pawns[pawn_slot(board)].0[piece_to].update(bonus);
        for back in CONTINUATION_PLIES {
            let earlier = line.before(ply, back).piece_to;
            if earlier != PieceTo::default() {
                self.continuations[earlier.index()].0[piece_to].update(bonus);
            }
        }
    }

    /// Credits the quiet move `mv` by its squares alone.
    #[inline(always)]
    pub(super) fn update_squares(&mut self, line: &Line, ply: usize, mv: Move, bonus: i32) {
        let from_origin = &mut self.quiet[line.board(ply).turn().index()][mv.from().index()];
        from_origin[exposure(mv, line.frame(ply).threats)][mv.to().index()].update(bonus);
    }
}

impl ChessSearch {
    #[inline(always)]
    pub(super) fn history_of(&self, ply: usize, mv: Move) -> i32 {
        let board = self.line.board(ply);
        if board.is_noisy(mv) {
            self.histories.noisy(board, mv)
        } else {
            self.histories.quiet_view(&self.line, ply).of(&self.tuning, mv)
        }
    }
}
