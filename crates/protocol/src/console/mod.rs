//! The console: a game against the engine in a terminal.

mod clocks;
mod command;
mod game;
mod loading;
mod opponent;
mod reviewing;
mod saving;
mod session;
mod showing;
mod terminal;
mod thinking;

use std::io::{self, Read, Write};
use std::path::PathBuf;

use torre_analysis::Reviewable;
use torre_engine::Options;
use torre_game::{Limits, Player, Side, TimeControl};
use torre_games::look::Look;

pub use self::clocks::read_clock;
use self::session::Session;
use crate::output::{Output, ignore_closing};
use crate::{Error, Protocol};

/// The settings of a game between a person, on standard input, and the engine.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Console {
    /// The built-in player.
    pub options: Options,
    /// How long the engine thinks. With no limit it goes by its clock, or else takes a second.
    pub limits: Limits,
    /// Each side's time.
    pub clock: Option<TimeControl>,
    /// A file of games, whose last is taken up in place of a new one.
    pub load: Option<PathBuf>,
    /// Whether `options` hold even if the loaded game was against another built-in player.
    pub keeps_opponent: bool,
    /// Whether to show the opponent's scores and lines.
    pub shows_thinking: bool,
    /// The person's side; by default, the side to move.
    pub side: Option<Side>,
    /// Fixes every random choice.
    pub seed: u64,
    /// The language of the messages, and how to draw.
    pub look: Look,
    /// Whether input and output are a terminal, for line editing and a thinking line that changes.
    pub is_interactive: bool,
}

/// An outside player that takes the built-in one's place as the opponent, and its name.
pub type Guest<G> = (String, Box<dyn Player<G>>);

impl Console {
    /// Plays from `start` until the person leaves. Ctrl-C is caught during searches.
    ///
    /// # Errors
    /// If the engine cannot be made, the game cannot be loaded, or `sink` fails other than by being closed.
    pub fn play<G: Reviewable>(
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
