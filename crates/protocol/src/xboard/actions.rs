//! What each command does, once its turn has come.

use torre_chess::{Epd, MoveFault, Position};
use torre_engine::{EngineError, OptionKind, OptionSpec, Setting};
use torre_game::{Game, MoveError, Score, Side};

use super::command::{Command, Effect};
use super::game::{self, BoardGame, NULL_MOVE};
use super::{Mode, Session, replies};
use crate::input::{InputLine, TOO_LONG};
use crate::output::{one_line, say};

/// The engine accepts a draw when its score, in centipawns, is this or lower.
const DRAW_THRESHOLD: i32 = -50;
pub(super) const NO_POSITION: &str = "illegal position";

/// The cause in an `Error` line.
#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("{NO_POSITION}")]
    NoPosition,
    #[error("not in analyze mode")]
    NotAnalyzing,
    #[error("command not legal now")]
    NotNow,
    #[error("{0}")]
    Malformed(&'static str),
    #[error(transparent)]
    Option(#[from] EngineError),
    #[error(transparent)]
    Move(#[from] MoveError<Position>),
}

impl Session<'_, '_> {
    pub(super) fn execute(&mut self, command: Command, line: &InputLine) {
        self.is_stale |= matches!(command.effect(), Effect::NeedsEngine | Effect::Aborts);
        if let Err(cause) = self.try_execute(command, line) {
            replies::error(self.output, cause, &line.text);
        }
    }

    fn try_execute(&mut self, command: Command, line: &InputLine) -> Result<(), Fault> {
        match command {
            Command::Nothing | Command::Quit => {}
            Command::Protover => replies::features(self.output, self.thinker.options()),
            Command::New => self.new_game()?,
            Command::Variant { is_chess960 } => self.set_variant(is_chess960)?,
            Command::Force => self.mode = Mode::Force,
            Command::Go => self.go(line)?,
            Command::PlayOther => self.mode = Mode::Play(!self.game()?.position().side_to_move()),
            Command::OnMove(side) => {
                self.edited_game()?.put_on_move(side);
                self.mode = Mode::Play(!side);
            }
            Command::Move(text) => self.user_move(&text, line),
            Command::SetBoard(fen) => self.set_board(fen.as_deref()),
            Command::TakeBack { plies } => self.take_back(plies)?,
            Command::MoveNow => self.move_now(),
            Command::Ping(number) => say!(self.output, "pong {}", replies::echo(&number)),
            Command::Draw => self.consider_draw(),
            Command::Hint => self.hint(),
            Command::Post(shows_thinking) => self.shows_thinking = shows_thinking,
            Command::Ponder(ponders) => self.thinker.apply(&Setting::Ponder(ponders))?,
            Command::Analyze => self.mode = Mode::Analyze,
            Command::Exit if self.mode == Mode::Analyze => self.mode = Mode::Force,
            Command::Exit => return Err(Fault::NotAnalyzing),
            Command::Status => self.show_status(),
            Command::Consider { moves, is_wanted } => self.consider(&moves, is_wanted)?,
            Command::Control(control) => self.clocks.set_control(control, self.plies()),
            Command::Depth(depth) => self.clocks.depth = Some(depth),
            Command::NodeRate(rate) => self.clocks.node_rate = rate,
            Command::Time(time) => self.clocks.remaining = Some(time),
            Command::Option { name, value } => self.set_option(&name, &value)?,
            Command::Invalid(cause) => return Err(Fault::Malformed(cause)),
        }
        Ok(())
    }

    fn game(&mut self) -> Result<&mut BoardGame, Fault> {
        self.game.as_mut().ok_or(Fault::NoPosition)
    }

    /// The game, about to be changed.
    fn edited_game(&mut self) -> Result<&mut BoardGame, Fault> {
        self.expected = None;
        self.game()
    }

    pub(super) fn plies(&self) -> usize {
        self.game.as_ref().map_or(0, BoardGame::plies)
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), Fault> {
        let kind = OptionSpec::named(name).map(|spec| spec.kind(self.thinker.options()));
        let value = match (kind, value) {
            (Ok(OptionKind::Check(_)), "0") => "false",
            (Ok(OptionKind::Check(_)), "1") => "true",
            _ => value,
        };
        let was_at_start = self.game.as_ref().is_some_and(|game| {
            game.plies() == 0 && *game.position() == Position::start(game.position().variant())
        });
        self.thinker.set_option(name, value)?;
        if was_at_start {
            self.game = Some(BoardGame::new(Position::start(self.thinker.options().variant())));
        }
        Ok(())
    }

    fn start_from(&mut self, position: Option<Position>) {
        (self.game, self.expected, self.score) = (position.map(BoardGame::new), None, None);
        self.clocks.restart_count();
    }

    fn new_game(&mut self) -> Result<(), Fault> {
        self.thinker.new_game(self.thinker.options().game_seed());
        self.clocks.new_game();
        if self.mode != Mode::Analyze {
            self.mode = Mode::Play(Side::Second);
        }
        self.set_variant(false)
    }

    fn set_variant(&mut self, is_chess960: bool) -> Result<(), Fault> {
        self.thinker.apply(&Setting::Chess960(is_chess960))?;
        self.start_from(Some(Position::start(self.thinker.options().variant())));
        Ok(())
    }

    fn set_board(&mut self, fen: Option<&str>) {
        let parse = |fen| Epd::parse(fen, self.thinker.options().variant()).map_err(one_line);
        let epd = fen.map_or_else(|| Err(TOO_LONG.into()), parse);
        match &epd {
            Ok(epd) => epd.warnings.iter().for_each(|it| say!(self.output, "# warning: {it}")),
            Err(cause) => say!(self.output, "tellusererror Illegal position: {cause}"),
        }
        self.start_from(epd.ok().map(|epd| epd.position));
    }

    fn take_back(&mut self, plies: usize) -> Result<(), Fault> {
        if self.plies() < plies {
            return Err(Fault::NotNow);
        }
        let game = self.edited_game()?;
        (0..plies).for_each(|_| game.undo());
        Ok(())
    }

    fn go(&mut self, line: &InputLine) -> Result<(), Fault> {
        let game = self.game()?;
        let (position, outcome) = (game.position().clone(), game.history().outcome());
        self.mode = Mode::Play(position.side_to_move());
        if let Some(outcome) = outcome {
            replies::result(self.output, outcome);
        }
        // An interface that does not honour claims of a draw still needs its move.
        if position.has_moves() {
            self.think(line.received);
        }
        Ok(())
    }

    fn user_move(&mut self, text: &str, line: &InputLine) {
        if let Err(reason) = self.play_text(text) {
            return say!(self.output, "Illegal move{reason}: {}", replies::echo(text));
        }
        self.expected = None;
        let Some(game) = &self.game else { return };
        let is_on_move = self.mode == Mode::Play(game.position().side_to_move());
        // A game that is only being replayed may well go on past a draw that nobody claimed.
        let is_final = is_on_move || (self.mode != Mode::Analyze && !game.position().has_moves());
        match game.history().outcome() {
            Some(outcome) if is_final => replies::result(self.output, outcome),
            _ if is_on_move => self.think(line.received),
            _ => {}
        }
    }

    /// Plays a move, or gives the reason for an `Illegal move` line.
    fn play_text(&mut self, text: &str) -> Result<(), &'static str> {
        let game = self.game.as_mut().ok_or(" (illegal position)")?;
        let reason = if game.position().board().is_check() { " (in check)" } else { "" };
        if text == NULL_MOVE {
            return game.pass().then_some(()).ok_or(reason);
        }
        match game::parse_move(game.position(), text) {
            Ok(mv) => game.play(mv),
            Err(MoveError::Illegal {
                fault: MoveFault::Ambiguous | MoveFault::NeedsPromotion,
                ..
            }) => return Err(" (ambiguous)"),
            Err(_) => return Err(reason),
        }
        Ok(())
    }

    fn consider(&mut self, text: &str, is_wanted: bool) -> Result<(), Fault> {
        let game = self.edited_game()?;
        let moves = match text {
            "all" => game.position().legal_moves(),
            _ => vec![game::parse_move(game.position(), text)?],
        };
        game.excluded.retain(|mv| !moves.contains(mv));
        if !is_wanted {
            game.excluded.extend(moves);
        }
        Ok(())
    }

    fn consider_draw(&mut self) {
        if matches!(self.score, Some(Score::Centi(..=DRAW_THRESHOLD) | Score::Mate(..=0))) {
            self.output.line("offer draw");
        }
    }
}
