//! What the app answers, and the OpenAPI description of it.

use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use serde_json::{Value, json};
use utoipa::openapi::{self, Content, Ref, ResponseBuilder};
use utoipa::{Modify, OpenApi};

use super::{Code, Refusal, Shared};
use super::{analysis, catalog, games, guard, import, matches, pages, play, review};

pub(super) fn router(shared: Shared) -> Router {
    let api = Router::new()
        .route("/catalog", get(catalog::catalog))
        .route("/line", post(analysis::line))
        .route("/analysis", post(analysis::analysis))
        .route("/review", post(review::review))
        .route("/export", post(import::export))
        .route("/import", post(import::import))
        .route("/studies", post(games::keep))
        .route("/games", get(games::list).post(play::start))
        .route("/games/{id}", get(games::show).put(games::replace).delete(games::delete))
        .route("/games/{id}/actions", post(play::act))
        .route("/games/{id}/reply", post(play::reply))
        .route("/matches", get(matches::list))
        .route("/matches/{id}", get(matches::show))
        .route("/matches/{id}/games", get(matches::games))
        .route("/matches/{id}/games/{number}", get(matches::replay));
    pages::router()
        .nest("/api", api)
        .route("/health", get(health))
        .route("/openapi.json", get(async || Json(Description::openapi())))
        .fallback(async || Refusal::new(Code::NotFound, "no such route; see /openapi.json"))
        .layer(DefaultBodyLimit::disable())
        .layer(middleware::from_fn(guard::guard))
        .with_state(Arc::new(shared))
}

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Torre's web app",
        description = "Plays, analyses and keeps games of chess, essence chess and Towers. \
            A stream is server-sent events: any number of `progress`, then `done` with the result \
            or `error` with a `Refusal`. Closing a stream stops its search."
    ),
    paths(
        health,
        catalog::catalog,
        analysis::line,
        analysis::analysis,
        review::review,
        import::export,
        import::import,
        games::keep,
        games::list,
        games::show,
        games::replace,
        games::delete,
        play::start,
        play::act,
        play::reply,
        matches::list,
        matches::show,
        matches::games,
        matches::replay,
    ),
    components(schemas(Refusal, review::Progress)),
    modifiers(&Refusals)
)]
struct Description;

/// Says of every operation that it may be refused.
struct Refusals;

impl Modify for Refusals {
    fn modify(&self, description: &mut openapi::OpenApi) {
        let content = Content::new(Some(Ref::from_schema_name("Refusal")));
        let refused = ResponseBuilder::new().description("Refused");
        let refused = refused.content("application/json", content).build();
        for item in description.paths.paths.values_mut() {
            let operations = [&mut item.get, &mut item.post, &mut item.put, &mut item.delete];
            for operation in operations.into_iter().flatten() {
                operation.responses.responses.insert("default".into(), refused.clone().into());
            }
        }
    }
}

/// Says that the app is up.
#[utoipa::path(get, path = "/health", responses((status = 200, description = "Up", body = Object)))]
async fn health() -> Json<Value> {
    Json(json!({ "status": "ok" }))
}
