//! The alpha-beta player of orthodox and essence chess.

pub(crate) mod basic;
mod bench;
pub mod ensemble;
mod evaluator;
mod options;
mod search;
mod wdl;

use torre_chess::Position;
use torre_game::{Game, Player};

use self::evaluator::Evaluators;
pub(crate) use self::options::ChessOptions;
pub use self::options::read_piece_file;
use self::search::ChessSearch;
pub use self::wdl::win_draw_loss;
use crate::alpha_beta::AlphaBeta;
use crate::monte_carlo::{FlatPlayer, TreePlayer};
use crate::{Ai, Engine, EngineError, Options, Playable};

impl Playable for Position {
    const BENCH_DEPTH: u32 = 12;

    fn own_player(options: &Options) -> Result<Box<dyn Player<Self>>, EngineError> {
        match options.ai {
            Ai::Basic | Ai::Ensemble => {
                let evaluators = Evaluators::new(options);
                Ok(Box::new(AlphaBeta::new(options, || ChessSearch::new(evaluators.clone()))?))
            }
            Ai::MonteCarlo => Ok(Box::new(FlatPlayer::new(options)?)),
            Ai::Mcts => Ok(Box::new(TreePlayer::new(options)?)),
            other => Err(EngineError::WrongGame { player: other.name(), game: Self::NAME }),
        }
    }

    fn evaluator(&self, options: &Options) -> Box<dyn FnMut(&Self) -> i32> {
        let mut evaluator = Evaluators::new(options).for_variant(self.variant());
        Box::new(move |position| evaluator.evaluate(std::slice::from_ref(position.board())))
    }

    fn notice(&self, options: &Options) -> Option<String> {
        Evaluators::new(options).notice(self.variant())
    }

    fn perft(&self, depth: u32) -> u64 {
        Position::perft(self, depth)
    }

    fn bench_positions(&self) -> Vec<Self> {
        bench::positions(self.variant())
    }
}

impl Engine<Position> {
    /// The static evaluation of `position` in parts, as lines of text.
    pub fn explain(&self, position: &Position) -> String {
        Evaluators::new(self.options()).for_variant(position.variant()).explain(position.board())
    }
}
