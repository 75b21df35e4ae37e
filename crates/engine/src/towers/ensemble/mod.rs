//! `Ensemble`, the trained evaluation: one small network, consulted for each of the four professors.

mod layout;
mod terrains;

use std::sync::Arc;

use torre_nnue::{Kernels, Network, Strip, Sums};
use torre_towers::Board;

use self::layout::Post;
pub use self::layout::TowersLayout;
use self::terrains::{Levels, Terrains};
use super::evaluation::Evaluation;

/// A network whose shape fits [`TowersLayout`].
#[derive(Clone, Debug)]
pub(crate) struct TowersNetwork(Arc<[Strip]>);

impl TowersNetwork {
    /// None if `network` is not one for Towers.
    pub(crate) fn new(network: &Network) -> Option<Self> {
        let shape = (network.layout(), network.shape().inputs, network.shape().heads);
        let fits = shape == (TowersLayout::NAME, TowersLayout::INPUTS, 1);
        Some(Self(network.strips(0).filter(|_| fits)?.into()))
    }
}

#[derive(Clone)]
pub(super) struct Ensemble<K> {
    kernels: K,
    strips: Arc<[Strip]>,
    /// For each strip.
    terrains: Vec<Terrains>,
}

impl<K: Kernels> Ensemble<K> {
    pub(super) fn new(kernels: K, TowersNetwork(strips): TowersNetwork) -> Self {
        let terrains = strips.iter().map(|strip| Terrains::new(kernels, strip)).collect();
        Self { kernels, strips, terrains }
    }
}

impl<K: Kernels> Evaluation for Ensemble<K> {
    #[inline(always)]
    fn evaluate(&mut self, board: &Board) -> i32 {
        let Some(posts) = Post::all(board) else { return 0 };
        let (kernels, levels) = (self.kernels, Levels::of(board));
        let mut value = 0;
        for (strip, terrains) in self.strips.iter().zip(&mut self.terrains) {
            for professor in 0..2 {
                let ours = view(kernels, strip, terrains, levels, &posts, professor);
                let theirs = view(kernels, strip, terrains, levels, &posts, professor + 2);
                value += strip.output(kernels, ours, theirs);
            }
        }
        value
    }
}

/// The accumulator of one of the four professors. The others move too often to be worth keeping.
#[inline(always)]
fn view(
    kernels: impl Kernels,
    strip: &Strip,
    terrains: &mut Terrains,
    levels: Levels,
    posts: &[Post; 4],
    professor: usize,
) -> Sums {
    let mut sums = terrains.seen_from(kernels, strip, posts[professor], levels);
    for input in Post::company(posts, professor) {
        sums = strip.add(kernels, sums, input);
    }
    sums
}
