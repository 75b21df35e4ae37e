//! The files of a run. The one that the user named changes only when the run ends.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use torre_game::output::Output;
use torre_nnue::{Network, NetworkError};

use super::{Fitting, checkpoint, plot};
use crate::{TrainError, output};

pub(super) struct Files {
    network: Output,
    /// The best network so far.
    pub(super) partial: Output,
    pub(super) checkpoint: Output,
    pub(super) plot: Output,
}

impl Files {
    pub(super) fn claim(fitting: &Fitting) -> Result<Self, TrainError> {
        let mut inputs = output::paths(&fitting.sources);
        inputs.extend(fitting.start_path.as_deref());
        let claim = |path: &Path, kind, is_same_kind: fn(&[u8]) -> bool| {
            output::claim(path, &inputs, kind, is_same_kind)
        };
        Ok(Self {
            network: claim_network(&fitting.out, &inputs)?,
            partial: claim_network(&fitting.partial_path(), &inputs)?,
            checkpoint: claim(&fitting.checkpoint_path(), "a checkpoint", checkpoint::is_one)?,
            plot: claim(&fitting.plot_path(), "a plot of losses", plot::is_one)?,
        })
    }

    /// The best network of a run that did not end.
    pub(super) fn read_partial(&self) -> Result<Option<Network>, TrainError> {
        let path = self.partial.path();
        let network = read_if_present(path)?.map(|bytes| Network::from_bytes(&bytes));
        network.transpose().map_err(TrainError::at(path))
    }

    /// Publishes the best network, and removes what only an unfinished run needs.
    pub(super) fn finish(&mut self) -> Result<(), TrainError> {
        if let Some(best) = self.read_partial()? {
            self.network.replace(&best.to_bytes())?;
            remove(self.partial.path())?;
        }
        remove(self.checkpoint.path())
    }
}

pub(crate) fn claim_network(path: &Path, inputs: &[&Path]) -> Result<Output, TrainError> {
    let is_network = |start: &[u8]| Network::from_bytes(start) != Err(NetworkError::Foreign);
    output::claim(path, inputs, "a network", is_network)
}

pub(crate) fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>, TrainError> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some).map_err(TrainError::at(path)),
    }
}

fn remove(path: &Path) -> Result<(), TrainError> {
    fs::remove_file(path).map_err(TrainError::at(path))
}
