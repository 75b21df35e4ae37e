//! Data from games that were played elsewhere: any file of games whose moves have scores.

mod archive;
mod labels;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use torre_arena::MatchFolder;
use torre_game::output::Output;
use torre_game::{Game, GameResult, History, ReadError, Record, Score};
use torre_games::positions::{Chess, Towers};
use torre_games::{Facts, GameFile, Listed, Setup};

use crate::data::{Header, PackedGame, Ply, Reader};
use crate::{Recordable, TrainError, output};

/// The fact in a header that tells an import from a run, which must not be replaced.
const ORIGIN: (&str, &str) = ("origin", "import");
/// Well within what one frame can hold.
const LONGEST_STRETCH: usize = 4_096;

/// Turns games whose moves have scores into a data file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Import {
    /// Match folders, and files of games: plain, packed, or in a tar of either. `-` is standard input.
    pub sources: Vec<PathBuf>,
    /// The data file. It appears only once it is whole, and replaces nothing but another import.
    pub out: PathBuf,
    /// Whether a game that cannot be read is left out, in place of ending the import.
    pub skips_bad_games: bool,
}

/// What became of the games of an [`Import`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Imported {
    /// The games that were kept.
    pub games: u64,
    /// Their scored positions.
    pub positions: u64,
    /// Games left out because they were unfinished or forfeited, and so have no true result.
    pub unfinished: u64,
    /// Games left out because no move had a score.
    pub unscored: u64,
    /// Games left out because they could not be read.
    pub bad: u64,
}

impl Import {
    /// An import that ends at the first game that cannot be read.
    pub fn new(sources: Vec<PathBuf>, out: PathBuf) -> Self {
        Self { sources, out, skips_bad_games: false }
    }

    /// Makes the file. `warn` hears of each bad game that is left out.
    ///
    /// # Errors
    /// If a source cannot be read, no game has scores, or the file holds something else.
    pub fn run(&self, warn: &mut dyn FnMut(&TrainError)) -> Result<Imported, TrainError> {
        let is_import = |reader: Reader| reader.header.recipe.contains_key(ORIGIN.0);
        let inputs: Vec<_> = self.sources.iter().map(PathBuf::as_path).collect();
        let file = output::claim(&self.out, &inputs, "an earlier import", |_| {
            Reader::open(&self.out).is_ok_and(is_import)
        })?;
        let imported = Imported::default();
        let mut intake = Intake { import: self, file, game: None, records: 0, imported, warn };
        for source in &self.sources {
            // The folder of a `games.jsonl` also tells its pieces, and that a torn end is no fault.
            let beside = source
                .parent()
                .filter(|it| source.ends_with("games.jsonl") && it.join("match.json").exists());
            if let Some(folder) = beside.or(source.is_dir().then_some(source)) {
                let file = MatchFolder::open(folder).and_then(|folder| folder.game_file());
                intake.read(
                    folder,
                    file.map_err(|error| TrainError::Unworkable(error.to_string()))?,
                )?;
            } else {
                archive::read(source, &mut |name, text| {
                    intake.read(
                        name,
                        GameFile::new(text, Setup::default()).map_err(TrainError::at(name))?,
                    )
                })?;
            }
        }
        intake.close()
    }
}

/// Where the games of every source go.
struct Intake<'a> {
    import: &'a Import,
    file: Output,
    /// The game that the file is of, once it has any.
    game: Option<&'static str>,
    records: u64,
    imported: Imported,
    warn: &'a mut dyn FnMut(&TrainError),
}

impl Intake<'_> {
    fn read(&mut self, source: &Path, file: GameFile<'_>) -> Result<(), TrainError> {
        match file.game().name() {
            Chess::NAME => self.read_games::<Chess>(source, file),
            Towers::NAME => self.read_games::<Towers>(source, file),
            other => Err(TrainError::at(source)(format!("{other} has no network to train"))),
        }
    }

    fn read_games<G: Recordable + Listed>(
        &mut self,
        source: &Path,
        file: GameFile<'_>,
    ) -> Result<(), TrainError> {
        for game in file.records::<G>().map_err(TrainError::at(source))? {
            match game {
                Ok(game) if game.start.variant_setup().pieces.is_some() => {
                    self.refuse(source, "networks know only the built-in essences")?;
                }
                Ok(game) => self.take(source, &game)?,
                Err(error @ ReadError::Game { .. }) => self.refuse(source, &error.to_string())?,
                Err(error) => return Err(TrainError::at(source)(error)),
            }
        }
        Ok(())
    }

    fn refuse(&mut self, source: &Path, cause: &str) -> Result<(), TrainError> {
        if !self.import.skips_bad_games {
            let cause = format!("{cause}\n--skip-bad-games leaves such games out");
            return Err(TrainError::at(source)(cause));
        }
        self.imported.bad += 1;
        (self.warn)(&TrainError::at(source)(cause));
        Ok(())
    }

    fn take<G: Recordable>(&mut self, source: &Path, game: &Record<G>) -> Result<(), TrainError> {
        match labels::scores(game) {
            Some((history, scores)) if scores.iter().any(Option::is_some) => {
                if let Some(other) = self.game.filter(|&name| name != G::NAME) {
                    let cause = format!("holds games of {}, and the others are {other}", G::NAME);
                    return Err(TrainError::at(source)(cause));
                }
                self.store(&history, &scores, game.result)
                    .map_err(TrainError::at(&self.import.out))?;
            }
            Some(_) => self.imported.unscored += 1,
            None => self.imported.unfinished += 1,
        }
        Ok(())
    }

    /// A packed game has a score for every move, so each unbroken stretch of scores makes one.
    fn store<G: Recordable>(
        &mut self,
        history: &History<G>,
        scores: &[Option<Score>],
        result: Option<GameResult>,
    ) -> io::Result<()> {
        if self.game.replace(G::NAME).is_none() {
            let recipe = Facts::from([(ORIGIN.0.to_owned(), ORIGIN.1.to_owned())]);
            self.file.write_all(&Header { game: G::NAME.to_owned(), recipe }.to_file_start()?)?;
        }
        let plies = history.moves().iter().zip(scores).enumerate();
        let plies =
            plies.filter_map(|(at, (&mv, &score))| Some((at, Ply::new(G::code(mv), score?))));
        let plies: Vec<_> = plies.collect();
        let stretches = plies.chunk_by(|(before, _), (at, _)| before + 1 == *at);
        for stretch in stretches.flat_map(|stretch| stretch.chunks(LONGEST_STRETCH)) {
            let start = &history.earlier()[stretch[0].0];
            let record = PackedGame {
                number: self.records,
                winner: result.and_then(GameResult::winner),
                setting: start.setting(),
                start: start.to_string(),
                plies: stretch.iter().map(|&(_, ply)| ply).collect(),
                forks: Vec::new(),
                samples: None,
            };
            self.file.write_all(&record.to_frame()?)?;
            self.records += 1;
        }
        self.imported.games += 1;
        self.imported.positions += plies.len() as u64;
        Ok(())
    }

    fn close(mut self) -> Result<Imported, TrainError> {
        let Imported { games, unfinished, unscored, bad, .. } = self.imported;
        if games == 0 {
            return Err(TrainError::Unworkable(format!(
                "no game can be learned from: {unscored} have no scores such as {{+0.35/12}}, \
                 {unfinished} are unfinished or forfeited, and {bad} cannot be read"
            )));
        }
        self.file.publish()?;
        Ok(self.imported)
    }
}
