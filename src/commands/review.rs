//! `torre review`

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use torre_analysis::{DEFAULT_NODES, Language, Review, Reviewable, Reviewer, Transcript};
use torre_chess::{Letters, PgnGame};
use torre_game::{Limits, Signals};

use super::review_input::{self, Games, Stream};
use super::review_output::{Guard, Progress, numbered};
use crate::args::{EngineArgs, GameArgs, LimitArgs, usage};

/// Games in memory for each thread: enough that few threads wait at the end of a batch.
const GAMES_A_THREAD: usize = 2;

#[derive(clap::Args)]
#[command(mut_arg("position", |position| position.hide(true).conflicts_with("input")))]
pub(crate) struct Args {
    /// A PGN file, a match folder or its games.jsonl. `-` is standard input
    #[arg(value_name = "FILE.pgn")]
    input: PathBuf,
    /// Write the games here with scores, reasons and better lines. `-` is standard output
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Draw the first game's winning chances here, and the next in FILE-2.svg and so on
    #[arg(long, value_name = "FILE.svg")]
    svg: Option<PathBuf>,
    /// Print one line of JSON for each game
    #[arg(long)]
    json: bool,
    /// The language of the review; by default, the locale's. `pt` also reads R as the king
    #[arg(long, value_enum, ignore_case = true)]
    lang: Option<LanguageName>,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum LanguageName {
    En,
    Pt,
}

/// A game as its file had it.
trait Original {
    type Game: Reviewable;

    fn transcript(&self) -> Transcript<Self::Game>;

    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }

    /// The game as PGN with `review` in it, if it has such a form.
    fn annotated(&self, _review: &Review<Self::Game>, _: Language) -> Option<String> {
        None
    }
}

impl Original for PgnGame {
    type Game = torre_chess::Position;

    fn transcript(&self) -> Transcript<Self::Game> {
        self.into()
    }

    fn warnings(&self) -> Vec<String> {
        self.warnings.iter().map(ToString::to_string).collect()
    }

    fn annotated(&self, review: &Review<Self::Game>, language: Language) -> Option<String> {
        let mut game = self.clone();
        review.annotate(&mut game, language);
        Some(game.to_string())
    }
}

impl Original for Transcript<torre_towers::Position> {
    type Game = torre_towers::Position;

    fn transcript(&self) -> Self {
        self.clone()
    }
}

pub(crate) fn run(args: &Args) -> Result<()> {
    if args.files_on_stdout() + usize::from(args.json) > 1 {
        return Err(usage("only one of --json, --pgn and --svg can have standard output"));
    }
    let guard = Guard::over(&args.input, args.game.pieces.as_deref());
    args.pgn.iter().chain(&args.svg).try_for_each(|path| guard.check(path))?;
    let letters =
        if args.lang == Some(LanguageName::Pt) { Letters::Portuguese } else { Letters::English };
    let session =
        Session { args, guard, pgn: None, progress: Progress::new(), said: HashSet::new() };
    match review_input::games(&args.input, &args.game, letters)? {
        Games::Chess(games) => session.review(games),
        Games::Towers(_) if args.pgn.is_some() => Err(usage("--pgn is for chess, not Towers")),
        Games::Towers(games) => session.review(games),
    }
}

impl Args {
    fn files_on_stdout(&self) -> usize {
        self.pgn.iter().chain(&self.svg).filter(|path| path.as_os_str() == "-").count()
    }

    fn language(&self) -> Language {
        let is_local =
            || torre_protocol::Language::of_locale() == torre_protocol::Language::Portuguese;
        let is_portuguese = self.lang.map_or_else(is_local, |name| name == LanguageName::Pt);
        if is_portuguese { Language::Portuguese } else { Language::English }
    }
}

struct Session<'a> {
    args: &'a Args,
    guard: Guard,
    /// Created for the first game, so that a run that reads none destroys no earlier result.
    pgn: Option<Box<dyn Write>>,
    progress: Progress,
    /// The engine's warnings so far.
    said: HashSet<String>,
}

impl Session<'_> {
    fn review<O: Original>(mut self, games: Stream<'_, O>) -> Result<()> {
        let (args, name) = (self.args, review_input::name_of(&self.args.input));
        let (options, limits) =
            (args.engine.options()?, args.limits.or(Limits::nodes(DEFAULT_NODES)));
        let reviewer = Reviewer::new(options.clone(), limits, args.engine.threads)?;
        let (mut games, mut read, mut unreadable) = (games.peekable(), 0, 0);
        while games.peek().is_some() {
            let mut batch = Vec::new();
            for game in games.by_ref().take(GAMES_A_THREAD * reviewer.threads()) {
                read += 1;
                match game {
                    Ok(game) => batch.push(game),
                    Err(error) => {
                        unreadable += 1;
                        self.progress.say(&format!("error: {name}: {error:#}"));
                    }
                }
            }
            let transcripts: Vec<_> = batch.iter().map(|(_, game)| game.transcript()).collect();
            self.progress.expect(transcripts.iter().map(Transcript::plies).sum(), read);
            let reviews = reviewer
                .review_all(&transcripts, &Signals::default(), &|| self.progress.count_move());
            for ((number, game), review) in batch.iter().zip(reviews?) {
                let notice = torre_engine::Playable::notice(&review.end, &options);
                let notice = notice.filter(|notice| self.said.insert(notice.clone()));
                for warning in game.warnings().into_iter().chain(notice) {
                    self.progress.say(&format!("warning: {name}: game {number}: {warning}"));
                }
                self.write(*number, game, &review)?;
            }
        }
        ensure!(read > 0, "{name} holds no game");
        ensure!(unreadable == 0, "{unreadable} of {read} games could not be read");
        Ok(())
    }

    fn write<O: Original>(
        &mut self,
        number: u64,
        game: &O,
        review: &Review<O::Game>,
    ) -> Result<()> {
        let (args, language) = (self.args, self.args.language());
        if let Some(path) = &args.pgn
            && let Some(text) = game.annotated(review, language)
        {
            let mut file = match self.pgn.take() {
                Some(file) => file,
                None => self.guard.create(path).inspect(|_| self.guard.keep(path))?,
            };
            self.put(&mut file, &text)
                .with_context(|| format!("cannot write {}", path.display()))?;
            self.pgn = Some(file);
        }
        if let Some(path) = args.svg.as_ref().map(|path| numbered(path, number)) {
            let written = self.put(&mut self.guard.create(&path)?, &review.graph(language));
            written.with_context(|| format!("cannot write {}", path.display()))?;
        }
        if args.json {
            self.put(
                &mut io::stdout(),
                &(serde_json::to_string(&review.document(language))? + "\n"),
            )?;
        } else if args.files_on_stdout() == 0 {
            let word = if language == Language::Portuguese { "Partida" } else { "Game" };
            self.put(
                &mut io::stdout(),
                &format!("{word} {number}: {}\n", review.summary(language)),
            )?;
        }
        Ok(())
    }

    fn put(&self, output: &mut dyn Write, text: &str) -> io::Result<()> {
        self.progress.aside(|| output.write_all(text.as_bytes()))
    }
}
