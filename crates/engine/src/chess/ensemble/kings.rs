//! Which squares of its own king a side tells apart.

use std::fmt::{self, Write};

const HALF_BOARD: usize = 32;
const RADIX: u32 = HALF_BOARD as u32;

/// Kings spend most of a game on their first two ranks, so those are told apart first.
const USUAL: [&str; 7] = [
    "00000000000000000000000000000000",
    "00001111111111111111111111111111",
    "00112222333333333333333333333333",
    "01234455666666667777777777777777",
    "012345678899aaaabbbbbbbbbbbbbbbb",
    "012345678899aabbccddccddeeffeeff",
    "0123456789abcdefghijklmnopqrstuv",
];

/// A bucket for each square of the left half of the board, from a1 to d8. Each bucket has its own
/// inputs. It displays as one digit in base 32 for each square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KingBuckets([u8; HALF_BOARD]);

impl KingBuckets {
    /// All squares in one bucket.
    pub const ONE: Self = Self([0; HALF_BOARD]);

    /// A good division into `count` buckets, which must be 1, 2, 4, 8, 12, 16 or 32.
    pub fn usual(count: usize) -> Option<Self> {
        USUAL.into_iter().filter_map(Self::drawn).find(|buckets| buckets.count() == count)
    }

    /// The buckets that display as `digits`; none if a bucket would have no square.
    pub fn drawn(digits: &str) -> Option<Self> {
        let buckets = digits.chars().map(|digit| Some(digit.to_digit(RADIX)? as u8));
        let buckets = Self(buckets.collect::<Option<Vec<_>>>()?.try_into().ok()?);
        (0..buckets.count() as u8).all(|bucket| buckets.0.contains(&bucket)).then_some(buckets)
    }

    /// The number of buckets.
    pub fn count(self) -> usize {
        self.0.into_iter().max().map_or(0, usize::from) + 1
    }

    /// The bucket of the square with this index, which must be on the left half.
    #[inline(always)]
    pub(super) fn of(&self, square: usize) -> u8 {
        self.0[(square / 8 * 4 + square % 4) % HALF_BOARD]
    }

    /// The bucket of `other` that has the first square of `bucket`.
    pub(super) fn like_bucket(self, bucket: usize, other: Self) -> usize {
        let square = self.0.iter().position(|&found| usize::from(found) == bucket);
        square.map_or(0, |square| other.0[square].into())
    }
}

impl fmt::Display for KingBuckets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut digits = self.0.iter().filter_map(|&bucket| char::from_digit(bucket.into(), RADIX));
        digits.try_for_each(|digit| f.write_char(digit))
    }
}
