//! The engine at work: its moves, hints and counts, and what is shown meanwhile.

use std::io;
use std::time::{Duration, Instant};

use anstyle::Style;
use torre_engine::Playable;
use torre_game::{Bound, Choice, Line, Report, Score};
use torre_games::Listed;
use torre_games::look::{full_line, side_by_side};
use torre_messages::{message, tr};

use super::session::Session;
use crate::output::{one_line, say};
use crate::thinker::{Event, Question};

/// How often a wait looks for Ctrl-C, which a signal handler cannot put in the queue of events.
const POLL: Duration = Duration::from_millis(25);
const TABLE_COLUMNS: usize = 3;
const TABLE_COLUMN_WIDTH: usize = 27;

impl<G: Playable + Listed> Session<'_, G> {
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

    /// Searches the current position, showing the progress. If no move comes of it, says why.
    fn search(&mut self, asks_guest: bool) -> io::Result<Option<Choice<G::Move>>> {
        if let Some(notice) = self.thinker.fresh_notice(self.history.current()) {
            self.tell(&message!(stand_in, notice));
        }
        self.interrupts.set_catching(true);
        let question = Question::new(self.history.clone(), self.limits);
        self.thinker.search(Question { asks_guest, ..question });
        let mut shown = None;
        let choice = loop {
            match self.next_event()? {
                Event::Report(report) => self.show_progress(&report, &mut shown),
                Event::Chosen(choice) => break choice,
                _ => {}
            }
        };
        self.interrupts.set_catching(false);
        if let Ok(choice) = &choice {
            self.show_progress(&choice.report, &mut shown);
        }
        if self.is_interactive && shown.is_some() {
            self.output.line("");
        }
        let complain = |cause| {
            let cause = one_line(cause);
            self.tell(&message!(no_move_given, cause));
        };
        Ok(choice.map_err(complain).ok())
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
            // The cursor waits at the start, where an echoed ^C cannot make the line wrap.
            self.output
                .part_of_line(format_args!("\r{}\r", self.look.paint(Style::new().dimmed(), text)));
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
        if self.history.outcome().is_some() {
            return Ok(());
        }
        let Some(choice) = self.search(true)? else { return Ok(()) };
        self.show_table(&choice.report);
        let (opponent, mv) = (&self.opponent, self.look.bold(self.name_of(choice.best)));
        self.output.line(tr!(self.language(), opponent_plays, opponent, mv));
        self.history.play(choice.best);
        Ok(())
    }

    pub(super) fn hint(&mut self) -> io::Result<()> {
        if let Some(choice) = self.search(false)? {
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
