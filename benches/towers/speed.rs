//! One thread of `ensemble` and of `basic` beside santorini-ai, on the positions of `torre bench`.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use torre_engine::{Ai, Engine, Options, Playable};
use torre_game::{History, Limits, Player, Request, Signals};
use torre_towers::Position;

use crate::peer::Peer;

const TIME: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Default)]
struct Work {
    nodes: u64,
    seconds: f64,
    depth: u32,
}

impl Work {
    fn plus(self, other: Self) -> Self {
        Self {
            nodes: self.nodes + other.nodes,
            seconds: self.seconds + other.seconds,
            depth: self.depth + other.depth,
        }
    }

    fn speed(self) -> f64 {
        self.nodes as f64 / self.seconds
    }
}

pub(crate) fn compare(program: &Path) -> Result<()> {
    let positions = Position::default().bench_positions();
    let mut totals = [Work::default(); 3];
    let names = ["ensemble", "basic", "santorini-ai"];
    let headings = names.map(|name| format!("{name:>18}")).join(" ");
    println!("{:45} {headings}", "Nodes a second, and depth in 1 s");
    for position in &positions {
        let works =
            [ours(Ai::Ensemble, position)?, ours(Ai::Basic, position)?, theirs(program, position)?];
        print_row(&position.to_string(), works, 1);
        totals = std::array::from_fn(|player| totals[player].plus(works[player]));
    }
    print_row("Mean", totals, positions.len());
    let [ours @ .., theirs] = totals;
    for (name, work) in names.into_iter().zip(ours) {
        println!("{name} is {:.1} times as fast", work.speed() / theirs.speed());
    }
    Ok(())
}

fn print_row(label: &str, works: [Work; 3], searches: usize) {
    let cell = |work: Work| {
        format!("{:12.0} {:5.1}", work.speed(), f64::from(work.depth) / searches as f64)
    };
    println!("{label:45} {}", works.map(cell).join(" "));
}

fn ours(ai: Ai, position: &Position) -> Result<Work> {
    let mut options = Options::default();
    options.set("AI", ai.name())?;
    let mut engine = Engine::new(options)?;
    let (history, signals) = (History::new(*position), Signals::default());
    let request = Request::new(&history, Limits::movetime(TIME), &signals);
    let report = engine.choose(request, &mut |_| {})?.report;
    Ok(Work { nodes: report.nodes, seconds: report.elapsed.as_secs_f64(), depth: report.depth })
}

/// Its last line repeats an earlier count of nodes with a later time, so the first line with the
/// final count is the one that gives its speed.
fn theirs(program: &Path, position: &Position) -> Result<Work> {
    let findings = Peer::start(program)?.think(position, TIME)?;
    let last = findings.iter().rev().max_by_key(|finding| finding.nodes_visited);
    let last = last.context("santorini-ai found nothing")?;
    Ok(Work {
        nodes: last.nodes_visited,
        seconds: last.elapsed_seconds,
        depth: last.calculated_depth,
    })
}
