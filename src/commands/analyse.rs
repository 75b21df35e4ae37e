//! `torre analyse`

use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use torre_analysis::{Analysis, Attempt, Problem, Reviewable, analyse};
use torre_chess::starts_as_pgn;
use torre_engine::{Engine, Setting};
use torre_game::text::Decoder;
use torre_game::{History, Limits, Player, Request, Signals, input};
use torre_games::for_game;
use torre_messages::Language;
use torre_remote::PlayerSpec;

use super::analyse_bot;
use super::review_input::name_of;
use crate::args::{EngineArgs, GameArgs, LimitArgs, for_discipline};

const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// Bad lines before the first good one are only counted beyond this many.
const MOST_HELD_FAULTS: usize = 100;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A test suite: one position a line, with `bm`, `am`, `dm` and `id` as in EPD. `-` is standard input
    #[arg(value_name = "FILE.epd", conflicts_with = "position")]
    suite: Option<PathBuf>,
    /// Put the suite to an outside player: the http:// address of a Towers bot, or uci:COMMAND
    #[arg(long, value_name = "PLAYER", requires = "suite", conflicts_with = "lines")]
    bot: Option<PlayerSpec>,
    /// Show this many of the best lines
    #[arg(long, visible_alias = "multipv", value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=256))]
    lines: Option<u16>,
    /// Print one line of JSON for each position
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    if let (Some(path), Some(bot)) = (&args.suite, &args.bot) {
        let limits = args.limits.or(Limits::movetime(DEFAULT_TIME));
        return for_discipline!(&args.game.setup()?, args.game.pieces.as_deref(), discipline => {
            let solve = analyse_bot::solver(&discipline, bot, limits, args.json)?;
            args.run_suite(path, &args.game.start()?, solve)
        });
    }
    for_game!(args.game.game, G => {
        let start = args.game.start::<G>()?;
        match &args.suite {
            Some(path) => args.run_suite(path, &start, args.solver()?),
            None => args.analyse(start),
        }
    })
}

/// How a player did on one position of a suite.
pub(super) struct Tried {
    /// The line to print.
    pub(super) row: String,
    /// None if the position has no answer.
    pub(super) solved: Option<bool>,
    /// The time to the solution.
    pub(super) ms: u64,
    pub(super) notice: Option<String>,
}

#[derive(Default)]
struct SuiteScore {
    positions: u64,
    unreadable: u64,
    with_answer: u64,
    solved: u64,
    solving_ms: u64,
}

impl Args {
    fn engine<G: Reviewable>(&self) -> Result<(Engine<G>, Limits)> {
        let lines = self.lines.map(|lines| Setting::MultiPv(lines.into()));
        let options =
            self.engine.options()?.with(lines.into_iter().chain([Setting::OwnBook(false)]))?;
        Ok((Engine::new(options)?, self.limits.or(Limits::movetime(DEFAULT_TIME))))
    }

    fn analyse<G: Reviewable>(&self, position: G) -> Result<()> {
        let (mut engine, limits) = self.engine()?;
        let (history, signals) = (History::new(position), Signals::default());
        let found = analyse(&mut engine, Request::new(&history, limits, &signals), &mut |_| {})?;
        if let Some(notice) = engine.notice(history.current()) {
            eprintln!("warning: {notice}");
        }
        let mut out = io::stdout();
        match history.outcome() {
            _ if self.json => writeln!(out, "{}", serde_json::to_string(&found)?)?,
            Some(outcome) if found.best.is_none() => {
                writeln!(out, "The game is over: {}", outcome.ending)?;
            }
            _ => print_lines(&found)?,
        }
        Ok(())
    }

    /// What puts a problem, and the number of its line, to Torre's own engine.
    fn solver<G: Reviewable>(&self) -> Result<impl FnMut(&Problem<G>, u64) -> Result<Tried>> {
        let (mut engine, limits) = self.engine()?;
        Ok(move |problem: &Problem<G>, number| {
            let attempt = problem.attempt(&mut engine, limits, &Signals::default())?;
            Ok(Tried {
                row: if self.json {
                    serde_json::to_string(&attempt)?
                } else {
                    row(problem, &attempt, number)
                },
                solved: attempt.solved,
                ms: attempt.solved_at.map_or(0, |effort| effort.ms),
                notice: engine.notice(&problem.position),
            })
        })
    }

