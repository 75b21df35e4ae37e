//! `torre train rated`

use std::fmt::Write;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use anyhow::{Result, bail};
use torre_engine::read_rated_network;
use torre_train::{Agreement, GameCounts, RatedFitting, RatedProgress};

use super::matches::stop_on_interrupt;
use super::meter::Meter;
use super::train::Reporter;

const BAD_GAMES_SHOWN: u32 = 5;

#[derive(clap::Args)]
pub(super) struct Args {
    /// PGN with WhiteElo and BlackElo, plain or packed. Every 50th game is kept aside
    #[arg(value_name = "GAMES", required = true)]
    #[expect(clippy::doc_markdown, reason = "it is shown as help")]
    sources: Vec<PathBuf>,
    /// The network to make, which the option `RatedFile` takes
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Start from this network [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Start from random weights, which takes 100,000 games or more
    #[arg(long, conflicts_with = "from")]
    fresh: bool,
    /// How often to learn each move
    #[arg(long, value_name = "N", default_value = "2")]
    epochs: NonZeroU32,
    /// The learning rate at the start [default: 0.0005, or 0.003 with --fresh]
    #[arg(long, value_name = "RATE", value_parser = rate)]
    learning_rate: Option<f32>,
    /// Leave out the games that cannot be read
    #[arg(long)]
    skip_bad_games: bool,
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// What fixes the order of the games, and the random weights
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

fn rate(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|rate| (0.0..=0.1).contains(rate)).ok_or("expected 0 to 0.1")
}

impl Args {
    fn fitting(&self) -> Result<RatedFitting> {
        let mut fitting = RatedFitting::new(self.sources.clone(), self.out.clone());
        if !self.fresh {
            fitting.start = Some(read_rated_network(self.from.as_deref())?);
            fitting.learning_rate = RatedFitting::REFINING_RATE;
        }
        fitting.learning_rate = self.learning_rate.unwrap_or(fitting.learning_rate);
        fitting.threads = self.threads.unwrap_or(fitting.threads);
        (fitting.epochs, fitting.seed) = (self.epochs, self.seed);
        fitting.skips_bad_games = self.skip_bad_games;
        Ok(fitting)
    }
}

pub(super) fn run(args: &Args, reporter: Reporter) -> Result<()> {
    let (fitting, signals, mut meter) = (args.fitting()?, stop_on_interrupt()?, Meter::new());
    let mut to_show = 0..BAD_GAMES_SHOWN;
    let fitted = fitting.run(&signals, &mut |progress| match progress {
        RatedProgress::Skipped(fault) if to_show.next().is_some() => {
            meter.say(&format!("warning: skipped {fault}"));
        }
        RatedProgress::Read(counts) => meter.say(&describe_games(counts)),
        RatedProgress::Learned(done, agreement) => {
            meter.update(done, |_| format!("{:.0}%: {}", 100.0 * done, describe(agreement)));
        }
        _ => {}
    })?;
    drop(meter);
    if !fitted.is_finished {
        bail!("interrupted; --from {} goes on", fitting.partial_path().display());
    }
    let mut text = format!("{} has the network", args.out.display());
    for (when, agreement) in [("before", fitted.before), ("after", fitted.after)] {
        if let Some(agreement) = agreement {
            let (moves, figures) = (agreement.moves, describe(agreement));
            write!(text, "\nOn {moves} moves kept aside, {when}: {figures}")?;
        }
    }
    reporter.print(&fitted, text)
}

fn describe_games(GameCounts { learned, kept_aside, unrated, bad, .. }: GameCounts) -> String {
    format!(
        "Games: {learned} to learn from, {kept_aside} kept aside, \
         {unrated} not rated orthodox chess, {bad} unreadable"
    )
}

fn describe(Agreement { matched, loss, .. }: Agreement) -> String {
    format!("{:.1}% foretold, loss {loss:.3}", 100.0 * matched)
}
