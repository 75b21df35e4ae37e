//! The moves from the root to the node being searched, and the game before them.

use torre_chess::movement::Mover;
use torre_chess::{Bitboard, Board, Move, Piece, Position, Role, Variant};
use torre_game::History;

use crate::alpha_beta::value::MAX_PLY;

/// Blank frames before the root's, so that looking back needs no test.
const PADDING: usize = 4;
/// Pawns that retreat let a position repeat after any time, but the search looks no further back.
const LONGEST_CYCLE: usize = 200;

/// A piece and its move's target, as an index for tables. The default stands for no move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct PieceTo(u16);

impl PieceTo {
    pub(super) const COUNT: usize = Piece::INDICES * 64;

    #[inline(always)]
    pub(super) fn new(board: &Board, mv: Move) -> Self {
        Self((board.index_at(mv.from()) * 64 + mv.to().index()) as u16)
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }
}

/// What nodes near it in the tree want to know about one ply.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    /// The corrected static evaluation; none in check.
    pub(super) eval: Option<i32>,
    /// The squares that the opponent attacks.
    pub(super) threats: Bitboard,
    /// The move being searched; none for a null move.
    pub(super) mv: Move,
    pub(super) piece_to: PieceTo,
    pub(super) is_quiet: bool,
    /// How much that move's search is reduced.
    pub(super) reduction: i32,
    pub(super) killer: Move,
    /// How many nodes at this ply have failed high under the present grandparent.
    pub(super) cutoffs: i32,
    /// The plies since a move that can never be undone.
    reversible: usize,
}

impl Frame {
    const BLANK: Self = Self {
        eval: None,
        threats: Bitboard::EMPTY,
        mv: Move::NONE,
        piece_to: PieceTo(0),
        is_quiet: false,
        reduction: 0,
        killer: Move::NONE,
        cutoffs: 0,
        reversible: 0,
    };
}

pub(super) struct Line {
    boards: Box<[Board; MAX_PLY + 1]>,
    frames: [Frame; PADDING + MAX_PLY + 2],
    /// The keys of the game's last positions, and then of each ply.
    keys: [u64; LONGEST_CYCLE + MAX_PLY + 1],
    variations: Vec<Vec<Move>>,
}

impl Line {
    pub(super) fn new() -> Self {
        Self {
            boards: Box::new([*Position::default().board(); MAX_PLY + 1]),
            frames: [Frame::BLANK; _],
            keys: [0; _],
            variations: vec![Vec::new(); MAX_PLY + 1],
        }
    }

    pub(super) fn start(&mut self, game: &History<Position>) {
        let root = game.current();
        self.boards[0] = *root.board();
        self.keys[LONGEST_CYCLE] = root.board().key();
        self.frames.fill(Frame::BLANK);
        let played = game.earlier().iter().map(Position::board).zip(game.moves()).rev();
        for (back, (board, &mv)) in played.clone().take(PADDING).enumerate() {
            self.frames[PADDING - 1 - back].piece_to = PieceTo::new(board, mv);
        }
        let recent = played.take_while(|&(board, &mv)| is_reversible(root.variant(), board, mv));
        for (slot, (board, _)) in self.keys[..LONGEST_CYCLE].iter_mut().rev().zip(recent) {
            *slot = board.key();
            self.frames[PADDING].reversible += 1;
        }
    }

    #[inline(always)]
    pub(super) fn board(&self, ply: usize) -> &Board {
        &self.boards[ply]
    }

    /// The boards from the root to `ply`.
    #[inline(always)]
    pub(super) fn up_to(&self, ply: usize) -> &[Board] {
        &self.boards[..=ply]
    }

    #[inline(always)]
    pub(super) fn frame(&self, ply: usize) -> &Frame {
        &self.frames[PADDING + ply]
    }

    #[inline(always)]
    pub(super) fn frame_mut(&mut self, ply: usize) -> &mut Frame {
        &mut self.frames[PADDING + ply]
    }

    /// The frame `back` plies before `ply`.
    #[inline(always)]
    pub(super) fn before(&self, ply: usize, back: usize) -> &Frame {
        &self.frames[PADDING + ply - back]
    }

