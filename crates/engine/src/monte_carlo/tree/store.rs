//! Keeping the tree between moves, and within its memory.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use torre_game::{Game, History};

use super::node::{Branches, Node};

/// What the allocator keeps beside each block.
const BLOCK_OVERHEAD: usize = 16;
/// Blocks freed between two looks at the clock.
const FREED_AT_A_TIME: usize = 256;

/// The tree, and the memory that it may use.
pub(super) struct Store<G: Game> {
    /// The moves from the current position of `history`.
    pub(super) root: Branches<G::Move>,
    history: Option<History<G>>,
    /// Parts that were cut off. Freeing a large tree takes long, so it is done as room is needed.
    litter: Vec<Branches<G::Move>>,
    used: AtomicUsize,
    capacity: usize,
}

impl<G: Game + PartialEq> Store<G> {
    pub(super) fn new(capacity: usize) -> Self {
        let used = AtomicUsize::new(0);
        Self { root: Box::default(), history: None, litter: Vec::new(), used, capacity }
    }

    pub(super) fn clear(&mut self) {
        *self = Self::new(self.capacity);
    }

    /// How much of the memory is in use, in thousandths.
    pub(super) fn fullness(&self) -> u32 {
        (self.used.load(Relaxed) as u64 * 1000 / self.capacity as u64).min(1000) as u32
    }

    /// Claims the memory for `count` nodes, if there is that much left.
    pub(super) fn reserve(&self, count: usize) -> bool {
        let claim = |used| Some(used + Self::bytes(count)).filter(|&sum| sum <= self.capacity);
        self.used.fetch_update(Relaxed, Relaxed, claim).is_ok()
    }

    /// Gives back the memory of `count` nodes.
    pub(super) fn release(&self, count: usize) {
        self.used.fetch_sub(Self::bytes(count), Relaxed);
    }

    fn bytes(count: usize) -> usize {
        if count == 0 { 0 } else { count * size_of::<Node<G::Move>>() + BLOCK_OVERHEAD }
    }

    /// Moves the root to the end of `history`. If that leaves the tree, or the moves found there
    /// are not the `candidates`, the new root is `fresh`.
    pub(super) fn follow(
        &mut self,
        history: &History<G>,
        candidates: &[G::Move],
        fresh: impl FnOnce() -> Branches<G::Move>,
    ) {
        // Draws by repetition depend on the whole game, so reaching the same position is not enough.
        let earlier = self.history.replace(history.clone());
        let same_game = earlier.filter(|earlier| earlier.start() == history.start());
        let played = same_game.and_then(|earlier| history.moves().strip_prefix(earlier.moves()));
        for &mv in played.unwrap_or_default() {
            let node = self.root.iter_mut().find(|node| node.mv == mv);
            let replies = node.and_then(|node| node.replies.take());
            self.replace_root(replies.unwrap_or_default());
        }
        if played.is_none() || !self.root.iter().map(|node| &node.mv).eq(candidates) {
            self.replace_root(fresh());
            *self.used.get_mut() += Self::bytes(self.root.len());
        }
    }

    fn replace_root(&mut self, root: Branches<G::Move>) {
        self.litter.push(std::mem::replace(&mut self.root, root));
    }

    /// Frees a quarter of the memory or more, unless `must_stop` says so first. Litter goes first,
    /// then the replies to the least visited moves, which keep their own values.
    pub(super) fn make_room(&mut self, must_stop: &impl Fn() -> bool) {
        let mut fewest_visits = 4;
        self.sweep(must_stop);
        while *self.used.get_mut() > self.capacity / 4 * 3 && !must_stop() {
            prune(&mut self.root, fewest_visits, &mut self.litter, must_stop);
            self.sweep(must_stop);
            fewest_visits = fewest_visits.saturating_mul(2);
        }
    }

    fn sweep(&mut self, must_stop: &impl Fn() -> bool) {
        while !must_stop() {
            for _ in 0..FREED_AT_A_TIME {
                let Some(mut nodes) = self.litter.pop() else { return };
                self.litter.extend(nodes.iter_mut().filter_map(|node| node.replies.take()));
                self.release(nodes.len());
            }
        }
    }
}

fn prune<M>(
    nodes: &mut [Node<M>],
    fewest_visits: u64,
    litter: &mut Vec<Branches<M>>,
    must_stop: &impl Fn() -> bool,
) {
    for node in nodes {
        if node.visits() < fewest_visits {
            litter.extend(node.replies.take());
        } else if let Some(replies) = node.replies.get_mut()
            && !must_stop()
        {
            prune(replies, fewest_visits, litter, must_stop);
        }
    }
}
