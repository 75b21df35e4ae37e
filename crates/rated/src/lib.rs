//! The chance of each chess move for a person of a given rating.
//!
//! An [`Observer`] takes a quick look at every legal move, and describes the position and its
//! moves as [`Inputs`]. The [`Network`] scores each move from those and the rating, and a softmax
//! turns the scores into chances.
//!
//! ```
//! use torre_chess::Position;
//! use torre_game::{Game, History};
//! use torre_rated::{Network, Observer};
//!
//! let game = History::new(Position::default());
//! // Any evaluation will do for the first move. The engine passes the one that the network knows.
//! let inputs = Observer::new(Box::new(|_| 0)).observe((&game).into());
//! let chances = Network::built_in().chances(&inputs, 1500);
//! assert_eq!(game.current().move_text(chances[0].mv), "e2e4");
//! ```
#![forbid(unsafe_code)]

mod file;
mod inputs;
pub mod layers;
mod look;
mod network;
mod past;
mod survey;

pub use file::NetworkError;
pub use inputs::{Inputs, Observer};
pub use look::Evaluate;
pub use network::{Activations, Chance, Network};
pub use past::Moment;
