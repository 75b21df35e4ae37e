//! Accepting connections, and making sure that none outstays its use.

use std::pin::pin;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep, timeout};

use crate::Shutdown;

/// Below the usual limit of 1,024 open files, and few enough to bound memory.
const MOST_CONNECTIONS: usize = 900;
/// The most that one connection buffers, which is also the longest request head.
const BUFFER_BYTES: usize = 32 * 1024;
/// The pause after a failure to accept, which usually means that no descriptor is free.
const ACCEPT_PAUSE: Duration = Duration::from_millis(2);

/// How long a connection may take over each thing.
#[derive(Clone, Copy)]
pub(crate) struct Timeouts {
    /// To send the head of its next request.
    pub(crate) idle: Duration,
    /// From the head of a request until the client has taken the response.
    pub(crate) exchange: Duration,
    /// To finish, once the server shuts down.
    pub(crate) farewell: Duration,
}

struct Connection {
    task: JoinHandle<()>,
    last_request: watch::Receiver<Instant>,
}

/// A listener for [`serve`].
pub(crate) fn listen(address: (&str, u16)) -> std::io::Result<std::net::TcpListener> {
    let listener = std::net::TcpListener::bind(address)?;
    // A client that finds the usual backlog of 128 full tries again only after a second.
    socket2::SockRef::from(&listener).listen(MOST_CONNECTIONS as i32)?;
    listener.set_nonblocking(true)?;
    Ok(listener)
}

/// Serves `router` until `shutdown`, and then lets the requests in hand finish.
pub(crate) async fn serve(
    listener: TcpListener,
    router: Router,
    timeouts: Timeouts,
    shutdown: &Shutdown,
) {
    let mut open: Vec<Connection> = Vec::new();
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            () = shutdown.requested() => break,
        };
        open.retain(|connection| !connection.task.is_finished());
        match accepted {
            Ok((stream, _)) => {
                if open.len() >= MOST_CONNECTIONS {
                    close_quietest(&mut open);
                }
                let (activity, last_request) = watch::channel(Instant::now());
                let talk = converse(stream, router.clone(), activity, timeouts, shutdown.clone());
                open.push(Connection { task: tokio::spawn(talk), last_request });
            }
            Err(error) if error.kind() == std::io::ErrorKind::ConnectionAborted => {}
            Err(_) => {
                close_quietest(&mut open);
                sleep(ACCEPT_PAUSE).await;
            }
        }
    }
    drop(listener);
    for connection in open {
        // A task that panicked has already said so.
        let _ = connection.task.await;
    }
}

/// Makes room, so that a crowd of idle connections cannot keep a real request out.
fn close_quietest(open: &mut Vec<Connection>) {
    if let Some(index) = (0..open.len()).min_by_key(|&index| *open[index].last_request.borrow()) {
        open.swap_remove(index).task.abort();
    }
}

async fn converse(
    stream: TcpStream,
    router: Router,
    activity: watch::Sender<Instant>,
    timeouts: Timeouts,
    shutdown: Shutdown,
) {
    // Without it a reply is only a little later.
    let _ = stream.set_nodelay(true);
    let mut requests = activity.subscribe();
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |request| {
        activity.send_replace(Instant::now());
        router.call(request)
    });
    let mut connection = pin!(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(timeouts.idle)
            .max_buf_size(BUFFER_BYTES)
            .half_close(true)
            .serve_connection(TokioIo::new(stream), service)
    );
    // Hyper would wait for ever on a client that asks and never reads.
    let longest_gap = timeouts.exchange.saturating_add(timeouts.idle);
    let stalled =
        async { while let Ok(Ok(())) = timeout(longest_gap, requests.changed()).await {} };
    tokio::select! {
        _ = &mut connection => {}
        () = stalled => {}
        () = shutdown.requested() => {
            connection.as_mut().graceful_shutdown();
            let _ = timeout(timeouts.farewell, connection).await;
        }
    }
}
