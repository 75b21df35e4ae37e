//! The arithmetic of the network, for it and for its trainer.
//!
//! Sums are taken in one fixed order, lane by lane, so every CPU path gives the same bits.

use torre_cpu::{CpuPath, Isa};

const LANES: usize = 16;

/// Runs `work` in code built for `cpu`. Mark the closure `#[inline(always)]`.
#[inline(always)]
pub fn on_cpu<R>(cpu: CpuPath, work: impl FnOnce() -> R) -> R {
    match cpu {
        #[cfg(target_arch = "x86_64")]
        CpuPath::Avx512(isa) => isa.run(work),
        #[cfg(target_arch = "x86_64")]
        CpuPath::Avx2Pext(isa) => isa.run(work),
        #[cfg(target_arch = "x86_64")]
        CpuPath::Avx2(isa) => isa.run(work),
        _ => torre_cpu::Baseline.run(work),
    }
}

/// Adds `factor` times `row` to `sum`.
#[inline(always)]
pub fn add_scaled<const N: usize>(sum: &mut [f32; N], factor: f32, row: &[f32; N]) {
    let mut index = 0;
    // Unlike an iterator, this is unrolled into whole vectors in builds with debug assertions too.
    while index < N {
        sum[index] += factor * row[index];
        index += 1;
    }
}

/// Adds `row` to `sum`.
#[inline(always)]
pub fn add<const N: usize>(sum: &mut [f32; N], row: &[f32; N]) {
    add_scaled(sum, 1.0, row);
}

/// The dot product of two rows, whose length is a multiple of 16.
#[inline(always)]
pub fn dot<const N: usize>(left: &[f32; N], right: &[f32; N]) -> f32 {
    let mut lanes = [0.0; LANES];
    for (left, right) in left.as_chunks::<LANES>().0.iter().zip(right.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            lanes[lane] += left[lane] * right[lane];
        }
    }
    let quarter =
        |lane: usize| (lanes[lane] + lanes[lane + 8]) + (lanes[lane + 4] + lanes[lane + 12]);
    (quarter(0) + quarter(2)) + (quarter(1) + quarter(3))
}

/// The units of a layer after ReLU. Most are zero, and the next layer skips those.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub struct Units<const N: usize> {
    /// The value of each unit.
    pub values: [f32; N],
    active: [u8; N],
    count: usize,
}

impl<const N: usize> Units<N> {
    /// The units whose inputs add up to `sums`. There are at most 256.
    #[inline(always)]
    pub fn rectified(sums: &[f32; N]) -> Self {
        let mut units = Self { values: *sums, active: [0; N], count: 0 };
        for value in &mut units.values {
            *value = if *value > 0.0 { *value } else { 0.0 };
        }
        let mut count = 0;
        for (block, values) in units.values.as_chunks::<32>().0.iter().enumerate() {
            let mut mask = 0_u32;
            for (bit, &value) in values.iter().enumerate() {
                mask |= u32::from(value > 0.0) << bit;
            }
            while mask != 0 {
                units.active[count % N] = (32 * block as u32 + mask.trailing_zeros()) as u8;
                (count, mask) = (count + 1, mask & (mask - 1));
            }
        }
        units.count = count;
        units
    }

    /// The indices of the units that are not zero.
    #[inline(always)]
    pub fn active(&self) -> impl Iterator<Item = usize> {
        self.active[..self.count].iter().map(|&index| usize::from(index) % N)
    }

    /// `bias` plus the units times their rows of `weights`.
    #[inline(always)]
    pub fn feed<const M: usize>(&self, weights: &[[f32; M]; N], bias: &[f32; M]) -> [f32; M] {
        let mut sums = *bias;
        for index in self.active() {
            add_scaled(&mut sums, self.values[index], &weights[index]);
        }
        sums
    }
}
