//! The threads that help a search.

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::EngineError;
use crate::memory::{self, MIB};

/// The calling thread and its helpers, which are started once and wait between searches.
pub(crate) struct Threads {
    helpers: Option<ThreadPool>,
}

impl Threads {
    /// A generous figure for one thread's stack and history tables.
    const MEBIBYTES_EACH: usize = 8;

    pub(crate) fn new(count: usize) -> Result<Self, EngineError> {
        if count <= 1 {
            return Ok(Self { helpers: None });
        }
        memory::ensure_available(count * Self::MEBIBYTES_EACH, "Threads")?;
        let pool = ThreadPoolBuilder::new().num_threads(count - 1).stack_size(4 * MIB).build();
        let pool =
            pool.map_err(|error| EngineError::Threads { count, cause: error.to_string() })?;
        Ok(Self { helpers: Some(pool) })
    }

    /// Runs `lead` on the calling thread and `help` on a helper for each of `states`, and waits
    /// for them all.
    pub(crate) fn run<S: Send, R>(
        &self,
        states: impl IntoIterator<Item = S>,
        help: impl Fn(S) + Sync,
        lead: impl FnOnce() -> R,
    ) -> R {
        let Some(pool) = &self.helpers else { return lead() };
        let help = &help;
        pool.in_place_scope(|scope| {
            for state in states {
                scope.spawn(move |_| help(state));
            }
            lead()
        })
    }
}
