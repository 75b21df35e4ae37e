//! `torre train tune`

use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use anyhow::{Context, Result};
use torre_train::Tuning;

use super::matches::stop_on_interrupt;
use super::meter::Meter;
use super::train::{DataArgs, ObjectiveArgs, Reporter};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    data: DataArgs,
    /// The table of weights to make
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Passes over the data [default: 12]
    #[arg(long, value_name = "N")]
    epochs: Option<NonZeroU32>,
    /// Thin larger data to about this many positions [default: 5000000]
    #[arg(long, value_name = "N")]
    positions: Option<NonZeroU64>,
    /// The number of threads that read the data [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Decides the order of the data
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    objective: ObjectiveArgs,
}

pub(super) fn run(args: &Args, reporter: Reporter) -> Result<()> {
    let mut tuning = Tuning::new(args.data.sources()?, args.out.clone());
    tuning.objective = args.objective.objective();
    tuning.epochs = args.epochs.unwrap_or(tuning.epochs);
    tuning.positions = args.positions.unwrap_or(tuning.positions);
    tuning.threads = args.threads.unwrap_or(tuning.threads);
    tuning.seed = args.seed;
    let (signals, mut meter) = (stop_on_interrupt()?, Meter::new());
    let tuned = tuning
        .run(&signals, &mut |done| meter.update(done, |_| format!("{:.0}%", 100.0 * done)))?;
    drop(meter);
    let tuned = tuned.context("interrupted; no weights were written")?;
    let text = format!(
        "{} has the weights. On {} positions the validation loss went from {:.6} to {:.6}",
        args.out.display(),
        tuned.positions,
        tuned.loss_before,
        tuned.loss_after
    );
    reporter.print(&tuned, text)
}
