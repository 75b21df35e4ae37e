//! The xboard protocol (CECP version 2): which command runs when.
//!
//! Commands run in the order given. While the engine is on move they wait in a backlog, unless
//! their [`Effect`] says otherwise. Pondering and analysis give way to any command that needs the
//! engine, and start again once the backlog is empty.

mod actions;
mod clock;
mod command;
mod game;
mod replies;
mod search;

use std::collections::VecDeque;
use std::io;
use std::time::Instant;

use torre_chess::{Move, Position};
use torre_game::{Score, Side};

use self::clock::Clocks;
use self::command::{Command, Effect};
use self::game::BoardGame;
use self::search::{Purpose, Search};
use crate::input::InputLine;
use crate::output::Output;
use crate::thinker::{Event, Thinker};

/// What the engine does with the game.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Force,
    Play(Side),
    Analyze,
}

struct Session<'a, 'o> {
    thinker: &'a mut Thinker<Position>,
    output: &'a mut Output<'o>,
    /// None after an illegal position.
    game: Option<BoardGame>,
    mode: Mode,
    clocks: Clocks,
    search: Option<Search>,
    backlog: VecDeque<(Command, InputLine)>,
    shows_thinking: bool,
    /// Whether anything has changed since pondering or analysis last started.
    is_stale: bool,
    /// The best move in the current position, as far as a search has told.
    expected: Option<Move>,
    /// The score of the engine's last move in this game.
    score: Option<Score>,
    /// When the engine last moved. A move that waited for that is answered on time from then.
    moved_at: Instant,
    /// Whether `quit` or the end of the input has come.
    is_closing: bool,
}

pub(crate) fn run(thinker: &mut Thinker<Position>, output: &mut Output) -> io::Result<()> {
    let mut session = Session {
        game: Some(BoardGame::new(Position::start(thinker.options().variant()))),
        thinker,
        output,
        mode: Mode::Play(Side::Second),
        clocks: Clocks::default(),
        search: None,
        backlog: VecDeque::new(),
        shows_thinking: false,
        is_stale: false,
        expected: None,
        score: None,
        moved_at: Instant::now(),
        is_closing: false,
    };
    while !session.is_closing || session.search.is_some() {
        match session.thinker.next_event(None) {
            Some(Event::Line(line)) if !session.is_closing => session.receive(line),
            Some(Event::EndOfInput) | None => session.is_closing = true,
            Some(Event::Report(report)) => session.show_report(report),
            Some(Event::Chosen(choice)) => session.finish_search(choice),
            Some(_) => {}
        }
        session.work_off_backlog();
        session.output.flush()?;
    }
    Ok(())
}

impl Session<'_, '_> {
    fn purpose(&self) -> Option<Purpose> {
        self.search.as_ref().map(|search| search.purpose)
    }

    fn receive(&mut self, line: InputLine) {
        let command = Command::parse(&line);
        if command == Command::MoveNow {
            self.move_now();
        }
        self.is_closing |= command == Command::Quit;
        if command.effect() == Effect::Aborts && !self.move_is_awaited() {
            self.abandon_search();
        }
        self.backlog.push_back((command, line));
    }

    /// Whether `?` or a command in the backlog counts on the engine's move.
    fn move_is_awaited(&self) -> bool {
        self.thinker.signals().is_stopped() || self.backlog.iter().any(|(it, _)| it.expects_move())
    }

    fn work_off_backlog(&mut self) {
        let is_quitting = self.backlog.back().is_some_and(|(last, _)| *last == Command::Quit);
        while let Some((command, line)) = self.backlog.pop_front() {
            if !self.make_way_for(&command) {
                self.backlog.push_front((command, line));
                break;
            }
            self.execute(command, &line);
        }
        let is_background = self.purpose().is_some_and(Purpose::is_background);
        if self.is_closing && is_background {
            self.abandon_search();
        } else if is_quitting {
            self.move_now();
        } else if self.search.is_none() && !self.is_closing && std::mem::take(&mut self.is_stale) {
            self.start_background_search();
        }
    }

    /// Whether `command` can run now. If only a background search is in its way, ends that.
    fn make_way_for(&mut self, command: &Command) -> bool {
        let Some(purpose) = self.purpose() else { return true };
        match command.effect() {
            Effect::None => true,
            Effect::Aborts if !self.thinker.signals().is_stopped() => {
                self.abandon_search();
                false
            }
            _ if !purpose.is_background() => false,
            Effect::AfterMove => true,
            _ if self.is_ponder_hit(command) => true,
            Effect::NeedsEngine | Effect::Aborts => {
                self.abandon_search();
                false
            }
        }
    }
}
