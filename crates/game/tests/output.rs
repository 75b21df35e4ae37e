//! The writer of every output.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use torre_game::output::{Cause, Output};

fn claim(path: &Path, inputs: &[&Path]) -> Result<Output, Cause> {
    Output::claim(path, inputs, "a table", |start| start.starts_with(b"table"))
        .map_err(|error| error.cause)
}

fn folder_with(text: &str) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    fs::write(&path, text).unwrap();
    (folder, path)
}

fn files_in(folder: &TempDir) -> usize {
    fs::read_dir(folder).unwrap().count()
}

fn text(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

#[test]
fn a_file_changes_only_when_a_draft_is_published() {
    let (folder, path) = folder_with("table 0");
    let mut output = claim(&path, &[]).unwrap();
    output.write_all(b"table 1").and_then(|()| output.flush()).unwrap();
    assert_eq!(text(&path), "table 0");
    output.publish().unwrap();
    assert_eq!(text(&path), "table 1");
    output.replace(b"table 2").unwrap();
    output.write_all(b"tab").unwrap();
    drop(output);
    assert_eq!((text(&path).as_str(), files_in(&folder)), ("table 2", 1));
}

#[test]
fn a_claim_keeps_others_out_across_publications() {
    let (folder, path) = folder_with("");
    let mut output = claim(&path, &[]).unwrap();
    output.replace(b"table 1").unwrap();
    assert!(matches!(claim(&folder.path().join("./out"), &[]), Err(Cause::Busy)));
    assert!(matches!(claim(&path, &[]), Err(Cause::Busy)));
    drop(output);
    assert!(claim(&path, &[]).is_ok());
}

#[test]
fn inputs_folders_and_other_kinds_are_refused() {
    let (folder, path) = folder_with("a letter");
    assert!(matches!(claim(&path, &[]), Err(Cause::OtherKind(_))));
    fs::write(&path, "table 0").unwrap();
    let alias = folder.path().join("alias");
    fs::hard_link(&path, &alias).unwrap();
    assert!(matches!(claim(&path, &[&alias]), Err(Cause::Input)));
    for no_file in ["", "new/", "missing/out"] {
        assert!(matches!(claim(&folder.path().join(no_file), &[]), Err(Cause::Io(_))));
    }
    assert_eq!((text(&path).as_str(), files_in(&folder)), ("table 0", 2));
}

#[test]
fn what_a_killed_run_left_is_cleared() {
    let (folder, path) = folder_with("table 0");
    for name in [".out.torre-lock", ".out.torre-draft"] {
        fs::write(folder.path().join(name), "tab").unwrap();
    }
    claim(&path, &[]).unwrap().replace(b"table 1").unwrap();
    assert_eq!((text(&path).as_str(), files_in(&folder)), ("table 1", 1));
}

#[cfg(unix)]
#[test]
fn links_and_permissions_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (folder, path) = folder_with("table 0");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    for (link, target) in [("link", "out"), ("dangling", "new")] {
        let (link, file) = (folder.path().join(link), folder.path().join(target));
        symlink(target, &link).unwrap();
        let mut output = claim(&link, &[]).unwrap();
        assert!(matches!(claim(&file, &[]), Err(Cause::Busy)));
        output.replace(b"table 1").unwrap();
        assert!(link.is_symlink());
        assert_eq!(text(&file), "table 1");
    }
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn a_pipe_is_written_directly() {
    use std::os::fd::AsRawFd;
    let (reader, writer) = std::io::pipe().unwrap();
    let path = PathBuf::from(format!("/dev/fd/{}", writer.as_raw_fd()));
    claim(&path, &[]).unwrap().replace(b"table 1").unwrap();
    drop(writer);
    assert_eq!(std::io::read_to_string(reader).unwrap(), "table 1");
}
