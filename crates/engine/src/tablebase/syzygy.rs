//! Syzygy tables on disk.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::sync::OnceLock;

use shakmaty::Chess;
use shakmaty_syzygy::{AmbiguousWdl, Dtz, MaybeRounded, Syzygy as _, SyzygyError, Tablebase};
use torre_chess::Board;

use super::{Fate, Probe, orthodox};
use crate::{EngineError, files};

/// The tables of some folders. Each is opened when it is first needed.
#[derive(Debug)]
pub(crate) struct Syzygy {
    tables: Tablebase<Chess>,
    /// The first damage that showed only when a table was read.
    damage: OnceLock<String>,
}

impl Syzygy {
    /// The tables in `folders`, which are separated as in `PATH`.
    pub(crate) fn open(folders: &str) -> Result<Self, EngineError> {
        let mut tables = Tablebase::new();
        for folder in std::env::split_paths(folders).filter(|path| !path.as_os_str().is_empty()) {
            let mut has_tables = false;
            for entry in fs::read_dir(&folder).map_err(|cause| files::error(&folder, cause))? {
                let path = entry.map_err(|cause| files::error(&folder, cause))?.path();
                has_tables |=
                    add(&mut tables, &path).map_err(|cause| files::error(&path, cause))?;
            }
            if !has_tables {
                return Err(files::error(&folder, "holds no Syzygy table (.rtbw or .rtbz)"));
            }
        }
        Ok(Self { tables, damage: OnceLock::new() })
    }

    /// A warning, if a table has turned out to be damaged.
    pub(crate) fn damage(&self) -> Option<String> {
        self.damage.get().cloned()
    }

    fn sound<T>(&self, probed: Result<T, SyzygyError>) -> Option<T> {
        if let Err(error @ SyzygyError::ProbeFailed { .. }) = &probed {
            self.damage.get_or_init(|| format!("playing without a damaged Syzygy table: {error}"));
        }
        probed.ok()
    }
}

/// Adds the file at `path` if it is named as a table, and says whether it was.
fn add(tables: &mut Tablebase<Chess>, path: &Path) -> io::Result<bool> {
    let mut kinds = [Chess::TBW, Chess::TBZ].into_iter();
    let Some(kind) = kinds.find(|kind| path.extension().is_some_and(|it| it == kind.ext)) else {
        return Ok(false);
    };
    match tables.add_file(path) {
        Err(error) if error.kind() == io::ErrorKind::InvalidInput => return Ok(false),
        Err(error) if error.kind() == io::ErrorKind::InvalidData => {
            return Err(io::Error::other("cut short, or not a Syzygy table"));
        }
        added => added?,
    }
    let mut magic = [0; 4];
    File::open(path)?.read_exact(&mut magic)?;
    if magic == kind.magic { Ok(true) } else { Err(io::Error::other("not a Syzygy table")) }
}

impl Probe for Syzygy {
    fn most_pieces(&self) -> usize {
        self.tables.max_pieces()
    }

    fn fate(&self, board: &Board) -> Option<Fate> {
        let wdl = self.sound(self.tables.probe_wdl_after_zeroing(&orthodox::position(board)?))?;
        Some(fate(wdl.into()))
    }

    fn fate_and_distance(&self, board: &Board) -> Option<(Fate, usize)> {
        let distance = self.sound(self.tables.probe_dtz(&orthodox::position(board)?))?;
        // Of equally long defences the library takes the first, so an exact one that loses at
        // once can hide a rounded one that lasts a ply more.
        let distance = match distance {
            MaybeRounded::Precise(Dtz(-2)) => MaybeRounded::Rounded(Dtz(-2)),
            other => other,
        };
        let wdl = AmbiguousWdl::from_dtz_and_halfmoves(distance, board.halfmove_clock() as u32);
        Some((fate(wdl), distance.ignore_rounding().0.unsigned_abs() as usize))
    }
}

fn fate(wdl: AmbiguousWdl) -> Fate {
    match wdl {
        AmbiguousWdl::Loss => Fate::Loss,
        AmbiguousWdl::MaybeLoss => Fate::DoubtfulLoss,
        AmbiguousWdl::BlessedLoss => Fate::SavedLoss,
        AmbiguousWdl::Draw => Fate::Draw,
        AmbiguousWdl::CursedWin => Fate::SpoiltWin,
        AmbiguousWdl::MaybeWin => Fate::DoubtfulWin,
        AmbiguousWdl::Win => Fate::Win,
    }
}
