//! Searches that report as server-sent events, and stop when nobody listens.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use parking_lot::Mutex;
use serde::Serialize;
use tokio::sync::Semaphore;
use tokio::task::JoinHandle;
use tokio::time::{Instant, timeout};
use torre_game::Signals;

use super::{Code, Refusal, Result, aside};

pub(super) const LONGEST_JOB: Duration = Duration::from_mins(10);
const MOST_SEARCHES: usize = 4;
/// Long enough for a search whose page has gone to give up its place.
const LONGEST_WAIT: Duration = Duration::from_secs(2);
/// Something is sent this often, since only a failed write shows that the page has gone.
const PULSE: Duration = Duration::from_millis(100);

/// A search that is ready to run.
pub(super) type Job<T> = Box<dyn FnOnce(&Audience) -> Result<T> + Send>;

/// The page that waits for a [`Job`].
#[derive(Default)]
pub(super) struct Audience {
    pub(super) signals: Signals,
    /// The latest event alone, so that a slow reader costs no memory.
    news: Mutex<Option<String>>,
}

impl Audience {
    pub(super) fn tell(&self, progress: &impl Serialize) {
        *self.news.lock() = Some(event("progress", progress));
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
    /// Runs the job that `prepare` makes. What `prepare` refuses is an ordinary response.
    pub(super) async fn stream<T: Serialize + 'static>(
        &self,
        prepare: impl FnOnce() -> Result<Job<T>> + Send + 'static,
    ) -> Result<Response> {
        let job = aside(prepare).await?;
        let Ok(Ok(place)) = timeout(LONGEST_WAIT, self.0.clone().acquire_owned()).await else {
            let cause = format!("{MOST_SEARCHES} searches are running already");
            return Err(Refusal::new(Code::Busy, cause));
        };
        let audience = Arc::<Audience>::default();
        let listeners = audience.clone();
        let last_event = tokio::task::spawn_blocking(move || {
            let _place = place;
            job(&listeners).map_or_else(|it| event("error", &it), |it| event("done", &it))
        });
        let running = Running { audience, last_event, deadline: Instant::now() + LONGEST_JOB };
        let events = futures_util::stream::unfold(Some(running), async |running| {
            let (text, rest) = running?.next().await;
            Some((Ok::<_, Infallible>(text), rest))
        });
        Ok(([(CONTENT_TYPE, "text/event-stream")], Body::from_stream(events)).into_response())
    }
}

struct Running {
    audience: Arc<Audience>,
    last_event: JoinHandle<String>,
    deadline: Instant,
}

impl Running {
    /// The next text to send, and the job unless it has ended.
    async fn next(mut self) -> (String, Option<Self>) {
        if Instant::now() >= self.deadline {
            self.audience.signals.stop();
        }
        let ended = timeout(PULSE, &mut self.last_event).await;
        let news = self.audience.news.lock().take();
        let Ok(ended) = ended else { return (news.unwrap_or_else(|| ":\n\n".into()), Some(self)) };
        let last = ended.unwrap_or_else(|it| event("error", &Refusal::new(Code::Internal, it)));
        (news.unwrap_or_default() + &last, None)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.audience.signals.stop();
    }
}
