//! What an output's path leads to, and the files beside it.

use std::ffi::OsString;
use std::fs::{self, File, FileType};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::TempPath;

/// The file that `path` names, which need not exist yet. None for a pipe or a device.
pub(super) fn resolve(path: &Path) -> io::Result<Option<PathBuf>> {
    match if_present(fs::metadata(path))?.map(|metadata| metadata.file_type()) {
        Some(kind) if kind.is_file() => fs::canonicalize(path).map(Some),
        Some(kind) if is_stream(kind) => Ok(None),
        Some(kind) if kind.is_dir() => Err(ErrorKind::IsADirectory.into()),
        Some(_) => Err(io::Error::other("it is not a regular file")),
        None if path.is_symlink() => resolve(&path.with_file_name("").join(path.read_link()?)),
        None if path.to_string_lossy().ends_with(std::path::is_separator) => {
            Err(ErrorKind::IsADirectory.into())
        }
        None => std::path::absolute(path).map(Some),
    }
}

#[cfg(unix)]
fn is_stream(kind: FileType) -> bool {
    use std::os::unix::fs::FileTypeExt;
    kind.is_fifo() || kind.is_char_device()
}

#[cfg(not(unix))]
fn is_stream(_: FileType) -> bool {
    false
}

pub(super) fn is_input(file: &Path, inputs: &[&Path]) -> bool {
    let Ok(file) = Handle::from_path(file) else { return false };
    // Opening a pipe to see what it is could wait for ever.
    let named = inputs.iter().filter(|input| input.is_file()).map(Handle::from_path);
    named.chain([Handle::stdin()]).flatten().any(|input| input == file)
}

/// The first bytes of `file`; none if there is no such file.
pub(super) fn start_of(file: &Path) -> io::Result<Vec<u8>> {
    const ENOUGH: u64 = 4096;
    let mut start = Vec::new();
    // A rename would replace even a read-only file, so ask for the right to write it.
    if let Some(file) = if_present(File::options().read(true).write(true).open(file))? {
        file.take(ENOUGH).read_to_end(&mut start)?;
    }
    Ok(start)
}

/// `.NAME.torre-ROLE`. The name is fixed so that a claim finds what a killed run left.
pub(super) fn hidden_beside(file: &Path, role: &str) -> PathBuf {
    let mut name = OsString::from(".");
    name.push(file.file_name().unwrap_or_default());
    name.push(format!(".torre-{role}"));
    file.with_file_name(name)
}

/// An empty draft with the permissions of `file`, or those of any new file.
pub(super) fn new_draft(file: &Path) -> io::Result<(File, TempPath)> {
    let path = hidden_beside(file, "draft");
    let draft = File::create_new(&path)?;
    let path = TempPath::try_from_path(path)?;
    if let Some(metadata) = if_present(fs::metadata(file))? {
        draft.set_permissions(metadata.permissions())?;
    }
    Ok((draft, path))
}

/// A rename outlasts a power cut once its folder is synced, which only Unix offers.
pub(super) fn sync_folder_of(file: &Path) -> io::Result<()> {
    match file.parent() {
        Some(folder) if cfg!(unix) => File::open(folder)?.sync_all(),
        _ => Ok(()),
    }
}

pub(super) fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}
