//! The AVX2 and AVX-512 kernels: the same steps, on vectors of two widths.

use std::arch::x86_64::{self as arch, __m128i, __m256i, __m512i};
use std::mem::transmute;

use torre_cpu::{Avx2, Avx512};

use super::{Block, ByteBlock, Floats, Lanes, PRODUCT_SHIFT, Panel};
use crate::ONE;

/// The steps that the two instruction sets take differently.
trait Bytes: Copy {
    type Vector;

    /// Adds to each 32-bit lane of `sums` four products of `values`, which are below 128 and
    /// repeated along the vector, with `weights`.
    fn dot(self, sums: Self::Vector, values: __m128i, weights: Self::Vector) -> Self::Vector;

    /// The sum of every four lanes of these vectors, in order.
    fn gather(self, sums: [Self::Vector; 4]) -> Self::Vector;
}

impl Bytes for Avx2 {
    type Vector = __m256i;

    #[inline(always)]
    fn dot(self, sums: __m256i, values: __m128i, weights: __m256i) -> __m256i {
        // SAFETY: the token proves the instruction set.
        unsafe {
            let values = arch::_mm256_broadcastsi128_si256(values);
            let pairs = arch::_mm256_maddubs_epi16(values, weights);
            arch::_mm256_add_epi32(sums, arch::_mm256_madd_epi16(pairs, arch::_mm256_set1_epi16(1)))
        }
    }

    #[inline(always)]
    fn gather(self, [a, b, c, d]: [__m256i; 4]) -> __m256i {
        use arch::_mm256_hadd_epi32 as fold;
        // SAFETY: the token proves the instruction set.
        unsafe {
            let order = arch::_mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
            arch::_mm256_permutevar8x32_epi32(fold(fold(a, b), fold(c, d)), order)
        }
    }
}

impl Bytes for Avx512 {
    type Vector = __m512i;

    #[inline(always)]
    fn dot(self, sums: __m512i, values: __m128i, weights: __m512i) -> __m512i {
        // SAFETY: the token proves the instruction set.
        unsafe { arch::_mm512_dpbusd_epi32(sums, arch::_mm512_broadcast_i32x4(values), weights) }
    }

    #[inline(always)]
    fn gather(self, [a, b, c, d]: [__m512i; 4]) -> __m512i {
        use arch::_mm512_add_epi32 as add;
        // SAFETY: the token proves the instruction set.
        unsafe {
            let ab = add(arch::_mm512_unpacklo_epi32(a, b), arch::_mm512_unpackhi_epi32(a, b));
            let cd = add(arch::_mm512_unpacklo_epi32(c, d), arch::_mm512_unpackhi_epi32(c, d));
            let all = add(arch::_mm512_unpacklo_epi64(ab, cd), arch::_mm512_unpackhi_epi64(ab, cd));
            let order =
                arch::_mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
            arch::_mm512_permutexvar_epi32(order, all)
        }
    }
}

