//! Reading a data file from end to end.

use std::fs::{self, File, TryLockError};
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::frame::{self, Flaw};
use super::{Header, PackedGame, SIGNATURE, VERSION};
use crate::TrainError;

const BUFFER: usize = 1 << 20;

pub(crate) struct Reader {
    path: PathBuf,
    input: BufReader<File>,
    frame: Vec<u8>,
    pub(crate) header: Header,
    /// The end of the last whole frame that was read.
    pub(crate) offset: u64,
    /// Where to stop. Games that are added after the file was opened are not read.
    pub(crate) end: u64,
    /// Whether the last frame may be unfinished, as it is while a run adds to the file.
    pub(super) forgives_cut: bool,
}

impl Reader {
    pub(crate) fn open(path: &Path) -> Result<Self, TrainError> {
        // Opening a pipe could wait for ever, and data is read more than once.
        let metadata = fs::metadata(path).map_err(TrainError::at(path))?;
        if !metadata.is_file() {
            return Err(TrainError::at(path)("not a plain file"));
        }
        let file = File::open(path).map_err(TrainError::at(path))?;
        let forgives_cut = matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock));
        let _ = file.unlock();
        Self::over(file, path).map(|reader| Self { forgives_cut, ..reader })
    }

    pub(super) fn over(file: File, path: &Path) -> Result<Self, TrainError> {
        let end = file.metadata().map_err(TrainError::at(path))?.len();
        let mut input = BufReader::with_capacity(BUFFER, file);
        let (header, offset) = read_header(&mut input, path)?;
        let path = path.to_owned();
        Ok(Self { path, input, frame: Vec::new(), header, offset, end, forgives_cut: false })
    }

    /// The game that an earlier reading of `path` found at byte `offset`.
    pub(super) fn game_at(path: &Path, offset: u64) -> Result<PackedGame, TrainError> {
        let mut file = File::open(path).map_err(TrainError::at(path))?;
        file.seek(SeekFrom::Start(offset)).map_err(TrainError::at(path))?;
        let mut bytes = Vec::new();
        let record =
            frame::read(&mut file, &mut bytes).ok().and_then(|_| PackedGame::from_bytes(&bytes));
        record.ok_or_else(|| TrainError::at(path)("it changed while being read"))
    }

    /// The next game; none at the end.
    pub(crate) fn read(&mut self) -> Result<Option<PackedGame>, TrainError> {
        if self.offset >= self.end {
            return Ok(None);
        }
        let flaw = match frame::read(&mut self.input, &mut self.frame) {
            Ok(size) => match PackedGame::from_bytes(&self.frame) {
                Some(record) => {
                    self.offset += size;
                    return Ok(Some(record));
                }
                None => Flaw::Damaged,
            },
            Err(Flaw::Cut) if self.forgives_cut => return Ok(None),
            Err(flaw) => flaw,
        };
        Err(TrainError::at(&self.path)(match flaw {
            Flaw::Cut => format!(
                "cut short in the game at byte {}. If its run was killed, the same generate \
                 command mends it",
                self.offset
            ),
            Flaw::Damaged => format!("the game at byte {} is damaged", self.offset),
            Flaw::Io(error) => error.to_string(),
        }))
    }
}

fn read_header(input: &mut impl Read, path: &Path) -> Result<(Header, u64), TrainError> {
    let refuse = TrainError::at(path);
    let explain = |flaw| {
        refuse(match flaw {
            Flaw::Cut => "cut short in its header".to_owned(),
            Flaw::Damaged => "its header is damaged".to_owned(),
            Flaw::Io(error) => error.to_string(),
        })
    };
    let (mut signature, mut version) = ([0; SIGNATURE.len()], [0; 4]);
    if input.read_exact(&mut signature).is_err() || signature != *SIGNATURE {
        return Err(refuse("not a Torre data file".to_owned()));
    }
    input.read_exact(&mut version).map_err(|error| explain(error.into()))?;
    let found = u32::from_le_bytes(version);
    if !(1..=VERSION).contains(&found) {
        return Err(refuse(format!(
            "data of version {found}, and this Torre reads versions 1 to {VERSION}"
        )));
    }
    let mut json = Vec::new();
    let size = frame::read(input, &mut json).map_err(explain)?;
    let header = serde_json::from_slice(&json).map_err(|_| explain(Flaw::Damaged))?;
    Ok((header, (signature.len() + version.len()) as u64 + size))
}
