//! Reading the files that options name.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use crate::EngineError;
use crate::memory::MIB;

pub(crate) fn error(path: &Path, cause: impl Display) -> EngineError {
    EngineError::File { path: path.display().to_string(), cause: cause.to_string() }
}

/// Opens a plain file. A pipe or a device could hang the engine.
pub(crate) fn open(path: &Path) -> io::Result<File> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("not a plain file"));
    }
    File::open(path)
}

/// The bytes of a plain file of at most `mebibytes`.
pub(crate) fn read(path: &Path, mebibytes: usize) -> Result<Vec<u8>, EngineError> {
    let mut bytes = Vec::new();
    open(path)
        .and_then(|file| file.take((mebibytes * MIB) as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| error(path, cause))?;
    if bytes.len() > mebibytes * MIB {
        return Err(error(path, format!("larger than {mebibytes} MiB")));
    }
    Ok(bytes)
}
