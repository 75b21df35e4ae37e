//! All that a run needs to go on after a kill: a signature line, a line of JSON, the tables as
//! little-endian `f32`s, and a CRC-32 of it all.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use torre_game::output::Output;

use super::files::read_if_present;
use super::model::Model;
use super::{Recipe, Round};
use crate::TrainError;

const SIGNATURE: &[u8] = b"Torre checkpoint 1\n";

pub(super) fn is_one(start: &[u8]) -> bool {
    start.starts_with(b"Torre checkpoint ")
}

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
    /// With the recipe's seed, it decides the games of a stream.
    #[serde(default)]
    pub(super) games_seed: u64,
    pub(super) steps: u64,
    pub(super) rounds: Vec<Round>,
}

pub(super) struct Checkpoint {
    path: PathBuf,
    pub(super) journal: Journal,
    tables: Vec<u8>,
}

impl Checkpoint {
    pub(super) fn save(
        file: &mut Output,
        journal: &Journal,
        model: &mut Model,
    ) -> Result<(), TrainError> {
        let mut bytes = SIGNATURE.to_vec();
        serde_json::to_writer(&mut bytes, journal).map_err(TrainError::at(file.path()))?;
        bytes.push(b'\n');
        model.visit_state(|values| bytes.extend(values.iter().flat_map(|it| it.to_le_bytes())));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        Ok(file.replace(&bytes)?)
    }

    /// The checkpoint at `path`, if there is such a file.
    pub(super) fn load(path: &Path) -> Result<Option<Self>, TrainError> {
        let Some(bytes) = read_if_present(path)? else { return Ok(None) };
        let cause =
            "damaged, or no checkpoint of this version. Delete it to restart from the last network";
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
        let mut length = 0;
        model.visit_state(|values| length += size_of_val(values));
        let difference = if self.journal.recipe != fresh.recipe {
            "other settings"
        } else if self.journal.materials != fresh.materials || length != self.tables.len() {
            "other data, or another kind of network"
        } else {
            let mut stored = self.tables.as_chunks().0.iter().copied().map(f32::from_le_bytes);
            model
                .visit_state(|values| values.iter_mut().zip(&mut stored).for_each(|(a, b)| *a = b));
            model.refresh();
            return Ok(self.journal);
        };
        let cause = format!("holds a run with {difference}. Delete it, or choose another output");
        Err(TrainError::at(&self.path)(cause))
    }
}
