//! The NEON kernels, with and without dot products of bytes.

use std::arch::aarch64::{self as arch, int8x8_t, int8x16_t, int16x8_t, int32x4_t, uint16x8_t};
use std::arch::asm;
use std::mem::transmute;

use torre_cpu::{Baseline, Neon, NeonDot};

use super::{Block, ByteBlock, Floats, Lanes, PRODUCT_SHIFT, Panel};
use crate::ONE;

/// Narrowing to a byte does the clipping.
const _: () = assert!(ONE == u8::MAX as i16);

/// The one step that the two instruction sets take differently. Either token proves NEON.
trait Bytes: Copy {
    /// Spreads over the lanes of `sums` the products of `values` and `weights`, none of them -128.
    fn dot(self, sums: int32x4_t, values: int8x16_t, weights: int8x16_t) -> int32x4_t;
}

impl Bytes for Neon {
    #[inline(always)]
    fn dot(self, sums: int32x4_t, values: int8x16_t, weights: int8x16_t) -> int32x4_t {
        // SAFETY: the token proves the instruction set.
        unsafe {
            let low = arch::vmull_s8(arch::vget_low_s8(values), arch::vget_low_s8(weights));
            arch::vpadalq_s16(sums, arch::vmlal_high_s8(low, values, weights))
        }
    }
}

impl Bytes for NeonDot {
    #[inline(always)]
    fn dot(self, sums: int32x4_t, values: int8x16_t, weights: int8x16_t) -> int32x4_t {
        // SAFETY: the token proves the instruction set.
        unsafe { sdot(sums, values, weights) }
    }
}

/// Stable Rust has no intrinsic for this instruction.
#[inline]
#[target_feature(enable = "neon,dotprod")]
fn sdot(mut sums: int32x4_t, values: int8x16_t, weights: int8x16_t) -> int32x4_t {
    // SAFETY: it touches only these registers, and the function enables the instruction.
    unsafe {
        asm!(
            "sdot {:v}.4s, {:v}.16b, {:v}.16b",
            inout(vreg) sums, in(vreg) values, in(vreg) weights,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sums
}

#[inline(always)]
fn split(block: Block) -> [int16x8_t; 4] {
    // SAFETY: both types are plain integers, of the same size in all.
    unsafe { transmute(block) }
}

#[inline(always)]
fn join(vectors: [int16x8_t; 4]) -> Block {
    // SAFETY: both types are plain integers, of the same size in all.
    unsafe { transmute(vectors) }
}

#[inline(always)]
fn product(_: impl Bytes, a: int16x8_t, b: int16x8_t) -> uint16x8_t {
    // SAFETY: the token proves the instruction set.
    unsafe {
        let whole = arch::vmull_u8(arch::vqmovun_s16(a), arch::vqmovun_s16(b));
        arch::vrshrq_n_u16::<{ PRODUCT_SHIFT as i32 }>(whole)
    }
}

impl<T: Bytes> Lanes for T {
    const BLOCKS_IN_REGISTERS: usize = 4;

    #[inline(always)]
    fn add(self, a: Block, b: Block) -> Block {
        let mut sums = split(a);
        for (sum, b) in sums.iter_mut().zip(split(b)) {
            // SAFETY: the token proves the instruction set.
            *sum = unsafe { arch::vaddq_s16(*sum, b) };
        }
        join(sums)
    }

    #[inline(always)]
    fn subtract(self, a: Block, b: Block) -> Block {
        let mut rests = split(a);
        for (rest, b) in rests.iter_mut().zip(split(b)) {
            // SAFETY: the token proves the instruction set.
            *rest = unsafe { arch::vsubq_s16(*rest, b) };
        }
        join(rests)
    }

    #[inline(always)]
    fn weigh(self, values: &[Block], weights: &[Block]) -> i64 {
        // SAFETY: the token proves the instruction set.
        unsafe {
            let (zero, one) = (arch::vdupq_n_s16(0), arch::vdupq_n_s16(ONE));
            let [mut low, mut high] = [arch::vdupq_n_s32(0); 2];
            for (&values, &weights) in values.iter().zip(weights) {
                for (value, weight) in split(values).into_iter().zip(split(weights)) {
                    let value = arch::vminq_s16(arch::vmaxq_s16(value, zero), one);
                    let weighed = arch::vmulq_s16(value, weight);
                    low = arch::vmlal_s16(
                        low,
                        arch::vget_low_s16(weighed),
                        arch::vget_low_s16(value),
                    );
                    high = arch::vmlal_high_s16(high, weighed, value);
                }
            }
            arch::vaddlvq_s32(low) + arch::vaddlvq_s32(high)
        }
    }

    #[inline(always)]
    fn widen(self, bytes: ByteBlock) -> Block {
        use arch::vmovl_s8 as widen;
        // SAFETY: the token proves the instruction set, and a vector is plain integers.
        unsafe {
            let [a, b, c, d] = transmute::<ByteBlock, [int8x8_t; 4]>(bytes);
            join([widen(a), widen(b), widen(c), widen(d)])
        }
    }

    #[inline(always)]
    fn project(self, sides: [&[Block]; 2], panels: [&[Panel]; 2]) -> [i32; 16] {
        use arch::vpaddq_s32 as fold;
        // SAFETY: the token proves the instruction set, and a vector is plain integers.
        unsafe {
            let mut sums = [arch::vdupq_n_s32(0); 16];
            for (side, panels) in sides.into_iter().zip(panels) {
                for (&[a, b, c, d], panel) in side.as_chunks().0.iter().zip(panels) {
                    let [a, b, c, d] = [split(a), split(b), split(c), split(d)];
                    for (part, rows) in panel.0.iter().enumerate() {
                        let low = product(self, a[part], b[part]);
                        let both = arch::vsliq_n_u16::<8>(low, product(self, c[part], d[part]));
                        for (sum, &weights) in sums.iter_mut().zip(rows) {
                            let weights = transmute::<[i8; 16], int8x16_t>(weights);
                            *sum = self.dot(*sum, arch::vreinterpretq_s8_u16(both), weights);
                        }
                    }
                }
            }
            let mut totals = [arch::vdupq_n_s32(0); 4];
            for (total, &[a, b, c, d]) in totals.iter_mut().zip(sums.as_chunks().0) {
                *total = fold(fold(a, b), fold(c, d));
            }
            transmute::<[int32x4_t; 4], [i32; 16]>(totals)
        }
    }

    // The compiler makes NEON of the portable code for floats.

    #[inline(always)]
    fn multiply_add(self, sum: Floats, values: Floats, factor: f32) -> Floats {
        Baseline.multiply_add(sum, values, factor)
    }

    #[inline(always)]
    fn clip_floats(self, values: Floats) -> Floats {
        Baseline.clip_floats(values)
    }

    #[inline(always)]
    fn total(self, values: Floats) -> f32 {
        Baseline.total(values)
    }
}
