//! The threads of a run.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::thread;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::TrainError;

/// Built-in players search on the game's own thread, so it gets the stack of a main thread.
pub(crate) const STACK: usize = 16 << 20;

/// One for each core.
pub(crate) fn all() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

pub(crate) fn pool(threads: NonZeroUsize) -> Result<ThreadPool, TrainError> {
    ThreadPoolBuilder::new().num_threads(threads.get()).stack_size(STACK).build().map_err(refusal)
}

pub(crate) fn refusal(cause: impl Display) -> TrainError {
    TrainError::Unworkable(format!("cannot start the threads: {cause}"))
}
