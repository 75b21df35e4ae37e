//! What must hold for any input to each parser. The fuzz targets run these too.
//!
//! A check panics if a promise is broken, and otherwise tells whether the input was accepted.
#![allow(clippy::missing_panics_doc)]

mod chess;
mod network;
mod protocols;
mod towers;

use std::fmt::Display;

use torre_engine::Options;

pub use self::chess::{fen, pgn, pieces, san};
pub use self::network::network;
pub use self::protocols::{uci, xboard};
pub use self::towers::{request, towers};

/// What was read, if anything. A refusal is printed for people and programs, so it must be one
/// line with no control code.
fn accepted<T>(read: Result<T, impl Display>) -> Option<T> {
    let is_fit = |message: &str| !message.is_empty() && !message.contains(char::is_control);
    read.map_err(|error| assert!(is_fit(&error.to_string()), "{:?}", error.to_string())).ok()
}

fn small_engine() -> Options {
    let mut options = Options::default();
    options.set("Hash", "1").unwrap();
    options
}
