//! UCI: which command runs when.
//!
//! Commands run in the order given. Those that arrive during a search wait in a backlog, except
//! that `stop`, `ponderhit` and `quit` act at once, and that nothing which the sender may be
//! waiting for is held behind a search that only the sender can end.

mod command;
mod dialect;
mod game;
mod genfens;
mod go;
mod replies;
mod search;

use std::collections::VecDeque;
use std::io;
use std::time::{Duration, Instant};

use torre_chess::{Move, Position};

use self::command::{Command, Setup};
pub use self::dialect::Dialect;
use self::game::{CurrentGame, PositionError};
pub use self::genfens::genfens;
use self::search::Search;
use crate::Protocol;
use crate::output::Output;
use crate::thinker::{Event, Thinker};

/// Scripts send `go perft` and `quit` together and expect the count, so it gets this long to end.
const PERFT_GRACE: Duration = Duration::from_secs(1);

/// A command that waits its turn.
struct Pending {
    command: Command,
    received: Instant,
    /// Whether a `stop` has come since.
    is_stopped: bool,
}

struct Session<'a, 'o> {
    thinker: &'a mut Thinker<Position>,
    output: &'a mut Output<'o>,
    dialect: Dialect,
    game: CurrentGame,
    search: Option<Search>,
    backlog: VecDeque<Pending>,
    /// When the last search that ran its course ended. A `go` that waited for it is timed from then.
    idle_since: Instant,
    /// Whether `quit` or the end of the input has come.
    is_closing: bool,
    perft_deadline: Option<Instant>,
}

/// Speaks UCI to the end. If it `may_switch`, the line `xboard` before any `uci` ends it early.
pub(crate) fn run(
    thinker: &mut Thinker<Position>,
    output: &mut Output,
    dialect: Dialect,
    mut may_switch: bool,
) -> io::Result<Option<Protocol>> {
    let mut session = Session {
        game: CurrentGame::new(thinker.options().variant()),
        thinker,
        output,
        dialect,
        search: None,
        backlog: VecDeque::new(),
        idle_since: Instant::now(),
        is_closing: false,
        perft_deadline: None,
    };
    while !session.is_closing || session.search.is_some() {
        match session.thinker.next_event(session.perft_deadline) {
            Some(Event::Line(line)) if may_switch && session.search.is_none() => {
                if line.text.eq_ignore_ascii_case("xboard") {
                    return Ok(Some(Protocol::Xboard));
                }
                may_switch = !line.text.eq_ignore_ascii_case("uci");
                session.handle(Event::Line(line));
            }
            Some(event) => session.handle(event),
            None => session.give_up_perft(),
        }
        session.work_off_backlog();
        session.output.flush()?;
    }
    Ok(None)
}

impl Session<'_, '_> {
    fn handle(&mut self, event: Event<Move>) {
        match event {
            Event::Line(_) if self.is_closing => {}
            Event::Line(line) => {
                for command in command::parse(&line) {
                    self.receive(command, line.received);
                }
            }
            Event::EndOfInput => self.is_closing = true,
            Event::Report(report) => self.show_report(report),
            Event::Chosen(choice) => self.finish_search(choice),
            Event::Subtotal(mv, count) => self.show_subtotal(mv, count),
            Event::Total(total) => self.finish_perft(total),
        }
    }

    fn receive(&mut self, command: Command, received: Instant) {
        match command {
            Command::Stop => self.stop_where(|_| true),
            Command::PonderHit => self.ponder_hit(),
            Command::Quit => {
                self.stop_where(|is_perft| !is_perft);
                self.is_closing = true;
                self.perft_deadline = Some(received + PERFT_GRACE);
            }
            Command::IsReady if self.backlog.is_empty() => self.output.line("readyok"),
            command => self.backlog.push_back(Pending { command, received, is_stopped: false }),
        }
    }

    /// Stops the search and those in the backlog, as far as `applies` to a perft or to the others.
    fn stop_where(&mut self, applies: impl Fn(bool) -> bool) {
        for pending in &mut self.backlog {
            pending.is_stopped |= applies(matches!(pending.command, Command::Perft(_)));
        }
        if self.search.as_ref().is_some_and(|search| applies(search.is_perft)) {
            self.stop_search();
        }
    }

    fn give_up_perft(&mut self) {
        self.perft_deadline = None;
        self.stop_where(|_| true);
    }

