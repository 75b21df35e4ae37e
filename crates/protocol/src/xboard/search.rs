//! The engine's searches: for its move, for a hint, on the opponent's time, and in analysis.

use std::time::{Duration, Instant};

use torre_chess::{Move, Position};
use torre_game::{Choice, Ending, Game, History, Limits, PlayerError, Report};

use super::actions::NO_POSITION;
use super::command::Command;
use super::{Mode, Session, game, replies};
use crate::output::{one_line, say};
use crate::thinker::Question;

const HINT_TIME: Duration = Duration::from_millis(250);
/// A pondering search becomes the real one only if the clock has this share of what it assumed.
const PONDER_CLOCK_SHARE: f64 = 0.9;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Move,
    Hint,
    /// The answer to this move of the opponent's.
    Ponder(Move),
    Analysis,
    /// None any more: the search has been told to stop.
    Abandoned,
}

impl Purpose {
    /// Whether nobody waits for the search to end.
    pub(super) fn is_background(self) -> bool {
        matches!(self, Self::Ponder(_) | Self::Analysis)
    }
}

pub(super) struct Search {
    pub(super) purpose: Purpose,
    root: Position,
    limits: Limits,
    /// Since when the engine's clock, or the analysis, has run.
    started: Instant,
    latest: Report<Move>,
}

impl Session<'_, '_> {
    fn start(&mut self, purpose: Purpose, question: Question<Position>) {
        let root = question.history.current().clone();
        if let Some(notice) = self.thinker.fresh_notice(&root) {
            say!(self.output, "# warning: {}", one_line(notice));
        }
        let (limits, started) = (question.limits, question.started);
        self.search = Some(Search { purpose, root, limits, started, latest: Report::default() });
        self.thinker.search(question);
    }

    fn history(&self) -> Option<History<Position>> {
        self.game.as_ref().map(|game| game.history().clone())
    }

    /// Starts on the engine's move, whose clock has run since `asked`.
    pub(super) fn think(&mut self, asked: Instant) {
        let started = asked.max(self.moved_at);
        if let Some(search) = &mut self.search {
            // Only the right pondering search is left running when a move comes.
            (search.purpose, search.started) = (Purpose::Move, started);
            self.thinker.signals().set_pondering(false);
            let unshown = std::mem::take(&mut search.latest);
            self.show_report(unshown);
        } else if let Some(history) = self.history() {
            let question = Question::new(history, self.clocks.limits(self.plies()));
            self.start(Purpose::Move, Question { started, ..question });
        }
    }

    pub(super) fn is_ponder_hit(&self, command: &Command) -> bool {
        let (Some(search), Some(game), Command::Move(text)) = (&self.search, &self.game, command)
        else {
            return false;
        };
        let clock_is_as_assumed = search.limits.clock.is_none_or(|assumed| {
            self.clocks.remaining >= Some(assumed.remaining.mul_f64(PONDER_CLOCK_SHARE))
        });
        let played = game::parse_move(game.position(), text);
        clock_is_as_assumed && played.is_ok_and(|mv| search.purpose == Purpose::Ponder(mv))
    }

    pub(super) fn start_background_search(&mut self) {
        match self.mode {
            Mode::Analyze => self.start_analysis(),
            Mode::Play(side) if self.thinker.options().ponders() => {
                let waits = |it: &History<Position>| it.current().side_to_move() != side;
                if let Some((history, mv)) = self.history().filter(waits).zip(self.expected) {
                    self.start_pondering(history, mv);
                }
            }
            Mode::Play(_) | Mode::Force => {}
        }
    }

    fn start_analysis(&mut self) {
        let Some(game) = &self.game else {
            return replies::error(self.output, NO_POSITION, "analyze");
        };
        let mut question = Question::new(game.history().clone(), Limits::default());
        question.only_moves = game.position().legal_moves();
        question.only_moves.retain(|mv| !game.excluded.contains(mv));
        if !question.only_moves.is_empty() {
            self.start(Purpose::Analysis, question);
        }
    }

