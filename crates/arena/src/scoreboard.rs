//! The running count of a match.

use std::collections::BTreeMap;

use serde::Serialize;
use torre_game::{Side, Termination};
use torre_games::MatchLine;

use crate::evidence::{Evidence, Leg, Pair, Settled};
use crate::node_limit::NodeBudget;
use crate::{Estimate, Hypothesis, Manifest, Pentanomial};

/// The plot keeps at most this many points, and drops every other one when it has more.
const CURVE_POINTS: usize = 400;
/// An SPRT gives up after so many pairs in a row with a repeated game: it would never decide.
const MOST_STALE_PAIRS: u32 = 100;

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
    pub(crate) nodes: Option<NodeBudget>,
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
    /// The pairs since the last that counted.
    stale_pairs: u32,
}

impl Sequence {
    pub(crate) fn is_exhausted(&self) -> bool {
        self.stale_pairs >= MOST_STALE_PAIRS
    }

    fn is_over(&self) -> bool {
        self.verdict.is_some() || self.is_exhausted()
    }
}

/// The score of a match so far.
#[derive(Clone, Debug)]
pub struct Scoreboard {
    manifest: Manifest,
    total: u64,
    games: u64,
    pub(crate) accounts: Vec<Account>,
    pub(crate) endings: BTreeMap<Termination, u64>,
    pub(crate) sequence: Sequence,
    settled: Settled,
    /// The first pair of this shard, counting from 0, that is not complete.
    next_pair: u64,
    /// That pair and later ones.
    open: BTreeMap<u64, Pair>,
    /// Every player's estimate after so many games.
    curve: Vec<(u64, Vec<Estimate>)>,
    stride: u64,
}

