//! The few vector operations that a network needs, once for each instruction set.

#[cfg(target_arch = "aarch64")]
#[allow(unsafe_code)]
mod neon;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86;

use std::array;

use torre_cpu::{Baseline, CpuPath, Isa};

use crate::ONE;

/// Consecutive hidden units: one cache line, and a whole number of vectors on every CPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Block(pub [i16; Self::UNITS]);

impl Block {
    /// The units in a block. A network's hidden units are a multiple of it.
    pub const UNITS: usize = 32;
}

/// A block's weights in 8 bits, each standing for twice as much.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(32))]
pub struct ByteBlock(pub(crate) [i8; Block::UNITS]);

/// One value for each unit of a stack's first layer: a whole number of vectors on every CPU.
pub type Floats = [f32; 16];

/// The weights of a stack's first layer for the 64 products of four blocks: by sixteen products at
/// a time, and then by output. The products of the first two blocks alternate with the others'.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Panel(pub(crate) [[[i8; 16]; 16]; 4]);

/// The bits that a product of two units loses, which leaves it below 128.
pub(crate) const PRODUCT_SHIFT: u32 = 9;

/// An instruction set that networks run on. Call whatever takes one from inside [`Isa::run`].
pub trait Kernels: Isa + Lanes {
    /// `sum + values * factor`, with the product rounded first, so that every CPU agrees.
    #[inline(always)]
    fn add_scaled(self, sum: Floats, values: Floats, factor: f32) -> Floats {
        self.multiply_add(sum, values, factor)
    }
}

impl<T: Isa + Lanes> Kernels for T {}

/// It has no public name, so only this crate implements or calls it.
pub trait Lanes: Copy {
    /// How many blocks fit in half of the vector registers.
    const BLOCKS_IN_REGISTERS: usize = 2;

    fn add(self, a: Block, b: Block) -> Block;

    fn subtract(self, a: Block, b: Block) -> Block;

    /// The sum of each value, clipped to `0..=ONE` and squared, times its weight.
    ///
    /// Weights fit a byte, so a value times its weight fits 16 bits. Each 32-bit lane takes at
    /// most an eighth of [`crate::MOST_HIDDEN`] products, and 256 × 255² × 128 is below 2³¹.
    fn weigh(self, values: &[Block], weights: &[Block]) -> i64;

    fn widen(self, bytes: ByteBlock) -> Block;

    /// Clips the units of both sides to `0..=ONE`, multiplies each even block with the next, and
    /// weighs the products into sixteen sums.
    fn project(self, sides: [&[Block]; 2], panels: [&[Panel]; 2]) -> [i32; 16];

    fn multiply_add(self, sum: Floats, values: Floats, factor: f32) -> Floats;

    /// Each value, which must be a number, brought within 0..=1.
    fn clip_floats(self, values: Floats) -> Floats;

    /// The sum, found by adding the upper half to the lower until one value is left.
    fn total(self, values: Floats) -> f32;
}

impl Lanes for Baseline {
    #[inline(always)]
    fn add(self, a: Block, b: Block) -> Block {
        Block(array::from_fn(|unit| a.0[unit].wrapping_add(b.0[unit])))
    }

    #[inline(always)]
    fn subtract(self, a: Block, b: Block) -> Block {
        Block(array::from_fn(|unit| a.0[unit].wrapping_sub(b.0[unit])))
    }

    #[inline(always)]
    fn weigh(self, values: &[Block], weights: &[Block]) -> i64 {
        let product = |(&value, &weight): (&i16, &i16)| {
            let value = value.clamp(0, ONE);
            i32::from(value * weight) * i32::from(value)
        };
        let block = |(values, weights): (&Block, &Block)| {
            i64::from(values.0.iter().zip(&weights.0).map(product).sum::<i32>())
        };
        values.iter().zip(weights).map(block).sum()
    }

    #[inline(always)]
    fn widen(self, bytes: ByteBlock) -> Block {
        Block(bytes.0.map(i16::from))
    }

    #[inline(always)]
    fn project(self, sides: [&[Block]; 2], panels: [&[Panel]; 2]) -> [i32; 16] {
        let mut sums = [0; 16];
        for (side, panels) in sides.into_iter().zip(panels) {
            for (blocks, panel) in side.as_chunks::<4>().0.iter().zip(panels) {
                let product = |pair: usize, unit: usize| {
                    let factor = |block: usize| blocks[block].0[unit].clamp(0, ONE) as u16;
                    let whole = factor(2 * pair) * factor(2 * pair + 1);
                    ((whole + (1 << (PRODUCT_SHIFT - 1))) >> PRODUCT_SHIFT) as i16
                };
                let products: [_; Block::UNITS] =
                    array::from_fn(|unit| [product(0, unit), product(1, unit)]);
                for (products, rows) in products.as_flattened().chunks_exact(16).zip(&panel.0) {
                    for (sum, weights) in sums.iter_mut().zip(rows) {
                        let terms = products.iter().zip(weights);
                        *sum += terms.map(|(&a, &b)| i32::from(a) * i32::from(b)).sum::<i32>();
                    }
                }
            }
        }
        sums
    }

    #[inline(always)]
    fn multiply_add(self, sum: Floats, values: Floats, factor: f32) -> Floats {
        array::from_fn(|lane| sum[lane] + values[lane] * factor)
    }

    #[inline(always)]
    fn clip_floats(self, values: Floats) -> Floats {
        values.map(|value| value.clamp(0.0, 1.0))
    }

    #[inline(always)]
    fn total(self, mut values: Floats) -> f32 {
        for half in [8, 4, 2, 1] {
            for lane in 0..half {
                values[lane] += values[lane + half];
            }
        }
        values[0]
    }
}

/// A closure that is generic over the kernels, for [`dispatch`].
pub trait KernelTask {
    /// What the task gives.
    type Output;

    /// Does the task with `kernels`.
    fn run<K: Kernels>(self, kernels: K) -> Self::Output;
}

/// Hands `task` the widest kernels that `cpu` has.
#[inline]
pub fn dispatch<T: KernelTask>(cpu: CpuPath, task: T) -> T::Output {
    match cpu {
        #[cfg(target_arch = "x86_64")]
        CpuPath::Avx2(isa) => task.run(isa),
        #[cfg(target_arch = "x86_64")]
        CpuPath::Avx2Pext(isa) => task.run(isa.narrowed()),
        #[cfg(target_arch = "x86_64")]
        CpuPath::Avx512(isa) => task.run(isa),
        #[cfg(target_arch = "aarch64")]
        CpuPath::Neon(isa) => task.run(isa),
        #[cfg(target_arch = "aarch64")]
        CpuPath::NeonDot(isa) => task.run(isa),
        _ => task.run(Baseline),
    }
}
