//! A player's own mistakes, as puzzles.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, Query};
use axum::response::Response;
use serde::{Deserialize, Serialize};
use torre_analysis::{Puzzle, Review, Reviewable, ReviewedMove, Solver};
use torre_game::{Ply, Record, Side, Signals};
use torre_games::{Setup, for_game};
use torre_messages::{Language, message};
use utoipa::ToSchema;

use super::{reviewable, reviewer};
use crate::app::frames::{Frame, Move, refusal};
use crate::app::library::{Card, Filter, Standing, StoredGame};
use crate::app::refusal::{Translations, translations};
use crate::app::schemas::LangSchema;
use crate::app::stream::Job;
use crate::app::{Code, Refusal, Result, Shared, State};

/// The next puzzle, and what is to come.
#[derive(Default, Serialize, ToSchema)]
pub(in crate::app) struct Session {
    /// Null if there is none to solve now.
    #[schema(required)]
    task: Option<Task>,
    /// The puzzles that were failed and will come back.
    returning: usize,
    learnt: usize,
    /// The player's games that have no review, and so give no puzzles yet.
    unreviewed: usize,
}

/// A position in which the player went wrong.
#[derive(Serialize, ToSchema)]
struct Task {
    game: i64,
    /// The ply of the mistake, from 0.
    ply: usize,
    setup: Setup,
    frame: Frame,
    legal: Vec<Move>,
    #[schema(required)]
    opponent: Option<String>,
    /// Whether it was failed before.
    is_repeat: bool,
}

/// Gives the next puzzle from the reviewed games that pass the filter, as for a report: a failed one
/// that is due, else a new one, else one that was just failed. The stream ends with a `Session`.
#[utoipa::path(
    post,
    path = "/api/practice",
    params(Filter),
    operation_id = "next_puzzle",
    responses((status = 200, description = "A stream", body = Session, content_type = "text/event-stream"))
)]
pub(in crate::app) async fn next(shared: State, Query(filter): Query<Filter>) -> Result<Response> {
    let app = shared.0.clone();
    shared
        .searches
        .stream(move || {
            let games = app.games_of(filter)?;
            Ok(Box::new(move |audience| match games.first() {
                None => Ok(Session::default()),
                Some((first, _)) => {
                    for_game!(first.study.setup.game, G => session::<G>(&app, &games, &audience.signals))
                }
            }))
        })
        .await
}

fn mistake_text<G: Reviewable>(reviewed: &ReviewedMove<G>) -> String {
    let position = &reviewed.position;
    format!("{position} {}", position.move_text(reviewed.line().moves[0]))
}

fn session<G: Reviewable>(
    shared: &Shared,
    games: &[(StoredGame, Side)],
    signals: &Signals,
) -> Result<Session> {
    let (mut session, mut reviews, mut queue) = (Session::default(), Vec::new(), Vec::new());
    for (stored, side) in games {
        let Some(game) = reviewable::<G>(stored) else { continue };
        let Some(review) = shared.known_review(Some(stored.id), &game)? else {
            session.unreviewed += 1;
            continue;
        };
        let mut cards = shared.library.cards(stored.id)?;
        let is_own = |it: &ReviewedMove<G>| it.is_error() && it.position.side_to_move() == *side;
        for (ply, reviewed) in review.moves.iter().enumerate().filter(|(_, it)| is_own(it)) {
            let card = cards.remove(&ply).filter(|card| card.mistake == mistake_text(reviewed));
            let standing = card.as_ref().map_or(Standing::New, |card| card.standing);
            session.learnt += usize::from(standing == Standing::Learnt);
            session.returning += usize::from(matches!(standing, Standing::Returning { .. }));
            let urgency = match standing {
                Standing::Returning { wait, streak } if wait <= 0.0 || streak == 0 => wait,
                Standing::New => 0.0,
                _ => continue,
            };
            queue.push((urgency, reviews.len(), ply, card));
        }
        reviews.push((stored.id, game, review));
    }
    queue.sort_by(|a, b| a.0.total_cmp(&b.0));
    let reviewer = reviewer::<G>()?;
    // Whether a mistake makes a fair puzzle takes a search, so it is asked once, when its turn comes.
    for (_, place, ply, card) in queue {
        let (id, game, review) = &reviews[place];
        let card = if let Some(card) = card {
            card
        } else {
            let puzzle = reviewer.puzzle(review, ply, Solver::Person, signals)?;
            let (mistake, puzzle) =
                (mistake_text(&review.moves[ply]), puzzle.map(|it| it.stored(review)));
            let card = Card { mistake, puzzle, standing: Standing::New };
            shared.library.keep_card(*id, ply, &card)?;
            card
        };
        if card.puzzle.is_some() {
            session.task = Some(Task::new(*id, game, review, ply, card.standing));
            break;
        }
    }
    Ok(session)
}

