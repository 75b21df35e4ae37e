//! A position with the moves that led to it. People answer the last move, and follow up their own.

use torre_chess::{Board, Move, Position, Role, Square};
use torre_game::History;

/// A point in a game of orthodox chess.
#[derive(Clone, Copy, Debug)]
pub struct Moment<'a> {
    position: &'a Position,
    /// The position before each of `moves`.
    earlier: &'a [Position],
    moves: &'a [Move],
}

/// A move that was played.
#[derive(Clone, Copy)]
pub(crate) struct Played<'a> {
    pub(crate) before: &'a Board,
    pub(crate) from: Square,
    pub(crate) to: Square,
    pub(crate) role: Role,
    pub(crate) captured: Option<Role>,
}

impl<'a> Moment<'a> {
    /// The moment of `game` after `ply` of its moves, or its end if it has fewer.
    pub fn of(game: &'a History<Position>, ply: usize) -> Self {
        let ply = ply.min(game.moves().len());
        Self {
            position: game.earlier().get(ply).unwrap_or(game.current()),
            earlier: &game.earlier()[..ply],
            moves: &game.moves()[..ply],
        }
    }

    /// The same position with at most its last `plies` moves known, as when a game starts at a FEN.
    pub fn remembering(self, plies: usize) -> Self {
        let first = self.moves.len().saturating_sub(plies);
        Self { earlier: &self.earlier[first..], moves: &self.moves[first..], ..self }
    }

    /// The position in which a move is to be made.
    pub fn position(&self) -> &'a Position {
        self.position
    }

    /// The move `plies` ago: 1 is the opponent's last, and 2 the mover's own.
    pub(crate) fn played(&self, plies: usize) -> Option<Played<'a>> {
        let index = self.moves.len().checked_sub(plies)?;
        let (before, mv) = (self.earlier[index].board(), self.moves[index]);
        let (role, captured) = (before.moved_piece(mv).role(), before.captured(mv));
        Some(Played { before, from: mv.from(), to: mv.destination(), role, captured })
    }

    /// How many turns ago its owner moved a piece to `square`, within `turns`; or else 0.
    pub(crate) fn age(&self, square: Square, turns: usize, is_movers: bool) -> usize {
        let of_owner = self.moves.iter().rev().skip(is_movers.into()).step_by(2);
        of_owner.take(turns).position(|mv| mv.destination() == square).map_or(0, |ago| ago + 1)
    }

    /// How often `after`, which is one move on, has stood before.
    pub(crate) fn occurrences(&self, after: &Board) -> usize {
        let recent = self.earlier.iter().rev().take(after.halfmove_clock()).step_by(2);
        recent.filter(|position| position.board().key() == after.key()).count()
    }
}

impl<'a> From<&'a History<Position>> for Moment<'a> {
    fn from(game: &'a History<Position>) -> Self {
        Self::of(game, game.moves().len())
    }
}
