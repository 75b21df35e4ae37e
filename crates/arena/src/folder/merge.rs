//! Joining the shards of a match.

use std::collections::BTreeMap;
use std::path::Path;

use super::{MatchFolder, Recorder};
use crate::{ArenaError, Discipline, Manifest, Shard, Summary};

/// Where each game is, by its number: the folder, and the byte at which its line starts.
type Index<'a> = BTreeMap<u64, (&'a MatchFolder, u64)>;

/// Writes to `out` the match that `shards` are the parts of, with its games in order. The shards
/// are only read, and a merge that was interrupted can be run again.
///
/// # Errors
/// If a shard is missing, repeated, unfinished or of another match, or `out` holds other games.
pub fn merge_matches<D: Discipline>(
    discipline: &D,
    shards: &[MatchFolder],
    out: &Path,
) -> Result<Summary, ArenaError> {
    let whole = whole_match(shards)?;
    let mut index = Index::new();
    for shard in shards {
        let scoreboard = shard.scoreboard()?;
        if !scoreboard.is_finished() {
            return Err(ArenaError::Shards(format!(
                "shard {} is unfinished: {} has {} of its {} games. The same match command resumes it",
                shard.manifest.shard,
                shard.path.display(),
                scoreboard.games(),
                scoreboard.total()
            )));
        }
        let mut games = shard.games()?;
        while let Some(record) = games.next().transpose()? {
            index.insert(record.game, (shard, games.start));
        }
    }
    refuse_other_games(out, &whole, &index)?;

    let (mut recorder, mut scoreboard) = Recorder::open(out, &whole, discipline)?;
    for (&game, &(shard, offset)) in &index {
        if !scoreboard.has(game) {
            let record = shard.game_at(offset)?;
            let in_game = |cause| ArenaError::at(&shard.path)(format!("game {game}: {cause}"));
            let history = discipline.replay(&record).map_err(in_game)?;
            recorder.append(&record, &discipline.transcribe(&whole, &record, &history))?;
            scoreboard.add(&record);
        }
    }
    recorder.checkpoint(&scoreboard)?;
    Ok(scoreboard.summary())
}

/// The description of the match that `shards` make up.
fn whole_match(shards: &[MatchFolder]) -> Result<Manifest, ArenaError> {
    let unsharded =
        |folder: &MatchFolder| Manifest { shard: Shard::WHOLE, ..folder.manifest.clone() };
    let first =
        shards.first().ok_or_else(|| ArenaError::Shards("there is no shard to merge".into()))?;
    let mut whole = unsharded(first);
    for other in shards {
        let (usual, games) = (whole.games, other.manifest.games);
        let length = || (games != usual).then(|| format!("{games} games, not {usual}"));
        if let Some(difference) = whole.contrast(&unsharded(other)).or_else(length) {
            return Err(ArenaError::Shards(format!(
                "{} is foreign to the match of {}: it has {difference}",
                other.path.display(),
                first.path.display()
            )));
        }
        whole.learn_contents(&other.manifest);
    }
    let present: Vec<_> = shards.iter().map(|it| (it.path.as_path(), it.manifest.shard)).collect();
    Shard::roll_call(&present)?;
    Ok(whole)
}

/// Another run of the same match has the same numbers, and its games would hide the shards'.
fn refuse_other_games(out: &Path, whole: &Manifest, index: &Index<'_>) -> Result<(), ArenaError> {
    let earlier = MatchFolder::open(out).ok().filter(|it| whole.difference(&it.manifest).is_none());
    let Some(earlier) = earlier else { return Ok(()) };
    for record in earlier.games()? {
        let record = record?;
        let ours = index.get(&record.game).map(|&(shard, offset)| shard.game_at(offset));
        if ours.transpose()?.as_ref() != Some(&record) {
            let difference = format!("its game {} is not from these shards", record.game);
            return Err(ArenaError::DifferentMatch { path: out.to_owned(), difference });
        }
    }
    Ok(())
}
