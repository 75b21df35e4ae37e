//! Joining the shards of a data run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use torre_arena::Shard;

use super::{Goal, Header, PackedGame, Reader, Writer};
use crate::{Harvest, TrainError};

/// Where a game is stored, and what tells it from another with the same number.
struct Entry<'a> {
    path: &'a Path,
    offset: u64,
    checksum: u32,
}

/// Writes to `out` the run that the files `shards` are the parts of, with its games in order. The
/// shards are only read, and a merge that was interrupted can be run again.
///
/// # Errors
/// If a shard is missing, repeated, unfinished or of another run, or `out` holds other games.
pub fn merge_data(shards: &[PathBuf], out: &Path) -> Result<Harvest, TrainError> {
    let whole = whole_run(shards)?;
    let mut index = BTreeMap::new();
    for path in shards {
        add_to_index(path, &mut index)?;
    }

    let (mut harvest, mut stranger) = (Harvest::default(), None);
    let mut writer = Writer::open(out, &whole, |record| match index.remove(&record.number) {
        Some(entry) if entry.checksum == checksum(record) => harvest.add(record),
        _ => stranger = stranger.or(Some(record.number)),
    })?;
    if let Some(number) = stranger {
        let cause = format!("its game {number} is not from these shards. Choose another file");
        return Err(TrainError::at(out)(cause));
    }
    for entry in index.values() {
        let record = Reader::game_at(entry.path, entry.offset)?;
        writer.append(&record)?;
        harvest.add(&record);
    }
    writer.close().map(|()| harvest)
}

/// The header of the run that `shards` make up.
fn whole_run(shards: &[PathBuf]) -> Result<Header, TrainError> {
    let mut present = Vec::new();
    let mut headers: Vec<Header> = Vec::new();
    for path in shards {
        let mut header = Reader::open(path)?.header;
        present.push((path.as_path(), header.shard().map_err(TrainError::at(path))?));
        header.recipe.remove(Header::SHARD);
        if let Some(difference) = headers.first().and_then(|first| header.difference(first)) {
            let (path, first) = (path.display(), shards[0].display());
            let cause = format!("{path} is foreign to the run of {first}: {difference}");
            return Err(TrainError::Unworkable(cause));
        }
        headers.push(header);
    }
    Shard::roll_call(&present).map_err(|it| TrainError::Unworkable(it.to_string()))?;
    let mut whole = headers.swap_remove(0);
    whole.set_shard(Shard::WHOLE, Goal::default());
    Ok(whole)
}

fn add_to_index<'a>(
    path: &'a Path,
    index: &mut BTreeMap<u64, Entry<'a>>,
) -> Result<(), TrainError> {
    let mut reader = Reader::open(path)?;
    let shard = reader.header.shard().map_err(TrainError::at(path))?;
    let (mut harvest, mut offset) = (Harvest::default(), reader.offset);
    while let Some(record) = reader.read()? {
        let (number, entry) = (record.number, Entry { path, offset, checksum: checksum(&record) });
        if shard.place_of(number).is_none() || index.insert(number, entry).is_some() {
            return Err(TrainError::at(path)(format!("game {number} is repeated or misplaced")));
        }
        harvest.add(&record);
        offset = reader.offset;
    }
    if reader.header.goal().progress(shard, harvest).is_some_and(|done| done < 1.0) {
        return Err(TrainError::Unworkable(format!(
            "shard {shard} is unfinished: {} has only {} games. The same generate command resumes it",
            path.display(),
            harvest.games
        )));
    }
    Ok(())
}

fn checksum(record: &PackedGame) -> u32 {
    crc32fast::hash(&record.to_bytes())
}
