//! The routes of a game against the engine.

mod live;
pub(super) mod rating;
pub(super) mod reply;
mod stopwatches;
mod terms;

use axum::Json;
use axum::extract::Path;
use serde::{Deserialize, Serialize};
use torre_analysis::Reviewable;
use torre_game::{GameEnd, History, Record, Side};
use torre_games::{Setup, Study, for_game};
use torre_messages::{Language, message};
use utoipa::ToSchema;

use self::live::LiveGame;
pub(super) use self::reply::Replies;
pub(super) use self::stopwatches::{Stopwatches, resume_clocks, tick_clocks};
pub(super) use self::terms::Play;
use self::terms::{ClockTerms, Opponent};
use super::frames::{Move, start_of};
use super::games::GameView;
use super::library::StoredGame;
use super::schemas::LangSchema;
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
    live.tick()?;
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
        return Err(Refusal::said(Code::BadRequest, message!(over_at_the_start)));
    }
    let side = side.unwrap_or_else(|| Side::ALL[rand::random_range(0..2)]);
    let play = Play::new(side, opponent.checked(history.current())?, clock)?;
    let mut study = Study::new(&Record::from(&history));
    study.tags.set("Event", "Casual game");
    study.tags.set("Date", shared.library.today()?);
    study.tags.set(G::PLAYER_TAGS[side.index()], "Human");
    study.tags.set(G::PLAYER_TAGS[(!side).index()], play.opponent.to_string());
    play.opponent.options()?.write_tags(&mut study.tags, G::PLAYER_TAGS[(!side).index()]);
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
        shared.replies.stop(id, revision);
        GameView::new(&shared, stored).map(Json)
    })
    .await
}
