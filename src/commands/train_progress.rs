//! What `torre train` shows on standard error while it runs.

use std::io::{Write, stderr};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

/// The least time between two updates of the bar, and between two plain lines.
const BAR_INTERVAL: Duration = Duration::from_millis(100);
const LINE_INTERVAL: Duration = Duration::from_secs(30);
const NOTCHES: u64 = 1_000;

/// A bar on a terminal, and plain lines elsewhere.
pub(super) struct Meter {
    bar: ProgressBar,
    /// When the first update came, and what was done by then, which says nothing of the speed.
    start: Option<(Instant, f64)>,
    last_shown: Instant,
}

impl Meter {
    pub(super) fn new() -> Self {
        let style = ProgressStyle::with_template("{bar:14.cyan/blue} {wide_msg}");
        let bar = ProgressBar::new(NOTCHES).with_style(style.expect("the template is well formed"));
        Self { bar, start: None, last_shown: Instant::now() }
    }

    /// Shows that the share `done` of the run is done. `status` is given this run's seconds so far.
    pub(super) fn update(&mut self, done: f64, status: impl FnOnce(f64) -> String) {
        let (started, done_before) = *self.start.get_or_insert((Instant::now(), done));
        let interval = if self.bar.is_hidden() { LINE_INTERVAL } else { BAR_INTERVAL };
        if self.last_shown.elapsed() < interval || done <= done_before {
            return;
        }
        self.last_shown = Instant::now();
        let seconds = started.elapsed().as_secs_f64();
        let left = Duration::try_from_secs_f64(seconds * (1.0 - done) / (done - done_before));
        let line = format!("{}, {} left", status(seconds), HumanDuration(left.unwrap_or_default()));
        if self.bar.is_hidden() {
            self.say(&line);
        }
        self.bar.set_position((done * NOTCHES as f64) as u64);
        self.bar.set_message(line);
    }

    /// A closed standard error is no reason to stop a run.
    pub(super) fn say(&self, line: &str) {
        self.bar.suspend(|| drop(writeln!(stderr(), "{line}")));
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
