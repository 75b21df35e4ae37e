//! A game against the engine: whose turn it is, the clocks, and how it ends.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use torre_game::{Clock, History, Limits, Side};

use super::Play;
use crate::app::library::Record;
use crate::app::rules::{Lang, Shown, Verdict};
use crate::app::study::Study;
use crate::app::{Code, Refusal, Result, Shared};

/// The moves that cost no time, so that nobody's clock runs before they have sat down.
const FREE_PLIES: usize = 2;
const MOVETIME: Duration = Duration::from_secs(1);
const LONGEST_MOVE_ON_A_CLOCK: Duration = Duration::from_secs(10);

/// When the person's turn began in each game, and at which revision. This is kept in memory, so
/// the time for which the server was down is charged to nobody.
#[derive(Default)]
pub(in crate::app) struct Stopwatches(Mutex<HashMap<i64, (i64, Instant)>>);

impl Stopwatches {
    /// The time since this was first asked of the record's revision.
    fn elapsed(&self, record: &Record) -> Duration {
        let mut watches = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let fresh = (record.revision, Instant::now());
        let watch = watches.entry(record.id).or_insert(fresh);
        if watch.0 < record.revision {
            *watch = fresh;
        }
        watch.1.elapsed()
    }
}

/// A played game, opened. Every change is stored at once.
pub(super) struct Table<'a, G: Shown> {
    shared: &'a Shared,
    record: &'a mut Record,
    pub(super) play: Play,
    pub(super) history: History<G>,
}

fn conflict(cause: &str) -> Refusal {
    Refusal::new(Code::Conflict, cause)
}

impl<'a, G: Shown> Table<'a, G> {
    pub(super) fn new(shared: &'a Shared, record: &'a mut Record) -> Result<Self> {
        let play = record.play.clone().ok_or_else(|| conflict("nobody is playing this game"))?;
        Ok(Self { history: record.study.history()?, shared, record, play })
    }

    fn turn(&self) -> Side {
        self.history.current().side_to_move()
    }

    pub(super) fn verdict(&self) -> Option<Verdict> {
        self.play.verdict.clone().or_else(|| self.history.outcome().map(Verdict::from))
    }

    fn expect_unfinished(&self) -> Result<()> {
        self.verdict().map_or(Ok(()), |_| Err(conflict("the game is over")))
    }

    pub(super) fn expect_turn(&self, side: Side) -> Result<()> {
        self.expect_unfinished()?;
        if self.turn() == side { Ok(()) } else { Err(conflict("it is the other side's turn")) }
    }

    pub(super) fn is_running(&self) -> bool {
        let has_begun = self.history.moves().len() >= FREE_PLIES;
        self.play.clock.is_some() && has_begun && self.verdict().is_none()
    }

    fn last_ply_of(&self, side: Side) -> Option<usize> {
        self.history.earlier().iter().rposition(|position| position.side_to_move() == side)
    }

    /// The clock of `side` when this turn began.
    fn clock(&self, side: Side) -> Option<Clock> {
        let control = self.play.clock?;
        let stored = self.last_ply_of(side).and_then(|ply| self.play.times_ms.get(ply));
        let [remaining, increment] = [*stored.unwrap_or(&control.initial_ms), control.increment_ms]
            .map(Duration::from_millis);
        Some(Clock { remaining, increment, moves_to_go: None })
    }

    /// What the person has spent on this turn. The engine is charged for its search alone.
    fn spent(&self) -> Duration {
        let is_thinking = self.is_running() && self.turn() == self.play.side;
        if is_thinking { self.shared.stopwatches.elapsed(self.record) } else { Duration::ZERO }
    }

    pub(super) fn remaining_now(&self) -> Option<[u64; 2]> {
        let has_flagged = self.play.verdict.as_ref().is_some_and(Verdict::is_on_time);
        let spent = if has_flagged { Duration::MAX } else { self.spent() };
        let remaining = |side| {
            let spent = if side == self.turn() { spent } else { Duration::ZERO };
            Some(self.clock(side)?.remaining.saturating_sub(spent).as_millis() as u64)
        };
        Some([remaining(Side::First)?, remaining(Side::Second)?])
    }

    pub(super) fn limits(&self) -> Limits {
        let most = if self.is_running() { LONGEST_MOVE_ON_A_CLOCK } else { MOVETIME };
        let mut limits = Limits::movetime(most);
        limits.clock = self.clock(self.turn());
        limits
    }

    fn is_too_long(&self, spent: Duration) -> bool {
        self.is_running() && self.clock(self.turn()).is_some_and(|clock| spent >= clock.remaining)
    }

    /// Ends the game if the person's time is up.
    pub(super) fn check_flag(&mut self) -> Result<()> {
        if self.is_too_long(self.spent()) { self.flag() } else { Ok(()) }
    }

    fn flag(&mut self) -> Result<()> {
        let winner = self.history.current().winner_on_time(self.turn());
        self.play.verdict = Some(Verdict::on_time(winner));
        self.store()
    }

    pub(super) fn person_moves(&mut self, text: &str, lang: Lang) -> Result<()> {
        self.expect_turn(self.play.side)?;
        self.advance(self.history.current().read_move(text, lang)?, self.spent())
    }

    /// Plays `mv`, which took `spent` to find, unless that was too long.
    pub(super) fn advance(&mut self, mv: G::Move, spent: Duration) -> Result<()> {
        if self.is_too_long(spent) {
            return self.flag();
        }
        if let Some(Clock { mut remaining, increment, .. }) = self.clock(self.turn()) {
            if self.is_running() {
                remaining = remaining.saturating_sub(spent) + increment;
            }
            self.play.times_ms.push(remaining.as_millis() as u64);
        }
        self.history.play(mv);
        self.store()
    }

    /// The moves that a takeback leaves, if there can be one.
    pub(super) fn takeback_length(&self) -> Option<usize> {
        self.last_ply_of(self.play.side).filter(|_| self.play.verdict.is_none())
    }

    pub(super) fn take_back(&mut self) -> Result<()> {
        let length = self.takeback_length().ok_or_else(|| conflict("nothing can be taken back"))?;
        while self.history.moves().len() > length {
            self.history.undo();
        }
        self.play.times_ms.truncate(length);
        self.store()
    }

    pub(super) fn resign(&mut self) -> Result<()> {
        self.expect_unfinished()?;
        self.play.verdict = Some(Verdict::new(Some(!self.play.side), "resignation"));
        self.store()
    }

    fn store(&mut self) -> Result<()> {
        let result = Verdict::notation(self.verdict().as_ref());
        self.record.study.nodes = Study::of(&self.history, None, Vec::new()).nodes;
        self.record.study.set_tag("Result", result);
        self.record.play = Some(self.play.clone());
        self.shared.library.save(self.record)
    }
}
