//! Logistic regression of results on features, with margins.

use super::Interval;

type Matrix = Vec<Vec<f64>>;

const NEWTON_STEPS: usize = 25;
/// A slight pull towards zero, which keeps the weights finite when few games all agree.
const RIDGE: f64 = 1e-3;
/// With fewer games than this for each weight, the margins would flatter.
const GAMES_PER_WEIGHT: usize = 10;

pub(super) struct Regression {
    weights: Vec<f64>,
    /// How each game pulls at each weight. Their products add up to the covariances, however
    /// often games are drawn.
    influences: Matrix,
}

impl Regression {
    /// Fits results from 0 to 1 to their features. None if there are too few.
    pub(super) fn fit(games: &[(Vec<f64>, f64)]) -> Option<Self> {
        let size = games.first()?.0.len();
        if games.len() < GAMES_PER_WEIGHT * size {
            return None;
        }
        let mut fit = Self { weights: vec![0.0; size], influences: Vec::new() };
        for _ in 0..NEWTON_STEPS {
            let (mut curvature, mut gradients) = (diagonal(size, RIDGE), Vec::new());
            for (features, result) in games {
                let expected = 1.0 / (1.0 + (-dot(features, &fit.weights)).exp());
                for (row, feature) in curvature.iter_mut().zip(features) {
                    add_scaled(row, feature * expected * (1.0 - expected), features);
                }
                gradients.push(features.iter().map(|it| it * (result - expected)).collect());
            }
            let inverse = inverted(curvature);
            let solve =
                |gradient: &Vec<f64>| inverse.iter().map(|row| dot(row, gradient)).collect();
            fit.influences = gradients.iter().map(solve).collect();
            let pull: Vec<f64> = solve(&fit.weights);
            add_scaled(&mut fit.weights, -RIDGE, &pull);
            fit.influences
                .iter()
                .for_each(|influence| add_scaled(&mut fit.weights, 1.0, influence));
        }
        Some(fit)
    }

    /// One weight in units of another. None unless the unit is surely above zero.
    pub(super) fn ratio(&self, weight: usize, unit: usize) -> Option<Interval> {
        let spread =
            |of: &dyn Fn(&Vec<f64>) -> f64| self.influences.iter().map(|it| of(it).powi(2)).sum();
        let size = Interval::new(self.weights[unit], spread(&|influence| influence[unit]));
        let ratio = self.weights[weight] / size.value;
        let variance =
            spread(&|influence| (influence[weight] - ratio * influence[unit]) / size.value);
        (size.value > size.margin).then(|| Interval::new(ratio, variance))
    }
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

fn add_scaled(sum: &mut [f64], factor: f64, added: &[f64]) {
    sum.iter_mut().zip(added).for_each(|(sum, added)| *sum += factor * added);
}

fn diagonal(size: usize, value: f64) -> Matrix {
    (0..size).map(|row| (0..size).map(|it| value * f64::from(it == row)).collect()).collect()
}

/// Gauss–Jordan elimination, which needs no pivoting on a positive definite matrix.
fn inverted(matrix: Matrix) -> Matrix {
    let size = matrix.len();
    let mut rows: Matrix =
        matrix.into_iter().zip(diagonal(size, 1.0)).map(|(a, b)| [a, b].concat()).collect();
    for pivot in 0..size {
        let unit: Vec<f64> = rows[pivot].iter().map(|it| it / rows[pivot][pivot]).collect();
        for row in &mut rows {
            let factor = -row[pivot];
            add_scaled(row, factor, &unit);
        }
        rows[pivot] = unit;
    }
    rows.into_iter().map(|mut row| row.split_off(size)).collect()
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn the_interval_holds_the_true_ratio_about_19_times_in_20() {
        let holds = |seed: &u64| {
            let mut random = Xoshiro256PlusPlus::seed_from_u64(*seed);
            let game = |_| {
                let features = vec![random.random_range(-3.0..3.0), random.random_range(-1.0..1.0)];
                let chance = 1.0 / (1.0 + (-dot(&features, &[0.5, 1.5])).exp());
                let halves = [(); 2].map(|()| f64::from(random.random_bool(chance)));
                (features, halves[0].midpoint(halves[1]))
            };
            let games: Vec<_> = (0..200).map(game).collect();
            let found = Regression::fit(&games).unwrap().ratio(1, 0).unwrap();
            (found.value - 3.0).abs() < found.margin
        };
        let held = (0..100).filter(holds).count();
        assert!((88..=99).contains(&held), "{held}");
    }
}
