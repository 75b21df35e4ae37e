//! One of the 25 cells.

use std::fmt;

use crate::Cells;

/// A cell. They are numbered row by row, from 0 for `a5` to 24 for `e1`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub(crate) u8);

/// Padded to a power of two, so that a masked index needs no bounds check.
const NEIGHBOURS: [Cells; 32] = {
    let mut table = [Cells::NONE; 32];
    let mut index = 0;
    while index < Cell::COUNT {
        table[index] = Cells::from_bits(1 << index).neighbours();
        index += 1;
    }
    table
};

impl Cell {
    /// The cells along one edge of the board.
    pub const PER_SIDE: usize = 5;
    /// The cells of the board.
    pub const COUNT: usize = Self::PER_SIDE * Self::PER_SIDE;
    /// `c3`.
    pub const CENTRE: Self = Self(12);
    /// The ways to turn and flip the board, leaving it as it is included.
    pub const SYMMETRIES: usize = 8;

    /// The cell at `row` and `col`, counted from 0 at `a5`, if that is on the board.
    pub const fn new(row: usize, col: usize) -> Option<Self> {
        if row < Self::PER_SIDE && col < Self::PER_SIDE {
            Self::from_index(row * Self::PER_SIDE + col)
        } else {
            None
        }
    }

    /// The cell with this number, if it is below 25.
    #[inline(always)]
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < Self::COUNT { Some(Self(index as u8)) } else { None }
    }

    /// The cell's number.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// From 0 for rank 5 to 4 for rank 1.
    pub const fn row(self) -> usize {
        self.index() / Self::PER_SIDE
    }

    /// From 0 for column `a` to 4 for column `e`.
    pub const fn col(self) -> usize {
        self.index() % Self::PER_SIDE
    }

    /// The up to eight cells around this one.
    #[inline(always)]
    pub const fn neighbours(self) -> Cells {
        NEIGHBOURS[self.index() % NEIGHBOURS.len()]
    }

    /// The rows plus the columns between this cell and `other`.
    pub const fn manhattan_distance(self, other: Self) -> usize {
        self.row().abs_diff(other.row()) + self.col().abs_diff(other.col())
    }

    /// Where the numbered `symmetry`, below [`Cell::SYMMETRIES`], takes this cell. 0 leaves it.
    pub const fn transformed(self, symmetry: usize) -> Self {
        const LAST: usize = Cell::PER_SIDE - 1;
        let row = if symmetry & 1 == 0 { self.row() } else { LAST - self.row() };
        let col = if symmetry & 2 == 0 { self.col() } else { LAST - self.col() };
        let (row, col) = if symmetry & 4 == 0 { (row, col) } else { (col, row) };
        Self((row * Self::PER_SIDE + col) as u8)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
