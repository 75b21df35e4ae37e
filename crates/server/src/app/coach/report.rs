//! A player's habits, over the games of the library.

use std::sync::atomic::{AtomicUsize, Ordering};

use axum::Json;
use axum::extract::Query;
use axum::response::Response;
use serde::Serialize;
use torre_analysis::{Habits, Report, Reviewable};
use torre_game::Side;
use torre_games::for_game;
use utoipa::ToSchema;

use super::review::Lang;
use super::{reviewable, reviewer};
use crate::app::library::{Filter, StoredGame};
use crate::app::stream::Audience;
use crate::app::{Result, Shared, State, aside};

/// The games that one request reviews. Each is kept as it ends, so little is lost by leaving.
const BATCH: usize = 8;

/// A report, and how much it leaves out.
#[derive(Serialize, ToSchema)]
pub(in crate::app) struct ReportView {
    /// Null while none of the player's games has a review. It calls each game by its id.
    #[schema(required)]
    report: Option<Report>,
    /// The player's games that have no review yet.
    unreviewed: usize,
}

/// Reports on the reviewed games among the last 500 that pass the filter. The player is `player`, or
/// else the one that `search` names, or else the person. `game` is `chess` by default.
#[utoipa::path(
    get,
    path = "/api/report",
    params(Filter, Lang),
    operation_id = "report",
    responses((status = 200, description = "The report", body = ReportView))
)]
pub(in crate::app) async fn show(
    shared: State,
    Query(filter): Query<Filter>,
    Query(Lang { lang }): Query<Lang>,
) -> Result<Json<ReportView>> {
    aside(move || {
        let name = filter.player.as_deref().or(filter.search.as_deref()).unwrap_or_default();
        let (mut habits, mut unreviewed) = (Habits::new(name, lang), 0);
        for (stored, side) in shared.games_of(filter)?.iter().rev() {
            for_game!(stored.study.setup.game, G => {
                let Some(game) = reviewable::<G>(stored) else { continue };
                match shared.known_review(Some(stored.id), &game)? {
                    Some(review) => habits.add(stored.id as u64, &game, &review, *side),
                    None => unreviewed += 1,
                }
            });
        }
        Ok(Json(ReportView { report: habits.report(), unreviewed }))
    })
    .await
}

/// How far a batch of `games` has come, in moves.
#[derive(Serialize, ToSchema)]
pub(in crate::app) struct BatchProgress {
    done: usize,
    total: usize,
    games: usize,
}

/// How many of a player's games a request reviewed, and how many are left.
#[derive(Default, Serialize, ToSchema)]
pub(in crate::app) struct Batch {
    reviewed: usize,
    unreviewed: usize,
}

/// Reviews and keeps up to eight of the games that a report lacks, newest first. The stream has
/// `BatchProgress` and then a `Batch`.
#[utoipa::path(
    post,
    path = "/api/report/reviews",
    params(Filter),
    responses((status = 200, description = "A stream", body = Batch, content_type = "text/event-stream"))
)]
pub(in crate::app) async fn catch_up(
    shared: State,
    Query(filter): Query<Filter>,
) -> Result<Response> {
    let app = shared.0.clone();
    shared
        .searches
        .stream(move || {
            let games = app.games_of(filter)?;
            Ok(Box::new(move |audience| match games.first() {
                None => Ok(Batch::default()),
                Some((first, _)) => {
                    for_game!(first.study.setup.game, G => review_batch::<G>(&app, &games, audience))
                }
            }))
        })
        .await
}

fn review_batch<G: Reviewable>(
    shared: &Shared,
    games: &[(StoredGame, Side)],
    audience: &Audience,
) -> Result<Batch> {
    let mut lacking = Vec::new();
    for (id, game) in games.iter().filter_map(|(it, _)| Some((it.id, reviewable::<G>(it)?))) {
        if shared.known_review(Some(id), &game)?.is_none() {
            lacking.push((id, game));
        }
    }
    let (batch, rest) = lacking.split_at(lacking.len().min(BATCH));
    let total = batch.iter().map(|(_, game)| game.main_line.moves.len()).sum();
    let (reviewer, judged) = (reviewer::<G>()?, AtomicUsize::new(0));
    let progress = || {
        let done = judged.fetch_add(1, Ordering::Relaxed) + 1;
        audience.tell(&BatchProgress { done, total, games: batch.len() });
    };
    let kept = reviewer.for_each(batch, |(id, game)| {
        shared.keep_review(Some(*id), game, &reviewer.review(game, &audience.signals, &progress)?)
    });
    kept.into_iter().collect::<Result<()>>()?;
    Ok(Batch { reviewed: batch.len(), unreviewed: rest.len() })
}
