//! The alpha-beta player of orthodox and essence chess.

pub(crate) mod basic;
mod bench;
pub mod ensemble;
mod evaluator;
mod options;
pub(crate) mod rated;
mod sampling;
mod search;
mod wdl;

use torre_chess::Position;
use torre_game::{Game, Player};

use self::evaluator::Evaluators;
pub(crate) use self::options::ChessOptions;
pub use self::options::read_piece_file;
pub use self::sampling::Sampler;
use self::search::ChessSearch;
pub(crate) use self::search::Parameters;
pub use self::wdl::win_draw_loss;
use crate::alpha_beta::{AlphaBeta, FULL_SKILL};
use crate::monte_carlo::{FlatPlayer, TreePlayer};
use crate::tablebase::Oracle;
use crate::{Ai, Engine, EngineError, Options, Playable, book};

impl Playable for Position {
    const BENCH_DEPTH: u32 = 12;

    fn own_player(options: &Options) -> Result<Box<dyn Player<Self>>, EngineError> {
        let player: Box<dyn Player<Self>> = match options.ai() {
            Ai::Basic | Ai::Ensemble => {
                let evaluators = Evaluators::new(options);
                // A weakened player that ended its games perfectly would not be weak.
                let tables =
                    options.chess.tables.as_ref().filter(|_| options.skill_level == FULL_SKILL);
                let oracle = || {
                    tables
                        .map(|tables| Oracle::new(tables.clone(), options.tables_heed_fifty_moves))
                };
                Box::new(AlphaBeta::new(options, || {
                    ChessSearch::new(evaluators.clone(), oracle(), &options.chess.parameters)
                })?)
            }
            Ai::Rated => rated::player(options)?,
            Ai::MonteCarlo => Box::new(FlatPlayer::new(options)?),
            Ai::Mcts => Box::new(TreePlayer::new(options)?),
            other => return Err(EngineError::WrongGame { player: other.name(), game: Self::NAME }),
        };
        Ok(book::in_front_of(player, options))
    }

    fn evaluator(&self, options: &Options) -> Box<dyn FnMut(&Self) -> i32> {
        let mut evaluator = Evaluators::new(options).for_variant(self.variant());
        Box::new(move |position| evaluator.evaluate(std::slice::from_ref(position.board())))
    }

    fn notice(&self, options: &Options) -> Option<String> {
        if options.ai() == Ai::Rated {
            return options.rated.notice(self.variant());
        }
        let damage = options.chess.tables.as_ref().and_then(|tables| tables.damage());
        damage.or_else(|| Evaluators::new(options).notice(self.variant()))
    }

    fn misfit(&self, options: &Options) -> Option<String> {
        Evaluators::new(options).misfit(self.variant())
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
