//! How long to think.

use std::time::{Duration, Instant};

use torre_game::{Clock, Game, Request, Signals};

/// In sudden death, the clock is spread as if this many moves were left.
const HORIZON: u32 = 22;
/// The share of the increment that an ordinary move spends.
const INCREMENT_SHARE: f64 = 0.75;
/// A short clock lends only this part of itself against the increment, so that it settles at
/// several increments and a late answer does not empty it.
const SHORT_CLOCK_MOVES: u32 = 20;
/// How many ordinary moves' time a hard move may take.
const HARD_FACTOR: u32 = 4;
/// No move takes more than this share of the clock, so that a stall does not lose the game.
const GREATEST_SHARE: f64 = 0.4;
/// The same for the last move before the clock is filled.
const GREATEST_SHARE_AT_CONTROL: f64 = 0.8;

/// The time limits of one search: a soft one, after which no new work starts, and a hard one.
#[derive(Clone, Copy)]
pub(crate) struct Timer<'a> {
    started: Instant,
    signals: &'a Signals,
    soft: Option<Duration>,
    hard: Option<Duration>,
}

impl<'a> Timer<'a> {
    pub(crate) fn new<G: Game>(request: &Request<'a, G>) -> Self {
        let budget = request.limits.clock.map(|clock| budget(clock, request.overhead));
        let hard = budget.map(|(_, hard)| hard).into_iter().chain(request.limits.movetime).min();
        Self {
            started: request.started,
            signals: request.signals,
            soft: budget.map(|(soft, _)| soft),
            hard,
        }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Whether the search must end now.
    pub(crate) fn is_up(&self) -> bool {
        self.signals.is_stopped() || self.has_passed(self.hard)
    }

    /// Whether the move has had its share of the clock, stretched by `scale`.
    pub(crate) fn share_is_spent(&self, scale: f64) -> bool {
        self.has_passed(self.soft.map(|soft| soft.mul_f64(scale)))
    }

    fn has_passed(&self, limit: Option<Duration>) -> bool {
        limit.is_some_and(|limit| !self.signals.is_pondering() && self.elapsed() >= limit)
    }
}

/// The soft and the hard limit for one move on `clock`.
fn budget(clock: Clock, overhead: Duration) -> (Duration, Duration) {
    // Longer clocks change nothing, and could overflow.
    const YEAR: Duration = Duration::from_hours(365 * 24);
    let usable = clock.remaining.min(YEAR).saturating_sub(overhead);
    let increment = clock.increment.min(YEAR);
    let moves = clock.moves_to_go.map_or(HORIZON, |moves| moves.clamp(1, HORIZON + 10));
    // Each later move loses the overhead too, unless its increment pays for it.
    let reserve = overhead.saturating_sub(increment) * (moves - 1);
    let spread = usable.saturating_sub(reserve).max(usable / 4) / moves;
    let share = spread + increment.mul_f64(INCREMENT_SHARE).min(usable / SHORT_CLOCK_MOVES);
    let greatest = if moves == 1 { GREATEST_SHARE_AT_CONTROL } else { GREATEST_SHARE };
    let hard = (share * HARD_FACTOR).min(usable.mul_f64(greatest));
    (share.min(hard), hard)
}

#[cfg(test)]
mod tests {
    use super::*;

    const OVERHEAD: Duration = Duration::from_millis(10);

    #[test]
    fn no_budget_reaches_the_end_of_the_clock() {
        let times = [0, 1, 10, 50, 1_000, 3_600_000, u64::MAX].map(Duration::from_millis);
        for (remaining, increment) in times.iter().flat_map(|&a| times.map(|b| (a, b))) {
            for moves_to_go in [None, Some(0), Some(1), Some(40), Some(u32::MAX)] {
                let (soft, hard) = budget(Clock { remaining, increment, moves_to_go }, OVERHEAD);
                assert!(soft <= hard && hard <= remaining.saturating_sub(OVERHEAD));
            }
        }
    }

    #[test]
    fn a_long_game_on_increment_keeps_several_increments_in_hand() {
        let increment = Duration::from_millis(10);
        let mut clock = Clock { remaining: Duration::from_secs(1), increment, moves_to_go: None };
        for _ in 0..300 {
            let spent = budget(clock, OVERHEAD).0.mul_f64(1.5);
            clock.remaining = clock.remaining.saturating_sub(spent) + increment;
        }
        assert!(clock.remaining > 7 * increment, "{clock:?}");
    }

    #[test]
    fn a_minute_lasts_a_long_game_with_lag_on_every_move() {
        let mut clock = Clock { remaining: Duration::from_mins(1), ..Clock::default() };
        for move_number in 1..=120 {
            let spent = budget(clock, OVERHEAD).0 + OVERHEAD / 2;
            assert!(spent < clock.remaining, "flag at move {move_number}");
            clock.remaining = clock.remaining.saturating_sub(spent);
        }
    }
}
