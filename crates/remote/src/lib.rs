//! Players outside this program: a [`UciEngine`] for chess, and an [`HttpBot`] for Towers. Each is
//! a [`torre_game::Player`] that can neither hang its caller nor outlive it.
//!
//! ```
//! use torre_remote::{PlayerSpec, RemoteError, Timeouts, UciEngine};
//!
//! let spec: PlayerSpec = "uci:/no/such/engine,Hash=64,depth=8".parse()?;
//! assert_eq!(spec.pace().limits().depth, Some(8));
//! let started = UciEngine::start(&spec, Timeouts::default(), None);
//! assert!(matches!(started, Err(RemoteError::Unavailable { .. })));
//! # Ok::<(), RemoteError>(())
//! ```

#![forbid(unsafe_code)]

mod error;
mod http;
mod log;
mod pace;
mod process;
mod secrets;
mod spec;
mod uci;

pub use error::RemoteError;
pub use http::HttpBot;
pub use log::Log;
pub use pace::{Pace, Timeouts, runaway_nodes};
pub use secrets::conceal;
pub use spec::PlayerSpec;
pub use uci::{Spin, UciEngine, command_line};
