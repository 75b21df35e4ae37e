//! Torre's players: alpha-beta with a hand-written or a trained evaluation, and Monte Carlo.
//!
//! Choose [`Options`], make an [`Engine`] for a game, and ask it for a move.
//! A new game gets the Monte Carlo players by being [`PlayedOut`]. The search's parameters can
//! be set as options, and the `tune` feature lists them too.
//!
//! ```
//! use torre_chess::{Position, Variant};
//! use torre_engine::{Engine, Options, Setting};
//! use torre_game::{Game, History, Limits, Player, Request, Signals};
//!
//! let options = Options::default().with([Setting::Hash(4)])?;
//! let mut engine = Engine::new(options)?;
//!
//! let game = History::new(Position::from_fen("7k/8/6K1/8/8/8/8/2R5 w", &Variant::default())?);
//! let signals = Signals::default();
//! let choice = engine.choose(Request::new(&game, Limits::depth(4), &signals), &mut |_| {})?;
//! assert_eq!(game.current().move_text(choice.best), "c1c8");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ai;
mod alpha_beta;
mod book;
mod chess;
mod engine;
mod error;
mod files;
mod memory;
mod monte_carlo;
mod networks;
mod option_table;
mod options;
mod random;
mod seed;
mod setting;
mod tablebase;
mod tags;
mod threads;
mod time;
mod towers;
mod tunable;

pub use ai::Ai;
pub use chess::basic::{Trace, Tracer, Weights, WeightsError};
pub use chess::rated::{RATINGS, rated_observer, read_rated_network};
pub use chess::{Sampler, ensemble, read_piece_file, win_draw_loss};
pub use engine::{Engine, Playable};
pub use error::EngineError;
pub use monte_carlo::PlayedOut;
pub use networks::{built_in_chess_network, built_in_towers_network, read_network};
pub use option_table::{OptionKind, OptionSpec};
pub use options::Options;
pub use setting::Setting;
pub use tablebase::EndgameTables;
pub use towers::TowersLayout;
