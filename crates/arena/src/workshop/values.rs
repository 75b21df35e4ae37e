//! What each piece is worth.
//!
//! Games start with pieces missing at random from both sides. Since chance and no player chose
//! the imbalance, a piece's effect on the result is its own, and a regression finds it.

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use serde::Serialize;
use torre_chess::{Army, Color, Essence, Piece, Position, Role};
use torre_game::Signals;

use super::regression::Regression;
use super::{Interval, Trial, Workshop};
use crate::{ArenaError, Chess};

/// The values are fitted so many times, and each fit chooses the next imbalances.
const STAGES: u64 = 5;
/// The greatest lead that a side may seem to have, in pawns. A lost cause shows little.
const GREATEST_LEAD: f64 = 2.5;
/// A value that is less sure than this, in pawns, does not choose imbalances yet.
const TRUSTED_MARGIN: f64 = 2.0;
const FEWEST_PAWNS: usize = 3;

/// What games say that one piece is worth.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PieceValue {
    /// Its essence's name.
    pub essence: String,
    /// Its role, such as `knight`.
    pub role: String,
    /// Its worth in Classic pawns; for a king, its worth beyond a Classic king's.
    #[serde(flatten)]
    pub pawns: Interval,
}

/// A piece to be valued, and what it is believed to be worth so far.
struct Subject {
    essence: Essence,
    role: Role,
    belief: f64,
}

impl Subject {
    /// How many more of these White has than Black.
    fn surplus(&self, position: &Position) -> f64 {
        let armies = position.variant().armies();
        let owners =
            Color::ALL.into_iter().filter(|&it| *armies.essence(it, self.role) == self.essence);
        let count =
            |color: Color| color.sign() * position.board().pieces(color, self.role).count() as i32;
        owners.map(count).sum::<i32>().into()
    }
}

impl Workshop {
    /// Plays `games` for each of `armies` against Classic, and values the pieces of them all. None
    /// if the games are too few to say what a pawn is worth.
    ///
    /// # Errors
    /// If an army cannot meet Classic, or the player cannot be had or forfeits.
    pub fn values(
        &self,
        armies: &[Army],
        games: u64,
        signals: &Signals,
        count_game: &mut (dyn FnMut() + Send),
    ) -> Result<Option<Vec<PieceValue>>, ArenaError> {
        let tables = armies.iter().map(|army| self.both_ways(army, &Army::default()));
        let tables = tables.collect::<Result<Vec<_>, _>>()?.concat();
        let (mut subjects, total) = (subjects(armies), games * armies.len() as u64);
        let (mut trials, mut found) = (Vec::new(), None);
        for stage in 0..STAGES {
            let numbers = total * stage / STAGES..total * (stage + 1) / STAGES;
            let set_up = |chess: &Chess, random: &mut _| {
                let position = thinned(chess, random)?;
                let lead: f64 = subjects.iter().map(|it| it.belief * it.surplus(&position)).sum();
                (lead.abs() <= GREATEST_LEAD).then_some(position)
            };
            trials.extend(self.play(&tables, numbers, set_up, signals, count_game)?);
            found = in_pawns(&subjects, &trials);
            for (subject, found) in subjects.iter_mut().zip(found.iter().flatten()) {
                if found.margin < TRUSTED_MARGIN {
                    subject.belief = found.value;
                }
            }
        }
        let value = |(Subject { essence, role, .. }, pawns): (Subject, _)| PieceValue {
            essence: essence.to_string(),
            role: role.to_string().to_lowercase(),
            pawns,
        };
        Ok(found.map(|found| subjects.into_iter().zip(found).map(value).collect()))
    }
}

/// Every piece but the Classic king, and the Classic pawn first.
fn subjects(armies: &[Army]) -> Vec<Subject> {
    let mut subjects: Vec<Subject> = Vec::new();
    for army in [Army::default()].iter().chain(armies) {
        for role in Role::ALL {
            let essence = army.essence(role).clone();
            let is_known = subjects.iter().any(|it| it.role == role && it.essence == essence);
            if !(is_known || (role == Role::King && essence.is_classic())) {
                let belief = f64::from(essence.value(role)) / 100.0;
                subjects.push(Subject { essence, role, belief });
            }
        }
    }
    subjects
}

/// The start position, with a random number of each side's pieces of each role.
fn thinned(chess: &Chess, random: &mut Xoshiro256PlusPlus) -> Option<Position> {
    let (start, mut pieces) = (Position::start(chess.variant()), Vec::new());
    for color in Color::ALL {
        for role in Role::ALL {
            let squares = start.board().pieces(color, role);
            let fewest = match role {
                Role::Pawn => FEWEST_PAWNS,
                Role::King => 1,
                _ => 0,
            };
            let count = random.random_range(fewest..=squares.count());
            let kept = squares.into_iter().sample(random, count);
            pieces.extend(kept.into_iter().map(|square| (square, Piece::new(color, role))));
        }
    }
    Position::from_pieces(pieces, Color::White, chess.variant()).ok()
}

fn in_pawns(subjects: &[Subject], trials: &[Trial]) -> Option<Vec<Interval>> {
    // The last feature is the first move.
    let features = |trial: &Trial| {
        (subjects.iter().map(|it| it.surplus(&trial.start)).chain([1.0]).collect(), trial.points)
    };
    let regression = Regression::fit(&trials.iter().map(features).collect::<Vec<_>>())?;
    (0..subjects.len()).map(|subject| regression.ratio(subject, 0)).collect()
}
