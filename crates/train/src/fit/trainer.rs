//! Batches, shared out among the threads.

use std::ops::Range;

use arrayvec::ArrayVec;
use rayon::prelude::*;
use torre_cpu::CpuPath;
use torre_game::mix_seed;
use torre_nnue::{KernelTask, Kernels};

use super::model::{Model, Snapshot};
use super::pass::Pass;
use super::shuffle::Shuffle;
use super::table::Stride;
use crate::corpus::Example;
use crate::{Encoder, Encoding};

/// How many examples are fetched at once, so that their cache misses overlap.
const FETCHED: usize = 32;

/// Examples in some order. It hides the game, so that the passes are compiled once for all games.
pub(super) trait Deck: Sync {
    fn len(&self) -> usize;

    /// Fills `hand`, of at most [`FETCHED`], with the examples from the place `first` on.
    fn deal(&self, first: usize, hand: &mut [Example<Encoding>]);
}

pub(super) struct Shuffled<'a, E: Encoder> {
    encoder: &'a E,
    examples: &'a [Example<E::Packed>],
    shuffle: Shuffle,
    seed: u64,
}

impl<'a, E: Encoder> Shuffled<'a, E> {
    pub(super) fn new(encoder: &'a E, examples: &'a [Example<E::Packed>], seed: u64) -> Self {
        Self { encoder, examples, shuffle: Shuffle::new(examples.len(), seed), seed }
    }
}

impl<E: Encoder> Deck for Shuffled<'_, E> {
    fn len(&self) -> usize {
        self.examples.len()
    }

    fn deal(&self, first: usize, hand: &mut [Example<Encoding>]) {
        let places = first..first + hand.len();
        let fetched: ArrayVec<_, FETCHED> =
            places.clone().map(|place| &self.examples[self.shuffle.at(place)]).collect();
        fetched.iter().copied().for_each(torre_cpu::prefetch);
        for ((place, example), dealt) in places.zip(fetched).zip(hand) {
            let random = mix_seed(self.seed, place as u64);
            dealt.position.clear();
            self.encoder.encode(&example.position, random, &mut dealt.position);
            dealt.target = example.target;
        }
    }
}

pub(super) struct Trainer {
    pub(super) model: Model,
    /// One for each thread. Each takes a fixed share, so that scheduling cannot change the sums.
    passes: Vec<Pass>,
    cpu: CpuPath,
}

impl Trainer {
    pub(super) fn new(model: Model, threads: usize) -> Self {
        let passes = (0..threads).map(|_| Pass::new(&model.snapshot)).collect();
        Self { model, passes, cpu: CpuPath::detect() }
    }

    /// The mean loss of the whole deck.
    pub(super) fn measure(&mut self, deck: &dyn Deck) -> f64 {
        self.share_out(deck, 0..deck.len(), false) / deck.len() as f64
    }

    /// Takes one step on these `places` of the deck, and gives their summed loss before it.
    pub(super) fn learn(&mut self, deck: &dyn Deck, places: Range<usize>, stride: Stride) -> f64 {
        let loss = self.share_out(deck, places, true);
        torre_nnue::dispatch(self.cpu, Step(self, stride));
        loss
    }

    fn share_out(&mut self, deck: &dyn Deck, places: Range<usize>, learns: bool) -> f64 {
        let (network, cpu, shares) = (&self.model.snapshot, self.cpu, self.passes.len());
        let boundary = |share: usize| places.start + places.len() * share / shares;
        let losses = self.passes.par_iter_mut().enumerate().map(|(share, pass)| {
            let places = boundary(share)..boundary(share + 1);
            torre_nnue::dispatch(cpu, Share { pass, network, deck, places, learns })
        });
        losses.collect::<Vec<_>>().iter().sum()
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
        let mut hand = vec![Example::default(); FETCHED];
        kernels.run(
            #[inline(always)]
            || {
                let mut loss = 0.0;
                for first in places.clone().step_by(FETCHED) {
                    let hand = &mut hand[..FETCHED.min(places.end - first)];
                    deck.deal(first, hand);
                    for Example { position, target } in hand {
                        loss += f64::from(pass.run(kernels, network, position, *target, learns));
                    }
                }
                pass.spreader.flush();
                loss
            },
        )
    }
}

struct Step<'a>(&'a mut Trainer, Stride);

impl KernelTask for Step<'_> {
    type Output = ();

    fn run<K: Kernels>(self, kernels: K) {
        let Self(Trainer { model, passes, .. }, stride) = self;
        kernels.run(
            #[inline(always)]
            || {
                for pass in passes {
                    model.inputs.collect(&mut pass.spreader.gradient);
                    model.heads.collect(&mut pass.head_gradient);
                }
                model.inputs.step(stride);
                model.heads.step(stride);
                model.refresh();
            },
        );
    }
}
