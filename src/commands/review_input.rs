//! Where `torre review` gets its games: a file of any format, or a match folder.

use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use torre_arena::MatchFolder;
use torre_game::input;
use torre_games::GameFile;

use crate::args::GameArgs;

/// What messages call an input.
pub(super) fn name_of(path: &Path) -> String {
    if path == "-" { "standard input".to_owned() } else { path.display().to_string() }
}

/// The files that reading the games at `path` depends on.
pub(super) fn files(path: &Path, args: &GameArgs) -> Vec<PathBuf> {
    let records = ["match.json", "games.jsonl", "games.pgn"].map(|name| path.join(name));
    records.into_iter().chain([path.to_owned()]).chain(args.pieces.clone()).collect()
}

pub(super) fn games(path: &Path, args: &GameArgs) -> Result<GameFile<'static>> {
    if path.is_dir() {
        let file = MatchFolder::open(path).and_then(|folder| folder.game_file());
        return file
            .with_context(|| format!("cannot read the folder {} as a match", path.display()));
    }
    let setup = args.setup()?;
    let file = input::open(path).and_then(|bytes| GameFile::new(BufReader::new(bytes), setup));
    file.with_context(|| format!("cannot read {}", name_of(path)))
}
