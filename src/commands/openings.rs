//! The arguments that say where games start.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use torre_arena::{Discipline, Openings};

#[derive(clap::Args)]
pub(super) struct OpeningArgs {
    /// Start positions, one a line, or a file of games [default: random openings]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Leave out the lines of the openings that cannot be played
    #[arg(long, requires = "openings")]
    skip_bad_openings: bool,
    /// Random moves before the players take over [default: a few, but none after a given position
    /// in a match or a tune]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=200))]
    pub(super) random_plies: Option<u32>,
}

impl OpeningArgs {
    /// The lines of the file, or else the one `position`, or else none.
    pub(super) fn read(
        &self,
        discipline: &impl Discipline,
        position: Option<&str>,
    ) -> Result<Openings> {
        let (source, bytes) = match (&self.openings, position) {
            (Some(path), _) => (path.display().to_string(), read(path)?),
            (None, Some(position)) => ("--position".to_owned(), position.into()),
            (None, None) => return Ok(Openings::default()),
        };
        let openings = Openings::read(discipline, &source, &bytes, self.skip_bad_openings)?;
        for fault in openings.skipped() {
            eprintln!("warning: skipped {fault}");
        }
        let (skipped, kept) = (openings.skipped_count(), openings.count());
        if skipped > openings.skipped().len() {
            eprintln!("warning: skipped {skipped} lines in all, and kept {kept}");
        }
        Ok(openings)
    }
}

/// A file of openings, or enough of it to show that it is too large.
fn read(path: &Path) -> Result<Vec<u8>> {
    let failure = || format!("cannot read {}", path.display());
    let source = torre_game::input::open(path).with_context(failure)?;
    let mut bytes = Vec::new();
    source.take(Openings::LARGEST_FILE as u64 + 1).read_to_end(&mut bytes).with_context(failure)?;
    Ok(bytes)
}
