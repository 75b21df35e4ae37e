//! The game at the console, and what each command does to it.

use std::io;

use torre_engine::{Ai, Options, Playable, Setting};
use torre_game::text::quoted;
use torre_game::{GameEnd, GameResult, History, Limits, MoveError, Record, Side, mix_seed};
use torre_games::look::{Look, Scene, wrapped};
use torre_games::{GameName, Listed};
use torre_messages::{Language, Message, message, tr};

use super::command::{self, Command};
use super::saving::Saver;
use super::terminal::{Interrupts, Keyboard, Typed};
use super::{Console, Guest};
use crate::output::{Output, one_line, say};
use crate::thinker::Thinker;
use crate::{Error, NAME, Protocol};

/// How many legal moves are offered in place of an illegal one.
const MOST_SUGGESTIONS: usize = 6;

pub(super) struct Session<'a, G: Playable + Listed> {
    pub(super) thinker: Thinker<G>,
    pub(super) output: Output<'a>,
    pub(super) interrupts: Interrupts,
    pub(super) look: Look,
    pub(super) is_interactive: bool,
    pub(super) limits: Limits,
    pub(super) history: History<G>,
    /// The opponent's name.
    pub(super) opponent: String,
    /// Whether the opponent answers the person's moves.
    pub(super) answers: bool,
    person: Side,
    /// The side at the bottom of the board.
    viewer: Side,
    /// The person's side in a new game.
    favourite: Side,
    seed: u64,
    saver: Saver,
}

impl<'a, G: Playable + Listed> Session<'a, G> {
    pub(super) fn new(
        console: Console,
        start: G,
        guest: Option<Guest<G>>,
        output: Output<'a>,
    ) -> Result<Self, Error> {
        let Console { options, limits, side, seed, look, is_interactive } = console;
        let (guest_name, guest) = guest.unzip();
        let opponent = match (guest_name, options.ai()) {
            (Some(name), _) => one_line(name),
            (None, Ai::Ensemble | Ai::Basic) => "Torre".into(),
            (None, ai) => format!("Torre {ai}"),
        };
        let thinker = Thinker::new(options, guest)?;
        thinker.new_game(seed);
        let person = side.unwrap_or(start.side_to_move());
        Ok(Self {
            thinker,
            output,
            interrupts: Interrupts::install()?,
            look,
            is_interactive,
            limits,
            history: History::new(start),
            opponent,
            answers: true,
            person,
            viewer: person,
            favourite: side.unwrap_or(Side::First),
            seed,
            saver: Saver::default(),
        })
    }

    /// Plays until the person leaves, or asks for a protocol.
    pub(super) fn run(mut self) -> io::Result<Option<(Protocol, Options)>> {
        let mut keyboard = Keyboard::new(self.is_interactive);
        self.welcome()?;
        loop {
            self.output.flush()?;
            let command = match keyboard.read("> ", || self.completions()) {
                Typed::Line(line) if line.trim().is_empty() => continue,
                Typed::Line(line) => Command::parse(&line),
                Typed::TooLong => Err(message!(line_too_long)),
                Typed::Interrupt => Err(message!(how_to_quit)),
                Typed::End => Ok(Command::Quit),
            };
            match command {
                Ok(Command::Quit) => return Ok(None),
                Ok(Command::Switch(protocol)) if G::GAME == GameName::Chess => {
                    return Ok(Some((protocol, self.thinker.options().clone())));
                }
                Ok(command) => self.execute(command)?,
                Err(message) => self.tell(&message),
            }
        }
    }

    pub(super) fn language(&self) -> Language {
        self.look.language
    }

    pub(super) fn position(&self) -> &G {
        self.history.current()
    }

    pub(super) fn tell(&mut self, message: &Message) {
        self.output.line(wrapped(&message.text(self.language())));
    }

    fn welcome(&mut self) -> io::Result<()> {
        self.output.line(self.look.bold(NAME));
        if self.position().needs_guide() {
            self.show_guide();
        }
        self.carry_on()?;
        if self.history.outcome().is_none() {
            let (side, how) = (G::side_in_sentence(self.person), self.position().how_to_move());
            self.tell(&message!(you_play, side, how));
            self.tell(&message!(also_try));
        }
        Ok(())
    }

