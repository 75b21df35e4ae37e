//! What the inputs and the heads of a chess network stand for.
//!
//! An input is a kind of piece on a square, as one side sees it from its king's bucket. A kind is
//! an owner, a role and an essence. The Classic kinds and heads come first.

use std::fmt;

use torre_chess::{Armies, Color, Piece, Role, Square};

use super::kings::KingBuckets;

/// The inputs of one kind of piece, which are numbered together.
pub const SQUARES: usize = 64;
/// One for each built-in essence: Classic, Red and Blue.
pub const EXPERTS: usize = 3;

/// The pieces that the output buckets share out.
const FULL_BOARD: usize = 32;
const CLASSIC_KINDS: usize = 2 * Role::ALL.len();
const KINDS_PER_ESSENCE: usize = 2 * Role::WITH_ESSENCE.len();

/// The inputs and heads of a chess network. It displays as its name in a network's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    has_essences: bool,
    kings: KingBuckets,
    output_buckets: usize,
}

/// How a side sees the board, which depends only on where its king stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Perspective {
    /// The bits to flip in a square's number, so that the side sees itself at the bottom with its
    /// king on the left half. The network then learns each pattern once and not twice.
    pub orientation: u8,
    /// The king's bucket.
    pub bucket: u8,
}

impl Layout {
    /// The bit that tells a kind's input for one side from its input for the other.
    pub const OTHER_SIDE: u16 = SQUARES as u16;
    /// The Classic expert alone, with one king bucket and eight output buckets.
    pub const CLASSIC: Self =
        Self { has_essences: false, kings: KingBuckets::ONE, output_buckets: 8 };
    /// The same with the Red and Blue experts too.
    pub const ESSENCES: Self = Self::CLASSIC.with_essences(true);

    /// This layout with the Red and Blue experts, or without.
    pub const fn with_essences(self, has_essences: bool) -> Self {
        Self { has_essences, ..self }
    }

    /// This layout with other king buckets.
    pub const fn with_kings(self, kings: KingBuckets) -> Self {
        Self { kings, ..self }
    }

    /// This layout with so many heads for each expert; none unless that is 1 to 32.
    pub fn with_output_buckets(self, output_buckets: usize) -> Option<Self> {
        (1..=FULL_BOARD).contains(&output_buckets).then_some(Self { output_buckets, ..self })
    }

    /// The layout with this name.
    pub fn named(name: &str) -> Option<Self> {
        let (experts, buckets) = name.split_once('/').map_or((name, None), |(a, b)| (a, Some(b)));
        let plain =
            [Self::CLASSIC, Self::ESSENCES].into_iter().find(|it| it.family() == experts)?;
        let Some(buckets) = buckets else { return Some(plain) };
        let (kings, outputs) = buckets.split_once('/')?;
        plain.with_kings(KingBuckets::drawn(kings)?).with_output_buckets(outputs.parse().ok()?)
    }

    fn family(self) -> &'static str {
        if self.has_essences { "chess-essences" } else { "chess-classic" }
    }

    /// The number of experts.
    pub const fn experts(self) -> usize {
        if self.has_essences { EXPERTS } else { 1 }
    }

    /// The king buckets.
    pub const fn kings(self) -> KingBuckets {
        self.kings
    }

    /// The heads of one expert, from the emptiest boards to the fullest.
    pub const fn output_buckets(self) -> usize {
        self.output_buckets
    }

    /// The number of inputs in each king bucket.
    #[inline(always)]
    pub const fn bucket_inputs(self) -> usize {
        (CLASSIC_KINDS + (self.experts() - 1) * KINDS_PER_ESSENCE) * SQUARES
    }

    /// The number of inputs.
    pub fn inputs(self) -> usize {
        self.kings.count() * self.bucket_inputs()
    }

    /// The number of heads.
    pub const fn heads(self) -> usize {
        self.experts() * self.output_buckets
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
    pub fn head(&self, expert: usize, pieces: usize) -> usize {
        let fullness = pieces.clamp(1, FULL_BOARD) - 1;
        expert * self.output_buckets + fullness * self.output_buckets / FULL_BOARD
    }

    /// The head of `other` that judges the fullest boards of `head`, if it has that expert.
    pub fn like_head(self, head: usize, other: Self) -> Option<usize> {
        let expert = head / self.output_buckets;
        let pieces = (1..=FULL_BOARD).rfind(|&pieces| self.head(expert, pieces) == head)?;
        (expert < other.experts()).then(|| other.head(expert, pieces))
    }

    /// The input of `other` for the same piece and square, if it has that essence.
    pub fn like_input(self, input: usize, other: Self) -> Option<usize> {
        let (bucket, within) = (input / self.bucket_inputs(), input % self.bucket_inputs());
        let bucket = self.kings.like_bucket(bucket, other.kings);
        (within < other.bucket_inputs()).then(|| bucket * other.bucket_inputs() + within)
    }

    /// How `side` sees the board when its king is on `king`.
    #[inline(always)]
    pub fn perspective(&self, side: Color, king: Square) -> Perspective {
        let orientation = (0b111_000 * side.index()) | (0b111 * (king.file() / 4));
        let bucket = self.kings.of(king.index() ^ orientation);
        Perspective { orientation: orientation as u8, bucket }
    }

    /// The input of the same piece on the same square if it were Classic; none if it is.
    pub fn classic_input(self, input: usize) -> Option<usize> {
        let within = input % self.bucket_inputs();
        let kind = (within / SQUARES).checked_sub(CLASSIC_KINDS)? % KINDS_PER_ESSENCE;
        Some(input - within + kind * SQUARES + input % SQUARES)
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.family())?;
        if self.with_essences(false) != Self::CLASSIC {
            write!(f, "/{}/{}", self.kings, self.output_buckets)?;
        }
        Ok(())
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
