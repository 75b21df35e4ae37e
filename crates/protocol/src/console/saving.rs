//! Adding games to files, without ever destroying what a file holds.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use torre_game::Record;
use torre_game::output::{Cause, Output};
use torre_game::text::{Decoder, encode_like};
use torre_games::Listed;
use torre_messages::{Language, Message, message, tr};

use crate::output::one_line;

/// Saves one game, perhaps several times as it grows.
#[derive(Default)]
pub(super) struct Saver {
    /// By each file's one true path.
    copies: HashMap<PathBuf, SavedCopy>,
    /// The file that the game was loaded from, and how many moves it has there.
    origin: Option<(PathBuf, usize)>,
}

/// The game as it was last written to a file.
struct SavedCopy {
    offset: u64,
    bytes: Vec<u8>,
}

impl Saver {
    /// The saver of `record`, which was loaded from `path`. If it is unfinished and stands there as
    /// Torre writes it, so that nothing can be lost, saving it there brings that copy up to date.
    pub(super) fn going_on<G: Listed>(path: &Path, record: &Record<G>) -> Self {
        const LARGEST_SEARCHED: u64 = 16 << 20;
        let find = || {
            let path = fs::canonicalize(path).ok()?;
            let is_worth_it =
                record.result.is_none() && path.metadata().ok()?.len() <= LARGEST_SEARCHED;
            let whole = is_worth_it.then(|| fs::read(&path).ok())??;
            let bytes = encode_like(&whole, &G::export(record.clone()));
            let offset = whole.windows(bytes.len()).rposition(|it| it == bytes)? as u64;
            let origin = Some((path.clone(), record.main_line.moves.len()));
            Some(Self { copies: HashMap::from([(path, SavedCopy { offset, bytes })]), origin })
        };
        find().unwrap_or_default()
    }

    /// A game that goes back past where it was loaded is another game, and is saved beside that one.
    pub(super) fn went_back_to(&mut self, plies: usize) {
        if let Some((path, _)) = self.origin.take_if(|&mut (_, loaded)| plies < loaded) {
            self.copies.remove(&path);
        }
    }

    /// Writes `record` to the file that the person typed, and returns what to tell them.
    pub(super) fn save<G: Listed>(
        &mut self,
        typed: &str,
        record: Record<G>,
        language: Language,
    ) -> String {
        let path = typed_path(typed);
        let name = one_line(path.display());
        match self.add::<G>(&path, &G::export(record), language) {
            Ok(0) => tr!(language, saved, name),
            Ok(_) => tr!(language, saved_after, name),
            Err(cause) => tr!(language, cannot_write, name, cause = explained(&cause)),
        }
    }

    /// Returns where in the file the game starts.
    fn add<G: Listed>(
        &mut self,
        path: &Path,
        record: &str,
        language: Language,
    ) -> Result<u64, Cause> {
        let takes_games = |start: &[u8]| {
            io::read_to_string(Decoder::new(start))
                .is_ok_and(|text| text.trim().is_empty() || G::starts_records(&text))
        };
        let mut output = Output::claim(path, &[], &G::file_kind().text(language), takes_games)
            .map_err(|error| error.cause)?;
        let copy = if path.is_file() {
            let earlier = self.copies.get(&fs::canonicalize(path)?);
            merge(&mut File::open(path)?, record, earlier, &mut output)?
        } else {
            output.write_all(record.as_bytes())?;
            SavedCopy { offset: 0, bytes: record.into() }
        };
        output.publish().map_err(|error| error.cause)?;
        let offset = copy.offset;
        self.copies.extend(fs::canonicalize(path).map(|path| (path, copy)));
        Ok(offset)
    }
}

/// No shell stands between the person and the console to take off quotes and expand a tilde.
pub(super) fn typed_path(typed: &str) -> PathBuf {
    let path = typed.trim_matches(['"', '\'']);
    match path.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => path.into(),
    }
}

/// Copies `old` to `new` with `record` in place of `earlier`, or else at the end.
fn merge(
    old: &mut File,
    record: &str,
    earlier: Option<&SavedCopy>,
    new: &mut Output,
) -> io::Result<SavedCopy> {
    let (length, mut start) = (old.metadata()?.len(), Vec::new());
    Read::take(&*old, 2).read_to_end(&mut start)?;
    let [bytes, blank_line] = [record, "\n\n"].map(|text| encode_like(&start, text));
    let from_end = |bytes: &[u8]| length.saturating_sub(bytes.len() as u64);
    // Someone else may have added a game after ours, or lengthened one before it.
    let replaced = earlier.and_then(|SavedCopy { offset, bytes }| {
        let found = [*offset, from_end(bytes)].into_iter().find(|&at| holds(old, at, bytes));
        found.map(|at| at..at + bytes.len() as u64)
    });
    let is_apart =
        replaced.is_some() || length == 0 || holds(old, from_end(&blank_line), &blank_line);
    let gap = if is_apart { &[][..] } else { &blank_line };
    let replaced = replaced.unwrap_or(length..length);
    old.rewind()?;
    io::copy(&mut Read::take(&*old, replaced.start), new)?;
    new.write_all(&[gap, &bytes].concat())?;
    old.seek(SeekFrom::Start(replaced.end))?;
    io::copy(old, new)?;
    Ok(SavedCopy { offset: replaced.start + gap.len() as u64, bytes })
}

fn holds(file: &mut File, offset: u64, bytes: &[u8]) -> bool {
    let mut found = vec![0; bytes.len()];
    let read = file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_exact(&mut found));
    read.is_ok() && found == bytes
}

pub(super) fn explained(cause: &Cause) -> Message {
    match cause {
        Cause::Input => message!(file_is_input),
        Cause::OtherKind(kind) => message!(file_of_other_kind, kind),
        Cause::Busy => message!(file_busy),
        Cause::Io(error) => match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => message!(no_such_folder),
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
                message!(permission_denied)
            }
            ErrorKind::IsADirectory => message!(is_a_folder),
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => message!(disk_full),
            ErrorKind::FileTooLarge => message!(file_too_large),
            ErrorKind::InvalidFilename => message!(bad_file_name),
            _ => message!(untranslated, text = error),
        },
    }
}
