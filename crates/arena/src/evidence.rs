//! What the games of a match prove. A game that was played before proves nothing more.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use torre_game::{GameResult, Side};
use torre_games::MatchLine;

use crate::{Estimate, Pentanomial};

/// As much of a game as the statistics need.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    players: [usize; 2],
    result: GameResult,
    /// Equal for games in which the same players made the same moves to the same end.
    course: u64,
}

impl Leg {
    pub(crate) fn of(record: &MatchLine) -> Self {
        let MatchLine { players, result, setting, start, .. } = record;
        let mut hasher = DefaultHasher::new();
        (players, result.notation(), setting, start).hash(&mut hasher);
        record.move_texts().for_each(|text| text.hash(&mut hasher));
        Self { players: *players, result: *result, course: hasher.finish() }
    }

    fn half_points(&self, player: usize) -> usize {
        self.result.half_points(if self.players[0] == player { Side::First } else { Side::Second })
    }
}

/// The two games of an opening, as far as they have ended.
pub(crate) type Pair = [Option<Leg>; 2];

/// The results of the pairs whose games are all new.
#[derive(Clone, Debug)]
pub(crate) struct Evidence {
    /// Each player's whole pairs.
    pub(crate) pairs: Vec<Pentanomial>,
    /// Each player's games whose partner has not ended, by half points.
    lone: Vec<[u64; 3]>,
    /// The games that repeat an earlier one.
    pub(crate) repeated: u64,
}

impl Evidence {
    pub(crate) fn new(players: usize) -> Self {
        Self { pairs: vec![[0; 5]; players], lone: vec![[0; 3]; players], repeated: 0 }
    }

    /// Counts `pair` unless it holds a repeat, and tells whether it did. The other game goes with
    /// a repeat, since alone it would favour whoever had the better side of the opening.
    fn weigh(&mut self, pair: &Pair, mut is_new: impl FnMut(u64) -> bool) -> bool {
        let legs = || pair.iter().flatten();
        let repeated = legs().filter(|leg| !is_new(leg.course)).count() as u64;
        self.repeated += repeated;
        let Some(first) = legs().next().filter(|_| repeated == 0) else { return false };
        for player in first.players {
            let half_points: usize = legs().map(|leg| leg.half_points(player)).sum();
            match pair {
                [Some(_), Some(_)] => self.pairs[player][half_points] += 1,
                _ => self.lone[player][half_points] += 1,
            }
        }
        true
    }

    pub(crate) fn estimate(&self, player: usize) -> Estimate {
        Estimate::new(self.pairs[player], self.lone[player])
    }
}

/// The pairs that are weighed for good. They come in the order of their numbers, so that which of
/// two like games is the repeat does not depend on which ended first.
#[derive(Clone, Debug)]
pub(crate) struct Settled {
    pub(crate) evidence: Evidence,
    courses: HashSet<u64>,
}

impl Settled {
    pub(crate) fn new(players: usize) -> Self {
        Self { evidence: Evidence::new(players), courses: HashSet::new() }
    }

    /// Weighs the next pair, and tells whether it counts.
    pub(crate) fn add(&mut self, pair: &Pair) -> bool {
        self.evidence.weigh(pair, |course| self.courses.insert(course))
    }

    /// The evidence with that of `later` pairs, which are still open or wait for one that is.
    pub(crate) fn with<'a>(&self, later: impl Iterator<Item = &'a Pair>) -> Evidence {
        let (mut evidence, mut courses) = (self.evidence.clone(), HashSet::new());
        for pair in later {
            evidence.weigh(pair, |it| !self.courses.contains(&it) && courses.insert(it));
        }
        evidence
    }
}
