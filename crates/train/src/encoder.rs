//! What a game tells the trainer about its network.

use arrayvec::ArrayVec;
use torre_game::Game;
use torre_nnue::MOST_ACTIVE;

use crate::Recordable;

/// The most heads that one position may blend.
const MOST_BLENDED: usize = 4;

/// A position as a network sees it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Encoding {
    /// The active inputs of the side to move, then the other side's. No input is listed twice.
    pub inputs: [ArrayVec<u16, MOST_ACTIVE>; 2],
    /// The same for a second view from each side, if the layout has one. The heads judge it as they
    /// do the first, and the two scores are added.
    pub second_view: Option<[ArrayVec<u16, MOST_ACTIVE>; 2]>,
    /// The heads that judge it, each with its share of the score.
    pub heads: ArrayVec<(usize, f32), MOST_BLENDED>,
}

impl Encoding {
    pub(crate) fn clear(&mut self) {
        self.inputs.iter_mut().for_each(ArrayVec::clear);
        self.second_view = None;
        self.heads.clear();
    }

    #[inline(always)]
    pub(crate) fn views(&self) -> impl Iterator<Item = &[ArrayVec<u16, MOST_ACTIVE>; 2]> {
        std::iter::once(&self.inputs).chain(&self.second_view)
    }
}

/// What an input's or a head's weights share with others. It then trains as the sum of its ties
/// and a difference of its own, so that rare ones learn from common ones. Ties cost nothing in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tie {
    /// The weights of this input or head, which must have a lower number.
    Parent(usize),
    /// The weights of this group. Groups are numbered from 0, and exist only in training.
    Group(usize),
    /// The weights of this group, whose members mean so nearly the same that they start alike.
    Twins(usize),
}

impl Tie {
    pub(crate) fn twins(self) -> Option<usize> {
        if let Self::Twins(group) = self { Some(group) } else { None }
    }
}

/// Where a network that is trained further takes its weights from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lineage {
    /// For each input, the old network's. One with none starts as its parent.
    pub inputs: Vec<Option<usize>>,
    /// The same for each head.
    pub heads: Vec<Option<usize>>,
}

/// Turns positions into the inputs of one layout of network.
pub trait Encoder: Sync {
    /// The game's positions.
    type Game: Recordable;
    /// All that [`Encoder::encode`] needs of a position. The smaller, the more fit in memory.
    type Packed: Copy + Send + Sync;

    /// The layout's name in the network file.
    fn layout(&self) -> &str;

    /// How a network of `layout` becomes one of this layout; none if it cannot.
    fn lineage(&self, layout: &str) -> Option<Lineage> {
        let [inputs, heads] =
            [self.inputs(), self.heads()].map(|rows| (0..rows.len()).map(Some).collect());
        (layout == self.layout()).then_some(Lineage { inputs, heads })
    }

    /// Whether each position has one view and one head, as later layers need.
    fn suits_layers(&self) -> bool {
        false
    }

    /// The ties of each input.
    fn inputs(&self) -> Vec<Vec<Tie>>;

    /// The ties of each head.
    fn heads(&self) -> Vec<Vec<Tie>>;

    /// None if the position should not be learned, given the teacher's `best` move if it chose one.
    fn pack(
        &self,
        position: &Self::Game,
        best: Option<<Self::Game as Game>::Move>,
    ) -> Option<Self::Packed>;

    /// Positions of one cluster use the same rows and heads. A batch is worked through cluster by
    /// cluster, which spares the cache.
    fn cluster(&self, _packed: &Self::Packed) -> u32 {
        0
    }

    /// Fills an empty `encoding`. `random` is there to choose one of the board's symmetries.
    fn encode(&self, packed: &Self::Packed, random: u64, encoding: &mut Encoding);
}
