//! The match folders under the directory that was named at start-up.
//!
//! A request's id is only ever compared with those of the folders found, and never made a path.

use std::path::{Path as FilePath, PathBuf};

use axum::Json;
use axum::extract::{Path, Query};
use serde::{Deserialize, Serialize};
use torre_arena::{Chess, Discipline, GameRecord, Manifest, MatchFolder, Summary, Towers};
use torre_game::Game;
use torre_game::text::quoted;
use utoipa::{IntoParams, ToSchema};

use super::games::PAGE;
use super::rules::{Frame, Shown, Verdict};
use super::study::Study;
use super::{Code, Refusal, Result, Shared, State, aside};

const DEEPEST: usize = 3;
/// So that naming a whole disk does not hang the page.
const MOST_FOLDERS_SEARCHED: usize = 5000;

/// Each match's id, which is its path from `root`, and its folder. Links are not followed.
fn find(root: &FilePath) -> Vec<(String, PathBuf)> {
    let mut found = Vec::new();
    let mut queue = std::collections::VecDeque::from([(Vec::new(), root.to_owned())]);
    for _ in 0..MOST_FOLDERS_SEARCHED {
        let Some((names, path)) = queue.pop_front() else { break };
        if path.join("match.json").is_file() {
            found.push((if names.is_empty() { "match".to_owned() } else { names.join("/") }, path));
        } else if names.len() < DEEPEST {
            let entries = path.read_dir().into_iter().flatten().flatten();
            for entry in entries.filter(|entry| entry.file_type().is_ok_and(|it| it.is_dir())) {
                let name = entry.file_name().to_string_lossy().into_owned();
                queue.push_back(([&names[..], &[name]].concat(), entry.path()));
            }
        }
    }
    found.sort();
    found
}

fn open(shared: &Shared, id: &str) -> Result<MatchFolder> {
    let found = shared.matches.iter().flat_map(|root| find(root)).find(|(own, _)| own == id);
    let missing = || Refusal::new(Code::NotFound, format!("there is no match {}", quoted(id)));
    Ok(MatchFolder::open(found.ok_or_else(missing)?.1)?)
}

/// The matches that were found.
#[derive(Serialize, ToSchema)]
pub(super) struct MatchList {
    /// Where they were looked for; null if no directory was named.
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
    #[schema(value_type = Object)]
    manifest: Manifest,
    /// What `torre match --json` prints.
    #[schema(value_type = Object)]
    summary: Summary,
    /// For each player, points of games played, Elo and its 95% margin. Empty in a list.
    curves: Vec<Vec<[f64; 3]>>,
}

impl MatchView {
    fn new(id: String, folder: &MatchFolder) -> Result<Self> {
        let (running, tally) = (folder.is_running(), folder.tally()?);
        let manifest = folder.manifest().clone();
        let curve = |player| {
            let points = tally.curve(player).into_iter();
            points.map(|(games, it)| [games as f64, it.elo, it.elo_margin]).collect()
        };
        let curves = (0..manifest.players.len()).map(curve).collect();
        Ok(Self { id, running, total: tally.total(), manifest, summary: tally.summary(), curves })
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
        let directory = shared.matches.as_ref().map(|root| root.display().to_string());
        let mut list = MatchList { directory, matches: Vec::new(), problems: Vec::new() };
        for (id, path) in shared.matches.iter().flat_map(|root| find(root)) {
            let folder = MatchFolder::open(path).map_err(Refusal::from);
            match folder.and_then(|folder| MatchView::new(id, &folder)) {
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
    aside(move || open(&shared, &id).and_then(|folder| MatchView::new(id, &folder)).map(Json)).await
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

impl Filter {
    fn admits(&self, record: &GameRecord) -> bool {
        let loser = record.result.winner().map(|winner| record.players[(!winner).index()]);
        (self.loser.is_none() || self.loser == loser)
            && (self.forfeits != Some(true) || record.forfeit.is_some())
    }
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
    players: [String; 2],
    verdict: Verdict,
    forfeit: bool,
    plies: usize,
}

impl MatchGame {
    fn new(record: &GameRecord) -> Self {
        Self {
            number: record.game,
            players: record.names.clone(),
            verdict: Verdict::new(record.result.winner(), record.termination),
            forfeit: record.forfeit.is_some(),
            plies: record.opening.len() + record.moves.len(),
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
    aside(move || {
        let mut games = Vec::new();
        for record in open(&shared, &id)?.games()? {
            games.extend(Some(&record?).filter(|it| filter.admits(it)).map(MatchGame::new));
        }
        games.sort_by_key(|game| game.number);
        let (total, offset) = (games.len(), filter.offset.unwrap_or(0));
        let games = games.into_iter().skip(offset).take(PAGE as usize).collect();
        Ok(Json(MatchGames { total, games }))
    })
    .await
}

/// One game of a match.
#[derive(Serialize, ToSchema)]
pub(super) struct Replay {
    /// Its line of `games.jsonl`: each move's score, depth and time, and any forfeit.
    #[schema(value_type = Object)]
    record: GameRecord,
    verdict: Verdict,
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
        let folder = open(&shared, &id)?;
        let found = folder.games()?.find(|it| it.as_ref().map_or(true, |it| it.game == number));
        let missing = || Refusal::new(Code::NotFound, format!("the match has no game {number}"));
        let (record, manifest) = (found.ok_or_else(missing)??, folder.manifest());
        if manifest.game == torre_towers::Position::NAME {
            return Replay::new(&Towers, manifest, record).map(Json);
        }
        let chess = Chess::recorded(manifest).map_err(Refusal::unreadable)?;
        Replay::new(&chess, manifest, record).map(Json)
    })
    .await
}

impl Replay {
    fn new<G: Shown>(
        discipline: &impl Discipline<Game = G>,
        manifest: &Manifest,
        record: GameRecord,
    ) -> Result<Self> {
        let history = record.replay(discipline).map_err(Refusal::unreadable)?;
        let pieces = manifest.conditions.get("pieces").map(String::as_str);
        let mut study = Study::of(&history, pieces, Vec::new());
        study.set_tag("Event", "Torre match");
        study.set_tag("Date", &manifest.date.replace('-', "."));
        study.set_tag("Round", &record.game.to_string());
        for (tag, name) in G::PLAYER_TAGS.into_iter().zip(&record.names) {
            study.set_tag(tag, name);
        }
        study.set_tag("Result", record.result.notation());
        let verdict = MatchGame::new(&record).verdict;
        Ok(Self { frames: study.frames::<G>()?, study, verdict, record })
    }
}
