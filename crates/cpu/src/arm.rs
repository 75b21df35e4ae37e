//! The 64-bit Arm tokens. A token's field is private, so holding one means that detection passed.

use std::arch::{asm, is_aarch64_feature_detected};

use crate::Isa;

/// Proof of NEON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neon(());

/// Proof of NEON and of its dot products of bytes, which most cores have had since 2018.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NeonDot(Neon);

impl Neon {
    pub(crate) fn detect() -> Option<Self> {
        is_aarch64_feature_detected!("neon").then_some(Self(()))
    }
}

impl NeonDot {
    pub(crate) fn detect() -> Option<Self> {
        Neon::detect().filter(|_| is_aarch64_feature_detected!("dotprod")).map(Self)
    }
}

#[inline]
#[target_feature(enable = "neon,dotprod")]
fn run_with_dot_products<R>(work: impl FnOnce() -> R) -> R {
    work()
}

impl Isa for Neon {
    /// The compiler uses NEON everywhere on Arm.
    #[inline]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

impl Isa for NeonDot {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: the token proves every feature that the function enables.
        unsafe { run_with_dot_products(work) }
    }
}

#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    let address = std::ptr::from_ref(value);
    // SAFETY: every Arm has the instruction, and it changes nothing that a program can see.
    unsafe {
        asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags))
    }
}
