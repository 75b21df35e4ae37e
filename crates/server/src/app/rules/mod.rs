//! Positions and moves of every game, in the one form that the pages draw.

mod chess;
mod towers;

use serde::{Deserialize, Serialize};
use torre_analysis::{Language, Review, Reviewable, Transcript};
use torre_game::{History, Outcome, Side};
use utoipa::ToSchema;

pub(super) use self::chess::{piece_set, study_of_pgn};
pub(super) use self::towers::{RECORD_HEADING, study_of_record};
use super::refusal::within;
use super::schemas::SideSchema;
use super::study::{MOST_MOVES, Study};
use super::{Code, Refusal, Result};

/// How a null move is written.
const PASS: &str = "0000";
const ON_TIME: &str = "time";

/// Evaluates an expression with a type name standing for the positions of the named game.
macro_rules! for_game {
    ($name:expr, $game:ident => $body:expr) => {
        match $name {
            $crate::app::rules::GameName::Chess => {
                type $game = torre_chess::Position;
                $body
            }
            $crate::app::rules::GameName::Towers => {
                type $game = torre_towers::Position;
                $body
            }
        }
    };
}
pub(super) use for_game;

/// A game. Essence chess is chess with other armies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum GameName {
    #[default]
    Chess,
    Towers,
}

/// What is played, and from where.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Setup {
    #[schema(required)]
    pub(super) game: GameName,
    /// `Standard` (the default), `Simple`, `Malakh` or `Plain`.
    pub(super) rules: Option<String>,
    /// The essences, such as `CCCC/RRBB`. All Classic by default.
    pub(super) armies: Option<String>,
    /// Castle as in Chess960. With no position, the start is drawn at random.
    pub(super) chess960: bool,
    /// The text of the piece file that the armies need.
    pub(super) pieces: Option<String>,
    /// A FEN or a Towers position. The usual start by default.
    pub(super) position: Option<String>,
}

/// The language of typed moves and of written reviews.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Lang {
    #[default]
    En,
    Pt,
}

impl From<Lang> for Language {
    fn from(lang: Lang) -> Self {
        match lang {
            Lang::En => Self::English,
            Lang::Pt => Self::Portuguese,
        }
    }
}

/// A move, as text and as squares.
#[derive(Clone, Debug, Default, Serialize, ToSchema)]
pub(super) struct Move {
    /// As programs write it; `0000` for a null move.
    pub(super) text: String,
    /// As people do, with English letters.
    san: String,
    /// From and to. In Towers, a third is the build, and a placement has only one.
    squares: Vec<String>,
    /// What a pawn becomes, such as `queen`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    promotion: Option<String>,
    /// The square of the rook that castles.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    rook: Option<String>,
}

/// A position, and the move that led to it.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub(super) struct Frame {
    #[schema(required)]
    pub(super) last: Option<Move>,
    /// A FEN or a Towers position.
    position: String,
    #[schema(value_type = SideSchema)]
    turn: Side,
    /// The number of the move to be played.
    number: u32,
    check: bool,
}

impl Frame {
    pub(super) fn first<G: Shown>(position: &G) -> Self {
        Self::new(position, None, 1)
    }

    /// The frame after `ply` is played in `position`, which is this frame's.
    pub(super) fn next<G: Shown>(&self, position: &G, ply: &Ply<G>) -> Self {
        let pass = || Move { text: PASS.into(), san: "--".into(), ..Move::default() };
        let last = ply.mv.map_or_else(pass, |mv| position.describe(mv));
        Self::new(&ply.after, Some(last), self.number + u32::from(self.turn == Side::Second))
    }

    fn new<G: Shown>(position: &G, last: Option<Move>, counted: u32) -> Self {
        Self {
            last,
            position: position.to_string(),
            turn: position.side_to_move(),
            number: position.move_number().unwrap_or(counted),
            check: position.is_check(),
        }
    }
}

/// How a game ended.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub(super) struct Verdict {
    /// Nobody in a draw.
    #[schema(value_type = Option<SideSchema>, required)]
    winner: Option<Side>,
    /// `resignation`, or a `termination` of a match's records, such as `checkmate` or `time`.
    reason: String,
}

impl Verdict {
    pub(super) fn new(winner: Option<Side>, reason: impl Serialize) -> Self {
        Self { winner, reason: serde_json::json!(reason).as_str().unwrap_or_default().to_owned() }
    }

    pub(super) fn on_time(winner: Option<Side>) -> Self {
        Self::new(winner, ON_TIME)
    }

    pub(super) fn is_on_time(&self) -> bool {
        self.reason == ON_TIME
    }

    /// The `Result` tag of a game that ended so, or has not ended.
    pub(super) fn notation(verdict: Option<&Self>) -> &'static str {
        verdict.map_or("*", |it| it.winner.map_or("1/2-1/2", |side| ["1-0", "0-1"][side.index()]))
    }
}

impl From<Outcome> for Verdict {
    fn from(outcome: Outcome) -> Self {
        Self::new(outcome.winner, outcome.ending)
    }
}

/// A legal move or a null move, and what it leads to.
pub(super) struct Ply<G: Shown> {
    mv: Option<G::Move>,
    pub(super) after: G,
}

impl<G: Shown> Ply<G> {
    /// Reads `text` as programs write moves, or else as people do in `lang`.
    pub(super) fn read(position: &G, text: &str, lang: Lang) -> Result<Self> {
        if text == PASS {
            let refusal = || Refusal::new(Code::IllegalMove, format!("no passing in {position}"));
            return Ok(Self { mv: None, after: position.after_pass().ok_or_else(refusal)? });
        }
        let mv = position.read_move(text, lang)?;
        Ok(Self { mv: Some(mv), after: position.after(mv) })
    }

    /// Engines know no null moves, so a history starts again after one.
    pub(super) fn extend(self, history: &mut History<G>) {
        match self.mv {
            Some(mv) => history.play(mv),
            None => *history = History::new(self.after),
        }
    }
}

/// The game after `moves` from `start`.
pub(super) fn replay<G: Shown>(start: G, moves: &[impl AsRef<str>]) -> Result<History<G>> {
    within("the number of moves", moves.len(), 0..=MOST_MOVES)?;
    let mut history = History::new(start);
    for text in moves {
        Ply::read(history.current(), text.as_ref(), Lang::En)?.extend(&mut history);
    }
    Ok(history)
}

/// A game that the app can show, read and write.
pub(super) trait Shown: Reviewable {
    /// The position that `setup` describes.
    fn from_setup(setup: &Setup) -> Result<Self>;

    /// The whole description of this position. `pieces` is kept only if it is needed.
    fn to_setup(&self, pieces: Option<&str>) -> Setup;

    fn describe(&self, mv: Self::Move) -> Move;

    /// Reads a move as programs write it, or as people do.
    fn read_move(&self, text: &str, lang: Lang) -> Result<Self::Move>;

    fn is_check(&self) -> bool {
        false
    }

    /// The main line of `study`, to be reviewed.
    fn transcript(study: &Study) -> Result<Transcript<Self>>;

    /// `study` as a file, with what it can hold of a review.
    fn export(study: &Study, review: Option<(&Review<Self>, Lang)>) -> Result<String>;

    fn describe_legal(&self) -> Vec<Move> {
        self.legal_moves().into_iter().map(|mv| self.describe(mv)).collect()
    }

    fn describe_line(&self, line: &[Self::Move]) -> Vec<Move> {
        let mut position = self.clone();
        let step = |&mv: &Self::Move| {
            let described = position.describe(mv);
            position.play(mv);
            described
        };
        line.iter().map(step).collect()
    }
}
