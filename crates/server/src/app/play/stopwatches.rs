//! The person's running clocks. They run for as long as the server does, page or no page.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use torre_games::for_game;

use super::live::LiveGame;
use crate::app::library::{Filter, Outcome, StoredGame};
use crate::app::{Code, Refusal, Result, Shared};

/// The turns that are being timed, by the id of their game.
#[derive(Default)]
pub(in crate::app) struct Stopwatches(Mutex<HashMap<i64, Stopwatch>>);

#[derive(Clone, Copy)]
struct Stopwatch {
    revision: i64,
    started: Instant,
    /// What was spent on the turn before this server started.
    before: Duration,
}

impl Stopwatches {
    /// The time spent on this turn. The first reading starts the watch, at `before`.
    pub(super) fn read(&self, stored: &StoredGame, before: Duration) -> Duration {
        let mut watches = self.0.lock();
        let fresh = Stopwatch { revision: stored.revision, started: Instant::now(), before };
        let watch = watches.entry(stored.id).or_insert(fresh);
        if watch.revision < stored.revision {
            *watch = fresh;
        }
        watch.before + watch.started.elapsed()
    }

    /// Stops the game's watch, unless it is timing a later turn.
    pub(super) fn stop(&self, stored: &StoredGame) {
        self.0.lock().retain(|&id, watch| id != stored.id || watch.revision > stored.revision);
    }
}

fn tick(shared: &Shared, mut stored: StoredGame) -> Result<()> {
    for_game!(stored.study.setup.game, G => LiveGame::<G>::new(shared, &mut stored)?.tick())
}

/// Starts the clocks that were running when the server last ended.
pub(in crate::app) fn resume_clocks(shared: &Shared) {
    let unfinished =
        Filter { played: Some(true), result: Some(Outcome::Unknown), ..Filter::default() };
    let ids = shared.library.select(&unfinished).unwrap_or_default();
    for stored in ids.into_iter().flat_map(|id| shared.library.get(id)) {
        if stored.play.as_ref().is_some_and(|play| play.spent_ms.is_some()) {
            // Whoever opens the game is told what is wrong with it.
            let _ = tick(shared, stored);
        }
    }
}

/// Stores the reading of every running clock, and ends the games whose time is up. What fails is
/// tried again the next time.
pub(in crate::app) fn tick_clocks(shared: &Shared) {
    let ids: Vec<_> = shared.stopwatches.0.lock().keys().copied().collect();
    for id in ids {
        let ticked = shared.library.get(id).and_then(|stored| tick(shared, stored));
        if let Err(Refusal { code: Code::NotFound, .. }) = ticked {
            shared.stopwatches.0.lock().remove(&id);
        }
    }
}
