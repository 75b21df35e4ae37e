//! The engine at work: its moves, hints and counts, and what is shown meanwhile.

use std::io;
use std::time::{Duration, Instant};

use torre_analysis::Reviewable;
use torre_game::{Bound, Choice, Limits, Line, PlayerError, Report, Score};
use torre_games::look::{full_line, side_by_side};
use torre_messages::{message, tr};

use super::session::Session;
use crate::output::{one_line, say};
use crate::thinker::{Asked, Event, Question};

/// How often a wait looks for Ctrl-C, which a signal handler cannot put in the queue of events.
pub(super) const POLL: Duration = Duration::from_millis(25);
const USUAL_TIME: Duration = Duration::from_secs(1);
const TABLE_COLUMNS: usize = 3;
const TABLE_COLUMN_WIDTH: usize = 27;

impl<G: Reviewable> Session<'_, G> {
    /// The next event of the job in hand. Ctrl-C stops the job.
    fn next_event(&mut self) -> io::Result<Event<G::Move>> {
        self.output.flush()?;
        loop {
            if self.interrupts.take() {
                self.thinker.signals().stop();
            }
            if let Some(event) = self.thinker.next_event(Some(Instant::now() + POLL)) {
                return Ok(event);
            }
        }
    }

    /// Searches the current position, perhaps showing its lines. If no move comes of it, says why.
    pub(super) fn search(
        &mut self,
        asked: Asked,
        limits: Limits,
        shows_lines: bool,
    ) -> io::Result<Option<Choice<G::Move>>> {
        self.interrupts.set_catching(true);
        self.thinker
            .search(Question { asked, ..Question::new(self.game.history().clone(), limits) });
        self.show_for_now(&message!(thinking));
        let mut shown = None;
        let choice = loop {
            match self.next_event()? {
                Event::Report(report) if shows_lines => self.show_progress(&report, &mut shown),
                Event::Chosen(choice) => break choice,
                _ => {}
            }
        };
        self.interrupts.set_catching(false);
        if let Some(choice) = choice.as_ref().ok().filter(|_| shows_lines) {
            self.show_progress(&choice.report, &mut shown);
        }
        if self.is_interactive && shown.is_some() {
            self.output.line("");
        } else {
            self.clear_line();
        }
        let complain = |error: PlayerError| {
            let kind = match error {
                PlayerError::Silent(_) => "silent",
                PlayerError::Illegal(_) | PlayerError::Flooded(_) => "illegal",
                _ => "failed",
            };
            self.tell(&message!(no_move_given, kind, cause = one_line(error)));
        };
        Ok(choice.map_err(complain).ok())
    }

    /// The limits of a search that is on no clock.
    fn untimed_limits(&self) -> Limits {
        if self.limits.is_bounded() { self.limits } else { Limits::movetime(USUAL_TIME) }
    }

    /// The opponent's lines would give its plans away, and show what the person has missed.
    fn shows_lines(&self) -> bool {
        self.shows_thinking || !self.answers
    }

    /// On a terminal, one line that changes; otherwise a line for each change.
    fn show_progress(&mut self, report: &Report<G::Move>, shown: &mut Option<Line<G::Move>>) {
        let is_news = |line: &&Line<_>| {
            line.bound == Bound::Exact && (self.is_interactive || shown.as_ref() != Some(line))
        };
        let Some(line) = report.lines.first().filter(is_news) else { return };
        let language = self.language();
        let moves = self.position().write_line(&line.moves, language.letters());
        let (depth, score) = (report.depth, self.score_text(line.score));
        let time = language.decimal(format_args!("{:.1}", report.elapsed.as_secs_f64()));
        let label = tr!(language, depth_label);
        let text = full_line(&format!("{label} {depth}  {score}  {time} s  {}", moves.join(" ")));
        if self.is_interactive {
            self.show_for_now(&message!(untranslated, text));
        } else {
            self.output.line(text.trim_end());
        }
        *shown = Some(line.clone());
    }

    fn score_text(&self, score: Score) -> String {
        let language = self.language();
        match score {
            Score::Centi(_) => language.decimal(score),
            Score::Mate(moves @ 1..) => tr!(language, wins_in, moves),
            Score::Mate(moves) => tr!(language, loses_in, moves = -moves),
        }
    }

    pub(super) fn opponent_moves(&mut self) -> io::Result<()> {
        if let Some(notice) = self.thinker.fresh_notice(self.game.history().current()) {
            self.tell(&message!(stand_in, notice));
        }
        let side = self.game.turn();
        let mut limits =
            if self.game.control().is_some() { self.limits } else { self.untimed_limits() };
        (limits.clock, limits.opponent_clock) = (self.game.clock(side), self.game.clock(!side));
        let choice = self.search(Asked::Player, limits, self.shows_lines())?;
        if self.game.call_flag() {
            return Ok(());
        }
        let Some(choice) = choice else { return Ok(()) };
        self.show_table(&choice.report);
        let (opponent, mv) = (self.opponent(), self.look.bold(self.name_of(choice.best)));
        self.output.line(tr!(self.language(), opponent_plays, opponent, mv));
        self.game.play(choice.best);
        Ok(())
    }

    pub(super) fn hint(&mut self) -> io::Result<()> {
        let asked = Asked::Adviser(Box::new(self.adviser.clone()));
        if let Some(choice) = self.search(asked, self.untimed_limits(), self.shows_lines())? {
            let mv = self.look.bold(self.name_of(choice.best));
            self.output.line(tr!(self.language(), hint, mv));
        }
        Ok(())
    }

    /// The Monte Carlo table: each move's mean and standard error, best first, down the columns.
    fn show_table(&mut self, report: &Report<G::Move>) {
        let language = self.language();
        let row = |line: &Line<G::Move>| {
            let error = language.decimal(format_args!("{:.2}", line.standard_error? / 100.0));
            let (mv, mean) = (self.name_of(*line.moves.first()?), language.decimal(line.score));
            Some(format!("{mv:<7}{mean:>7}{error:>10}"))
        };
        let rows: Vec<String> = report.lines.iter().filter_map(row).collect();
        if rows.is_empty() {
            return;
        }
        let [mv, mean, error] =
            [message!(column_move), message!(column_mean), message!(column_error)]
                .map(|it| it.text(language));
        let heading = [format!("{mv:<7}{mean:>7}{error:>10}")];
        let columns = rows.chunks(rows.len().div_ceil(TABLE_COLUMNS));
        let columns: Vec<Vec<String>> = columns.map(|rows| [&heading, rows].concat()).collect();
        self.output.line(side_by_side(&columns, TABLE_COLUMN_WIDTH).join("\n"));
    }

    pub(super) fn perft(&mut self, depth: u32) -> io::Result<()> {
        let (language, started) = (self.language(), Instant::now());
        self.interrupts.set_catching(true);
        self.thinker.perft(self.position().clone(), depth);
        let total = loop {
            if let Event::Total(total) = self.next_event()? {
                break total;
            }
        };
        self.interrupts.set_catching(false);
        let time = language.decimal(format_args!("{:.2}", started.elapsed().as_secs_f64()));
        match total {
            Some(total) => say!(self.output, "perft {depth}: {total} ({time} s)"),
            None => self.tell(&message!(count_stopped)),
        }
        Ok(())
    }
}
