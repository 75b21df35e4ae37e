//! Holding players to a limit on nodes, which only they can count.

use std::fmt;

use serde::Serialize;
use torre_game::{Game, History, Limits, Player, Request, Score, Signals};
use torre_games::NodeCounts;
use torre_remote::runaway_nodes;

/// An engine that keeps to this many nodes will keep to more, and the trial stays short.
const MOST_TRIAL_NODES: u64 = 50_000;
/// A depth that takes a searching engine well over its first iteration's nodes.
const TRIAL_DEPTH: u32 = 6;
/// A search stops far short if it uses less than one part in so many of its nodes.
const FAR_SHORT: u64 = 10;

/// Engines look at their count only now and then, or between iterations, and so overshoot.
fn tolerated(limit: u64) -> u64 {
    limit.saturating_mul(2).saturating_add(10_000)
}

/// Has `player` search from `start`, and says what it did if it ignores a limit on nodes. Any other
/// fault is for its games to show.
pub(crate) fn trial<G: Game>(player: &mut dyn Player<G>, start: G, limit: u64) -> Option<String> {
    let (history, signals) = (History::new(start), Signals::default());
    player.prepare(history.start()).ok()?;
    let mut search = |limits| {
        player.new_game(0).ok()?;
        let choice = player.choose(Request::new(&history, limits, &signals), &mut |_| {});
        choice.ok().map(|choice| choice.report.nodes)
    };
    let limit = limit.min(MOST_TRIAL_NODES);
    let nodes = search(Limits::nodes(limit))?;
    // A player that is made weak on purpose searches little whatever it is told.
    let gives_up = (1..limit / FAR_SHORT).contains(&nodes)
        && search(Limits::depth(TRIAL_DEPTH))? > FAR_SHORT * nodes;
    (gives_up || nodes > runaway_nodes(limit))
        .then(|| format!("asked for {limit} nodes, it searched {nodes}"))
}

/// The counts of one move. One that has no count, or that stopped early at a mate, tells nothing.
pub(crate) fn counts_of(nodes: u64, limit: u64, score: Option<Score>) -> NodeCounts {
    let is_solved = nodes < limit && matches!(score, Some(Score::Mate(_)));
    if nodes == 0 || is_solved {
        return NodeCounts::default();
    }
    NodeCounts { moves: 1, nodes, overruns: (nodes > tolerated(limit)).into() }
}

/// One player's nodes over a match.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NodeBudget {
    limit: u64,
    /// Whether no other limit can end a search sooner.
    is_only_limit: bool,
    searched: NodeCounts,
}

impl NodeBudget {
    /// The count for a player with these `limits`, as a player string spells them, if they name nodes.
    pub(crate) fn under(limits: &str) -> Option<Self> {
        let limit =
            limits.split(',').find_map(|limit| limit.strip_prefix("nodes="))?.parse().ok()?;
        Some(Self { limit, is_only_limit: !limits.contains(','), searched: NodeCounts::default() })
    }

    pub(crate) fn add(&mut self, game: NodeCounts) {
        self.searched.add(game);
    }

    pub(crate) fn verdict(&self) -> Option<NodeUse> {
        let NodeCounts { moves, nodes, overruns } = self.searched;
        let mean = nodes.checked_div(moves)?;
        let is_short = self.is_only_limit && mean < self.limit / FAR_SHORT;
        Some(NodeUse { limit: self.limit, mean, overruns, kept: overruns == 0 && !is_short })
    }
}

/// How a player kept to its limit on nodes, by its own reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct NodeUse {
    /// The limit for each move.
    pub limit: u64,
    /// The nodes of an average move.
    pub mean: u64,
    /// The moves that went far over the limit.
    pub overruns: u64,
    /// Whether no move did, and the average is not far under it either.
    pub kept: bool,
}

impl fmt::Display for NodeUse {
    /// `its limit of 5000 nodes: it searched 31 a move`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "its limit of {} nodes: it searched {} a move", self.limit, self.mean)?;
        if self.overruns > 0 {
            write!(f, ", and went far over in {} of its moves", self.overruns)?;
        }
        Ok(())
    }
}
