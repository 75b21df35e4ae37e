//! What ends a search: limits set before it, and signals sent while it runs.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// What one side's [`crate::GameClock`] shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The moves until the clock is filled again; none in sudden death.
    pub moves_to_go: Option<u32>,
}

/// Bounds on one search. The first that is reached ends it; with none, only a signal does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The greatest depth, in plies.
    pub depth: Option<u32>,
    /// The most nodes.
    pub nodes: Option<u64>,
    /// The time for this move.
    pub movetime: Option<Duration>,
    /// Stop on finding a win in this many moves or fewer.
    pub mate: Option<u32>,
    /// The mover's clock.
    pub clock: Option<Clock>,
    /// The other side's clock, which outside engines are told.
    pub opponent_clock: Option<Clock>,
    /// A depth to finish even when `movetime` has passed.
    pub minimum_depth: Option<u32>,
}

impl Limits {
    /// A search to `depth` plies.
    pub fn depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }

    /// A search of `nodes` nodes.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// A search that takes `time`.
    pub fn movetime(time: Duration) -> Self {
        Self { movetime: Some(time), ..Self::default() }
    }

    /// Whether time ends the search, so that its result can differ from run to run.
    pub fn is_timed(&self) -> bool {
        self.movetime.is_some() || self.clock.is_some()
    }

    /// Whether any limit is set.
    pub fn is_bounded(&self) -> bool {
        self.is_timed() || self.depth.is_some() || self.nodes.is_some() || self.mate.is_some()
    }
}

/// What another thread can tell a running search.
#[derive(Debug, Default)]
pub struct Signals {
    stopped: AtomicBool,
    pondering: AtomicBool,
}

impl Signals {
    /// Asks for the best move so far, at once.
    pub fn stop(&self) {
        self.stopped.store(true, Ordering::Relaxed);
    }

    /// Whether [`Signals::stop`] was called.
    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
    }

    /// Says whether the search runs on the opponent's time, when no time limit applies.
    pub fn set_pondering(&self, pondering: bool) {
        self.pondering.store(pondering, Ordering::Relaxed);
    }

    /// Whether the search runs on the opponent's time.
    pub fn is_pondering(&self) -> bool {
        self.pondering.load(Ordering::Relaxed)
    }
}
