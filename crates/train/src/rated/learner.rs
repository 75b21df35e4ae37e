//! Steps of `AdamW`, a batch at a time.

use std::mem;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use torre_cpu::CpuPath;
use torre_game::mix_seed;
use torre_rated::Network;
use torre_rated::layers::on_cpu;

use super::example::{Agreement, Example};
use super::gradient::Gradient;

const MOMENTUM: f32 = 0.9;
const VARIANCE_MOMENTUM: f32 = 0.998;
/// For gradients that are summed over a batch. It keeps rare facts from taking full steps.
const EPSILON: f32 = 0.01;
const WEIGHT_DECAY: f32 = 0.05;
const WARM_UP_STEPS: f32 = 50.0;
/// The weights that one task updates.
const STRETCH: usize = 1 << 14;

pub(super) fn random_network(seed: u64) -> Box<Network> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut network = Network::blank();
    for (weights, bound) in [
        (network.position.as_flattened_mut(), 0.05),
        (network.keys.as_flattened_mut(), 0.01),
        (network.digest.as_flattened_mut(), 0.05),
        (network.moves.as_flattened_mut(), 0.05),
        (network.second.as_flattened_mut(), 0.2),
        (&mut network.output, 0.4),
    ] {
        weights.fill_with(|| random.random_range(-bound..bound));
    }
    network
}

pub(super) struct Learner {
    pub(super) network: Box<Network>,
    gradients: Vec<Gradient>,
    means: Box<Network>,
    variances: Box<Network>,
    steps: i32,
    cpu: CpuPath,
}

impl Learner {
    pub(super) fn new(network: Box<Network>, threads: usize, seed: u64) -> Self {
        let gradients = (0..threads as u64).map(|it| Gradient::new(mix_seed(seed, it))).collect();
        let (means, variances) = (Network::blank(), Network::blank());
        Self { network, gradients, means, variances, steps: 0, cpu: CpuPath::detect() }
    }

    /// Learns from `batch`, and tells how well it was foretold before that.
    pub(super) fn learn(&mut self, batch: &[Example], rate: f32) -> Agreement {
        let parts = batch.par_chunks(batch.len().div_ceil(self.gradients.len()));
        let agreements = parts.zip(&mut self.gradients).map(|(examples, gradient)| {
            let agreements = examples.iter().map(|example| gradient.add(&self.network, example));
            agreements.fold(Agreement::default(), Agreement::join)
        });
        let agreement = agreements.reduce(Agreement::default, Agreement::join);
        self.step(rate);
        agreement
    }

    fn step(&mut self, rate: f32) {
        self.steps = self.steps.saturating_add(1);
        let Self { network, gradients, means, variances, steps, cpu } = self;
        let [total, others @ ..] = &mut gradients[..] else { return };
        for other in others {
            let stretches = stretches(&mut total.sum).zip(stretches(&mut other.sum));
            stretches.for_each(|(total, other)| {
                total.iter_mut().zip(other).for_each(|(total, other)| *total += mem::take(other));
            });
        }
        let rate = rate * (*steps as f32 / WARM_UP_STEPS).min(1.0);
        let unbiased =
            (1.0 - VARIANCE_MOMENTUM.powi(*steps)).sqrt() / (1.0 - MOMENTUM.powi(*steps));
        let (kept, stride) = (1.0 - rate * WEIGHT_DECAY, rate * unbiased);
        let all =
            (stretches(network), stretches(&mut total.sum), stretches(means), stretches(variances));
        all.into_par_iter().for_each(|(weights, slopes, means, variances)| {
            on_cpu(
                *cpu,
                #[inline(always)]
                || {
                    let moments = means.iter_mut().zip(variances);
                    for ((weight, slope), (mean, variance)) in
                        weights.iter_mut().zip(slopes).zip(moments)
                    {
                        let slope = mem::take(slope);
                        *mean = flushed(*mean + (1.0 - MOMENTUM) * (slope - *mean));
                        *variance = flushed(
                            *variance + (1.0 - VARIANCE_MOMENTUM) * (slope * slope - *variance),
                        );
                        *weight = kept * *weight - stride * *mean / (variance.sqrt() + EPSILON);
                    }
                },
            );
        });
    }
}

fn stretches(network: &mut Network) -> rayon::slice::ChunksMut<'_, f32> {
    network.weights_mut().par_chunks_mut(STRETCH)
}

/// The moments of a rare fact fade toward subnormal numbers, on which some CPUs crawl.
#[inline(always)]
fn flushed(moment: f32) -> f32 {
    if moment.abs() < 1e-20 { 0.0 } else { moment }
}
