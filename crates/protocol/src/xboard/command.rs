//! The commands of the xboard protocol, read from text.

use std::time::Duration;

use torre_game::{Side, TimeControl};

use super::clock::Timing;
use super::game::looks_like_move;
use crate::input::{InputLine, TOO_LONG};
use crate::words::{first_word, number, seconds};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Command {
    /// Blank lines, and news that changes nothing for Torre.
    Nothing,
    Protover,
    Quit,
    New,
    Variant {
        is_chess960: bool,
    },
    Force,
    Go,
    PlayOther,
    /// `white` or `black`.
    OnMove(Side),
    Move(String),
    /// A FEN; none if it was too long to read.
    SetBoard(Option<String>),
    TakeBack {
        plies: usize,
    },
    MoveNow,
    Ping(String),
    Draw,
    Hint,
    Post(bool),
    Ponder(bool),
    Analyze,
    Exit,
    Status,
    /// `include` or `exclude`, with a move or `all`.
    Consider {
        moves: String,
        is_wanted: bool,
    },
    Control(Timing),
    Depth(u32),
    NodeRate(u64),
    Time(Duration),
    Option {
        name: String,
        value: String,
    },
    /// What is wrong with the line.
    Invalid(&'static str),
}

/// What a command does to a search that is under way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effect {
    /// It runs beside any search.
    None,
    /// It waits for the engine's move, and runs beside pondering and analysis.
    AfterMove,
    /// It waits for the engine's move, and ends pondering and analysis.
    NeedsEngine,
    /// It ends any search, and no move is made.
    Aborts,
}

impl Command {
    pub(super) fn parse(line: &InputLine) -> Self {
        let (word, arguments) = first_word(&line.text);
        let word = word.to_ascii_lowercase();
        match (line.is_cut, word.as_str()) {
            (true, "setboard") => Self::SetBoard(None),
            (true, _) => Self::Invalid(TOO_LONG),
            (false, word) => Self::without_arguments(word).unwrap_or_else(|| {
                Self::with_arguments(word, arguments, &line.text).unwrap_or_else(Self::Invalid)
            }),
        }
    }

    fn without_arguments(word: &str) -> Option<Self> {
        Some(match word {
            // Games vary without `random`, which XBoard always sends and must not undo a `Seed`.
            "" | "xboard" | "accepted" | "rejected" | "computer" | "name" | "rating" | "ics"
            | "random" => Self::Nothing,
            _ if word.starts_with('#') => Self::Nothing,
            "protover" => Self::Protover,
            "quit" => Self::Quit,
            "new" => Self::New,
            "force" | "result" => Self::Force,
            "go" => Self::Go,
            "playother" => Self::PlayOther,
            "white" => Self::OnMove(Side::First),
            "black" => Self::OnMove(Side::Second),
            "undo" => Self::TakeBack { plies: 1 },
            "remove" => Self::TakeBack { plies: 2 },
            "?" => Self::MoveNow,
            "draw" => Self::Draw,
            "hint" => Self::Hint,
            "post" | "nopost" => Self::Post(word == "post"),
            "hard" | "easy" => Self::Ponder(word == "hard"),
            "analyze" => Self::Analyze,
            "exit" => Self::Exit,
            "." => Self::Status,
            _ => return None,
        })
    }

    fn with_arguments(word: &str, arguments: &str, line: &str) -> Result<Self, &'static str> {
        let signed = || number(arguments).ok_or("expected a number");
        let amount = || signed().ok().filter(|it| *it >= 0.0).ok_or("expected a number from 0 up");
        let option = |name: &str, value: &str| Self::Option {
            name: name.trim().into(),
            value: value.trim().into(),
        };
        Ok(match word {
            "usermove" if arguments.is_empty() => return Err("expected a move"),
            "usermove" => Self::Move(arguments.into()),
            "setboard" => Self::SetBoard(Some(arguments.into())),
            "ping" => Self::Ping(arguments.into()),
            "variant" => match arguments {
                "normal" => Self::Variant { is_chess960: false },
                "fischerandom" => Self::Variant { is_chess960: true },
                _ => return Err("unsupported variant"),
            },
            "include" | "exclude" => {
                Self::Consider { moves: arguments.into(), is_wanted: word == "include" }
            }
            "level" => Self::Control(level(arguments).ok_or("expected moves, base and increment")?),
            "st" => Self::Control(Timing::PerMove(seconds(amount()?))),
            "sd" => Self::Depth((amount()? as u32).max(1)),
            "nps" => Self::NodeRate(amount()? as u64),
            "time" => Self::Time(seconds(signed()? / 100.0)),
            "otim" => signed().map(|_| Self::Nothing)?,
            "memory" => option("Hash", arguments),
            "cores" => option("Threads", arguments),
            "egtpath" => match first_word(arguments) {
                ("syzygy", path) => option("SyzygyPath", path),
                _ => return Err("unsupported kind of tablebase"),
            },
            "option" => {
                let (name, value) = arguments.split_once('=').unwrap_or((arguments, ""));
                option(name, value)
            }
            _ if arguments.is_empty() && looks_like_move(line) => Self::Move(line.into()),
            _ => return Err("unknown command"),
        })
    }

    pub(super) fn effect(&self) -> Effect {
        match self {
            Self::Nothing
            | Self::Protover
            | Self::MoveNow
            | Self::Draw
            | Self::Post(_)
            | Self::Status
            | Self::Invalid(_) => Effect::None,
            Self::Ping(_) | Self::Hint | Self::Time(_) => Effect::AfterMove,
            Self::Quit | Self::New | Self::Force => Effect::Aborts,
            _ => Effect::NeedsEngine,
        }
    }

    /// Whether a script that sends this to a thinking engine counts on its move coming first.
    pub(super) fn expects_move(&self) -> bool {
        matches!(self, Self::Move(_) | Self::Go | Self::Ping(_))
    }
}

/// Reads `MOVES MINUTES[:SECONDS] INCREMENT`.
fn level(arguments: &str) -> Option<Timing> {
    let words: Vec<&str> = arguments.split_whitespace().collect();
    let [moves, base, increment] = words[..] else { return None };
    let amount = |text: &str| number(text).filter(|amount| *amount >= 0.0);
    // The protocol lets later versions add text after the base time.
    let base = base.split(|c: char| !c.is_ascii_digit() && !matches!(c, ':' | '.')).next()?;
    let (minutes, extra_seconds) = base.split_once(':').unwrap_or((base, "0"));
    Some(Timing::Level(TimeControl {
        moves: Some(moves.parse().ok()?).filter(|&moves| moves > 0),
        base: seconds(amount(minutes)? * 60.0 + amount(extra_seconds)?),
        increment: seconds(amount(increment)?),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn level_takes_every_form_of_time() {
        let control = |moves, base, increment| {
            Timing::Level(TimeControl {
                moves,
                base: Duration::from_secs(base),
                increment: Duration::from_millis(increment),
            })
        };
        assert_eq!(level("0 0:20 0.5"), Some(control(None, 20, 500)));
        assert_eq!(level("40 25+5 0"), Some(control(Some(40), 1500, 0)));
        assert_eq!(level("0 0.5 2"), Some(control(None, 30, 2000)));
        assert_eq!(["", "40 5", "40 x 0", "-1 5 0", "0 5 -1"].map(level), [None; 5]);
    }
}
