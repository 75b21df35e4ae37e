//! Writing results without ever leaving half a file, or destroying one of another kind.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::TrainError;

/// `path` with `suffix` after its whole name.
pub(crate) fn beside(path: &Path, suffix: &str) -> PathBuf {
    path.with_added_extension(suffix)
}

/// Refuses a `path` that holds something which `is_ours` does not know by its first bytes.
pub(crate) fn guard(
    path: &Path,
    kind: &str,
    is_ours: impl Fn(&[u8]) -> bool,
) -> Result<(), TrainError> {
    const ENOUGH: u64 = 64;
    let Ok(metadata) = fs::metadata(path) else { return Ok(()) };
    let mut start = Vec::new();
    if metadata.is_file() {
        let read = File::open(path).and_then(|file| file.take(ENOUGH).read_to_end(&mut start));
        if read.map_err(TrainError::at(path))? == 0 || is_ours(&start) {
            return Ok(());
        }
    }
    Err(TrainError::at(path)(format!("exists and is not {kind}, so it is left alone")))
}

pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<(), TrainError> {
    replace_with(path, |file| file.write_all(bytes).map_err(TrainError::at(path)))
}

/// Gives `write` a new file, which takes the place of `path` once it is whole.
pub(crate) fn replace_with(
    path: &Path,
    write: impl FnOnce(&mut File) -> Result<(), TrainError>,
) -> Result<(), TrainError> {
    let draft = beside(path, &format!("{}.part", std::process::id()));
    let create = || -> io::Result<File> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        File::create(&draft)
    };
    let mut file = create().map_err(TrainError::at(path))?;
    let written = write(&mut file).and_then(|()| file.sync_all().map_err(TrainError::at(path)));
    drop(file);
    let replaced = written.and_then(|()| fs::rename(&draft, path).map_err(TrainError::at(path)));
    if replaced.is_err() {
        let _ = fs::remove_file(&draft);
    }
    replaced
}
