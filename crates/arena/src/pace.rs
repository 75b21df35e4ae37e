//! How long players may think.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use torre_game::text::quoted;
use torre_game::{Clock, Limits};

use crate::ArenaError;

/// The longest time that can be asked for. It keeps all arithmetic on times far from overflow.
const LONGEST: Duration = Duration::from_hours(365 * 24);
const CLOCK_MARGIN: Duration = Duration::from_millis(100);
/// Engines treat a fixed time as a target and look at their watch only now and then.
const MOVETIME_MARGIN: Duration = Duration::from_secs(1);
/// Some engines take a clock of zero to mean that there is no clock.
const LEAST_SHOWN: Duration = Duration::from_millis(1);

/// A game clock: `[MINUTES:]SECONDS+INCREMENT`, after `MOVES/` if it is filled again every so many
/// moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    moves: Option<u32>,
    base: Duration,
    increment: Duration,
}

impl TimeControl {
    fn read(text: &str) -> Option<Self> {
        let seconds = |text: &str| {
            let time = Duration::try_from_secs_f64(text.trim().parse().ok()?).ok()?;
            (time <= LONGEST).then_some(time)
        };
        let (moves, rest) = match text.split_once('/') {
            Some((moves, rest)) => (Some(moves.trim().parse().ok().filter(|&n| n > 0)?), rest),
            None => (None, text),
        };
        let (base, increment) = rest.split_once('+').unwrap_or((rest, "0"));
        let (minutes, base) = base.split_once(':').unwrap_or(("0", base));
        let (base, increment) = (60 * seconds(minutes)? + seconds(base)?, seconds(increment)?);
        (!base.is_zero() && base <= LONGEST).then_some(Self { moves, base, increment })
    }
}

impl FromStr for TimeControl {
    type Err = ArenaError;

    fn from_str(text: &str) -> Result<Self, ArenaError> {
        Self::read(text).ok_or_else(|| {
            ArenaError::Usage(format!(
                "{} is not a time control: write SECONDS+INCREMENT, such as 10+0.1, with a time \
                 above zero. Minutes and moves may come first, as in 1:30+1 or 40/60",
                quoted(text)
            ))
        })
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

/// A player's limits for a whole game. The first that is reached ends a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pace {
    /// The game clock.
    pub clock: Option<TimeControl>,
    /// The time for each move.
    pub movetime: Option<Duration>,
    /// The nodes for each move.
    pub nodes: Option<u64>,
    /// The depth for each move.
    pub depth: Option<u32>,
}

impl Pace {
    /// This pace, or `other` if this one sets no limit.
    pub(crate) fn or(self, other: Self) -> Self {
        if self == Self::default() { other } else { self }
    }
}

impl fmt::Display for Pace {
    /// The limits as a player string spells them: `tc=10+0.1,depth=8`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let limits = [
            self.clock.map(|clock| format!("tc={clock}")),
            self.movetime.map(|time| format!("movetime={}", time.as_millis())),
            self.nodes.map(|nodes| format!("nodes={nodes}")),
            self.depth.map(|depth| format!("depth={depth}")),
        ];
        f.pad(&limits.into_iter().flatten().collect::<Vec<_>>().join(","))
    }
}

/// How long to wait for a player before it loses the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Patience {
    /// How far a player may overstep its time: by default 100 ms on a clock, and 1 s a move with
    /// a fixed time.
    pub time_margin: Option<Duration>,
    /// The longest wait for an outside player's move. Each protocol has its own default.
    pub reply_limit: Option<Duration>,
}

impl Patience {
    /// The time that a move under `limits` may take, if they are timed.
    pub(crate) fn allowance(self, limits: &Limits) -> Option<Duration> {
        let with_margin = |time: Duration, margin| {
            time.saturating_add(self.time_margin.unwrap_or(margin)).min(LONGEST)
        };
        let by_clock = limits.clock.map(|clock| with_margin(clock.remaining, CLOCK_MARGIN));
        let by_move = limits.movetime.map(|time| with_margin(time, MOVETIME_MARGIN));
        by_clock.into_iter().chain(by_move).min()
    }
}

/// One player's clock during a game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timekeeper {
    pace: Pace,
    granted: Duration,
    /// What is spent beyond `granted` stays owed, so the margin is given once and not every move.
    spent: Duration,
    moves: u32,
}

impl Timekeeper {
    pub(crate) fn new(pace: Pace) -> Self {
        let granted = pace.clock.map_or(Duration::ZERO, |control| control.base);
        Self { pace, granted, spent: Duration::ZERO, moves: 0 }
    }

    fn clock(&self) -> Option<Clock> {
        self.pace.clock.map(|control| Clock {
            remaining: self.granted.saturating_sub(self.spent).max(LEAST_SHOWN),
            increment: control.increment,
            moves_to_go: control.moves.map(|moves| moves - self.moves % moves),
        })
    }

    /// The limits on this player's next move.
    pub(crate) fn limits(&self, opponent: &Self) -> Limits {
        let mut limits = Limits::default();
        limits.depth = self.pace.depth;
        limits.nodes = self.pace.nodes;
        limits.movetime = self.pace.movetime;
        limits.clock = self.clock();
        limits.opponent_clock = opponent.clock();
        limits
    }

    /// The time after which the next move is late.
    pub(crate) fn allowance(&self, limits: &Limits, patience: Patience) -> Option<Duration> {
        let owed = limits.clock.map_or(Duration::ZERO, |_| self.spent.saturating_sub(self.granted));
        patience.allowance(limits).map(|allowed| allowed.saturating_sub(owed))
    }

    /// Accounts for a move that took `time`.
    pub(crate) fn charge(&mut self, time: Duration) {
        let Some(control) = self.pace.clock else { return };
        self.spent += time;
        self.moves += 1;
        self.granted += control.increment;
        if control.moves.is_some_and(|moves| self.moves.is_multiple_of(moves)) {
            self.granted += control.base;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keeper(control: &str) -> Timekeeper {
        Timekeeper::new(Pace { clock: Some(control.parse().unwrap()), ..Pace::default() })
    }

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
        let mut keeper = keeper("2/10+1");
        let mut after = |seconds| {
            keeper.charge(Duration::from_secs(seconds));
            keeper.clock().map(|clock| (clock.remaining.as_secs(), clock.moves_to_go))
        };
        assert_eq!(after(4), Some((7, Some(1))));
        assert_eq!(after(5), Some((13, Some(2))));
    }

    #[test]
    fn the_margin_is_given_only_once() {
        let mut keeper = keeper("1");
        let allowance = |keeper: &Timekeeper| {
            keeper.allowance(&keeper.limits(keeper), Patience::default()).unwrap().as_millis()
        };
        assert_eq!(allowance(&keeper), 1100);
        keeper.charge(Duration::from_millis(1080));
        assert_eq!(allowance(&keeper), 21);
    }
}
