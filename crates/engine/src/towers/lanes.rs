//! A set of cells for each of the four professors, worked on at once in one vector.

use std::ops::{BitAnd, BitOr, Sub};

use torre_towers::{Cell, Cells};
use wide::{i32x4, u32x4};

/// The mover's two professors, then the other team's.
#[derive(Clone, Copy)]
pub(super) struct Lanes(u32x4);

impl Lanes {
    #[inline(always)]
    pub(super) fn new([a, b, c, d]: [Cells; 4]) -> Self {
        Self(u32x4::from_array([a.bits(), b.bits(), c.bits(), d.bits()]))
    }

    /// The same set for everyone.
    #[inline(always)]
    pub(super) fn all(cells: Cells) -> Self {
        Self(u32x4::splat(cells.bits()))
    }

    /// For each professor, the partner's set.
    #[inline(always)]
    pub(super) fn of_partner(self) -> Self {
        let [a, b, c, d] = self.0.to_array();
        Self(u32x4::from_array([b, a, d, c]))
    }

    /// For each professor, the union of the two rivals' sets.
    #[inline(always)]
    pub(super) fn of_rivals(self) -> Self {
        let [a, b, c, d] = (self | self.of_partner()).0.to_array();
        Self(u32x4::from_array([c, d, a, b]))
    }

    /// [`Cells::neighbours`] for each, but with stray bits above the board.
    #[inline(always)]
    pub(super) fn neighbours(self) -> Self {
        const ROW: u32 = Cell::PER_SIDE as u32;
        const COLUMN_A: Cells = Cells::from_bits(0b00001_00001_00001_00001_00001);
        const COLUMN_E: Cells = Cells::from_bits(COLUMN_A.bits() << (ROW - 1));
        let sideways = (self - Self::all(COLUMN_E)).0 << 1 | (self - Self::all(COLUMN_A)).0 >> 1;
        let wide: u32x4 = self.0 | sideways;
        Self(sideways | wide << ROW | wide >> ROW)
    }

    /// [`Cells::spread`] for each, but with stray bits above the board.
    #[inline(always)]
    pub(super) fn spread(self) -> Self {
        self | self.neighbours()
    }

    /// `then` for the professors whose set has a cell, and `otherwise` for the rest.
    #[inline(always)]
    pub(super) fn if_any(self, then: Self, otherwise: Self) -> Self {
        Self(self.0.simd_eq(u32x4::ZERO).select(otherwise.0, then.0))
    }

    /// Each professor's weight, if the set has a cell.
    #[inline(always)]
    pub(super) fn weigh_any(self, weights: i32x4) -> i32x4 {
        weights & !self.0.simd_eq(u32x4::ZERO).cast_signed()
    }

    /// Each professor's weight, times the number of cells.
    #[inline(always)]
    pub(super) fn weigh_each(self, weights: i32x4) -> i32x4 {
        let (sets, mut products) = (self.0.to_array(), weights.to_array());
        for (product, set) in products.iter_mut().zip(sets) {
            *product *= set.count_ones() as i32;
        }
        i32x4::from_array(products)
    }
}

impl BitAnd for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Lanes {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
