//! Test suites: positions with the moves to find or to avoid, or the mate to see.

use std::time::Instant;

use serde::Serialize;
use torre_chess::{Epd, Variant};
use torre_engine::Engine;
use torre_game::text::quoted;
use torre_game::{Exchange, Game, History, Limits, Player, Request, Score, Signals};
use torre_messages::Language;

use crate::{Analysis, AnalysisError, Reviewable, analyse};

/// One line of a suite.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Problem<G: Game> {
    /// Its name, from `id`.
    pub id: Option<String>,
    /// The position.
    pub position: G,
    /// The moves that solve it, from `bm`.
    pub best: Vec<G::Move>,
    /// The moves that fail it, from `am`.
    pub avoid: Vec<G::Move>,
    /// The mate to see, from `dm 3` or `bm #3`: in so many moves, and below 0 for the other side.
    pub mate: Option<i32>,
    /// What the line claimed that could not be real.
    pub warnings: Vec<String>,
}

/// How a search did on a [`Problem`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Attempt {
    /// The problem's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// What the search found.
    #[serde(flatten)]
    pub analysis: Analysis,
    /// Whether it is right; none if the problem gives no answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solved: Option<bool>,
    /// When the search took up a right move for good.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solved_at: Option<Effort>,
}

/// How an outside player, which shows no search, did on a [`Problem`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// The problem's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// The position, in its game's notation.
    pub position: String,
    /// The player's move; none if it gave no legal one.
    pub best: Option<String>,
    /// The time taken, in milliseconds.
    pub ms: u64,
    /// Whether the move is right; none if the problem names no move to find or to avoid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solved: Option<bool>,
    /// Why there is no move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
    /// What was asked and answered, if the problem was not solved, to repeat it with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exchange: Option<Exchange>,
}

/// How far a search had gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Effort {
    /// Its depth, in plies.
    pub depth: u32,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken, in milliseconds.
    pub ms: u64,
}

/// Why a line is no [`Problem`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProblemError {
    /// The position is wrong.
    #[error(transparent)]
    Position(Box<dyn std::error::Error + Send + Sync>),
    /// An operation, named first, has text that is not one legal move.
    #[error("{}: {} is not a legal move, or fits several", .0, quoted(.1))]
    Move(&'static str, String),
    /// The distance to mate is no number, or is 0.
    #[error("{} is not a number of moves to mate", quoted(.0))]
    Mate(String),
}

impl Problem<torre_chess::Position> {
    /// Reads a line of FEN or EPD, whose moves may be algebraic or coordinates.
    ///
    /// # Errors
    /// If the position or one of the moves is wrong.
    pub fn from_epd(line: &str, variant: &Variant) -> Result<Self, ProblemError> {
        let epd = Epd::parse(line, variant).map_err(|it| ProblemError::Position(it.into()))?;
        let warnings = epd.warnings.iter().map(ToString::to_string).collect();
        Self::with_operations(epd.position, &epd.operations, warnings)
    }
}

impl<G: Reviewable> Problem<G> {
    pub(crate) fn read(variant: &G, line: &str) -> Result<Self, ProblemError> {
        let end =
            [";", " bm ", " am ", " dm ", " id "].iter().filter_map(|mark| line.find(mark)).min();
        let (position, operations) = line.split_at(end.unwrap_or(line.len()));
        let (position, warnings) =
            variant.read_position(position).map_err(|it| ProblemError::Position(it.into()))?;
        let operation = |text: &str| {
            let mut words = text.split_whitespace().map(|word| word.trim_matches('"').to_owned());
            Some((words.next()?, words.collect()))
        };
        let operations: Vec<_> = operations.split(';').filter_map(operation).collect();
        Self::with_operations(position, &operations, warnings)
    }

