//! All that a run needs to go on after a kill: a signature line, a line of JSON, the tables as
//! little-endian `f32`s, and a CRC-32 of it all.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::model::Model;
use super::{Recipe, Round};
use crate::{TrainError, output};

const SIGNATURE: &[u8] = b"Torre checkpoint 1\n";

/// What a run is, and how far it has come.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Journal {
    pub(super) recipe: Recipe,
    /// A hash of the data and of the shape of the network.
    pub(super) materials: u64,
    /// How many bytes of each data file count.
    pub(super) lengths: Vec<u64>,
    /// Into how many parts an epoch is cut to fit in memory.
    pub(super) parts: u64,
    pub(super) steps: u64,
    pub(super) rounds: Vec<Round>,
}

pub(super) struct Checkpoint {
    path: PathBuf,
    pub(super) journal: Journal,
    tables: Vec<u8>,
}

impl Checkpoint {
    pub(super) fn save(path: &Path, journal: &Journal, model: &Model) -> Result<(), TrainError> {
        let mut bytes = SIGNATURE.to_vec();
        serde_json::to_writer(&mut bytes, journal).map_err(TrainError::at(path))?;
        bytes.push(b'\n');
        let values = model.inputs.state.iter().chain(&model.heads.state).flatten();
        bytes.extend(values.flat_map(|value| value.to_le_bytes()));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        output::replace(path, &bytes)
    }

    /// The checkpoint at `path`, if there is such a file.
    pub(super) fn load(path: &Path) -> Result<Option<Self>, TrainError> {
        let bytes = match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => read.map_err(TrainError::at(path))?,
        };
        let cause = "damaged, or no checkpoint of this version. Delete it to start afresh";
        Self::parse(path, &bytes).map(Some).ok_or_else(|| TrainError::at(path)(cause))
    }

    fn parse(path: &Path, bytes: &[u8]) -> Option<Self> {
        let (contents, checksum) = bytes.split_last_chunk()?;
        if u32::from_le_bytes(*checksum) != crc32fast::hash(contents) {
            return None;
        }
        let mut lines = contents.strip_prefix(SIGNATURE)?.splitn(2, |&byte| byte == b'\n');
        let journal = serde_json::from_slice(lines.next()?).ok()?;
        Some(Self { path: path.to_owned(), journal, tables: lines.next()?.to_vec() })
    }

    /// Puts `model` back as it was, if the run that `fresh` starts is the same one.
    pub(super) fn restore(self, fresh: &Journal, model: &mut Model) -> Result<Journal, TrainError> {
        let difference = if self.journal.recipe != fresh.recipe {
            "other settings"
        } else if self.journal.materials != fresh.materials {
            "other data, or another kind of network"
        } else {
            let values = model.inputs.state.iter_mut().chain(&mut model.heads.state).flatten();
            for (value, bytes) in values.zip(self.tables.as_chunks().0) {
                *value = f32::from_le_bytes(*bytes);
            }
            model.refresh();
            return Ok(self.journal);
        };
        let cause = format!("holds a run with {difference}. Delete it, or choose another output");
        Err(TrainError::at(&self.path)(cause))
    }
}