impl Task {
    fn new<G: Reviewable>(
        id: i64,
        game: &Record<G>,
        review: &Review<G>,
        ply: usize,
        standing: Standing,
    ) -> Self {
        let position = &review.moves[ply].position;
        let opponent = G::PLAYER_TAGS[(!position.side_to_move()).index()];
        Self {
            game: id,
            ply,
            setup: Setup::of(position),
            frame: frame_at(game, review, ply),
            legal: Move::all_legal(position),
            opponent: game.tags.known(opponent).map(str::to_owned),
            is_repeat: standing != Standing::New,
        }
    }
}

fn frame_at<G: Reviewable>(game: &Record<G>, review: &Review<G>, plies: usize) -> Frame {
    let moves = review.moves.iter().zip(&game.main_line.moves).take(plies);
    moves.fold(Frame::first(&game.start), |frame, (it, ply)| frame.next(&it.position, ply))
}

/// A try at a puzzle.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::app) struct Try {
    /// The move; none to give up.
    text: Option<String>,
    /// Whether it follows a wrong try at once, and so says nothing of what is learnt.
    #[serde(default)]
    is_retry: bool,
    /// The language of the move's letters.
    #[serde(default)]
    #[schema(value_type = LangSchema)]
    lang: Language,
}

/// How a try went.
#[derive(Serialize, ToSchema)]
pub(in crate::app) struct Tried {
    is_solved: bool,
    /// The position after the move, or on giving up after the best one.
    frame: Frame,
    /// The opponent's answer to a wrong move, which tells why without giving the solution away.
    #[schema(required)]
    reply: Option<Move>,
    /// The best line.
    solution: Vec<Move>,
    /// The move of the game.
    mistake: Move,
    /// What was wrong with that.
    #[schema(required, value_type = Option<BTreeMap<String, String>>)]
    mistake_reason: Option<Translations>,
}

/// Tries a move at a puzzle. Any that is as good as the best solves it. The stream ends with `Tried`.
#[utoipa::path(
    post,
    path = "/api/practice/{id}/{ply}",
    request_body = Try,
    params(("id" = i64, Path), ("ply" = usize, Path)),
    operation_id = "try_puzzle",
    responses((status = 200, description = "A stream", body = Tried, content_type = "text/event-stream"))
)]
pub(in crate::app) async fn answer(
    shared: State,
    Path((id, ply)): Path<(i64, usize)>,
    Json(asked): Json<Try>,
) -> Result<Response> {
    let app = shared.0.clone();
    let prepare = move || {
        let stored = app.library.get(id)?;
        for_game!(stored.study.setup.game, G => prepare::<G>(app, &stored, ply, &asked))
    };
    shared.searches.stream(prepare).await
}

fn prepare<G: Reviewable>(
    shared: Arc<Shared>,
    stored: &StoredGame,
    ply: usize,
    asked: &Try,
) -> Result<Job<Tried>> {
    let (id, is_retry) = (stored.id, asked.is_retry);
    let gone = || Refusal::said(Code::NotFound, message!(no_such_puzzle));
    let game = reviewable::<G>(stored).ok_or_else(gone)?;
    let review = shared.known_review(Some(id), &game)?.ok_or_else(gone)?;
    let reviewed = review.moves.get(ply).ok_or_else(gone)?.clone();
    let card = shared.library.cards(id)?.remove(&ply);
    let mut card = card.filter(|it| it.mistake == mistake_text(&reviewed)).ok_or_else(gone)?;
    let puzzle =
        card.puzzle.as_ref().and_then(|it| Puzzle::restore(&review, it)).ok_or_else(gone)?;
    let read = |text| {
        reviewed
            .position
            .read_move(text, asked.lang.letters())
            .map_err(|it| refusal(&it, asked.lang))
    };
    let mv = asked.text.as_deref().map(read).transpose()?;
    Ok(Box::new(move |audience| {
        let (position, mistake) = (&reviewed.position, reviewed.line().moves[0]);
        let verdict = match mv {
            Some(mv) if mv == mistake => Some(reviewed.clone()),
            Some(mv) if !puzzle.answers.contains(&mv) => {
                Some(reviewer()?.try_answer(position, &puzzle.solution, mv, &audience.signals)?)
            }
            _ => None,
        };
        let refutation = verdict.as_ref().filter(|it| it.reason.is_some()).map(ReviewedMove::line);
        let is_solved = mv.is_some() && refutation.is_none();
        if !is_retry {
            card.standing = card.standing.after(is_solved);
            shared.library.keep_card(id, ply, &card)?;
        }
        let shown = Ply::new(Some(mv.unwrap_or(puzzle.solution.moves[0])));
        Ok(Tried {
            is_solved,
            frame: frame_at(&game, &review, ply).next(position, &shown),
            reply: refutation.and_then(|it| Move::of_line(position, &it.moves).into_iter().nth(1)),
            solution: position.map_line(&puzzle.solution.moves, Move::new),
            mistake: Move::new(position, mistake),
            mistake_reason: reviewed.reason.as_ref().map(translations),
        })
    }))
}
