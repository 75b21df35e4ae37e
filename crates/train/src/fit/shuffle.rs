//! A random order that is computed place by place, so it needs no memory and no thread waits for it.

use torre_game::mix_seed;

const ROUNDS: usize = 4;

pub(crate) struct Shuffle {
    length: u64,
    bits: u32,
    keys: [u64; ROUNDS],
}

impl Shuffle {
    pub(crate) fn new(length: usize, seed: u64) -> Self {
        let bits = length.next_power_of_two().ilog2().max(2);
        Self {
            length: length as u64,
            bits,
            keys: std::array::from_fn(|round| mix_seed(seed, round as u64)),
        }
    }

    /// What stands at `place`, which must be below the length.
    ///
    /// Each round permutes the numbers of so many bits. One that lands beyond the length goes
    /// round again, which leaves a permutation of those within it.
    pub(crate) fn at(&self, place: usize) -> usize {
        let mut number = place as u64;
        loop {
            for key in self.keys {
                number =
                    number.wrapping_add(key >> 32).wrapping_mul(key | 1) & ((1 << self.bits) - 1);
                number ^= number >> (self.bits / 2);
            }
            if number < self.length {
                return number as usize;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn everything_comes_once_and_neighbours_are_parted() {
        for length in [1, 2, 3, 1_000, 4_096, 4_097] {
            let shuffle = Shuffle::new(length, 7);
            let mut order: Vec<_> = (0..length).map(|place| shuffle.at(place)).collect();
            let near = order.windows(2).filter(|pair| pair[0].abs_diff(pair[1]) < 10).count();
            assert!(near < 40, "{near} of {length}");
            order.sort_unstable();
            assert!(order.into_iter().eq(0..length));
        }
    }
}
