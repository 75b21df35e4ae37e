//! What typing, editors, other programs and bad disks do to an input.

use std::ops::Range;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

const MOST_FAULTS: usize = 3;
const LONGEST_SPAN: usize = 12;

/// What parsers are known to trip on: delimiters, wide characters, and numbers at their limits.
const SNARES: &[&str] = &[
    " ",
    "\n",
    "\r",
    "\0",
    "\"",
    "\\",
    "-",
    "é",
    "♞",
    "\u{FEFF}",
    "0",
    "-1",
    "255",
    "65536",
    "4294967295",
    "99999999999999999999",
    "1e999",
];

/// One of `seeds`, with a few faults.
pub(crate) fn one_of(seeds: &[Vec<u8>], random: &mut Xoshiro256PlusPlus) -> Vec<u8> {
    let mut input = seeds.choose(random).unwrap().clone();
    for _ in 0..random.random_range(1..=MOST_FAULTS) {
        let donor = seeds.choose(random).unwrap();
        let Range { start, end } = span(&input, random);
        let (place, text) = match random.random_range(0..7) {
            0 => (start..end, Vec::new()),
            1 => (start..input.len(), Vec::new()),
            2 => (start..start, input[start..end].to_vec()),
            3 => (start..end, donor[span(donor, random)].to_vec()),
            4 => (start..start, SNARES.choose(random).unwrap().as_bytes().to_vec()),
            5 => (start..end.min(start + 1), vec![*donor.choose(random).unwrap()]),
            _ => (start..end.min(start + 1), vec![random.random()]),
        };
        input.splice(place, text);
    }
    input
}

fn span(bytes: &[u8], random: &mut Xoshiro256PlusPlus) -> Range<usize> {
    let start = random.random_range(0..=bytes.len());
    start..bytes.len().min(start + random.random_range(1..=LONGEST_SPAN))
}
