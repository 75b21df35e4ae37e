//! The running count of a match, in memory that does not grow with its length.

use std::collections::BTreeMap;

use serde::Serialize;
use torre_game::Side;

use crate::{Estimate, GameRecord, Hypothesis, Manifest, Pentanomial, Termination};

/// The plot keeps at most this many points, and drops every other one when it has more.
const CURVE_POINTS: usize = 400;

/// Wins, draws and losses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Results {
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
}

impl Results {
    /// All three together.
    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
        }
    }

    fn add(&mut self, half_points: usize) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][half_points] += 1;
    }
}

/// One player's counts.
#[derive(Clone, Debug, Default)]
pub(crate) struct Account {
    pub(crate) by_side: [Results; 2],
    pub(crate) against: Vec<Results>,
    pub(crate) pairs: Pentanomial,
    /// The games whose partner has not ended, by half points.
    lone: [u64; 3],
    pub(crate) forfeits: u64,
    pub(crate) slowest_ms: f64,
    pub(crate) notice: Option<String>,
}

/// The state of the SPRT. It takes the pairs in the order of their numbers, not of their ending,
/// so neither concurrency nor the length of games has a say in where it stops.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sequence {
    pub(crate) pairs: Pentanomial,
    pub(crate) llr: f64,
    pub(crate) verdict: Option<Hypothesis>,
}

/// The score of a match so far.
#[derive(Clone, Debug)]
pub struct Tally {
    manifest: Manifest,
    total: u64,
    games: u64,
    pub(crate) accounts: Vec<Account>,
    pub(crate) endings: BTreeMap<Termination, u64>,
    pub(crate) sequence: Sequence,
    /// Every pair before this one, counting from 0, is complete.
    settled: u64,
    /// For later pairs, each game's half points for the player who had the first side first.
    open: BTreeMap<u64, [Option<usize>; 2]>,
    /// Every player's estimate after so many games.
    pub(crate) curve: Vec<(u64, Vec<Estimate>)>,
    stride: u64,
}

impl Tally {
    pub(crate) fn new(manifest: Manifest) -> Self {
        let players = manifest.players.len();
        let account = Account { against: vec![Results::default(); players], ..Account::default() };
        Self {
            total: manifest.total_games(),
            manifest,
            games: 0,
            accounts: vec![account; players],
            endings: BTreeMap::new(),
            sequence: Sequence::default(),
            settled: 0,
            open: BTreeMap::new(),
            curve: Vec::new(),
            stride: 2,
        }
    }

    /// The match that is counted.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// How many games have ended.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// How many games are planned.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// Whether every game is played, or the SPRT has decided.
    pub fn is_finished(&self) -> bool {
        self.games >= self.total || self.sequence.verdict.is_some()
    }

    /// The first warning in this run from the `player` at that place, such as that another kind of
    /// player stands in for it.
    pub fn notice(&self, player: usize) -> Option<&str> {
        self.accounts.get(player)?.notice.as_deref()
    }

    pub(crate) fn estimate(&self, player: usize) -> Estimate {
        Estimate::new(self.accounts[player].pairs, self.accounts[player].lone)
    }

    pub(crate) fn estimates(&self) -> Vec<Estimate> {
        (0..self.accounts.len()).map(|player| self.estimate(player)).collect()
    }

    /// Whether the game with this number is counted.
    pub(crate) fn has(&self, game: u64) -> bool {
        let (pair, leg) = pair_and_leg(game);
        pair < self.settled || self.open.get(&pair).is_some_and(|legs| legs[leg].is_some())
    }

    /// Counts a game of this match that is not counted yet.
    pub(crate) fn add(&mut self, record: &GameRecord) {
        self.games += 1;
        *self.endings.entry(record.termination).or_default() += 1;
        for side in Side::ALL {
            let half_points = record.result.half_points(side);
            let account = &mut self.accounts[record.players[side.index()]];
            account.by_side[side.index()].add(half_points);
            account.against[record.players[(!side).index()]].add(half_points);
            account.forfeits += u64::from(record.forfeit.is_some() && half_points == 0);
            account.slowest_ms = account.slowest_ms.max(record.slowest_ms[side.index()]);
        }
        self.add_to_pair(record);
        self.settle();
        self.extend_curve();
    }

