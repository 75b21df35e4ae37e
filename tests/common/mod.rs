//! Running Torre in a folder of its own.

use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

/// Runs Torre in `folder`, and gives its exit status and its two outputs.
pub(crate) fn torre(folder: &Path, arguments: &str, input: &str) -> (Option<i32>, String, String) {
    let mut command = cargo_bin_cmd!("torre");
    let output =
        command.current_dir(folder).args(arguments.split(' ')).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

pub(crate) fn json(folder: &Path, arguments: &str) -> Value {
    let (status, out, errors) = torre(folder, &format!("{arguments} --json"), "");
    assert_eq!(status, Some(0), "{errors}");
    serde_json::from_str(&out).unwrap()
}
