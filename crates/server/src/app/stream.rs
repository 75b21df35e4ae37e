//! Searches that report as server-sent events.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::Body;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};
use tokio::time::timeout;
use torre_game::Signals;
use torre_messages::message;

use super::{Code, Refusal, Result, aside};

pub(super) const LONGEST_JOB: Duration = Duration::from_mins(10);
const MOST_SEARCHES: usize = 4;
/// Long enough for a search whose page has gone to give up its place.
const LONGEST_WAIT: Duration = Duration::from_secs(2);
/// Something is sent this often, since only a failed write shows that the page has gone.
const PULSE: Duration = Duration::from_millis(100);

/// A search that is ready to run.
pub(super) type Job<T> = Box<dyn FnOnce(&Audience) -> Result<T> + Send>;

/// Whoever waits for a [`Job`].
pub(super) struct Audience {
    pub(super) signals: Arc<Signals>,
    news: watch::Sender<News>,
}

/// The latest events alone, so that a slow reader costs no memory.
#[derive(Default)]
struct News {
    progress: String,
    last: Option<String>,
}

impl Audience {
    pub(super) fn tell(&self, progress: &impl Serialize) {
        self.news.send_modify(|news| news.progress = event("progress", progress));
    }
}

fn event(name: &str, data: &impl Serialize) -> String {
    format!("event: {name}\ndata: {}\n\n", serde_json::json!(data))
}

/// The places for searches.
pub(super) struct Searches(Arc<Semaphore>);

impl Default for Searches {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(MOST_SEARCHES)))
    }
}

impl Searches {
    /// Runs the job that `prepare` makes, for as long as its stream is open. What `prepare` refuses
    /// is an ordinary response.
    pub(super) async fn stream<T: Serialize + 'static>(
        &self,
        prepare: impl FnOnce() -> Result<Job<T>> + Send + 'static,
    ) -> Result<Response> {
        let job = aside(prepare).await?;
        Ok(Search::start(self.place().await?, job).follow(Departure::Stops))
    }

    pub(super) async fn place(&self) -> Result<OwnedSemaphorePermit> {
        let place = timeout(LONGEST_WAIT, self.0.clone().acquire_owned()).await;
        let busy = || Refusal::said(Code::Busy, message!(searches_running, count = MOST_SEARCHES));
        place.ok().and_then(Result::ok).ok_or_else(busy)
    }
}

/// A job that has started. Any number of streams can follow it.
#[derive(Clone)]
pub(super) struct Search {
    signals: Arc<Signals>,
    news: watch::Receiver<News>,
    started: Instant,
}

/// What the closing of a stream does to its search.
#[derive(PartialEq)]
pub(super) enum Departure {
    Stops,
    LeavesRunning,
}

impl Search {
    pub(super) fn start<T: Serialize + 'static>(place: OwnedSemaphorePermit, job: Job<T>) -> Self {
        let (signals, (sender, news)) =
            (Arc::<Signals>::default(), watch::channel(News::default()));
        let audience = Audience { signals: signals.clone(), news: sender };
        tokio::task::spawn_blocking(move || {
            let last =
                job(&audience).map_or_else(|it| event("error", &it), |it| event("done", &it));
            drop(place);
            audience.news.send_modify(|news| news.last = Some(last));
        });
        Self { signals, news, started: Instant::now() }
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub(super) fn is_running(&self) -> bool {
        self.news.has_changed().is_ok() && self.news.borrow().last.is_none()
    }

    pub(super) fn stop(&self) {
        self.signals.stop();
    }

    pub(super) fn follow(self, departure: Departure) -> Response {
        let follower = Follower { search: self, departure, told: String::new() };
        let events = futures_util::stream::unfold(Some(follower), async |follower| {
            let (text, rest) = follower?.next().await;
            Some((Ok::<_, Infallible>(text), rest))
        });
        ([(CONTENT_TYPE, "text/event-stream")], Body::from_stream(events)).into_response()
    }
}

struct Follower {
    search: Search,
    departure: Departure,
    /// The progress that was sent last.
    told: String,
}

impl Follower {
    /// The next text to send, and the follower unless the job has ended.
    async fn next(mut self) -> (String, Option<Self>) {
        if self.search.elapsed() >= LONGEST_JOB {
            self.search.stop();
        }
        let end = self.search.news.wait_for(|news| news.last.is_some());
        let has_ended = timeout(PULSE, end).await.is_ok();
        let news = self.search.news.borrow();
        let text = if news.progress == self.told { ":\n\n".into() } else { news.progress.clone() };
        if has_ended {
            let panic = || event("error", &Refusal::new(Code::Internal, "the search broke down"));
            return (text + &news.last.clone().unwrap_or_else(panic), None);
        }
        self.told.clone_from(&news.progress);
        drop(news);
        (text, Some(self))
    }
}

impl Drop for Follower {
    fn drop(&mut self) {
        if self.departure == Departure::Stops {
            self.search.stop();
        }
    }
}
