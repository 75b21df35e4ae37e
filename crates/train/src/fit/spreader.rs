//! The first layer's gradient.
//!
//! Adding each position's gradient to the rows of its inputs would read and write dozens of rows
//! for every position. Here the gradients of many positions wait in the cache at half width, and
//! each input then sums those that used it in registers and writes its row once.

use torre_nnue::{Block, Shape};

use super::aligned::Aligned;
use super::model::STRIP;
use super::optimiser::add;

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
    /// For each strip of units, the gradients that wait.
    waiting: Vec<[[Halves; 2]; WAITING]>,
    count: usize,
    /// For each input and then the bias, the waiting gradients that it was active in.
    users: Vec<[u16; LIST]>,
    user_counts: Vec<u16>,
    /// While flushing: each used row with its number of users, and all those users in a row.
    used_rows: Vec<(u16, u16)>,
    all_users: Vec<u16>,
    /// For each strip, the gradient of the summed loss by each row, as of the last flush.
    pub(super) gradient: Vec<Aligned>,
}

impl Spreader {
    pub(super) fn new(shape: Shape) -> Self {
        let (rows, strips) = (shape.inputs + 1, shape.hidden.div_ceil(STRIP));
        Self {
            waiting: vec![[[Halves::default(); 2]; WAITING]; strips],
            count: 0,
            users: vec![[0; LIST]; rows],
            user_counts: vec![0; rows],
            used_rows: Vec::new(),
            all_users: Vec::new(),
            gradient: (0..strips).map(|_| Aligned::zeros(rows * STRIP)).collect(),
        }
    }

    /// Makes room for so many more accumulators, and gives the place of the first.
    #[inline(always)]
    pub(super) fn reserve(&mut self, accumulators: usize) -> usize {
        if self.count + accumulators > WAITING {
            self.flush();
        }
        self.count
    }

    /// Gives the next reserved place to an accumulator that summed `inputs`.
    #[inline(always)]
    pub(super) fn enlist(&mut self, inputs: &[u16]) {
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
    }

    /// Takes the gradient of one block of the accumulator at `place`.
    #[inline(always)]
    pub(super) fn put(&mut self, place: usize, block: usize, gradients: &[f32; UNITS]) {
        const HALF_A_STEP: u32 = 0x8000;
        let rounded = |unit: usize| gradients[unit].to_bits().wrapping_add(HALF_A_STEP);
        let halves = &mut self.waiting[block / 2][place % WAITING][block % 2];
        for (pair, halves) in halves.0.iter_mut().enumerate() {
            *halves = rounded(pair) >> 16 | rounded(pair + PAIRS) & HIGH_HALF;
        }
    }

    /// Adds all that waits to the gradient.
    #[inline(always)]
    pub(super) fn flush(&mut self) {
        /// How many rows ahead a row is asked for.
        const AHEAD: usize = 8;
        self.used_rows.clear();
        self.all_users.clear();
        for (row, count) in self.user_counts.iter_mut().enumerate().filter(|(_, it)| **it > 0) {
            self.all_users.extend_from_slice(&self.users[row][..usize::from(*count)]);
            self.used_rows.push((row as u16, std::mem::take(count)));
        }
        for (waiting, gradient) in self.waiting.iter().zip(&mut self.gradient) {
            let rows = gradient.as_chunks_mut::<UNITS>().0.as_chunks_mut::<2>().0;
            let mut users = &self.all_users[..];
            for (place, &(row, count)) in self.used_rows.iter().enumerate() {
                if let Some(&(later, _)) = self.used_rows.get(place + AHEAD) {
                    let lines = rows[usize::from(later)].as_flattened().as_chunks::<PAIRS>().0;
                    lines.iter().for_each(torre_cpu::prefetch);
                }
                let (own, rest) = users.split_at(count.into());
                users = rest;
                let (mut left_sums, mut right_sums) = ([0.0; UNITS], [0.0; UNITS]);
                for &user in own {
                    let [left, right] = &waiting[usize::from(user) % WAITING];
                    left.add_to(&mut left_sums);
                    right.add_to(&mut right_sums);
                }
                let [left, right] = &mut rows[usize::from(row)];
                add(left, &left_sums);
                add(right, &right_sums);
            }
        }
        self.count = 0;
    }
}
