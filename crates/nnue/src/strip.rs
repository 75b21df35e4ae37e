//! A network cut into strips of a fixed width.

use std::array;

use crate::linear::scaled;
use crate::network::Heads;
use crate::{Block, Kernels, Network};

/// The accumulator of a [`Strip`].
pub type Sums = [Block; BLOCKS];

const BLOCKS: usize = 2;

/// 64 of a network's hidden units, with one head's weights for them. In a small network, loops and
/// bounds checks cost more than the sums. A strip has no loops, and its sums stay in registers.
#[derive(Clone, Debug)]
pub struct Strip {
    /// The last row is the bias.
    rows: Vec<Sums>,
    head: [Sums; 2],
    head_bias: i16,
    scale: u32,
}

impl Network {
    /// Strips whose outputs add up to that of `head`, but for each one's rounding. None if the
    /// heads are stacks.
    ///
    /// # Panics
    /// If there is no such head.
    pub fn strips(&self, head: usize) -> Option<Vec<Strip>> {
        let Heads::Linear(heads) = &self.heads else { return None };
        let layer = &self.input_layer;
        let (for_ours, for_theirs) = heads.weights(head).split_at(layer.bias().len());
        let strip = |first: usize| {
            let cut = |row: &[Block]| -> Sums {
                array::from_fn(|block| row.get(first + block).copied().unwrap_or_default())
            };
            Strip {
                rows: (0..=layer.inputs()).map(|input| cut(&layer.row(input))).collect(),
                head: [for_ours, for_theirs].map(cut),
                head_bias: if first == 0 { heads.biases[head] } else { 0 },
                scale: heads.scale,
            }
        };
        Some((0..layer.bias().len()).step_by(BLOCKS).map(strip).collect())
    }
}

impl Strip {
    /// The accumulator of no inputs.
    pub fn bias(&self) -> Sums {
        self.rows[self.rows.len() - 1]
    }

    /// `sums` with one more active input.
    ///
    /// # Panics
    /// If there is no such input.
    #[inline(always)]
    pub fn add(&self, kernels: impl Kernels, sums: Sums, input: usize) -> Sums {
        let row = &self.rows[input];
        [kernels.add(sums[0], row[0]), kernels.add(sums[1], row[1])]
    }

    /// `sums` with one active input fewer.
    ///
    /// # Panics
    /// If there is no such input.
    #[inline(always)]
    pub fn subtract(&self, kernels: impl Kernels, sums: Sums, input: usize) -> Sums {
        let row = &self.rows[input];
        [kernels.subtract(sums[0], row[0]), kernels.subtract(sums[1], row[1])]
    }

    /// This strip's part of [`Network::output`].
    #[inline(always)]
    pub fn output(&self, kernels: impl Kernels, ours: Sums, theirs: Sums) -> i32 {
        let sum = kernels.weigh([ours, theirs].as_flattened(), self.head.as_flattened());
        scaled(sum, self.scale) + i32::from(self.head_bias)
    }
}
