//! A game against the engine: whose turn it is, the clocks, and how it ends.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use torre_analysis::Reviewable;
use torre_game::{GameClock, GameEnd, History, Limits, Record, Side, Termination};
use torre_games::Study;
use torre_messages::Language;

use super::Play;
use crate::app::frames::refusal;
use crate::app::library::StoredGame;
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
    /// The time since this was first asked of the game's revision.
    fn elapsed(&self, stored: &StoredGame) -> Duration {
        let mut watches = self.0.lock();
        let fresh = (stored.revision, Instant::now());
        let watch = watches.entry(stored.id).or_insert(fresh);
        if watch.0 < stored.revision {
            *watch = fresh;
        }
        watch.1.elapsed()
    }
}

/// A played game, opened. Every change is stored at once.
pub(super) struct LiveGame<'a, G: Reviewable> {
    shared: &'a Shared,
    stored: &'a mut StoredGame,
    pub(super) play: Play,
    pub(super) history: History<G>,
}

fn conflict(cause: &str) -> Refusal {
    Refusal::new(Code::Conflict, cause)
}

impl<'a, G: Reviewable> LiveGame<'a, G> {
    pub(super) fn new(shared: &'a Shared, stored: &'a mut StoredGame) -> Result<Self> {
        let play = stored.play.clone().ok_or_else(|| conflict("nobody is playing this game"))?;
        Ok(Self { history: stored.study.record()?.history(), shared, stored, play })
    }

    fn turn(&self) -> Side {
        self.history.current().side_to_move()
    }

    pub(super) fn end(&self) -> Option<GameEnd> {
        self.play.end.or_else(|| self.history.outcome().map(GameEnd::from))
    }

    fn expect_unfinished(&self) -> Result<()> {
        self.end().map_or(Ok(()), |_| Err(conflict("the game is over")))
    }

    pub(super) fn expect_turn(&self, side: Side) -> Result<()> {
        self.expect_unfinished()?;
        if self.turn() == side { Ok(()) } else { Err(conflict("it is the other side's turn")) }
    }

    pub(super) fn is_running(&self) -> bool {
        let has_begun = self.history.moves().len() >= FREE_PLIES;
        self.play.clock.is_some() && has_begun && self.end().is_none()
    }

    fn last_ply_of(&self, side: Side) -> Option<usize> {
        self.history.earlier().iter().rposition(|position| position.side_to_move() == side)
    }

    /// The clock of `side` when this turn began.
    fn clock(&self, side: Side) -> Option<GameClock> {
        let control = self.play.clock?.control();
        let stored = self.last_ply_of(side).and_then(|ply| self.play.times_ms.get(ply));
        Some(GameClock::resumed(
            control,
            stored.map_or(control.base, |&ms| Duration::from_millis(ms)),
            0,
        ))
    }

    /// What the person has spent on this turn. The engine is charged for its search alone.
    fn spent(&self) -> Duration {
        let is_thinking = self.is_running() && self.turn() == self.play.side;
        if is_thinking { self.shared.stopwatches.elapsed(self.stored) } else { Duration::ZERO }
    }

    pub(super) fn remaining_now(&self) -> Option<[u64; 2]> {
        let has_flagged = self.play.end.is_some_and(|end| end.termination == Termination::Time);
        let spent = if has_flagged { Duration::MAX } else { self.spent() };
        let remaining = |side| {
            let spent = if side == self.turn() { spent } else { Duration::ZERO };
            Some(self.clock(side)?.reading().remaining.saturating_sub(spent).as_millis() as u64)
        };
        Some([remaining(Side::First)?, remaining(Side::Second)?])
    }

    pub(super) fn limits(&self) -> Limits {
        let most = if self.is_running() { LONGEST_MOVE_ON_A_CLOCK } else { MOVETIME };
        let mut limits = Limits::movetime(most);
        limits.clock = self.clock(self.turn()).map(|clock| clock.reading());
        limits
    }

    fn is_too_long(&self, spent: Duration) -> bool {
        self.is_running()
            && self
                .clock(self.turn())
                .is_some_and(|clock| spent >= clock.time_to_flag(Duration::ZERO))
    }

    /// Ends the game if the person's time is up.
    pub(super) fn check_flag(&mut self) -> Result<()> {
        if self.is_too_long(self.spent()) { self.flag() } else { Ok(()) }
    }

    fn flag(&mut self) -> Result<()> {
        let winner = self.history.current().winner_on_time(self.turn());
        self.play.end = Some(GameEnd { winner, termination: Termination::Time });
        self.store()
    }

    pub(super) fn person_moves(&mut self, text: &str, language: Language) -> Result<()> {
        self.expect_turn(self.play.side)?;
        let read = self.history.current().read_move(text, language.letters());
        self.advance(read.map_err(|error| refusal(&error, language))?, self.spent())
    }

    /// Plays `mv`, which took `spent` to find, unless that was too long.
    pub(super) fn advance(&mut self, mv: G::Move, spent: Duration) -> Result<()> {
        if self.is_too_long(spent) {
            return self.flag();
        }
        if let Some(mut clock) = self.clock(self.turn()) {
            if self.is_running() {
                clock.charge(spent);
            }
            self.play.times_ms.push(clock.reading().remaining.as_millis() as u64);
        }
        self.history.play(mv);
        self.store()
    }

    /// The moves that a takeback leaves, if there can be one.
    pub(super) fn takeback_length(&self) -> Option<usize> {
        self.last_ply_of(self.play.side).filter(|_| self.play.end.is_none())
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
        let winner = Some(!self.play.side);
        self.play.end = Some(GameEnd { winner, termination: Termination::Resignation });
        self.store()
    }

    fn store(&mut self) -> Result<()> {
        let mut record = Record::from(&self.history);
        record.tags = self.stored.study.tags.clone();
        if let Some(end) = self.play.end {
            record.finish(end);
        }
        self.stored.study = Study::new(&record);
        self.stored.play = Some(self.play.clone());
        self.shared.library.save(self.stored)
    }
}
