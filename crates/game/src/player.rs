//! Anything that chooses moves.

use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::{Game, History, Limits, Line, Report, Signals};

/// A question for a player: what is the best move here?
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request<'a, G: Game> {
    /// The game so far.
    pub history: &'a History<G>,
    /// When to answer.
    pub limits: Limits,
    /// How to interrupt the player.
    pub signals: &'a Signals,
    /// The moment from which time limits count.
    pub started: Instant,
    /// The moves to choose among. When empty, all legal moves.
    pub only_moves: &'a [G::Move],
    /// How many of the best moves to report with exact scores.
    pub lines: usize,
    /// Time to keep back on the clock for the answer to travel.
    pub overhead: Duration,
}

impl<'a, G: Game> Request<'a, G> {
    /// A request for one best line among all moves, timed from now.
    pub fn new(history: &'a History<G>, limits: Limits, signals: &'a Signals) -> Self {
        let started = Instant::now();
        Self {
            history,
            limits,
            signals,
            started,
            only_moves: &[],
            lines: 1,
            overhead: Duration::ZERO,
        }
    }

    /// The legal moves that the request allows; never empty.
    ///
    /// # Errors
    /// [`PlayerError::NoMove`] if there is none.
    pub fn candidates(&self) -> Result<Vec<G::Move>, PlayerError> {
        let mut moves = self.history.current().legal_moves();
        if !self.only_moves.is_empty() {
            moves.retain(|mv| self.only_moves.contains(mv));
        }
        if moves.is_empty() { Err(PlayerError::NoMove) } else { Ok(moves) }
    }
}

/// A player's answer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice<M> {
    /// The move to play.
    pub best: M,
    /// What the player found. A player that does not search leaves it empty.
    pub report: Report<M>,
}

impl<M: Copy + Eq> Choice<M> {
    /// A move with the search behind it.
    pub fn new(best: M, report: Report<M>) -> Self {
        Self { best, report }
    }

    /// A move with nothing to say for it.
    pub fn bare(best: M) -> Self {
        Self::new(best, Report::default())
    }

    /// The reported line that starts with the chosen move.
    pub fn line(&self) -> Option<&Line<M>> {
        self.report.lines.iter().find(|line| line.moves.first() == Some(&self.best))
    }

    /// The reply that the player expects.
    pub fn expected_reply(&self) -> Option<M> {
        self.line()?.moves.get(1).copied()
    }
}

/// Why a player gave no move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayerError {
    /// There is no move to choose.
    #[error("there is no legal move")]
    NoMove,
    /// An outside player ended, or could not be reached.
    #[error("crashed: {0}")]
    Crashed(String),
    /// An outside player did not answer in time.
    #[error("gave no answer in time: {0}")]
    Silent(String),
    /// An outside player answered with something other than a legal move.
    #[error("gave an illegal answer: {0}")]
    Illegal(String),
    /// A bot answered with an HTTP status other than success.
    #[error("answered with HTTP status {0}")]
    HttpStatus(u16),
    /// An outside player wrote more than any answer needs.
    #[error("flooded its output: {0}")]
    Flooded(String),
}

/// A question to an outside player and its answer, enough for its author to repeat the fault.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exchange {
    /// What it was sent.
    pub request: String,
    /// What it answered, as far as that came; empty if nothing.
    pub reply: String,
    /// The HTTP status of a bot's answer, if one came.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub status: Option<u16>,
}

/// Anything that chooses moves in `G`.
pub trait Player<G: Game>: Send {
    /// Tells the player where the next game starts, before [`Player::new_game`] and off the clock.
    ///
    /// # Errors
    /// If an outside player cannot be made ready.
    fn prepare(&mut self, _start: &G) -> Result<(), PlayerError> {
        Ok(())
    }

    /// Forgets all earlier games. `seed` fixes every random choice in the next one.
    ///
    /// # Errors
    /// If an outside player cannot be made ready.
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError>;

    /// Chooses a legal move, and shows its progress to `observe` on the way.
    ///
    /// # Errors
    /// If there is no legal move, or an outside player misbehaves.
    fn choose(
        &mut self,
        request: Request<'_, G>,
        observe: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Choice<G::Move>, PlayerError>;

    /// What was last sent to an outside player and what came back, to record with a forfeit.
    fn last_exchange(&self) -> Option<Exchange> {
        None
    }

    /// A warning to show once, such as that another kind of player stands in for `position`.
    fn notice(&self, _position: &G) -> Option<String> {
        None
    }

    /// What the player has learnt from its searches, if a file can hold that.
    fn memory(&mut self) -> Option<&mut dyn Memory> {
        None
    }
}

/// What a [`Player`] has learnt from its searches.
pub trait Memory {
    /// Writes it to `path`.
    ///
    /// # Errors
    /// If there is nothing to write, or the file is of another kind or cannot be written.
    fn save(&self, path: &Path) -> io::Result<()>;

    /// Replaces it with what was saved at `path`.
    ///
    /// # Errors
    /// If the file cannot be read, or is foreign, cut or damaged. Nothing changes then.
    fn load(&mut self, path: &Path) -> io::Result<()>;
}
