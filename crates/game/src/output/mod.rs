//! The one way to write a file, which never destroys one.
//!
//! ```
//! use std::io::Write;
//! use torre_game::output::Output;
//!
//! # let folder = tempfile::tempdir()?;
//! # let (path, input) = (folder.path().join("scores"), folder.path().join("games"));
//! let mut output = Output::claim(&path, &[&input], "a score table", |start| start.starts_with(b"#"))?;
//! writeln!(output, "# after one round")?;
//! assert!(!path.exists());
//! output.publish()?;
//! output.replace(b"# after two rounds\n")?;
//! assert_eq!(std::fs::read(&path)?, b"# after two rounds\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod lock;
mod target;

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use lock::Lock;

/// Why a file was left as it was.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct OutputError {
    /// The path as it was given.
    pub path: PathBuf,
    /// What stood in the way.
    pub cause: Cause,
}

/// What stands in the way of an [`Output`].
#[derive(Debug, thiserror::Error)]
pub enum Cause {
    /// The run reads this file, under this name or another.
    #[error("it is an input of this run, so it is left alone")]
    Input,
    /// The file holds something other than the kind of output named here.
    #[error("it exists and is not {0}, so it is left alone")]
    OtherKind(String),
    /// Someone else holds a claim on the file.
    #[error("another run is writing it")]
    Busy,
    /// The system refused.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// A claim on a file, which keeps other runs out until it is dropped.
///
/// What is written goes to a buffered draft beside the file, and [`Output::publish`] puts the draft
/// in the file's place. Dropping the claim discards what was not published. A killed run leaves its
/// hidden lock and draft behind, and the next claim clears them.
///
/// A link is followed, and a replaced file keeps its permissions. A pipe or a device such as
/// `/dev/null` holds nothing to lose, so it is written directly.
#[derive(Debug)]
pub struct Output {
    path: PathBuf,
    // Before `place`, so that the draft is gone by the time that the lock is.
    draft: Option<Draft>,
    /// None for a pipe or a device.
    place: Option<Place>,
}

#[derive(Debug)]
struct Place {
    /// Absolute, and no link.
    file: PathBuf,
    _lock: Lock,
}

#[derive(Debug)]
struct Draft {
    writer: BufWriter<File>,
    /// None for a pipe or a device.
    path: Option<TempPath>,
    /// The failure that left a gap in it.
    damage: Option<io::ErrorKind>,
}

impl Output {
    /// Claims `path`, whose folder must exist. Claim before the work starts, to be refused early.
    ///
    /// A file that is there and not empty may be replaced only if `is_same_kind` knows it by its
    /// first 4 KiB. `kind` names the output in the refusal, as in "a network".
    ///
    /// # Errors
    /// If the file is one of `inputs` or standard input, is of another kind, is claimed already, or
    /// cannot be written.
    pub fn claim(
        path: &Path,
        inputs: &[&Path],
        kind: &str,
        is_same_kind: impl FnOnce(&[u8]) -> bool,
    ) -> Result<Self, OutputError> {
        let place = || -> Result<Option<Place>, Cause> {
            let Some(file) = target::resolve(path)? else { return Ok(None) };
            if target::is_input(&file, inputs) {
                return Err(Cause::Input);
            }
            let lock = Lock::take(target::hidden_beside(&file, "lock"))?;
            let start = target::start_of(&file)?;
            if !start.is_empty() && !is_same_kind(&start) {
                return Err(Cause::OtherKind(kind.to_owned()));
            }
            target::if_present(fs::remove_file(target::hidden_beside(&file, "draft")))?;
            Ok(Some(Place { file, _lock: lock }))
        };
        let place = place().map_err(|cause| OutputError { path: path.to_owned(), cause })?;
        Ok(Self { path: path.to_owned(), draft: None, place })
    }

    /// The path as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether this is a pipe or a device.
    pub fn is_stream(&self) -> bool {
        self.place.is_none()
    }

    /// Makes what was written since the last publication the whole file, safe on disk.
    ///
    /// # Errors
    /// If this or any write to the draft failed. The draft is then discarded.
    pub fn publish(&mut self) -> Result<(), OutputError> {
        self.put_in_place().map_err(|error| self.error(error))
    }

    /// Publishes `bytes` alone.
    ///
    /// # Errors
    /// If they cannot be written.
    pub fn replace(&mut self, bytes: &[u8]) -> Result<(), OutputError> {
        self.draft = None;
        self.write_all(bytes).map_err(|error| self.error(error))?;
        self.publish()
    }

    /// The error of a failed write, with the file's name.
    pub fn error(&self, error: io::Error) -> OutputError {
        OutputError { path: self.path.clone(), cause: error.into() }
    }

    fn put_in_place(&mut self) -> io::Result<()> {
        let Draft { mut writer, path, damage } = self.take_draft()?;
        damage.map_or_else(|| writer.flush(), |kind| Err(kind.into()))?;
        let Some((draft, place)) = path.zip(self.place.as_ref()) else { return Ok(()) };
        writer.get_ref().sync_all()?;
        drop(writer);
        draft.persist(&place.file)?;
        target::sync_folder_of(&place.file)
    }

    fn take_draft(&mut self) -> io::Result<Draft> {
        if let Some(draft) = self.draft.take() {
            return Ok(draft);
        }
        let (file, path) = match &self.place {
            Some(place) => target::new_draft(&place.file).map(|(file, path)| (file, Some(path)))?,
            None => (File::options().write(true).open(&self.path)?, None),
        };
        Ok(Draft { writer: BufWriter::new(file), path, damage: None })
    }

    fn with_draft<T>(
        &mut self,
        act: impl FnOnce(&mut BufWriter<File>) -> io::Result<T>,
    ) -> io::Result<T> {
        let draft = self.take_draft()?;
        let draft = self.draft.insert(draft);
        act(&mut draft.writer).inspect_err(|error| {
            if error.kind() != io::ErrorKind::Interrupted {
                draft.damage = Some(error.kind());
            }
        })
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.with_draft(|writer| writer.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.with_draft(Write::flush)
    }
}

impl Seek for Output {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.with_draft(|writer| writer.seek(to))
    }
}
