//! The players of Towers.

mod ensemble;
mod evaluation;
mod lanes;
mod minimax2;
mod ordering;
mod parameters;
mod perft;
mod pruning;
mod root;
mod search;
mod step;
mod weights;

use torre_cpu::{CpuPath, Isa, IsaTask};
use torre_game::{Game, Player};
use torre_nnue::{KernelTask, Kernels};
use torre_towers::Position;

use self::ensemble::Ensemble;
pub use self::ensemble::TowersLayout;
pub(crate) use self::ensemble::TowersNetwork;
use self::evaluation::{Basic, Evaluation};
use self::minimax2::Minimax2;
use self::search::Searcher;
use crate::alpha_beta::AlphaBeta;
use crate::monte_carlo::{FlatPlayer, TreePlayer};
use crate::{Ai, EngineError, Options, Playable};

/// From the first turn to a crowded end.
const BENCH_POSITIONS: [&str; 8] = [
    "00000/00000/00000/00000/00000 c3,c2 b3,c4 1",
    "00000/00000/00000/00000/00000 b4,d2 c3,d4 1",
    "00000/10010/00200/00000/02000 b4,c1 c2,b5 1",
    "00101/10030/11120/01001/11000 d2,b3 e4,b4 2",
    "01000/01120/00010/02100/00000 c3,b3 c4,d2 2",
    "00110/02041/01100/00210/00100 c4,b2 d3,c1 1",
    "10021/12400/00140/21011/01200 d4,c2 b3,e2 2",
    "12200/21400/00400/04200/00000 b4,c2 b3,a4 1",
];

impl Playable for Position {
    const BENCH_DEPTH: u32 = 17;

    fn own_player(options: &Options) -> Result<Box<dyn Player<Self>>, EngineError> {
        match options.ai() {
            Ai::Basic | Ai::Ensemble => with_evaluation(options, NewAlphaBeta(options)),
            Ai::MonteCarlo => Ok(Box::new(FlatPlayer::new(options)?)),
            Ai::Mcts => Ok(Box::new(TreePlayer::new(options)?)),
            Ai::Minimax2 => Ok(Box::new(Minimax2::new(options.first_seed()))),
            other => Err(EngineError::WrongGame { player: other.name(), game: Self::NAME }),
        }
    }

    fn evaluator(&self, options: &Options) -> Box<dyn FnMut(&Self) -> i32> {
        match options.ai {
            Ai::Minimax2 => Box::new(|position| minimax2::evaluate(position.board())),
            _ => with_evaluation(options, NewEvaluator),
        }
    }

    fn perft(&self, depth: u32) -> u64 {
        perft::count(self, depth)
    }

    fn bench_positions(&self) -> Vec<Self> {
        BENCH_POSITIONS.map(|text| text.parse().expect("a bench position is legal")).into()
    }
}

/// A closure that is generic over the instruction set and the evaluation.
trait EvaluationTask {
    type Output;

    fn run(self, isa: impl Isa, evaluation: impl Evaluation) -> Self::Output;
}

/// Hands `task` the evaluation that `options` selects, built for the CPU.
fn with_evaluation<T: EvaluationTask>(options: &Options, task: T) -> T::Output {
    struct WithBasic<T>(T);
    impl<T: EvaluationTask> IsaTask for WithBasic<T> {
        type Output = T::Output;

        fn run<I: Isa>(self, isa: I) -> T::Output {
            self.0.run(isa, Basic)
        }
    }

    struct WithEnsemble<T>(T, TowersNetwork);
    impl<T: EvaluationTask> KernelTask for WithEnsemble<T> {
        type Output = T::Output;

        fn run<K: Kernels>(self, kernels: K) -> T::Output {
            self.0.run(kernels, Ensemble::new(kernels, self.1))
        }
    }

    let cpu = CpuPath::detect();
    match options.ai {
        Ai::Ensemble => torre_nnue::dispatch(cpu, WithEnsemble(task, options.networks.towers())),
        _ => cpu.dispatch(WithBasic(task)),
    }
}

/// Makes the alpha-beta player.
struct NewAlphaBeta<'a>(&'a Options);

impl EvaluationTask for NewAlphaBeta<'_> {
    type Output = Result<Box<dyn Player<Position>>, EngineError>;

    fn run(self, isa: impl Isa, evaluation: impl Evaluation) -> Self::Output {
        Ok(Box::new(AlphaBeta::new(self.0, || Searcher::new(isa, evaluation.clone()))?))
    }
}

/// Makes the static evaluation.
struct NewEvaluator;

impl EvaluationTask for NewEvaluator {
    type Output = Box<dyn FnMut(&Position) -> i32>;

    fn run(self, isa: impl Isa, mut evaluation: impl Evaluation) -> Self::Output {
        Box::new(move |position| {
            isa.run(
                #[inline(always)]
                || evaluation.evaluate(position.board()),
            )
        })
    }
}
