//! The AVX2 and AVX-512 kernels: the same steps, on vectors of two widths.

use std::arch::x86_64 as arch;
use std::mem::transmute;

use torre_cpu::{Avx2, Avx512};

use super::{Block, Lanes};
use crate::ONE;

macro_rules! lanes {
    (
        $token:ty, $vector:ident, $splat:ident, $add:ident, $subtract:ident, $max:ident,
        $min:ident, $multiply:ident, $multiply_pairs:ident, $add_wide:ident
    ) => {
        const _: () = {
            type Vector = arch::$vector;
            const VECTORS: usize = size_of::<Block>() / size_of::<Vector>();
            const SUMS: usize = size_of::<Vector>() / size_of::<i32>();

            #[inline(always)]
            fn split(block: Block) -> [Vector; VECTORS] {
                // SAFETY: both types are plain integers, of the same size in all.
                unsafe { transmute(block) }
            }

            #[inline(always)]
            fn join(vectors: [Vector; VECTORS]) -> Block {
                // SAFETY: both types are plain integers, of the same size in all.
                unsafe { transmute(vectors) }
            }

            impl Lanes for $token {
                #[inline(always)]
                fn add(self, a: Block, b: Block) -> Block {
                    let mut sums = split(a);
                    for (sum, b) in sums.iter_mut().zip(split(b)) {
                        // SAFETY: the token proves the instruction set.
                        *sum = unsafe { arch::$add(*sum, b) };
                    }
                    join(sums)
                }

                #[inline(always)]
                fn subtract(self, a: Block, b: Block) -> Block {
                    let mut rests = split(a);
                    for (rest, b) in rests.iter_mut().zip(split(b)) {
                        // SAFETY: the token proves the instruction set.
                        *rest = unsafe { arch::$subtract(*rest, b) };
                    }
                    join(rests)
                }

                #[inline(always)]
                fn weigh(self, values: &[Block], weights: &[Block]) -> i64 {
                    // SAFETY: the token proves the instruction set, and a vector is plain integers.
                    let sums: [i32; SUMS] = unsafe {
                        let (zero, one) = (arch::$splat(0), arch::$splat(ONE));
                        let mut sums = zero;
                        for (&values, &weights) in values.iter().zip(weights) {
                            for (value, weight) in split(values).into_iter().zip(split(weights)) {
                                let value = arch::$min(arch::$max(value, zero), one);
                                let weighed = arch::$multiply(value, weight);
                                sums = arch::$add_wide(sums, arch::$multiply_pairs(weighed, value));
                            }
                        }
                        transmute::<Vector, [i32; SUMS]>(sums)
                    };
                    sums.into_iter().map(i64::from).sum()
                }
            }
        };
    };
}

lanes! {
    Avx2, __m256i, _mm256_set1_epi16, _mm256_add_epi16, _mm256_sub_epi16, _mm256_max_epi16,
    _mm256_min_epi16, _mm256_mullo_epi16, _mm256_madd_epi16, _mm256_add_epi32
}

lanes! {
    Avx512, __m512i, _mm512_set1_epi16, _mm512_add_epi16, _mm512_sub_epi16, _mm512_max_epi16,
    _mm512_min_epi16, _mm512_mullo_epi16, _mm512_madd_epi16, _mm512_add_epi32
}
