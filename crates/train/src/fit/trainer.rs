//! Batches, shared out among the threads.

use std::ops::Range;

use rayon::prelude::*;
use torre_cpu::CpuPath;
use torre_game::mix_seed;
use torre_nnue::{KernelTask, Kernels};

use super::model::{Model, Snapshot};
use super::natively;
use super::optimiser::Stride;
use super::pass::Pass;
use super::shuffle::Shuffle;
use crate::corpus::Example;
use crate::{Encoder, Encoding};

/// How many examples are encoded at once.
const HAND: usize = 48;
/// A stack's units each sum hundreds of weights that move together, so they take smaller steps.
const STACK_RATE: f32 = 0.25;

/// Examples in some order. It hides the game, so that the passes are compiled once for all games.
pub(super) trait Deck: Sync {
    fn len(&self) -> usize;

    /// Shows `play` the examples at `places`, a few at a time and cluster by cluster.
    fn deal(&self, places: Range<usize>, play: &mut dyn FnMut(&[Example<Encoding>]));
}

pub(super) struct Shuffled<'a, E: Encoder> {
    encoder: &'a E,
    examples: &'a [Example<E::Packed>],
    shuffle: Shuffle,
    seed: u64,
    cpu: CpuPath,
}

impl<'a, E: Encoder> Shuffled<'a, E> {
    pub(super) fn new(encoder: &'a E, examples: &'a [Example<E::Packed>], seed: u64) -> Self {
        Self {
            encoder,
            examples,
            shuffle: Shuffle::new(examples.len(), seed),
            seed,
            cpu: CpuPath::detect(),
        }
    }
}

impl<E: Encoder> Deck for Shuffled<'_, E> {
    fn len(&self) -> usize {
        self.examples.len()
    }

    fn deal(&self, places: Range<usize>, play: &mut dyn FnMut(&[Example<Encoding>])) {
        // Each step has a loop of its own, so that the cache misses of the second overlap.
        let indices: Vec<_> = places.clone().map(|place| self.shuffle.at(place)).collect();
        let drawn: Vec<_> = indices.into_iter().map(|index| self.examples[index]).collect();
        let key = |(example, at): (&Example<_>, u64)| {
            u64::from(self.encoder.cluster(&example.position)) << u32::BITS | at
        };
        let mut order: Vec<u64> = drawn.iter().zip(0..).map(key).collect();
        order.sort_unstable();
        let mut hand = vec![Example::<Encoding>::default(); HAND];
        for keys in order.chunks(HAND) {
            natively(
                self.cpu,
                #[inline(always)]
                || {
                    for (&key, dealt) in keys.iter().zip(&mut hand) {
                        let at = key as u32 as usize;
                        let random = mix_seed(self.seed, (places.start + at) as u64);
                        dealt.position.clear();
                        self.encoder.encode(&drawn[at].position, random, &mut dealt.position);
                        dealt.target = drawn[at].target;
                    }
                },
            );
            play(&hand[..keys.len()]);
        }
    }
}

pub(super) struct Trainer {
    pub(super) model: Model,
    /// One for each thread. Each takes a fixed share, so that scheduling cannot change the sums.
    passes: Vec<Pass>,
}

impl Trainer {
    pub(super) fn new(model: Model, threads: usize) -> Self {
        let passes = (0..threads).map(|_| Pass::new(model.snapshot.shape)).collect();
        Self { model, passes }
    }

    /// The mean loss of the whole deck.
    pub(super) fn measure(&mut self, deck: &dyn Deck) -> f64 {
        self.share_out(deck, 0..deck.len(), false) / deck.len() as f64
    }

    /// Takes one step on these `places` of the deck, and gives their summed loss before it.
    pub(super) fn learn(&mut self, deck: &dyn Deck, places: Range<usize>, stride: Stride) -> f64 {
        let loss = self.share_out(deck, places, true);
        self.step(stride);
        loss
    }

    fn share_out(&mut self, deck: &dyn Deck, places: Range<usize>, learns: bool) -> f64 {
        let (network, cpu, shares) = (&self.model.snapshot, self.model.cpu, self.passes.len());
        let boundary = |share: usize| places.start + places.len() * share / shares;
        let losses = self.passes.par_iter_mut().enumerate().map(|(share, pass)| {
            let places = boundary(share)..boundary(share + 1);
            torre_nnue::dispatch(cpu, Share { pass, network, deck, places, learns })
        });
        losses.collect::<Vec<_>>().iter().sum()
    }

    fn step(&mut self, stride: Stride) {
        let Model { inputs, heads, snapshot, cpu } = &mut self.model;
        let head_stride =
            if snapshot.shape.has_layers { stride.scaled(STACK_RATE) } else { stride };
        let strips = inputs.iter_mut().map(|strip| (strip, stride, Vec::new()));
        let mut jobs: Vec<_> =
            [(heads, head_stride, Vec::new())].into_iter().chain(strips).collect();
        for pass in &mut self.passes {
            let parts =
                [&mut pass.gradient.heads].into_iter().chain(&mut pass.gradient.inputs.gradient);
            jobs.iter_mut().zip(parts).for_each(|(job, part)| job.2.push(&mut part[..]));
        }
        jobs.into_par_iter().with_max_len(1).for_each(|(table, stride, mut gradients)| {
            natively(
                *cpu,
                #[inline(always)]
                || table.step(&mut gradients, stride),
            );
        });
        self.model.refresh();
    }
}

struct Share<'a> {
    pass: &'a mut Pass,
    network: &'a Snapshot,
    deck: &'a dyn Deck,
    places: Range<usize>,
    learns: bool,
}

impl KernelTask for Share<'_> {
    type Output = f64;

    fn run<K: Kernels>(self, kernels: K) -> f64 {
        let Self { pass, network, deck, places, learns } = self;
        let mut loss = 0.0;
        deck.deal(places, &mut |hand| loss += f64::from(pass.run(kernels, network, hand, learns)));
        kernels.run(
            #[inline(always)]
            || pass.gradient.inputs.flush(),
        );
        loss
    }
}
