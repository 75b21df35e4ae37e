//! The web app: a JSON API that holds all rules and thinking, and the pages that show them.

mod analysis;
mod catalog;
mod coach;
mod explorer;
mod frames;
mod games;
mod guard;
mod import;
mod library;
mod matches;
mod networks;
mod pages;
mod pieces;
mod play;
mod refusal;
mod routes;
mod schemas;
mod stream;
mod upkeep;

use std::fmt::Display;
use std::io::ErrorKind;
use std::net::{SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use self::catalog::Catalog;
use self::library::Library;
use self::networks::Networks;
use self::play::{Replies, Stopwatches};
use self::refusal::{Code, Refusal, Result};
use self::stream::Searches;
use crate::connections::{self, Timeouts};
use crate::{ServerError, Shutdown};

const TIMEOUTS: Timeouts = Timeouts {
    idle: Duration::from_mins(2),
    exchange: stream::LONGEST_JOB,
    farewell: Duration::from_millis(500),
};
/// Searches recurse deeply.
const STACK_BYTES: usize = 16 << 20;
/// Enough for every search, and for the requests of several tabs beside them.
const MOST_THREADS: usize = 12;

/// What an [`App`] keeps and shows.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AppSettings {
    /// The folder of the game library, which is made if need be.
    pub data_dir: PathBuf,
    /// The folder in which to look for matches. It need not exist yet.
    pub matches: Option<PathBuf>,
    /// A file of further essences.
    pub pieces: Option<PathBuf>,
}

impl AppSettings {
    /// An app with its library in `data_dir`, no matches, and the built-in essences.
    pub fn new(data_dir: PathBuf) -> Self {
        Self { data_dir, matches: None, pieces: None }
    }
}

/// The web app. It listens on loopback only, and describes its API at `/openapi.json`.
pub struct App {
    listener: TcpListener,
    address: SocketAddr,
    shared: Shared,
}

/// What every request can reach.
struct Shared {
    catalog: Catalog,
    library: Library,
    matches: matches::Shelf,
    networks: Networks,
    replies: Replies,
    recent: coach::Recent,
    searches: Searches,
    stopwatches: Stopwatches,
}

type State = axum::extract::State<Arc<Shared>>;

impl App {
    /// Opens the library and starts listening. Port 0 is any free one.
    ///
    /// # Errors
    /// If the port or a file cannot be had, or the library is damaged or of a later version.
    pub fn bind(port: u16, settings: AppSettings) -> Result<Self, ServerError> {
        const HOST: &str = "127.0.0.1";
        let AppSettings { data_dir, matches, pieces } = settings;
        let readable = |folder: PathBuf| match folder.read_dir() {
            // The first match will make the folder.
            Err(error) if error.kind() != ErrorKind::NotFound => Err(at(&folder)(error)),
            _ => std::path::absolute(&folder).map_err(at(&folder)),
        };
        let matches = matches.map(readable).transpose()?;
        let catalog = Catalog::new(pieces.as_deref())?;
        let refusal = |cause| ServerError::Listen { address: format!("{HOST}:{port}"), cause };
        let listener = connections::listen((HOST, port)).map_err(refusal)?;
        let address = listener.local_addr().map_err(refusal)?;
        let shared = Shared {
            catalog,
            library: Library::open(&data_dir)?,
            matches: matches::Shelf::new(matches),
            networks: Networks::under(&data_dir),
            replies: Replies::default(),
            recent: coach::Recent::default(),
            searches: Searches::default(),
            stopwatches: Stopwatches::default(),
        };
        Ok(Self { listener, address, shared })
    }

    /// Where the app listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// If this build has the API but no pages, why, and what to install.
    pub fn missing_pages() -> Option<&'static str> {
        pages::FILES.err()
    }

    /// Answers requests until `shutdown`.
    ///
    /// # Errors
    /// If the machine will not start the server's threads.
    pub fn serve(self, shutdown: &Shutdown) -> Result<(), ServerError> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .thread_stack_size(STACK_BYTES)
            .max_blocking_threads(MOST_THREADS)
            .build();
        runtime.map_err(ServerError::Start)?.block_on(async {
            let listener =
                tokio::net::TcpListener::from_std(self.listener).map_err(ServerError::Start)?;
            let shared = Arc::new(self.shared);
            let router = routes::router(shared.clone());
            tokio::select! {
                () = connections::serve(listener, router, TIMEOUTS, shutdown) => {}
                () = upkeep::watch_clocks(&shared) => {}
                () = upkeep::follow_matches(&shared) => {}
            }
            shared.replies.stop_all();
            upkeep::run(&shared, play::tick_clocks).await;
            Ok(())
        })
    }
}

fn at<E: Display>(path: &Path) -> impl Fn(E) -> ServerError {
    move |cause| ServerError::File { path: path.to_owned(), cause: cause.to_string() }
}

/// Runs `work` off the thread that tends the connections.
async fn aside<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(|panic| Refusal::new(Code::Internal, panic))?
}
