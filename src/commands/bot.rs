//! `torre bot`: the Towers tournament bot.

use std::io::{Write, stderr};
use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::{Context, Result};
use torre_engine::{Options, Setting};
use torre_server::{Bot, BotSettings, Shutdown};

use crate::args::{EngineArgs, usage};

/// A small host often reports every core of the machine that it shares.
const MOST_THREADS_UNASKED: usize = 4;
/// The tournament's 5 s, less some time for the network.
const LONGEST_SAFE_MOVETIME: u32 = 4_500;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, env = "HOST", default_value = "127.0.0.1")]
    host: String,
    /// The port to listen on; 0 takes any free one
    #[arg(long, env = "PORT", default_value_t = 8000)]
    port: u16,
    /// The time for each answer, counted from the request's arrival
    #[arg(long, value_name = "MS", default_value_t = 2000)]
    movetime: u32,
    /// The size of the hash table that all games share
    #[arg(long, value_name = "MIB", default_value_t = 64)]
    hash: usize,
    /// Accepted so that all Towers commands can be written alike
    #[arg(long, value_parser = ["towers"], hide = true)]
    game: Option<String>,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let mut settings = BotSettings::default();
    settings.options = args.options()?;
    settings.movetime = Duration::from_millis(args.movetime.into());
    let bot = Bot::bind((&args.host, args.port), settings)?;

    let shutdown = Shutdown::default();
    let signal = shutdown.clone();
    ctrlc::set_handler(move || signal.request()).context("cannot listen for SIGTERM and Ctrl-C")?;
    // A bot whose log is closed can still play.
    let _ = writeln!(stderr(), "listening on http://{}/move", bot.address());
    if args.movetime > LONGEST_SAFE_MOVETIME {
        let _ = writeln!(stderr(), "warning: in the tournament, a reply later than 5000 ms loses");
    }
    Ok(bot.serve(&shutdown, stderr())?)
}

impl Args {
    /// Unlike other commands, the bot uses several cores unless told otherwise.
    fn options(&self) -> Result<Options> {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let defaults = Options::default().with([
            Setting::Threads(cores.min(MOST_THREADS_UNASKED)),
            Setting::Seed(rand::random_range(0..1 << 31)),
            Setting::Hash(self.hash),
        ]);
        self.engine.options_over(defaults.map_err(usage)?)
    }
}
