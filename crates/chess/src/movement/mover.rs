//! One variant's move generation behind a pointer.

use arrayvec::ArrayVec;
use torre_game::{MoveTree, perft};

use super::generate::{Sink, Wanted, generate};
use super::play::{find_checks, offer_en_passant, play};
use super::{Movement, exchange};
use crate::{Bitboard, Board, Color, Move, Role, Square};

/// No position has more moves, with any pieces: `n` of them have at most `64 - n` targets each,
/// and 24 more moves by promoting.
const MOST_MOVES: usize = 2048;

/// The squares that the side not to move attacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Threats {
    /// With any piece.
    pub all: Bitboard,
    /// With a pawn.
    pub by_pawns: Bitboard,
    /// With a pawn, a knight or a bishop.
    pub by_minors: Bitboard,
    /// With any of those or a rook.
    pub by_rooks: Bitboard,
}

mod sealed {
    use crate::{Board, Square};

    pub trait Setup {
        /// Completes a board that was set up piece by piece, given the square last skipped.
        fn settle(&self, board: &mut Board, skipped: Option<Square>);
    }
}

/// What a search asks of the rules. Boards must be of the variant that gave the mover, and moves
/// must be legal unless it says otherwise. Only this crate implements it.
pub trait Mover: sealed::Setup + Send + Sync {
    /// Appends the legal moves.
    fn push_legal(&self, board: &Board, moves: &mut Vec<Move>);

    /// Appends the legal captures and promotions.
    fn push_noisy(&self, board: &Board, moves: &mut Vec<Move>);

    /// Appends the other legal moves.
    fn push_quiet(&self, board: &Board, moves: &mut Vec<Move>);

    /// Whether `mv`, which may be any bits, is legal.
    fn is_legal(&self, board: &Board, mv: Move) -> bool;

    /// Writes the board after `mv` to `child`.
    fn play(&self, board: &Board, mv: Move, child: &mut Board);

    /// Writes to `child` the board with the other side to move. `board` must not be in check.
    fn pass(&self, board: &Board, child: &mut Board);

    /// Whether `mv` wins at least `threshold` centipawns once all captures on its square are made:
    /// the static exchange evaluation.
    fn see_at_least(&self, board: &Board, mv: Move, threshold: i32) -> bool;

    /// What the side not to move attacks.
    fn threats(&self, board: &Board) -> Threats;

    /// By role, the squares from which a piece of the side to move would give check.
    fn checking_squares(&self, board: &Board) -> [Bitboard; 6];

    /// `color`'s pieces that attack `square`.
    fn attackers(&self, board: &Board, square: Square, color: Color) -> Bitboard;

    /// Where the piece on `from` can go, ignoring whose turn it is, check, castling and en passant.
    fn targets(&self, board: &Board, from: Square) -> Bitboard;

    /// The number of move sequences of `depth` plies.
    fn perft(&self, board: &Board, depth: u32) -> u64;
}

/// The generic code, compiled for one movement.
pub(crate) struct Compiled<M>(pub(crate) M);

/// Runs an expression in the copy of the code that is built for the CPU.
macro_rules! natively {
    ($compiled:expr, $work:expr) => {
        $compiled.0.run(
            #[inline(always)]
            || $work,
        )
    };
}

impl<M: Movement> sealed::Setup for Compiled<M> {
    fn settle(&self, board: &mut Board, skipped: Option<Square>) {
        if let Some(skipped) = skipped {
            offer_en_passant(&self.0, board, skipped);
        }
        find_checks(&self.0, board);
    }
}

impl dyn Mover + '_ {
    pub(crate) fn complete(&self, board: &mut Board, skipped: Option<Square>) {
        self.settle(board, skipped);
    }
}

impl<M: Movement> Mover for Compiled<M> {
    fn push_legal(&self, board: &Board, moves: &mut Vec<Move>) {
        natively!(self, generate(&self.0, board, Wanted::ALL, moves));
    }

    fn push_noisy(&self, board: &Board, moves: &mut Vec<Move>) {
        natively!(self, generate(&self.0, board, Wanted::NOISY, moves));
    }

    fn push_quiet(&self, board: &Board, moves: &mut Vec<Move>) {
        natively!(self, generate(&self.0, board, Wanted::QUIET, moves));
    }

    fn is_legal(&self, board: &Board, mv: Move) -> bool {
        natively!(self, is_legal(&self.0, board, mv))
    }

    fn play(&self, board: &Board, mv: Move, child: &mut Board) {
        natively!(self, {
            *child = *board;
            play(&self.0, child, mv);
        });
    }

    fn pass(&self, board: &Board, child: &mut Board) {
        natively!(self, {
            *child = *board;
            child.end_turn();
            find_checks(&self.0, child);
        });
    }

