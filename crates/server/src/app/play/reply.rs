//! The engine's move. Its search belongs to the game and not to a page, so a reload neither stops
//! it nor starts it again.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use axum::Json;
use axum::extract::Path;
use axum::response::Response;
use parking_lot::Mutex;
use serde::Deserialize;
use torre_analysis::Reviewable;
use torre_engine::{Engine, Setting};
use torre_games::for_game;
use torre_messages::message;
use utoipa::ToSchema;

use super::live::LiveGame;
use crate::app::analysis::think;
use crate::app::games::GameView;
use crate::app::library::StoredGame;
use crate::app::stream::{Departure, Job, Search};
use crate::app::{Code, Refusal, Result, Shared, State, aside};

/// The searches for a move, by the id and the revision of their game.
#[derive(Default)]
pub(in crate::app) struct Replies(Mutex<HashMap<(i64, i64), Search>>);

impl Replies {
    /// The search that is running in this game.
    pub(super) fn of(&self, stored: &StoredGame) -> Option<Search> {
        self.running((stored.id, stored.revision))
    }

    fn running(&self, turn: (i64, i64)) -> Option<Search> {
        self.0.lock().get(&turn).filter(|search| search.is_running()).cloned()
    }

    fn join_or(&self, turn: (i64, i64), start: impl FnOnce() -> Search) -> Search {
        let mut searches = self.0.lock();
        searches.retain(|_, search| search.is_running());
        searches.entry(turn).or_insert_with(start).clone()
    }

    pub(super) fn stop(&self, id: i64, revision: i64) {
        self.running((id, revision)).inspect(Search::stop);
    }

    pub(in crate::app) fn stop_all(&self) {
        self.0.lock().values().for_each(Search::stop);
    }
}

/// The game that the engine is asked to move in.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::app) struct Prompt {
    revision: i64,
}

/// Lets the engine move, or follows it if it is thinking already. The stream has each `Thought`, and
/// then the game once the move is stored. The engine moves even if the stream is closed.
#[utoipa::path(
    post,
    path = "/api/games/{id}/reply",
    request_body = Prompt,
    params(("id" = i64, Path)),
    responses((status = 200, description = "A stream", body = GameView, content_type = "text/event-stream"))
)]
pub(in crate::app) async fn reply(
    shared: State,
    Path(id): Path<i64>,
    Json(Prompt { revision }): Json<Prompt>,
) -> Result<Response> {
    if let Some(search) = shared.replies.running((id, revision)) {
        return Ok(search.follow(Departure::LeavesRunning));
    }
    let own = shared.0.clone();
    let job = aside(move || {
        let stored = own.library.get_at(id, revision)?;
        for_game!(stored.study.setup.game, G => prepare::<G>(own, stored))
    });
    let (job, place) = (job.await?, shared.searches.place().await?);
    let search = shared.replies.join_or((id, revision), || Search::start(place, job));
    Ok(search.follow(Departure::LeavesRunning))
}

fn prepare<G: Reviewable>(shared: Arc<Shared>, mut stored: StoredGame) -> Result<Job<GameView>> {
    let live = LiveGame::<G>::new(&shared, &mut stored)?;
    live.expect_turn(!live.play.side)?;
    Ok(Box::new(move |audience| {
        let started = Instant::now();
        let network = shared.networks.serving(&stored.study.setup).map(Setting::EvalFile);
        let mut live = LiveGame::<G>::new(&shared, &mut stored)?;
        let mut engine = Engine::new(live.play.opponent.options()?.with(network)?)?;
        let lines = live.play.opponent.lines();
        let choice = think(&mut engine, (&live.history, live.limits(), lines), audience)?;
        // A search that was cut short is no fair move.
        if audience.signals.is_stopped() {
            return Err(Refusal::said(Code::Conflict, message!(game_has_changed)));
        }
        live.advance(choice.best, started.elapsed())?;
        GameView::new(&shared, stored)
    }))
}
