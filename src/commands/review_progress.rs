//! The progress of `torre review`.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

/// The least time between two lines of progress, where there is no terminal for a bar.
const LINE_INTERVAL: Duration = Duration::from_secs(2);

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
