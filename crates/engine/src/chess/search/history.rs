//! How well each move has done before, in several senses of "the same move".

use torre_chess::{Bitboard, Board, Move, Piece, Role};

use super::ChessSearch;
use super::line::{Line, PieceTo};

/// How many plies back the moves are that a quiet move is scored after, in continuation history.
const CONTINUATION_PLIES: [usize; 2] = [1, 2];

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

    #[inline(always)]
    pub(super) fn of(&self, mv: Move) -> i32 {
        let by_target = &self.by_squares[mv.from().index()][exposure(mv, self.threats)];
        let piece_to = PieceTo::new(self.board, mv).index();
        let [reply, follow_up] = self.continuations;
        by_target[mv.to().index()].get() + reply.0[piece_to].get() + follow_up.0[piece_to].get()
    }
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
            noisy: table([Score::default(); _]),
            countermoves: table(Move::NONE),
        }
    }

    pub(super) fn clear(&mut self) {
        self.quiet.as_flattened_mut().fill([[Score::default(); _]; _]);
        self.continuations.fill(ByPieceTo::BLANK);
        self.noisy.as_flattened_mut().fill(Score::default());
        self.countermoves.fill(Move::NONE);
    }

    #[inline(always)]
    pub(super) fn quiet_view<'a>(&'a self, line: &'a Line, ply: usize) -> QuietView<'a> {
        let board = line.board(ply);
        QuietView {
            board,
            threats: line.frame(ply).threats,
            by_squares: &self.quiet[board.turn().index()],
            continuations: CONTINUATION_PLIES
                .map(|back| &self.continuations[line.before(ply, back).piece_to.index()]),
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
            self.histories.quiet_view(&self.line, ply).of(mv)
        }
    }
}
