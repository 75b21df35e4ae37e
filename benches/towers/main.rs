//! The Towers benchmarks. `docs/towers.md` has the commands.

mod adapter;
mod load;
mod peer;
mod speed;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

/// Measure the Towers engine and bot
#[derive(Parser)]
struct Cli {
    #[command(subcommand)]
    benchmark: Option<Benchmark>,
    /// Passed by `cargo bench`
    #[arg(long, global = true, hide = true)]
    bench: bool,
}

#[derive(Subcommand)]
enum Benchmark {
    /// Nodes a second and depth in one second, beside santorini-ai
    Speed {
        /// The `uci` program of santorini-ai v0.1.15
        peer: PathBuf,
    },
    /// Put santorini-ai behind the HTTP contract, so that `torre match` can play it
    Adapter {
        /// The `uci` program of santorini-ai v0.1.15
        peer: PathBuf,
        #[arg(long, default_value_t = 8001)]
        port: u16,
        /// Its time for each turn, in milliseconds
        #[arg(long, default_value_t = 100)]
        movetime: u64,
    },
    /// Start `torre bot` and keep it under simultaneous requests
    Load {
        #[arg(long, default_value_t = 64)]
        clients: u64,
        #[arg(long, default_value_t = 60)]
        seconds: u64,
        /// The bot's time for each answer, in milliseconds
        #[arg(long, default_value_t = 2000)]
        movetime: u64,
    },
}

fn main() -> Result<()> {
    match Cli::parse().benchmark {
        Some(Benchmark::Speed { peer }) => speed::compare(&peer),
        Some(Benchmark::Adapter { peer, port, movetime }) => {
            adapter::serve(&peer, port, Duration::from_millis(movetime))
        }
        Some(Benchmark::Load { clients, seconds, movetime }) => {
            load::measure(clients, Duration::from_secs(seconds), Duration::from_millis(movetime))
        }
        None => Ok(Cli::command().print_help()?),
    }
}