    /// A `ponderhit` belongs to the latest `go`, which may not have started yet.
    fn ponder_hit(&mut self) {
        let latest = self.backlog.iter_mut().rev().find_map(|pending| match &mut pending.command {
            Command::Go(go) => Some(go),
            _ => None,
        });
        match latest {
            Some(go) => go.is_pondering = false,
            None => self.end_pondering(),
        }
    }

    fn work_off_backlog(&mut self) {
        loop {
            if self.search_is_endless() && self.wants_another_search() {
                self.stop_search();
            }
            let next = match &self.search {
                None => self.backlog.pop_front(),
                Some(_) => self.take_what_cannot_wait(),
            };
            let Some(pending) = next else { return };
            self.execute(pending);
        }
    }

    /// Whether the sender has moved on, so that no `stop` will come for the present search.
    fn wants_another_search(&self) -> bool {
        let is_new_work = |pending: &Pending| {
            matches!(pending.command, Command::Go(_) | Command::Perft(_) | Command::NewGame)
        };
        self.is_closing || self.backlog.iter().any(is_new_work)
    }

    /// The next command to run beside the search. Only options and `eval` need the engine itself.
    fn take_what_cannot_wait(&mut self) -> Option<Pending> {
        let is_endless = self.search_is_endless();
        let can_run = |pending: &mut Pending| match pending.command {
            Command::IsReady | Command::Invalid(_) => true,
            Command::Position(_) if !self.dialect.is_malakh() => true,
            Command::Uci | Command::Position(_) | Command::Draw | Command::LegalMoves => is_endless,
            _ => false,
        };
        self.backlog.pop_front_if(can_run).or_else(|| {
            let is_ready = |pending: &Pending| is_endless && pending.command == Command::IsReady;
            self.backlog.remove(self.backlog.iter().position(is_ready)?)
        })
    }

    fn execute(&mut self, pending: Pending) {
        let dialect = self.dialect;
        let starts_search = matches!(pending.command, Command::Go(_) | Command::Perft(_));
        match pending.command {
            Command::Uci => replies::greeting(self.output, self.thinker.options(), dialect),
            Command::IsReady => self.output.line("readyok"),
            Command::SetOption { name, value } => self.set_option(&name, &value),
            Command::NewGame => {
                self.thinker.new_game(self.thinker.options().game_seed());
                self.game = CurrentGame::new(self.thinker.options().variant());
            }
            Command::Position(setup) => self.set_position(setup),
            Command::Go(go) => self.start_search(*go, pending.received.max(self.idle_since)),
            Command::Perft(depth) => self.start_perft(depth),
            Command::Draw => {
                if let Some(position) = self.position() {
                    replies::board(self.output, &position);
                }
            }
            Command::Eval => {
                if let Some(position) = self.position() {
                    self.output.line(self.thinker.engine().explain(&position).trim_end());
                }
            }
            Command::LegalMoves => {
                let moves = self.position().map(|at| replies::legal_moves(&at, dialect));
                self.output.line(moves.as_deref().unwrap_or("legalmoves"));
            }
            Command::Genfens(arguments) => {
                let variant = self.thinker.options().variant();
                if let Err(cause) = genfens::answer(&arguments, variant, self.output) {
                    replies::error(self.output, cause);
                }
            }
            Command::Invalid(cause) => replies::error(self.output, cause),
            // These never wait.
            Command::Stop | Command::PonderHit | Command::Quit => {}
        }
        if starts_search && pending.is_stopped {
            self.stop_search();
        }
    }

    /// The current position. If there is none, says why.
    fn position(&mut self) -> Option<Position> {
        let history = self.game.history(self.thinker.options().variant());
        let position = history.map(|history| history.current().clone());
        position.map_err(|cause| replies::error(self.output, cause)).ok()
    }

    fn set_option(&mut self, name: &str, value: &str) {
        match self.thinker.set_option(name, value) {
            Ok(()) => self.give_notice(&Position::start(self.thinker.options().variant())),
            Err(cause) => replies::error(self.output, cause),
        }
    }

    fn give_notice(&mut self, position: &Position) {
        if let Some(notice) = self.thinker.fresh_notice(position) {
            replies::warning(self.output, notice);
        }
    }

    fn set_position(&mut self, setup: Result<Setup, PositionError>) {
        match self.game.set(setup, self.thinker.options().variant()) {
            Ok(warnings) => {
                for warning in warnings {
                    replies::warning(self.output, warning);
                }
                let is_check = |position: Position| position.board().is_check();
                if self.dialect.is_malakh() && self.position().is_some_and(is_check) {
                    self.output.line("check");
                }
            }
            Err(cause) => replies::error(self.output, cause),
        }
    }
}
