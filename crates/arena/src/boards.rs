//! The threads on which games are played at once.

use std::sync::OnceLock;
use std::thread;

use torre_game::Signals;

use crate::ArenaError;

/// Built-in players search on the game's own thread, so it gets the stack of a main thread.
const STACK: usize = 16 << 20;

/// Runs `work` on `count` threads. The first failure stops the others, and is the result.
pub(crate) fn on_boards(
    count: u64,
    signals: &Signals,
    work: impl Fn() -> Result<(), ArenaError> + Sync,
) -> Result<(), ArenaError> {
    let failure = OnceLock::new();
    let fail = |error| {
        failure.get_or_init(|| error);
        signals.stop();
    };
    thread::scope(|scope| {
        for board in 1..=count {
            let thread = thread::Builder::new().name(format!("board {board}")).stack_size(STACK);
            if let Err(cause) = thread.spawn_scoped(scope, || work().unwrap_or_else(fail)) {
                return fail(ArenaError::Threads(cause.to_string()));
            }
        }
    });
    failure.into_inner().map_or(Ok(()), Err)
}
