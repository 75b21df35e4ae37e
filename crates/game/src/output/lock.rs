//! Keeping a second run away from a file.

use std::fs::{self, File, TryLockError};
use std::path::PathBuf;

use same_file::Handle;

use super::Cause;
use super::target::if_present;

/// The system's lock on a file that exists for that alone: the output itself changes identity with
/// every publication. The lock ends with the process, however that ends.
#[derive(Debug)]
pub(super) struct Lock {
    path: PathBuf,
    _held: Handle,
}

impl Lock {
    pub(super) fn take(path: PathBuf) -> Result<Self, Cause> {
        loop {
            let file = File::options().write(true).create(true).truncate(false).open(&path)?;
            file.try_lock().map_err(|error| match error {
                TryLockError::WouldBlock => Cause::Busy,
                TryLockError::Error(error) => error.into(),
            })?;
            // The last holder may have removed the file between our opening and locking it.
            let held = Handle::from_file(file)?;
            if if_present(Handle::from_path(&path))?.is_some_and(|named| named == held) {
                return Ok(Self { path, _held: held });
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // One that stays is harmless: the next claim takes it over.
        let _ = fs::remove_file(&self.path);
    }
}
