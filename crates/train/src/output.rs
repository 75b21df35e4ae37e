//! Claiming the files that a run writes.

use std::fs;
use std::path::{Path, PathBuf};

use torre_game::output::Output;

use crate::{Source, TrainError};

/// `path` with `suffix` after its whole name.
pub(crate) fn beside(path: &Path, suffix: &str) -> PathBuf {
    path.with_added_extension(suffix)
}

pub(crate) fn paths(sources: &[Source]) -> Vec<&Path> {
    sources.iter().map(|source| source.path.as_path()).collect()
}

/// [`Output::claim`], in a folder that is made if need be.
pub(crate) fn claim(
    path: &Path,
    inputs: &[&Path],
    kind: &str,
    is_same_kind: impl FnOnce(&[u8]) -> bool,
) -> Result<Output, TrainError> {
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(TrainError::at(path))?;
    Ok(Output::claim(path, inputs, kind, is_same_kind)?)
}
