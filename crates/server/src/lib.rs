//! Torre over HTTP: the bot that plays in a Towers tournament and, with the feature `web`, the app
//! in which people play, analyse and watch.
//!
//! ```
//! use std::io::{Read, Write};
//! use torre_server::{Bot, BotSettings, Shutdown};
//!
//! let bot = Bot::bind(("127.0.0.1", 0), BotSettings::default())?;
//! let mut client = std::net::TcpStream::connect(bot.address())?;
//! let shutdown = Shutdown::default();
//! let signal = shutdown.clone();
//! let server = std::thread::spawn(move || bot.serve(&signal, std::io::sink()));
//!
//! client.write_all(b"GET /health HTTP/1.0\r\n\r\n")?;
//! let mut response = String::new();
//! client.read_to_string(&mut response)?;
//! assert!(response.starts_with("HTTP/1.0 200"));
//!
//! shutdown.request();
//! server.join().unwrap()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![forbid(unsafe_code)]

#[cfg(feature = "web")]
mod app;
mod bot;
mod connections;
mod log;
mod shutdown;

#[cfg(feature = "web")]
pub use app::{App, AppSettings};
pub use bot::{Bot, BotSettings};
pub use shutdown::Shutdown;

/// Why a server could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ServerError {
    /// The address cannot be had.
    #[error("cannot listen on {address}: {cause}")]
    Listen {
        /// The host and the port.
        address: String,
        /// What stands in the way.
        cause: std::io::Error,
    },
    /// The player cannot be made.
    #[error(transparent)]
    Engine(#[from] torre_engine::EngineError),
    /// A file or a folder cannot be used.
    #[error("{}: {cause}", path.display())]
    File {
        /// Where it is.
        path: std::path::PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// The machine refused a thread or a file descriptor.
    #[error("cannot start the server: {0}")]
    Start(std::io::Error),
}
