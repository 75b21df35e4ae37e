//! Reading the files that options name.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use crate::EngineError;
use crate::memory::MIB;

pub(crate) fn error(path: &Path, cause: impl Display) -> EngineError {
    EngineError::File { path: path.display().to_string(), cause: cause.to_string() }
}

/// The bytes of a plain file of at most `mebibytes`. A pipe or a device could hang the engine.
pub(crate) fn read(path: &Path, mebibytes: usize) -> Result<Vec<u8>, EngineError> {
    if !fs::metadata(path).map_err(|cause| error(path, cause))?.is_file() {
        return Err(error(path, "not a plain file"));
    }
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take((mebibytes * MIB) as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| error(path, cause))?;
    if bytes.len() > mebibytes * MIB {
        return Err(error(path, format!("larger than {mebibytes} MiB")));
    }
    Ok(bytes)
}
