//! Sets of cells, as 25 bits.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Not, Sub};

use crate::Cell;

/// A set of cells. `&`, `|`, `^`, `-` and `!` are the set operations, and take a [`Cell`] too.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cells(u32);

impl Cells {
    /// No cell.
    pub const NONE: Self = Self(0);
    /// The whole board.
    pub const ALL: Self = Self((1 << Cell::COUNT) - 1);

    /// The set with bit `n` for the cell numbered `n`. Higher bits are dropped.
    #[inline(always)]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits & Self::ALL.0)
    }

    /// Bit `n` is the cell numbered `n`.
    #[inline(always)]
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// Whether the set has no cell.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the set has a cell.
    #[inline(always)]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    /// How many cells the set has.
    #[inline(always)]
    pub const fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// Whether `cell` is in the set.
    #[inline(always)]
    pub const fn contains(self, cell: Cell) -> bool {
        self.0 >> cell.0 & 1 != 0
    }

    /// The cell with the lowest number.
    #[inline(always)]
    pub const fn first(self) -> Option<Cell> {
        if self.0 == 0 { None } else { Some(Cell(self.0.trailing_zeros() as u8)) }
    }

    /// The cell with the highest number.
    #[inline(always)]
    pub const fn last(self) -> Option<Cell> {
        if self.0 == 0 { None } else { Some(Cell(self.0.ilog2() as u8)) }
    }

    /// The cells that have one of these next door.
    #[inline(always)]
    pub const fn neighbours(self) -> Self {
        const COLUMN_A: u32 = 0b00001_00001_00001_00001_00001;
        const COLUMN_E: u32 = COLUMN_A << 4;
        let sideways = (self.0 & !COLUMN_E) << 1 | (self.0 & !COLUMN_A) >> 1;
        let wide = self.0 | sideways;
        Self::from_bits(sideways | wide << Cell::PER_SIDE | wide >> Cell::PER_SIDE)
    }

    /// These cells and all their neighbours.
    #[inline(always)]
    pub const fn spread(self) -> Self {
        Self(self.0 | self.neighbours().0)
    }

    /// This set if `condition` holds, else the empty one.
    #[inline(always)]
    pub const fn only_if(self, condition: bool) -> Self {
        Self(self.0 & (condition as u32).wrapping_neg())
    }
}

impl From<Cell> for Cells {
    #[inline(always)]
    fn from(cell: Cell) -> Self {
        Self(1 << cell.0)
    }
}

macro_rules! set_operation {
    ($trait:ident, $method:ident, |$left:ident, $right:ident| $bits:expr) => {
        impl<T: Into<Cells>> $trait<T> for Cells {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: T) -> Self {
                let ($left, $right) = (self.0, other.into().0);
                Self($bits)
            }
        }
    };
}

set_operation!(BitAnd, bitand, |left, right| left & right);
set_operation!(BitOr, bitor, |left, right| left | right);
set_operation!(BitXor, bitxor, |left, right| left ^ right);
set_operation!(Sub, sub, |left, right| left & !right);

impl<T: Into<Cells>> BitOrAssign<T> for Cells {
    #[inline(always)]
    fn bitor_assign(&mut self, other: T) {
        *self = *self | other;
    }
}

impl Not for Cells {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::ALL - self
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::NONE, BitOr::bitor)
    }
}

impl IntoIterator for Cells {
    type Item = Cell;
    type IntoIter = CellIter;

    #[inline(always)]
    fn into_iter(self) -> CellIter {
        CellIter(self)
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

/// The cells of a set, row by row.
#[derive(Clone, Debug)]
pub struct CellIter(Cells);

impl Iterator for CellIter {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        let cell = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(cell)
    }
}
