//! `torre match`: which player is stronger.

use std::io::{Write, stdout};
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use torre_arena::{Discipline, EloModel, Format, Match, Plan, Shard, Sprt, Summary};
use torre_game::Signals;
use torre_remote::PlayerSpec;

use super::conditions::{ConditionArgs, classify};
use super::match_progress::Progress;
use crate::args::{for_discipline, usage};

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
    /// Stop once the games show that the first player's lead is ELO0 or that it is ELO1. Error
    /// rates other than 0.05 may follow as ,ALPHA,BETA
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// What the bounds of --sprt measure. fastchess and Fishtest use normalised Elo
    #[arg(long, value_name = "MODEL", default_value = "logistic", requires = "sprt")]
    sprt_model: SprtModel,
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
    /// Keep all that outside players are sent and say in the folder's engines.log
    #[arg(long)]
    log: bool,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    conditions: ConditionArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SprtModel {
    Logistic,
    #[value(alias = "normalized")]
    Normalised,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let game = &args.conditions.game;
    let setup = game.setup()?;
    for_discipline!(&setup, game.pieces.as_deref(), discipline => play(discipline, args))
}

fn play<D: Discipline>(discipline: D, args: &Args) -> Result<()> {
    if args.shard.is_some_and(|it| !it.is_whole()) && args.sprt.is_some() && args.games.is_none() {
        return Err(usage("a shard cannot stop at an SPRT's verdict, so it needs --games"));
    }
    let (discipline, mut plan) = args.conditions.apply(discipline)?;
    args.fill(&mut plan)?;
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
    fn fill(&self, plan: &mut Plan) -> Result<()> {
        plan.players.clone_from(&self.players);
        let usual_games = if self.sprt.is_some() { SPRT_GAMES } else { Plan::USUAL_GAMES };
        plan.games = self.games.map_or(usual_games, NonZeroU32::get);
        plan.format = if self.gauntlet { Format::Gauntlet } else { Format::RoundRobin };
        let model = match self.sprt_model {
            SprtModel::Logistic => EloModel::Logistic,
            SprtModel::Normalised => EloModel::Normalised,
        };
        plan.sprt = self.sprt.map(|sprt| sprt.with_model(model)).transpose().map_err(classify)?;
        plan.keeps_log = self.log;
        plan.shard = self.shard.unwrap_or_default();
        plan.concurrency = self.concurrency;
        plan.out.clone_from(&self.out);
        Ok(())
    }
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
