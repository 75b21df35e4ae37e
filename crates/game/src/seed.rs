//! Seeds derived from seeds.

/// A seed for the numbered `stream` of `seed`, unrelated to its neighbours (the `SplitMix64`
/// finaliser). Work that is seeded this way gives the same result in any order and on any thread.
#[inline]
pub const fn mix_seed(seed: u64, stream: u64) -> u64 {
    const fn scramble(mut bits: u64) -> u64 {
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        bits ^ (bits >> 31)
    }
    scramble(
        scramble(seed).wrapping_add(stream.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15)),
    )
}
