//! `torre merge`: join the shards of a match or a data run.

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use torre_arena::{MatchFolder, merge_matches};
use torre_train::merge_data;

use super::{matches, train_generate};
use crate::args::for_discipline;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Every shard, in any order: the folders of a match, or the files of a data run
    #[arg(value_name = "SHARD", required = true)]
    shards: Vec<PathBuf>,
    /// The folder or the file to make
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let first = &args.shards[0];
    let is_match = is_folder(first)?;
    for shard in &args.shards {
        if is_folder(shard)? != is_match {
            let (shard, first) = (shard.display(), first.display());
            bail!("{shard} is foreign to {first}: a match is folders, and a data run is files");
        }
    }
    if is_match { join_match(args) } else { join_data(args) }
}

fn is_folder(path: &Path) -> Result<bool> {
    Ok(path.metadata().with_context(|| format!("cannot read {}", path.display()))?.is_dir())
}

fn join_match(args: &Args) -> Result<()> {
    let shards = args.shards.iter().map(MatchFolder::open).collect::<Result<Vec<_>, _>>()?;
    let setup = shards[0].manifest().setup()?;
    let summary = for_discipline!(&setup, None, it => merge_matches(&it, &shards, &args.out))?;
    matches::report(&summary, &args.out, false, args.json)
}

fn join_data(args: &Args) -> Result<()> {
    let harvest = merge_data(&args.shards, &args.out)?;
    let text = train_generate::describe(&args.out, harvest);
    Ok(writeln!(stdout(), "{}", if args.json { serde_json::to_string(&harvest)? } else { text })?)
}
