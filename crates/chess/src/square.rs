//! The 64 squares.

use std::fmt;

use crate::{Bitboard, Color};

/// A square, numbered from a1 (0) along the ranks to h8 (63).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

static DISTANCES: [[u8; 64]; 64] = {
    let mut table = [[0; 64]; 64];
    let mut pair = 0;
    while pair < 64 * 64 {
        let (from, to) = (Square::from_index(pair / 64), Square::from_index(pair % 64));
        let (files, ranks) = (from.file().abs_diff(to.file()), from.rank().abs_diff(to.rank()));
        table[from.index()][to.index()] = if files > ranks { files } else { ranks } as u8;
        pair += 1;
    }
    table
};

impl Square {
    /// The square with this number, modulo 64.
    #[inline(always)]
    pub const fn from_index(index: usize) -> Self {
        Self(index as u8 & 63)
    }

    /// The square on `file` and `rank`, each from 0 to 7.
    #[inline(always)]
    pub const fn new(file: usize, rank: usize) -> Self {
        Self::from_index(rank * 8 + file)
    }

    /// The square called `name`, such as `e4`.
    pub fn named(name: &str) -> Option<Self> {
        match *name.as_bytes() {
            [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => {
                Some(Self::new(usize::from(file - b'a'), usize::from(rank - b'1')))
            }
            _ => None,
        }
    }

    /// The number, from 0 to 63.
    #[inline(always)]
    pub const fn index(self) -> usize {
        // The mask shows the compiler that no table of squares is overrun.
        (self.0 & 63) as usize
    }

    /// The file, from 0 (a) to 7 (h).
    #[inline(always)]
    pub const fn file(self) -> usize {
        self.index() % 8
    }

    /// The rank, from 0 (the first) to 7.
    #[inline(always)]
    pub const fn rank(self) -> usize {
        self.index() / 8
    }

    /// The set of this square alone.
    #[inline(always)]
    pub const fn bit(self) -> Bitboard {
        Bitboard(1 << self.index())
    }

    /// The square as `color` sees it: for Black the ranks are reversed.
    #[inline(always)]
    pub const fn relative_to(self, color: Color) -> Self {
        Self(self.0 ^ (color as u8 * 56))
    }

    /// The square so many files to the east and ranks to the north, if it is on the board.
    pub const fn offset(self, files: i32, ranks: i32) -> Option<Self> {
        match (self.file() as i32 + files, self.rank() as i32 + ranks) {
            (file @ 0..8, rank @ 0..8) => Some(Self::new(file as usize, rank as usize)),
            _ => None,
        }
    }

    /// The number of king steps to `other`.
    #[inline(always)]
    pub fn distance(self, other: Self) -> usize {
        // The remainder shows the compiler that a table of distances is not overrun.
        usize::from(DISTANCES[self.index()][other.index()] % 8)
    }

    /// The square whose number is `step` higher.
    #[inline(always)]
    pub(crate) const fn stepped(self, step: i32) -> Self {
        Self::from_index((self.0 as i32 + step) as usize)
    }

    pub(crate) const fn file_letter(self) -> char {
        (b'a' + self.file() as u8) as char
    }

    pub(crate) const fn rank_digit(self) -> char {
        (b'1' + self.rank() as u8) as char
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file_letter(), self.rank_digit())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
