//! Keeping some of the positions that a search evaluates. They are what a network will be asked
//! about, so they are what it should learn from.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use torre_chess::{Board, Move, Position};
use torre_game::{Choice, Player, PlayerError, Report, Request};

use super::evaluator::{Evaluator, Evaluators};
use super::search::ChessSearch;
use crate::alpha_beta::AlphaBeta;
use crate::{EngineError, Options};

/// A position that is this far from level teaches little, so fewer of them are kept.
const LOPSIDED: i32 = 400;
const LOPSIDED_THINNING: u64 = 3;

/// An alpha-beta player of chess that keeps a sample of the boards that it evaluates.
pub struct Sampler {
    player: AlphaBeta<Position, ChessSearch>,
    tap: Tap,
}

impl Sampler {
    /// The `Ensemble` or the `Basic` of `options`, which keeps about one board in `stride`.
    ///
    /// # Errors
    /// If the machine lacks the memory or the threads.
    pub fn new(options: &Options, stride: NonZeroUsize) -> Result<Self, EngineError> {
        let tap = Tap { stride: stride.get() as u64, boards: Arc::default() };
        let mut evaluators = Evaluators::new(options);
        evaluators.tap = Some(tap.clone());
        let search = || ChessSearch::new(evaluators.clone(), None, &options.chess.parameters);
        Ok(Self { player: AlphaBeta::new(options, search)?, tap })
    }

    /// Moves to `boards` those that were kept since the game began, in the order of the search.
    pub fn take(&mut self, boards: &mut Vec<Board>) {
        boards.append(&mut self.tap.boards());
    }
}

impl Player<Position> for Sampler {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        self.tap.boards().clear();
        self.player.new_game(seed)
    }

    fn choose(
        &mut self,
        request: Request<'_, Position>,
        observe: &mut dyn FnMut(&Report<Move>),
    ) -> Result<Choice<Move>, PlayerError> {
        self.player.choose(request, observe)
    }
}

/// Where the evaluators of a [`Sampler`] leave their boards.
#[derive(Clone)]
pub(super) struct Tap {
    stride: u64,
    boards: Arc<Mutex<Vec<Board>>>,
}

impl Tap {
    pub(super) fn on(&self, evaluator: Box<dyn Evaluator>) -> Box<dyn Evaluator> {
        Box::new(Tapped { evaluator, tap: self.clone() })
    }

    fn boards(&self) -> MutexGuard<'_, Vec<Board>> {
        self.boards.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Tapped {
    evaluator: Box<dyn Evaluator>,
    tap: Tap,
}

impl Evaluator for Tapped {
    fn evaluate(&mut self, line: &[Board]) -> i32 {
        let value = self.evaluator.evaluate(line);
        let thinning = if value.abs() > LOPSIDED { LOPSIDED_THINNING } else { 1 };
        let stride = self.tap.stride.saturating_mul(thinning);
        if let Some(board) = line.last().filter(|board| board.key().is_multiple_of(stride)) {
            self.tap.boards().push(*board);
        }
        value
    }

    fn explain(&mut self, board: &Board) -> String {
        self.evaluator.explain(board)
    }
}
