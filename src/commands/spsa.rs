//! `torre spsa`: tuning a player's numeric options by games.

use std::io::{Read, Write, stdout};
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::thread::available_parallelism;

use anyhow::{Context, Result, bail};
use serde_json::json;
use torre_arena::{Discipline, Parameter, Tune, TuneState, Wanted};
use torre_game::{input, text};
use torre_remote::{Pace, PlayerSpec};

use super::conditions::{ConditionArgs, classify};
use super::matches::stop_on_interrupt;
use super::meter::Meter;
use crate::args::for_discipline;

/// Where a tune that names no folder gets one.
const USUAL_PARENT: &str = "tunes";
const USUAL_CLOCK: &str = "2+0.02";
const FORFEITS_SHOWN: u64 = 20;
const LARGEST_LIST: u64 = 16 << 20;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// ensemble, basic, mcts or uci:COMMAND, followed by any ,Option=Value pairs
    player: PlayerSpec,
    /// The options to tune, in the ranges that the player gives them. `null_*` stands for all that
    /// start so [default: every number of the built-in chess search]
    #[arg(long, value_name = "NAME,…", value_delimiter = ',')]
    tune: Vec<String>,
    /// The options to tune, one a line: `name, int, value, min, max, c_end, r_end`
    #[arg(long, value_name = "FILE", conflicts_with = "tune")]
    parameters: Option<PathBuf>,
    /// The length of the tune, which also sets how its steps shrink
    #[arg(long, value_name = "N", default_value = "10000")]
    games: NonZeroU32,
    /// Games to play at once [default: as many as the cores hold]
    #[arg(long, value_name = "N")]
    concurrency: Option<NonZeroUsize>,
    /// The folder for the tuned parameters and the plot. The same command resumes there
    /// [default: a new one in ./tunes]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    conditions: ConditionArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let game = &args.conditions.game;
    let setup = game.setup()?;
    for_discipline!(&setup, game.pieces.as_deref(), discipline => args.tune(discipline))
}

impl Args {
    fn tune<D: Discipline>(&self, discipline: D) -> Result<()> {
        let (discipline, mut plan) = self.conditions.apply(discipline)?;
        if plan.pace == Pace::default() {
            plan.pace.clock = Some(USUAL_CLOCK.parse()?);
        }
        let boards = available_parallelism().map_or(1, NonZeroUsize::get) / plan.threads;
        let boards = NonZeroUsize::new(boards).unwrap_or(NonZeroUsize::MIN);
        (plan.games, plan.concurrency) = (self.games.get(), self.concurrency.unwrap_or(boards));
        plan.out.clone_from(&self.out);
        let mut tune =
            Tune::new(discipline, &self.player, self.wanted()?, plan).map_err(classify)?;
        let folder = if let Some(path) = &self.out {
            path.clone()
        } else {
            let path = tune.keep_under(Path::new(USUAL_PARENT));
            let path = path.context("the tune needs a folder; name one with --out")?;
            eprintln!("Keeping the tune in {}", path.display());
            path
        };
        let (signals, mut meter) = (stop_on_interrupt()?, Meter::new());
        let mut is_first = true;
        let state = tune.run(&signals, &mut |state, forfeits| {
            if std::mem::take(&mut is_first) {
                let (count, left) = (state.parameters().len(), state.total() - state.games());
                meter.say(&format!("Tuning {count} of the player's options; {left} games to play"));
            }
            for reason in forfeits.iter().filter(|_| state.forfeits() <= FORFEITS_SHOWN) {
                meter.say(&format!("warning: a game is forfeited: the player {reason}"));
            }
            meter.update(state.games() as f64 / state.total() as f64, |_| status(state));
        })?;
        drop(meter);
        self.report(&state, &folder)
    }

    fn wanted(&self) -> Result<Wanted> {
        let Some(path) = &self.parameters else {
            let names = Some(self.tune.clone()).filter(|names| !names.is_empty());
            return Ok(names.map_or(Wanted::Search, Wanted::Named));
        };
        let (source, mut bytes) = (path.display().to_string(), Vec::new());
        input::open(path)
            .and_then(|file| file.take(LARGEST_LIST).read_to_end(&mut bytes))
            .with_context(|| format!("cannot read {source}"))?;
        Ok(Wanted::Listed(Parameter::read_list(&source, &text::decode(&bytes))?))
    }

    fn report(&self, state: &TuneState, folder: &Path) -> Result<()> {
        let (games, forfeits) = (state.games(), state.forfeits());
        let (player, finished) =
            (self.player.with_options(&state.options()), games == state.total());
        if self.json {
            let result = json!({
                "games": games,
                "finished": finished,
                "forfeits": forfeits,
                "parameters": state.parameters(),
                "player": player.to_string(),
                "folder": folder.to_string_lossy(),
            });
            writeln!(stdout(), "{result}")?;
        } else {
            writeln!(
                stdout(),
                "\n{state}{games} games, {forfeits} forfeited. The parameters and the plot are in {}\n\
                 Only a match can show that the tuned player is stronger:\n{player}",
                folder.display()
            )?;
        }
        if !finished {
            let flag = format!(" with --out {}", folder.display());
            let flag = if self.out.is_none() { flag.as_str() } else { "" };
            bail!("interrupted after {games} games; the same command{flag} resumes");
        }
        Ok(())
    }
}

/// The games so far, and the parameters that have moved furthest.
fn status(state: &TuneState) -> String {
    let places = state.by_drift().into_iter().take(2);
    let moved = places.map(|place| {
        let (start, now) = (&state.start()[place], &state.parameters()[place]);
        format!("{} {} to {:.1}", now.name, start.value, now.value)
    });
    format!("{}/{}  {}", state.games(), state.total(), moved.collect::<Vec<_>>().join(", "))
}
