//! Writing a match folder so that no way of stopping loses a finished game.

use std::fs::{self, File};
use std::io::{ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::Serialize;
use torre_game::output::Output;
use torre_games::MatchLine;

use super::lock::Lock;
use super::{GAMES, MANIFEST, MatchFolder, PLOT, RESULTS};
use crate::plot::plot;
use crate::{ArenaError, Discipline, Manifest, Scoreboard};

/// How often the results and the plot are renewed and the games are forced to the disk. Only a
/// power cut can lose the games since then: each one reaches the system as it ends.
const CHECKPOINT: Duration = Duration::from_secs(10);

/// The one writer of a match folder.
pub(crate) struct Recorder {
    path: PathBuf,
    games: Log,
    transcript: Option<Log>,
    last_checkpoint: Instant,
    _lock: Lock,
}

impl Recorder {
    /// Starts the match in `path` or takes it up again, and gives its score so far. Nothing is
    /// written until the folder is known to be free, sound and this match's own.
    pub(crate) fn open<D: Discipline>(
        path: &Path,
        manifest: &Manifest,
        discipline: &D,
    ) -> Result<(Self, Scoreboard), ArenaError> {
        stored::<D>(path, manifest)?;
        fs::create_dir_all(path).map_err(ArenaError::at(path))?;
        let lock = Lock::take(path)?;
        // Another run may have come and gone since the first look.
        let mut manifest = manifest.clone();
        let (scoreboard, sound) = if let Some(mut folder) = stored::<D>(path, &manifest)? {
            manifest.date.clone_from(&folder.manifest.date);
            manifest.learn_contents(&folder.manifest);
            folder.manifest = manifest.clone();
            let mut games = folder.games()?;
            (games.scoreboard(manifest.clone())?, games.sound)
        } else {
            (Scoreboard::new(manifest.clone()), 0)
        };

        replace_with_json(&path.join(MANIFEST), &manifest)?;
        let games = Log::after_line(path.join(GAMES), sound)?;
        let transcript =
            D::TRANSCRIPT.map(|name| transcribe(path, name, discipline)).transpose()?;
        let (path, last_checkpoint) = (path.to_owned(), Instant::now());
        Ok((Self { path, games, transcript, last_checkpoint, _lock: lock }, scoreboard))
    }

    pub(crate) fn append(
        &mut self,
        record: &MatchLine,
        transcript: &str,
    ) -> Result<(), ArenaError> {
        let line = serde_json::to_string(record).map_err(ArenaError::at(&self.games.path))?;
        self.games.append((line + "\n").as_bytes())?;
        self.transcript.as_mut().map_or(Ok(()), |log| log.append(transcript.as_bytes()))
    }

    pub(crate) fn checkpoint_if_due(&mut self, scoreboard: &Scoreboard) -> Result<(), ArenaError> {
        if self.last_checkpoint.elapsed() < CHECKPOINT {
            Ok(())
        } else {
            self.checkpoint(scoreboard)
        }
    }

    pub(crate) fn checkpoint(&mut self, scoreboard: &Scoreboard) -> Result<(), ArenaError> {
        self.games.file.sync_data().map_err(ArenaError::at(&self.games.path))?;
        replace_with_json(&self.path.join(RESULTS), &scoreboard.summary())?;
        let path = self.path.join(PLOT);
        let svg = plot(scoreboard).map_err(ArenaError::at(&path))?;
        claim(&path)?.replace(svg.as_bytes())?;
        self.last_checkpoint = Instant::now();
        Ok(())
    }
}

/// Makes the first of `DATE-1`, `DATE-2`, … that `parent` does not have, even if runs race for it.
pub(crate) fn new_folder(parent: &Path, date: &str) -> Result<PathBuf, ArenaError> {
    fs::create_dir_all(parent).map_err(ArenaError::at(parent))?;
    let mut number = 1_u64;
    loop {
        let path = parent.join(format!("{date}-{number}"));
        match fs::create_dir(&path) {
            Ok(()) => return Ok(path),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            Err(error) => return Err(ArenaError::at(&path)(error)),
        }
    }
}

/// The earlier part of this match, if `path` holds one.
fn stored<D: Discipline>(
    path: &Path,
    manifest: &Manifest,
) -> Result<Option<MatchFolder>, ArenaError> {
    let refuse = |difference| Err(ArenaError::DifferentMatch { path: path.to_owned(), difference });
    if !path.join(MANIFEST).exists() {
        let mut ours = [GAMES, RESULTS, PLOT].into_iter().chain(D::TRANSCRIPT);
        let stray = ours.find(|name| path.join(name).exists());
        return stray.map_or(Ok(None), |name| refuse(format!("it has {name} but no {MANIFEST}")));
    }
    let folder = MatchFolder::open(path)?;
    manifest.difference(folder.manifest()).map_or(Ok(Some(folder)), refuse)
}

/// Makes the transcript again from the games, since a run can stop between the two files.
fn transcribe<D: Discipline>(folder: &Path, name: &str, discipline: &D) -> Result<Log, ArenaError> {
    let path = folder.join(name);
    let folder = MatchFolder::open(folder)?;
    let mut games = folder.games()?;
    let mut length = 0;
    let mut out = claim(&path)?;
    while let Some(record) = games.next().transpose()? {
        let history = discipline.replay(&record).map_err(|cause| games.fault(cause))?;
        let text = discipline.transcribe(folder.manifest(), &record, &history);
        out.write_all(text.as_bytes()).map_err(ArenaError::at(&path))?;
        length += text.len() as u64;
    }
    out.publish()?;
    Log::open(path, length)
}

fn replace_with_json(path: &Path, value: &impl Serialize) -> Result<(), ArenaError> {
    let json = serde_json::to_string_pretty(value).map_err(ArenaError::at(path))?;
    Ok(claim(path)?.replace((json + "\n").as_bytes())?)
}

/// The description has shown the folder to be this match's, so even a damaged file is its own.
fn claim(path: &Path) -> Result<Output, ArenaError> {
    Ok(Output::claim(path, &[], "a file of this match", |_| true)?)
}

/// A file that grows by whole entries.
struct Log {
    path: PathBuf,
    file: File,
    length: u64,
}

impl Log {
    /// Opens the file, and drops whatever follows its first `length` bytes.
    fn open(path: PathBuf, length: u64) -> Result<Self, ArenaError> {
        let file = File::options().write(true).create(true).truncate(false).open(&path);
        let file = file.map_err(ArenaError::at(&path))?;
        file.set_len(length).map_err(ArenaError::at(&path))?;
        Ok(Self { path, file, length })
    }

    /// Opens a file whose last sound line has its last character at `end`, and ends that line.
    fn after_line(path: PathBuf, end: u64) -> Result<Self, ArenaError> {
        let mut log = Self::open(path, end)?;
        if end > 0 {
            log.append(b"\n")?;
        }
        Ok(log)
    }

    /// After a failure the next entry overwrites what was half written, so none can bury it.
    fn append(&mut self, entry: &[u8]) -> Result<(), ArenaError> {
        let start = SeekFrom::Start(self.length);
        if let Err(cause) = self.file.seek(start).and_then(|_| self.file.write_all(entry)) {
            let _ = self.file.set_len(self.length);
            return Err(ArenaError::at(&self.path)(cause));
        }
        self.length += entry.len() as u64;
        Ok(())
    }
}
