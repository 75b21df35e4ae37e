//! Rows of tied weights, and the optimiser that moves them (Adam with decoupled weight decay).

use std::collections::BTreeMap;

use super::aligned::Aligned;
use crate::Tie;

const MOMENTUM_DECAY: f32 = 0.9;
const VARIANCE_DECAY: f32 = 0.999;
/// Gradients are sums over a batch, so this is far below any that matters.
const EPSILON: f32 = 1e-6;
/// Added to each gradient, it keeps the averages from becoming subnormal, which is slow.
const FLOOR: f32 = 1e-15;

/// The size of one step of the optimiser.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stride {
    rate: f32,
    shrink: f32,
}

impl Stride {
    /// The stride of the step with this number, from 1.
    pub(crate) fn new(learning_rate: f32, weight_decay: f32, step: u64) -> Self {
        // Both averages start at zero, and are too small until they have seen enough steps.
        let filled = |decay: f32| 1.0 - decay.powf(step as f32);
        let rate = learning_rate * filled(VARIANCE_DECAY).sqrt() / filled(MOMENTUM_DECAY);
        Self { rate, shrink: 1.0 - learning_rate * weight_decay }
    }

    pub(super) fn scaled(self, factor: f32) -> Self {
        Self { rate: self.rate * factor, shrink: 1.0 - (1.0 - self.shrink) * factor }
    }
}

pub(crate) struct TiedRows {
    width: usize,
    /// For each row that is seen from outside, the stored rows that sum to it.
    terms: Vec<Vec<usize>>,
    /// The values, and the running averages of their gradients and of the gradients' squares.
    pub(super) state: [Aligned; Self::PARTS],
    /// What each stored row has been passed by the rows that share it.
    inherited: Aligned,
    has_inherited: Vec<bool>,
    is_parent: Vec<bool>,
}

impl TiedRows {
    pub(super) const PARTS: usize = 3;

    /// A table of zeros.
    pub(crate) fn new(ties: &[Vec<Tie>], width: usize) -> Self {
        let mut terms: Vec<Vec<usize>> = Vec::new();
        for (row, own_ties) in ties.iter().enumerate() {
            let shared = own_ties.iter().flat_map(|&tie| match tie {
                Tie::Parent(parent) => terms[parent].clone(),
                Tie::Group(group) | Tie::Twins(group) => vec![ties.len() + group],
            });
            terms.push([row].into_iter().chain(shared).collect());
        }
        let rows = terms.iter().flatten().max().map_or(0, |last| last + 1);
        let mut is_parent = vec![false; rows];
        terms.iter().flat_map(|terms| &terms[1..]).for_each(|&term| is_parent[term] = true);
        let zeros = || Aligned::zeros(rows * width);
        let state = [zeros(), zeros(), zeros()];
        Self {
            width,
            terms,
            state,
            inherited: zeros(),
            has_inherited: vec![false; rows],
            is_parent,
        }
    }

    /// Writes the weights of `row` to `sum`.
    #[inline(always)]
    pub(crate) fn read(&self, row: usize, sum: &mut [f32]) {
        let (values, length) = (&self.state[0][..], sum.len());
        sum.copy_from_slice(&values[row * self.width..][..length]);
        for term in &self.terms[row][1..] {
            add(sum, &values[term * self.width..][..length]);
        }
    }

    /// Makes `row` equal `weights` by changing its own difference. Its children follow it.
    pub(super) fn write(&mut self, row: usize, weights: &[f32]) {
        let mut present = vec![0.0; self.width];
        self.read(row, &mut present);
        let own = &mut self.state[0][row * self.width..];
        for ((own, wanted), present) in own.iter_mut().zip(weights).zip(present) {
            *own += wanted - present;
        }
    }

