//! Torre's players.
#![allow(dead_code, unused_imports)]

mod ai;
mod alpha_beta;
mod chess;
mod engine;
mod error;
mod files;
mod memory;
mod monte_carlo;
mod option_table;
mod options;
mod random;
mod threads;
mod time;
mod towers;

pub use ai::Ai;
pub use chess::basic::{Trace, Tracer, Weights, WeightsError};
pub use chess::{read_piece_file, win_draw_loss};
pub use engine::{Engine, Playable};
pub use error::EngineError;
pub use option_table::{OptionKind, OptionSpec};
pub use options::Options;
