//! The searches of earlier reviews, kept so that a second run reviews only new games.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use anyhow::{Context, Result};
use torre_analysis::{Review, Reviewable};
use torre_game::output::Output;
use torre_game::{Limits, Record};

/// A folder with one small file for each game and way of reviewing it.
pub(super) struct Cache {
    folder: PathBuf,
    /// Fed with all that a review depends on, but the game.
    settings: DefaultHasher,
}

impl Cache {
    pub(super) fn usual_folder() -> Option<PathBuf> {
        Some(dirs::cache_dir()?.join("torre").join("reviews"))
    }

    /// `options` are the engine's, as `NAME=VALUE`.
    pub(super) fn new(folder: PathBuf, limits: Limits, options: &[String]) -> Self {
        let mut settings = DefaultHasher::new();
        (env!("CARGO_PKG_VERSION"), limits.nodes, limits.depth, limits.movetime)
            .hash(&mut settings);
        for option in options {
            // A network can be trained again under the same name.
            let file = option.split_once('=').and_then(|(_, value)| fs::metadata(value).ok());
            (option, file.and_then(|it| it.modified().ok())).hash(&mut settings);
        }
        Self { folder, settings }
    }

    /// The review of `game`, unless there is none or it is damaged.
    pub(super) fn find<G: Reviewable>(&self, game: &Record<G>) -> Option<Review<G>> {
        Review::restore(game, &serde_json::from_slice(&fs::read(self.path(game)).ok()?).ok()?)
    }

    pub(super) fn keep<G: Reviewable>(&self, game: &Record<G>, review: &Review<G>) -> Result<()> {
        fs::create_dir_all(&self.folder)
            .with_context(|| format!("cannot make {}", self.folder.display()))?;
        let mut file = Output::claim(&self.path(game), &[], "a stored review", |_| true)?;
        Ok(file.replace(&serde_json::to_vec(&review.findings())?)?)
    }

    fn path<G: Reviewable>(&self, game: &Record<G>) -> PathBuf {
        let mut hasher = self.settings.clone();
        let moves: Vec<_> = game.main_line.moves.iter().map(|ply| ply.mv).collect();
        format!("{:?} {} {moves:?}", game.start.variant_setup(), game.start).hash(&mut hasher);
        self.folder.join(format!("{:016x}.review.json", hasher.finish()))
    }
}
