//! `torre perft`

use std::io::{self, Write};
use std::time::Instant;

use anyhow::Result;
use serde_json::json;
use torre_engine::Playable;
use torre_game::perft_divided;

use super::{per_second, print_speed};
use crate::args::GameArgs;

/// Far beyond any count that ends, and well within the stack.
const DEEPEST: i64 = 64;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The length of the sequences, in plies
    #[arg(value_parser = clap::value_parser!(u32).range(..=DEEPEST))]
    depth: u32,
    /// Give the count after each first move too
    #[arg(long)]
    divide: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pub(super) game: GameArgs,
}

impl Args {
    pub(super) fn run<G: Playable>(&self, position: &G) -> Result<()> {
        let started = Instant::now();
        let mut nodes = u64::from(self.depth == 0);
        let mut shares = serde_json::Map::new();
        for (mv, count) in perft_divided(position, self.depth, G::perft) {
            nodes += count;
            if self.divide && !self.json {
                writeln!(io::stdout(), "{}: {count}", position.move_text(mv))?;
            }
            shares.insert(position.move_text(mv), count.into());
        }
        if !self.json {
            return Ok(print_speed(nodes, started.elapsed())?);
        }
        let mut result = json!({ "nodes": nodes, "nps": per_second(nodes, started.elapsed()) });
        if self.divide {
            result["moves"] = shares.into();
        }
        Ok(writeln!(io::stdout(), "{result}")?)
    }
}