    fn start_pondering(&mut self, mut history: History<Position>, expected: Move) {
        let hint = game::move_text(history.current(), expected);
        let is_over = history.outcome().is_some();
        history.play(expected);
        if !is_over && history.outcome().is_none() {
            say!(self.output, "Hint: {hint}");
            let question = Question::new(history, self.clocks.limits(self.plies() + 1));
            self.start(Purpose::Ponder(expected), Question { is_pondering: true, ..question });
        }
    }

    pub(super) fn hint(&mut self) {
        let Some(history) = self.history().filter(|it| it.current().has_moves()) else { return };
        if let Some(mv) = self.expected {
            say!(self.output, "Hint: {}", game::move_text(history.current(), mv));
        } else if self.search.is_none() {
            self.start(Purpose::Hint, Question::new(history, Limits::movetime(HINT_TIME)));
        }
    }

    pub(super) fn move_now(&mut self) {
        if matches!(self.purpose(), Some(Purpose::Move | Purpose::Hint)) {
            self.thinker.signals().stop();
        }
    }

    pub(super) fn abandon_search(&mut self) {
        if let Some(search) = &mut self.search {
            search.purpose = Purpose::Abandoned;
            self.thinker.signals().stop();
        }
    }

    pub(super) fn show_report(&mut self, report: Report<Move>) {
        let Some(search) = &mut self.search else { return };
        let is_shown = match search.purpose {
            Purpose::Analysis => {
                self.expected = report.lines.first().and_then(|line| line.moves.first().copied());
                true
            }
            Purpose::Move => self.shows_thinking,
            // python-chess would take a line of pondering for the thinking behind the last move.
            Purpose::Ponder(_) | Purpose::Hint | Purpose::Abandoned => false,
        };
        if is_shown && (report.depth, &report.lines) != (search.latest.depth, &search.latest.lines)
        {
            replies::thinking(self.output, &search.root, &report);
        }
        search.latest = report;
    }

    /// The answer to `.`. The search does not tell how far it is through the moves.
    pub(super) fn show_status(&mut self) {
        if self.mode != Mode::Analyze {
            return;
        }
        let moves = self.game.as_ref().map_or(0, |game| game.position().perft(1));
        let progress = |it: &Search| (it.started.elapsed(), it.latest.nodes, it.latest.depth);
        let (time, nodes, depth) = self.search.as_ref().map(progress).unwrap_or_default();
        say!(self.output, "stat01: {} {nodes} {depth} 0 {moves}", replies::centiseconds(time));
    }

    pub(super) fn finish_search(&mut self, choice: Result<Choice<Move>, PlayerError>) {
        if let Ok(choice) = &choice {
            self.show_report(choice.report.clone());
        }
        let Some(search) = self.search.take() else { return };
        match (search.purpose, choice) {
            (Purpose::Move, Ok(choice)) => self.make_move(&choice, &search),
            (Purpose::Hint, Ok(choice)) => {
                self.expected = Some(choice.best);
                self.hint();
            }
            (_, Ok(_)) => {}
            (_, Err(cause)) => say!(self.output, "tellusererror {}", one_line(cause)),
        }
    }

    fn make_move(&mut self, choice: &Choice<Move>, search: &Search) {
        let Some(game) = &mut self.game else { return };
        self.clocks.charge(game.plies(), search.started.elapsed());
        game.play(choice.best);
        let outcome = game.history().outcome();
        // A draw that must be claimed is claimed before the move, or the opponent could reply first.
        if outcome.is_some_and(|it| matches!(it.ending, Ending::Repetition | Ending::FiftyMoves)) {
            self.output.line("offer draw");
        }
        say!(self.output, "move {}", game::move_text(&search.root, choice.best));
        if let Some(outcome) = outcome {
            replies::result(self.output, outcome);
        }
        self.expected = choice.expected_reply();
        self.score = choice.line().map(|line| line.score);
        (self.is_stale, self.moved_at) = (true, Instant::now());
    }
}
