//! `torre bench`

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;
use serde_json::json;
use torre_engine::{Engine, Playable};
use torre_game::{History, Limits, Player, Report, Request, Signals};

use super::{per_second, print_speed};
use crate::args::{EngineArgs, GameArgs, LimitArgs};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pub(super) game: GameArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

impl Args {
    pub(super) fn run<G: Playable>(&self, start: G) -> Result<()> {
        let mut engine = Engine::<G>::new(self.engine.options()?)?;
        if let Some(notice) = engine.notice(&start) {
            eprintln!("warning: {notice}");
        }
        let positions =
            if self.game.position.is_some() { vec![start] } else { start.bench_positions() };
        let limits = self.limits.or(Limits::depth(G::BENCH_DEPTH));
        let (mut nodes, mut elapsed) = (0, Duration::ZERO);
        for position in positions {
            let report = search_afresh(&mut engine, &position, limits)?;
            nodes += report.nodes;
            elapsed += report.elapsed;
            if !self.json {
                writeln!(
                    io::stdout(),
                    "{:>10}  depth {:>2}  {position}",
                    report.nodes,
                    report.depth
                )?;
            }
        }
        if self.json {
            writeln!(
                io::stdout(),
                "{}",
                json!({ "nodes": nodes, "nps": per_second(nodes, elapsed) })
            )?;
        } else {
            print_speed(nodes, elapsed)?;
        }
        Ok(())
    }
}

/// Searches `position` with nothing remembered from earlier searches.
pub(super) fn search_afresh<G: Playable>(
    engine: &mut Engine<G>,
    position: &G,
    limits: Limits,
) -> Result<Report<G::Move>> {
    engine.new_game(0)?;
    let (history, signals) = (History::new(position.clone()), Signals::default());
    Ok(engine.choose(Request::new(&history, limits, &signals), &mut |_| {})?.report)
}
