//! `torre stats`

use std::hint::black_box;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::json;
use torre_cpu::CpuPath;
use torre_engine::{Ai, Engine, EngineError, Playable, Setting};
use torre_game::{Limits, Player};

use super::bench::search_afresh;
use super::per_second;
use crate::args::{EngineArgs, GameArgs};

/// How long each part is measured.
const SAMPLE: Duration = Duration::from_millis(300);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pub(super) game: GameArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

struct Rate {
    part: String,
    unit: &'static str,
    per_second: u64,
}

/// Repeats `work`, which says how many units it did.
fn measure(part: impl Into<String>, unit: &'static str, mut work: impl FnMut() -> usize) -> Rate {
    let (started, mut done) = (Instant::now(), 0);
    while started.elapsed() < SAMPLE {
        done += work() as u64;
    }
    Rate { part: part.into(), unit, per_second: per_second(done, started.elapsed()) }
}

impl Args {
    pub(super) fn run<G: Playable>(&self, start: G) -> Result<()> {
        let roots =
            if self.game.position.is_some() { vec![start] } else { start.bench_positions() };
        let mut rates = rule_rates(&roots);
        for ai in [Ai::Basic, Ai::Ensemble, Ai::MonteCarlo, Ai::Mcts] {
            rates.extend(self.player_rates(ai, &roots)?);
        }
        let (mut out, cpu) = (io::stdout(), CpuPath::detect().name());
        if self.json {
            let rates: Vec<_> =
                rates.iter().map(|rate| json!({ "part": rate.part, "unit": rate.unit, "per_second": rate.per_second })).collect();
            return Ok(writeln!(out, "{}", json!({ "cpu_path": cpu, "rates": rates }))?);
        }
        writeln!(out, "{:<22}{cpu:>10}", "CPU path")?;
        for Rate { part, unit, per_second } in rates {
            writeln!(out, "{part:<22}{:>10.2} M {unit} a second", per_second as f64 / 1e6)?;
        }
        Ok(())
    }
}

fn rule_rates<G: Playable>(roots: &[G]) -> Vec<Rate> {
    let lists: Vec<_> = roots.iter().map(G::legal_moves).collect();
    let total = lists.iter().map(Vec::len).sum();
    let mut moves = Vec::new();
    let generating = measure("Move generation", "moves", || {
        for root in roots {
            root.fill_legal_moves(black_box(&mut moves));
        }
        total
    });
    let making = measure("Making moves", "moves", || {
        for (root, moves) in roots.iter().zip(&lists) {
            for &mv in moves {
                black_box(root.after(mv));
            }
        }
        total
    });
    let counting =
        measure("Perft", "nodes", || roots.iter().map(|root| root.perft(3) as usize).sum());
    vec![generating, making, counting]
}

impl Args {
    /// The speeds of one kind of player, or none if it does not play these positions.
    fn player_rates<G: Playable>(&self, ai: Ai, roots: &[G]) -> Result<Vec<Rate>> {
        let options = self.engine.options()?.with([Setting::Ai(ai)])?;
        let mut engine = match Engine::<G>::new(options.clone()) {
            Ok(engine) if engine.notice(&roots[0]).is_none() => engine,
            Ok(_) | Err(EngineError::WrongGame { .. }) => return Ok(Vec::new()),
            Err(error) => return Err(error.into()),
        };
        let (mut nodes, mut elapsed) = (0, Duration::ZERO);
        for root in roots {
            let report = search_afresh(
                &mut engine,
                root,
                Limits::movetime(2 * SAMPLE / roots.len() as u32),
            )?;
            nodes += report.nodes;
            elapsed += report.elapsed;
        }
        let per_second = per_second(nodes, elapsed);
        if matches!(ai, Ai::MonteCarlo | Ai::Mcts) {
            return Ok(vec![Rate { part: format!("{ai} playouts"), unit: "plies", per_second }]);
        }
        let children: Vec<G> = roots
            .iter()
            .flat_map(|root| root.legal_moves().into_iter().map(|mv| root.after(mv)))
            .collect();
        let mut evaluate = roots[0].evaluator(&options);
        let evaluating = measure(format!("{ai} evaluation"), "positions", || {
            for child in &children {
                black_box(evaluate(child));
            }
            children.len()
        });
        Ok(vec![evaluating, Rate { part: format!("{ai} search"), unit: "nodes", per_second }])
    }
}
