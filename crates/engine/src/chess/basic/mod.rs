//! `Basic`, the hand-written evaluation.
//!
//! Every term is a count times a weight, and every weight a pair of values for the middlegame and
//! the endgame. The terms report their counts to [`Terms`], so the same code sums them for the
//! search, lists them for `eval` and traces them for the tuner.

mod endgame;
mod kinds;
mod pawns;
mod pieces;
mod terms;
mod weights;

use std::sync::Arc;

use torre_chess::movement::{Movement, MovementTask};
use torre_chess::{Bitboard, Board, Color, Position, Variant};

use self::kinds::Kinds;
pub use self::terms::Trace;
use self::terms::{Counts, Pair, Sum, Terms};
pub use self::weights::{Weights, WeightsError};
use super::evaluator::{Evaluator, GREATEST_EVALUATION};

const CACHED_STRUCTURES: usize = 1 << 13;

/// The terms that depend on pawns and kings alone, which change far less often than the rest.
#[derive(Clone, Copy, Default)]
struct Structure {
    key: u64,
    passed: Bitboard,
    sum: Pair,
}

/// One position being judged.
struct Scene<'a, M> {
    movement: &'a M,
    kinds: &'a Kinds,
    board: &'a Board,
}

struct Basic<M> {
    movement: M,
    kinds: Kinds,
    weights: Arc<Weights>,
    structures: Vec<Structure>,
}

impl<M: Movement> Basic<M> {
    fn counts(&self, board: &Board) -> Counts {
        let scene = Scene { movement: &self.movement, kinds: &self.kinds, board };
        let mut counts = Counts::default();
        let passed = scene.pawns_and_kings(&mut counts);
        scene.pieces(passed, &mut counts);
        counts
    }

    fn trace(&self, board: &Board) -> Trace {
        self.counts(board)
            .into_trace(&self.weights, |sum| endgame::Blend::new(&self.kinds, board, sum))
    }
}

impl<M: Movement> Evaluator for Basic<M> {
    fn evaluate(&mut self, line: &[Board]) -> i32 {
        let Some(board) = line.last() else { return 0 };
        let Self { movement, kinds, weights, structures } = self;
        let scene = Scene { movement, kinds, board };
        let value = scene.movement.run(
            #[inline(always)]
            || {
                let key = structure_key(board);
                let structure = &mut structures[key as usize % CACHED_STRUCTURES];
                if structure.key != key {
                    let mut sum = Sum::new(weights, Pair::default());
                    let passed = scene.pawns_and_kings(&mut sum);
                    *structure = Structure { key, passed, sum: sum.total };
                }
                let mut sum = Sum::new(weights, structure.sum);
                scene.pieces(structure.passed, &mut sum);
                endgame::Blend::new(kinds, board, sum.total).of(sum.total)
            },
        );
        (value * board.turn().sign()).clamp(-GREATEST_EVALUATION, GREATEST_EVALUATION)
    }

    fn explain(&mut self, board: &Board) -> String {
        self.counts(board).table(&self.weights, |sum| endgame::Blend::new(&self.kinds, board, sum))
    }
}

#[inline(always)]
fn structure_key(board: &Board) -> u64 {
    const ODD_AND_DENSE: u64 = 0x9E37_79B9_7F4A_7C15;
    let kings = board.king(Color::White).index() * 64 + board.king(Color::Black).index();
    board.pawn_key() ^ (kings as u64).wrapping_mul(ODD_AND_DENSE)
}

pub(super) fn evaluator(variant: &Variant, weights: Arc<Weights>) -> Box<dyn Evaluator> {
    struct Build(Kinds, Arc<Weights>);
    impl MovementTask for Build {
        type Output = Box<dyn Evaluator>;

        fn run<M: Movement>(self, movement: M) -> Self::Output {
            let structures = vec![Structure::default(); CACHED_STRUCTURES];
            Box::new(Basic { movement, kinds: self.0, weights: self.1, structures })
        }
    }
    variant.with_movement(Build(Kinds::new(variant), weights))
}

/// Breaks the evaluation of a position into the counts that its weights multiply.
pub type Tracer = Box<dyn Fn(&Position) -> Trace + Send + Sync>;

impl Weights {
    /// The tracer for positions of `variant`. These weights decide only which side is ahead,
    /// and so whose drawish material scales the endgame values.
    pub fn tracer(&self, variant: &Variant) -> Tracer {
        struct Build(Kinds, Arc<Weights>);
        impl MovementTask for Build {
            type Output = Tracer;

            fn run<M: Movement>(self, movement: M) -> Tracer {
                let basic =
                    Basic { movement, kinds: self.0, weights: self.1, structures: Vec::new() };
                Box::new(move |position| basic.trace(position.board()))
            }
        }
        variant.with_movement(Build(Kinds::new(variant), Arc::new(self.clone())))
    }
}
