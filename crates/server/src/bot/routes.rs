//! What the bot answers, and the OpenAPI description of it.

use std::fmt::Write;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use serde::Serialize;
use torre_game::Choice;
use torre_game::text::{decode, quoted};
use torre_towers::wire::{MoveRequest, Reply};
use torre_towers::{Position, Turn};
use utoipa::{OpenApi, ToSchema};

use super::body;
use super::thinker::Thinker;
use crate::log::Log;

pub(super) struct Shared {
    pub(super) thinker: Thinker,
    pub(super) movetime: Duration,
    pub(super) patience: Duration,
}

pub(super) fn router(shared: Shared, log: Log) -> Router {
    const ROUTES: &str = "this bot answers POST /move, GET /health and GET /openapi.json";
    Router::new()
        .route("/move", post(play))
        .route("/health", get(health))
        .route("/openapi.json", get(async || Json(Description::openapi())))
        .fallback(async || Refusal::new(StatusCode::NOT_FOUND, ROUTES))
        .method_not_allowed_fallback(async || Refusal::new(StatusCode::METHOD_NOT_ALLOWED, ROUTES))
        .layer(middleware::from_fn_with_state(log, log_request))
        .with_state(Arc::new(shared))
}

#[derive(OpenApi)]
#[openapi(
    info(title = "Torre's Towers bot", description = "Plays one turn of Towers for each request."),
    paths(play, health)
)]
struct Description;

/// Why a request gets no turn.
#[derive(Serialize, ToSchema)]
pub(super) struct Refusal {
    #[serde(skip)]
    status: StatusCode,
    /// The cause, in words.
    error: String,
}

impl Refusal {
    pub(super) fn new(status: StatusCode, cause: impl Into<String>) -> Self {
        Self { status, error: cause.into() }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Extension(Note(self.error.clone())), Json(self)).into_response()
    }
}

/// What a handler adds to its request's line in the log.
#[derive(Clone)]
struct Note(String);

/// Chooses a placement or a turn.
#[utoipa::path(
    post,
    path = "/move",
    request_body = MoveRequest,
    responses(
        (status = 200, description = "A legal placement or turn", body = Reply),
        (status = 400, description = "The body is not JSON", body = Refusal),
        (status = 408, description = "The body came too slowly", body = Refusal),
        (status = 413, description = "The body is larger than 64 KiB", body = Refusal),
        (status = 422, description = "No position, or no legal turn", body = Refusal),
    )
)]
async fn play(State(shared): State<Arc<Shared>>, body: Body) -> Result<Response, Refusal> {
    let deadline = Instant::now() + shared.movetime;
    let text = decode(&body::read(body, shared.patience).await?);
    let Json(request) = Json::<MoveRequest>::from_bytes(text.as_bytes())
        .map_err(|rejection| Refusal::new(rejection.status(), rejection.body_text()))?;
    let position = request
        .position()
        .map_err(|cause| Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, cause.to_string()))?;
    let choice = shared.thinker.choose(position, deadline).await;
    let choice = choice
        .ok_or_else(|| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "no turn was found"))?;
    let note = describe(&request, &position, &choice);
    Ok((Extension(note), Json(Reply::new(&position, choice.best))).into_response())
}

fn describe(request: &MoveRequest, position: &Position, choice: &Choice<Turn>) -> Note {
    let game = request.game_id.as_ref().map_or_else(|| "-".to_owned(), ToString::to_string);
    let mut note = format!("game={game} position='{position}' turn={}", choice.best);
    if let Some(line) = choice.line() {
        let (depth, nodes) = (choice.report.depth, choice.report.nodes);
        let _ = write!(note, " score={} depth={depth} nodes={nodes}", line.score);
    }
    Note(note)
}

/// The bot is up.
#[derive(Serialize, ToSchema)]
struct Health {
    /// Always `ok`.
    status: &'static str,
}

/// Says that the bot is up.
#[utoipa::path(get, path = "/health", responses((status = 200, description = "Up", body = Health)))]
async fn health() -> Json<Health> {
    Json(Health { status: "ok" })
}

async fn log_request(State(log): State<Log>, request: Request, next: Next) -> Response {
    let arrived = Instant::now();
    let asked = format!("{} {}", request.method(), quoted(request.uri().path()).trim_matches('\''));
    let response = next.run(request).await;
    let note = response.extensions().get::<Note>().map_or("", |note| &note.0);
    let (status, taken) = (response.status().as_u16(), arrived.elapsed().as_millis());
    log.write(format!("{asked} {status} {taken} ms {note}").trim_end());
    response
}
