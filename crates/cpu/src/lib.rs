//! CPU detection, and tokens that prove an instruction set is there.
//!
//! Hot code is generic over [`Isa`] and enters through [`Isa::run`], which compiles a copy of it
//! for that instruction set. So one portable binary runs at native speed.
//!
//! ```
//! use torre_cpu::{Baseline, CpuPath, Isa};
//!
//! fn count(isa: impl Isa, bits: u64) -> u32 {
//!     isa.run(#[inline(always)] || bits.count_ones())
//! }
//!
//! assert_eq!(count(Baseline, 0b1011), 3);
//! println!("this machine runs the {} path", CpuPath::detect());
//! ```

use std::fmt;

#[cfg(target_arch = "aarch64")]
#[allow(unsafe_code)]
mod arm;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86;

#[cfg(target_arch = "aarch64")]
pub use arm::{Neon, NeonDot};
#[cfg(target_arch = "x86_64")]
pub use x86::{Avx2, Avx2Pext, Avx512};

/// Proof that an instruction set is there. Only detection makes one.
pub trait Isa: Copy + fmt::Debug + Send + Sync + 'static {
    /// Whether [`Isa::pext`] is a single fast instruction.
    const FAST_PEXT: bool = false;

    /// Runs `work` in a function compiled for this instruction set. Only what is inlined into
    /// that function gains, so mark the closure and its callees `#[inline(always)]`.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    /// Packs the bits of `bits` that `mask` selects into the low end.
    #[inline(always)]
    fn pext(self, bits: u64, mut mask: u64) -> u64 {
        let mut packed = 0;
        for place in 0..mask.count_ones() {
            packed |= (bits >> mask.trailing_zeros() & 1) << place;
            mask &= mask - 1;
        }
        packed
    }
}

/// Portable Rust, which every CPU runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Baseline;

impl Isa for Baseline {
    #[inline]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// A copy of the hot code that this CPU can run. Every path gives the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CpuPath {
    /// Portable code with magic multiplication.
    Baseline,
    /// AVX2 with magic multiplication, for CPUs whose PEXT is slow.
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    /// AVX2 with PEXT.
    #[cfg(target_arch = "x86_64")]
    Avx2Pext(Avx2Pext),
    /// AVX-512 with PEXT.
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    /// NEON, which every 64-bit Arm has.
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
    /// NEON with dot products.
    #[cfg(target_arch = "aarch64")]
    NeonDot(NeonDot),
}

impl CpuPath {
    /// The environment variable that names a path to use in place of the fastest.
    pub const VARIABLE: &str = "TORRE_CPU";

    /// The fastest path, or the available one that [`CpuPath::VARIABLE`] names.
    pub fn detect() -> Self {
        let paths = Self::available();
        let wanted = std::env::var(Self::VARIABLE).unwrap_or_default();
        let named = paths.iter().find(|path| path.name().eq_ignore_ascii_case(&wanted));
        named.or(paths.last()).copied().unwrap_or(Self::Baseline)
    }

    /// The paths that run well here, slowest first.
    pub fn available() -> Vec<Self> {
        let paths = [
            Some(Self::Baseline),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx2Pext::detect().map(Self::Avx2Pext),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "aarch64")]
            Neon::detect().map(Self::Neon),
            #[cfg(target_arch = "aarch64")]
            NeonDot::detect().map(Self::NeonDot),
        ];
        paths.into_iter().flatten().collect()
    }

    /// The name that [`CpuPath::VARIABLE`] takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Baseline => "baseline",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2Pext(_) => "avx2-pext",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "neon",
            #[cfg(target_arch = "aarch64")]
            Self::NeonDot(_) => "neon-dot",
        }
    }

    /// Runs `work` in a copy built for this path's scalar and 256-bit instructions, at the price of
    /// one predictable branch. It suits code that is too large to be generic over [`Isa`].
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if let Some(isa) = self.avx2() {
            return isa.run(work);
        }
        run_apart(work)
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn avx2(self) -> Option<Avx2> {
        match self {
            Self::Baseline => None,
            Self::Avx2(isa) => Some(isa),
            Self::Avx2Pext(isa) => Some(isa.narrowed()),
            Self::Avx512(isa) => Some(isa.narrowed().narrowed()),
        }
    }

    /// Hands `task` the token for bitboard work, which gains nothing from AVX-512 or NEON.
    pub fn dispatch<T: IsaTask>(self, task: T) -> T::Output {
        match self {
            Self::Baseline => task.run(Baseline),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(isa) => task.run(isa),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2Pext(isa) => task.run(isa),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(isa) => task.run(isa.narrowed()),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) | Self::NeonDot(_) => task.run(Baseline),
        }
    }
}

/// Keeps the portable copy out of its caller, which every path runs.
#[inline(never)]
fn run_apart<R>(work: impl FnOnce() -> R) -> R {
    work()
}

impl fmt::Display for CpuPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A closure that is generic over the instruction set, for [`CpuPath::dispatch`].
pub trait IsaTask {
    /// What the task gives.
    type Output;

    /// Does the task with `isa`.
    fn run<I: Isa>(self, isa: I) -> Self::Output;
}

/// Asks the CPU to start loading `value`, which will be read soon.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    x86::prefetch(value);
    #[cfg(target_arch = "aarch64")]
    arm::prefetch(value);
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = value;
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Pext(u64, u64);

    impl IsaTask for Pext {
        type Output = u64;

        fn run<I: Isa>(self, isa: I) -> u64 {
            isa.run(|| isa.pext(self.0, self.1))
        }
    }

    #[test]
    fn every_path_extracts_the_same_bits() {
        for path in CpuPath::available() {
            assert_eq!(path.dispatch(Pext(0xABCD_0000_0000_1234, 0xF0F0_0000_0000_00FF)), 0xAC34);
            assert_eq!(path.dispatch(Pext(u64::MAX, 0)), 0);
        }
    }
}
