//! The results of a match, as `--json` prints them and `results.json` holds them.

use std::collections::BTreeMap;

use serde::Serialize;
use torre_game::Termination;
use torre_games::MatchLine;

use crate::evidence::Evidence;
use crate::{Estimate, Hypothesis, NodeUse, Pentanomial, Results, Scoreboard, Sprt};

/// The results of a match, finished or not. `Display` gives them as tables.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The version of this format.
    pub version: u32,
    /// How many games have ended.
    pub games: u64,
    /// How many of them repeat an earlier game. Their pairs count in no estimate and no test.
    pub repeated: u64,
    /// Whether every game is played, or the SPRT has ended.
    pub finished: bool,
    /// The first player's strength against its opponents.
    #[serde(flatten)]
    pub estimate: Estimate,
    /// The state of the SPRT, if there is one.
    pub sprt: Option<SprtState>,
    /// The players, in the order given.
    pub players: Vec<Standing>,
    /// What the first and the second side are called.
    pub sides: [String; 2],
    /// The results of the first side, whoever had it.
    pub first_side: Results,
    /// How many games ended in each way.
    pub endings: BTreeMap<Termination, u64>,
}

/// One player's results.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// The player's name.
    pub name: String,
    /// Its results in all games.
    #[serde(flatten)]
    pub results: Results,
    /// How many games it forfeited.
    pub forfeits: u64,
    /// Its strength against its opponents.
    #[serde(flatten)]
    pub estimate: Estimate,
    /// Its results by pairs of games, without those that hold a repeated game.
    pub pentanomial: Pentanomial,
    /// Its results with the first and with the second side.
    pub by_side: [Results; 2],
    /// Its results against each player: its row of the cross table.
    pub against: Vec<Results>,
    /// Its longest time over one move, in milliseconds.
    pub slowest_ms: f64,
    /// How it kept to its limit on nodes, if it has one and reports them.
    pub nodes: Option<NodeUse>,
}

/// How far an SPRT has come.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SprtState {
    /// The test.
    #[serde(flatten)]
    pub test: Sprt,
    /// The pairs that it has weighed.
    pub pairs: u64,
    /// Their log-likelihood ratio.
    pub llr: f64,
    /// The ratios at which it accepts H0 and H1.
    pub bounds: [f64; 2],
    /// The hypothesis that it accepted.
    pub accepted: Option<Hypothesis>,
    /// Whether it ended undecided, because the games did nothing but repeat.
    pub exhausted: bool,
}

impl Scoreboard {
    /// The results so far.
    pub fn summary(&self) -> Summary {
        let evidence = self.evidence();
        let players: Vec<_> =
            (0..self.accounts.len()).map(|player| self.standing(player, &evidence)).collect();
        let first_side = players.iter().map(|standing| standing.by_side[0]);
        Summary {
            version: MatchLine::VERSION,
            games: self.games(),
            repeated: evidence.repeated,
            finished: self.is_finished(),
            estimate: evidence.estimate(0),
            sprt: self.manifest().running_sprt().map(|test| SprtState {
                test,
                pairs: self.sequence.pairs.iter().sum(),
                llr: self.sequence.llr,
                bounds: test.bounds(),
                accepted: self.sequence.verdict,
                exhausted: self.sequence.is_exhausted(),
            }),
            sides: self.manifest().sides.clone(),
            first_side: first_side.fold(Results::default(), Results::plus),
            endings: self.endings.clone(),
            players,
        }
    }

    fn standing(&self, player: usize, evidence: &Evidence) -> Standing {
        let account = &self.accounts[player];
        Standing {
            name: self.manifest().players[player].name.clone(),
            results: account.by_side[0].plus(account.by_side[1]),
            forfeits: account.forfeits,
            estimate: evidence.estimate(player),
            pentanomial: evidence.pairs[player],
            by_side: account.by_side,
            against: account.against.clone(),
            slowest_ms: account.slowest_ms,
            nodes: account.nodes.and_then(|count| count.verdict()),
        }
    }
}
