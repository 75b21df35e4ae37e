//! The games of a match: their list, and each one's replay.

use axum::Json;
use axum::extract::{Path, Query};
use serde::{Deserialize, Serialize};
use torre_arena::{Manifest, MatchIndex, Selection};
use torre_game::{GameEnd, Side, Termination};
use torre_games::{Listed, MatchLine, Setup, Study, for_game};
use torre_messages::message;
use utoipa::{IntoParams, ToSchema};

use crate::app::frames::{Frame, frames};
use crate::app::games::{PAGE, Page};
use crate::app::refusal::{Translations, translations};
use crate::app::schemas::RecordSchema;
use crate::app::{Code, Refusal, Result, State, aside};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(in crate::app) struct Filter {
    /// Only the losses of the player at this place in the list, from 0.
    loser: Option<usize>,
    /// Only forfeits.
    forfeits: Option<bool>,
}

impl Filter {
    fn selection(&self) -> Selection {
        Selection { loser: self.loser, only_forfeits: self.forfeits == Some(true) }
    }
}

/// Up to 50 games of a match.
#[derive(Serialize, ToSchema)]
pub(in crate::app) struct MatchGames {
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
    /// The number of the move at which it ended: the last one, or the one that was forfeited.
    last_move: u32,
}

impl MatchGame {
    fn new<G: Listed>(setup: &Setup, line: MatchLine) -> Result<Self> {
        let (start, _) = line.setup(setup).start::<G>()?;
        let (plies, forfeit) = (line.move_texts().count(), line.forfeit.is_some());
        let plies_before = if forfeit { plies } else { plies.saturating_sub(1) };
        let moves_before = match start.side_to_move() {
            Side::First => plies_before / 2,
            Side::Second => plies_before.div_ceil(2),
        };
        Ok(Self {
            number: line.game,
            verdict: line.end(),
            players: line.names,
            forfeit,
            plies,
            last_move: start.move_number().unwrap_or(1).saturating_add(moves_before as u32),
        })
    }
}

fn line_of(index: &MatchIndex, number: u64) -> Result<MatchLine> {
    let missing = || Refusal::said(Code::NotFound, message!(no_such_match_game, number));
    index.game(number)?.ok_or_else(missing)
}

/// Lists a match's finished games, by number.
#[utoipa::path(
    get,
    path = "/api/matches/{id}/games",
    params(("id" = String, Path), Filter, Page),
    responses((status = 200, description = "A page of the list", body = MatchGames))
)]
pub(in crate::app) async fn games(
    shared: State,
    Path(id): Path<String>,
    Query(filter): Query<Filter>,
    Query(page): Query<Page>,
) -> Result<Json<MatchGames>> {
    let list = move |index: &MatchIndex| {
        let setup = index.scoreboard().manifest().setup()?;
        let entries = index.entries(filter.selection(), page.offset()).take(PAGE);
        let games = entries.map(
            |entry| for_game!(setup.game, G => MatchGame::new::<G>(&setup, line_of(index, entry.game)?)),
        );
        let total = index.count(filter.selection());
        Ok(Json(MatchGames { total, games: games.collect::<Result<_>>()? }))
    };
    aside(move || shared.matches.read(&id, list)).await
}

/// One game of a match.
#[derive(Serialize, ToSchema)]
pub(in crate::app) struct Replay {
    /// Its line of `games.jsonl`: each move's score, depth and time, and any forfeit.
    #[schema(value_type = RecordSchema)]
    record: MatchLine,
    verdict: GameEnd,
    study: Study,
    frames: Vec<Frame>,
    /// The rule that an illegal move broke, under the code of each language.
    #[schema(required, value_type = Option<std::collections::BTreeMap<String, String>>)]
    broken_rule: Option<Translations>,
    /// The numbers of the games before and after it, among those that pass the filter.
    #[schema(min_items = 2, max_items = 2)]
    neighbours: [Option<u64>; 2],
}

/// Gives one game of a match, move by move.
#[utoipa::path(
    get,
    path = "/api/matches/{id}/games/{number}",
    params(("id" = String, Path), ("number" = u64, Path), Filter),
    responses((status = 200, description = "The game", body = Replay))
)]
pub(in crate::app) async fn replay(
    shared: State,
    Path((id, number)): Path<(String, u64)>,
    Query(filter): Query<Filter>,
) -> Result<Json<Replay>> {
    let find = move |index: &MatchIndex| {
        let (line, manifest) = (line_of(index, number)?, index.scoreboard().manifest());
        let neighbours = index.neighbours(filter.selection(), number);
        for_game!(manifest.setup()?.game, G => Replay::new::<G>(manifest, line, neighbours))
    };
    aside(move || shared.matches.read(&id, find).map(Json)).await
}

impl Replay {
    fn new<G: Listed>(
        manifest: &Manifest,
        line: MatchLine,
        neighbours: [Option<u64>; 2],
    ) -> Result<Self> {
        let (start, _) = line.setup(&manifest.setup()?).start::<G>()?;
        let history = line.replay(start).map_err(Refusal::unreadable)?;
        let mut study = Study::new(&manifest.record(&line, &history));
        // The page shows the scores from the line itself.
        study.nodes.iter_mut().for_each(|node| node.comments.clear());
        let forfeit =
            line.forfeit.as_ref().filter(|_| line.termination == Termination::IllegalMove);
        let rule =
            forfeit.and_then(|it| history.current().explain_reply(&it.exchange.as_ref()?.reply));
        Ok(Self {
            frames: frames::<G>(&study)?,
            study,
            verdict: line.end(),
            record: line,
            broken_rule: rule.as_ref().map(translations),
            neighbours,
        })
    }
}
