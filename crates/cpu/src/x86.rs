//! The x86-64 tokens. A token's field is private, so holding one means that detection passed.

use std::arch::x86_64::{__cpuid, _MM_HINT_T0, _mm_prefetch, _pext_u64};

use crate::Isa;

/// Proof of AVX2, FMA, BMI1, BMI2, LZCNT and POPCNT.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx2(());

/// Proof of all that [`Avx2`] proves, on a CPU whose PEXT is fast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx2Pext(Avx2);

/// Proof of all that [`Avx2Pext`] proves, and of AVX-512 F, BW, DQ, VL and VNNI.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx512(Avx2Pext);

impl Avx2 {
    pub(crate) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }
}

impl Avx2Pext {
    pub(crate) fn detect() -> Option<Self> {
        Avx2::detect().filter(|_| !pext_is_microcoded()).map(Self)
    }

    /// The token for the instruction set below this one.
    #[inline]
    pub fn narrowed(self) -> Avx2 {
        self.0
    }
}

impl Avx512 {
    pub(crate) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vnni");
        Avx2Pext::detect().filter(|_| present).map(Self)
    }

    /// The token for the instruction set below this one.
    #[inline]
    pub fn narrowed(self) -> Avx2Pext {
        self.0
    }
}

/// AMD and Hygon CPUs before Zen 3 take hundreds of cycles for one PEXT.
fn pext_is_microcoded() -> bool {
    const ZEN_3_FAMILY: u32 = 0x19;
    let vendor = __cpuid(0).ebx.to_le_bytes();
    let signature = __cpuid(1).eax;
    let family = (signature >> 8 & 0xF) + (signature >> 20 & 0xFF);
    matches!(&vendor, b"Auth" | b"Hygo") && family < ZEN_3_FAMILY
}

#[inline]
#[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
fn run_with_avx2<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512vnni")]
#[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
fn run_with_avx512<R>(work: impl FnOnce() -> R) -> R {
    work()
}

impl Isa for Avx2 {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: the token proves every feature that the function enables.
        unsafe { run_with_avx2(work) }
    }
}

impl Isa for Avx2Pext {
    const FAST_PEXT: bool = true;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        self.0.run(work)
    }

    #[inline(always)]
    fn pext(self, bits: u64, mask: u64) -> u64 {
        // SAFETY: the token proves BMI2.
        unsafe { _pext_u64(bits, mask) }
    }
}

impl Isa for Avx512 {
    const FAST_PEXT: bool = true;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: the token proves every feature that the function enables.
        unsafe { run_with_avx512(work) }
    }

    #[inline(always)]
    fn pext(self, bits: u64, mask: u64) -> u64 {
        self.0.pext(bits, mask)
    }
}

#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    // SAFETY: SSE is part of x86-64, and a prefetch changes nothing that a program can see.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast()) }
}
