//! The search below the root, for every rule set and army.
//!
//! Read [`node`] first: it is principal variation search as a list of named steps. The steps that
//! guess are in [`pruning`] and [`depth`], and what they learn from is in [`history`] and
//! [`correction`]. Every number is in [`parameters`].

mod correction;
mod depth;
mod history;
mod learning;
mod line;
mod node;
mod parameters;
mod picker;
mod prover;
mod pruning;
mod quiescence;
mod recall;
mod tablebase;

use std::cmp::Reverse;

use torre_chess::movement::Mover;
use torre_chess::{Color, Move, Piece, Position, Role, Variant};
use torre_cpu::CpuPath;
use torre_game::{History, mix_seed};

use self::correction::Corrections;
use self::depth::Logarithms;
use self::history::Histories;
use self::line::Line;
use self::node::Node;
pub(crate) use self::parameters::Parameters;
use self::picker::MoveLists;
use self::prover::Prover;
use super::evaluator::{Evaluator, Evaluators};
use crate::alpha_beta::value::MAX_PLY;
use crate::alpha_beta::{Aspiration, Context, RootTask, Search};
use crate::tablebase::Oracle;

/// One thread's search, with what it keeps from move to move.
pub(super) struct ChessSearch {
    evaluators: Evaluators,
    variant: Variant,
    /// The fingerprint of the variant.
    rules: u64,
    cpu: CpuPath,
    /// What each piece is worth, for ordering captures.
    values: [i32; Piece::INDICES],
    evaluator: Box<dyn Evaluator>,
    oracle: Option<Oracle>,
    tuning: Parameters,
    logarithms: Logarithms,
    histories: Histories,
    corrections: Corrections,
    line: Line,
    lists: Vec<MoveLists>,
    prover: Prover,
    /// While a null move is being verified, no side passes before this ply.
    first_ply_to_pass: usize,
}

impl ChessSearch {
    pub(super) fn new(evaluators: Evaluators, oracle: Option<Oracle>, tuning: &Parameters) -> Self {
        let variant = Variant::default();
        Self {
            evaluator: evaluators.for_variant(&variant),
            evaluators,
            values: piece_values(&variant),
            cpu: variant.cpu_path(),
            rules: fingerprint(&variant),
            variant,
            oracle,
            tuning: *tuning,
            logarithms: Logarithms::new(),
            histories: Histories::new(),
            corrections: Corrections::new(),
            line: Line::new(),
            lists: vec![MoveLists::default(); MAX_PLY],
            prover: Prover::default(),
            first_ply_to_pass: 0,
        }
    }

    fn search_from_root(&mut self, context: &mut Context<'_>, task: &RootTask<Move>) -> i32 {
        let node = Node::root(task);
        let candidate = self.candidate(&node, task.mv, task.rank as i32 + 1);
        self.search_move::<true>(context, &node, &candidate, 0)
    }

    #[inline(always)]
    fn mover(&self) -> &dyn Mover {
        self.variant.mover()
    }
}

impl Search<Position> for ChessSearch {
    fn aspiration(&self) -> Aspiration {
        Aspiration {
            window: self.tuning.aspiration_window,
            growth: self.tuning.aspiration_growth,
            depth: self.tuning.aspiration_depth,
            memory: self.tuning.aspiration_memory,
        }
    }

    fn forget(&mut self) {
        self.histories.clear();
        self.corrections.clear();
        self.prover = Prover::default();
    }

    fn has_same_rules(&self, position: &Position) -> bool {
        *position.variant() == self.variant
    }

    fn prepare(&mut self, history: &History<Position>) {
        if !self.has_same_rules(history.current()) {
            self.variant = history.current().variant().clone();
            self.cpu = self.variant.cpu_path();
            self.rules = fingerprint(&self.variant);
            self.values = piece_values(&self.variant);
            self.evaluator = self.evaluators.for_variant(&self.variant);
        }
        if let Some(oracle) = &mut self.oracle {
            oracle.prepare(history);
        }
        self.cpu.run(
            #[inline(always)]
            || self.histories.fade(self.tuning.history_kept),
        );
        self.line.start(history);
        self.prover.prepare(history);
        let root = self.line.board(0);
        let threats = self.mover().threats(root).all;
        let eval = (!root.is_check()).then(|| self.evaluator.evaluate(self.line.up_to(0)));
        let frame = self.line.frame_mut(0);
        (frame.eval, frame.threats) = (eval, threats);
    }

    fn rules(&self) -> u64 {
        self.rules
    }

    fn order_root_moves(&mut self, moves: &mut Vec<Move>, _: u64) {
        let board = self.line.board(0);
        let is_safe = |mv| self.mover().see_at_least(board, mv, 0);
        let by_tables = |mv| self.oracle.as_ref().and_then(|oracle| oracle.root_value(mv));
        moves.sort_by_cached_key(|&mv| {
            Reverse((by_tables(mv), is_safe(mv), board.captured(mv), self.history_of(0, mv)))
        });
    }

    fn search_root_move(&mut self, context: &mut Context<'_>, task: &RootTask<Move>) -> i32 {
        self.probe_root_move(context, task).unwrap_or_else(|| self.search_from_root(context, task))
    }

    fn continuation(&self) -> &[Move] {
        self.line.principal_variation(1)
    }

    fn prove_mate(&mut self, context: &mut Context<'_>, nodes: u64) -> Option<Vec<Move>> {
        self.prover.resume(context, self.variant.mover(), self.line.board(0), nodes)
    }
}

/// Chess960 is left out, as a position's key has the rooks that may castle.
fn fingerprint(variant: &Variant) -> u64 {
    let armies = Color::ALL.map(|color| variant.armies().army(color).fingerprint());
    variant.rules().to_string().bytes().map(u64::from).chain(armies).fold(0, mix_seed)
}

fn piece_values(variant: &Variant) -> [i32; Piece::INDICES] {
    let mut values = [0; _];
    for color in Color::ALL {
        for role in Role::ALL {
            values[Piece::new(color, role).index()] =
                variant.armies().essence(color, role).value(role);
        }
    }
    values
}
