//! The files that `torre review` writes, and its progress.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use same_file::Handle;

use crate::args::usage;

/// The least time between two lines of progress, where there is no terminal for a bar.
const LINE_INTERVAL: Duration = Duration::from_secs(2);

/// The files in use, which no output may replace under any of their names.
pub(super) struct Guard(Vec<Handle>);

impl Guard {
    pub(super) fn over(input: &Path, pieces: Option<&Path>) -> Self {
        let inside = fs::read_dir(input).into_iter().flatten().flatten().map(|entry| entry.path());
        let is_record = |path: &PathBuf| {
            ["match.json", "games.jsonl", "games.pgn"].iter().any(|name| path.ends_with(name))
        };
        let paths =
            inside.filter(is_record).chain([input.to_owned()]).chain(pieces.map(Path::to_owned));
        let stdin = (input == "-").then(Handle::stdin).and_then(Result::ok);
        Self(paths.filter_map(|path| plain_file(&path)).chain(stdin).collect())
    }

    pub(super) fn check(&self, path: &Path) -> Result<()> {
        if plain_file(path).is_some_and(|file| self.0.contains(&file)) {
            let path = path.display();
            return Err(usage(format!(
                "{path} is in use by this review, and will not be overwritten"
            )));
        }
        Ok(())
    }

    pub(super) fn keep(&mut self, path: &Path) {
        self.0.extend(plain_file(path));
    }

    /// A new file, or standard output for `-`.
    pub(super) fn create(&self, path: &Path) -> Result<Box<dyn Write>> {
        if path == "-" {
            return Ok(Box::new(io::stdout()));
        }
        self.check(path)?;
        Ok(Box::new(
            File::create(path).with_context(|| format!("cannot write {}", path.display()))?,
        ))
    }
}

/// Opening a pipe to see what it is could wait for ever.
fn plain_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// `graph.svg` for the first game, and then `graph-2.svg`.
pub(super) fn numbered(path: &Path, game: u64) -> PathBuf {
    if game == 1 || path == "-" {
        return path.to_owned();
    }
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{game}"));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}

/// A bar on a terminal, and plain lines elsewhere. A file streams, so the total grows as it is read.
pub(super) struct Progress {
    bar: ProgressBar,
    lines_shown: AtomicU64,
}

impl Progress {
    pub(super) fn new() -> Self {
        let style = ProgressStyle::with_template("{bar:14.cyan/blue} {pos}/{len} moves  {msg}");
        let bar = if io::stderr().is_terminal() {
            ProgressBar::no_length()
        } else {
            ProgressBar::hidden()
        };
        bar.set_style(style.expect("the template is well formed"));
        bar.set_length(0);
        Self { bar, lines_shown: AtomicU64::new(0) }
    }

    pub(super) fn expect(&self, moves: usize, last_game: u64) {
        self.bar.inc_length(moves as u64);
        self.bar.set_message(format!("up to game {last_game}"));
    }

    pub(super) fn count_move(&self) {
        self.bar.inc(1);
        let due = self.bar.elapsed().as_secs() / LINE_INTERVAL.as_secs();
        if self.bar.is_hidden() && self.lines_shown.fetch_max(due, Relaxed) < due {
            let total = self.bar.length().unwrap_or_default();
            self.say(&format!("{}/{total} moves, {}", self.bar.position(), self.bar.message()));
        }
    }

    /// A closed standard error is no reason to stop a review.
    pub(super) fn say(&self, line: &str) {
        self.aside(|| drop(writeln!(io::stderr(), "{line}")));
    }

    /// Runs `print` with the bar out of its way.
    pub(super) fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
