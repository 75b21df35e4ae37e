//! The quick look that a move gets: the captures that follow it, and mates in one.
//!
//! It shares nothing with the engine's search, so that the search can change while the network's
//! inputs keep their meaning.

use std::cmp::Reverse;

use torre_chess::{Bitboard, Board, Move, Role, Variant};
use torre_game::Score;

use crate::survey::{Geometry, class, material_lead};

/// The centipawns that the last board of a line is worth to its side to move. Each board follows
/// from the one before by a move.
pub type Evaluate = Box<dyn FnMut(&[Board]) -> i32 + Send>;

pub(crate) const MATE: i32 = 30_000;
/// From this ply, only a capture of the piece that just moved is tried.
const RECAPTURES_FROM: usize = 5;
const DEEPEST: usize = 9;
/// The most that taking a piece of each class is thought to add to the evaluation.
const GREATEST_GAIN: [i32; 6] = [0, 350, 750, 1_000, 1_700, 0];

/// Where the captures end, for the side to move.
#[derive(Clone, Copy)]
struct Leaf {
    score: i32,
    material: i32,
    first: Option<Move>,
}

/// What the look makes of one move, for the side that plays it.
#[derive(Clone, Copy)]
pub(crate) struct Sight {
    pub(crate) mv: Move,
    pub(crate) after: Board,
    /// The evaluation straight after the move.
    pub(crate) at_once: i32,
    /// The evaluation once the captures are over.
    pub(crate) score: i32,
    /// The pawns by which the mover leads then.
    pub(crate) material: i32,
    /// The capture, escape from check or mate that answers it best.
    pub(crate) reply: Option<Move>,
    pub(crate) reply_count: usize,
    pub(crate) threatens_mate: bool,
    allows_mate: bool,
}

impl Sight {
    pub(crate) fn verdict(&self) -> Score {
        // The captures leave out quiet defences, so a longer mate that they end in is not proven.
        const OVERWHELMING: i32 = 5_000;
        match self.reply_count {
            0 if self.score == MATE => Score::Mate(1),
            _ if self.allows_mate => Score::Mate(-1),
            _ => Score::Centi(self.score.clamp(-OVERWHELMING, OVERWHELMING)),
        }
    }
}

pub(crate) struct Look {
    variant: Variant,
    evaluate: Evaluate,
    line: [Board; DEEPEST + 1],
    /// The moves of every ply of the line, one list after another.
    moves: Vec<Move>,
}

impl Look {
    pub(crate) fn new(variant: Variant, start: Board, evaluate: Evaluate) -> Self {
        Self { variant, evaluate, line: [start; DEEPEST + 1], moves: Vec::new() }
    }

    /// Makes `board` the one whose moves are looked at, and evaluates it.
    pub(crate) fn start(&mut self, board: &Board) -> i32 {
        self.line[0] = *board;
        (self.evaluate)(&self.line[..1])
    }

    pub(crate) fn at(&mut self, geometry: &Geometry, mv: Move) -> Sight {
        self.play(0, mv);
        let after = self.line[1];
        let at_once = (self.evaluate)(&self.line[..2]);
        let reply_count = self.variant.mover().perft(&after, 1) as usize;
        let material = material_lead(&after, after.turn());
        let mate = self.mate_in_one(geometry, &after);
        let leaf = if (reply_count == 0 && !after.is_check()) || self.variant.is_dead(&after) {
            Leaf { score: 0, material, first: None }
        } else if mate.is_some() {
            Leaf { score: MATE, material, first: mate }
        } else {
            self.quiesce(1, mv, Some(at_once), -MATE, MATE)
        };
        Sight {
            mv,
            after,
            at_once: -at_once,
            score: -leaf.score,
            material: -leaf.material,
            reply: leaf.first,
            reply_count,
            allows_mate: mate.is_some(),
            threatens_mate: self.is_mate_threatened(geometry, &after),
        }
    }

    /// Whether the side not to move would mate, if it were its turn.
    pub(crate) fn is_mate_threatened(&mut self, geometry: &Geometry, board: &Board) -> bool {
        !board.is_check() && {
            let mut passed = *board;
            self.variant.mover().pass(board, &mut passed);
            self.mate_in_one(geometry, &passed).is_some()
        }
    }

    /// A mate by a piece that itself gives check.
    fn mate_in_one(&mut self, geometry: &Geometry, board: &Board) -> Option<Move> {
        let (mover, them) = (self.variant.mover(), !board.turn());
        let checking = Role::ALL.map(|role| match role {
            Role::King => Bitboard::EMPTY,
            _ => geometry.attacks(them, role, board.king(them), board.occupied()),
        });
        mover.push_legal(board, &mut self.moves);
        self.moves.drain(..).find(|&mv| {
            let role = mv.promotion().unwrap_or(board.moved_piece(mv).role());
            checking[role.index()].contains(mv.to()) && {
                let mut child = *board;
                mover.play(board, mv, &mut child);
                child.is_check() && mover.perft(&child, 1) == 0
            }
        })
    }

    fn play(&mut self, ply: usize, mv: Move) {
        let (played, rest) = self.line.split_at_mut(ply + 1);
        self.variant.mover().play(&played[ply], mv, &mut rest[0]);
    }

    fn quiesce(
        &mut self,
        ply: usize,
        last: Move,
        evaluation: Option<i32>,
        alpha: i32,
        beta: i32,
    ) -> Leaf {
        let board = self.line[ply];
        let must_move = board.is_check() && ply < RECAPTURES_FROM;
        let standing = match evaluation {
            _ if must_move => -MATE,
            Some(evaluation) => evaluation,
            None => (self.evaluate)(&self.line[..=ply]),
        };
        let material = material_lead(&board, board.turn());
        let mut best = Leaf { score: standing, material, first: None };
        if standing >= beta || ply == DEEPEST {
            return best;
        }
        let first = self.moves.len();
        self.push_ordered(&board, must_move);
        for index in first..self.moves.len() {
            let (mv, alpha) = (self.moves[index], alpha.max(best.score));
            let is_hopeless = || {
                (ply >= RECAPTURES_FROM && mv.to() != last.to())
                    || (mv.is_plain()
                        && standing + GREATEST_GAIN[class(board.captured(mv))] < alpha)
                    || mv.promotion().is_some_and(|role| role != Role::Queen)
                    || !self.variant.mover().see_at_least(&board, mv, 0)
            };
            if !must_move && is_hopeless() {
                continue;
            }
            self.play(ply, mv);
            let leaf = self.quiesce(ply + 1, mv, None, -beta, -alpha);
            if -leaf.score > best.score {
                best = Leaf { score: -leaf.score, material: -leaf.material, first: Some(mv) };
                if best.score >= beta {
                    break;
                }
            }
        }
        self.moves.truncate(first);
        best
    }

    /// Appends the moves to try: the dearest victim first, by the cheapest piece.
    fn push_ordered(&mut self, board: &Board, with_quiet: bool) {
        let first = self.moves.len();
        if with_quiet {
            self.variant.mover().push_legal(board, &mut self.moves);
        } else {
            self.variant.mover().push_noisy(board, &mut self.moves);
        }
        self.moves[first..].sort_by_key(|&mv| {
            (Reverse(class(board.captured(mv))), board.moved_piece(mv).role().index())
        });
    }
}
