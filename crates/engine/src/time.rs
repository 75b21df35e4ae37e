//! How long to think.

use std::time::{Duration, Instant};

use torre_game::{Clock, Game, Request, Signals};

use crate::tunable::{ONE, parameters};

parameters! {
    TimeUse in |options| options.time_use;

    /// In sudden death, the clock is spread as if this many moves were left.
    time_horizon = 22, 10..=40;
    /// The same with an ample increment, which will pay for a long game.
    time_horizon_with_increment = 15, 8..=30;
    /// The share of the increment that an ordinary move spends, in 1,024ths like all shares here.
    time_increment_share = 768, 0..=ONE;
    /// How many ordinary moves' time a hard move may take.
    time_hard_factor = 4 * ONE, ONE..=8 * ONE;
    /// No move takes more than this share of the clock, so that a stall does not lose the game.
    time_greatest_share = 410, 128..=768;
    /// The scale of a move's time just after its choice has changed, and when that has long held.
    time_unstable = 1536, ONE..=3 * ONE;
    time_stable = 717, 256..=ONE;
    /// The share of the difference that is left after each iteration with the same choice.
    time_instability_decay = 628, 0..=ONE;
    time_stable_iterations = 5;
    /// The share of the nodes at which a best move would earn no time at all.
    time_effort_pivot = 1638, 1100..=2200;
    /// A fall in score of this many centipawns earns the most extra time, and how much that is.
    time_worrying_fall = 100, 10..=200;
    time_worry = ONE / 2;
}

/// A short clock lends only this part of itself against the increment, so that it settles at
/// several increments and a late answer does not empty it.
const SHORT_CLOCK_MOVES: u32 = 30;
/// An increment is ample if this many of them make up the clock.
const AMPLE_INCREMENTS: u32 = 100;
/// The greatest share of the clock for the last move before it is filled.
const GREATEST_SHARE_AT_CONTROL: f64 = 0.8;
/// A control that is further off than this is treated as this near.
const MOST_MOVES_TO_GO: u32 = 32;

/// What a finished iteration says of how hard the choice is.
#[derive(Clone, Copy)]
pub(crate) struct Outlook {
    /// How many iterations in a row chose the same move.
    pub(crate) stability: i32,
    /// The share of the nodes that the best move took.
    pub(crate) effort: f64,
    /// How far its score fell since the last iteration.
    pub(crate) fall: i32,
}

fn share(parameter: i32) -> f64 {
    f64::from(parameter) / f64::from(ONE)
}

/// The time limits of one search: a soft one, after which no new work starts, and a hard one.
#[derive(Clone, Copy)]
pub(crate) struct Timer<'a> {
    started: Instant,
    signals: &'a Signals,
    soft: Option<Duration>,
    hard: Option<Duration>,
    tuning: TimeUse,
}

impl<'a> Timer<'a> {
    pub(crate) fn new<G: Game>(request: &Request<'a, G>) -> Self {
        Self::with(request, TimeUse::default())
    }

    pub(crate) fn with<G: Game>(request: &Request<'a, G>, tuning: TimeUse) -> Self {
        let budget = request.limits.clock.map(|clock| tuning.budget(clock, request.overhead));
        let hard = budget.map(|(_, hard)| hard).into_iter().chain(request.limits.movetime).min();
        Self {
            started: request.started,
            signals: request.signals,
            soft: budget.map(|(soft, _)| soft),
            hard,
            tuning,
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

    /// A move gets more time when its choice changes, its rivals were hard to refute or its score falls.
    pub(crate) fn has_thought_enough(&self, outlook: Outlook) -> bool {
        let tuning = &self.tuning;
        let doubt = share(tuning.time_instability_decay)
            .powi(outlook.stability.min(tuning.time_stable_iterations));
        let by_stability =
            share(tuning.time_stable) + doubt * share(tuning.time_unstable - tuning.time_stable);
        let by_effort = share(tuning.time_effort_pivot) - outlook.effort;
        let worry =
            (f64::from(outlook.fall) / f64::from(tuning.time_worrying_fall)).clamp(0.0, 1.0);
        self.share_is_spent(by_stability * by_effort * (1.0 + worry * share(tuning.time_worry)))
    }

    fn has_passed(&self, limit: Option<Duration>) -> bool {
        limit.is_some_and(|limit| !self.signals.is_pondering() && self.elapsed() >= limit)
    }
}

impl TimeUse {
    /// The soft and the hard limit for one move on `clock`.
    fn budget(&self, clock: Clock, overhead: Duration) -> (Duration, Duration) {
        // Longer clocks change nothing, and could overflow.
        const YEAR: Duration = Duration::from_hours(365 * 24);
        let usable = clock.remaining.min(YEAR).saturating_sub(overhead);
        let increment = clock.increment.min(YEAR);
        let horizon = self.horizon(usable, increment);
        let moves = clock.moves_to_go.map_or(horizon, |moves| moves.clamp(1, MOST_MOVES_TO_GO));
        // Each later move loses the overhead too, unless its increment pays for it.
        let reserve = overhead.saturating_sub(increment) * (moves - 1);
        let spread = usable.saturating_sub(reserve).max(usable / 4) / moves;
        let lent = increment.mul_f64(share(self.time_increment_share));
        let soft = spread + lent.min(usable / SHORT_CLOCK_MOVES);
        let greatest =
            if moves == 1 { GREATEST_SHARE_AT_CONTROL } else { share(self.time_greatest_share) };
        let hard = soft.mul_f64(share(self.time_hard_factor)).min(usable.mul_f64(greatest));
        (soft.min(hard), hard)
    }

    /// Most games are decided early, so the more the increment brings later, the more is spent now.
    fn horizon(&self, usable: Duration, increment: Duration) -> u32 {
        let income = (increment * AMPLE_INCREMENTS).as_secs_f64();
        let ampleness = (income / usable.as_secs_f64().max(f64::EPSILON)).min(1.0);
        let nearer = f64::from(self.time_horizon - self.time_horizon_with_increment) * ampleness;
        (self.time_horizon - nearer.round() as i32) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OVERHEAD: Duration = Duration::from_millis(10);

    fn budget(clock: Clock, overhead: Duration) -> (Duration, Duration) {
        TimeUse::default().budget(clock, overhead)
    }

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
    fn the_horizon_comes_nearer_as_the_increment_grows() {
        let horizon = |millis| {
            TimeUse::default().horizon(Duration::from_secs(100), Duration::from_millis(millis))
        };
        assert_eq!([0, 300, 1_000, 30_000].map(horizon), [22, 20, 15, 15]);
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
