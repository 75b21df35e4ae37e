//! A move in 16 bits.

use std::fmt;

use crate::{Role, Square};

/// A move: its origin, its target and what is special about it. Castling goes from the king to
/// its own rook, which also serves Chess960.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u16);

const CASTLING: u16 = 1;
const EN_PASSANT: u16 = 2;
/// The first of four kinds, from knight to queen.
const PROMOTION: u16 = 4;

impl Move {
    /// No move. It is legal in no position.
    pub const NONE: Self = Self(0);

    #[inline(always)]
    const fn of_kind(from: Square, to: Square, kind: u16) -> Self {
        Self(from.index() as u16 | (to.index() as u16) << 6 | kind << 12)
    }

    /// The move that is neither castling, en passant nor a promotion. It may not be legal.
    #[inline(always)]
    pub const fn plain(from: Square, to: Square) -> Self {
        Self::of_kind(from, to, 0)
    }

    #[inline(always)]
    pub(crate) const fn castling(king: Square, rook: Square) -> Self {
        Self::of_kind(king, rook, CASTLING)
    }

    #[inline(always)]
    pub(crate) const fn en_passant(from: Square, to: Square) -> Self {
        Self::of_kind(from, to, EN_PASSANT)
    }

    #[inline(always)]
    pub(crate) const fn promoting(from: Square, to: Square, role: Role) -> Self {
        Self::of_kind(from, to, PROMOTION + role as u16 - Role::Knight as u16)
    }

    /// The move with these [`Move::bits`]. Check that it is legal before playing it.
    #[inline(always)]
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// The move as a number, for tables.
    #[inline(always)]
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// Where the piece stands.
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::from_index(self.0 as usize)
    }

    /// Where it goes; in castling, the square of the rook.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::from_index(self.0 as usize >> 6)
    }

    /// Whether it is neither castling, en passant nor a promotion.
    #[inline(always)]
    pub const fn is_plain(self) -> bool {
        self.kind() == 0
    }

    /// Whether it is castling.
    #[inline(always)]
    pub const fn is_castling(self) -> bool {
        self.kind() == CASTLING
    }

    /// Whether it captures en passant.
    #[inline(always)]
    pub const fn is_en_passant(self) -> bool {
        self.kind() == EN_PASSANT
    }

    /// What the pawn becomes.
    #[inline(always)]
    pub const fn promotion(self) -> Option<Role> {
        if self.kind() & PROMOTION == 0 {
            return None;
        }
        Some(Role::from_index(Role::Knight.index() + (self.kind() & 3) as usize))
    }

    /// Where the moving piece ends, which in castling is the king's square on the c or g file.
    #[inline(always)]
    pub const fn destination(self) -> Square {
        if self.is_castling() { self.castled_squares().0 } else { self.to() }
    }

    /// Where the king and the rook stand after this castling.
    #[inline(always)]
    pub(crate) const fn castled_squares(self) -> (Square, Square) {
        let (king, rook) = if self.is_kingside() { (6, 5) } else { (2, 3) };
        (Square::new(king, self.from().rank()), Square::new(rook, self.from().rank()))
    }

    #[inline(always)]
    pub(crate) const fn is_kingside(self) -> bool {
        self.to().index() > self.from().index()
    }

    #[inline(always)]
    const fn kind(self) -> u16 {
        self.0 >> 12
    }

    /// The origin, `target` and the letter of a promotion.
    pub(crate) fn coordinates(self, target: Square) -> String {
        let from = self.from();
        let squares =
            [from.file_letter(), from.rank_digit(), target.file_letter(), target.rank_digit()];
        let promotion = self.promotion().map(|role| role.letter().to_ascii_lowercase());
        squares.into_iter().chain(promotion).collect()
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.coordinates(self.to()))
    }
}
