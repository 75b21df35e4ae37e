//! Writing games to files, without ever destroying what a file holds.

use std::fs::OpenOptions;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::Language;
use super::language::tr;
use crate::output::one_line;

/// Saves one game, perhaps several times as it grows.
#[derive(Default)]
pub(super) struct Saver {
    /// Where the game was last written, and as what.
    last: Option<(PathBuf, String)>,
}

impl Saver {
    /// Writes `record` to the file that the person typed, and returns what to tell them.
    pub(super) fn save(&mut self, typed: &str, record: String, language: Language) -> String {
        let path = expanded(typed.trim_matches(['"', '\'']));
        let earlier = self.last.as_ref().filter(|(last, _)| *last == path).map(|(_, text)| &**text);
        let name = one_line(path.display());
        match append(&path, &record, earlier.unwrap_or_default()) {
            Ok(is_alone) => {
                self.last = Some((path, record));
                if is_alone {
                    tr!(language, "Saved the game in {name}.", "Partida salva em {name}.")
                } else {
                    tr!(
                        language,
                        "Saved the game in {name}, after what was there.",
                        "Partida salva em {name}, depois do que já estava lá.",
                    )
                }
            }
            Err(error) => {
                let cause = cause(&error, language);
                tr!(
                    language,
                    "Cannot write {name}: {cause}.",
                    "Não foi possível gravar {name}: {cause}."
                )
            }
        }
    }
}

/// No shell stands between the person and the console to expand a tilde.
fn expanded(path: &str) -> PathBuf {
    match path.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => path.into(),
    }
}

/// Adds `record` to the file, in place of `earlier` if the file still ends with that. Returns
/// whether the file holds nothing else.
fn append(path: &Path, record: &str, earlier: &str) -> io::Result<bool> {
    let mut file =
        OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)?;
    let length = file.metadata()?.len();
    let tail_start = length.saturating_sub(earlier.len().max("\n\n".len()) as u64);
    let mut tail = vec![0; (length - tail_start) as usize];
    file.seek(SeekFrom::Start(tail_start))?;
    file.read_exact(&mut tail)?;
    let replaces = !earlier.is_empty() && tail == earlier.as_bytes();
    let start = if replaces { tail_start } else { length };
    let gap = if replaces || length == 0 || tail.ends_with(b"\n\n") { "" } else { "\n\n" };
    file.seek(SeekFrom::Start(start))?;
    file.write_all([gap, record].concat().as_bytes())?;
    if replaces {
        file.set_len(start + record.len() as u64)?;
    }
    Ok(start == 0)
}

fn cause(error: &io::Error, language: Language) -> String {
    match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => {
            tr!(language, "there is no such folder", "a pasta não existe")
        }
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            tr!(language, "permission denied", "sem permissão")
        }
        ErrorKind::IsADirectory => tr!(language, "it is a folder", "é uma pasta"),
        ErrorKind::StorageFull => tr!(language, "the disk is full", "o disco está cheio"),
        _ => error.to_string(),
    }
}
