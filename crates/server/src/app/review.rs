//! The judgement of every move of a game.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};

use axum::Json;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use torre_analysis::{DEFAULT_NODES, Judgement, Reviewable, ReviewedMove, Reviewer};
use torre_engine::Options;
use torre_game::{Limits, Score, Side};
use torre_games::{Study, for_game};
use torre_messages::Language;
use utoipa::ToSchema;

use super::frames::{Move, checked};
use super::refusal::within;
use super::schemas::LangSchema;
use super::stream::Job;
use super::{Result, State};

const MOST_PLIES: usize = 1000;
const MOST_THREADS: usize = 4;

/// A game to review.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ReviewRequest {
    study: Study,
    /// The language of `annotated`.
    #[serde(default)]
    #[schema(value_type = LangSchema)]
    lang: Language,
}

/// How far a review has come, in moves.
#[derive(Serialize, ToSchema)]
pub(super) struct Progress {
    done: usize,
    total: usize,
}

/// A game's main line, judged.
#[derive(Serialize, ToSchema)]
pub(super) struct Review {
    /// Each side's accuracy, from 0 to 100; null if it made no move.
    #[schema(min_items = 2, max_items = 2)]
    accuracy: [Option<f64>; 2],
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
}

impl Judged {
    fn new<G: Reviewable>(reviewed: &ReviewedMove<G>) -> Self {
        let ReviewedMove { position, played, best, judgement, reason, .. } = reviewed;
        Self {
            judgement: *judgement,
            score: played.as_ref().unwrap_or(best).score,
            chances: reviewed.chances(),
            reason: reason
                .as_ref()
                .map(|reason| Language::all().map(|it| (it.code(), reason.text(it))).collect()),
            best: Move::of_line(position, &best.moves),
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
pub(super) async fn review(shared: State, Json(asked): Json<ReviewRequest>) -> Result<Response> {
    shared
        .searches
        .stream(move || for_game!(asked.study.setup.game, G => prepare::<G>(asked)))
        .await
}

fn prepare<G: Reviewable>(ReviewRequest { study, lang }: ReviewRequest) -> Result<Job<Review>> {
    let mut game = checked(study)?.record::<G>()?;
    let total =
        within("the number of moves to review", game.main_line.moves.len(), 1..=MOST_PLIES)?;
    Ok(Box::new(move |audience| {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let (limits, threads) = (Limits::nodes(DEFAULT_NODES), cores.min(MOST_THREADS));
        let reviewer = Reviewer::new(Options::default(), limits, Some(threads))?;
        let judged = AtomicUsize::new(0);
        let review = reviewer.review(&game, &audience.signals, &|| {
            audience.tell(&Progress { done: judged.fetch_add(1, Ordering::Relaxed) + 1, total });
        })?;
        review.annotate(&mut game, lang);
        Ok(Review {
            accuracy: Side::ALL.map(|side| review.accuracy(side)),
            moves: review.moves.iter().map(Judged::new).collect(),
            annotated: G::export(game),
        })
    }))
}
