//! Finding a turn by a deadline, whatever else is going on.

use std::sync::Arc;
use std::time::Instant;

use tokio::sync::Mutex;
use tokio::task::spawn_blocking;
use tokio::time::timeout_at;
use torre_engine::{Ai, Engine, EngineError, Options, Setting};
use torre_game::{Choice, History, Limits, Player, Request, Signals};
use torre_towers::{Position, Turn};

use super::queue::Queue;

/// One engine that serves requests in turn. So a lone request has every thread and the whole hash
/// table, and a crowd uses no more of the host than one.
pub(super) struct Thinker {
    /// Tokio's mutex is granted in the order of asking.
    engine: Arc<Mutex<Engine<Position>>>,
    pub(super) queue: Queue,
    /// A player that answers in microseconds, for when the engine cannot.
    stand_in: Options,
}

impl Thinker {
    pub(super) fn new(options: Options) -> Result<Self, EngineError> {
        let stand_in = options.clone().with([Setting::Ai(Ai::Minimax2)])?;
        let engine = Arc::new(Mutex::new(Engine::new(options)?));
        Ok(Self { engine, queue: Queue::default(), stand_in })
    }

    /// A turn for `position` by `deadline`, if it has one.
    pub(super) async fn choose(
        &self,
        position: Position,
        deadline: Instant,
    ) -> Option<Choice<Turn>> {
        self.search(position, deadline).await.or_else(|| {
            let mut stand_in = Engine::new(self.stand_in.clone()).ok()?;
            ask(&mut stand_in, position, deadline, &Signals::default())
        })
    }

    /// The engine's choice, unless it stays busy until the deadline or it panics.
    async fn search(&self, position: Position, deadline: Instant) -> Option<Choice<Turn>> {
        let _place = self.queue.join(deadline);
        let mut engine =
            timeout_at(deadline.into(), self.engine.clone().lock_owned()).await.ok()?;
        let signals = StopOnDrop(Arc::default());
        let seen = signals.0.clone();
        let mut search = spawn_blocking(move || ask(&mut engine, position, deadline, &seen));
        tokio::select! {
            choice = &mut search => return choice.ok()?,
            () = self.queue.share_is_spent() => drop(signals),
        }
        search.await.ok()?
    }
}

fn ask(
    engine: &mut Engine<Position>,
    position: Position,
    deadline: Instant,
    signals: &Signals,
) -> Option<Choice<Turn>> {
    let limits = Limits::movetime(deadline.saturating_duration_since(Instant::now()));
    engine.choose(Request::new(&History::new(position), limits, signals), &mut |_| {}).ok()
}

/// Frees the engine also when a request is abandoned.
struct StopOnDrop(Arc<Signals>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}
