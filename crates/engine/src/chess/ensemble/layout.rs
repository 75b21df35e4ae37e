//! What the inputs and the heads of a chess network stand for.
//!
//! An input is a kind of piece on a square, as one side sees it from its king's bucket. A kind is
//! an owner, a role and an expert. The first expert's kinds and heads come first.

use std::fmt;

use torre_chess::{Armies, Army, Color, Piece, Role, Square};
use torre_nnue::Network;

use super::kings::KingBuckets;

/// The inputs of one kind of piece, which are numbered together.
pub const SQUARES: usize = 64;
/// The most that a network has: one for each built-in essence.
pub const EXPERTS: usize = 3;

/// The pieces that the output buckets share out.
const FULL_BOARD: usize = 32;
const ARMY_KINDS: usize = 2 * Role::ALL.len();

/// The pieces that a network knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Family {
    Classic,
    /// Classic, Red and Blue in any mix, with an expert for each.
    Essences,
    /// Two whole armies, or one twice, with an expert for each. These are their marks, in order.
    Armies([u32; 2]),
}

impl Family {
    fn named(name: &str) -> Option<Self> {
        match name.split(':').collect::<Vec<_>>()[..] {
            ["chess-classic"] => Some(Self::Classic),
            ["chess-essences"] => Some(Self::Essences),
            ["armies", first, second] => {
                let [first, second] = [first, second].map(|it| u32::from_str_radix(it, 16).ok());
                Some(Self::Armies([first?, second?]))
            }
            _ => None,
        }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Classic => f.write_str("chess-classic"),
            Self::Essences => f.write_str("chess-essences"),
            Self::Armies([first, second]) => write!(f, "armies:{first:08x}:{second:08x}"),
        }
    }
}

/// As much of an army's fingerprint as fits in a layout's name.
fn mark(army: &Army) -> u32 {
    army.fingerprint() as u32
}

/// The inputs and heads of a chess network. It displays as its name in a network's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    family: Family,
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
        Self { family: Family::Classic, kings: KingBuckets::ONE, output_buckets: 8 };
    /// The same with the Red and Blue experts too.
    pub const ESSENCES: Self = Self { family: Family::Essences, ..Self::CLASSIC };

    /// The smallest layout that serves `armies`, whichever of them has White.
    pub fn serving(armies: &Armies) -> Self {
        if armies.is_built_in() {
            return if armies.is_classic() { Self::CLASSIC } else { Self::ESSENCES };
        }
        let mut marks = Color::ALL.map(|color| mark(armies.army(color)));
        marks.sort_unstable();
        Self { family: Family::Armies(marks), ..Self::CLASSIC }
    }

    /// This layout's buckets, with the experts of `other`.
    pub const fn with_experts_of(self, other: Self) -> Self {
        Self { family: other.family, ..self }
    }

    /// Whether its experts are the built-in essences, and not armies from a piece file.
    pub const fn is_built_in(self) -> bool {
        !matches!(self.family, Family::Armies(_))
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
        let plain = Self { family: Family::named(experts)?, ..Self::CLASSIC };
        let Some(buckets) = buckets else { return Some(plain) };
        let (kings, outputs) = buckets.split_once('/')?;
        plain.with_kings(KingBuckets::drawn(kings)?).with_output_buckets(outputs.parse().ok()?)
    }

    /// The layout of `network`; none if it is not one for chess.
    pub fn of(network: &Network) -> Option<Self> {
        let shape = network.shape();
        Self::named(network.layout())
            .filter(|it| (shape.inputs, shape.heads) == (it.inputs(), it.heads()))
    }

    /// The number of experts.
    #[inline(always)]
    pub const fn experts(self) -> usize {
        match self.family {
            Family::Classic => 1,
            Family::Essences => EXPERTS,
            Family::Armies([first, second]) => 1 + (first != second) as usize,
        }
    }

    /// The kinds of each expert after the first. Red and Blue have no queen or king.
    #[inline(always)]
    const fn further_kinds(self) -> usize {
        if self.is_built_in() { 2 * Role::WITH_ESSENCE.len() } else { ARMY_KINDS }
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
        (ARMY_KINDS + (self.experts() - 1) * self.further_kinds()) * SQUARES
    }

    /// The number of inputs.
    pub fn inputs(self) -> usize {
        self.kings.count() * self.bucket_inputs()
    }

    /// The number of heads.
    pub const fn heads(self) -> usize {
        self.experts() * self.output_buckets
    }

    /// The armies as the network knows them; none if it has no expert for one of their pieces.
    pub fn lineup(self, armies: &Armies) -> Option<Lineup> {
        let mut codes = 0;
        for color in Color::ALL {
            let whole = match self.family {
                Family::Armies(marks) => {
                    let own = mark(armies.army(color));
                    Some(marks.iter().position(|&known| known == own)?)
                }
                _ => None,
            };
            for role in Role::ALL {
                let expert = whole.or_else(|| armies.essence(color, role).built_in_index());
                let expert = expert.filter(|&expert| expert < self.experts())?;
                codes |= (expert as u16) << (2 * Lineup::slot(color, role));
            }
        }
        Some(Lineup(codes))
    }

    /// By [`Piece::index`], the input by which `side` sees that piece on the first square.
    #[inline(always)]
    pub fn first_inputs(self, lineup: Lineup, side: Color) -> [u16; Piece::INDICES] {
        let mut inputs = [0; Piece::INDICES];
        for owner in Color::ALL {
            for role in Role::ALL {
                let kind = 2 * role.index() + usize::from(owner != side);
                let skipped = match lineup.expert(Lineup::slot(owner, role)) {
                    expert @ 1.. if kind < self.further_kinds() => {
                        ARMY_KINDS + (expert - 1) * self.further_kinds()
                    }
                    _ => 0,
                };
                inputs[Piece::new(owner, role).index()] = ((skipped + kind) * SQUARES) as u16;
            }
        }
        inputs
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

    /// The first expert's input for the same piece on the same square; none if it is that one.
    pub fn parent_input(self, input: usize) -> Option<usize> {
        let within = input % self.bucket_inputs();
        let kind = (within / SQUARES).checked_sub(ARMY_KINDS)? % self.further_kinds();
        Some(input - within + kind * SQUARES + input % SQUARES)
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.family)?;
        if self.with_experts_of(Self::CLASSIC) != Self::CLASSIC {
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

    /// A queen or a king has an expert of its own only with a whole army, and so shares the rook's.
    #[inline(always)]
    fn slot(color: Color, role: Role) -> usize {
        color.index() * Role::WITH_ESSENCE.len() + role.index().min(Role::Rook.index())
    }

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
}
