//! How long players may think.

use std::fmt;
use std::time::Duration;

use torre_game::{GameClock, Limits, TimeControl};

const CLOCK_MARGIN: Duration = Duration::from_millis(100);
/// Engines treat a fixed time as a target and look at their watch only now and then.
const MOVETIME_MARGIN: Duration = Duration::from_secs(1);

/// A player's limits for a whole game. The first that is reached ends a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pace {
    /// The game clock.
    pub clock: Option<TimeControl>,
    /// The time for each move.
    pub movetime: Option<Duration>,
    /// The nodes for each move.
    pub nodes: Option<u64>,
    /// The depth for each move.
    pub depth: Option<u32>,
}

impl Pace {
    /// This pace, or `other` if this one sets no limit.
    pub fn or(self, other: Self) -> Self {
        if self == Self::default() { other } else { self }
    }

    /// The limits on each move, without the clock.
    pub fn limits(self) -> Limits {
        let mut limits = Limits::default();
        (limits.depth, limits.nodes, limits.movetime) = (self.depth, self.nodes, self.movetime);
        limits
    }
}

impl fmt::Display for Pace {
    /// The limits as a player string spells them: `tc=10+0.1,depth=8`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let limits = [
            self.clock.map(|clock| format!("tc={clock}")),
            self.movetime.map(|time| format!("movetime={}", time.as_millis())),
            self.nodes.map(|nodes| format!("nodes={nodes}")),
            self.depth.map(|depth| format!("depth={depth}")),
        ];
        f.pad(&limits.into_iter().flatten().collect::<Vec<_>>().join(","))
    }
}

/// How long to wait for a player before it loses the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Timeouts {
    /// How far a player may overstep its time: by default 100 ms on a clock, and 1 s a move with
    /// a fixed time.
    pub time_margin: Option<Duration>,
    /// The longest wait for an outside player's move. Each protocol has its own default.
    pub reply_limit: Option<Duration>,
}

impl Timeouts {
    /// The time after which a move is late, if it has a `clock` or a `movetime`.
    pub fn allowance(
        self,
        clock: Option<GameClock>,
        movetime: Option<Duration>,
    ) -> Option<Duration> {
        let margin = |usual| self.time_margin.unwrap_or(usual);
        let by_clock = clock.map(|clock| clock.time_to_flag(margin(CLOCK_MARGIN)));
        let by_move = movetime.map(|time| time.saturating_add(margin(MOVETIME_MARGIN)));
        by_clock.into_iter().chain(by_move).min().map(|time| time.min(TimeControl::LONGEST))
    }
}

/// The count beyond which an engine with this `limit` on nodes is not going to stop by itself.
pub fn runaway_nodes(limit: u64) -> u64 {
    limit.saturating_mul(5).saturating_add(50_000)
}