    fn run_suite<G: Reviewable>(
        &self,
        path: &Path,
        variant: &G,
        mut solve: impl FnMut(&Problem<G>, u64) -> Result<Tried>,
    ) -> Result<()> {
        let (mut totals, mut last_notice, name) = (SuiteScore::default(), None, name_of(path));
        // Held until a line can be read, since a file of another kind is one error and not many.
        let mut faults = Vec::new();
        let failure = || format!("cannot read {name}");
        let text = Decoder::new(input::open(path).with_context(failure)?);
        for (line, number) in text.lines().zip(1..) {
            let line = line.with_context(failure)?;
            let line = line.trim();
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            totals.positions += 1;
            let problem = match variant.read_problem(line) {
                Ok(problem) => problem,
                Err(cause) => {
                    totals.unreadable += 1;
                    let is_pgn_tag = line.starts_with('[') && starts_as_pgn(line);
                    ensure!(
                        totals.has_read_any() || !is_pgn_tag,
                        "{name} is PGN, not a position on each line; `torre review` reads games"
                    );
                    if faults.len() < MOST_HELD_FAULTS {
                        faults.push(format!("line {number}: {cause}"));
                    }
                    if totals.has_read_any() {
                        report(&name, &mut faults);
                    }
                    continue;
                }
            };
            report(&name, &mut faults);
            let Tried { row, solved, ms, notice } = solve(&problem, number)?;
            let notice = notice.filter(|it| last_notice.replace(it.clone()).as_ref() != Some(it));
            for warning in problem.warnings.iter().cloned().chain(notice) {
                eprintln!("warning: {name}, line {number}: {warning}");
            }
            totals.add(solved, ms);
            writeln!(io::stdout(), "{row}")?;
        }
        if let Some(first) = faults.first() {
            bail!("{name} holds no position that can be read; {first}");
        }
        match totals.score() {
            Some(score) if self.json => eprintln!("{score}"),
            Some(score) => writeln!(io::stdout(), "{score}")?,
            None => {}
        }
        ensure!(totals.positions > 0, "{name} holds no position");
        ensure!(
            totals.unreadable == 0,
            "{} of {} lines could not be read",
            totals.unreadable,
            totals.positions
        );
        Ok(())
    }
}

fn report(name: &str, faults: &mut Vec<String>) {
    for fault in faults.drain(..) {
        eprintln!("error: {name}, {fault}");
    }
}

impl SuiteScore {
    fn has_read_any(&self) -> bool {
        self.positions > self.unreadable
    }

    fn add(&mut self, solved: Option<bool>, ms: u64) {
        self.with_answer += u64::from(solved.is_some());
        if solved == Some(true) {
            self.solved += 1;
            self.solving_ms += ms;
        }
    }

    fn score(&self) -> Option<String> {
        let mean =
            self.solving_ms.checked_div(self.solved).map(|ms| format!(", in a mean of {ms} ms"));
        let score =
            format!("Solved {} of {}{}", self.solved, self.with_answer, mean.unwrap_or_default());
        (self.with_answer > 0).then_some(score)
    }
}

fn print_lines(found: &Analysis) -> io::Result<()> {
    let mut out = io::stdout();
    for line in &found.lines {
        writeln!(out, "{:>7}  {}", line.score, line.san.join(" "))?;
    }
    let hits = if found.tbhits > 0 { format!(", {} tbhits", found.tbhits) } else { String::new() };
    writeln!(out, "Depth {}, {} nodes{hits}, {} ms", found.depth, found.nodes, found.ms)
}

fn row<G: Reviewable>(problem: &Problem<G>, attempt: &Attempt, number: u64) -> String {
    let verdict = match (attempt.solved_at, attempt.solved) {
        (Some(at), _) => {
            format!("solved in {} ms, at depth {} and {} nodes", at.ms, at.depth, at.nodes)
        }
        (None, Some(_)) => failure(problem),
        (None, None) => format!("depth {}", attempt.analysis.depth),
    };
    let found = attempt.analysis.lines[0].san.first().map_or("(none)", String::as_str);
    format!("{:<16} {found:<8}{:>7}  {verdict}", name(problem, number), attempt.analysis.score)
}

pub(super) fn name<G: Reviewable>(problem: &Problem<G>, number: u64) -> String {
    problem.id.as_ref().map_or(format!("line {number}"), |id| id.replace(char::is_control, " "))
}

/// `FAILED`, and what was asked for.
pub(super) fn failure<G: Reviewable>(problem: &Problem<G>) -> String {
    let written = |label: &str, moves: &[G::Move]| {
        let texts: Vec<_> = moves
            .iter()
            .map(|&mv| problem.position.write_move(mv, Language::ENGLISH.letters()))
            .collect();
        if texts.is_empty() { String::new() } else { format!("; {label} {}", texts.join(" ")) }
    };
    let mate = problem.mate.map(|moves| format!("; dm {moves}")).unwrap_or_default();
    format!("FAILED{}{}{mate}", written("bm", &problem.best), written("am", &problem.avoid))
}
