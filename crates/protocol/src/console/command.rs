//! The console's commands in every language, read from text.

use std::time::Duration;

use torre_engine::RATINGS;
use torre_game::TimeControl;
use torre_game::text::quoted;
use torre_messages::{Argument, Language, Message, message};

use super::clocks::read_clock;
use crate::thinker::DEEPEST_PERFT;
use crate::words::{first_word, number, seconds};
use crate::{Dialect, Protocol};

const GREATEST_DEPTH: u32 = 99;
pub(super) const GREATEST_LEVEL: u32 = 20;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Command {
    Nothing,
    Board,
    Flip,
    Play(String),
    Moves,
    Go,
    Hint,
    History,
    Resign,
    Draw,
    Review,
    Thinking,
    New,
    Answers(bool),
    Swap,
    Undo,
    ShowPosition,
    SetPosition(String),
    Level(u32),
    Rating(u32),
    ShowClocks,
    SetClocks(Option<TimeControl>),
    Depth(u32),
    Time(Duration),
    Pieces,
    Perft(u32),
    Save(String),
    Load(String),
    Switch(Protocol),
    Help,
    Quit,
}

/// One row of the vocabulary.
struct Entry {
    /// The words for it, with spaces between. The first is shown.
    words: Message,
    help: Message,
    reader: Reader,
}

/// What follows a command's word.
enum Reader {
    Bare(Command),
    Move,
    File,
    Game,
    Clock,
    Position,
    Whole(u32, u32, fn(u32) -> Command),
    Seconds,
}

macro_rules! entries {
    ($($words:ident, $help:ident => $reader:expr;)*) => {
        [$(Entry { words: message!($words), help: message!($help), reader: $reader }),*]
    };
}

fn vocabulary() -> impl Iterator<Item = Entry> {
    let entries = entries! {
        command_play, help_play => Reader::Move;
        command_moves, help_moves => Reader::Bare(Command::Moves);
        command_hint, help_hint => Reader::Bare(Command::Hint);
        command_undo, help_undo => Reader::Bare(Command::Undo);
        command_draw, help_draw => Reader::Bare(Command::Draw);
        command_resign, help_resign => Reader::Bare(Command::Resign);
        command_history, help_history => Reader::Bare(Command::History);
        command_review, help_review => Reader::Bare(Command::Review);
        command_board, help_board => Reader::Bare(Command::Board);
        command_flip, help_flip => Reader::Bare(Command::Flip);
        command_pieces, help_pieces => Reader::Bare(Command::Pieces);
        command_new, help_new => Reader::Bare(Command::New);
        command_swap, help_swap => Reader::Bare(Command::Swap);
        command_go, help_go => Reader::Bare(Command::Go);
        command_on, help_on => Reader::Bare(Command::Answers(true));
        command_off, help_off => Reader::Bare(Command::Answers(false));
        command_rating, help_rating => Reader::Whole(*RATINGS.start(), *RATINGS.end(), Command::Rating);
        command_level, help_level => Reader::Whole(0, GREATEST_LEVEL, Command::Level);
        command_clock, help_clock => Reader::Clock;
        command_thinking, help_thinking => Reader::Bare(Command::Thinking);
        command_depth, help_depth => Reader::Whole(1, GREATEST_DEPTH, Command::Depth);
        command_time, help_time => Reader::Seconds;
        command_fen, help_fen => Reader::Position;
        command_perft, help_perft => Reader::Whole(0, DEEPEST_PERFT, Command::Perft);
        command_save, help_save => Reader::File;
        command_load, help_load => Reader::Game;
        command_uci, help_uci => Reader::Bare(Command::Switch(Protocol::Uci(Dialect::Standard)));
        command_xboard, help_xboard => Reader::Bare(Command::Switch(Protocol::Xboard));
        command_help, help_help => Reader::Bare(Command::Help);
        command_quit, help_quit => Reader::Bare(Command::Quit);
    };
    entries.into_iter()
}

impl Command {
    /// The command in `line`, or how to write it. A line that starts with no command is a move.
    pub(super) fn parse(line: &str) -> Result<Self, Message> {
        let (word, argument) = first_word(line);
        vocabulary()
            .find(|entry| means(&entry.words, word))
            .map_or_else(|| Ok(Self::Play(line.trim().into())), |entry| entry.read(argument))
    }

    /// Whether it makes sense only while the game goes on.
    pub(super) fn needs_a_turn(&self) -> bool {
        matches!(
            self,
            Self::Play(_) | Self::Moves | Self::Go | Self::Hint | Self::Resign | Self::Draw
        )
    }
}

/// Whether `typed` is one of `words`, in any language.
fn means(words: &Message, typed: &str) -> bool {
    let typed = typed.to_lowercase();
    Language::all().any(|language| words.text(language).split(' ').any(|word| word == typed))
}

impl Entry {
    fn name(&self, language: Language) -> String {
        first_word(&self.words.text(language)).0.to_owned()
    }

    fn usage(&self, language: Language) -> String {
        let argument = match self.reader {
            Reader::Bare(_) => return self.name(language),
            Reader::Move => message!(argument_move),
            Reader::File => message!(argument_file),
            Reader::Game => message!(argument_game),
            Reader::Clock => message!(argument_clock),
            Reader::Position => message!(argument_position),
            Reader::Whole(..) => message!(argument_number),
            Reader::Seconds => message!(argument_seconds),
        };
        format!("{} {}", self.name(language), argument.text(language))
    }

    fn read(&self, argument: &str) -> Result<Command, Message> {
        let (word, given) = (Argument::by_language(|it| self.name(it)), quoted(argument));
        match (&self.reader, argument) {
            (Reader::Bare(command), "") => Ok(command.clone()),
            (Reader::Position, "") => Ok(Command::ShowPosition),
            (Reader::Clock, "") => Ok(Command::ShowClocks),
            (Reader::Bare(_), _) | (_, "") => {
                Err(message!(usage, usage = Argument::by_language(|it| self.usage(it))))
            }
            (Reader::Move, _) => Ok(Command::Play(argument.into())),
            (Reader::File, _) => Ok(Command::Save(argument.into())),
            (Reader::Game, _) => Ok(Command::Load(argument.into())),
            (Reader::Clock, _) if means(&message!(command_off), argument) => {
                Ok(Command::SetClocks(None))
            }
            (Reader::Clock, _) => read_clock(argument)
                .map(|control| Command::SetClocks(Some(control)))
                .ok_or(message!(takes_clock, word, given)),
            (Reader::Position, _) => Ok(Command::SetPosition(argument.into())),
            (Reader::Whole(least, most, make), _) => {
                let value = argument.parse().ok().filter(|value| (*least..=*most).contains(value));
                value.map(make).ok_or(message!(takes_whole_number, word, least, most, given))
            }
            (Reader::Seconds, _) => {
                let time = number(argument.replace(',', ".").trim_end_matches(['s', ' ']));
                let time = time.map(seconds).filter(|time| !time.is_zero());
                time.map(Command::Time).ok_or(message!(takes_seconds, word, given))
            }
        }
    }
}

/// The names of the commands.
pub(super) fn names(language: Language) -> impl Iterator<Item = String> {
    vocabulary().map(move |entry| entry.name(language))
}

/// One line for each command.
pub(super) fn help(language: Language) -> impl Iterator<Item = String> {
    vocabulary().map(move |it| format!("  {:<22}{}", it.usage(language), it.help.text(language)))
}