macro_rules! lanes {
    (
        $token:ty, $vector:ident, $half:ident, $floats:ident,
        splat: $splat:ident, add: $add:ident, subtract: $subtract:ident, max: $max:ident,
        min: $min:ident, shift: $shift:ident, multiply: $multiply:ident,
        multiply_high: $multiply_high:ident, multiply_pairs: $multiply_pairs:ident,
        add_wide: $add_wide:ident, widen: $widen:ident, splat_float: $splat_float:ident,
        add_floats: $add_floats:ident, multiply_floats: $multiply_floats:ident,
        max_floats: $max_floats:ident, min_floats: $min_floats:ident,
    ) => {
        const _: () = {
            type Vector = arch::$vector;
            type FloatVectors = [arch::$floats; VECTORS];
            const VECTORS: usize = size_of::<Block>() / size_of::<Vector>();
            const SUMS: usize = size_of::<Vector>() / size_of::<i32>();
            /// The vectors that hold sixteen weights for each of sixteen outputs.
            const ROWS: usize = 4 * VECTORS;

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

            #[inline(always)]
            fn clip(_: $token, value: Vector) -> Vector {
                // SAFETY: the token proves the instruction set.
                unsafe { arch::$min(arch::$max(value, arch::$splat(0)), arch::$splat(ONE)) }
            }

            #[inline(always)]
            fn product(token: $token, a: Vector, b: Vector) -> Vector {
                /// The multiplication rounds away 15 bits.
                const SCALE: u32 = 15 - PRODUCT_SHIFT;
                let (a, b) = (clip(token, a), clip(token, b));
                // SAFETY: the token proves the instruction set.
                unsafe { arch::$multiply_high(arch::$shift::<{ SCALE as _ }>(a), b) }
            }

            #[inline(always)]
            fn products(token: $token, blocks: &[Block; 4]) -> [__m128i; 4] {
                let [mut bytes, b] = [split(blocks[0]), split(blocks[1])];
                let [c, d] = [split(blocks[2]), split(blocks[3])];
                for at in 0..VECTORS {
                    let (low, high) =
                        (product(token, bytes[at], b[at]), product(token, c[at], d[at]));
                    // SAFETY: the token proves the instruction set.
                    bytes[at] = unsafe { arch::$add(low, arch::$shift::<8>(high)) };
                }
                // SAFETY: both types are plain integers, of the same size in all.
                unsafe { transmute(bytes) }
            }

            impl Lanes for $token {
                const BLOCKS_IN_REGISTERS: usize = 16 / (VECTORS * VECTORS);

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
                        let mut sums = arch::$splat(0);
                        for (&values, &weights) in values.iter().zip(weights) {
                            for (value, weight) in split(values).into_iter().zip(split(weights)) {
                                let value = clip(self, value);
                                let weighed = arch::$multiply(value, weight);
                                sums = arch::$add_wide(sums, arch::$multiply_pairs(weighed, value));
                            }
                        }
                        transmute::<Vector, [i32; SUMS]>(sums)
                    };
                    sums.into_iter().map(i64::from).sum()
                }

                #[inline(always)]
                fn widen(self, bytes: ByteBlock) -> Block {
                    let mut wide = split(Block::default());
                    // SAFETY: the token proves the instruction set, and a vector is plain integers.
                    unsafe {
                        let halves = transmute::<ByteBlock, [arch::$half; VECTORS]>(bytes);
                        for at in 0..VECTORS {
                            wide[at] = arch::$widen(halves[at]);
                        }
                    }
                    join(wide)
                }

                #[inline(always)]
                fn project(self, sides: [&[Block]; 2], panels: [&[Panel]; 2]) -> [i32; 16] {
                    type Rows = [Vector; ROWS];
                    /// Eight sums in flight hide the latency of a product.
                    const CHAINS: usize = 8 / ROWS;
                    // SAFETY: the token proves the instruction set, and a vector is plain integers.
                    unsafe {
                        let mut chains = [[arch::$splat(0); ROWS]; CHAINS];
                        for side in 0..2 {
                            let quads = sides[side].as_chunks().0;
                            for (blocks, panel) in quads.iter().zip(panels[side]) {
                                let products = products(self, blocks);
                                for part in 0..4 {
                                    let rows = transmute::<[[i8; 16]; 16], Rows>(panel.0[part]);
                                    let sums = &mut chains[part * CHAINS / 4];
                                    for row in 0..ROWS {
                                        sums[row] = self.dot(sums[row], products[part], rows[row]);
                                    }
                                }
                            }
                        }
                        let mut totals = [arch::$splat(0); VECTORS];
                        for sums in &chains {
                            for (total, &sums) in totals.iter_mut().zip(sums.as_chunks().0) {
                                *total = arch::$add_wide(*total, self.gather(sums));
                            }
                        }
                        transmute::<[Vector; VECTORS], [i32; 16]>(totals)
                    }
                }

                #[inline(always)]
                fn multiply_add(self, sum: Floats, values: Floats, factor: f32) -> Floats {
                    // SAFETY: the token proves the instruction set, and a vector is plain floats.
                    unsafe {
                        let mut sums = transmute::<Floats, FloatVectors>(sum);
                        let values = transmute::<Floats, FloatVectors>(values);
                        for at in 0..VECTORS {
                            let term =
                                arch::$multiply_floats(values[at], arch::$splat_float(factor));
                            sums[at] = arch::$add_floats(sums[at], term);
                        }
                        transmute::<FloatVectors, Floats>(sums)
                    }
                }

                #[inline(always)]
                fn clip_floats(self, values: Floats) -> Floats {
                    // SAFETY: the token proves the instruction set, and a vector is plain floats.
                    unsafe {
                        let (zero, one) = (arch::$splat_float(0.0), arch::$splat_float(1.0));
                        let mut vectors = transmute::<Floats, FloatVectors>(values);
                        for vector in &mut vectors {
                            *vector = arch::$min_floats(arch::$max_floats(*vector, zero), one);
                        }
                        transmute::<FloatVectors, Floats>(vectors)
                    }
                }

                #[inline(always)]
                fn total(self, values: Floats) -> f32 {
                    use arch::_mm_add_ps as add;
                    // SAFETY: the token proves the instruction set, and a vector is plain floats.
                    unsafe {
                        let [a, b, c, d] = transmute::<Floats, [arch::__m128; 4]>(values);
                        let four = add(add(a, c), add(b, d));
                        let two = add(four, arch::_mm_movehl_ps(four, four));
                        arch::_mm_cvtss_f32(add(two, arch::_mm_movehdup_ps(two)))
                    }
                }
            }
        };
    };
}

lanes! {
    Avx2, __m256i, __m128i, __m256,
    splat: _mm256_set1_epi16, add: _mm256_add_epi16, subtract: _mm256_sub_epi16,
    max: _mm256_max_epi16, min: _mm256_min_epi16, shift: _mm256_slli_epi16,
    multiply: _mm256_mullo_epi16, multiply_high: _mm256_mulhrs_epi16,
    multiply_pairs: _mm256_madd_epi16, add_wide: _mm256_add_epi32, widen: _mm256_cvtepi8_epi16,
    splat_float: _mm256_set1_ps, add_floats: _mm256_add_ps, multiply_floats: _mm256_mul_ps,
    max_floats: _mm256_max_ps, min_floats: _mm256_min_ps,
}

lanes! {
    Avx512, __m512i, __m256i, __m512,
    splat: _mm512_set1_epi16, add: _mm512_add_epi16, subtract: _mm512_sub_epi16,
    max: _mm512_max_epi16, min: _mm512_min_epi16, shift: _mm512_slli_epi16,
    multiply: _mm512_mullo_epi16, multiply_high: _mm512_mulhrs_epi16,
    multiply_pairs: _mm512_madd_epi16, add_wide: _mm512_add_epi32, widen: _mm512_cvtepi8_epi16,
    splat_float: _mm512_set1_ps, add_floats: _mm512_add_ps, multiply_floats: _mm512_mul_ps,
    max_floats: _mm512_max_ps, min_floats: _mm512_min_ps,
}
