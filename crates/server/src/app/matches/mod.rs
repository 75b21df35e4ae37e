//! The match folders under the directory that was named at start-up.

mod shelf;

use axum::Json;
use axum::extract::{Path, Query};
use serde::{Deserialize, Serialize};
use torre_arena::{GameEntry, Manifest, MatchIndex};
use torre_arena::{Selection, Summary};
use torre_game::GameEnd;
use torre_games::{Listed, MatchLine, Setup, Study, for_game};
use utoipa::{IntoParams, ToSchema};

pub(super) use self::shelf::Shelf;
use super::frames::{Frame, frames};
use super::games::PAGE;
use super::schemas::{ManifestSchema, RecordSchema, SummarySchema};
use super::{Code, Refusal, Result, State, aside};

/// The matches that were found.
#[derive(Serialize, ToSchema)]
pub(super) struct MatchList {
    /// Where they were looked for; null if no directory was named.
    #[schema(required)]
    directory: Option<String>,
    matches: Vec<MatchView>,
    /// Why some folders cannot be read.
    problems: Vec<String>,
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
}

impl MatchView {
    fn new(id: String, index: &MatchIndex) -> Self {
        let (running, scoreboard) = (index.folder().is_running(), index.scoreboard());
        let manifest = scoreboard.manifest().clone();
        let curve = |player| {
            let points = scoreboard.curve(player).into_iter();
            points.map(|(games, it)| [games as f64, it.elo, it.elo_margin]).collect()
        };
        let curves = (0..manifest.players.len()).map(curve).collect();
        Self {
            id,
            running,
            total: scoreboard.total(),
            manifest,
            summary: scoreboard.summary(),
            curves,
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
        let mut list = MatchList { directory, matches: Vec::new(), problems: Vec::new() };
        for id in shared.matches.search() {
            match shared.matches.read(&id, |index| Ok(MatchView::new(id.clone(), index))) {
                Ok(view) => list.matches.push(MatchView { curves: Vec::new(), ..view }),
                Err(refusal) => list.problems.push(refusal.error),
            }
        }
        Ok(Json(list))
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

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Filter {
    /// Only the losses of the player at this place in the list, from 0.
    loser: Option<usize>,
    /// Only forfeits.
    forfeits: Option<bool>,
    /// The games to pass over.
    offset: Option<usize>,
}

/// Up to 50 games of a match.
#[derive(Serialize, ToSchema)]
pub(super) struct MatchGames {
    total: usize,
    games: Vec<MatchGame>,
}

/// A line in the list of a match's games.
#[derive(Serialize, ToSchema)]
struct MatchGame {
    number: u64,
    #[schema(min_items = 2, max_items = 2)]
    players: [String; 2],
    verdict: GameEnd,
    forfeit: bool,
    plies: usize,
}

impl MatchGame {
    fn new(entry: &GameEntry, manifest: &Manifest) -> Self {
        Self {
            number: entry.game,
            players: entry.players.map(|player| manifest.players[player].name.clone()),
            verdict: GameEnd { winner: entry.result.winner(), termination: entry.termination },
            forfeit: entry.is_forfeit,
            plies: entry.plies,
        }
    }
}

/// Lists a match's finished games, by number.
#[utoipa::path(
    get,
    path = "/api/matches/{id}/games",
    params(("id" = String, Path), Filter),
    responses((status = 200, description = "A page of the list", body = MatchGames))
)]
pub(super) async fn games(
    shared: State,
    Path(id): Path<String>,
    Query(filter): Query<Filter>,
) -> Result<Json<MatchGames>> {
    let selection = Selection { loser: filter.loser, only_forfeits: filter.forfeits == Some(true) };
    let page = move |index: &MatchIndex| {
        let entries = index.entries(selection, filter.offset.unwrap_or(0)).take(PAGE as usize);
        let games =
            entries.map(|entry| MatchGame::new(entry, index.scoreboard().manifest())).collect();
        Ok(Json(MatchGames { total: index.count(selection), games }))
    };
    aside(move || shared.matches.read(&id, page)).await
}

/// One game of a match.
#[derive(Serialize, ToSchema)]
pub(super) struct Replay {
    /// Its line of `games.jsonl`: each move's score, depth and time, and any forfeit.
    #[schema(value_type = RecordSchema)]
    record: MatchLine,
    verdict: GameEnd,
    study: Study,
    frames: Vec<Frame>,
}

/// Gives one game of a match, move by move.
#[utoipa::path(
    get,
    path = "/api/matches/{id}/games/{number}",
    params(("id" = String, Path), ("number" = u64, Path)),
    responses((status = 200, description = "The game", body = Replay))
)]
pub(super) async fn replay(
    shared: State,
    Path((id, number)): Path<(String, u64)>,
) -> Result<Json<Replay>> {
    aside(move || {
        let find =
            |index: &MatchIndex| Ok((index.game(number)?, index.scoreboard().manifest().clone()));
        let (found, manifest) = shared.matches.read(&id, find)?;
        let missing = || Refusal::new(Code::NotFound, format!("the match has no game {number}"));
        let (line, setup) = (found.ok_or_else(missing)?, manifest.setup()?);
        for_game!(setup.game, G => Replay::new::<G>(&manifest, &setup, line)).map(Json)
    })
    .await
}

impl Replay {
    fn new<G: Listed>(manifest: &Manifest, setup: &Setup, line: MatchLine) -> Result<Self> {
        let history =
            line.replay(line.setup(setup).start::<G>()?.0).map_err(Refusal::unreadable)?;
        let mut study = Study::new(&manifest.record(&line, &history));
        // The page shows the scores from the line itself.
        study.nodes.iter_mut().for_each(|node| node.comments.clear());
        Ok(Self { frames: frames::<G>(&study)?, study, verdict: line.end(), record: line })
    }
}
