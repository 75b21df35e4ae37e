//! `torre review`

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, bail, ensure};
use torre_analysis::{DEFAULT_NODES, Review, Reviewable, Reviewer};
use torre_game::output::{Cause, OutputError};
use torre_game::{Limits, ReadError, Record, Signals};
use torre_games::{Records, for_game};
use torre_messages::{Language, tr};

use super::meter::Meter;
use super::review_input;
use super::review_output::Outputs;
use crate::args::{EngineArgs, GameArgs, LimitArgs, language_parser, usage};

/// Games in memory for each thread: enough that few threads wait at the end of a batch.
const GAMES_A_THREAD: usize = 2;

#[derive(clap::Args)]
#[command(mut_arg("position", |position| position.hide(true).conflicts_with("input")))]
pub(crate) struct Args {
    /// A PGN file, a file of Towers games, a match folder or its games.jsonl. `-` is standard input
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
    #[arg(long, ignore_case = true, value_parser = language_parser())]
    lang: Option<Language>,
    /// The piece letters of a game that is legal with both: R is a rook in `en`, a king in `pt`
    #[arg(long, ignore_case = true, default_value = "en", value_parser = language_parser())]
    letters: Language,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    if args.files_on_stdout() + usize::from(args.json) > 1 {
        return Err(usage("only one of --json, --pgn and --svg can have standard output"));
    }
    if args.pgn.is_some() && args.pgn == args.svg {
        return Err(usage("--pgn and --svg name the same file"));
    }
    let mut file = review_input::games(&args.input, &args.game)?;
    file.language = args.letters;
    let inputs = review_input::files(&args.input, &args.game);
    let (pgn, svg) = (args.pgn.as_deref(), args.svg.as_deref());
    for_game!(file.game(), G => {
        let outputs = Outputs::claim::<G>(pgn, svg, inputs, file.setup())?;
        let (meter, said) = (Meter::brisk(), HashSet::new());
        let session = Session { args, outputs, meter, said, refused_graphs: 0 };
        session.review_all(file.records::<G>().map_err(usage)?)
    })
}

impl Args {
    fn files_on_stdout(&self) -> usize {
        self.pgn.iter().chain(&self.svg).filter(|path| path.as_os_str() == "-").count()
    }
}

struct Session<'a> {
    args: &'a Args,
    outputs: Outputs,
    meter: Meter,
    /// The engine's warnings so far.
    said: HashSet<String>,
    refused_graphs: u64,
}

impl Session<'_> {
    fn review_all<G: Reviewable>(mut self, games: Records<'_, G>) -> Result<()> {
        let (args, name) = (self.args, review_input::name_of(&self.args.input));
        let (options, limits) =
            (args.engine.options()?, args.limits.or(Limits::nodes(DEFAULT_NODES)));
        let reviewer = Reviewer::new(options.clone(), limits, args.engine.threads)?;
        let (mut games, mut read, mut unreadable) = (games.peekable(), 0, 0);
        // A file streams, so the number of moves grows as it is read.
        let (judged, mut moves) = (AtomicUsize::new(0), 0);
        while games.peek().is_some() {
            let (mut batch, mut numbers) = (Vec::new(), Vec::new());
            for game in games.by_ref().take(GAMES_A_THREAD * reviewer.threads()) {
                read += 1;
                match game {
                    Ok(game) => {
                        // A match's games are recorded as they end, and keep the numbers that it gave them.
                        let round = game.tags.get("Round").filter(|_| args.input.is_dir());
                        numbers.push(round.and_then(|it| it.parse().ok()).unwrap_or(read));
                        batch.push(game);
                    }
                    Err(error @ ReadError::Game { .. }) => {
                        unreadable += 1;
                        self.meter.say(&format!("error: {name}: {error}"));
                    }
                    Err(error) => bail!("cannot read {name}: {error}"),
                }
            }
            moves += batch.iter().map(|it| it.main_line.moves.len()).sum::<usize>();
            let reviews = reviewer.review_all(&batch, &Signals::default(), &|| {
                let done = judged.fetch_add(1, Ordering::Relaxed) + 1;
                self.meter.show(done as f64 / moves as f64, || {
                    format!("{done}/{moves} moves, up to game {read}")
                });
            });
            for ((game, number), review) in batch.into_iter().zip(numbers).zip(reviews?) {
                let notice = review.end.notice(&options);
                let notice = notice.filter(|notice| self.said.insert(notice.clone()));
                for warning in game.warnings.iter().chain(&notice) {
                    self.meter.say(&format!("warning: {name}: game {number}: {warning}"));
                }
                self.write(number, game, &review)?;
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

    fn write<G: Reviewable>(
        &mut self,
        number: u64,
        mut game: Record<G>,
        review: &Review<G>,
    ) -> Result<()> {
        let (args, language, outputs) =
            (self.args, self.args.lang.unwrap_or_else(Language::of_locale), &self.outputs);
        if args.pgn.is_some() {
            review.annotate(&mut game, language);
            self.meter.aside(|| outputs.add_game(&G::write_record(&game)))?;
        }
        if args.svg.is_some() {
            let graph = review.graph(language);
            match self.meter.aside(|| outputs.add_graph(number, &graph)) {
                Err(error) if is_name_taken(&error) => {
                    self.refused_graphs += 1;
                    self.meter.say(&format!("error: {error}"));
                }
                written => written?,
            }
        }
        let text = if args.json {
            serde_json::to_string(&review.document(language))?
        } else if args.files_on_stdout() == 0 {
            format!("{}: {}", tr!(language, game_number, number), review.summary(language))
        } else {
            return Ok(());
        };
        self.meter.aside(|| outputs.print(&(text + "\n")))
    }
}

/// One name that is taken is no reason to lose the rest of a review.
fn is_name_taken(error: &anyhow::Error) -> bool {
    error.downcast_ref::<OutputError>().is_some_and(|error| !matches!(error.cause, Cause::Io(_)))
}
