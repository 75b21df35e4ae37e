//! What a long run shows on standard error: a bar on a terminal, and plain lines elsewhere.

use std::io::{Write, stderr};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use parking_lot::Mutex;

/// The least time between two updates of the bar.
const BAR_INTERVAL: Duration = Duration::from_millis(100);
const NOTCHES: u64 = 1_000;

pub(super) struct Meter {
    bar: ProgressBar,
    interval: Duration,
    /// When the first update came, and what was done by then, which says nothing of the speed.
    start: Option<(Instant, f64)>,
    last_shown: Mutex<Instant>,
}

impl Meter {
    /// For a run of hours.
    pub(super) fn new() -> Self {
        Self::with_a_line_every(Duration::from_secs(30))
    }

    /// For a run that someone may be waiting for.
    pub(super) fn brisk() -> Self {
        Self::with_a_line_every(Duration::from_secs(2))
    }

    fn with_a_line_every(interval: Duration) -> Self {
        let style = ProgressStyle::with_template("{bar:14.cyan/blue} {wide_msg}");
        let bar = ProgressBar::new(NOTCHES).with_style(style.expect("the template is well formed"));
        let interval = if bar.is_hidden() { interval } else { BAR_INTERVAL };
        Self { bar, interval, start: None, last_shown: Mutex::new(Instant::now()) }
    }

    /// Shows that the share `done` of the run is done, and the time left. `status` is given this
    /// run's seconds so far.
    pub(super) fn update(&mut self, done: f64, status: impl FnOnce(f64) -> String) {
        let (started, done_before) = *self.start.get_or_insert((Instant::now(), done));
        self.show(done, || {
            let seconds = started.elapsed().as_secs_f64();
            let left = Duration::try_from_secs_f64(seconds * (1.0 - done) / (done - done_before));
            let left = left.map(|left| format!(", {} left", HumanDuration(left)));
            status(seconds.max(1e-6)) + &left.unwrap_or_default()
        });
    }

    /// Whether an update would be shown now.
    pub(super) fn is_due(&self) -> bool {
        self.last_shown.lock().elapsed() >= self.interval
    }

    /// The same as [`Meter::update`], with no estimate of the time.
    pub(super) fn show(&self, done: f64, line: impl FnOnce() -> String) {
        if self.is_due() {
            *self.last_shown.lock() = Instant::now();
            let line = line();
            if self.bar.is_hidden() {
                self.say(&line);
            }
            self.bar.set_position((done * NOTCHES as f64) as u64);
            self.bar.set_message(line);
        }
    }

    /// A closed standard error is no reason to stop a run.
    pub(super) fn say(&self, line: &str) {
        self.aside(|| drop(writeln!(stderr(), "{line}")));
    }

    /// Runs `print` with the bar out of its way.
    pub(super) fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
