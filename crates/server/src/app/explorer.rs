//! The moves that the library's games played in a position.

use std::cmp::Reverse;

use axum::Json;
use axum::extract::Query;
use serde::Serialize;
use torre_games::{Listed, Setup, for_game};
use utoipa::ToSchema;

use super::frames::{Move, start_of};
use super::library::{Filter, Library, Tally};
use super::{Result, State, aside};

/// What was played in a position.
#[derive(Serialize, ToSchema)]
pub(super) struct Explored {
    /// The position's key, by which the list of games can be filtered.
    key: String,
    /// The most played first.
    moves: Vec<Continuation>,
}

/// A move, and how the games that played it ended.
#[derive(Serialize, ToSchema)]
struct Continuation {
    #[serde(rename = "move")]
    mv: Move,
    #[serde(flatten)]
    tally: Tally,
}

/// Counts the moves played in a position, however it was reached, over the main lines of the games
/// that pass the filters.
#[utoipa::path(
    post,
    path = "/api/explorer",
    params(Filter),
    request_body = Setup,
    responses((status = 200, description = "The moves", body = Explored))
)]
pub(super) async fn explore(
    shared: State,
    Query(filter): Query<Filter>,
    Json(setup): Json<Setup>,
) -> Result<Json<Explored>> {
    aside(move || {
        for_game!(setup.game, G => count::<G>(&shared.library, &setup, &filter)).map(Json)
    })
    .await
}

fn count<G: Listed>(library: &Library, setup: &Setup, filter: &Filter) -> Result<Explored> {
    let position = start_of::<G>(setup)?;
    let (key, mut played) = library.moves_played(&position, filter)?;
    played.sort_by_key(|(_, tally)| Reverse(tally.games));
    let moves =
        played.into_iter().map(|(mv, tally)| Continuation { mv: Move::new(&position, mv), tally });
    Ok(Explored { key, moves: moves.collect() })
}
