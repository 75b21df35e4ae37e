//! Sets of squares.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use crate::{Color, Square};

/// A set of squares, one bit each. It iterates from a1 to h8.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bitboard(pub u64);

impl Bitboard {
    /// No square.
    pub const EMPTY: Self = Self(0);
    /// Every square.
    pub const ALL: Self = Self(u64::MAX);
    /// The squares of a1's colour.
    pub const DARK: Self = Self(0xAA55_AA55_AA55_AA55);

    /// A whole file, from 0 (a) to 7 (h).
    #[inline(always)]
    pub const fn file(file: usize) -> Self {
        Self(0x0101_0101_0101_0101 << file)
    }

    /// A whole rank, from 0 to 7 as `color` counts them.
    #[inline(always)]
    pub const fn rank(color: Color, rank: usize) -> Self {
        Self(0xFF << Square::new(0, rank).relative_to(color).index())
    }

    /// Whether there is no square.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether there is a square.
    #[inline(always)]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    /// Whether there are two squares or more.
    #[inline(always)]
    pub const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// The number of squares.
    #[inline(always)]
    pub const fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether `square` is in the set.
    #[inline(always)]
    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square.index() & 1 != 0
    }

    /// The square with the lowest number. Meaningless for an empty set.
    #[inline(always)]
    pub const fn lowest(self) -> Square {
        Square::from_index(self.0.trailing_zeros() as usize)
    }

    /// The square with the highest number. Meaningless for an empty set.
    #[inline(always)]
    pub const fn highest(self) -> Square {
        Square::from_index(self.0.leading_zeros() as usize ^ 63)
    }

    /// The set if `condition` holds, and else the empty one.
    #[inline(always)]
    pub const fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::EMPTY }
    }

    /// Every square moved one rank the way that `color`'s pawns advance.
    #[inline(always)]
    pub const fn forward(self, color: Color) -> Self {
        match color {
            Color::White => Self(self.0 << 8),
            Color::Black => Self(self.0 >> 8),
        }
    }

    /// Every square moved one file towards h.
    #[inline(always)]
    pub const fn east(self) -> Self {
        Self(self.0 << 1 & !Self::file(0).0)
    }

    /// Every square moved one file towards a.
    #[inline(always)]
    pub const fn west(self) -> Self {
        Self(self.0 >> 1 & !Self::file(7).0)
    }

    /// The neighbours on both sides of every square.
    #[inline(always)]
    pub const fn sideways(self) -> Self {
        Self(self.east().0 | self.west().0)
    }

    /// All squares ahead of any square, the way that `color`'s pawns advance.
    #[inline(always)]
    pub const fn ahead(self, color: Color) -> Self {
        let mut bits = self.forward(color).0;
        let mut reach = 8;
        while reach < 64 {
            bits |= match color {
                Color::White => bits << reach,
                Color::Black => bits >> reach,
            };
            reach *= 2;
        }
        Self(bits)
    }
}

macro_rules! set_operation {
    ($operator:ident $method:ident, $assigning:ident $assign:ident) => {
        impl $operator for Bitboard {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl $assigning for Bitboard {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                self.0.$assign(other.0);
            }
        }
    };
}

set_operation!(BitAnd bitand, BitAndAssign bitand_assign);
set_operation!(BitOr bitor, BitOrAssign bitor_assign);
set_operation!(BitXor bitxor, BitXorAssign bitxor_assign);

impl Not for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<T: IntoIterator<Item = Square>>(squares: T) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | square.bit())
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline(always)]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

/// The squares of a set, in order.
#[derive(Clone, Debug)]
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let rest = self.0;
        if rest.is_empty() {
            return None;
        }
        self.0 = Bitboard(rest.0 & (rest.0 - 1));
        Some(rest.lowest())
    }
}
