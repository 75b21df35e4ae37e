//! The game at the console, and what each command does to it.

use std::io;

use torre_analysis::Reviewable;
use torre_engine::{Engine, Options, Setting};
use torre_game::text::quoted;
use torre_game::{Limits, MoveError, Side, Termination, TimeControl, mix_seed};
use torre_games::GameName;
use torre_games::look::{Look, wrapped};
use torre_messages::{Language, message};

use super::clocks::clock_text;
use super::command::{self, Command};
use super::game::Sitting;
use super::loading::file_and_number;
use super::saving::Saver;
use super::terminal::{Interrupts, Keyboard, Typed};
use super::{Console, Guest};
use crate::output::{Output, one_line};
use crate::thinker::Thinker;
use crate::{Error, NAME, Protocol};

/// How many legal moves are offered in place of an illegal one.
const MOST_SUGGESTIONS: usize = 6;

pub(super) struct Session<'a, G: Reviewable> {
    pub(super) thinker: Thinker<G>,
    pub(super) guest_name: Option<String>,
    /// The player that gives hints and reviews, however weak the opponent is.
    pub(super) adviser: Options,
    pub(super) output: Output<'a>,
    pub(super) interrupts: Interrupts,
    pub(super) look: Look,
    pub(super) is_interactive: bool,
    pub(super) limits: Limits,
    pub(super) game: Sitting<G>,
    /// Whether the opponent answers the person's moves.
    pub(super) answers: bool,
    pub(super) shows_thinking: bool,
    pub(super) person: Side,
    /// The side at the bottom of the board.
    pub(super) viewer: Side,
    /// The person's side, and the clock, in a new game.
    favourite: Side,
    control: Option<TimeControl>,
    pub(super) seed: u64,
    pub(super) saver: Saver,
}

impl<'a, G: Reviewable> Session<'a, G> {
    pub(super) fn new(
        console: Console,
        start: G,
        guest: Option<Guest<G>>,
        output: Output<'a>,
    ) -> Result<Self, Error> {
        let Console { options, limits, side, seed, look, is_interactive, clock, .. } = console;
        let (guest_name, guest) = guest.unzip();
        // A game with no search of its own is advised by the player that it has.
        let strongest = options.clone().at_full_strength();
        let has_search = Engine::<G>::new(strongest.clone().with([Setting::Hash(1)])?).is_ok();
        let adviser = if has_search { strongest } else { options.clone() };
        let thinker = Thinker::new(options, guest)?;
        thinker.new_game(seed);
        let person = side.unwrap_or(start.side_to_move());
        let mut session = Self {
            thinker,
            guest_name: guest_name.map(one_line),
            adviser,
            output,
            interrupts: Interrupts::install()?,
            look,
            is_interactive,
            limits,
            game: Sitting::new(start, clock),
            answers: true,
            shows_thinking: console.shows_thinking,
            person,
            viewer: person,
            favourite: side.unwrap_or(Side::First),
            control: clock,
            seed,
            saver: Saver::default(),
        };
        session.output.line(look.bold(NAME));
        if let Some(path) = &console.load {
            let loaded = session.load(path, None, console.keeps_opponent);
            loaded.map_err(|cause| Error::Load(cause.text(look.language)))?;
            (session.person, session.viewer) = [side.unwrap_or(session.person); 2].into();
            if clock.is_some() {
                session.game.set_clocks(clock);
            }
        }
        Ok(session)
    }

    /// Plays until the person leaves, or asks for a protocol.
    pub(super) fn run(mut self) -> io::Result<Option<(Protocol, Options)>> {
        let mut keyboard = Keyboard::new(self.is_interactive);
        self.welcome()?;
        loop {
            self.output.flush()?;
            let command = match keyboard.read(&self.prompt(), || self.completions()) {
                Typed::Line(line) if line.trim().is_empty() => Ok(Command::Nothing),
                Typed::Line(line) => Command::parse(&line),
                Typed::TooLong => Err(message!(line_too_long)),
                Typed::Interrupt => Err(message!(how_to_quit)),
                Typed::End => Ok(Command::Quit),
            };
            let is_too_late = self.game.call_flag();
            if is_too_late && command != Ok(Command::Quit) {
                self.show_status();
                self.review_if_due()?;
            }
            match command {
                Ok(Command::Quit) => return Ok(None),
                Ok(Command::Switch(protocol)) if G::GAME == GameName::Chess => {
                    return Ok(Some((protocol, self.thinker.options().clone())));
                }
                Ok(command) if is_too_late && command.needs_a_turn() => {}
                Ok(command) => self.execute(command)?,
                Err(message) => self.tell(&message),
            }
        }
    }

