//! The console: a game against the engine in a terminal, in English or Portuguese.

mod chess;
mod command;
mod language;
mod look;
mod saving;
mod session;
mod tabletop;
mod terminal;
mod thinking;
mod towers;

use std::io::{self, Read, Write};
use std::time::Duration;

use torre_engine::Options;
use torre_game::{Limits, Player, Side};

pub use self::language::Language;
use self::session::Session;
use self::tabletop::Tabletop;
use crate::output::{Output, ignore_closing};
use crate::{Error, Protocol};

/// The settings of a game between a person, on standard input, and the engine.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Console {
    /// The built-in player.
    pub options: Options,
    /// How long the engine thinks. The default is a second for each move.
    pub limits: Limits,
    /// The person's side; by default, the side to move.
    pub side: Option<Side>,
    /// Fixes every random choice.
    pub seed: u64,
    /// The language of the messages.
    pub language: Language,
    /// Whether to write colours.
    pub is_coloured: bool,
    /// Whether to draw with ASCII alone.
    pub is_ascii: bool,
    /// Whether input and output are a terminal, for line editing and a thinking line that changes.
    pub is_interactive: bool,
}

/// An outside player that takes the built-in one's place as the opponent, and its name.
pub type Guest<G> = (String, Box<dyn Player<G>>);

impl Default for Console {
    fn default() -> Self {
        Self {
            options: Options::default(),
            limits: Limits::movetime(Duration::from_secs(1)),
            side: None,
            seed: 0,
            language: Language::default(),
            is_coloured: false,
            is_ascii: false,
            is_interactive: false,
        }
    }
}

impl Console {
    /// Plays chess from `start` until the person leaves. Ctrl-C is caught during searches.
    ///
    /// # Errors
    /// If the engine cannot be made, or `output` fails other than by being closed.
    pub fn play_chess(
        self,
        start: torre_chess::Position,
        guest: Option<Guest<torre_chess::Position>>,
        output: impl Write,
    ) -> Result<(), Error> {
        self.play(start, guest, output)
    }

    /// Plays Towers, as [`Console::play_chess`] plays chess.
    ///
    /// # Errors
    /// If the engine cannot be made, or `output` fails other than by being closed.
    pub fn play_towers(
        self,
        start: torre_towers::Position,
        guest: Option<Guest<torre_towers::Position>>,
        output: impl Write,
    ) -> Result<(), Error> {
        self.play(start, guest, output)
    }

    fn play<G: Tabletop>(
        self,
        start: G,
        guest: Option<Guest<G>>,
        mut sink: impl Write,
    ) -> Result<(), Error> {
        let session = Session::new(self, start, guest, Output::new(&mut sink))?;
        let Some((protocol, options)) = ignore_closing(session.run())? else { return Ok(()) };
        // The word that asked for the protocol is also its first command.
        let first_line = if protocol == Protocol::Xboard { "xboard\n" } else { "uci\n" };
        crate::serve(protocol, options, first_line.as_bytes().chain(io::stdin()), sink)
    }
}
