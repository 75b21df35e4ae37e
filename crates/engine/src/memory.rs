//! Refusing memory that the machine does not have.

use sysinfo::System;

use crate::EngineError;

pub(crate) const MIB: usize = 1 << 20;

/// Fails unless `mebibytes` are free. An operating system may grant more than it has and kill the
/// process when the pages are touched, so a successful allocation proves nothing.
pub(crate) fn ensure_available(mebibytes: usize, purpose: &'static str) -> Result<(), EngineError> {
    const ALWAYS_GRANTED: usize = 64;
    if mebibytes <= ALWAYS_GRANTED {
        return Ok(());
    }
    // Where the system does not say, the allocation itself is the only check.
    let Ok(mut system) = System::new() else { return Ok(()) };
    system.refresh_memory();
    // A container's file cache can be dropped, so only its resident memory counts as used.
    let in_container =
        system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    let free = system.available_memory().min(in_container.unwrap_or(u64::MAX)) / MIB as u64;
    let unknown = system.total_memory() == 0;
    if unknown || mebibytes as u64 <= free {
        return Ok(());
    }
    Err(EngineError::Memory { mebibytes, purpose, cause: format!("only {free} MiB are free") })
}
