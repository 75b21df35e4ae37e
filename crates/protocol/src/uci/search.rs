//! The life of one `go`, from its start to its one answer.

use std::time::Instant;

use torre_chess::{Move, Position};
use torre_game::{Choice, Game, History, PlayerError, Report};

use super::go::Go;
use super::{Session, dialect, replies};
use crate::output::say;
use crate::thinker::Question;

const NO_MOVE: &str = "bestmove (none)";

/// A `go` that has not been answered.
#[derive(Default)]
pub(super) struct Search {
    pub(super) is_perft: bool,
    root: Position,
    /// What keeps the answer back, even once the search has ended.
    hold: Hold,
    is_bounded: bool,
    is_stopped: bool,
    shown: Option<Report<Move>>,
    /// The answer, once the search has ended.
    answer: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Hold {
    #[default]
    None,
    UntilPonderHit,
    UntilStop,
}

impl Session<'_, '_> {
    pub(super) fn start_search(&mut self, mut go: Go, started: Instant) {
        let hold = match (go.is_infinite, go.is_pondering) {
            (true, _) => Hold::UntilStop,
            (false, true) => Hold::UntilPonderHit,
            (false, false) => Hold::None,
        };
        let mut search = Search { hold, ..Search::default() };
        let question = self.game.for_search(self.thinker.options().variant());
        let question = question.map(|history| self.question(history, &mut go, started));
        for problem in &go.problems {
            replies::error(self.output, problem);
        }
        match question {
            Ok(question) => {
                search.root.clone_from(question.history.current());
                search.is_bounded = question.limits.is_bounded();
                search.answer = self.answer_to_ended_game(&search.root);
                if search.answer.is_none() {
                    self.give_notice(&search.root);
                    self.thinker.search(question);
                }
            }
            Err(cause) => {
                replies::error(self.output, cause);
                search.answer = Some(NO_MOVE.into());
            }
        }
        self.search = Some(search);
        self.answer_if_due();
    }

    fn question(
        &self,
        history: History<Position>,
        go: &mut Go,
        started: Instant,
    ) -> Question<Position> {
        let limits = self.dialect.interpret(go.limits(history.current().side_to_move()));
        let mut question = Question::new(history, limits);
        (question.started, question.is_pondering) = (started, go.is_pondering);
        for text in std::mem::take(&mut go.search_moves) {
            match dialect::parse_move(question.history.current(), &text) {
                Ok(mv) => question.only_moves.push(mv),
                Err(cause) => go.complain(format!("searchmoves: {cause}")),
            }
        }
        question
    }

    fn answer_to_ended_game(&mut self, root: &Position) -> Option<String> {
        if self.dialect.is_malakh() {
            return dialect::result_line(root);
        }
        (!root.has_moves()).then(|| {
            let score = if root.board().is_check() { "mate 0" } else { "cp 0" };
            say!(self.output, "info depth 0 score {score}");
            NO_MOVE.into()
        })
    }

    /// Whether only a command can end the present search.
    pub(super) fn search_is_endless(&self) -> bool {
        self.search.as_ref().is_some_and(|search| {
            !search.is_stopped && (search.hold != Hold::None || !search.is_bounded)
        })
    }

    pub(super) fn stop_search(&mut self) {
        if let Some(search) = &mut self.search {
            self.thinker.signals().stop();
            (search.is_stopped, search.hold) = (true, Hold::None);
            self.answer_if_due();
        }
    }

    pub(super) fn end_pondering(&mut self) {
        if let Some(search) = self.search.as_mut().filter(|it| it.hold == Hold::UntilPonderHit) {
            self.thinker.signals().set_pondering(false);
            search.hold = Hold::None;
            self.answer_if_due();
        }
    }

    pub(super) fn show_report(&mut self, report: Report<Move>) {
        let Some(search) = &mut self.search else { return };
        let is_news = |shown: &Report<Move>| {
            (shown.depth, shown.nodes, &shown.lines) != (report.depth, report.nodes, &report.lines)
        };
        if search.shown.as_ref().is_none_or(is_news) {
            replies::info(self.output, &search.root, &report, self.thinker.options());
            search.shown = Some(report);
        }
    }

    pub(super) fn finish_search(&mut self, choice: Result<Choice<Move>, PlayerError>) {
        let Some(search) = &mut self.search else { return };
        match choice {
            Ok(choice) => {
                let (root, best) = (&search.root, choice.best);
                let reply = choice.expected_reply().filter(|_| !self.dialect.is_malakh());
                let ponder = reply.map(|mv| format!(" ponder {}", root.after(best).move_text(mv)));
                let best = self.dialect.move_text(root, best);
                search.answer = Some(format!("bestmove {best}{}", ponder.unwrap_or_default()));
                self.show_report(choice.report);
            }
            Err(cause) => {
                replies::error(self.output, cause);
                search.answer = Some(NO_MOVE.into());
            }
        }
        self.answer_if_due();
    }

    fn answer_if_due(&mut self) {
        let is_due = |search: &mut Search| search.hold == Hold::None && search.answer.is_some();
        if let Some(Search { answer: Some(answer), is_stopped, .. }) = self.search.take_if(is_due) {
            self.output.line(answer);
            if !is_stopped {
                self.idle_since = Instant::now();
            }
        }
    }

    pub(super) fn start_perft(&mut self, depth: u32) {
        match self.game.for_search(self.thinker.options().variant()) {
            Ok(history) => {
                let root = history.current().clone();
                self.thinker.perft(root.clone(), depth);
                self.search =
                    Some(Search { is_perft: true, is_bounded: true, root, ..Search::default() });
            }
            Err(cause) => replies::error(self.output, cause),
        }
    }

    pub(super) fn show_subtotal(&mut self, mv: Move, count: u64) {
        if let Some(search) = &self.search {
            say!(self.output, "{}: {count}", search.root.move_text(mv));
        }
    }

    pub(super) fn finish_perft(&mut self, total: Option<u64>) {
        match total {
            Some(total) => say!(self.output, "\nNodes searched: {total}\n"),
            None => replies::warning(self.output, "perft was stopped before its total"),
        }
        (self.search, self.idle_since) = (None, Instant::now());
    }
}
