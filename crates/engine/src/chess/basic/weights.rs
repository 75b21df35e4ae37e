//! The table of weights, and its text form.

use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use torre_game::text::quoted;

use super::terms::Pair;

const HEADER: &str = "torre-basic-weights 1";
/// Far more than any weight needs, and small enough that no sum overflows.
const GREATEST_WEIGHT: i32 = 10_000;
/// The weights in use, rounded up so that a mask can replace the bounds check.
const SLOTS: usize = COUNT.next_power_of_two();

/// A named block of weights.
#[derive(Clone, Copy)]
pub(super) struct Term {
    name: &'static str,
    pub(super) group: &'static str,
    start: usize,
    rows: usize,
    pub(super) columns: usize,
}

impl Term {
    #[inline(always)]
    pub(super) fn index(self, row: usize, column: usize) -> usize {
        debug_assert!(row < self.rows && column < self.columns, "outside {}", self.name);
        self.start + row * self.columns + column
    }

    const fn end(self) -> usize {
        self.start + self.rows * self.columns
    }

    pub(super) fn holds(self, index: usize) -> bool {
        (self.start..self.end()).contains(&index)
    }
}

macro_rules! terms {
    ($($group:literal: $($(#[$doc:meta])* $name:ident[$rows:expr, $columns:expr]),*;)*) => {
        pub(super) const GROUPS: &[&str] = &[$($group),*];
        pub(super) const TERMS: &[Term] = &[$($($name),*),*];
        terms!(@lay_out 0; $($($(#[$doc])* $name $group $rows, $columns;)*)*);
    };
    (@lay_out $start:expr;) => { const COUNT: usize = $start; };
    (@lay_out $start:expr; $(#[$doc:meta])* $name:ident $group:literal $rows:expr, $columns:expr; $($rest:tt)*) => {
        $(#[$doc])*
        pub(super) const $name: Term =
            Term { name: stringify!($name), group: $group, start: $start, rows: $rows, columns: $columns };
        terms!(@lay_out $name.end(); $($rest)*);
    };
}

// "Piece" counts from the knight, and "essence" is Classic, Red or Blue. Ranks are the owner's.
terms! {
    "Material":
        /// By essence and role.
        MATERIAL[3, 5],
        /// For each ten centipawns that a piece from a file is estimated at.
        ESTIMATE[1, 1],
        BISHOP_PAIR[1, 1];
    "Piece squares":
        /// By role and rank, and by file counted from the side away from the own king.
        SQUARE[6 * 8, 8],
        /// What a Red or Blue piece adds, by essence and role, and by rank.
        ESSENCE_RANK[2 * 4, 8];
    "Mobility":
        /// By essence and piece, and by the number of safe squares.
        MOBILITY[3 * 4, 28],
        /// For each safe square of a piece from a file.
        ESTIMATED_MOBILITY[1, 1];
    "Pawn structure":
        /// By essence.
        ISOLATED[3, 1],
        DOUBLED[3, 1],
        /// By essence and rank.
        SIDE_BY_SIDE[3, 8],
        DEFENDED[3, 8];
    "Passed pawns":
        /// By essence and rank.
        PASSED[3, 8],
        /// By rank, for each step between a king and the square ahead: the own, then the other.
        PASSED_KING_DISTANCE[2, 8],
        /// By rank: blocked, free to step, free to run, out of the king's reach.
        PASSED_PATH[4, 8];
    "Pieces":
        /// With no own pawn ahead (half-open), and with no pawn at all ahead (open).
        ROOK_FILE[1, 2],
        /// For a knight and a bishop that a pawn defends and none can drive away.
        OUTPOST[1, 2],
        BEHIND_PAWN[1, 2],
        /// For each own pawn on a bishop's colour.
        BISHOP_PAWNS[1, 1];
    "Threats":
        /// By the sum of 1 for a pawn's attack, 2 a minor's, 4 a rook's and 8 no defence, and by victim.
        THREAT[16, 5],
        /// The same, when the attacker is to move.
        THREAT_TO_MOVE[16, 5],
        PAWN_PUSH_THREAT[1, 1];
    "King shelter":
        /// By file (outer, the king's, inner) and the rank of its nearest pawn ahead, or 0.
        SHELTER[3, 8],
        /// The same for enemy pawns, free and then blocked.
        STORM[2 * 3, 8];
    "King attack":
        /// By piece, for each square next to the enemy king that it attacks.
        ZONE_ATTACK[1, 4],
        /// Without and with a queen: by how many kinds of piece attack those squares.
        ZONE_ATTACKERS[2, 6],
        /// Likewise, by how many of them are attacked and have no defender but the king.
        WEAK_SQUARES[2, 6],
        /// Unsafe and then safe, by piece.
        CHECK[2, 4];
    "King tropism":
        /// By piece, and by its distance from the enemy king.
        TROPISM[4, 8];
    "Mop-up":
        /// For each step of a bare king from the centre, of the other towards it, and of the bare
        /// one towards a corner that the bishop controls.
        MOP_UP[1, 3];
    "Tempo":
        TEMPO[1, 1];
}

/// What is wrong with a table of weights.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct WeightsError {
    /// Where, from 1.
    pub line: usize,
    /// What.
    pub cause: String,
}

/// The weights of the `Basic` evaluation. They display as, and parse from, a text table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights(Box<[Pair; SLOTS]>);

impl Weights {
    /// The weights that Torre ships with.
    pub fn built_in() -> Arc<Self> {
        static BUILT_IN: LazyLock<Arc<Weights>> = LazyLock::new(|| {
            Arc::new(
                include_str!("weights.txt").parse().expect("the built-in table is well formed"),
            )
        });
        Arc::clone(&BUILT_IN)
    }

    /// Each weight's middlegame and endgame value, in centipawns.
    pub fn values(&self) -> Vec<[i32; 2]> {
        self.0[..COUNT].iter().map(|pair| [pair.middlegame(), pair.endgame()]).collect()
    }

    /// Replaces the weights in the order of [`Weights::values`], as far as `values` goes.
    pub fn set_values(&mut self, values: impl IntoIterator<Item = [i32; 2]>) {
        for (slot, pair) in self.0[..COUNT].iter_mut().zip(values) {
            let [middlegame, endgame] =
                pair.map(|value| value.clamp(-GREATEST_WEIGHT, GREATEST_WEIGHT));
            *slot = Pair::new(middlegame, endgame);
        }
    }

    /// Whether the weight at this place of [`Weights::values`] steers the search to a mate and
    /// predicts nothing, so that a tuner must leave it alone.
    pub fn is_fixed(index: usize) -> bool {
        MOP_UP.holds(index)
    }

    #[inline(always)]
    pub(super) fn at(&self, index: usize) -> Pair {
        self.0[index % SLOTS]
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER}\n# Each weight is middlegame/endgame, in centipawns.")?;
        for term in TERMS {
            writeln!(f, "\n{}", term.name)?;
            for row in self.0[term.start..term.end()].chunks(term.columns) {
                for pair in row {
                    write!(f, " {:>9}", format!("{}/{}", pair.middlegame(), pair.endgame()))?;
                }
                writeln!(f)?;
            }
        }
        Ok(())
    }
}

impl FromStr for Weights {
    type Err = WeightsError;

    fn from_str(text: &str) -> Result<Self, WeightsError> {
        let lines = (1..).zip(text.lines().map(|line| line.split('#').next().unwrap_or_default()));
        let mut words = lines
            .flat_map(|(number, line)| line.split_whitespace().map(move |word| (number, word)));
        let mut expect = |wanted: &str, read: &dyn Fn(&str) -> Option<Pair>| {
            let (line, word) = words.next().unwrap_or_else(|| (text.lines().count().max(1), ""));
            read(word).ok_or_else(|| WeightsError {
                line,
                cause: format!("expected {wanted}, found {}", quoted(word)),
            })
        };
        let exactly = |wanted: &'static str| move |word: &str| (word == wanted).then(Pair::default);
        for word in HEADER.split(' ') {
            expect(HEADER, &exactly(word))?;
        }
        let mut weights = Self(Box::new([Pair::default(); SLOTS]));
        for term in TERMS {
            expect(term.name, &exactly(term.name))?;
            for slot in &mut weights.0[term.start..term.end()] {
                *slot = expect("a weight such as 10/-5", &read_pair)?;
            }
        }
        expect("the end", &exactly(""))?;
        Ok(weights)
    }
}

fn read_pair(word: &str) -> Option<Pair> {
    let value = |text: &str| {
        text.parse().ok().filter(|value| (-GREATEST_WEIGHT..=GREATEST_WEIGHT).contains(value))
    };
    let (middlegame, endgame) = word.split_once('/')?;
    Some(Pair::new(value(middlegame)?, value(endgame)?))
}
