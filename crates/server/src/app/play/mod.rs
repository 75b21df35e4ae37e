//! The routes of a game against the engine.

mod live;
mod terms;

use std::sync::Arc;
use std::time::Instant;

use axum::Json;
use axum::extract::Path;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use torre_analysis::Reviewable;
use torre_engine::Engine;
use torre_game::{GameEnd, History, Record, Side};
use torre_games::{Setup, Study, for_game};
use torre_messages::Language;
use utoipa::ToSchema;

use self::live::LiveGame;
pub(super) use self::live::Stopwatches;
pub(super) use self::terms::Play;
use self::terms::{ClockTerms, Opponent};
use super::analysis::think;
use super::frames::{Move, start_of};
use super::games::GameView;
use super::library::StoredGame;
use super::schemas::LangSchema;
use super::stream::Job;
use super::{Code, Refusal, Result, Shared, State, aside};

/// The state of a game against the engine.
#[derive(Serialize, ToSchema)]
pub(super) struct PlayView {
    /// The person's side.
    side: Side,
    opponent: Opponent,
    #[schema(required)]
    clock: Option<ClockTerms>,
    /// Each side's time now.
    #[schema(required, min_items = 2, max_items = 2)]
    remaining_ms: Option<[u64; 2]>,
    /// Whether the clock of the side to move runs. None does for the first two moves.
    running: bool,
    /// The person's moves; none on the engine's turn.
    legal: Vec<Move>,
    can_take_back: bool,
    #[schema(required)]
    verdict: Option<GameEnd>,
}

/// The state of `stored` if it is a played game, which is first ended if its time is up.
pub(super) fn view<G: Reviewable>(
    shared: &Shared,
    stored: &mut StoredGame,
) -> Result<Option<PlayView>> {
    if stored.play.is_none() {
        return Ok(None);
    }
    let mut live = LiveGame::<G>::new(shared, stored)?;
    live.check_flag()?;
    let is_persons_turn = live.expect_turn(live.play.side).is_ok();
    Ok(Some(PlayView {
        remaining_ms: live.remaining_now(),
        running: live.is_running(),
        legal: if is_persons_turn { Move::all_legal(live.history.current()) } else { Vec::new() },
        can_take_back: live.takeback_length().is_some(),
        verdict: live.end(),
        side: live.play.side,
        clock: live.play.clock,
        opponent: live.play.opponent,
    }))
}

/// The terms of a new game.
#[derive(Default, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct NewGame {
    setup: Setup,
    /// The person's side. Drawn at random by default.
    side: Option<Side>,
    opponent: Opponent,
    clock: Option<ClockTerms>,
}

/// Starts a game against the engine, in the library.
#[utoipa::path(
    post,
    path = "/api/games",
    request_body = NewGame,
    responses((status = 200, description = "Stored", body = GameView))
)]
pub(super) async fn start(shared: State, Json(asked): Json<NewGame>) -> Result<Json<GameView>> {
    aside(move || for_game!(asked.setup.game, G => begin::<G>(&shared, asked)).map(Json)).await
}

fn begin<G: Reviewable>(shared: &Shared, asked: NewGame) -> Result<GameView> {
    let NewGame { setup, side, opponent, clock } = asked;
    let history = History::new(start_of::<G>(&setup)?);
    if history.outcome().is_some() {
        return Err(Refusal::new(Code::BadRequest, "the game is already over in that position"));
    }
    let side = side.unwrap_or_else(|| Side::ALL[rand::random_range(0..2)]);
    let play = Play::new(side, opponent.checked::<G>()?, clock)?;
    let mut study = Study::new(&Record::from(&history));
    study.tags.set("Event", "Casual game");
    study.tags.set("Date", shared.library.today()?);
    study.tags.set(G::PLAYER_TAGS[side.index()], "Human");
    study.tags.set(G::PLAYER_TAGS[(!side).index()], play.opponent.to_string());

    if let Some(clock) = clock {
        study.tags.set("TimeControl", clock.control().to_string());
    }
    GameView::new(shared, shared.library.add_one(&study, Some(&play))?)
}

/// What the person does, to the game at `revision`.
#[derive(Deserialize, ToSchema)]
#[serde(tag = "action", rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Action {
    /// A move, as programs write it or as people type it.
    Move {
        revision: i64,
        text: String,
        #[serde(default)]
        #[schema(value_type = LangSchema)]
        lang: Language,
    },
    /// Goes back to before the person's last move.
    Takeback { revision: i64 },
    /// Gives up.
    Resign { revision: i64 },
}

/// Moves, takes back or resigns. The answer comes once that is stored.
#[utoipa::path(
    post,
    path = "/api/games/{id}/actions",
    request_body = Action,
    params(("id" = i64, Path)),
    responses((status = 200, description = "Stored", body = GameView))
)]
pub(super) async fn act(
    shared: State,
    Path(id): Path<i64>,
    Json(action): Json<Action>,
) -> Result<Json<GameView>> {
    let (Action::Move { revision, .. }
    | Action::Takeback { revision }
    | Action::Resign { revision }) = action;
    aside(move || {
        let mut stored = shared.library.get_at(id, revision)?;
        for_game!(stored.study.setup.game, G => {
            let mut live = LiveGame::<G>::new(&shared, &mut stored)?;
            live.check_flag()?;
            match action {
                Action::Move { text, lang, .. } => live.person_moves(&text, lang),
                Action::Takeback { .. } => live.take_back(),
                Action::Resign { .. } => live.resign(),
            }
        })?;
        GameView::new(&shared, stored).map(Json)
    })
    .await
}

/// The game that the engine is asked to move in.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Prompt {
    revision: i64,
}

/// Lets the engine move. The stream has each `Thought`, and then the game once the move is stored.
#[utoipa::path(
    post,
    path = "/api/games/{id}/reply",
    request_body = Prompt,
    params(("id" = i64, Path)),
    responses((status = 200, description = "A stream", body = GameView, content_type = "text/event-stream"))
)]
pub(super) async fn reply(
    shared: State,
    Path(id): Path<i64>,
    Json(Prompt { revision }): Json<Prompt>,
) -> Result<Response> {
    let own = shared.0.clone();
    let prepare = move || {
        let stored = own.library.get_at(id, revision)?;
        for_game!(stored.study.setup.game, G => prepare_reply::<G>(own, stored))
    };
    shared.searches.stream(prepare).await
}

fn prepare_reply<G: Reviewable>(
    shared: Arc<Shared>,
    mut stored: StoredGame,
) -> Result<Job<GameView>> {
    let live = LiveGame::<G>::new(&shared, &mut stored)?;
    live.expect_turn(!live.play.side)?;
    Ok(Box::new(move |audience| {
        let mut live = LiveGame::<G>::new(&shared, &mut stored)?;
        let mut engine = Engine::new(live.play.opponent.options()?)?;
        let (started, lines) = (Instant::now(), live.play.opponent.lines());
        let choice = think(&mut engine, (&live.history, live.limits(), lines), audience)?;
        // A search that was cut short would be a free gift to whoever reloads the page.
        if audience.signals.is_stopped() {
            return Err(Refusal::new(Code::Conflict, "the search was stopped"));
        }
        live.advance(choice.best, started.elapsed())?;
        GameView::new(&shared, stored)
    }))
}
