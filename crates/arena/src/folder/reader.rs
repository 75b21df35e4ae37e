//! Reading a match folder, while its match runs or after.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, ErrorKind, Seek, SeekFrom};
use std::path::PathBuf;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use torre_game::text::decode;
use torre_games::{GameFile, MatchLine};
use torre_remote::conceal;

use super::lock::Lock;
use super::{GAMES, MANIFEST};
use crate::schedule::Schedule;
use crate::{ArenaError, Manifest, Scoreboard};

/// A match on disk. Reading changes nothing, and is safe while the match runs.
#[derive(Clone, Debug)]
pub struct MatchFolder {
    pub(super) path: PathBuf,
    pub(super) manifest: Manifest,
}

impl MatchFolder {
    /// Opens the match in `path`.
    ///
    /// # Errors
    /// If the folder holds no match, or one in a later format.
    pub fn open(path: impl Into<PathBuf>) -> Result<Self, ArenaError> {
        let path = path.into();
        let file = path.join(MANIFEST);
        let text = decode(&fs::read(&file).map_err(ArenaError::at(&file))?);
        let mut manifest =
            parse(text.as_bytes(), |it: &Manifest| it.version).map_err(ArenaError::at(&file))?;
        if manifest.players.len() < 2 {
            return Err(ArenaError::at(&file)("it names fewer than two players"));
        }
        manifest.conceal();
        Ok(Self { path, manifest })
    }

    /// The description of the match.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// Whether a run is playing the match now.
    pub fn is_running(&self) -> bool {
        Lock::is_held(&self.path)
    }

    /// The finished games, in the order in which they ended. A torn last line is passed over.
    ///
    /// # Errors
    /// If the file cannot be opened.
    pub fn games(&self) -> Result<Games, ArenaError> {
        let path = self.path.join(GAMES);
        let file = match File::open(&path) {
            Ok(file) => Some(BufReader::new(file)),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(ArenaError::at(&path)(error)),
        };
        let schedule = self.manifest.schedule();
        Ok(Games { path, file, schedule, line: Vec::new(), number: 0, read: 0, start: 0, sound: 0 })
    }

    /// The same games, to be read as records.
    ///
    /// # Errors
    /// If the file cannot be opened, or the game is not one of Torre's list.
    pub fn game_file(&self) -> Result<GameFile<'static>, ArenaError> {
        let lines = self.games()?.map(|line| line.map_err(std::io::Error::other));
        Ok(GameFile::of_match(lines, self.manifest.setup()?))
    }

    /// The games from the line that starts at byte `offset` and follows `lines` others.
    pub(super) fn games_from(&self, offset: u64, lines: u64) -> Result<Games, ArenaError> {
        let mut games = self.games()?;
        if let Some(file) = &mut games.file {
            file.seek(SeekFrom::Start(offset)).map_err(ArenaError::at(&games.path))?;
        }
        (games.read, games.number) = (offset, lines);
        Ok(games)
    }

    /// The game whose line starts at byte `offset`.
    pub(super) fn game_at(&self, offset: u64) -> Result<MatchLine, ArenaError> {
        let mut games = self.games_from(offset, 0)?;
        games.read_game()?.ok_or_else(|| ArenaError::at(&games.path)("it changed while being read"))
    }

    /// The score of the finished games.
    ///
    /// # Errors
    /// If a line is damaged, or is no game of this match, or repeats a game.
    pub fn scoreboard(&self) -> Result<Scoreboard, ArenaError> {
        self.games()?.scoreboard(self.manifest.clone())
    }
}

/// The games of a [`MatchFolder`], read one at a time.
#[derive(Debug)]
pub struct Games {
    path: PathBuf,
    file: Option<BufReader<File>>,
    schedule: Schedule,
    line: Vec<u8>,
    /// The number of the line that was read last, from 1.
    pub(super) number: u64,
    read: u64,
    /// The bytes before the line of the last game that was read.
    pub(super) start: u64,
    /// The bytes up to the end of the last game that was read, without its line break.
    pub(super) sound: u64,
}

impl Games {
    pub(super) fn scoreboard(&mut self, manifest: Manifest) -> Result<Scoreboard, ArenaError> {
        let mut scoreboard = Scoreboard::new(manifest);
        while self.count_next(&mut scoreboard)?.is_some() {}
        Ok(scoreboard)
    }

    /// Reads the next game and adds it to `scoreboard`.
    pub(super) fn count_next(
        &mut self,
        scoreboard: &mut Scoreboard,
    ) -> Result<Option<MatchLine>, ArenaError> {
        let Some(record) = self.next().transpose()? else { return Ok(None) };
        if scoreboard.has(record.game) {
            return Err(self.fault(format!("game {} is there twice", record.game)));
        }
        scoreboard.add(&record);
        Ok(Some(record))
    }

    /// An error about the line that was read last.
    pub(super) fn fault(&self, cause: impl Display) -> ArenaError {
        ArenaError::at(&self.path)(format!("line {}: {cause}", self.number))
    }

    fn read_game(&mut self) -> Result<Option<MatchLine>, ArenaError> {
        while let Some(file) = &mut self.file {
            self.line.clear();
            let length =
                file.read_until(b'\n', &mut self.line).map_err(ArenaError::at(&self.path))?;
            let is_last = !self.line.ends_with(b"\n")
                || file.fill_buf().map_err(ArenaError::at(&self.path))?.is_empty();
            if is_last {
                self.file = None;
            }
            let end = self.read + self.line.trim_ascii_end().len() as u64;
            self.read += length as u64;
            self.number += 1;
            let text = self.line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&self.line);
            match parse(text, |it: &MatchLine| it.version) {
                Ok(mut record) => {
                    record.names = record.names.map(|name| conceal(&name));
                    (self.start, self.sound) = (self.read - length as u64, end);
                    return self.checked(record.reclassified()).map(Some);
                }
                Err(_) if text.trim_ascii().is_empty() => {}
                Err(Unreadable::Json(error)) if is_last && !error.is_data() => {}
                Err(cause) => return Err(self.fault(cause)),
            }
        }
        Ok(None)
    }

    fn checked(&self, record: MatchLine) -> Result<MatchLine, ArenaError> {
        match self.schedule.fixture(record.game) {
            Some(fixture) if fixture.players == record.players => Ok(record),
            Some(_) => Err(self.fault(format!("game {} has the wrong players", record.game))),
            None if !self.schedule.shard.is_whole() => Err(self.fault(format!(
                "game {} is not among the {} of shard {}",
                record.game,
                self.schedule.total(),
                self.schedule.shard
            ))),
            None => Err(self.fault(format!(
                "game {} is beyond the end of a match of {} games",
                record.game,
                self.schedule.total()
            ))),
        }
    }
}

impl Iterator for Games {
    type Item = Result<MatchLine, ArenaError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_game().inspect_err(|_| self.file = None).transpose()
    }
}

#[derive(Debug, thiserror::Error)]
enum Unreadable {
    #[error("it is damaged ({0})")]
    Json(#[from] serde_json::Error),
    #[error("it is in format {0}, and this version of Torre reads format {known}", known = MatchLine::VERSION)]
    Version(u32),
}

/// Blames the version before the fields, since another format need not have today's.
fn parse<T: DeserializeOwned>(json: &[u8], version_of: fn(&T) -> u32) -> Result<T, Unreadable> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let read = serde_json::from_slice(json);
    let version = match &read {
        Ok(whole) => version_of(whole),
        Err(_) => serde_json::from_slice::<Versioned>(json)?.version,
    };
    match version {
        MatchLine::VERSION => Ok(read?),
        other => Err(Unreadable::Version(other)),
    }
}
