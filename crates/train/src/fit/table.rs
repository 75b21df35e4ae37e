//! Rows of tied weights, and the optimiser that moves them (Adam with decoupled weight decay).

use crate::Tie;

const MOMENTUM_DECAY: f32 = 0.9;
const VARIANCE_DECAY: f32 = 0.999;
/// Gradients are sums over a batch, so this is far below any that matters.
const EPSILON: f32 = 1e-6;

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
}

pub(crate) struct Table {
    width: usize,
    /// For each row that is seen from outside, the stored rows that sum to it.
    terms: Vec<Vec<usize>>,
    /// The values, and the running averages of their gradients and of the gradients' squares.
    pub(super) state: [Vec<f32>; 3],
    gradient: Vec<f32>,
    /// Rows without a gradient are left alone, which saves time and keeps them from fading.
    is_touched: Vec<bool>,
}

impl Table {
    /// A table of zeros.
    pub(crate) fn new(ties: &[Vec<Tie>], width: usize) -> Self {
        let mut terms: Vec<Vec<usize>> = Vec::new();
        for (row, own_ties) in ties.iter().enumerate() {
            let shared = own_ties.iter().flat_map(|&tie| match tie {
                Tie::Parent(parent) => terms[parent].clone(),
                Tie::Group(group) => vec![ties.len() + group],
            });
            terms.push([row].into_iter().chain(shared).collect());
        }
        let rows = terms.iter().flatten().max().map_or(0, |last| last + 1);
        let zeros = || vec![0.0; rows * width];
        let state = [zeros(), zeros(), zeros()];
        Self { width, terms, state, gradient: zeros(), is_touched: vec![false; rows] }
    }

    /// Writes the weights of `row` to `sum`.
    #[inline(always)]
    pub(crate) fn read(&self, row: usize, sum: &mut [f32]) {
        sum.fill(0.0);
        for term in &self.terms[row] {
            add(sum, &self.state[0][term * self.width..][..self.width]);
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

    /// Takes over the gradient of every row, and leaves zeros.
    #[inline(always)]
    pub(crate) fn collect(&mut self, gradient: &mut [f32]) {
        for (row, terms) in gradient.chunks_exact_mut(self.width).zip(&self.terms) {
            if row.iter().fold(0, |bits, value| bits | value.to_bits()) == 0 {
                continue;
            }
            for &term in terms {
                add(&mut self.gradient[term * self.width..][..self.width], row);
                self.is_touched[term] = true;
            }
            row.fill(0.0);
        }
    }

    /// Moves the weights against the gradient that was collected.
    #[inline(always)]
    pub(crate) fn step(&mut self, stride: Stride) {
        let [values, momenta, variances] = &mut self.state;
        for (row, is_touched) in self.is_touched.iter_mut().enumerate() {
            if !std::mem::take(is_touched) {
                continue;
            }
            let span = row * self.width..(row + 1) * self.width;
            let averages = momenta[span.clone()].iter_mut().zip(&mut variances[span.clone()]);
            let weights = values[span.clone()].iter_mut().zip(&mut self.gradient[span]);
            for ((value, gradient), (momentum, variance)) in weights.zip(averages) {
                let gradient = std::mem::take(gradient);
                *momentum += (1.0 - MOMENTUM_DECAY) * (gradient - *momentum);
                *variance += (1.0 - VARIANCE_DECAY) * (gradient * gradient - *variance);
                *value =
                    *value * stride.shrink - stride.rate * *momentum / (variance.sqrt() + EPSILON);
            }
        }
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
        let mut table = Table::new(&ties, 1);
        table.write(0, &[5.0]);
        table.write(2, &[7.0]);
        table.collect(&mut [-3.0, 0.0, 0.0, 0.0]);
        table.step(Stride::new(1.0, 0.0, 1));
        for (row, expected) in [7.0, 7.0, 8.0, 0.0].into_iter().enumerate() {
            let mut found = [0.0];
            table.read(row, &mut found);
            assert!((found[0] - expected).abs() < 1e-3, "row {row} is {found:?}");
        }
    }
}
