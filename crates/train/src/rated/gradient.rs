//! The gradient of the cross-entropy between the network's chances and the person's move.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use torre_cpu::CpuPath;
use torre_rated::layers::{Units, add, add_scaled, dot, on_cpu};
use torre_rated::{Activations, Network};

use super::example::{Agreement, Example};

/// Most moves have almost no chance, and so almost no error. One with less than this is taken at
/// this size, as often as keeps the mean, which saves two thirds of the work.
const SMALLEST_ERROR: f32 = 0.02;

/// One thread's sum of gradients.
pub(super) struct Gradient {
    pub(super) sum: Box<Network>,
    smallest_error: f32,
    state: Activations,
    random: Xoshiro256PlusPlus,
    cpu: CpuPath,
}

impl Gradient {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            sum: Network::blank(),
            smallest_error: SMALLEST_ERROR,
            state: Activations::default(),
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            cpu: CpuPath::detect(),
        }
    }

    pub(super) fn add(&mut self, network: &Network, example: &Example) -> Agreement {
        on_cpu(
            self.cpu,
            #[inline(always)]
            || {
                network.forward(&example.inputs, example.rating, &mut self.state);
                self.backward(network, example);
            },
        );
        Agreement::of_move(&self.state.chances, example.played)
    }

    #[inline(always)]
    fn backward(&mut self, network: &Network, Example { inputs, played, .. }: &Example) {
        let Self { sum, state, random, smallest_error, .. } = self;
        let (mut of_picture, mut of_shared) = ([0.0; _], [0.0; _]);
        for (index, (rows, (first, second))) in
            inputs.move_rows.iter().zip(&state.layers).enumerate()
        {
            let mut error = state.chances[index] - f32::from(u8::from(index == *played));
            if error.abs() < *smallest_error {
                if error.abs() <= *smallest_error * random.random::<f32>() {
                    continue;
                }
                error = smallest_error.copysign(error);
            }
            for &row in &rows[..2] {
                add_scaled(&mut sum.keys[usize::from(row)], error, &state.picture.values);
                add_scaled(&mut of_picture, error, &network.keys[usize::from(row)]);
            }
            add_scaled(&mut sum.output, error, second);
            let mut of_second = [0.0; _];
            add_scaled(&mut of_second, error, &network.output);
            pass_where_active(&mut of_second, second);
            add(&mut sum.second_bias, &of_second);
            let of_first = feed_back(first, &network.second, &of_second, &mut sum.second);
            for &row in rows {
                add(&mut sum.moves[usize::from(row)], &of_first);
            }
            add(&mut of_shared, &of_first);
        }
        add_scaled(&mut sum.move_strength, state.strength, &of_shared);
        add(
            &mut of_picture,
            &feed_back(&state.picture, &network.digest, &of_shared, &mut sum.digest),
        );
        pass_where_active(&mut of_picture, &state.picture.values);
        add_scaled(&mut sum.position_strength, state.strength, &of_picture);
        for &row in &inputs.position {
            add(&mut sum.position[usize::from(row)], &of_picture);
        }
    }
}

/// The way back through ReLU.
#[inline(always)]
fn pass_where_active<const N: usize>(errors: &mut [f32; N], units: &[f32; N]) {
    for (error, &unit) in errors.iter_mut().zip(units) {
        *error = if unit > 0.0 { *error } else { 0.0 };
    }
}

/// The way back through [`Units::feed`]: adds to the weights' `gradient`, and gives the units' errors.
#[inline(always)]
fn feed_back<const N: usize, const M: usize>(
    units: &Units<N>,
    weights: &[[f32; M]; N],
    errors: &[f32; M],
    gradient: &mut [[f32; M]; N],
) -> [f32; N] {
    let mut of_units = [0.0; N];
    for index in units.active() {
        add_scaled(&mut gradient[index], units.values[index], errors);
        of_units[index] = dot(&weights[index], errors);
    }
    of_units
}

#[cfg(test)]
mod tests {
    use torre_chess::Position;
    use torre_game::History;

    use super::*;
    use crate::rated::learner::random_network;

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        let game = History::new(Position::default());
        let inputs = torre_engine::rated_observer().observe((&game).into());
        let example = Example { inputs, rating: 2_000, played: 3 };
        let mut network = random_network(1);
        let mut gradient = Gradient { smallest_error: 0.0, ..Gradient::new(0) };
        gradient.add(&network, &example);
        let slopes = gradient.sum.weights().to_vec();
        // The steepest weight of each stretch, so that every table is tried.
        let stretches = slopes.chunks(4_096).enumerate().filter_map(|(stretch, slopes)| {
            let steepest = slopes.iter().enumerate().max_by(|a, b| a.1.abs().total_cmp(&b.1.abs()));
            steepest.map(|(index, &slope)| (4_096 * stretch + index, f64::from(slope)))
        });
        let tried: Vec<_> = stretches.filter(|(_, slope)| slope.abs() > 0.01).collect();
        assert!(tried.len() > 50, "{}", tried.len());
        let mut is_right = |&(index, slope): &(usize, f64)| {
            let [higher, lower, _] = [0.001, -0.002, 0.001].map(|step| {
                network.weights_mut()[index] += step;
                gradient.add(&network, &example).loss
            });
            ((higher - lower) / 0.002 - slope).abs() < 0.001 + 0.05 * slope.abs()
        };
        // A step may cross the corner of a ReLU.
        let wrong = tried.iter().filter(|it| !is_right(it)).count();
        assert!(wrong * 20 < tried.len(), "{wrong} of {}", tried.len());
    }
}
