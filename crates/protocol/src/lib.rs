//! Torre's conversations: UCI with its Malakh dialect and xboard for programs ([`serve`]), and the
//! [`Console`] for people.
//!
//! Each front end parses a line into a typed command and then acts on it. Searches run on a
//! background thread, whose reports join the lines of input in one queue of events.
//!
//! ```
//! use torre_engine::Options;
//! use torre_protocol::{Dialect, Protocol, serve};
//!
//! let script = "position fen 7k/8/6K1/8/8/8/8/2R5 w - - 0 1\ngo depth 3\n";
//! let mut answer = Vec::new();
//! serve(Protocol::Uci(Dialect::Standard), Options::default(), script.as_bytes(), &mut answer)?;
//! assert!(answer.ends_with(b"bestmove c1c8\n"));
//! # Ok::<(), torre_protocol::Error>(())
//! ```
#![forbid(unsafe_code)]

mod console;
mod input;
mod output;
mod thinker;
mod uci;
mod words;
mod xboard;

use std::io::{self, Read, Write};

use torre_engine::{EngineError, Options};

pub use crate::console::{Console, Guest, read_clock};
use crate::output::Output;
use crate::thinker::Thinker;
pub use crate::uci::{Dialect, genfens};

/// The name by which the engine introduces itself.
const NAME: &str = concat!("Torre ", env!("CARGO_PKG_VERSION"));

/// A way for a program to talk to the chess engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Protocol {
    /// The Universal Chess Interface.
    Uci(Dialect),
    /// The Chess Engine Communication Protocol, version 2.
    Xboard,
    /// xboard after the line `xboard`, and otherwise UCI.
    Either(Dialect),
}

/// Why a conversation could not start or go on. In a conversation, bad input is answered.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The engine could not be made.
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// The arguments or the book of [`genfens`] are wrong.
    #[error("genfens: {0}")]
    Genfens(String),
    /// The game that the console was to start with cannot be loaded.
    #[error("{0}")]
    Load(String),
    /// The output failed, or a thread could not be started.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Speaks `protocol` until `quit`, the end of `input` or the closing of `output`.
///
/// `input` is read by a thread of its own, which ends with the input or at its next line.
///
/// # Errors
/// If the engine of `options` cannot be made, or `output` fails other than by being closed.
pub fn serve(
    protocol: Protocol,
    mut options: Options,
    input: impl Read + Send + 'static,
    mut output: impl Write,
) -> Result<(), Error> {
    if let Protocol::Uci(dialect) | Protocol::Either(dialect) = protocol {
        options = dialect.with_defaults(options)?;
    }
    let mut thinker = Thinker::new(options, None)?;
    thinker.listen_to(input)?;
    let mut output = Output::new(&mut output);
    let mut next = Some(protocol);
    while let Some(protocol) = next {
        next = output::ignore_closing(match protocol {
            Protocol::Uci(dialect) => uci::run(&mut thinker, &mut output, dialect, false),
            Protocol::Either(dialect) => uci::run(&mut thinker, &mut output, dialect, true),
            Protocol::Xboard => xboard::run(&mut thinker, &mut output).map(|()| None),
        })?;
    }
    Ok(())
}
