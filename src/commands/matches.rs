//! `torre match`: which player is stronger.

use std::io::{Read, Write, stdout};
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use torre_arena::{ArenaError, ResignRule, Shard, Sprt, Summary};
use torre_arena::{Discipline, DrawRule, Format, Match, Openings, Plan};
use torre_game::{Limits, Signals, TimeControl};
use torre_remote::PlayerSpec;

use super::match_progress::Progress;
use crate::args::{GameArgs, LimitArgs, for_discipline, usage};

/// An SPRT ends by itself, so its match needs only a distant limit.
const SPRT_GAMES: u32 = 100_000;
/// Where a match that names no folder gets one.
const USUAL_PARENT: &str = "matches";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Two or more of: ensemble, basic, rated, montecarlo, mcts, random, minimax2, uci:COMMAND or an
    /// http:// address. Each may be followed by ,Option=Value pairs, among them name=, tc=,
    /// movetime=, nodes= and depth=
    #[arg(value_name = "PLAYER", required = true, num_args = 1..)]
    players: Vec<PlayerSpec>,
    /// Games for each two players that meet [default: 100, or 100000 with --sprt]
    #[arg(long, value_name = "N")]
    games: Option<NonZeroU32>,
    /// Let only the first player meet the others, in place of a round robin
    #[arg(long)]
    gauntlet: bool,
    /// A clock for each player, such as 10+0.1, 1:30+1 or 40/60. With no limit at all, a move
    /// takes 100 ms
    #[arg(long, value_name = "SECONDS+INCREMENT")]
    tc: Option<TimeControl>,
    /// Stop once the games show that the first player's lead is ELO0 or that it is ELO1. Error
    /// rates other than 0.05 may follow as ,ALPHA,BETA
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Games to play at once
    #[arg(long, value_name = "N", default_value = "1")]
    concurrency: NonZeroUsize,
    /// The folder for the games, the results and the plot. The same command resumes there
    /// [default: a new one in ./matches]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Play only part I of N, from 1, so that machines can share a match. `merge` joins the folders
    #[arg(long, value_name = "I/N", requires = "out")]
    shard: Option<Shard>,
    /// The threads of each player that does not set its own
    #[arg(long, value_name = "N", default_value = "1")]
    threads: NonZeroUsize,
    /// The seed of the openings, the armies and the players' random choices
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    openings: OpeningArgs,
    #[command(flatten)]
    endings: EndingArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Openings")]
struct OpeningArgs {
    /// Start positions, one a line, or a file of games [default: random openings]
    #[arg(long, value_name = "FILE", conflicts_with = "position")]
    openings: Option<PathBuf>,
    /// Leave out the lines of the openings that cannot be played
    #[arg(long, requires = "openings")]
    skip_bad_openings: bool,
    /// Random moves before the players take over [default: a few, or none after a given position]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=200))]
    random_plies: Option<u32>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Ending games")]
struct EndingArgs {
    /// Call a game won once both players have seen a lead of SCORE centipawns for MOVES moves
    #[arg(long, value_name = "SCORE,MOVES")]
    resign: Option<ResignRule>,
    /// Call a game drawn once both scores have stayed within SCORE centipawns of level for MOVES
    /// moves, but not before move AFTER (34)
    #[arg(long, value_name = "SCORE,MOVES[,AFTER]")]
    draw: Option<DrawRule>,
    /// Call a game drawn at this length [default: 600 in chess]
    #[arg(long, value_name = "N")]
    max_plies: Option<NonZeroU32>,
    /// How far a player may overstep its time [default: 100 on a clock, 1000 with --movetime]
    #[arg(long, value_name = "MS")]
    time_margin: Option<u32>,
    /// The longest wait for an outside player's move [default: 30 for a UCI engine with no time
    /// limit, 5 for an HTTP bot]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    reply_limit: Option<Duration>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds, from 0.001 to 1000000")
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let setup = args.game.setup()?;
    for_discipline!(&setup, args.game.pieces.as_deref(), discipline => play(discipline, args))
}

fn play<D: Discipline>(discipline: D, args: &Args) -> Result<()> {
    let mut plan = args.plan();
    if !plan.shard.is_whole() && args.sprt.is_some() && args.games.is_none() {
        return Err(usage("a shard cannot stop at an SPRT's verdict, so it needs --games"));
    }
    plan.openings = args.read_openings(&discipline)?;
    let classify = |error: ArenaError| if error.is_usage() { usage(error) } else { error.into() };
    let mut event = Match::new(discipline, plan).map_err(classify)?;
    let folder = if let Some(path) = &args.out {
        path.clone()
    } else {
        let path = event.keep_under(Path::new(USUAL_PARENT));
        let path = path.context("the games need a folder; name one with --out")?;
        eprintln!("Keeping the games in {}", path.display());
        path
    };
    let signals = stop_on_interrupt()?;
    let mut progress = Progress::new();
    let summary =
        event.run(&signals, &mut |scoreboard, record| progress.update(scoreboard, record))?;
    drop(progress);
    report(&summary, &folder, args.out.is_none(), args.json)
}

impl Args {
    fn plan(&self) -> Plan {
        let mut plan = Plan::new(self.players.clone());
        let usual_games = if self.sprt.is_some() { SPRT_GAMES } else { Plan::USUAL_GAMES };
        plan.games = self.games.map_or(usual_games, NonZeroU32::get);
        plan.format = if self.gauntlet { Format::Gauntlet } else { Format::RoundRobin };
        plan.pace.clock = self.tc;
        let limits = self.limits.or(Limits::default());
        plan.pace.movetime = limits.movetime;
        plan.pace.nodes = limits.nodes;
        plan.pace.depth = limits.depth;
        plan.threads = self.threads;
        plan.seed = self.seed;
        plan.timeouts.time_margin =
            self.endings.time_margin.map(u64::from).map(Duration::from_millis);
        plan.timeouts.reply_limit = self.endings.reply_limit;
        plan.random_plies = self.openings.random_plies;
        plan.max_plies = self.endings.max_plies.map(NonZeroU32::get);
        plan.resign = self.endings.resign;
        plan.draw = self.endings.draw;
        plan.sprt = self.sprt;
        plan.shard = self.shard.unwrap_or_default();
        plan.concurrency = self.concurrency;
        plan.out.clone_from(&self.out);
        plan.release = format!("{} at {}", env!("CARGO_PKG_VERSION"), env!("TORRE_COMMIT"));
        plan
    }