    fn add_to_pair(&mut self, record: &GameRecord) {
        let (pair, leg) = pair_and_leg(record.game);
        let host_side = Side::ALL[leg];
        let legs = self.open.entry(pair).or_default();
        legs[leg] = Some(record.result.half_points(host_side));
        for side in Side::ALL {
            let account = &mut self.accounts[record.players[side.index()]];
            let now = record.result.half_points(side);
            match legs[1 - leg].map(|host| if side == host_side { host } else { 2 - host }) {
                Some(before) => {
                    account.lone[before] -= 1;
                    account.pairs[before + now] += 1;
                }
                None => account.lone[now] += 1,
            }
        }
    }

    fn settle(&mut self) {
        while let Some(&[Some(first), Some(second)]) = self.open.get(&self.settled) {
            self.open.remove(&self.settled);
            self.settled += 1;
            if let (Some(sprt), None) = (self.manifest.running_sprt(), self.sequence.verdict) {
                self.sequence.pairs[first + second] += 1;
                self.sequence.llr = sprt.llr(self.sequence.pairs);
                self.sequence.verdict = sprt.verdict(self.sequence.llr);
            }
        }
    }

    fn extend_curve(&mut self) {
        if self.games.is_multiple_of(self.stride) {
            self.curve.push((self.games, self.estimates()));
        }
        if self.curve.len() > CURVE_POINTS {
            self.stride *= 2;
            self.curve.retain(|(games, _)| games.is_multiple_of(self.stride));
        }
    }
}

fn pair_and_leg(game: u64) -> (u64, usize) {
    ((game - 1) / 2, ((game - 1) % 2) as usize)
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;

    fn tally(sprt: Option<&str>, games: impl Iterator<Item = (u64, &'static str)>) -> Tally {
        let player = json!({"name": "a", "player": "a", "limits": ""});
        let manifest = json!({
            "version": 1, "date": "", "game": "", "sides": ["", ""], "players": [player, player],
            "format": "round_robin", "games": 100_000, "conditions": {},
            "sprt": sprt.map(|text| text.parse::<crate::Sprt>().unwrap()),
        });
        let mut tally = Tally::new(from_value(manifest).unwrap());
        let record = json!({
            "version": 1, "game": 1, "players": [0, 1], "names": ["", ""], "result": "1-0",
            "termination": "checkmate", "start": "", "opening": [], "moves": [],
            "slowest_ms": [0, 0],
        });
        let mut record: GameRecord = from_value(record).unwrap();
        for (game, result) in games {
            record.game = game;
            record.players = if game % 2 == 1 { [0, 1] } else { [1, 0] };
            record.result = from_value(json!(result)).unwrap();
            assert!(!tally.has(game));
            tally.add(&record);
            assert!(tally.has(game));
        }
        tally
    }

    #[test]
    fn games_find_their_pairs_in_any_order() {
        let games = [(4, "0-1"), (1, "1-0"), (5, "0-1"), (3, "1/2-1/2"), (2, "1-0")];
        let tally = tally(None, games.into_iter());
        assert_eq!(tally.accounts[0].pairs, [0, 0, 1, 1, 0]);
        assert_eq!(tally.accounts[1].pairs, [0, 1, 1, 0, 0]);
        assert_eq!(tally.accounts[0].by_side[0], Results { wins: 1, draws: 1, losses: 1 });
        assert_eq!(tally.accounts[0].against[1], Results { wins: 2, draws: 1, losses: 2 });
        assert!((tally.estimate(0).score - 0.5).abs() < 1e-12);
    }

    #[test]
    fn the_sprt_stops_at_the_same_pair_whichever_games_end_first() {
        // The first player wins the first 100 games and loses the next 300.
        let result =
            |game: u64| (game, if (game % 2 == 1) == (game <= 100) { "1-0" } else { "0-1" });
        let forward = tally(Some("0,50"), (1..=400).map(result)).sequence;
        let backward = tally(Some("0,50"), (1..=400).rev().map(result)).sequence;
        assert_eq!(forward.verdict, Some(Hypothesis::H1));
        assert_eq!((forward.verdict, forward.pairs), (backward.verdict, backward.pairs));
    }

    #[test]
    fn a_long_match_keeps_no_list_of_its_games() {
        let tally = tally(None, (1..=20_000).map(|game| (game, "1-0")));
        assert!(tally.open.is_empty());
        assert!((CURVE_POINTS / 2..=CURVE_POINTS).contains(&tally.curve.len()));
    }
}