    fn with_operations(
        position: G,
        operations: &[(String, Vec<String>)],
        warnings: Vec<String>,
    ) -> Result<Self, ProblemError> {
        let read = |text| position.read_move(text, Language::ENGLISH.letters());
        let operands = |code: &'static str| {
            operations.iter().filter(move |(it, _)| it == code).map(|(_, words)| words)
        };
        let words = |code| {
            let words = operands(code).flatten().flat_map(|words| words.split([',', ' ']));
            words.filter(|word| !is_remark(word))
        };
        let moves = |code| -> Result<Vec<_>, ProblemError> {
            words(code)
                .filter(|word| code != "bm" || !word.starts_with('#'))
                .map(|text| read(text).map_err(|_| ProblemError::Move(code, text.into())))
                .collect()
        };
        let mate = words("dm").chain(words("bm").filter(|word| word.starts_with('#'))).next();
        let mate = mate.map(read_mate).transpose()?;
        let id = operands("id").next().map(|words| words.join(" "));
        let (best, avoid) = (moves("bm")?, moves("am")?);
        Ok(Self { id, position, best, avoid, mate, warnings })
    }

    /// Searches the position with nothing remembered from earlier searches.
    ///
    /// # Errors
    /// If the engine's player gives no scores.
    pub fn attempt(
        &self,
        engine: &mut Engine<G>,
        limits: Limits,
        signals: &Signals,
    ) -> Result<Attempt, AnalysisError> {
        let has_answer = !self.best.is_empty() || !self.avoid.is_empty() || self.mate.is_some();
        let mut solved_at = None;
        let mut watch = |found: &Analysis| {
            let effort = Effort { depth: found.depth, nodes: found.nodes, ms: found.ms };
            solved_at = (has_answer && self.accepts(found)).then(|| solved_at.unwrap_or(effort));
        };
        engine.new_game(0)?;
        let history = History::new(self.position.clone());
        let analysis = analyse(engine, Request::new(&history, limits, signals), &mut watch)?;
        watch(&analysis);
        let solved = has_answer.then_some(solved_at.is_some());
        Ok(Attempt { id: self.id.clone(), analysis, solved, solved_at })
    }

    /// Asks `player` for its move, as the first of a new game with this `seed`.
    pub fn put_to(&self, player: &mut dyn Player<G>, limits: Limits, seed: u64) -> Answer {
        let (history, signals) = (History::new(self.position.clone()), Signals::default());
        let ready = player.prepare(&self.position).and_then(|()| player.new_game(seed));
        let started = Instant::now();
        let choice = ready
            .and_then(|()| player.choose(Request::new(&history, limits, &signals), &mut |_| {}));
        let best = choice.as_ref().ok().map(|choice| self.position.move_text(choice.best));
        let names_moves = !self.best.is_empty() || !self.avoid.is_empty();
        let solved = names_moves.then(|| best.is_some() && self.accepts_move(best.as_deref()));
        Answer {
            id: self.id.clone(),
            position: self.position.to_string(),
            best,
            ms: started.elapsed().as_millis() as u64,
            solved,
            fault: choice.err().map(|fault| fault.to_string()),
            exchange: player.last_exchange().filter(|_| solved != Some(true)),
        }
    }

    fn accepts_move(&self, text: Option<&str>) -> bool {
        let is_found = |&mv: &G::Move| text == Some(&self.position.move_text(mv));
        (self.best.is_empty() || self.best.iter().any(is_found)) && !self.avoid.iter().any(is_found)
    }

    fn accepts(&self, found: &Analysis) -> bool {
        // Published distances are the shortest known, so a shorter mate is right too.
        let sees = |mate: i32| {
            matches!(found.score, Score::Mate(seen)
                if seen.signum() == mate.signum() && seen.unsigned_abs() <= mate.unsigned_abs())
        };
        self.accepts_move(found.best.as_deref()) && self.mate.is_none_or(sees)
    }
}

/// Whether `word` only says something of the move before it, as in `Qd1 +` and `Nb6 ?`.
fn is_remark(word: &str) -> bool {
    matches!(word.trim_matches(['+', '#', '!', '?']), "" | "e.p." | "ep")
}

fn read_mate(word: &str) -> Result<i32, ProblemError> {
    let moves = word.trim_start_matches('#').parse().ok().filter(|&moves| moves != 0);
    moves.ok_or_else(|| ProblemError::Mate(word.into()))
}
