//! The judgement of every move of a game.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use axum::Json;
use axum::extract::{Path, Query};
use axum::response::Response;
use serde::{Deserialize, Serialize};
use torre_analysis::{Judgement, Motif, Opening, Reviewable, ReviewedMove};
use torre_game::{Game, Record, Score, Side};
use torre_games::{Setup, Study, for_game};
use torre_messages::Language;
use utoipa::{IntoParams, ToSchema};

use super::{MOST_PLIES, reviewer};
use crate::app::frames::{Move, checked};
use crate::app::refusal::{translations, within};
use crate::app::schemas::LangSchema;
use crate::app::stream::Job;
use crate::app::{Result, Shared, State, aside};

/// A game to review.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::app) struct ReviewRequest {
    study: Study,
    /// The game of the library to keep the review with. One that it has is not searched again.
    game: Option<i64>,
    /// The language of `annotated`.
    #[serde(default)]
    #[schema(value_type = LangSchema)]
    lang: Language,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(in crate::app) struct Lang {
    /// The language of the words in the answer.
    #[serde(default)]
    #[param(value_type = Option<LangSchema>, inline)]
    pub(super) lang: Language,
}

/// How far a review has come, in moves.
#[derive(Serialize, ToSchema)]
pub(in crate::app) struct Progress {
    done: usize,
    total: usize,
}

/// A game's main line, judged.
#[derive(Serialize, ToSchema)]
pub(in crate::app) struct Review {
    /// Each side's accuracy, from 0 to 100; null if it made no move.
    #[schema(min_items = 2, max_items = 2)]
    accuracy: [Option<f64>; 2],
    #[schema(required)]
    opening: Option<Opening>,
    /// The ply, from 0, of the mistake that decided the game.
    #[schema(required)]
    turning_point: Option<usize>,
    moves: Vec<Judged>,
    /// The game as a file, with the review written into it.
    annotated: String,
}

/// The verdict on one move. Its figures are the mover's.
#[derive(Serialize, ToSchema)]
struct Judged {
    /// Null for a null move.
    #[schema(required)]
    judgement: Option<Judgement>,
    score: Score,
    /// The share of the point to expect after the move, from 0 to 1.
    chances: f64,
    /// What is wrong with a bad move, under the code of each language.
    #[schema(required)]
    reason: Option<BTreeMap<&'static str, String>>,
    best: Vec<Move>,
    /// How hard it was to find in place of a bad move, likewise.
    #[schema(required)]
    difficulty: Option<BTreeMap<&'static str, String>>,
    /// A bad move, and the line that refutes it.
    line: Vec<Move>,
    /// What a bad move allows the opponent.
    motifs: Vec<Motif>,
    is_book: bool,
}

impl Judged {
    fn new<G: Reviewable>(review: &torre_analysis::Review<G>, ply: usize) -> Self {
        let reviewed = &review.moves[ply];
        let ReviewedMove { position, played, best, judgement, reason, .. } = reviewed;
        Self {
            judgement: *judgement,
            score: played.as_ref().unwrap_or(best).score,
            chances: reviewed.chances(),
            reason: reason.as_ref().map(translations),
            best: position.map_line(&best.moves, Move::new),
            difficulty: reason
                .as_ref()
                .and_then(|_| Some(translations(&review.difficulty(ply)?.describe()))),
            line: reason
                .as_ref()
                .map(|_| position.map_line(&reviewed.line().moves, Move::new))
                .unwrap_or_default(),
            motifs: reviewed.allowed.clone(),
            is_book: reviewed.is_book,
        }
    }
}

impl Review {
    fn new<G: Reviewable>(
        mut game: Record<G>,
        review: &torre_analysis::Review<G>,
        language: Language,
    ) -> Self {
        review.annotate(&mut game, language);
        Self {
            accuracy: Side::ALL.map(|side| review.accuracy(side)),
            opening: review.opening,
            turning_point: review.turning_point(),
            moves: (0..review.moves.len()).map(|ply| Judged::new(review, ply)).collect(),
            annotated: G::export(game),
        }
    }
}

/// Reviews a main line of up to 1,000 moves. The stream has `Progress` and then a `Review`.
#[utoipa::path(
    post,
    path = "/api/review",
    request_body = ReviewRequest,
    responses((status = 200, description = "A stream", body = Review, content_type = "text/event-stream"))
)]
pub(in crate::app) async fn review(
    shared: State,
    Json(asked): Json<ReviewRequest>,
) -> Result<Response> {
    let app = shared.0.clone();
    shared
        .searches
        .stream(move || for_game!(asked.study.setup.game, G => prepare::<G>(app, asked)))
        .await
}

fn prepare<G: Reviewable>(shared: Arc<Shared>, asked: ReviewRequest) -> Result<Job<Review>> {
    let ReviewRequest { study, game: id, lang } = asked;
    let game = checked(study)?.record::<G>()?;
    // A page may have changed the game, and not saved it yet.
    let main_line = |it: &Record<G>| {
        (Setup::of(&it.start), it.main_line.moves.iter().map(|ply| ply.mv).collect::<Vec<_>>())
    };
    let stored = |id| shared.library.get(id).ok()?.study.record::<G>().ok();
    let id = id.filter(|&id| stored(id).is_some_and(|it| main_line(&it) == main_line(&game)));
    let total =
        within("the number of moves to review", game.main_line.moves.len(), 1..=MOST_PLIES)?;
    Ok(Box::new(move |audience| {
        if let Some(review) = shared.known_review(id, &game)? {
            return Ok(Review::new(game, &review, lang));
        }
        let judged = AtomicUsize::new(0);
        let review = reviewer()?.review(&game, &audience.signals, &|| {
            audience.tell(&Progress { done: judged.fetch_add(1, Ordering::Relaxed) + 1, total });
        })?;
        shared.keep_review(id, &game, &review)?;
        Ok(Review::new(game, &review, lang))
    }))
}

/// The review that a game of the library has.
#[derive(Serialize, ToSchema)]
pub(in crate::app) struct KeptReview {
    /// Null if it has none, or its main line has changed since.
    #[schema(required)]
    review: Option<Review>,
    /// The main line that it is of, as programs write it.
    moves: Vec<String>,
}

/// Gives the review that is kept with a game, without a search.
#[utoipa::path(
    get,
    path = "/api/games/{id}/review",
    params(("id" = i64, Path), Lang),
    operation_id = "kept_review",
    responses((status = 200, description = "The review, if any", body = KeptReview))
)]
pub(in crate::app) async fn kept(
    shared: State,
    Path(id): Path<i64>,
    Query(Lang { lang }): Query<Lang>,
) -> Result<Json<KeptReview>> {
    aside(move || {
        let study = shared.library.get(id)?.study;
        for_game!(study.setup.game, G => {
            let game = study.record::<G>()?;
            let known = shared.known_review(Some(id), &game)?;
            let text = |it: &ReviewedMove<G>| {
                it.played.as_ref().map_or(Study::PASS.into(), |line| it.position.move_text(line.moves[0]))
            };
            let moves = known.iter().flat_map(|review| &review.moves).map(text).collect();
            Ok(Json(KeptReview { review: known.map(|it| Review::new(game, &it, lang)), moves }))
        })
    })
    .await
}
