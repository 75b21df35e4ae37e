//! Static evaluation as the search sees it, and the choice between evaluators.

use std::sync::Arc;

use torre_chess::{Board, Variant};

use super::basic::{self, Weights};
use super::ensemble::ChessNetwork;
use crate::{Ai, Options};

/// No evaluation is larger, so that corrections cannot push one into the range of mates.
pub(super) const GREATEST_EVALUATION: i32 = 20_000;

/// One thread's judge of the positions of one variant.
pub(super) trait Evaluator: Send {
    /// The centipawns that the last board of `line` is worth to its side to move. Each board
    /// follows from the one before by a move or a pass, which an incremental evaluator can use.
    fn evaluate(&mut self, line: &[Board]) -> i32;

    /// The evaluation of `board` in parts, for people to read.
    fn explain(&mut self, board: &Board) -> String;
}

/// What the options chose to evaluate with.
#[derive(Clone)]
pub(super) struct Evaluators {
    /// None if `Basic` was asked for.
    network: Option<ChessNetwork>,
    weights: Arc<Weights>,
}

impl Evaluators {
    pub(super) fn new(options: &Options) -> Self {
        let network = (options.ai == Ai::Ensemble).then(|| options.networks.chess());
        Self { network, weights: Weights::built_in() }
    }

    pub(super) fn for_variant(&self, variant: &Variant) -> Box<dyn Evaluator> {
        let basic = basic::evaluator(variant, Arc::clone(&self.weights));
        match &self.network {
            Some(network) => network.evaluator(variant, basic),
            None => basic,
        }
    }

    /// Why the evaluator that was asked for does not judge `variant`.
    pub(super) fn notice(&self, variant: &Variant) -> Option<String> {
        let armies = variant.armies();
        (!self.network.as_ref()?.serves(variant))
            .then(|| format!("Ensemble has no network for the armies {armies}; using Basic"))
    }
}
