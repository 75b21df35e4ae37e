//! Games played by a fast scout, in which a slow teacher scores many moves at a time.
//!
//! Most of what a shallow search costs an outside engine is being asked at all. With `MultiPV` one
//! question labels the position after each of its lines' first moves.

use std::num::NonZeroUsize;

use torre_game::{Bound, Limits, Line};
use torre_remote::PlayerSpec;

use crate::Recordable;
use crate::data::Ply;

/// The player whose games a teacher labels.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scout {
    /// Who plays, within its own `depth`, `nodes` or `movetime`.
    pub player: PlayerSpec,
    /// The teacher is asked at one ply in so many, since neighbours teach much the same. A network
    /// is asked about one in so many of the positions that the scout evaluates.
    pub stride: NonZeroUsize,
}

impl Scout {
    /// The default of [`Scout::stride`]. It is odd, so that the sides take turns.
    pub const USUAL_STRIDE: NonZeroUsize = NonZeroUsize::new(5).unwrap();

    /// The stride for a teacher that is a network, whose labels cost less than the search for them.
    pub const NETWORK_STRIDE: NonZeroUsize = NonZeroUsize::new(2).unwrap();

    /// A scout with the usual stride.
    pub fn new(player: PlayerSpec) -> Self {
        Self { player, stride: Self::USUAL_STRIDE }
    }

    /// The scout for a teacher that is a network. Short searches spread the labels over many games.
    pub fn for_network() -> Self {
        let player = "ensemble,Hash=1,nodes=100".parse().unwrap_or_else(|_| unreachable!());
        Self { player, stride: Self::NETWORK_STRIDE }
    }

    pub(super) fn limits(&self) -> Limits {
        self.player.pace().limits()
    }
}

/// The first moves of `lines` that lead to a position which a static evaluation can judge.
pub(super) fn calm_branches<G: Recordable>(position: &G, lines: &[Line<G::Move>]) -> Vec<Ply> {
    let branch = |line: &Line<G::Move>| {
        let (&first, rest) = line.moves.split_first()?;
        let mut next = position.clone();
        next.play(first);
        let is_calm = rest.first().is_none_or(|&reply| !next.is_noisy(reply));
        (is_calm && next.outcome(&[]).is_none()).then(|| Ply::new(G::code(first), line.score))
    };
    lines.iter().filter(|line| line.bound == Bound::Exact).filter_map(branch).collect()
}
