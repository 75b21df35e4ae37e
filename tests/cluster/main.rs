//! Work that is spread over machines: shards, `merge`, and what OpenBench sends and expects.

#[path = "../common/mod.rs"]
mod common;
mod genfens;
mod shards;

use std::path::Path;

use crate::common::torre;

fn refused(folder: &Path, arguments: &str, cause: &str) {
    let (status, _, errors) = torre(folder, arguments, "");
    assert!(matches!(status, Some(1 | 2)) && errors.contains(cause), "{arguments}: {errors}");
}
