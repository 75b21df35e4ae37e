//! The game in hand: its record, its clocks and how it ended.

use torre_game::{Clock, Game, GameEnd, GameResult, History, Ply, Record, Side};
use torre_game::{Termination, TimeControl};

use super::clocks::Clocks;

const TIME_CONTROL_TAG: &str = "TimeControl";

pub(super) struct Sitting<G: Game> {
    /// A loaded game keeps its tags, comments and variations here.
    pub(super) record: Record<G>,
    history: History<G>,
    clocks: Option<Clocks>,
    /// Whether it is a loaded game, to which nothing has been done.
    pub(super) is_as_loaded: bool,
}

impl<G: Game> Sitting<G> {
    pub(super) fn new(start: G, control: Option<TimeControl>) -> Self {
        let mut record = Record::from(&History::new(start));
        record.tags.set("Date", jiff::ZonedDateTime::now().strftime("%Y.%m.%d").to_string());
        let mut sitting = Self::loaded(record);
        sitting.set_clocks(control);
        sitting
    }

    /// A game that goes on where `record` ends, with the times that it shows.
    pub(super) fn loaded(record: Record<G>) -> Self {
        let control = record.tags.known(TIME_CONTROL_TAG).and_then(|it| it.parse().ok());
        let mut clocks = control.map(Clocks::new);
        if let Some(clocks) = &mut clocks {
            let (mut position, mut counts) = (record.start.clone(), [0; 2]);
            for ply in &record.main_line.moves {
                let mover = position.side_to_move();
                counts[mover.index()] += 1;
                clocks.replay(mover, counts[mover.index()], ply.clock());
                position = ply.after(&position);
            }
        }
        Self { history: record.history(), record, clocks, is_as_loaded: true }
    }

    pub(super) fn history(&self) -> &History<G> {
        &self.history
    }

    pub(super) fn turn(&self) -> Side {
        self.history.current().side_to_move()
    }

    /// The result, and how it came about if that is known.
    pub(super) fn result(&self) -> Option<(GameResult, Option<Termination>)> {
        let end = self.record.end();
        let result = self.record.result.or(end.map(|end| GameResult::won_by(end.winner)))?;
        Some((result, end.filter(|end| end.winner == result.winner()).map(|end| end.termination)))
    }

    pub(super) fn is_over(&self) -> bool {
        self.record.result.is_some() || self.history.outcome().is_some()
    }

    pub(super) fn control(&self) -> Option<TimeControl> {
        self.clocks.as_ref().map(Clocks::control)
    }

    /// Gives each side the whole of `control` from here on, or takes the clocks away.
    pub(super) fn set_clocks(&mut self, control: Option<TimeControl>) {
        (self.clocks, self.is_as_loaded) = (control.map(Clocks::new), false);
        match control {
            Some(control) => self.record.tags.set(TIME_CONTROL_TAG, control.to_string()),
            None => self.record.tags.remove(TIME_CONTROL_TAG),
        }
    }

    pub(super) fn clock(&self, side: Side) -> Option<Clock> {
        let reading = self.clocks.as_ref()?.reading(side, self.turn());
        let is_on_time = self.result().is_some_and(|(_, how)| how == Some(Termination::Time));
        Some(if is_on_time && side == self.turn() { Clock::default() } else { reading })
    }

    /// Ends the game if the side to move has run out of time, and says whether it did.
    pub(super) fn call_flag(&mut self) -> bool {
        let has_flagged = self.clocks.as_ref().is_some_and(|it| it.has_flagged(self.turn()));
        if has_flagged {
            self.finish(self.history.current().winner_on_time(self.turn()), Termination::Time);
        }
        has_flagged
    }

    pub(super) fn play(&mut self, mv: G::Move) {
        let (mut ply, mover) = (Ply::new(Some(mv)), self.turn());
        if let Some(clocks) = &mut self.clocks {
            ply.add_clock(clocks.press(mover));
        }
        self.record.main_line.moves.push(ply);
        self.history.play(mv);
        self.is_as_loaded = false;
        if let Some(GameEnd { winner, termination }) = self.history.outcome().map(GameEnd::from) {
            self.finish(winner, termination);
        }
    }

    pub(super) fn finish(&mut self, winner: Option<Side>, termination: Termination) {
        self.record.finish(GameEnd { winner, termination });
        self.clocks.iter_mut().for_each(Clocks::stop);
        self.is_as_loaded = false;
    }

    /// Goes back to the latest position that `is_wanted`, and says whether there was one. After an
    /// end that no move made, such as a resignation, that may be the present one.
    pub(super) fn undo(&mut self, is_wanted: impl Fn(&G) -> bool) -> bool {
        let is_reopened = self.is_over() && self.history.outcome().is_none();
        let present = is_reopened.then(|| self.history.current());
        let positions: Vec<_> = self.history.earlier().iter().chain(present).collect();
        let Some(ply) = positions.into_iter().rposition(is_wanted) else { return false };
        while self.history.moves().len() > ply {
            self.history.undo();
            self.record.main_line.moves.pop();
            self.clocks.iter_mut().for_each(Clocks::undo);
        }
        self.record.reopen();
        self.is_as_loaded = false;
        true
    }
}
