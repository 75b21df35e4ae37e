//! `torre train import`

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;
use torre_train::{Import, Imported};

use super::train::Reporter;

const BAD_GAMES_SHOWN: u32 = 5;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Match folders, or PGN with scores such as {+0.35/12}: plain, .bz2, or the .tar of OpenBench
    #[arg(value_name = "GAMES", required = true)]
    sources: Vec<PathBuf>,
    /// The data file to make
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Leave out the games that cannot be read
    #[arg(long)]
    skip_bad_games: bool,
}

pub(super) fn run(args: &Args, reporter: Reporter) -> Result<()> {
    let mut import = Import::new(args.sources.clone(), args.out.clone());
    import.skips_bad_games = args.skip_bad_games;
    let mut to_show = 0..BAD_GAMES_SHOWN;
    let imported = import.run(&mut |fault| {
        if to_show.next().is_some() {
            eprintln!("warning: skipped {fault}");
        }
    })?;
    let Imported { games, positions, unfinished, unscored, bad, .. } = imported;
    let mut text = format!("{} has {positions} positions of {games} games", args.out.display());
    let left_out = [
        (unfinished, "Unfinished or forfeited"),
        (unscored, "Without scores"),
        (bad, "Unreadable"),
    ];
    for (count, reason) in left_out.into_iter().filter(|&(count, _)| count > 0) {
        write!(text, "\n{reason}, and left out: {count}")?;
    }
    reporter.print(&imported, text)
}
