//! What the inputs and the heads of a chess network stand for.
//!
//! An input is a kind of piece on a square, as one side sees it. A kind is an owner, a role and an
//! essence. The Classic kinds and heads come first, so a Classic network is the start of a full one.

use torre_chess::{Armies, Color, Piece, Role, Square};

/// The inputs of one kind of piece, which are numbered together.
pub const SQUARES: usize = 64;
/// One for each built-in essence: Classic, Red and Blue.
pub const EXPERTS: usize = 3;
/// The heads of one expert, from the emptiest boards to the fullest.
pub const BUCKETS: usize = 8;

const PIECES_PER_BUCKET: usize = 4;
const CLASSIC_KINDS: usize = 2 * Role::ALL.len();
const KINDS_PER_ESSENCE: usize = 2 * Role::WITH_ESSENCE.len();

/// Which experts a chess network has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// The Classic expert alone.
    Classic,
    /// The Classic, Red and Blue experts.
    Essences,
}

impl Layout {
    /// The bit that tells a kind's input for one side from its input for the other.
    pub const OTHER_SIDE: u16 = SQUARES as u16;

    /// The name in a network's file.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Classic => "chess-classic",
            Self::Essences => "chess-essences",
        }
    }

    /// The layout with this name.
    pub fn named(name: &str) -> Option<Self> {
        [Self::Classic, Self::Essences].into_iter().find(|layout| layout.name() == name)
    }

    /// The number of experts.
    pub const fn experts(self) -> usize {
        match self {
            Self::Classic => 1,
            Self::Essences => EXPERTS,
        }
    }

    /// The number of inputs.
    pub const fn inputs(self) -> usize {
        (CLASSIC_KINDS + (self.experts() - 1) * KINDS_PER_ESSENCE) * SQUARES
    }

    /// The number of heads.
    pub const fn heads(self) -> usize {
        self.experts() * BUCKETS
    }

    /// The armies as the network knows them; none if it lacks the expert of one of their essences.
    pub fn lineup(self, armies: &Armies) -> Option<Lineup> {
        let codes = armies.essences().iter().rev().try_fold(0, |codes, essence| {
            let expert = essence.built_in_index().filter(|&expert| expert < self.experts())?;
            Some(codes << 2 | expert as u16)
        });
        codes.map(Lineup)
    }

    /// The head of `expert` for a board with so many pieces.
    #[inline(always)]
    pub fn head(expert: usize, pieces: usize) -> usize {
        expert * BUCKETS + (pieces.saturating_sub(1) / PIECES_PER_BUCKET).min(BUCKETS - 1)
    }

    /// The bits to flip in a square's number, so that `side` sees itself at the bottom with its
    /// `king` on the left half. The network then learns each pattern once and not twice.
    #[inline(always)]
    pub fn orientation(side: Color, king: Square) -> u16 {
        let (ranks, files) = (0b111_000 * side.index(), 0b111 * (king.file() / 4));
        (ranks | files) as u16
    }

    /// The input of the same piece on the same square if it were Classic; none if it is.
    pub fn classic_input(input: usize) -> Option<usize> {
        let kind = (input / SQUARES).checked_sub(CLASSIC_KINDS)? % KINDS_PER_ESSENCE;
        Some(kind * SQUARES + input % SQUARES)
    }
}

/// The expert of each of the eight essence slots, two bits each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lineup(u16);

impl Lineup {
    /// The slots: a pawn, a knight, a bishop and a rook for each side.
    pub const SLOTS: usize = 8;

    #[inline(always)]
    fn expert(self, slot: usize) -> usize {
        usize::from(self.0 >> (2 * slot) & 3)
    }

    /// How many slots each expert fills, which is its weight in the evaluation.
    #[inline(always)]
    pub fn slots(self) -> [usize; EXPERTS] {
        let [red, blue] = [0x5555, 0xAAAA].map(|bits: u16| (self.0 & bits).count_ones() as usize);
        [Self::SLOTS - red - blue, red, blue]
    }

    /// By [`Piece::index`], the input by which `side` sees that piece on the first square.
    #[inline(always)]
    pub fn first_inputs(self, side: Color) -> [u16; Piece::INDICES] {
        let mut inputs = [0; Piece::INDICES];
        for owner in Color::ALL {
            for role in Role::ALL {
                inputs[Piece::new(owner, role).index()] = self.first_input(side, owner, role);
            }
        }
        inputs
    }

    #[inline(always)]
    pub(super) fn first_input(self, side: Color, owner: Color, role: Role) -> u16 {
        let classic = 2 * role.index() + usize::from(owner != side);
        let has_essence = classic < KINDS_PER_ESSENCE;
        let expert = if has_essence { self.expert(owner.index() * 4 + role.index()) } else { 0 };
        let skipped =
            if expert == 0 { 0 } else { CLASSIC_KINDS + (expert - 1) * KINDS_PER_ESSENCE };
        ((skipped + classic) * SQUARES) as u16
    }
}
