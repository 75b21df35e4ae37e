//! The folder in which a run of generations keeps its place, its games and its candidates.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use torre_game::output::Output;
use torre_games::Facts;

use super::Candidate;
use crate::fit::read_if_present;
use crate::{TrainError, output};

const JOURNAL: &str = "journal.json";

/// How far a run has come.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Journal {
    /// What is played. A resumed run must have the same.
    pub(super) conditions: Facts,
    pub(super) seed: u64,
    /// The seconds that it has run for, in all its sittings.
    pub(super) spent: f64,
    /// When the generation under way has played enough.
    pub(super) plays_until: Option<f64>,
    /// The seconds that the last generation took to fit and to test.
    pub(super) overhead: f64,
    pub(super) candidates: Vec<Candidate>,
}

pub(super) struct Folder {
    path: PathBuf,
    file: Output,
    pub(super) journal: Journal,
}

impl Folder {
    /// The folder at `path` as a run left it, or else a new one with the `fresh` journal.
    pub(super) fn open(path: PathBuf, fresh: &Journal) -> Result<Self, TrainError> {
        let journal_path = path.join(JOURNAL);
        let stored = read_if_present(&journal_path)?;
        // The folder is deleted in the end, so it must be the run's own.
        let is_foreign =
            |entry: fs::DirEntry| !entry.file_name().to_string_lossy().contains(JOURNAL);
        if stored.is_none() && fs::read_dir(&path).is_ok_and(|it| it.flatten().any(is_foreign)) {
            return Err(TrainError::at(&path)(
                "holds other files. Move it, or choose another output",
            ));
        }
        let journal = match stored {
            Some(bytes) => serde_json::from_slice(&bytes).map_err(TrainError::at(&journal_path))?,
            None => fresh.clone(),
        };
        let mut names = fresh.conditions.keys().chain(journal.conditions.keys());
        if let Some(name) = names.find(|&it| journal.conditions.get(it) != fresh.conditions.get(it))
        {
            return Err(TrainError::at(&path)(format!(
                "holds an unfinished run that differs in its {name}. Delete it, or choose another output"
            )));
        }
        let file = output::claim(&journal_path, &[], "a journal", |_| true)?;
        let mut folder = Self { path, file, journal };
        folder.save()?;
        Ok(folder)
    }

    pub(super) fn save(&mut self) -> Result<(), TrainError> {
        let text = serde_json::to_vec_pretty(&self.journal).map_err(TrainError::at(&self.path))?;
        Ok(self.file.replace(&text)?)
    }

    pub(super) fn games(&self, generation: usize) -> PathBuf {
        self.path.join(format!("{generation}.dat"))
    }

    /// The network of `generation`. That of generation 0 is the one that the run started from.
    pub(super) fn network(&self, generation: usize) -> PathBuf {
        self.path.join(format!("{generation}.nnue"))
    }

    pub(super) fn remove(self) -> Result<(), TrainError> {
        drop(self.file);
        fs::remove_dir_all(&self.path).map_err(TrainError::at(&self.path))
    }
}

pub(super) fn beside(out: &Path) -> PathBuf {
    output::beside(out, "learning")
}
