//! Talking to JPricey/santorini-ai.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use torre_towers::{Position, Turn};

const PATIENCE: Duration = Duration::from_secs(30);

/// One of its `best_move` lines.
#[derive(Deserialize)]
struct BestMove {
    original_str: String,
    meta: Finding,
}

/// Its best turn so far, and the search behind it.
#[derive(Deserialize)]
pub(crate) struct Finding {
    pub(crate) calculated_depth: u32,
    pub(crate) nodes_visited: u64,
    pub(crate) elapsed_seconds: f64,
    action_str: String,
}

impl Finding {
    /// Reads `B4>A3^B2`.
    pub(crate) fn turn(&self, position: &Position) -> Result<Turn> {
        let cells: String = self.action_str.chars().filter(char::is_ascii_alphanumeric).collect();
        Ok(position.check(cells.parse()?)?)
    }
}

pub(crate) struct Peer {
    process: Child,
    input: ChildStdin,
    lines: Receiver<String>,
}

impl Peer {
    pub(crate) fn start(program: &Path) -> Result<Self> {
        let mut command = Command::new(program);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process =
            command.spawn().with_context(|| format!("cannot start {}", program.display()))?;
        let (input, output) =
            process.stdin.take().zip(process.stdout.take()).context("no pipes")?;
        // Read all the time, so that a full pipe never holds up its search.
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            BufReader::new(output)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        let peer = Self { process, input, lines };
        while !peer.line()?.contains("started") {}
        Ok(peer)
    }

    fn line(&self) -> Result<String> {
        self.lines.recv_timeout(PATIENCE).context("santorini-ai does not answer")
    }

    /// All that it finds in `time`, oldest first and never nothing. The time counts from its first
    /// line, since it looks for commands only every 10 ms and should not pay for that.
    pub(crate) fn think(&mut self, position: &Position, time: Duration) -> Result<Vec<Finding>> {
        ensure!(!position.board().is_placing(), "santorini-ai needs finished placements");
        let state = notation(position);
        let finding = |line: &str| {
            let best: BestMove = serde_json::from_str(line).ok()?;
            (best.original_str == state).then_some(best.meta)
        };
        writeln!(self.input, "set_position {state}")?;
        let mut findings = Vec::new();
        while findings.is_empty() {
            findings.extend(finding(&self.line()?));
        }
        std::thread::sleep(time);
        self.input.write_all(b"stop\nping\n")?;
        loop {
            match self.line()?.as_str() {
                "pong" => return Ok(findings),
                line => findings.extend(finding(line)),
            }
        }
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// `LEVELS/TEAM/mortal:C3,C2/mortal:B3,C4`.
fn notation(position: &Position) -> String {
    let text = position.to_string().replace('/', "").to_uppercase();
    let fields: Vec<&str> = text.split(' ').collect();
    format!("{}/{}/mortal:{}/mortal:{}", fields[0], fields[3], fields[1], fields[2])
}
