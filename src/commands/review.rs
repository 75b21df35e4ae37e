//! `torre review`

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use torre_analysis::{DEFAULT_NODES, Language, Review, Reviewable, Reviewer, Transcript};
use torre_chess::{Letters, PgnGame};
use torre_game::output::{Cause, OutputError};
use torre_game::{Limits, Signals};

use super::review_input::{self, Games, Stream};
use super::review_output::Outputs;
use super::review_progress::Progress;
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
    /// The language of the review; by default, the locale's
    #[arg(long, value_enum, ignore_case = true)]
    lang: Option<LanguageName>,
    /// The piece letters of a game that is legal with both: R is a rook in `en`, a king in `pt`
    #[arg(long, value_enum, ignore_case = true, default_value = "en")]
    letters: LanguageName,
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
    if args.pgn.is_some() && args.pgn == args.svg {
        return Err(usage("--pgn and --svg name the same file"));
    }
    let letters = match args.letters {
        LanguageName::En => Letters::English,
        LanguageName::Pt => Letters::Portuguese,
    };
    match review_input::games(&args.input, &args.game, letters)? {
        Games::Chess(games) => Session::new(args)?.review(games),
        Games::Towers(_) if args.pgn.is_some() => Err(usage("--pgn is for chess, not Towers")),
        Games::Towers(games) => Session::new(args)?.review(games),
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
    outputs: Outputs,
    progress: Progress,
    /// The engine's warnings so far.
    said: HashSet<String>,
    refused_graphs: u64,
}

impl<'a> Session<'a> {
    fn new(args: &'a Args) -> Result<Self> {
        let outputs = Outputs::claim(
            args.pgn.as_deref(),
            args.svg.as_deref(),
            review_input::files(&args.input, &args.game),
            || review_input::pieces(&args.input, &args.game),
        )?;
        let (progress, said) = (Progress::new(), HashSet::new());
        Ok(Self { args, outputs, progress, said, refused_graphs: 0 })
    }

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
                    Err(error) if review_input::is_cut_short(&error) => {
                        return Err(error.context(format!("cannot read {name}")));
                    }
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
        if read > unreadable {
            self.outputs.finish()?;
        }
        ensure!(unreadable == 0, "{unreadable} of {read} games could not be read");
        ensure!(
            self.refused_graphs == 0,
            "{} of {read} graphs were not written",
            self.refused_graphs
        );
        Ok(())
    }

    fn write<O: Original>(
        &mut self,
        number: u64,
        game: &O,
        review: &Review<O::Game>,
    ) -> Result<()> {
        let (args, language, outputs) = (self.args, self.args.language(), &self.outputs);
        if args.pgn.is_some()
            && let Some(text) = game.annotated(review, language)
        {
            self.progress.aside(|| outputs.add_game(&text))?;
        }
        if args.svg.is_some() {
            let graph = review.graph(language);
            match self.progress.aside(|| outputs.add_graph(number, &graph)) {
                Err(error) if is_name_taken(&error) => {
                    self.refused_graphs += 1;
                    self.progress.say(&format!("error: {error}"));
                }
                written => written?,
            }
        }
        let text = if args.json {
            serde_json::to_string(&review.document(language))?
        } else if args.files_on_stdout() == 0 {
            let word = if language == Language::Portuguese { "Partida" } else { "Game" };
            format!("{word} {number}: {}", review.summary(language))
        } else {
            return Ok(());
        };
        self.progress.aside(|| outputs.print(&(text + "\n")))
    }
}

/// One name that is taken is no reason to lose the rest of a review.
fn is_name_taken(error: &anyhow::Error) -> bool {
    error.downcast_ref::<OutputError>().is_some_and(|error| !matches!(error.cause, Cause::Io(_)))
}
