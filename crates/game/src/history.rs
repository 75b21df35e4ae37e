//! A game so far.

use crate::{Game, Outcome};

/// A start position and the moves played from it, with every position on the way.
#[derive(Clone, Debug)]
pub struct History<G: Game> {
    earlier: Vec<G>,
    moves: Vec<G::Move>,
    current: G,
}

impl<G: Game> History<G> {
    /// A game that starts at `start`.
    pub fn new(start: G) -> Self {
        Self { earlier: Vec::new(), moves: Vec::new(), current: start }
    }

    /// The first position.
    pub fn start(&self) -> &G {
        self.earlier.first().unwrap_or(&self.current)
    }

    /// The position now.
    pub fn current(&self) -> &G {
        &self.current
    }

    /// The position before each move.
    pub fn earlier(&self) -> &[G] {
        &self.earlier
    }

    /// The moves played.
    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// Plays `mv`, which must be legal.
    pub fn play(&mut self, mv: G::Move) {
        self.earlier.push(self.current.clone());
        self.moves.push(mv);
        self.current.play(mv);
    }

    /// Plays a legal move or, for none, a null move. Players know no null moves, so the history
    /// starts again after one.
    pub fn play_or_pass(&mut self, mv: Option<G::Move>) {
        match mv {
            Some(mv) => self.play(mv),
            None => {
                *self =
                    Self::new(self.current.after_pass().unwrap_or_else(|| self.current.clone()));
            }
        }
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<G::Move> {
        self.current = self.earlier.pop()?;
        self.moves.pop()
    }

    /// How the game has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.current.outcome(&self.earlier)
    }
}
