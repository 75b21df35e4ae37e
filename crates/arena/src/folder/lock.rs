//! One run at a time in a folder. The system frees the lock however the run ends.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use crate::ArenaError;

const LOCK: &str = "match.lock";
/// A reader that asks whether the match runs holds the lock for an instant, so a run tries again.
const ATTEMPTS: u32 = 10;
const PAUSE: Duration = Duration::from_millis(20);

pub(super) struct Lock(File);

impl Lock {
    pub(super) fn take(folder: &Path) -> Result<Self, ArenaError> {
        let path = folder.join(LOCK);
        let file = File::options().write(true).create(true).truncate(false).open(&path);
        let file = file.map_err(ArenaError::at(&path))?;
        for _ in 0..ATTEMPTS {
            match file.try_lock() {
                Ok(()) => return Ok(Self(file)),
                Err(TryLockError::WouldBlock) => sleep(PAUSE),
                Err(TryLockError::Error(cause)) => return Err(ArenaError::at(&path)(cause)),
            }
        }
        Err(ArenaError::InUse(folder.to_owned()))
    }

    pub(super) fn is_held(folder: &Path) -> bool {
        File::open(folder.join(LOCK))
            .map(Self)
            .is_ok_and(|probe| matches!(probe.0.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }
}

impl Drop for Lock {
    /// Closing the file is not enough while a child that is being started has a copy of it.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}
