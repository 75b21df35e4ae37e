//! What every game and every player in Torre has in common.
//!
//! A [`Game`] is a position that knows its rules. A [`Player`] takes a [`Request`] and makes a
//! [`Choice`]. The arena, the Monte Carlo players and the front ends are written over these two.
//! A game with a [`Notation`] can be typed and shown, and a [`Record`] is one that was played.
//!
//! ```
//! use torre_game::{Limits, Score};
//!
//! let mut limits = Limits::default();
//! limits.depth = Some(8);
//! assert!(limits.is_bounded());
//! assert_eq!((-Score::Centi(35)).to_string(), "-0.35");
//! ```
#![forbid(unsafe_code)]

mod clock;
mod game;
mod history;
pub mod input;
mod limits;
mod notation;
pub mod output;
mod perft;
mod player;
mod record;
mod report;
mod score;
mod seed;
pub mod text;

pub use clock::{GameClock, TimeControl, TimeControlError};
pub use game::{Ending, Game, IllegalMove, Outcome, Side};
pub use history::History;
pub use limits::{Clock, Limits, Signals};
pub use notation::{MoveError, Notation};
pub use perft::{MoveTree, perft, perft_divided};
pub use player::{Choice, Exchange, Memory, Player, PlayerError, Request};
pub use record::{DEEPEST_VARIATION, GameEnd, GameResult, Ply, ReadError, Record};
pub use record::{Flaw, Search, Tags, Termination, Variation};
pub use report::{Bound, Line, Report};
pub use score::Score;
pub use seed::mix_seed;
