//! What the app answers, and the OpenAPI description of it.

use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::routing::get;
use axum::{Json, Router, middleware};
use serde_json::{Value, json};
use utoipa::OpenApi;
use utoipa::openapi::{self, Content, Ref, ResponseBuilder};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::coach::{practice, report, review};
use super::library::{Order, Outcome};
use super::{Code, Refusal, Shared};
use super::{
    analysis, catalog, explorer, games, guard, import, matches, networks, pages, pieces, play,
};

pub(super) fn router(shared: Arc<Shared>) -> Router {
    let (api, mut description) = OpenApiRouter::with_openapi(Description::openapi())
        .routes(routes!(health))
        .routes(routes!(catalog::catalog))
        .routes(routes!(pieces::pieces))
        .routes(routes!(networks::add))
        .routes(routes!(networks::evaluation))
        .routes(routes!(analysis::line))
        .routes(routes!(analysis::analysis))
        .routes(routes!(review::review))
        .routes(routes!(review::kept))
        .routes(routes!(report::show))
        .routes(routes!(report::catch_up))
        .routes(routes!(practice::next))
        .routes(routes!(practice::answer))
        .routes(routes!(import::export))
        .routes(routes!(import::import))
        .routes(routes!(games::keep))
        .routes(routes!(games::list, play::start))
        .routes(routes!(games::show, games::replace, games::delete))
        .routes(routes!(explorer::explore))
        .routes(routes!(play::act))
        .routes(routes!(play::reply::reply))
        .routes(routes!(play::rating::rating))
        .routes(routes!(matches::list))
        .routes(routes!(matches::show))
        .routes(routes!(matches::games::games))
        .routes(routes!(matches::games::replay))
        .split_for_parts();
    describe_refusals(&mut description);
    pages::router()
        .merge(api)
        .route("/openapi.json", get(async || Json(description)))
        .fallback(async || Refusal::new(Code::NotFound, "no such route; see /openapi.json"))
        .layer(DefaultBodyLimit::disable())
        .layer(middleware::from_fn(guard::guard))
        .with_state(shared)
}

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Torre's web app",
        description = "Plays, analyses and keeps games of chess, essence chess and Towers. \
            A stream is server-sent events: any number of `progress`, then `done` with the result \
            or `error` with a `Refusal`. Closing a stream stops its search, unless that is for \
            the engine's move in a game."
    ),
    components(schemas(Refusal, review::Progress, report::BatchProgress, Order, Outcome))
)]
struct Description;

/// Says of every operation that it may be refused.
fn describe_refusals(description: &mut openapi::OpenApi) {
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

/// Says that the app is up.
#[utoipa::path(get, path = "/health", responses((status = 200, description = "Up", body = Object)))]
async fn health() -> Json<Value> {
    Json(json!({ "status": "ok" }))
}
