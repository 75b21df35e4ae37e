//! Time controls, and the clock that runs under one.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::Clock;
use crate::text::quoted;

/// A side's time for a game. As text, `[MINUTES:]SECONDS+INCREMENT`, after `MOVES/` if the clock is
/// filled again every so many moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TimeControl {
    /// The moves after which `base` is added again, above 0; none in sudden death.
    pub moves: Option<u32>,
    /// The time at the start.
    pub base: Duration,
    /// The time added after each move.
    pub increment: Duration,
}

/// Text that is no [`TimeControl`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{} is not a time control: write SECONDS+INCREMENT, such as 10+0.1, with a time above zero. \
     Minutes and moves may come first, as in 1:30+1 or 40/60",
    quoted(.0)
)]
pub struct TimeControlError(String);

impl TimeControl {
    /// The longest time that can be asked for. It keeps all arithmetic on times far from overflow.
    pub const LONGEST: Duration = Duration::from_hours(365 * 24);

    fn read(text: &str) -> Option<Self> {
        let seconds = |text: &str| {
            let time = Duration::try_from_secs_f64(text.trim().parse().ok()?).ok()?;
            (time <= Self::LONGEST).then_some(time)
        };
        let (moves, rest) = match text.split_once('/') {
            Some((moves, rest)) => (Some(moves.trim().parse().ok().filter(|&n| n > 0)?), rest),
            None => (None, text),
        };
        let (base, increment) = rest.split_once('+').unwrap_or((rest, "0"));
        let (minutes, base) = base.split_once(':').unwrap_or(("0", base));
        let (base, increment) = (60 * seconds(minutes)? + seconds(base)?, seconds(increment)?);
        (!base.is_zero() && base <= Self::LONGEST).then_some(Self { moves, base, increment })
    }
}

impl FromStr for TimeControl {
    type Err = TimeControlError;

    fn from_str(text: &str) -> Result<Self, TimeControlError> {
        Self::read(text).ok_or_else(|| TimeControlError(text.to_owned()))
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(moves) = self.moves {
            write!(f, "{moves}/")?;
        }
        let seconds = |time: Duration| time.as_micros() as f64 / 1e6;
        write!(f, "{}+{}", seconds(self.base), seconds(self.increment))
    }
}

/// One side's clock during a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameClock {
    control: TimeControl,
    granted: Duration,
    /// What is spent beyond `granted` stays owed, so a margin is given once and not every move.
    spent: Duration,
    moves: u32,
}

impl GameClock {
    /// The clock before the first move.
    pub fn new(control: TimeControl) -> Self {
        Self::resumed(control, control.base, 0)
    }

    /// The clock with `remaining` on it, after its side has made so many `moves`.
    pub fn resumed(control: TimeControl, remaining: Duration, moves: u32) -> Self {
        Self { control, granted: remaining, spent: Duration::ZERO, moves }
    }

    /// What the clock shows.
    pub fn reading(&self) -> Clock {
        Clock {
            remaining: self.time_to_flag(Duration::ZERO),
            increment: self.control.increment,
            moves_to_go: self.control.moves.map(|moves| moves - self.moves % moves),
        }
    }

    /// The flag falls once the next move has taken this long, if the clock may be overstepped by
    /// `margin`. [`crate::Game::winner_on_time`] then says who wins.
    pub fn time_to_flag(&self, margin: Duration) -> Duration {
        self.granted.saturating_add(margin).saturating_sub(self.spent)
    }

    /// Accounts for a move that took `time`.
    pub fn charge(&mut self, time: Duration) {
        let TimeControl { moves, base, increment } = self.control;
        self.spent += time;
        self.moves += 1;
        self.granted = self.granted.saturating_add(increment);
        if moves.is_some_and(|moves| self.moves.is_multiple_of(moves)) {
            self.granted = self.granted.saturating_add(base);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_controls_read_back_as_they_are_written() {
        for (text, shown) in [
            ("10+0.1", "10+0.1"),
            ("60", "60+0"),
            ("40/1.14 + 2", "40/1.14+2"),
            ("1:30+1", "90+1"),
            ("40/2:00", "40/120+0"),
            ("0:0.5", "0.5+0"),
        ] {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), shown);
        }
        let minutes = ["0:0", "1:", ":30", "1:-5", "1:2:3", "1+0:30", "999999:0"];
        let seconds = ["", "0+1", "-1", "1+-1", "nan", "inf", "1e30", "0/10", "1+2+3", "1,5"];
        for text in seconds.into_iter().chain(minutes) {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_clock_gains_its_increment_and_is_filled_at_the_control() {
        let mut clock = GameClock::new("2/10+1".parse().unwrap());
        let mut after = |seconds| {
            clock.charge(Duration::from_secs(seconds));
            (clock.reading().remaining.as_secs(), clock.reading().moves_to_go)
        };
        assert_eq!(after(4), (7, Some(1)));
        assert_eq!(after(5), (13, Some(2)));
    }

    #[test]
    fn the_margin_is_given_only_once() {
        let (mut clock, margin) =
            (GameClock::new("1".parse().unwrap()), Duration::from_millis(100));
        assert_eq!(clock.time_to_flag(margin).as_millis(), 1100);
        clock.charge(Duration::from_millis(1080));
        assert_eq!(clock.time_to_flag(margin).as_millis(), 20);
    }
}
