//! What goes on while no page is open.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;

use super::{Shared, play};

/// A fallen flag is noticed within this time, and a killed server gives no more back.
const CLOCK_TICK: Duration = Duration::from_millis(500);
const MATCH_TICK: Duration = Duration::from_secs(10);

/// Does `chore` off the thread that tends the connections.
pub(super) async fn run(shared: &Arc<Shared>, chore: fn(&Shared)) {
    let shared = shared.clone();
    // A panic has been printed, and must not end the server.
    let _ = tokio::task::spawn_blocking(move || chore(&shared)).await;
}

pub(super) async fn watch_clocks(shared: &Arc<Shared>) {
    run(shared, play::resume_clocks).await;
    loop {
        sleep(CLOCK_TICK).await;
        run(shared, play::tick_clocks).await;
    }
}

pub(super) async fn follow_matches(shared: &Arc<Shared>) {
    loop {
        run(shared, |shared| shared.matches.read_ahead()).await;
        sleep(MATCH_TICK).await;
    }
}
