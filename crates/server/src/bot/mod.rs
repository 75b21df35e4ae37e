//! The Towers tournament bot.

mod body;
mod queue;
mod routes;
mod thinker;

use std::io::Write;
use std::net::{SocketAddr, TcpListener};
use std::time::Duration;

use torre_engine::Options;

use self::thinker::Thinker;
use crate::connections::{self, Timeouts};
use crate::log::Log;
use crate::{ServerError, Shutdown};

/// How long the searches in hand may go on after a shutdown is requested.
const LAST_SEARCHES: Duration = Duration::from_secs(1);
/// Longer times change nothing, and could overflow a clock.
const LONGEST_WAIT: Duration = Duration::from_hours(24);

/// How a [`Bot`] plays and waits.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BotSettings {
    /// The player. Its `Threads` and `Hash` are all that the bot uses, however many games it plays.
    pub options: Options,
    /// The longest time from a request's arrival to its answer.
    pub movetime: Duration,
    /// How long a client may take to send a request's head, and then again its body.
    pub patience: Duration,
}

impl Default for BotSettings {
    fn default() -> Self {
        Self {
            options: Options::default(),
            movetime: Duration::from_secs(2),
            // Twice an opponent's longest turn, so no connection closes in the middle of a game.
            patience: Duration::from_secs(10),
        }
    }
}

/// A bot that answers `POST /move`, `GET /health` and `GET /openapi.json`, and nothing else.
pub struct Bot {
    listener: TcpListener,
    address: SocketAddr,
    thinker: Thinker,
    movetime: Duration,
    patience: Duration,
}

impl Bot {
    /// Makes the player and starts listening on a host and a port. Port 0 is any free one.
    ///
    /// # Errors
    /// If the player or the address cannot be had.
    pub fn bind((host, port): (&str, u16), settings: BotSettings) -> Result<Self, ServerError> {
        let thinker = Thinker::new(settings.options)?;
        let refusal = |cause| ServerError::Listen { address: format!("{host}:{port}"), cause };
        let listener = connections::listen((host, port)).map_err(refusal)?;
        let address = listener.local_addr().map_err(refusal)?;
        let [movetime, patience] =
            [settings.movetime, settings.patience].map(|time| time.min(LONGEST_WAIT));
        Ok(Self { listener, address, thinker, movetime, patience })
    }

    /// Where the bot listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Answers requests until `shutdown`, and writes a line about each to `log`.
    ///
    /// # Errors
    /// If the machine will not start the server's threads.
    pub fn serve(
        self,
        shutdown: &Shutdown,
        log: impl Write + Send + 'static,
    ) -> Result<(), ServerError> {
        let Self { listener, thinker, movetime, patience, .. } = self;
        let (log, writer) = Log::start(log).map_err(ServerError::Start)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        runtime.map_err(ServerError::Start)?.block_on(async {
            let listener =
                tokio::net::TcpListener::from_std(listener).map_err(ServerError::Start)?;
            let queue = thinker.queue.clone();
            let hurry = async {
                shutdown.requested().await;
                queue.close_in(LAST_SEARCHES);
            };
            let timeouts = Timeouts {
                idle: patience,
                exchange: patience + movetime,
                farewell: 3 * LAST_SEARCHES,
            };
            let router = routes::router(routes::Shared { thinker, movetime, patience }, log);
            tokio::join!(connections::serve(listener, router, timeouts, shutdown), hurry);
            Ok::<(), ServerError>(())
        })?;
        writer.finish();
        Ok(())
    }
}
