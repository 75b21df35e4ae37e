//! The best lines of one position.

use serde::Serialize;
use torre_engine::{Ai, Engine, Options};
use torre_game::{Choice, Line, Player, Report, Request, Score};
use torre_messages::Language;

use crate::{AnalysisError, Reviewable};

/// What a search has found. Scores are for the side to move.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Analysis {
    /// The position, in its game's notation.
    pub position: String,
    /// The best move; none if there is no legal move.
    pub best: Option<String>,
    /// What the position is worth.
    pub score: Score,
    /// The depth of the search, in plies.
    pub depth: u32,
    /// The positions visited.
    pub nodes: u64,
    /// The positions that endgame tables settled.
    pub tbhits: u64,
    /// The time taken, in milliseconds.
    pub ms: u64,
    /// The best move and the play expected to follow it.
    pub pv: Vec<String>,
    /// As many of the best lines as were asked for, best first.
    pub lines: Vec<AnalysisLine>,
}

/// One line of an [`Analysis`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AnalysisLine {
    /// What it is worth.
    pub score: Score,
    /// Its moves, as programs write them.
    pub pv: Vec<String>,
    /// The same, as people do.
    pub san: Vec<String>,
}

impl Analysis {
    fn new<G: Reviewable>(position: &G, report: &Report<G::Move>, lines: &[Line<G::Move>]) -> Self {
        let written = |line: &Line<G::Move>| AnalysisLine {
            score: line.score,
            pv: position.line_text(&line.moves),
            san: position.write_line(&line.moves, Language::ENGLISH.letters()),
        };
        let lines: Vec<_> = lines.iter().map(written).collect();
        Self {
            position: position.to_string(),
            best: lines[0].pv.first().cloned(),
            score: lines[0].score,
            depth: report.depth,
            nodes: report.nodes,
            tbhits: report.tablebase_hits,
            ms: report.elapsed.as_millis() as u64,
            pv: lines[0].pv.clone(),
            lines,
        }
    }
}

/// Searches as `request` says, and shows each step to `observe`. A stop gives the result so far.
///
/// # Errors
/// If the engine's player gives no scores, or `request` allows none of the legal moves.
pub fn analyse<G: Reviewable>(
    engine: &mut Engine<G>,
    request: Request<'_, G>,
    observe: &mut dyn FnMut(&Analysis),
) -> Result<Analysis, AnalysisError> {
    let position = request.history.current();
    if engine.options().ai() == Ai::Random {
        return Err(AnalysisError::NoScores(Ai::Random));
    }
    if position.legal_moves().is_empty() {
        let is_lost = request.history.outcome().is_some_and(|outcome| outcome.winner.is_some());
        let end = Line::new(Vec::new(), if is_lost { Score::Mate(0) } else { Score::Centi(0) });
        return Ok(Analysis::new(position, &Report::default(), &[end]));
    }
    let choice = engine.choose(request, &mut |report| {
        if !report.lines.is_empty() {
            observe(&Analysis::new(position, report, &report.lines));
        }
    })?;
    Ok(Analysis::new(position, &choice.report, &lines_of(&choice, position, engine.options())))
}

/// The lines of `choice`. A search that ended before it had one gets the static evaluation.
pub(crate) fn lines_of<G: Reviewable>(
    choice: &Choice<G::Move>,
    position: &G,
    options: &Options,
) -> Vec<Line<G::Move>> {
    if choice.report.lines.is_empty() {
        vec![Line::new(vec![choice.best], Score::Centi(position.evaluator(options)(position)))]
    } else {
        choice.report.lines.clone()
    }
}
