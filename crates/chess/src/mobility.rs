//! One way for a piece to move, and what a set of them is worth.

use std::fmt;

use serde::Deserialize;

use crate::{Bitboard, Color, Piece, Role, Square};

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

/// What must stand, or not stand, on the way to a square of a [`Mobility`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Passage {
    /// The row's earlier squares must be empty.
    Clear,
    /// The leap is walked, straight steps first, and those squares must be empty: the xiangqi horse.
    Lame,
    /// Exactly one of the row's earlier squares must hold a piece: the cannon.
    Hop,
    /// That piece must be on the square just before: the grasshopper.
    Grasshop,
}

/// A row of squares that a piece can reach. Offsets are White's, as files to the right and ranks
/// forward; Black's are negated.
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
    /// What it needs on the way.
    pub passage: Passage,
    /// Whether a piece has it only on the rank where its role starts.
    pub is_initial: bool,
}

/// One way between two squares.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Route {
    pub(crate) end: Square,
    /// The squares on the way.
    pub(crate) path: Bitboard,
    /// Where on them the piece to hop over may stand. Empty if the way must be clear.
    pub(crate) screens: Bitboard,
}

impl Route {
    #[inline(always)]
    pub(crate) fn is_open(self, occupied: Bitboard) -> bool {
        let held = self.path & occupied;
        if self.screens.is_empty() {
            held.is_empty()
        } else {
            !held.has_several() && (held & self.screens).any()
        }
    }

    /// The chance that it is open in a typical game.
    fn chance(self) -> f64 {
        /// The chance that a square on the way is empty.
        const OPENNESS: f64 = 0.7;
        let all_empty = OPENNESS.powi(self.path.count() as i32);
        match self.screens.count() {
            0 => all_empty,
            screens => all_empty * screens as f64 * (1.0 - OPENNESS) / OPENNESS,
        }
    }
}

impl Mobility {
    /// The Classic pawn's double step, which it has from its second rank only.
    pub const DOUBLE_STEP: Self =
        Self { is_initial: true, ..Self::row(MobilityKind::Move, (0, 1), (0, 1), 2) };

    /// A row that a piece has everywhere, up to the first occupied square.
    pub(crate) const fn row(
        kind: MobilityKind,
        offset: (i8, i8),
        step: (i8, i8),
        limit: u8,
    ) -> Self {
        Self { kind, offset, step, limit, passage: Passage::Clear, is_initial: false }
    }

    /// Whether a piece has it everywhere, up to the first occupied square.
    pub fn is_plain(self) -> bool {
        self.passage == Passage::Clear && !self.is_initial
    }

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

    /// The ways that this row gives `piece` from `from`.
    pub(crate) fn routes(self, piece: Piece, from: Square) -> impl Iterator<Item = Route> {
        let home = Bitboard::rank(piece.color(), usize::from(piece.is(Role::Pawn)));
        let applies = !self.is_initial || home.contains(from);
        let (mut passed, mut last) = (Bitboard::EMPTY, Bitboard::EMPTY);
        self.squares(piece.color(), from).filter(move |_| applies).filter_map(move |end| {
            let (path, screens) = match self.passage {
                Passage::Clear => (passed, None),
                Passage::Lame => (walk(from, end), None),
                Passage::Hop => (passed, Some(passed)),
                Passage::Grasshop => (passed, Some(last)),
            };
            (passed, last) = (passed | end.bit(), end.bit());
            let route = Route { end, path, screens: screens.unwrap_or_default() };
            screens.is_none_or(Bitboard::any).then_some(route)
        })
    }

    /// Whether it takes a piece two squares along its file, ahead or back.
    pub(crate) fn goes_two_along_the_file(self) -> bool {
        Bitboard::file(0).into_iter().any(|from| {
            self.squares(Color::White, from).any(|to| to.index().abs_diff(from.index()) == 16)
        })
    }

    /// Whether it is a first move straight ahead that neither jumps nor captures.
    pub(crate) fn is_double_step(self) -> bool {
        let lame = Self { offset: (0, 2), step: (0, 0), limit: 1, passage: Passage::Lame, ..self };
        self == Self::DOUBLE_STEP || (self == lame && self.is_initial && !self.kind.attacks())
    }
}

/// The squares between two, for a piece that goes straight until a diagonal leads to `to`.
fn walk(from: Square, to: Square) -> Bitboard {
    let step = |at: &Square| {
        let (files, ranks) =
            (to.file() as i32 - at.file() as i32, to.rank() as i32 - at.rank() as i32);
        let along = |way: i32, other: i32| if way.abs() >= other.abs() { way.signum() } else { 0 };
        at.offset(along(files, ranks), along(ranks, files))
    };
    std::iter::successors(step(&from), step).take_while(|&square| square != to).collect()
}

impl fmt::Display for Mobility {
    /// `KIND X Y DX DY LIMIT`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, offset: (x, y), step: (dx, dy), limit, .. } = self;
        write!(f, "{kind:?} {x} {y} {dx} {dy} {limit}")
    }
}

/// How likely a White piece on `from` is to reach each square in a typical game, with a move and
/// with a capture.
pub(crate) fn chances(role: Role, rows: &[Mobility], from: Square) -> [[f64; 64]; 2] {
    let mut chances = [[0.0_f64; 64]; 2];
    for row in rows {
        for route in row.routes(Piece::new(Color::White, role), from) {
            for (chances, applies) in chances.iter_mut().zip([row.kind.moves(), row.kind.attacks()])
            {
                let best = &mut chances[route.end.index()];
                *best = best.max(route.chance() * f64::from(u8::from(applies)));
            }
        }
    }
    chances
}

/// A value in centipawns for a piece with these rows. The curves pass near the usual values of
/// the orthodox pieces; reach counts more than linearly, because strong pieces fork.
pub(crate) fn estimate_value(role: Role, rows: &[Mobility]) -> i32 {
    // Captures count twice as much as quiet moves.
    let reach_from = |from| {
        let [moves, attacks] = chances(role, rows, from).map(|it| it.iter().sum::<f64>());
        (moves + 2.0 * attacks) / 3.0
    };
    let reach = Bitboard::ALL.into_iter().map(reach_from).sum::<f64>() / 64.0;
    let as_piece = 55.0 * reach + 1.2 * reach * reach;
    match role {
        Role::Pawn => (25.0 + 0.99 * as_piece).round() as i32,
        Role::King => 0,
        _ => as_piece.round() as i32,
    }
}
