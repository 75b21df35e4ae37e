//! Questions about a position that is stored nowhere: its moves, and its best lines.

use std::time::Duration;

use axum::Json;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use torre_analysis::Reviewable;
use torre_engine::{Engine, Options, Setting};
use torre_game::{Choice, GameEnd, History, Limits, Player, Report, Request, Score};
use torre_games::{Setup, Study, for_game};
use torre_messages::Language;
use utoipa::ToSchema;

use super::frames::{Frame, Move, read_ply, replay, start_of};
use super::refusal::within;
use super::schemas::LangSchema;
use super::stream::{Audience, Job};
use super::{Result, Shared, State, aside};

const HASH_MEBIBYTES: usize = 32;
const MOST_LINES: usize = 5;
const LONGEST_MS: u64 = 120_000;

/// A game so far, and moves to try after it.
#[derive(Default, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct LineRequest {
    setup: Setup,
    moves: Vec<String>,
    /// Further moves, which may be written as people type them.
    next: Vec<String>,
    #[schema(value_type = LangSchema)]
    lang: Language,
}

/// Where a line leads.
#[derive(Serialize, ToSchema)]
pub(super) struct LineView {
    /// The setup, spelled out.
    setup: Setup,
    /// The position after `moves`, and the one after each of `next`.
    frames: Vec<Frame>,
    /// The moves in the last of them.
    legal: Vec<Move>,
    #[schema(required)]
    verdict: Option<GameEnd>,
}

/// Plays moves, and lists those that can follow.
#[utoipa::path(
    post,
    path = "/api/line",
    request_body = LineRequest,
    responses((status = 200, description = "The positions", body = LineView))
)]
pub(super) async fn line(Json(asked): Json<LineRequest>) -> Result<Json<LineView>> {
    aside(move || for_game!(asked.setup.game, G => follow::<G>(&asked)).map(Json)).await
}

fn follow<G: Reviewable>(asked: &LineRequest) -> Result<LineView> {
    within("the number of moves", asked.moves.len() + asked.next.len(), 0..=Study::MOST_MOVES)?;
    let start = start_of::<G>(&asked.setup)?;
    let setup = Setup::of(&start);
    let (mut frames, mut history) = (vec![Frame::first(&start)], History::new(start));
    for (index, text) in asked.moves.iter().chain(&asked.next).enumerate() {
        let ply = read_ply(history.current(), text, asked.lang)?;
        frames.push(frames[index].next(history.current(), &ply));
        history.play_or_pass(ply.mv);
    }
    Ok(LineView {
        setup,
        frames: frames.split_off(asked.moves.len()),
        legal: Move::all_legal(history.current()),
        verdict: history.outcome().map(GameEnd::from),
    })
}

/// A position to search.
#[derive(Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct AnalysisRequest {
    setup: Setup,
    moves: Vec<String>,
    #[schema(minimum = 1, maximum = 5)]
    lines: usize,
    #[schema(minimum = 1, maximum = 120_000)]
    movetime_ms: u64,
}

impl Default for AnalysisRequest {
    fn default() -> Self {
        Self { setup: Setup::default(), moves: Vec::new(), lines: 1, movetime_ms: 1000 }
    }
}

/// What a search has found so far.
#[derive(Serialize, ToSchema)]
pub(super) struct Thought {
    depth: u32,
    nodes: u64,
    ms: u64,
    /// Best first; none if there is no legal move.
    lines: Vec<Candidate>,
}

/// A move and the play expected after it. Its figures are for the side to move.
#[derive(Serialize, ToSchema)]
struct Candidate {
    moves: Vec<Move>,
    score: Score,
    /// The share of the point to expect, from 0 to 1.
    chances: f64,
    /// For a mean of playouts, its standard error in hundredths.
    #[schema(required)]
    standard_error: Option<f64>,
}

impl Thought {
    fn new<G: Reviewable>(position: &G, report: &Report<G::Move>) -> Self {
        let lines = report.lines.iter().map(|line| Candidate {
            moves: Move::of_line(position, &line.moves),
            score: line.score,
            chances: position.chances(line.score),
            standard_error: line.standard_error,
        });
        let ms = report.elapsed.as_millis() as u64;
        Self { depth: report.depth, nodes: report.nodes, ms, lines: lines.collect() }
    }
}

/// The strongest player, with the memory that one search of the app may use.
pub(super) fn options() -> Result<Options> {
    Ok(Options::default().with([Setting::Hash(HASH_MEBIBYTES)])?)
}

/// Searches, and tells `audience` each thought on the way.
pub(super) fn think<G: Reviewable>(
    engine: &mut Engine<G>,
    (history, limits, lines): (&History<G>, Limits, usize),
    audience: &Audience,
) -> Result<Choice<G::Move>> {
    let mut request = Request::new(history, limits, &audience.signals);
    request.lines = lines;
    let mut tell = |report: &Report<_>| audience.tell(&Thought::new(history.current(), report));
    let choice = engine.choose(request, &mut tell)?;
    tell(&choice.report);
    Ok(choice)
}

/// Streams the best lines of a position. Every event is a `Thought`.
#[utoipa::path(
    post,
    path = "/api/analysis",
    request_body = AnalysisRequest,
    responses((status = 200, description = "A stream", body = Thought, content_type = "text/event-stream"))
)]
pub(super) async fn analysis(
    shared: State,
    Json(asked): Json<AnalysisRequest>,
) -> Result<Response> {
    let own = shared.0.clone();
    shared
        .searches
        .stream(move || for_game!(asked.setup.game, G => prepare::<G>(&own, &asked)))
        .await
}

fn prepare<G: Reviewable>(shared: &Shared, asked: &AnalysisRequest) -> Result<Job<Thought>> {
    let lines = within("lines", asked.lines, 1..=MOST_LINES)?;
    let movetime = Duration::from_millis(within("movetime_ms", asked.movetime_ms, 1..=LONGEST_MS)?);
    let history = replay::<G>(&asked.setup, &asked.moves)?;
    let options = options()?.with(shared.networks.serving(&asked.setup).map(Setting::EvalFile))?;
    Ok(Box::new(move |audience| {
        let mut limits = Limits::movetime(movetime);
        limits.minimum_depth = Some(1);
        let report = if history.current().legal_moves().is_empty() {
            Report::default()
        } else {
            think(&mut Engine::new(options)?, (&history, limits, lines), audience)?.report
        };
        Ok(Thought::new(history.current(), &report))
    }))
}