    fn read_openings(&self, discipline: &impl Discipline) -> Result<Openings> {
        let (source, bytes) = match (&self.openings.openings, &self.game.position) {
            (Some(path), _) => (path.display().to_string(), read(path)?),
            (None, Some(position)) => ("--position".to_owned(), position.clone().into_bytes()),
            (None, None) => return Ok(Openings::default()),
        };
        let openings =
            Openings::read(discipline, &source, &bytes, self.openings.skip_bad_openings)?;
        for fault in openings.skipped() {
            eprintln!("warning: skipped {fault}");
        }
        let (skipped, kept) = (openings.skipped_count(), openings.count());
        if skipped > openings.skipped().len() {
            eprintln!("warning: skipped {skipped} lines in all, and kept {kept}");
        }
        Ok(openings)
    }
}

/// A file of openings, or enough of it to show that it is too large.
fn read(path: &Path) -> Result<Vec<u8>> {
    let failure = || format!("cannot read {}", path.display());
    let source = torre_game::input::open(path).with_context(failure)?;
    let mut bytes = Vec::new();
    source.take(Openings::LARGEST_FILE as u64 + 1).read_to_end(&mut bytes).with_context(failure)?;
    Ok(bytes)
}

/// The first Ctrl-C ends the run in good order, and a second ends it at once. Neither loses a game.
/// A hang-up is left alone, so that a match under `nohup` goes on.
pub(super) fn stop_on_interrupt() -> Result<Arc<Signals>> {
    const GLANCE: Duration = Duration::from_millis(20);
    let is_interrupted = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_shutdown(signal, 1, Arc::clone(&is_interrupted))?;
        flag::register(signal, Arc::clone(&is_interrupted))?;
    }
    let signals = Arc::new(Signals::default());
    let to_stop = Arc::clone(&signals);
    thread::spawn(move || {
        while !is_interrupted.load(Ordering::Relaxed) {
            thread::sleep(GLANCE);
        }
        to_stop.stop();
    });
    Ok(signals)
}

/// The match is kept in `path`, which `is_chosen` by Torre unless the user named it with `--out`.
pub(super) fn report(summary: &Summary, path: &Path, is_chosen: bool, json: bool) -> Result<()> {
    #[derive(serde::Serialize)]
    struct Report<'a> {
        #[serde(flatten)]
        summary: &'a Summary,
        #[serde(skip_serializing_if = "Option::is_none")]
        folder: Option<&'a Path>,
    }
    let chosen = is_chosen.then_some(path);
    let whereabouts = format!("The games, results and plot are in {}", path.display());
    if json {
        writeln!(stdout(), "{}", serde_json::to_string(&Report { summary, folder: chosen })?)?;
        eprintln!("{whereabouts}");
    } else {
        writeln!(stdout(), "\n{summary}{whereabouts}")?;
    }
    if !summary.finished {
        let flag = chosen.map_or(String::new(), |path| format!(" with --out {}", path.display()));
        bail!("interrupted after {} games; the same command{flag} resumes", summary.games);
    }
    Ok(())
}