impl Scoreboard {
    pub(crate) fn new(manifest: Manifest) -> Self {
        let players = manifest.players.len();
        let accounts = manifest.players.iter().map(|player| Account {
            against: vec![Results::default(); players],
            nodes: NodeBudget::under(&player.limits),
            ..Account::default()
        });
        Self {
            total: manifest.schedule().total(),
            games: 0,
            accounts: accounts.collect(),
            endings: BTreeMap::new(),
            sequence: Sequence::default(),
            settled: Settled::new(players),
            next_pair: manifest.shard.first_item(),
            open: BTreeMap::new(),
            curve: Vec::new(),
            stride: 2,
            manifest,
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

    /// Whether every game is played, or the SPRT has ended.
    pub fn is_finished(&self) -> bool {
        self.games >= self.total || self.sequence.is_over()
    }

    /// The first warning in this run from the `player` at that place, such as that another kind of
    /// player stands in for it.
    pub fn notice(&self, player: usize) -> Option<&str> {
        self.accounts.get(player)?.notice.as_deref()
    }

    pub(crate) fn evidence(&self) -> Evidence {
        self.settled.with(self.open.values())
    }

    /// The estimate of the player at this place in the list, after ever more games.
    pub fn curve(&self, player: usize) -> Vec<(u64, Estimate)> {
        let earlier = self.curve.iter().map(|(games, estimates)| (*games, estimates[player]));
        earlier.chain([(self.games, self.evidence().estimate(player))]).collect()
    }

    /// Whether the game with this number is counted.
    pub(crate) fn has(&self, game: u64) -> bool {
        let (pair, leg) = pair_and_leg(game);
        pair < self.next_pair || self.open.get(&pair).is_some_and(|legs| legs[leg].is_some())
    }

    /// Counts a game of this match that is not counted yet.
    pub(crate) fn add(&mut self, record: &MatchLine) {
        self.games += 1;
        *self.endings.entry(record.termination).or_default() += 1;
        for side in Side::ALL {
            let half_points = record.result.half_points(side);
            let account = &mut self.accounts[record.players[side.index()]];
            account.by_side[side.index()].add(half_points);
            account.against[record.players[(!side).index()]].add(half_points);
            account.forfeits += u64::from(record.forfeited_by().is_some_and(|(by, _)| by == side));
            if let Some(count) = &mut account.nodes {
                count.add(record.nodes[side.index()]);
            }
            account.slowest_ms = account.slowest_ms.max(record.slowest_ms[side.index()]);
        }
        let (pair, leg) = pair_and_leg(record.game);
        self.open.entry(pair).or_default()[leg] = Some(Leg::of(record));
        self.settle();
        self.extend_curve();
    }

    fn settle(&mut self) {
        while let Some(&pair @ [Some(_), Some(_)]) = self.open.get(&self.next_pair) {
            self.open.remove(&self.next_pair);
            self.next_pair = self.manifest.shard.item_after(self.next_pair);
            let counts = self.settled.add(&pair);
            let sequence = &mut self.sequence;
            if let Some(sprt) = self.manifest.running_sprt().filter(|_| !sequence.is_over()) {
                sequence.stale_pairs = if counts { 0 } else { sequence.stale_pairs + 1 };
                sequence.pairs = self.settled.evidence.pairs[0];
                sequence.llr = sprt.llr(sequence.pairs);
                sequence.verdict = sprt.verdict(sequence.llr);
            }
        }
    }

    fn extend_curve(&mut self) {
        if self.games.is_multiple_of(self.stride) {
            let evidence = self.evidence();
            let estimates = (0..self.accounts.len()).map(|player| evidence.estimate(player));
            self.curve.push((self.games, estimates.collect()));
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

    fn scoreboard(
        sprt: Option<&str>,
        games: impl Iterator<Item = (u64, &'static str)>,
    ) -> Scoreboard {
        scoreboard_from(|game| game, sprt, games)
    }

    /// Games that `start` gives the same number are alike, if their sides and results are.
    fn scoreboard_from(
        start: fn(u64) -> u64,
        sprt: Option<&str>,
        games: impl Iterator<Item = (u64, &'static str)>,
    ) -> Scoreboard {
        let player = json!({"name": "a", "player": "a", "limits": ""});
        let manifest = json!({
            "version": 1, "date": "", "game": "", "sides": ["", ""], "players": [player, player],
            "format": "round_robin", "games": 100_000, "conditions": {},
            "sprt": sprt.map(|text| text.parse::<crate::Sprt>().unwrap()),
        });
        let mut scoreboard = Scoreboard::new(from_value(manifest).unwrap());
        let record = json!({
            "version": 1, "game": 1, "players": [0, 1], "names": ["", ""], "result": "1-0",
            "termination": "checkmate", "start": "", "opening": [], "moves": [],
            "slowest_ms": [0, 0],
        });
        let mut record: MatchLine = from_value(record).unwrap();
        for (game, result) in games {
            (record.game, record.start) = (game, start(game).to_string());
            record.players = if game % 2 == 1 { [0, 1] } else { [1, 0] };
            record.result = from_value(json!(result)).unwrap();
            assert!(!scoreboard.has(game));
            scoreboard.add(&record);
            assert!(scoreboard.has(game));
        }
        scoreboard
    }

    #[test]
    fn games_find_their_pairs_in_any_order() {
        let games = [(4, "0-1"), (1, "1-0"), (5, "0-1"), (3, "1/2-1/2"), (2, "1-0")];
        let scoreboard = scoreboard(None, games.into_iter());
        assert_eq!(scoreboard.evidence().pairs, [[0, 0, 1, 1, 0], [0, 1, 1, 0, 0]]);
        assert_eq!(scoreboard.accounts[0].by_side[0], Results { wins: 1, draws: 1, losses: 1 });
        assert_eq!(scoreboard.accounts[0].against[1], Results { wins: 2, draws: 1, losses: 2 });
        assert!((scoreboard.evidence().estimate(0).score - 0.5).abs() < 1e-12);
    }

    #[test]
    fn the_sprt_stops_at_the_same_pair_whichever_games_end_first() {
        // The first player wins the first 100 games and loses the next 300.
        let result =
            |game: u64| (game, if (game % 2 == 1) == (game <= 100) { "1-0" } else { "0-1" });
        let forward = scoreboard(Some("0,50"), (1..=400).map(result)).sequence;
        let backward = scoreboard(Some("0,50"), (1..=400).rev().map(result)).sequence;
        assert_eq!(forward.verdict, Some(Hypothesis::H1));
        assert_eq!((forward.verdict, forward.pairs), (backward.verdict, backward.pairs));
    }

    #[test]
    fn the_later_of_two_like_games_is_the_repeat_whichever_ends_first() {
        let games = [(1, "1-0"), (2, "0-1"), (3, "1-0"), (4, "1-0"), (5, "1-0")];
        let forward = scoreboard_from(|_| 0, None, games.into_iter()).summary();
        assert_eq!((forward.repeated, forward.players[0].pentanomial), (2, [0, 0, 0, 0, 1]));
        assert_eq!(forward.estimate, Estimate::new([0, 0, 0, 0, 1], [0; 3]));
        assert_eq!(scoreboard_from(|_| 0, None, games.into_iter().rev()).summary(), forward);
    }

    #[test]
    fn a_long_match_keeps_few_open_pairs_and_points() {
        let scoreboard = scoreboard(None, (1..=20_000).map(|game| (game, "1-0")));
        assert!(scoreboard.open.is_empty());
        assert!((CURVE_POINTS / 2..=CURVE_POINTS).contains(&scoreboard.curve.len()));
    }
}
