//! Static evaluation as the search sees it, and the choice between evaluators.

use std::sync::Arc;

use torre_chess::{Board, Variant};

use super::basic::{self, Weights};
use super::sampling::Tap;
use crate::networks::Networks;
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
    networks: Option<Networks>,
    weights: Arc<Weights>,
    pub(super) tap: Option<Tap>,
}

impl Evaluators {
    pub(super) fn new(options: &Options) -> Self {
        let networks =
            matches!(options.ai(), Ai::Ensemble | Ai::Rated).then(|| options.networks.clone());
        let weights = options.chess.weights.clone().unwrap_or_else(Weights::built_in);
        Self { networks, weights, tap: None }
    }

    pub(super) fn for_variant(&self, variant: &Variant) -> Box<dyn Evaluator> {
        let basic = basic::evaluator(variant, Arc::clone(&self.weights));
        let evaluator = match &self.networks {
            Some(networks) => networks.chess(variant).evaluator(variant, basic),
            None => basic,
        };
        match &self.tap {
            Some(tap) => tap.on(evaluator),
            None => evaluator,
        }
    }

    /// Why the evaluator that was asked for does not judge `variant`.
    pub(super) fn notice(&self, variant: &Variant) -> Option<String> {
        let armies = variant.armies();
        let lacks = !self.networks.as_ref()?.chess(variant).serves(variant);
        let lack = lacks.then(|| format!("Ensemble has no network for the armies {armies}"));
        self.misfit(variant).or(lack).map(|cause| format!("{cause}; using Basic"))
    }

    pub(super) fn misfit(&self, variant: &Variant) -> Option<String> {
        let (networks, armies) = (self.networks.as_ref()?, variant.armies());
        networks
            .chess(variant)
            .is_for_other_pieces(variant)
            .then(|| format!("{} was made for other pieces than those of {armies}", networks.file))
    }
}
