//! The game on the interface's board, and its moves in the protocol's notation.

use torre_chess::{Move, Position};
use torre_game::{Game, History, MoveError, Notation, Side};
use torre_messages::Language;

pub(super) const NULL_MOVE: &str = "@@@@";

/// A game in which a side may pass, as analysis and the `white` and `black` commands need.
pub(super) struct BoardGame {
    /// The game since the last pass.
    history: History<Position>,
    /// The stretches of the game that ended in a pass, kept for `undo`.
    before_passes: Vec<History<Position>>,
    /// The moves of the current position that analysis leaves out.
    pub(super) excluded: Vec<Move>,
}

impl BoardGame {
    pub(super) fn new(start: Position) -> Self {
        Self { history: History::new(start), before_passes: Vec::new(), excluded: Vec::new() }
    }

    pub(super) fn history(&self) -> &History<Position> {
        &self.history
    }

    pub(super) fn position(&self) -> &Position {
        self.history.current()
    }

    pub(super) fn plies(&self) -> usize {
        let before: usize = self.before_passes.iter().map(|it| it.moves().len() + 1).sum();
        before + self.history.moves().len()
    }

    pub(super) fn play(&mut self, mv: Move) {
        self.history.play(mv);
        self.excluded.clear();
    }

    /// Passes the turn. Returns whether that was possible, which it is not in check.
    pub(super) fn pass(&mut self) -> bool {
        let Some(next) = self.position().passed() else { return false };
        self.before_passes.push(std::mem::replace(&mut self.history, History::new(next)));
        self.excluded.clear();
        true
    }

    pub(super) fn undo(&mut self) {
        if self.history.undo().is_none()
            && let Some(earlier) = self.before_passes.pop()
        {
            self.history = earlier;
        }
        self.excluded.clear();
    }

    /// Old interfaces send `black` and `white` in a row, so a second change undoes the first.
    pub(super) fn put_on_move(&mut self, side: Side) {
        if self.position().side_to_move() == side {
            return;
        }
        if self.history.moves().is_empty() && !self.before_passes.is_empty() {
            self.undo();
        } else {
            self.pass();
        }
    }
}

/// Reads coordinates or algebraic notation.
pub(super) fn parse_move(position: &Position, text: &str) -> Result<Move, MoveError<Position>> {
    position.read_move(text, Language::ENGLISH.letters())
}

/// Whether `text` has the form of a move, legal or not.
pub(super) fn looks_like_move(text: &str) -> bool {
    text.contains('@')
        || !matches!(parse_move(&Position::default(), text), Err(MoveError::NotAMove(_)))
}

/// Coordinates, except for castling in Chess960.
pub(super) fn move_text(position: &Position, mv: Move) -> String {
    match (position.variant().is_chess960() && mv.is_castling(), mv.to() > mv.from()) {
        (true, true) => "O-O".into(),
        (true, false) => "O-O-O".into(),
        (false, _) => position.move_text(mv),
    }
}