    fn execute(&mut self, command: Command) -> io::Result<()> {
        let language = self.language();
        let needs_a_move =
            matches!(command, Command::Play(_) | Command::Moves | Command::Go | Command::Hint);
        match command {
            _ if needs_a_move && self.history.outcome().is_some() => self.show_status(),
            Command::Play(text) => self.play(&text)?,
            Command::Go => self.change_side(!self.position().side_to_move(), true)?,
            Command::Swap => {
                (self.viewer, self.favourite) = (!self.person, !self.person);
                self.change_side(!self.person, self.answers)?;
            }
            Command::Hint => self.hint()?,
            Command::Perft(depth) => self.perft(depth)?,
            Command::New => self.new_game()?,
            Command::Undo => self.undo(),
            Command::Answers(answers) => self.set_answers(answers),
            Command::SetPosition(text) => self.set_position(&text),
            Command::ShowPosition => self.output.line(self.history.current()),
            Command::Board => self.show_board(),
            Command::Flip => {
                self.viewer = !self.viewer;
                self.show_board();
            }
            Command::Moves => self.output.line(wrapped(&self.move_names().join(" "))),
            Command::Pieces => self.show_guide(),
            Command::Level(level) => self.set_level(level),
            Command::Depth(depth) => {
                self.limits = Limits::depth(depth);
                self.tell(&message!(depth_set, depth));
            }
            Command::Time(time) => {
                self.limits = Limits::movetime(time);
                let time = language.decimal(time.as_secs_f64());
                self.tell(&message!(time_set, time));
            }
            Command::Save(path) => self.save(&path),
            Command::Help => {
                command::help(language).for_each(|line| self.output.line(line));
                self.tell(&self.position().how_to_move());
            }
            Command::Switch(_) => self.tell(&message!(chess_only)),
            Command::Quit => {}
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
                self.history.play(mv);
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
        if lets_opponent_move && self.position().side_to_move() != side {
            self.opponent_moves()?;
        }
        self.show_board();
        Ok(())
    }

    fn announce_side(&mut self, side: Side) {
        self.tell(&message!(you_now_play, side = G::side_in_sentence(side)));
    }

    fn set_answers(&mut self, answers: bool) {
        self.answers = answers;
        if answers {
            self.tell(&message!(opponent_answers, opponent = &self.opponent));
            self.person = self.position().side_to_move();
            self.announce_side(self.person);
        } else {
            self.tell(&message!(you_play_both));
        }
    }

    fn start_from(&mut self, position: G, person: Side) {
        self.thinker.new_game(self.seed);
        (self.history, self.saver) = (History::new(position), Saver::default());
        (self.person, self.viewer) = (person, person);
    }

    fn new_game(&mut self) -> io::Result<()> {
        self.seed = mix_seed(self.seed, 1);
        self.start_from(self.position().fresh(self.seed), self.favourite);
        self.carry_on()
    }

    fn set_position(&mut self, text: &str) {
        match self.position().read_typed_position(text.trim_matches(['"', '\''])) {
            Ok((position, warnings)) => {
                let person = position.side_to_move();
                self.start_from(position, person);
                for warning in warnings {
                    self.tell(&message!(warning, warning));
                }
                self.show_board();
            }
            Err(cause) => self.tell(&message!(invalid_position, cause)),
        }
    }

    /// Goes back to the person's last turn.
    fn undo(&mut self) {
        let is_persons = |at: &G| !self.answers || at.side_to_move() == self.person;
        let Some(ply) = self.history.earlier().iter().rposition(is_persons) else {
            return self.tell(&message!(nothing_to_undo));
        };
        while self.history.moves().len() > ply {
            self.history.undo();
        }
        self.show_board();
    }

    fn set_level(&mut self, level: u32) {
        let has_levels = matches!(self.thinker.options().ai(), Ai::Ensemble | Ai::Basic);
        let message = if self.thinker.has_guest() || !has_levels {
            message!(no_levels)
        } else if let Err(cause) = self.thinker.apply(&Setting::SkillLevel(level)) {
            message!(level_unchanged, cause)
        } else {
            self.thinker.new_game(self.seed);
            message!(level_set, level)
        };
        self.tell(&message);
    }

    /// Who plays each side.
    fn players(&self, person: &str) -> [String; 2] {
        let is_opponent = |side| self.answers && side != self.person;
        Side::ALL.map(|side| if is_opponent(side) { &self.opponent } else { person }.to_owned())
    }

    fn save(&mut self, path: &str) {
        let language = self.language();
        let mut record = Record::from(&self.history);
        for (tag, name) in G::PLAYER_TAGS.into_iter().zip(self.players(&tr!(language, human))) {
            record.tags.set(tag, name);
        }
        // PGN requires an event.
        if G::GAME == GameName::Chess {
            record.tags.set("Event", tr!(language, casual_game));
        }
        let message = self.saver.save::<G>(path, &G::export(record), language);
        self.output.line(message);
    }

    fn show_guide(&mut self) {
        for line in self.position().guide(self.look) {
            self.output.line(line);
        }
    }

    fn show_board(&mut self) {
        let language = self.language();
        let players = self.players(&tr!(language, you));
        let caption = |side: Side| {
            format!("{}: {}", G::side_name(side).text(language), players[side.index()])
        };
        let scene = Scene {
            look: self.look,
            last_move: self.history.moves().last().copied(),
            viewer: self.viewer,
            captions: &Side::ALL.map(caption),
        };
        say!(self.output, "\n{}\n", self.history.current().draw(&scene).join("\n"));
        self.show_status();
    }

    fn show_status(&mut self) {
        let language = self.language();
        let Some(outcome) = self.history.outcome() else {
            return self.output.line(self.look.bold(self.position().status().text(language)));
        };
        let (side, ending) =
            (outcome.winner.unwrap_or(Side::First), GameEnd::from(outcome).termination.name());
        let [winner, loser] = [side, !side].map(G::side_in_sentence);
        let result = GameResult::won_by(outcome.winner).notation();
        self.output.line(self.look.bold(tr!(language, game_over, result, ending, winner, loser)));
        self.tell(&message!(after_the_game));
    }
}
