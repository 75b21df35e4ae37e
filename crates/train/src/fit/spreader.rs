//! The first layer's gradient.
//!
//! Adding each position's gradient to the rows of its inputs would read and write dozens of rows
//! for every position. Here the gradients of many positions wait in the cache at half width, and
//! each input then sums those that used it in registers and writes its row once.

use torre_nnue::Block;

use super::table::add;

const UNITS: usize = Block::UNITS;
const PAIRS: usize = UNITS / 2;
/// How many gradients wait, two for each view of a position.
const WAITING: usize = 512;
/// Lists that lie a power of two apart would compete for the same few cache sets.
const LIST: usize = WAITING + 32;
const HIGH_HALF: u32 = 0xFFFF_0000;

/// A block's gradients as the high halves of their `f32`s, in the format known as bfloat16.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Halves([u32; PAIRS]);

impl Halves {
    #[inline(always)]
    fn add_to(&self, sums: &mut [f32; UNITS]) {
        for (sum, halves) in sums[..PAIRS].iter_mut().zip(&self.0) {
            *sum += f32::from_bits(halves << 16);
        }
        for (sum, halves) in sums[PAIRS..].iter_mut().zip(&self.0) {
            *sum += f32::from_bits(halves & HIGH_HALF);
        }
    }
}

pub(super) struct Spreader {
    /// For each block of units, the gradients that wait.
    waiting: Vec<[Halves; WAITING]>,
    count: usize,
    /// For each input and then the bias, the waiting gradients that it was active in.
    users: Vec<[u16; LIST]>,
    user_counts: Vec<u16>,
    /// The gradient of the summed loss by each row, as of the last flush.
    pub(super) gradient: Vec<f32>,
}

impl Spreader {
    pub(super) fn new(inputs: usize, blocks: usize) -> Self {
        Self {
            waiting: vec![[Halves::default(); WAITING]; blocks],
            count: 0,
            users: vec![[0; LIST]; inputs + 1],
            user_counts: vec![0; inputs + 1],
            gradient: vec![0.0; (inputs + 1) * blocks * UNITS],
        }
    }

    /// Takes the gradient of an accumulator that summed `inputs`, block by block.
    #[inline(always)]
    pub(super) fn push(&mut self, inputs: &[u16], gradients: impl Fn(usize) -> [f32; UNITS]) {
        const HALF_A_STEP: u32 = 0x8000;
        for (block, waiting) in self.waiting.iter_mut().enumerate() {
            let gradients = gradients(block);
            let rounded = |unit: usize| gradients[unit].to_bits().wrapping_add(HALF_A_STEP);
            for (pair, halves) in waiting[self.count % WAITING].0.iter_mut().enumerate() {
                *halves = rounded(pair) >> 16 | rounded(pair + PAIRS) & HIGH_HALF;
            }
        }
        let (users, counts) = (&mut self.users[..], &mut self.user_counts[..]);
        let (bias, place) = (users.len() - 1, self.count as u16);
        let mut enlist = |row: usize| {
            let count = counts[row];
            users[row][usize::from(count)] = place;
            counts[row] = count + 1;
        };
        for &input in inputs {
            enlist(input.into());
        }
        enlist(bias);
        self.count += 1;
        if self.count == WAITING {
            self.flush();
        }
    }

    /// Adds all that waits to the gradient.
    #[inline(always)]
    pub(super) fn flush(&mut self) {
        for first in (0..self.waiting.len()).step_by(2) {
            self.flush_two_blocks(first);
        }
        self.user_counts.fill(0);
        self.count = 0;
    }

    /// Two blocks make enough independent sums to keep the adders busy. An odd last one is
    /// summed twice and stored once.
    #[inline(always)]
    fn flush_two_blocks(&mut self, first: usize) {
        let rows = self.gradient.as_chunks_mut::<UNITS>().0.chunks_exact_mut(self.waiting.len());
        let left = &self.waiting[first];
        let right = self.waiting.get(first + 1).unwrap_or(left);
        for ((users, &count), row) in self.users.iter().zip(&self.user_counts).zip(rows) {
            if count == 0 {
                continue;
            }
            let (mut left_sums, mut right_sums) = ([0.0; UNITS], [0.0; UNITS]);
            for &user in &users[..count.into()] {
                left[usize::from(user) % WAITING].add_to(&mut left_sums);
                right[usize::from(user) % WAITING].add_to(&mut right_sums);
            }
            add(&mut row[first], &left_sums);
            if let Some(totals) = row.get_mut(first + 1) {
                add(totals, &right_sums);
            }
        }
    }
}