    #[inline(always)]
    pub(super) fn play(&mut self, variant: &Variant, ply: usize, mv: Move) {
        let (parents, children) = self.boards.split_at_mut(ply + 1);
        let (board, child) = (&parents[ply], &mut children[0]);
        variant.mover().play(board, mv, child);
        self.keys[LONGEST_CYCLE + ply + 1] = child.key();
        let frame = &mut self.frames[PADDING + ply];
        (frame.mv, frame.piece_to, frame.is_quiet) =
            (mv, PieceTo::new(board, mv), !board.is_noisy(mv));
        let can_be_undone = child.halfmove_clock() > 0
            || (frame.is_quiet & variant.has_retreating_pawns(board.turn()));
        let reversible = if can_be_undone { frame.reversible + 1 } else { 0 };
        self.frame_mut(ply + 1).reversible = reversible;
    }

    pub(super) fn pass(&mut self, mover: &dyn Mover, ply: usize) {
        let (parents, children) = self.boards.split_at_mut(ply + 1);
        mover.pass(&parents[ply], &mut children[0]);
        self.keys[LONGEST_CYCLE + ply + 1] = children[0].key();
        let frame = self.frame_mut(ply);
        (frame.mv, frame.piece_to, frame.is_quiet) = (Move::NONE, PieceTo::default(), false);
        self.frame_mut(ply + 1).reversible = 0;
    }

    #[inline(always)]
    pub(super) fn is_draw(&self, variant: &Variant, ply: usize) -> bool {
        let board = self.board(ply);
        if board.halfmove_clock() >= Board::FIFTY_MOVES {
            return !board.is_check() || variant.mover().perft(board, 1) > 0;
        }
        self.repeats(ply) || variant.is_dead(board)
    }

    /// One repetition inside the search counts, as whoever chose it could choose it again.
    /// A position from the game must really stand three times.
    #[inline(always)]
    fn repeats(&self, ply: usize) -> bool {
        let now = LONGEST_CYCLE + ply;
        let mut stood_before = false;
        let mut back = 4;
        while back <= self.frame(ply).reversible {
            if self.keys[now - back] == self.keys[now] {
                if back < ply || stood_before {
                    return true;
                }
                stood_before = true;
            }
            back += 2;
        }
        false
    }

    /// Whether the side to move can go back to a position of this search, and so claim a draw.
    #[inline(always)]
    pub(super) fn can_repeat(&self, mover: &dyn Mover, ply: usize) -> bool {
        let (board, furthest) = (self.board(ply), self.frame(ply).reversible.min(ply - 1));
        let (ours, theirs) = (board.by_color(board.turn()), board.by_color(!board.turn()));
        let mut back = 3;
        while back <= furthest {
            let earlier = self.board(ply - back);
            let changed = ours ^ earlier.by_color(board.turn());
            if theirs == earlier.by_color(!board.turn())
                && (changed & ours).count() == 1
                && (changed & !ours).count() == 1
            {
                let mv = Move::plain((changed & ours).lowest(), (changed & !ours).lowest());
                if board.likely_key_after(mv) == earlier.key() && mover.is_legal(board, mv) {
                    return true;
                }
            }
            back += 2;
        }
        false
    }

    pub(super) fn principal_variation(&self, ply: usize) -> &[Move] {
        &self.variations[ply]
    }

    #[inline(always)]
    pub(super) fn clear_variation(&mut self, ply: usize) {
        self.variations[ply].clear();
    }

    /// Makes `mv` and the best play after it the principal variation at `ply`.
    pub(super) fn adopt_variation(&mut self, ply: usize, mv: Move) {
        let (parents, children) = self.variations.split_at_mut(ply + 1);
        let variation = &mut parents[ply];
        variation.clear();
        variation.push(mv);
        variation.extend_from_slice(&children[0]);
    }
}

fn is_reversible(variant: &Variant, board: &Board, mv: Move) -> bool {
    let is_pawn = board.by_role(Role::Pawn).contains(mv.from());
    !board.is_noisy(mv) && (!is_pawn || variant.has_retreating_pawns(board.turn()))
}