    fn see_at_least(&self, board: &Board, mv: Move, threshold: i32) -> bool {
        natively!(self, exchange::see_at_least(&self.0, board, mv, threshold))
    }

    fn threats(&self, board: &Board) -> Threats {
        natively!(self, threats(&self.0, board))
    }

    fn checking_squares(&self, board: &Board) -> [Bitboard; 6] {
        natively!(self, {
            let (us, mut squares) = (board.turn(), [Bitboard::EMPTY; 6]);
            for role in [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
                squares[role.index()] = self.0.sources(us, role, board.king(!us), board.occupied());
            }
            squares
        })
    }

    fn attackers(&self, board: &Board, square: Square, color: Color) -> Bitboard {
        self.0.attackers(board, square, color, board.occupied())
    }

    fn targets(&self, board: &Board, from: Square) -> Bitboard {
        board.piece_at(from).map_or(Bitboard::EMPTY, |piece| {
            let color = piece.color();
            self.0.targets(color, piece.role(), from, board.by_color(color), board.by_color(!color))
        })
    }

    fn perft(&self, board: &Board, depth: u32) -> u64 {
        perft(self, board, depth)
    }
}

#[inline(always)]
fn is_legal(movement: &impl Movement, board: &Board, mv: Move) -> bool {
    let (us, from) = (board.turn(), mv.from());
    let Some(piece) = board.piece_at(from).filter(|piece| piece.color() == us) else {
        return false;
    };
    // Most moves are a piece's with no danger to the king, and need no generator.
    if board.non_pawn_material(us).contains(from)
        && !board.is_check()
        && !board.pinned.contains(from)
    {
        let targets =
            movement.targets(us, piece.role(), from, board.by_color(us), board.by_color(!us));
        return mv.is_plain() && targets.contains(mv.to());
    }
    let mut finder = Finder { sought: mv, is_found: false };
    generate(movement, board, Wanted { origins: from.bit(), ..Wanted::ALL }, &mut finder);
    finder.is_found
}

#[inline(always)]
fn threats(movement: &impl Movement, board: &Board) -> Threats {
    let (them, occupied) = (!board.turn(), board.occupied());
    let by_pawns = movement.pawn_attacks(them, board.pieces(them, Role::Pawn), occupied);
    let by_minors = by_pawns
        | attacks_of(movement, board, Role::Knight)
        | attacks_of(movement, board, Role::Bishop);
    let by_rooks = by_minors | attacks_of(movement, board, Role::Rook);
    let by_king = movement.attacks(them, Role::King, board.king(them), occupied);
    let all = by_rooks | attacks_of(movement, board, Role::Queen) | by_king;
    Threats { all, by_pawns, by_minors, by_rooks }
}

#[inline(always)]
fn attacks_of(movement: &impl Movement, board: &Board, role: Role) -> Bitboard {
    let them = !board.turn();
    let mut attacks = Bitboard::EMPTY;
    for from in board.pieces(them, role) {
        attacks |= movement.attacks(them, role, from, board.occupied());
    }
    attacks
}

impl<M: Movement> MoveTree for Compiled<M> {
    type Node = Board;

    #[inline(always)]
    fn count_moves(&self, board: &Board) -> u64 {
        let mut counter = Counter(0);
        generate(&self.0, board, Wanted::ALL, &mut counter);
        counter.0 as u64
    }

    #[inline(always)]
    fn for_each_child(&self, board: &Board, mut visit: impl FnMut(&Board)) {
        let mut moves = ArrayVec::<Move, MOST_MOVES>::new();
        generate(&self.0, board, Wanted::ALL, &mut moves);
        for &mv in &moves {
            let mut child = *board;
            play(&self.0, &mut child, mv);
            visit(&child);
        }
    }

    #[inline(always)]
    fn enter(&self, level: impl FnOnce() -> u64) -> u64 {
        self.0.run(level)
    }
}

impl Sink for Vec<Move> {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        self.push(mv);
    }
}

impl Sink for ArrayVec<Move, MOST_MOVES> {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        self.push(mv);
    }
}

struct Counter(usize);

impl Sink for Counter {
    #[inline(always)]
    fn one(&mut self, _: Move) {
        self.0 += 1;
    }

    #[inline(always)]
    fn fan(&mut self, _: Square, targets: Bitboard) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn wave(&mut self, _: i32, targets: Bitboard) {
        self.0 += targets.count();
    }
}

/// Looks for one move among those of its piece.
struct Finder {
    sought: Move,
    is_found: bool,
}

impl Sink for Finder {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        self.is_found |= mv == self.sought;
    }

    #[inline(always)]
    fn fan(&mut self, _: Square, targets: Bitboard) {
        self.is_found |= self.sought.is_plain() & targets.contains(self.sought.to());
    }

    #[inline(always)]
    fn wave(&mut self, _: i32, targets: Bitboard) {
        self.fan(self.sought.from(), targets);
    }
}
