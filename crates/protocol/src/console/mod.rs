//! The console: a game against the engine in a terminal.

mod command;
mod saving;
mod session;
mod terminal;
mod thinking;

use std::io::{self, Read, Write};
use std::time::Duration;

use torre_engine::{Options, Playable};
use torre_game::{Limits, Player, Side};
use torre_games::Listed;
use torre_games::look::Look;

use self::session::Session;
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
    /// The language of the messages, and how to draw.
    pub look: Look,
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
            look: Look::default(),
            is_interactive: false,
        }
    }
}

impl Console {
    /// Plays from `start` until the person leaves. Ctrl-C is caught during searches.
    ///
    /// # Errors
    /// If the engine cannot be made, or `sink` fails other than by being closed.
    pub fn play<G: Playable + Listed>(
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
