//! Positions and moves of every game, in the one form that the pages draw.

use serde::Serialize;
use torre_game::{History, MoveError, Ply, Side};
use torre_games::{Listed, MoveSquares, Setup, Study, for_game};
use torre_messages::Language;
use utoipa::ToSchema;

use super::refusal::within;
use super::{Code, Refusal, Result};

/// A move, as text and as squares.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub(super) struct Move {
    /// As programs write it; `0000` for a null move.
    text: String,
    /// As people do, with English letters.
    san: String,
    #[serde(flatten)]
    squares: MoveSquares,
}

impl Move {
    pub(super) fn new<G: Listed>(position: &G, mv: G::Move) -> Self {
        let san = position.write_move(mv, Language::ENGLISH.letters());
        Self { text: position.move_text(mv), san, squares: position.squares(mv) }
    }

    pub(super) fn all_legal<G: Listed>(position: &G) -> Vec<Self> {
        position.legal_moves().into_iter().map(|mv| Self::new(position, mv)).collect()
    }

    /// The start of `line`. Its far end is the least sure, and no page has room for it.
    pub(super) fn of_line<G: Listed>(position: &G, line: &[G::Move]) -> Vec<Self> {
        const SHOWN_PLIES: usize = 14;
        position.map_line(&line[..line.len().min(SHOWN_PLIES)], Self::new)
    }
}

/// A position, and the move that led to it.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub(super) struct Frame {
    #[schema(required)]
    last: Option<Move>,
    /// A FEN or a Towers position.
    position: String,
    turn: Side,
    /// The number of the move to be played.
    number: u32,
    check: bool,
}

impl Frame {
    pub(super) fn first<G: Listed>(position: &G) -> Self {
        Self::new(position, None, 1)
    }

    /// The frame after `ply` is played in `position`, which is this frame's.
    pub(super) fn next<G: Listed>(&self, position: &G, ply: &Ply<G::Move>) -> Self {
        let pass =
            || Move { text: Study::PASS.into(), san: "--".into(), squares: MoveSquares::default() };
        let last = ply.mv.map_or_else(pass, |mv| Move::new(position, mv));
        Self::new(
            &ply.after(position),
            Some(last),
            self.number + u32::from(self.turn == Side::Second),
        )
    }

    fn new<G: Listed>(position: &G, last: Option<Move>, counted: u32) -> Self {
        Self {
            last,
            position: position.to_string(),
            turn: position.side_to_move(),
            number: position.move_number().unwrap_or(counted),
            check: position.is_check(),
        }
    }
}

/// The position of `setup`. With none, a start is drawn if the variant has many.
pub(super) fn start_of<G: Listed>(setup: &Setup) -> Result<G> {
    let usual = G::usual_start(setup)?;
    let Some(text) = &setup.position else { return Ok(usual.fresh(rand::random())) };
    let read = usual.read_typed_position(text);
    Ok(read.map_err(|cause| Refusal::said(Code::Unreadable, cause))?.0)
}

/// Reads a move, or says in `language` why it cannot be played.
pub(super) fn read_ply<G: Listed>(
    position: &G,
    text: &str,
    language: Language,
) -> Result<Ply<G::Move>> {
    Study::read_ply(position, text, language).map_err(|error| refusal(&error, language))
}

pub(super) fn refusal<G: Listed>(error: &MoveError<G>, language: Language) -> Refusal {
    let cause = G::explain_refusal(error);
    let mut refusal = Refusal::said(Code::IllegalMove, cause.clone());
    refusal.error = cause.text(language);
    refusal
}

/// The game after `moves` from the start of `setup`.
pub(super) fn replay<G: Listed>(setup: &Setup, moves: &[String]) -> Result<History<G>> {
    within("the number of moves", moves.len(), 0..=Study::MOST_MOVES)?;
    let mut history = History::new(start_of(setup)?);
    for text in moves {
        history.play_or_pass(read_ply(history.current(), text, Language::ENGLISH)?.mv);
    }
    Ok(history)
}

/// Every position of `study`, by its number. Refuses a study with an illegal move.
pub(super) fn frames<G: Listed>(study: &Study) -> Result<Vec<Frame>> {
    study.children()?;
    let start = start_of::<G>(&study.setup)?;
    let (mut frames, mut positions) = (vec![Frame::first(&start)], vec![start]);
    for node in &study.nodes {
        let position = &positions[node.parent];
        let ply = read_ply(position, &node.text, Language::ENGLISH)?;
        frames.push(frames[node.parent].next(position, &ply));
        positions.push(ply.after(position));
    }
    Ok(frames)
}

/// The same study with its start and moves spelled out, so that it reads the same for ever.
pub(super) fn checked(mut study: Study) -> Result<Study> {
    let frames = for_game!(study.setup.game, G => {
        study.setup = Setup::of(&start_of::<G>(&study.setup)?);
        frames::<G>(&study)?
    });
    let moves = frames.into_iter().filter_map(|frame| frame.last);
    study.nodes.iter_mut().zip(moves).for_each(|(node, last)| node.text = last.text);
    Ok(study)
}
