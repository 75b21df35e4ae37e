//! The few vector operations that a network needs, once for each instruction set.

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

/// An instruction set that networks run on. Call whatever takes one from inside [`Isa::run`].
pub trait Kernels: Isa + Lanes {}

impl<T: Isa + Lanes> Kernels for T {}

/// It has no public name, so only this crate implements or calls it.
pub trait Lanes: Copy {
    fn add(self, a: Block, b: Block) -> Block;

    fn subtract(self, a: Block, b: Block) -> Block;

    /// The sum of each value, clipped to `0..=ONE` and squared, times its weight.
    ///
    /// Weights fit a byte, so a value times its weight fits 16 bits. Each 32-bit lane takes at
    /// most an eighth of [`crate::MOST_HIDDEN`] products, and 256 × 255² × 128 is below 2³¹.
    fn weigh(self, values: &[Block], weights: &[Block]) -> i64;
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
        _ => task.run(Baseline),
    }
}
