//! What attacks what, read from the pieces' mobility rows so that it holds for every essence.

use torre_chess::{Bitboard, Color, Piece, Position, Role, Square};
use torre_game::Game;

/// Less than a pawn, and more than lies between a bishop and a knight, in centipawns.
pub(super) const NOTICEABLE: i32 = 60;
const KING_VALUE: i32 = 100_000;

/// The first two pieces on one row of a third.
#[derive(Clone, Copy)]
pub(super) struct Lineup {
    pub(super) viewer: Square,
    pub(super) front: Square,
    pub(super) back: Square,
    /// The squares from the viewer to the back piece, both included.
    pub(super) path: Bitboard,
    /// The whole row, as on an empty board.
    pub(super) row: Bitboard,
}

/// Questions about the pieces of a position. A square that they take must hold a piece.
pub(super) trait Sight {
    fn piece(&self, square: Square) -> Piece;

    /// What `piece` is worth in centipawns; a king, more than all the rest.
    fn value_of(&self, piece: Piece) -> i32;

    fn attackers(&self, square: Square, color: Color) -> Bitboard;

    /// The lineups on the attacking rows of the piece on `viewer`.
    fn lineups(&self, viewer: Square) -> Vec<Lineup>;

    /// `color`'s pieces.
    fn army(&self, color: Color) -> Bitboard;

    fn role(&self, square: Square) -> Role {
        self.piece(square).role()
    }

    fn value(&self, square: Square) -> i32 {
        self.value_of(self.piece(square))
    }

    fn outranks(&self, square: Square, other: Square) -> bool {
        self.value(square) - self.value(other) >= NOTICEABLE
    }

    /// The enemies that attack the piece on `square`.
    fn assailants(&self, square: Square) -> Bitboard {
        self.attackers(square, !self.piece(square).color())
    }

    /// The enemies that the piece on `square` attacks.
    fn victims(&self, square: Square) -> Vec<Square> {
        let enemies = self.army(!self.piece(square).color()).into_iter();
        enemies.filter(|&enemy| self.assailants(enemy).contains(square)).collect()
    }

    /// The lineups of all `color`'s pieces.
    fn lineups_of(&self, color: Color) -> Vec<Lineup> {
        self.army(color).into_iter().flat_map(|viewer| self.lineups(viewer)).collect()
    }

    /// Whether a friend guards the piece on `square`, if only through an attacker.
    fn is_defended(&self, square: Square) -> bool {
        let color = self.piece(square).color();
        let sees_through =
            |it: &Lineup| it.back == square && self.assailants(square).contains(it.front);
        self.attackers(square, color).any() || self.lineups_of(color).iter().any(sees_through)
    }

    /// Whether the piece on `square` can be taken for nothing, or for a cheaper one.
    fn is_en_prise(&self, square: Square) -> bool {
        let assailants = self.assailants(square);
        assailants.into_iter().any(|it| self.outranks(square, it))
            || (assailants.any() && !self.is_defended(square))
    }

    /// The lineups in which `color` attacks an enemy that shields a greater one.
    fn pins(&self, color: Color) -> Vec<Lineup> {
        let enemies = self.army(!color);
        let mut lineups = self.lineups_of(color);
        lineups.retain(|it| {
            enemies.contains(it.front)
                && enemies.contains(it.back)
                && self.outranks(it.back, it.front)
        });
        lineups
    }
}

impl Sight for Position {
    fn piece(&self, square: Square) -> Piece {
        self.board().piece_at(square).expect("the square holds a piece")
    }

    fn value_of(&self, piece: Piece) -> i32 {
        match piece.role() {
            Role::King => KING_VALUE,
            role => self.variant().armies().essence(piece.color(), role).value(role),
        }
    }

    fn attackers(&self, square: Square, color: Color) -> Bitboard {
        self.variant().mover().attackers(self.board(), square, color)
    }

    fn lineups(&self, viewer: Square) -> Vec<Lineup> {
        let (color, role) = (self.piece(viewer).color(), self.role(viewer));
        let rows = self.variant().armies().essence(color, role).mobility(role).iter();
        rows.filter(|row| row.kind.attacks() && row.is_plain() && !row.is_leap())
            .filter_map(|row| {
                let mut path = viewer.bit();
                let squares = row.squares(color, viewer).inspect(|it| path |= it.bit());
                let mut held = squares.filter(|&it| self.board().occupied().contains(it));
                let (front, back) = (held.next()?, held.next()?);
                drop(held);
                let row =
                    row.squares(color, viewer).fold(Bitboard::EMPTY, |all, it| all | it.bit());
                Some(Lineup { viewer, front, back, path, row })
            })
            .collect()
    }

    fn army(&self, color: Color) -> Bitboard {
        self.board().by_color(color)
    }
}

/// How many squares the piece on `square` can go to without being lost there. None if its side
/// cannot be given the move, or is in check.
pub(super) fn safe_squares(position: &Position, square: Square) -> Option<usize> {
    let is_to_move = position.board().turn() == position.piece(square).color();
    let position = if is_to_move { position.clone() } else { position.passed()? };
    let is_safe = |mv: &torre_chess::Move| {
        let is_fair_trade =
            position.board().piece_at(mv.to()).is_some() && !position.outranks(square, mv.to());
        is_fair_trade || !position.after(*mv).is_en_prise(mv.destination())
    };
    let moves = position.legal_moves().into_iter().filter(|mv| mv.from() == square);
    (!position.board().is_check()).then(|| moves.filter(is_safe).count())
}
