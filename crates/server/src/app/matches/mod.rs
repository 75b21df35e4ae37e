//! The match folders under the directory that was named at start-up.

pub(super) mod games;
mod shelf;

use axum::Json;
use axum::extract::Path;
use serde::Serialize;
use torre_arena::{Manifest, MatchIndex, Summary};
use utoipa::ToSchema;

pub(super) use self::shelf::Shelf;
use super::schemas::{ManifestSchema, SummarySchema};
use super::{Refusal, Result, State, aside};

/// The matches that were found.
#[derive(Serialize, ToSchema)]
pub(super) struct MatchList {
    /// Where they were looked for; null if no directory was named.
    #[schema(required)]
    directory: Option<String>,
    matches: Vec<MatchView>,
    /// Why some folders cannot be read.
    problems: Vec<String>,
    /// The same, as asking for each would be answered.
    refusals: Vec<Refusal>,
}

/// A match, running or not.
#[derive(Serialize, ToSchema)]
pub(super) struct MatchView {
    id: String,
    running: bool,
    /// The games planned.
    total: u64,
    /// The folder's `match.json`.
    #[schema(value_type = ManifestSchema)]
    manifest: Manifest,
    /// What `torre match --json` prints.
    #[schema(value_type = SummarySchema)]
    summary: Summary,
    /// For each player, points of games played, Elo and its 95% margin. Empty in a list.
    #[schema(value_type = Vec<Vec<(f64, f64, f64)>>)]
    curves: Vec<Vec<[f64; 3]>>,
    /// For each player, how many of its first points are no estimate: it had no game yet, or had
    /// won all or lost all.
    unrated: Vec<usize>,
}

impl MatchView {
    fn new(id: String, index: &MatchIndex) -> Self {
        let (running, scoreboard) = (index.folder().is_running(), index.scoreboard());
        let manifest = scoreboard.manifest().clone();
        let points: Vec<_> = (0..manifest.players.len()).map(|it| scoreboard.curve(it)).collect();
        let curves = points.iter().map(|curve| {
            curve.iter().map(|(games, it)| [*games as f64, it.elo, it.elo_margin]).collect()
        });
        let unrated = points.iter().map(|curve| {
            curve.iter().take_while(|(_, it)| it.sweep.is_some() || it.elo_margin == 0.0).count()
        });
        Self {
            id,
            running,
            total: scoreboard.total(),
            manifest,
            summary: scoreboard.summary(),
            curves: curves.collect(),
            unrated: unrated.collect(),
        }
    }
}

/// Lists the matches.
#[utoipa::path(
    get,
    path = "/api/matches",
    operation_id = "list_matches",
    responses((status = 200, description = "The matches", body = MatchList))
)]
pub(super) async fn list(shared: State) -> Result<Json<MatchList>> {
    aside(move || {
        let directory = shared.matches.root().map(|root| root.display().to_string());
        let (mut matches, mut refusals) = (Vec::new(), Vec::new());
        for id in shared.matches.search() {
            match shared.matches.read(&id, |index| Ok(MatchView::new(id.clone(), index))) {
                Ok(view) => matches.push(MatchView { curves: Vec::new(), ..view }),
                Err(refusal) => refusals.push(refusal),
            }
        }
        let problems = refusals.iter().map(|refusal| refusal.error.clone()).collect();
        Ok(Json(MatchList { directory, matches, problems, refusals }))
    })
    .await
}

/// Gives a match's standings and its Elo over the games.
#[utoipa::path(
    get,
    path = "/api/matches/{id}",
    params(("id" = String, Path)),
    operation_id = "show_match",
    responses((status = 200, description = "The match", body = MatchView))
)]
pub(super) async fn show(shared: State, Path(id): Path<String>) -> Result<Json<MatchView>> {
    aside(move || shared.matches.read(&id, |index| Ok(Json(MatchView::new(id.clone(), index)))))
        .await
}
