//! The routes of the library.

use axum::Json;
use axum::extract::{Path, Query};
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use torre_games::{Study, for_game};
use utoipa::{IntoParams, ToSchema};

use super::frames::{Frame, checked, frames};
use super::library::{Entry, Filter, StoredGame};
use super::play::{self, PlayView};
use super::{Code, Refusal, Result, Shared, State, aside};

/// The most lines in one answer of a list.
pub(super) const PAGE: usize = 50;

/// A game of the library.
#[derive(Serialize, ToSchema)]
pub(super) struct GameView {
    id: i64,
    /// What a change must quote, so that two tabs cannot undo each other's work.
    revision: i64,
    study: Study,
    /// The positions of the study, by number.
    frames: Vec<Frame>,
    /// The state of a game against the engine.
    #[schema(required)]
    play: Option<PlayView>,
}

impl GameView {
    pub(super) fn new(shared: &Shared, mut stored: StoredGame) -> Result<Self> {
        let (frames, play) = for_game!(stored.study.setup.game, G => {
            (frames::<G>(&stored.study)?, play::view::<G>(shared, &mut stored)?)
        });
        Ok(Self { id: stored.id, revision: stored.revision, study: stored.study, frames, play })
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Page {
    /// The games to pass over.
    offset: Option<usize>,
}

impl Page {
    pub(super) fn offset(&self) -> usize {
        self.offset.unwrap_or(0)
    }
}

/// Up to 50 games.
#[derive(Serialize, ToSchema)]
pub(super) struct GameList {
    total: usize,
    games: Vec<Entry>,
}

/// Lists the games of the library that pass every filter given.
#[utoipa::path(
    get,
    path = "/api/games",
    params(Filter, Page),
    operation_id = "list_games",
    responses((status = 200, description = "A page of the list", body = GameList))
)]
pub(super) async fn list(
    shared: State,
    Query(filter): Query<Filter>,
    Query(page): Query<Page>,
) -> Result<Json<GameList>> {
    aside(move || {
        let ids = shared.library.select(&filter)?;
        let shown = ids.iter().copied().skip(page.offset()).take(PAGE);
        Ok(Json(GameList { total: ids.len(), games: shared.library.entries(shown)? }))
    })
    .await
}

/// Gives one game. If the person's clock has run out, that ends it.
#[utoipa::path(
    get,
    path = "/api/games/{id}",
    params(("id" = i64, Path)),
    operation_id = "show_game",
    responses((status = 200, description = "The game", body = GameView))
)]
pub(super) async fn show(shared: State, Path(id): Path<i64>) -> Result<Json<GameView>> {
    let view = move || GameView::new(&shared, shared.library.get(id)?).map(Json);
    aside(move || match view() {
        // Someone else saw the flag fall at the same moment.
        Err(Refusal { code: Code::Conflict, .. }) => view(),
        other => other,
    })
    .await
}

/// Puts a study in the library.
#[utoipa::path(
    post,
    path = "/api/studies",
    request_body = Study,
    responses((status = 200, description = "Stored", body = GameView))
)]
pub(super) async fn keep(shared: State, Json(study): Json<Study>) -> Result<Json<GameView>> {
    aside(move || GameView::new(&shared, shared.library.add_one(&checked(study)?, None)?).map(Json))
        .await
}

/// A study, changed from its `revision`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Change {
    revision: i64,
    study: Study,
}

/// Replaces a study. A game against the engine changes only by its actions.
#[utoipa::path(
    put,
    path = "/api/games/{id}",
    request_body = Change,
    params(("id" = i64, Path)),
    responses((status = 200, description = "Stored", body = GameView))
)]
pub(super) async fn replace(
    shared: State,
    Path(id): Path<i64>,
    Json(change): Json<Change>,
) -> Result<Json<GameView>> {
    aside(move || {
        let mut stored = shared.library.get_at(id, change.revision)?;
        if stored.play.is_some() {
            return Err(Refusal::new(Code::Conflict, "a played game cannot be rewritten"));
        }
        stored.study = checked(change.study)?;
        shared.library.save(&mut stored)?;
        GameView::new(&shared, stored).map(Json)
    })
    .await
}

/// Takes a game out of the library.
#[utoipa::path(
    delete,
    path = "/api/games/{id}",
    params(("id" = i64, Path)),
    responses((status = 204, description = "Deleted"))
)]
pub(super) async fn delete(shared: State, Path(id): Path<i64>) -> Result<StatusCode> {
    aside(move || shared.library.delete(id)).await.map(|()| StatusCode::NO_CONTENT)
}
