//! The games of a match folder.

use std::iter::repeat_n;
use std::path::Path;

use torre_arena::{ArenaError, Chess, Discipline, GameRecord, MatchFolder, Towers};
use torre_game::Game;
use torre_game::text::quoted;

use super::{Intake, Scored};
use crate::{Recordable, TrainError};

/// The match folder that `source` is, or whose records it is.
pub(super) fn folder_of(source: &Path) -> Option<&Path> {
    if source.ends_with("games.jsonl") {
        source.parent()
    } else {
        source.is_dir().then_some(source)
    }
}

pub(super) fn read(path: &Path, intake: &mut Intake<'_>) -> Result<(), TrainError> {
    let folder = MatchFolder::open(path).map_err(unreadable)?;
    let manifest = folder.manifest();
    match manifest.game.as_str() {
        torre_chess::Position::NAME => read_games(
            path,
            &folder,
            &Chess::recorded(manifest).map_err(TrainError::at(path))?,
            intake,
        ),
        torre_towers::Position::NAME => read_games(path, &folder, &Towers, intake),
        other => Err(TrainError::at(path)(format!("Torre does not play {}", quoted(other)))),
    }
}

fn read_games<D: Discipline<Game: Recordable>>(
    path: &Path,
    folder: &MatchFolder,
    discipline: &D,
    intake: &mut Intake<'_>,
) -> Result<(), TrainError> {
    let mut cache = Default::default();
    for record in folder.games().map_err(unreadable)? {
        let record = record.map_err(unreadable)?;
        let game = scored(&record, discipline, &mut cache);
        intake.take(path, game.map_err(|cause| format!("game {}: {cause}", record.game)))?;
    }
    Ok(())
}

fn scored<G: Recordable>(
    record: &GameRecord,
    discipline: &impl Discipline<Game = G>,
    cache: &mut G::Cache,
) -> Result<Option<Scored<G>>, String> {
    let history = record.replay(discipline)?;
    G::restore(&history.start().setting(), &record.start, cache)
        .map_err(|cause| format!("networks know only the built-in essences: {cause}"))?;
    let opening = repeat_n(None, record.opening.len());
    let scores = opening.chain(record.moves.iter().map(|played| played.score)).collect();
    Ok(record.forfeit.is_none().then_some(Scored {
        history,
        scores,
        winner: record.result.winner(),
    }))
}

#[expect(clippy::needless_pass_by_value, reason = "it serves `map_err`")]
fn unreadable(error: ArenaError) -> TrainError {
    TrainError::Unworkable(error.to_string())
}