    /// Moves what twins have in common from their own rows to the one that they share.
    pub(super) fn centre_twins(&mut self, ties: &[Vec<Tie>]) {
        let mut families = BTreeMap::<_, Vec<_>>::new();
        for (row, own_ties) in ties.iter().enumerate() {
            for group in own_ties.iter().filter_map(|tie| tie.twins()) {
                families.entry(ties.len() + group).or_default().push(row);
            }
        }
        let (values, width) = (&mut self.state[0], self.width);
        for (shared, rows) in families {
            for unit in 0..width {
                let sum: f32 = rows.iter().map(|row| values[row * width + unit]).sum();
                let mean = sum / rows.len() as f32;
                for row in &rows {
                    values[row * width + unit] -= mean;
                }
                values[shared * width + unit] += mean;
            }
        }
    }

    /// Moves the weights against the sum of `gradients`, and leaves zeros in those. Rows without a
    /// gradient are left alone, which saves time and keeps them from fading.
    #[inline(always)]
    pub(crate) fn step(&mut self, gradients: &mut [&mut [f32]], stride: Stride) {
        let Some((total, others)) = gradients.split_first_mut() else { return };
        let width = self.width;
        for (row, gradient) in total.chunks_exact_mut(width).enumerate() {
            for other in others.iter_mut() {
                for (sum, term) in gradient.iter_mut().zip(&mut other[row * width..][..width]) {
                    *sum += std::mem::take(term);
                }
            }
            if gradient.iter().fold(0, |bits, value| bits | value.to_bits()) == 0 {
                continue;
            }
            // Rows that others share must wait for those.
            let is_shared = self.is_parent[row];
            for &term in &self.terms[row][usize::from(!is_shared)..] {
                add(&mut self.inherited[term * width..][..width], gradient);
                self.has_inherited[term] = true;
            }
            if is_shared {
                gradient.fill(0.0);
            } else {
                adam(&mut self.state, row * width, gradient, stride);
            }
        }
        for (row, gradient) in self.inherited.chunks_exact_mut(width).enumerate() {
            if std::mem::take(&mut self.has_inherited[row]) {
                adam(&mut self.state, row * width, gradient, stride);
            }
        }
    }
}

/// One step for the weights from `first` on. It leaves zeros in `gradient`.
#[inline(always)]
fn adam(
    state: &mut [Aligned; TiedRows::PARTS],
    first: usize,
    gradient: &mut [f32],
    stride: Stride,
) {
    let [values, momenta, variances] = state;
    let span = first..first + gradient.len();
    let averages = momenta[span.clone()].iter_mut().zip(&mut variances[span.clone()]);
    for ((value, gradient), (momentum, variance)) in
        values[span].iter_mut().zip(gradient).zip(averages)
    {
        let gradient = std::mem::take(gradient) + FLOOR;
        *momentum += (1.0 - MOMENTUM_DECAY) * (gradient - *momentum);
        *variance += (1.0 - VARIANCE_DECAY) * (gradient * gradient - *variance);
        *value = *value * stride.shrink - stride.rate * *momentum / (variance.sqrt() + EPSILON);
    }
}

#[inline(always)]
pub(super) fn add(sum: &mut [f32], terms: &[f32]) {
    for (sum, term) in sum.iter_mut().zip(terms) {
        *sum += term;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_carries_its_children_and_its_group_along() {
        let ties = [vec![Tie::Group(0)], vec![Tie::Parent(0)], vec![Tie::Group(0)], vec![]];
        let mut table = TiedRows::new(&ties, 1);
        table.write(0, &[5.0]);
        table.write(2, &[7.0]);
        table.step(
            &mut [&mut [-4.0, 0.0, 0.0, 0.0], &mut [1.0, 0.0, 0.0, 0.0]],
            Stride::new(1.0, 0.0, 1),
        );
        for (row, expected) in [7.0, 7.0, 8.0, 0.0].into_iter().enumerate() {
            let mut found = [0.0];
            table.read(row, &mut found);
            assert!((found[0] - expected).abs() < 1e-3, "row {row} is {found:?}");
        }
    }
}
