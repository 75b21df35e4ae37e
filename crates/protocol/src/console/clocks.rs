//! The two clocks of a game at the console.

use std::time::{Duration, Instant};

use torre_game::{Clock, GameClock, Side, TimeControl};

/// Both sides' time. The clocks start with the next move, so none runs before its player is ready.
#[derive(Clone, Debug)]
pub(super) struct Clocks {
    control: TimeControl,
    now: [GameClock; 2],
    /// As they stood before each move that they timed.
    earlier: Vec<[GameClock; 2]>,
    /// When the turn began, if a clock is running.
    since: Option<Instant>,
}

impl Clocks {
    pub(super) fn new(control: TimeControl) -> Self {
        Self { control, now: [GameClock::new(control); 2], earlier: Vec::new(), since: None }
    }

    pub(super) fn control(&self) -> TimeControl {
        self.control
    }

    /// What the clock of `side` shows while it is the turn of `mover`.
    pub(super) fn reading(&self, side: Side, mover: Side) -> Clock {
        let mut reading = self.now[side.index()].reading();
        if side == mover {
            reading.remaining = reading.remaining.saturating_sub(self.spent());
        }
        reading
    }

    fn spent(&self) -> Duration {
        self.since.map_or(Duration::ZERO, |since| since.elapsed())
    }

    pub(super) fn has_flagged(&self, mover: Side) -> bool {
        self.since.is_some() && self.reading(mover, mover).remaining.is_zero()
    }

    /// Ends the turn of `mover`, starts the other clock, and gives the time that `mover` has left.
    pub(super) fn press(&mut self, mover: Side) -> Duration {
        let spent = self.spent();
        self.earlier.push(self.now);
        self.now[mover.index()].charge(spent);
        self.since = Some(Instant::now());
        self.now[mover.index()].reading().remaining
    }

    /// Accounts for a recorded move, the mover's `count`th, and the time that it left if that is known.
    pub(super) fn replay(&mut self, mover: Side, count: u32, left: Option<Duration>) {
        self.earlier.push(self.now);
        let clock = &mut self.now[mover.index()];
        let left = left.unwrap_or(clock.reading().remaining).min(TimeControl::LONGEST);
        *clock = GameClock::resumed(self.control, left, count);
    }

    /// Stops until the next move. The turn so far is not charged.
    pub(super) fn stop(&mut self) {
        self.since = None;
    }

    /// Gives back the time of the last move, and stops.
    pub(super) fn undo(&mut self) {
        self.now = self.earlier.pop().unwrap_or(self.now);
        self.stop();
    }
}

/// `4:07`, or `1:30:00`. A part of a second counts as one, so that `0:00` means the end.
pub(super) fn clock_text(time: Duration) -> String {
    let seconds = time.as_millis().div_ceil(1_000);
    match (seconds / 3_600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// A time control as people say it: `MINUTES`, or `MINUTES+SECONDS` with an increment.
pub fn read_clock(text: &str) -> Option<TimeControl> {
    let text = text.replace(',', ".");
    let (minutes, increment) = text.split_once('+').unwrap_or((&text, "0"));
    let seconds = if minutes.contains(':') { "" } else { ":0" };
    format!("{minutes}{seconds}+{increment}").parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clocks_are_read_in_minutes() {
        let read = |text| read_clock(text).map(|control| control.to_string());
        for (text, control) in
            [("5", "300+0"), ("3 + 2", "180+2"), ("0,5+0,5", "30+0.5"), ("1:30+1", "90+1")]
        {
            assert_eq!(read(text).as_deref(), Some(control), "{text}");
        }
        assert_eq!(["0", "", "x", "-1", "5+", "1e99"].map(read), [const { None }; 6]);
    }

    #[test]
    fn only_a_fallen_flag_shows_zero() {
        let texts = [0, 1, 59_001, 5_400_000].map(Duration::from_millis).map(clock_text);
        assert_eq!(texts, ["0:00", "0:01", "1:00", "1:30:00"]);
    }
}
