//! The limits that `level`, `st`, `sd`, `nps` and `time` add up to.

use std::time::Duration;

use torre_game::{Clock, GameClock, Limits, TimeControl};

/// The time for a move when the interface has set no limit at all.
const DEFAULT_MOVETIME: Duration = Duration::from_secs(2);
/// Counting in nodes, a clock with no next control is spread over this many moves.
const NODE_HORIZON: u32 = 30;

/// What `level` or `st` sets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Timing {
    Level(TimeControl),
    PerMove(Duration),
}

#[derive(Debug, Default)]
pub(super) struct Clocks {
    control: Option<Timing>,
    /// The ply from which the control's moves are counted.
    first_ply: usize,
    /// The engine's clock, as last told or as reckoned since.
    pub(super) remaining: Option<Duration>,
    pub(super) depth: Option<u32>,
    /// How many nodes count as a second; 0 for real time.
    pub(super) node_rate: u64,
}

impl Clocks {
    /// Starts `control` at `ply`, in place of the last one of either kind.
    pub(super) fn set_control(&mut self, control: Timing, ply: usize) {
        (self.control, self.first_ply) = (Some(control), ply);
        if let Timing::Level(TimeControl { base, .. }) = control {
            self.remaining = Some(base);
        }
    }

    /// Counts moves from a position that has just been set up.
    pub(super) fn restart_count(&mut self) {
        self.first_ply = 0;
    }

    pub(super) fn new_game(&mut self) {
        if let Some(control) = std::mem::take(self).control {
            self.set_control(control, 0);
        }
    }

    /// Keeps the clock right for an interface that sends no `time`, after a move at `ply`.
    pub(super) fn charge(&mut self, ply: usize, spent: Duration) {
        if let Some(mut clock) = self.clock(ply) {
            clock.charge(spent.min(clock.reading().remaining));
            self.remaining = Some(clock.reading().remaining);
        }
    }

    fn clock(&self, ply: usize) -> Option<GameClock> {
        let control = match self.control {
            Some(Timing::PerMove(_)) => return None,
            Some(Timing::Level(control)) => control,
            None => TimeControl::default(),
        };
        let made = ply.saturating_sub(self.first_ply) / 2;
        Some(GameClock::resumed(control, self.remaining?, made as u32))
    }

    /// The limits for the engine's move at `ply`.
    pub(super) fn limits(&self, ply: usize) -> Limits {
        let mut limits = Limits::default();
        (limits.depth, limits.clock) = (self.depth, self.clock(ply).map(|clock| clock.reading()));
        if let Some(Timing::PerMove(time)) = self.control {
            limits.movetime = Some(time);
        } else if !limits.is_bounded() {
            limits.movetime = Some(DEFAULT_MOVETIME);
        }
        if self.node_rate > 0 {
            let share = |it: Clock| it.remaining / it.moves_to_go.unwrap_or(NODE_HORIZON);
            let time = limits.movetime.take().or(limits.clock.take().map(share));
            let nodes = |time: Duration| (time.as_secs_f64() * self.node_rate as f64) as u64;
            limits.nodes = time.map(|time| nodes(time).max(1));
        }
        limits.movetime = limits.movetime.map(with_margin);
        limits
    }
}

/// A move that takes longer than `st` loses the game, so the search ends a little sooner.
fn with_margin(time: Duration) -> Duration {
    const MARGIN: Duration = Duration::from_millis(50);
    time.saturating_sub(MARGIN).max(time / 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    const MINUTE: Duration = Duration::from_mins(1);
    const TWO_IN_A_MINUTE: Timing =
        Timing::Level(TimeControl { moves: Some(2), base: MINUTE, increment: Duration::ZERO });

    #[test]
    fn level_and_st_replace_each_other_and_keep_sd() {
        let mut clocks = Clocks { depth: Some(5), ..Clocks::default() };
        clocks.set_control(Timing::PerMove(MINUTE), 0);
        assert!(clocks.limits(0).movetime.is_some_and(|time| time < MINUTE));
        clocks.set_control(TWO_IN_A_MINUTE, 0);
        assert_eq!((clocks.limits(0).movetime, clocks.limits(0).depth), (None, Some(5)));
        clocks.new_game();
        assert_eq!(clocks.limits(0).depth, None);
        assert_eq!(clocks.limits(0).clock.map(|clock| clock.remaining), Some(MINUTE));
    }

    #[test]
    fn moves_count_from_the_level_command_and_refill_the_clock() {
        let mut clocks = Clocks::default();
        clocks.set_control(TWO_IN_A_MINUTE, 6);
        let to_go = [7, 9, 11].map(|ply| clocks.clock(ply).unwrap().reading().moves_to_go);
        assert_eq!(to_go, [2, 1, 2].map(Some));
        clocks.charge(7, MINUTE / 4);
        clocks.charge(9, MINUTE / 4);
        assert_eq!(clocks.remaining, Some(MINUTE * 3 / 2));
    }

    #[test]
    fn a_node_rate_turns_time_into_nodes() {
        let mut clocks = Clocks { node_rate: 100, ..Clocks::default() };
        clocks.set_control(Timing::PerMove(MINUTE), 0);
        assert_eq!(clocks.limits(0), Limits::nodes(6000));
    }
}
