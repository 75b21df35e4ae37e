//! Floats that start on a cache line, so that no vector of them straddles two.

use std::ops::{Deref, DerefMut, Range};

const LINE: usize = 64;

pub(super) struct Aligned {
    storage: Vec<f32>,
    used: Range<usize>,
}

impl Aligned {
    pub(super) fn zeros(length: usize) -> Self {
        let storage = vec![0.0; length + LINE / size_of::<f32>()];
        let first = storage.as_ptr().addr().wrapping_neg() % LINE / size_of::<f32>();
        Self { storage, used: first..first + length }
    }
}

impl Deref for Aligned {
    type Target = [f32];

    #[inline(always)]
    fn deref(&self) -> &[f32] {
        &self.storage[self.used.clone()]
    }
}

impl DerefMut for Aligned {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.storage[self.used.clone()]
    }
}
