//! The commands of UCI, read from text.

use torre_game::text::quoted;

use super::game::PositionError;
use super::go::Go;
use crate::input::{InputLine, TOO_LONG};
use crate::thinker::DEEPEST_PERFT;
use crate::words::{first_word, split_at_word};

#[derive(Debug, PartialEq)]
pub(super) enum Command {
    Uci,
    IsReady,
    SetOption {
        name: String,
        value: String,
    },
    NewGame,
    /// A position, or why the line gives none. Either way the old position is no longer wanted.
    Position(Result<Setup, PositionError>),
    Go(Box<Go>),
    Perft(u32),
    Stop,
    PonderHit,
    Quit,
    Draw,
    Eval,
    LegalMoves,
    Genfens(String),
    /// Input that is answered with an error and nothing else.
    Invalid(String),
}

/// A position and the moves to play on it.
#[derive(Debug, PartialEq)]
pub(super) struct Setup {
    pub(super) origin: Origin,
    pub(super) moves: String,
}

#[derive(Debug, PartialEq)]
pub(super) enum Origin {
    Start,
    Fen(String),
    Current,
}

/// The commands in `line`. UCI skips unknown words, so an error may have a command after it.
pub(super) fn parse(line: &InputLine) -> Vec<Command> {
    let (first, _) = first_word(&line.text);
    if line.is_cut {
        return vec![match first.to_ascii_lowercase().as_str() {
            "position" => Command::Position(Err(PositionError::TooLong)),
            "go" => Command::Go(Box::new(Go { problems: vec![TOO_LONG.into()], ..Go::default() })),
            _ => Command::Invalid(TOO_LONG.into()),
        }];
    }
    let mut commands = Vec::new();
    let mut rest = line.text.as_str();
    while !rest.is_empty() && !rest.starts_with('#') {
        let (word, arguments) = first_word(rest);
        let word = word.to_ascii_lowercase();
        // Torre has nothing more to tell when debugging, and needs no registration.
        if word == "debug" || word == "register" {
            break;
        }
        if let Some(command) = known_command(&word, arguments) {
            commands.push(command);
            break;
        }
        if commands.is_empty() {
            commands.push(Command::Invalid(format!("unknown command {}", quoted(first))));
        }
        rest = arguments;
    }
    commands
}

fn known_command(word: &str, arguments: &str) -> Option<Command> {
    Some(match word {
        "uci" => Command::Uci,
        "isready" => Command::IsReady,
        "setoption" => set_option(arguments),
        "ucinewgame" => Command::NewGame,
        "position" => Command::Position(setup(arguments)),
        "go" => match split_at_word(arguments, "perft") {
            (_, Some(depth)) => perft(first_word(depth).0),
            (_, None) => Command::Go(Box::new(Go::parse(arguments))),
        },
        "stop" => Command::Stop,
        "ponderhit" => Command::PonderHit,
        "quit" => Command::Quit,
        "d" => Command::Draw,
        "eval" => Command::Eval,
        "legalmoves" => Command::LegalMoves,
        "genfens" => Command::Genfens(arguments.into()),
        _ => return None,
    })
}

fn set_option(arguments: &str) -> Command {
    let (before_value, value) = split_at_word(arguments, "value");
    match split_at_word(before_value, "name") {
        (_, Some(name)) if !name.is_empty() => {
            Command::SetOption { name: name.into(), value: value.unwrap_or_default().into() }
        }
        _ => Command::Invalid("setoption is written: setoption name NAME value VALUE".into()),
    }
}

fn setup(arguments: &str) -> Result<Setup, PositionError> {
    let (before_moves, moves) = split_at_word(arguments, "moves");
    let (kind, rest) = first_word(before_moves);
    let origin = match (kind.to_ascii_lowercase().as_str(), rest) {
        ("fen", fen) => Origin::Fen(fen.into()),
        ("startpos", "") => Origin::Start,
        ("curpos", "") => Origin::Current,
        ("startpos" | "curpos", _) => return Err(PositionError::NoMoves(kind.into(), rest.into())),
        _ => return Err(PositionError::NoOrigin(kind.into())),
    };
    Ok(Setup { origin, moves: moves.unwrap_or_default().into() })
}

fn perft(depth: &str) -> Command {
    match depth.parse() {
        Ok(depth @ 0..=DEEPEST_PERFT) => Command::Perft(depth),
        _ => Command::Invalid(format!(
            "perft takes a depth from 0 to {DEEPEST_PERFT}, not {}",
            quoted(depth)
        )),
    }
}
