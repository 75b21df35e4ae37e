//! `torre review`

use std::path::PathBuf;

use anyhow::Result;
use torre_games::for_game;
use torre_messages::Language;

use super::review_input;
use super::review_output::{Kind, Outputs};
use super::review_session::Session;
use crate::args::{EngineArgs, GameArgs, LimitArgs, language_parser, usage};

#[derive(clap::Args)]
#[command(mut_arg("position", |position| position.hide(true).conflicts_with("input")))]
pub(crate) struct Args {
    /// A PGN file, a file of Towers games, a match folder or its games.jsonl. `-` is standard input
    #[arg(value_name = "FILE.pgn")]
    pub(super) input: PathBuf,
    /// Write the games here with scores, reasons and lines. `-` is standard output
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Draw the first game's winning chances here, and the next in FILE-2.svg and so on
    #[arg(long, value_name = "FILE.svg")]
    svg: Option<PathBuf>,
    /// Review only this player's games, and end with a report on their habits
    #[arg(long, value_name = "NAME")]
    pub(super) player: Option<String>,
    /// Draw the player's accuracy from game to game here
    #[arg(long, value_name = "FILE.svg", requires = "player")]
    trend: Option<PathBuf>,
    /// Write the mistakes that have one clear answer here as puzzles: EPD for FILE.epd, else games
    #[arg(long, value_name = "FILE")]
    practice: Option<PathBuf>,
    /// Write every mistake here, as a test suite for `torre analyse`
    #[arg(long, value_name = "FILE")]
    suite: Option<PathBuf>,
    /// Keep the searches in this folder, and search no game twice [default with --player: the
    /// user's cache]
    #[arg(long, value_name = "DIR")]
    pub(super) cache: Option<PathBuf>,
    /// Search every game afresh, and keep nothing
    #[arg(long, overrides_with = "cache")]
    pub(super) no_cache: bool,
    /// Print one line of JSON for each game, and one for the report
    #[arg(long)]
    pub(super) json: bool,
    /// The language of the review; by default, the locale's
    #[arg(long, ignore_case = true, value_parser = language_parser())]
    pub(super) lang: Option<Language>,
    /// The piece letters of a game that is legal with both: R is a rook in `en`, a king in `pt`
    #[arg(long, ignore_case = true, default_value = "en", value_parser = language_parser())]
    letters: Language,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    pub(super) limits: LimitArgs,
    #[command(flatten)]
    pub(super) engine: EngineArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let files = args.files();
    let on_stdout = files.iter().filter(|(_, path)| path == "-").count();
    if on_stdout + usize::from(args.json) > 1 {
        return Err(usage("only one of --json and the files can have standard output"));
    }
    for (place, (kind, path)) in files.iter().enumerate() {
        if let Some((other, _)) = files[..place].iter().find(|(_, earlier)| earlier == path) {
            return Err(usage(format!("{} and {} name the same file", other.flag(), kind.flag())));
        }
    }
    let mut file = review_input::games(&args.input, &args.game)?;
    file.language = args.letters;
    let inputs = review_input::files(&args.input, &args.game);
    for_game!(file.game(), G => {
        let outputs = Outputs::claim::<G>(files, inputs, file.setup())?;
        Session::new(args, outputs)?.review_all(file.records::<G>().map_err(usage)?)
    })
}

impl Args {
    fn files(&self) -> Vec<(Kind, PathBuf)> {
        let extension = self.practice.as_deref().and_then(std::path::Path::extension);
        let is_epd = extension.is_some_and(|it| it.eq_ignore_ascii_case("epd"));
        let all = [
            (Kind::Games, &self.pgn),
            (Kind::Graph, &self.svg),
            (Kind::Trend, &self.trend),
            (if is_epd { Kind::PuzzleLines } else { Kind::PuzzleGames }, &self.practice),
            (Kind::Suite, &self.suite),
        ];
        all.into_iter().filter_map(|(kind, path)| Some((kind, path.clone()?))).collect()
    }
}
