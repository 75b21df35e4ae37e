//! One figure for how well a side played, on the scale that lichess publishes.

use torre_game::Side;

use crate::{Review, Reviewable};

/// The least and the most that a move weighs, as the spread of the chances round it in points.
const WEIGHTS: (f64, f64) = (0.5, 12.0);

/// The accuracy of a move that gave up this share of the point, from 0 to 100.
fn of_move(loss: f64) -> f64 {
    (103.1668 * (-4.354 * loss).exp() - 2.1669).clamp(0.0, 100.0)
}

fn standard_deviation(values: &[f64]) -> f64 {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / count).sqrt()
}

impl<G: Reviewable> Review<G> {
    /// The accuracy of `side`'s moves, from 0 to 100; none if it made no move.
    pub fn accuracy(&self, side: Side) -> Option<f64> {
        self.accuracy_of(&self.plies_of(side).collect::<Vec<_>>())
    }

    /// Halfway between two means, so that easy moves do not hide the few that decide a game: one
    /// weighs each move by how sharp the game was there, and the other is harmonic.
    pub(crate) fn accuracy_of(&self, plies: &[usize]) -> Option<f64> {
        let curve: Vec<_> = self.curve().into_iter().map(|share| 100.0 * share).collect();
        let window = (self.moves.len() / 10).clamp(2, 8);
        let (mut weighted, mut weights, mut inverses) = (0.0, 0.0, 0.0);
        for &ply in plies {
            let accuracy = of_move(self.moves[ply].loss());
            let sharpness =
                standard_deviation(&curve[(ply + 2).saturating_sub(window)..][..window]);
            let weight = sharpness.clamp(WEIGHTS.0, WEIGHTS.1);
            weighted += weight * accuracy;
            weights += weight;
            inverses += 1.0 / accuracy.max(1.0);
        }
        (!plies.is_empty())
            .then(|| f64::midpoint(weighted / weights, plies.len() as f64 / inverses))
    }
}