    pub(super) fn language(&self) -> Language {
        self.look.language
    }

    pub(super) fn position(&self) -> &G {
        self.game.history().current()
    }

    fn welcome(&mut self) -> io::Result<()> {
        if self.position().needs_guide() {
            self.show_guide();
        }
        self.carry_on()?;
        if !self.game.is_over() {
            let (side, how) = (G::side_in_sentence(self.person), self.position().how_to_move());
            self.tell(&message!(you_play, side, how));
            self.tell(&if self.has_ratings() {
                message!(also_try_rating)
            } else {
                message!(also_try)
            });
        }
        Ok(())
    }

    fn execute(&mut self, command: Command) -> io::Result<()> {
        let language = self.language();
        match command {
            _ if command.needs_a_turn() && self.game.is_over() => {
                self.show_status();
                self.tell(&message!(after_the_game));
            }
            Command::Play(text) => self.play(&text)?,
            Command::Go => self.change_side(!self.game.turn(), true)?,
            Command::Swap => {
                (self.viewer, self.favourite) = (!self.person, !self.person);
                self.change_side(!self.person, self.answers)?;
            }
            Command::Hint => self.hint()?,
            Command::Resign => self.resign()?,
            Command::Draw => self.offer_draw()?,
            Command::Review => self.review()?,
            Command::Perft(depth) => self.perft(depth)?,
            Command::New => self.new_game()?,
            Command::Undo => self.undo(),
            Command::Answers(answers) => self.set_answers(answers),
            Command::SetPosition(text) => self.set_position(&text)?,
            Command::ShowPosition => self.output.line(self.game.history().current()),
            Command::Board => self.show_board(),
            Command::Flip => {
                self.viewer = !self.viewer;
                self.show_board();
            }
            Command::Moves => self.output.line(wrapped(&self.move_names().join(" "))),
            Command::History => self.show_history(),
            Command::Pieces => self.show_guide(),
            Command::Level(level) => self.set_level(level),
            Command::Rating(rating) => self.set_rating(rating),
            Command::ShowClocks => self.show_clocks(),
            Command::SetClocks(control) => self.set_clocks(control),
            Command::Thinking => {
                self.shows_thinking = !self.shows_thinking;
                self.tell(&message!(thinking_set, shown = self.shows_thinking));
            }
            Command::Depth(depth) => {
                self.limits = Limits::depth(depth);
                self.tell(&message!(depth_set, depth));
            }
            Command::Time(time) => {
                self.limits = Limits::movetime(time);
                let time = language.decimal(time.as_secs_f64());
                self.tell(&message!(time_set, time));
            }
            Command::Save(path) => {
                let said = self.saver.save::<G>(&path, self.record(), language);
                self.output.line(said);
            }
            Command::Load(typed) => self.take_up(&typed)?,
            Command::Help => {
                command::help(language).for_each(|line| self.output.line(line));
                self.tell(&self.position().how_to_move());
            }
            Command::Switch(_) => self.tell(&message!(chess_only)),
            Command::Nothing | Command::Quit => {}
        }
        Ok(())
    }

    fn move_names(&self) -> Vec<String> {
        let moves = self.position().legal_moves().into_iter();
        let mut names: Vec<_> = moves.map(|mv| self.name_of(mv)).collect();
        names.sort();
        names
    }

    pub(super) fn name_of(&self, mv: G::Move) -> String {
        self.position().write_move(mv, self.language().letters())
    }

    fn completions(&self) -> Vec<String> {
        command::names(self.language()).chain(self.move_names()).collect()
    }

