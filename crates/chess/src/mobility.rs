//! One way for a piece to move, and what a set of them is worth.

use std::fmt;

use serde::Deserialize;

use crate::{Bitboard, Color, Role, Square};

/// Whether a [`Mobility`] reaches empty squares, enemy pieces or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum MobilityKind {
    /// To empty squares only.
    Move,
    /// To capture only.
    Attack,
    /// Both.
    AttackMove,
}

impl MobilityKind {
    /// Whether it reaches empty squares.
    pub fn moves(self) -> bool {
        self != Self::Attack
    }

    /// Whether it captures.
    pub fn attacks(self) -> bool {
        self != Self::Move
    }
}

/// A row of squares that a piece can reach, up to the first occupied one. Offsets are White's,
/// as files to the right and ranks forward; Black's are negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mobility {
    /// What the piece may do on the row's squares.
    pub kind: MobilityKind,
    /// From the piece to the first square.
    pub offset: (i8, i8),
    /// From each square to the next.
    pub step: (i8, i8),
    /// The most squares in the row; 0 for no limit.
    pub limit: u8,
}

impl Mobility {
    /// The Classic pawn's double step, which it has from its second rank only.
    pub const DOUBLE_STEP: Self =
        Self { kind: MobilityKind::Move, offset: (0, 1), step: (0, 1), limit: 2 };

    /// Whether the row is one square long.
    pub fn is_leap(self) -> bool {
        self.limit == 1 || self.step == (0, 0)
    }

    /// The row's squares on an empty board, nearest first, for `color`'s piece on `from`.
    pub fn squares(self, color: Color, from: Square) -> impl Iterator<Item = Square> {
        let go = move |square: Square, (files, ranks): (i8, i8)| {
            square.offset(i32::from(files) * color.sign(), i32::from(ranks) * color.sign())
        };
        let length = match self.limit {
            _ if self.is_leap() => 1,
            0 => usize::MAX,
            limit => usize::from(limit),
        };
        std::iter::successors(go(from, self.offset), move |&square| go(square, self.step))
            .take(length)
            // A row that turns back ends at the piece itself.
            .take_while(move |&square| square != from)
    }
}

impl fmt::Display for Mobility {
    /// `KIND X Y DX DY LIMIT`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, offset: (x, y), step: (dx, dy), limit } = self;
        write!(f, "{kind:?} {x} {y} {dx} {dy} {limit}")
    }
}

/// How many squares a piece reaches in a typical game, with captures counted twice as much as
/// quiet moves.
fn typical_reach(rows: &[Mobility]) -> f64 {
    /// The chance that a square on the way is empty.
    const OPENNESS: f64 = 0.7;
    let mut total = 0.0;
    for from in Bitboard::ALL {
        let (mut moves, mut attacks) = ([0.0_f64; 64], [0.0_f64; 64]);
        for row in rows {
            let mut chance = 1.0;
            for to in row.squares(Color::White, from).map(Square::index) {
                moves[to] = moves[to].max(chance * f64::from(u8::from(row.kind.moves())));
                attacks[to] = attacks[to].max(chance * f64::from(u8::from(row.kind.attacks())));
                chance *= OPENNESS;
            }
        }
        total += (moves.iter().sum::<f64>() + 2.0 * attacks.iter().sum::<f64>()) / 3.0;
    }
    total / 64.0
}

/// A value in centipawns for a piece with these rows. The curves pass near the usual values of
/// the orthodox pieces; reach counts more than linearly, because strong pieces fork.
pub(crate) fn estimate_value(role: Role, rows: &[Mobility]) -> i32 {
    let reach = typical_reach(rows);
    let as_piece = 55.0 * reach + 1.2 * reach * reach;
    let value = if role == Role::Pawn { 25.0 + 0.99 * as_piece } else { as_piece };
    value.round() as i32
}
