//! `Ensemble`, the trained evaluation, and the layout of its networks.
//!
//! One layer sees every piece, and on top of it each built-in essence, or each army from a piece
//! file, has an expert. Their opinions are weighed by the share of the eight slots that each fills.

mod accumulators;
mod endings;
mod kings;
mod layout;
#[cfg(test)]
mod tests;

use std::fmt::Write;
use std::sync::Arc;

use torre_chess::{Board, Color, Essence, Variant};
use torre_nnue::{KernelTask, Kernels, Network};

use self::accumulators::Accumulators;
pub use self::kings::KingBuckets;
pub use self::layout::{EXPERTS, Layout, Lineup, Perspective, SQUARES};
use super::evaluator::{Evaluator, GREATEST_EVALUATION};

/// A network whose shape fits its layout.
#[derive(Clone, Debug)]
pub(crate) struct ChessNetwork {
    network: Arc<Network>,
    layout: Layout,
}

impl ChessNetwork {
    /// None if `network` is not one for chess.
    pub(crate) fn new(network: Network) -> Option<Self> {
        Layout::of(&network).map(|layout| Self { network: Arc::new(network), layout })
    }

    /// Whether it has the expert of every essence in `variant`.
    pub(crate) fn serves(&self, variant: &Variant) -> bool {
        self.layout.lineup(variant.armies()).is_some()
    }

    /// Whether it was made for armies from a piece file, and `variant` has others.
    pub(crate) fn is_for_other_pieces(&self, variant: &Variant) -> bool {
        !self.layout.is_built_in() && !self.serves(variant)
    }

    pub(crate) fn network(&self) -> &Network {
        &self.network
    }

    /// The evaluator for `variant`, helped by `basic`; or `basic` itself, if it is not served.
    pub(super) fn evaluator(
        &self,
        variant: &Variant,
        basic: Box<dyn Evaluator>,
    ) -> Box<dyn Evaluator> {
        struct Build(ChessNetwork, Lineup, Box<dyn Evaluator>);
        impl KernelTask for Build {
            type Output = Box<dyn Evaluator>;

            fn run<K: Kernels>(self, kernels: K) -> Self::Output {
                let Self(ChessNetwork { network, layout }, lineup, basic) = self;
                let accumulators = Accumulators::new(network.input_layer(), layout, lineup);
                Box::new(Ensemble {
                    kernels,
                    network,
                    layout,
                    accumulators,
                    slots: lineup.slots(),
                    is_classic: layout.is_built_in() && lineup.slots()[0] == Lineup::SLOTS,
                    basic,
                })
            }
        }
        let Some(lineup) = self.layout.lineup(variant.armies()) else { return basic };
        torre_nnue::dispatch(variant.cpu_path(), Build(self.clone(), lineup, basic))
    }
}

struct Ensemble<K> {
    kernels: K,
    network: Arc<Network>,
    layout: Layout,
    accumulators: Accumulators,
    slots: [usize; EXPERTS],
    is_classic: bool,
    basic: Box<dyn Evaluator>,
}

impl<K: Kernels> Ensemble<K> {
    /// What each expert makes of the last board of `line`. One without a slot is not asked.
    #[inline(always)]
    fn opinions(&mut self, line: &[Board], board: &Board) -> [i32; EXPERTS] {
        let Self { kernels, network, layout, accumulators, slots, .. } = self;
        let sides = accumulators.of(*kernels, network.input_layer(), line);
        let (ours, theirs) = (sides[board.turn().index()], sides[(!board.turn()).index()]);
        let mut opinions = [0; EXPERTS];
        for (expert, opinion) in opinions.iter_mut().enumerate() {
            if slots[expert] > 0 {
                let head = layout.head(expert, board.occupied().count());
                *opinion = network.output(*kernels, ours, theirs, head);
            }
        }
        opinions
    }

    /// To a network every won ending is simply won, so against a bare king `Basic` shows the way
    /// to mate. It is added, not swapped in, so that taking the last piece never looks like a loss.
    #[inline(always)]
    fn mop_up(&mut self, line: &[Board], board: &Board) -> Option<i32> {
        let can_mate = |side| {
            if self.is_classic {
                endings::has_mating_pieces(board, side)
            } else {
                board.non_pawn_material(side).any()
            }
        };
        let hunts = |side: Color| !board.by_color(!side).has_several() && can_mate(side);
        Color::ALL.into_iter().any(hunts).then(|| self.basic.evaluate(line))
    }

    /// What to divide `value`, which is for the side to move, by.
    #[inline(always)]
    fn drawishness(&self, board: &Board, value: i32) -> i32 {
        let leader = if value > 0 { board.turn() } else { !board.turn() };
        if self.is_classic { endings::drawishness(board, leader) } else { 1 }
    }

    /// The score of an ending in which the network has no say.
    #[inline(always)]
    fn known(&self, board: &Board) -> Option<i32> {
        endings::bishop_and_knight(board).filter(|_| self.is_classic)
    }

    /// The experts' opinions and the mop-up together.
    #[inline(always)]
    fn sum(&mut self, line: &[Board], board: &Board) -> i32 {
        let opinions = self.opinions(line, board).into_iter().zip(self.slots);
        let weighed: i32 = opinions.map(|(opinion, slots)| opinion * slots as i32).sum();
        weighed / Lineup::SLOTS as i32 + self.mop_up(line, board).unwrap_or(0)
    }
}

impl<K: Kernels> Evaluator for Ensemble<K> {
    fn evaluate(&mut self, line: &[Board]) -> i32 {
        let Some(board) = line.last() else { return 0 };
        self.kernels.run(
            #[inline(always)]
            || {
                let mut value = match self.known(board) {
                    Some(known) => known,
                    None => self.sum(line, board),
                };
                if let divisor @ 2.. = self.drawishness(board, value) {
                    value /= divisor;
                }
                value.clamp(-GREATEST_EVALUATION, GREATEST_EVALUATION)
            },
        )
    }

    fn explain(&mut self, board: &Board) -> String {
        let line = std::slice::from_ref(board);
        let pawns = |value: i32| f64::from(value * board.turn().sign()) / 100.0;
        if let Some(value) = self.known(board) {
            return format!(
                "Bishop and knight\nEnsemble evaluation: {:+.2} for White",
                pawns(value)
            );
        }
        let mut table = format!("{:<16}{:>11}{:>11}\n", "Expert", "Weight", "Opinion");
        let (opinions, sum) = self.kernels.run(
            #[inline(always)]
            || (self.opinions(line, board), self.sum(line, board)),
        );
        let experts = self.slots.into_iter().zip(opinions).enumerate();
        for (expert, (slots, opinion)) in experts.filter(|(_, (slots, _))| *slots > 0) {
            let name = if self.layout.is_built_in() {
                Essence::built_in()[expert].to_string()
            } else {
                format!("Army {}", expert + 1)
            };
            let weight = format!("{slots}/{}", Lineup::SLOTS);
            let _ = writeln!(table, "{name:<16}{weight:>11}{:>+11.2}", pawns(opinion));
        }
        if let Some(value) = self.mop_up(line, board) {
            let _ =
                writeln!(table, "{:<16}{:>11}{:>+11.2}", "Basic, to mate", "added", pawns(value));
        }
        if let divisor @ 2.. = self.drawishness(board, sum) {
            let _ = writeln!(table, "{:<16}{:>11}", "Drawn ending", format!("1/{divisor}"));
        }
        format!("{table}Ensemble evaluation: {:+.2} for White", pawns(self.evaluate(line)))
    }
}
