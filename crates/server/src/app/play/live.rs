//! A game against the engine: whose turn it is, the clocks, and how it ends.

use std::time::Duration;

use torre_analysis::Reviewable;
use torre_game::{GameClock, GameEnd, History, Limits, Record, Side, Termination};
use torre_games::Study;
use torre_messages::{Language, Message, message};

use super::Play;
use crate::app::frames::refusal;
use crate::app::library::StoredGame;
use crate::app::{Code, Refusal, Result, Shared};

/// The moves that cost no time, so that nobody's clock runs before they have sat down.
const FREE_PLIES: usize = 2;
const MOVETIME: Duration = Duration::from_secs(1);
const LONGEST_MOVE_ON_A_CLOCK: Duration = Duration::from_secs(10);

/// A played game, opened. Every change is stored at once.
pub(super) struct LiveGame<'a, G: Reviewable> {
    shared: &'a Shared,
    stored: &'a mut StoredGame,
    pub(super) play: Play,
    pub(super) history: History<G>,
}

fn conflict(cause: Message) -> Refusal {
    Refusal::said(Code::Conflict, cause)
}

impl<'a, G: Reviewable> LiveGame<'a, G> {
    pub(super) fn new(shared: &'a Shared, stored: &'a mut StoredGame) -> Result<Self> {
        let play = stored
            .play
            .clone()
            .ok_or_else(|| Refusal::new(Code::Conflict, "nobody is playing this game"))?;
        Ok(Self { history: stored.study.record()?.history(), shared, stored, play })
    }

    fn turn(&self) -> Side {
        self.history.current().side_to_move()
    }

    pub(super) fn end(&self) -> Option<GameEnd> {
        self.play.end.or_else(|| self.history.outcome().map(GameEnd::from))
    }

    fn expect_unfinished(&self) -> Result<()> {
        self.end().map_or(Ok(()), |_| Err(conflict(message!(game_is_over))))
    }

    pub(super) fn expect_turn(&self, side: Side) -> Result<()> {
        self.expect_unfinished()?;
        if self.turn() == side { Ok(()) } else { Err(conflict(message!(not_your_turn))) }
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

    fn is_persons_clock_running(&self) -> bool {
        self.is_running() && self.turn() == self.play.side
    }

    /// What the side to move has spent on this turn. The engine is charged for its search alone.
    fn spent(&self) -> Duration {
        if self.is_persons_clock_running() {
            let before = Duration::from_millis(self.play.spent_ms.unwrap_or(0));
            return self.shared.stopwatches.read(self.stored, before);
        }
        let search = self.shared.replies.of(self.stored).filter(|_| self.is_running());
        search.map_or(Duration::ZERO, |search| search.elapsed())
    }

    pub(super) fn remaining_now(&self) -> Option<[u64; 2]> {
        let has_flagged = self.play.end.is_some_and(|end| end.termination == Termination::Time);
        // The person is shown the reading that is stored, which no restart can take back.
        let stored = self.play.spent_ms.map(Duration::from_millis);
        let spent =
            if has_flagged { Duration::MAX } else { stored.unwrap_or_else(|| self.spent()) };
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
        let has_fallen = self.is_persons_clock_running() && self.is_too_long(self.spent());
        if has_fallen { self.flag() } else { Ok(()) }
    }

    /// Checks the flag, and stores the time that the person has used, so that no restart gives it back.
    pub(super) fn tick(&mut self) -> Result<()> {
        self.check_flag()?;
        if !self.is_persons_clock_running() {
            self.shared.stopwatches.stop(self.stored);
            return Ok(());
        }
        self.play.spent_ms = Some(self.spent().as_millis() as u64);
        self.stored.play = Some(self.play.clone());
        self.shared.library.save_clock(self.stored)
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
        let length =
            self.takeback_length().ok_or_else(|| conflict(message!(nothing_to_take_back)))?;
        while self.history.moves().len() > length {
            self.history.undo();
        }
        self.play.times_ms.truncate(length);
        self.play.has_takeback = true;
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
        // A move that ended the game may have been taken back.
        record.tags.0.retain(|(name, _)| name != "Termination");
        if let Some(end) = self.end() {
            record.finish(end);
        }
        self.play.spent_ms = None;
        self.stored.study = Study::new(&record);
        self.stored.play = Some(self.play.clone());
        self.shared.library.save(self.stored)
    }
}
