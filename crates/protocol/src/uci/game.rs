//! The game that `position` commands describe.

use torre_chess::{Epd, FenError, FenWarning, Position, Variant};
use torre_game::text::quoted;
use torre_game::{History, IllegalMove};

use super::command::{Origin, Setup};
use super::dialect::parse_move;
use crate::input::TOO_LONG;

const NULL_MOVE: &str = "0000";

/// Why there is no position to work on.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(super) enum PositionError {
    #[error("there is no position, since the last one was refused")]
    Refused,
    #[error("{TOO_LONG}")]
    TooLong,
    #[error("position takes startpos, fen or curpos, not {}", quoted(.0))]
    NoOrigin(String),
    #[error("expected 'moves' after {}, not {}", .0, quoted(.1))]
    NoMoves(String, String),
    #[error("bad FEN: {0}")]
    Fen(#[from] FenError),
    #[error(transparent)]
    Move(#[from] IllegalMove),
}

/// The game so far, and what is left of it after a refusal.
pub(super) struct CurrentGame {
    /// None after a new position was refused.
    history: Option<History<Position>>,
    /// Where the game starts, while no move has been played and the options can still change it.
    unplayed: Option<Origin>,
    /// Whether the last command was refused. If that was `curpos`, the history has not changed.
    is_refused: bool,
}

impl CurrentGame {
    pub(super) fn new(variant: &Variant) -> Self {
        let history = Some(History::new(Position::start(variant)));
        Self { history, unplayed: Some(Origin::Start), is_refused: false }
    }

    /// Acts on a `position` command. Returns what was dropped from the FEN, or why it is refused.
    pub(super) fn set(
        &mut self,
        setup: Result<Setup, PositionError>,
        variant: &Variant,
    ) -> Result<Vec<FenWarning>, PositionError> {
        let keeps_history = matches!(setup, Ok(Setup { origin: Origin::Current, .. }));
        let result = setup.and_then(|setup| self.try_set(setup, variant));
        self.is_refused = result.is_err();
        if self.is_refused && !keeps_history {
            (self.history, self.unplayed) = (None, None);
        }
        result
    }

    fn try_set(
        &mut self,
        setup: Setup,
        variant: &Variant,
    ) -> Result<Vec<FenWarning>, PositionError> {
        let (mut history, warnings) = match setup.origin {
            Origin::Current => (self.history(variant)?.clone(), Vec::new()),
            ref origin => start(origin, variant)?,
        };
        for text in setup.moves.split_whitespace() {
            play(&mut history, text)?;
        }
        self.history = Some(history);
        if !setup.moves.is_empty() {
            self.unplayed = None;
        } else if setup.origin != Origin::Current {
            self.unplayed = Some(setup.origin);
        }
        Ok(warnings)
    }

    /// The last game that was accepted. Until its first move it follows changes of `variant`.
    pub(super) fn history(
        &mut self,
        variant: &Variant,
    ) -> Result<&History<Position>, PositionError> {
        let history = self.history.as_mut().ok_or(PositionError::Refused)?;
        if let Some(origin) = &self.unplayed
            && history.current().variant() != variant
        {
            *history = start(origin, variant)?.0;
        }
        Ok(history)
    }

    /// The game to find a move in: never one from before a refusal.
    pub(super) fn for_search(
        &mut self,
        variant: &Variant,
    ) -> Result<History<Position>, PositionError> {
        if self.is_refused { Err(PositionError::Refused) } else { self.history(variant).cloned() }
    }
}

fn start(
    origin: &Origin,
    variant: &Variant,
) -> Result<(History<Position>, Vec<FenWarning>), PositionError> {
    let Origin::Fen(fen) = origin else {
        return Ok((History::new(Position::start(variant)), Vec::new()));
    };
    let epd = Epd::parse(fen, variant)?;
    Ok((History::new(epd.position), epd.warnings))
}

fn play(history: &mut History<Position>, text: &str) -> Result<(), IllegalMove> {
    let position = history.current();
    if text == NULL_MOVE {
        // No repetition reaches across a pass, so the earlier positions are not needed.
        *history = History::new(position.passed().ok_or_else(|| IllegalMove::new(text, position))?);
    } else {
        history.play(parse_move(position, text)?);
    }
    Ok(())
}