    fn play(&mut self, text: &str) -> io::Result<()> {
        let language = self.language();
        match self.position().read_move(text, language.letters()) {
            Ok(mv) => {
                self.game.play(mv);
                return self.carry_on();
            }
            Err(MoveError::NotAMove(_)) => {
                self.tell(&message!(neither_move_nor_command, typed = quoted(text)));
                self.tell(&self.position().how_to_move());
            }
            Err(ref error @ MoveError::Illegal { ref near, .. }) => {
                self.tell(&G::explain_refusal(error));
                let near = near.iter().take(MOST_SUGGESTIONS).map(|&mv| self.name_of(mv));
                let choices = language.alternatives(&near.collect::<Vec<_>>());
                self.tell(&message!(you_can_play, choices));
            }
        }
        Ok(())
    }

    /// Lets the opponent move if it is its turn, and shows the board.
    fn carry_on(&mut self) -> io::Result<()> {
        self.change_side(self.person, self.answers)
    }

    fn change_side(&mut self, side: Side, lets_opponent_move: bool) -> io::Result<()> {
        if self.answers && side != self.person {
            self.announce_side(side);
        }
        self.person = side;
        if lets_opponent_move && self.game.turn() != side && !self.game.is_over() {
            self.opponent_moves()?;
        }
        self.show_board();
        self.review_if_due()
    }

    fn announce_side(&mut self, side: Side) {
        self.tell(&message!(you_now_play, side = G::side_in_sentence(side)));
    }

    fn set_answers(&mut self, answers: bool) {
        self.answers = answers;
        if answers {
            self.tell(&message!(opponent_answers, opponent = self.opponent()));
            self.person = self.game.turn();
            self.announce_side(self.person);
        } else {
            self.tell(&message!(you_play_both));
        }
    }

    fn set_clocks(&mut self, control: Option<TimeControl>) {
        self.control = control;
        if !self.game.is_over() {
            self.game.set_clocks(control);
        }
        self.tell(&control.map_or(
            message!(no_clocks),
            |TimeControl { base, increment, .. }| {
                let increment = self.language().decimal(increment.as_secs_f64());
                message!(clocks_set, time = clock_text(base), increment)
            },
        ));
    }

    fn resign(&mut self) -> io::Result<()> {
        let loser = if self.answers { self.person } else { self.game.turn() };
        self.game.finish(Some(!loser), Termination::Resignation);
        self.show_status();
        self.review_if_due()
    }

    pub(super) fn start(&mut self, game: Sitting<G>, person: Side) {
        self.thinker.new_game(self.seed);
        (self.game, self.saver) = (game, Saver::default());
        (self.person, self.viewer) = (person, person);
    }

    fn new_game(&mut self) -> io::Result<()> {
        self.seed = mix_seed(self.seed, 1);
        self.start(Sitting::new(self.position().fresh(self.seed), self.control), self.favourite);
        self.carry_on()
    }

    fn take_up(&mut self, typed: &str) -> io::Result<()> {
        let (path, number) = file_and_number(typed);
        if let Err(cause) = self.load(&path, number, false) {
            self.tell(&cause);
            return Ok(());
        }
        self.announce_side(self.person);
        self.carry_on()
    }

    fn set_position(&mut self, text: &str) -> io::Result<()> {
        match self.position().read_typed_position(text.trim_matches(['"', '\''])) {
            Ok((position, warnings)) => {
                let person = position.side_to_move();
                self.start(Sitting::new(position, self.control), person);
                for warning in warnings {
                    self.tell(&message!(warning, warning));
                }
                return self.carry_on();
            }
            Err(cause) => self.tell(&message!(invalid_position, cause)),
        }
        Ok(())
    }

    /// Goes back to the person's last turn.
    fn undo(&mut self) {
        if self.game.undo(|at| !self.answers || at.side_to_move() == self.person) {
            self.saver.went_back_to(self.game.record.main_line.moves.len());
            self.show_board();
        } else {
            self.tell(&message!(nothing_to_undo));
        }
    }
}
