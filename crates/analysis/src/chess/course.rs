//! A line laid out position by position, and the material that changes hands along it.

use std::cmp::Reverse;

use torre_chess::{Color, Move, Piece, Position, Role, Square};
use torre_game::{Ending, Game};

use super::sight::{NOTICEABLE, Sight};

/// A line, with the position before each move and after the last.
pub(super) struct Course {
    pub(super) moves: Vec<Move>,
    positions: Vec<Position>,
}

impl Course {
    pub(super) fn new(start: &Position, moves: &[Move]) -> Self {
        let mut positions = vec![start.clone()];
        positions.extend(start.map_line(moves, Position::after));
        Self { moves: moves.to_vec(), positions }
    }

    pub(super) fn before(&self, ply: usize) -> &Position {
        &self.positions[ply]
    }

    pub(super) fn after(&self, ply: usize) -> &Position {
        &self.positions[ply + 1]
    }

    /// The position after so many `plies`, or at the end if the line is shorter.
    pub(super) fn at(&self, plies: usize) -> &Position {
        &self.positions[plies.min(self.moves.len())]
    }

    pub(super) fn end(&self) -> &Position {
        self.at(usize::MAX)
    }

    pub(super) fn mover(&self, ply: usize) -> Color {
        self.before(ply).board().turn()
    }

    /// The role that the move at `ply` takes, if there is such a move.
    pub(super) fn captured(&self, ply: usize) -> Option<Role> {
        self.moves.get(ply).and_then(|&mv| self.before(ply).board().captured(mv))
    }

    /// Whether the move at `ply` takes the piece that has just captured.
    pub(super) fn is_recapture(&self, ply: usize) -> bool {
        ply > 0 && self.captured(ply - 1).is_some() && self.answers_on_square(ply)
    }

    /// Whether the move at `ply` takes the piece that has just moved.
    pub(super) fn answers_on_square(&self, ply: usize) -> bool {
        self.captured(ply).is_some() && self.moves[ply].to() == self.moves[ply - 1].to()
    }

    pub(super) fn promotes(&self, color: Color) -> bool {
        (0..self.moves.len())
            .any(|ply| self.mover(ply) == color && self.moves[ply].promotion().is_some())
    }

    pub(super) fn ends_in_mate(&self) -> bool {
        self.end().outcome(&[]).is_some_and(|outcome| outcome.ending == Ending::Checkmate)
    }

    /// The ply that takes the piece which stands on `square` after `ply`, wherever it goes.
    pub(super) fn fall(&self, ply: usize, mut square: Square) -> Option<usize> {
        (ply + 1..self.moves.len()).find(|&later| {
            let mv = self.moves[later];
            if mv.from() == square {
                square = mv.destination();
                return false;
            }
            mv.to() == square && self.captured(later).is_some()
        })
    }

    /// What `color` has gained after so many `plies`, in centipawns.
    pub(super) fn gain_at(&self, plies: usize, color: Color) -> i32 {
        lead(self.at(plies), color) - lead(self.at(0), color)
    }

    /// How far `color` is ahead in material at the start.
    pub(super) fn lead(&self, color: Color) -> i32 {
        lead(self.at(0), color)
    }

    /// What `color` gains over the whole line.
    pub(super) fn gain(&self, color: Color) -> i32 {
        self.gain_at(usize::MAX, color)
    }

    /// The pieces that `color` wins and those that it loses, greatest first, less the even trades.
    pub(super) fn spoils(&self, color: Color) -> [Vec<Role>; 2] {
        let [mut won, mut lost] = [color, !color].map(|taker| {
            let plies = (0..self.moves.len()).filter(|&ply| self.mover(ply) == taker);
            let roles = plies.filter_map(|ply| self.captured(ply));
            roles.map(|role| Piece::new(!taker, role)).collect::<Vec<_>>()
        });
        let value = |piece: &Piece| self.at(0).value_of(*piece);
        // A bishop is set against a knight only when none of its own kind is left.
        for needs_same_role in [true, false] {
            won.retain(|ours| {
                let is_even = |theirs: &Piece| {
                    (value(ours) - value(theirs)).abs() < NOTICEABLE
                        && (!needs_same_role || ours.role() == theirs.role())
                };
                lost.iter().rposition(is_even).map(|place| lost.remove(place)).is_none()
            });
        }
        [won, lost].map(|mut pieces| {
            pieces.sort_by_key(|piece| Reverse((value(piece), piece.role())));
            pieces.into_iter().map(Piece::role).collect()
        })
    }

    /// Whether no exchange is under way after so many `plies`.
    pub(super) fn is_settled(&self, plies: usize) -> bool {
        let board = self.at(plies).board();
        !board.is_check()
            && match self.moves.get(plies) {
                Some(&next) => !board.is_noisy(next) && !self.after(plies).board().is_check(),
                None => !can_win(self.end(), NOTICEABLE),
            }
    }

    /// Whether `color` ends the line with a gain that no capture takes back.
    pub(super) fn keeps_gain(&self, color: Color) -> bool {
        let (end, spare) = (self.end(), self.gain(color) - NOTICEABLE);
        spare >= 0
            && !end.board().is_check()
            && (end.board().turn() == color || !can_win(end, spare + 1))
    }
}

/// Whether the side to move has a capture or a promotion that wins so many centipawns.
fn can_win(position: &Position, least: i32) -> bool {
    let (board, mover) = (position.board(), position.variant().mover());
    position
        .legal_moves()
        .into_iter()
        .any(|mv| board.is_noisy(mv) && mover.see_at_least(board, mv, least))
}

/// How far `color` is ahead in material.
fn lead(position: &Position, color: Color) -> i32 {
    let total = |color| position.army(color).into_iter().map(|it| position.value(it)).sum::<i32>();
    total(color) - total(!color)
}
