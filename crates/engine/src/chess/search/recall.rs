//! Taking up an analysis from a loaded table.
//!
//! Iterative deepening starts at depth 1 all the same. Left alone, its shallow results would
//! replace the deep ones and lead it to other lines, so until it has caught up it believes the table.

use std::ops::ControlFlow::{Break, Continue};

use torre_chess::Move;
use torre_game::Bound;

use super::ChessSearch;
use super::node::{Node, Step};
use crate::alpha_beta::Context;
use crate::alpha_beta::value::{DRAW, MAX_PLY};

impl ChessSearch {
    /// A deep enough exact result settles even a node of the principal variation, unless the moves
    /// of this game turn its line into a draw.
    #[cold]
    pub(super) fn recall(&mut self, context: &mut Context<'_>, node: &Node) -> Step {
        let ply = node.task.ply;
        let Some(entry) = node.entry.filter(|entry| {
            entry.bound == Bound::Exact && node.is_answered_by(entry, self.line.board(ply))
        }) else {
            return Continue(());
        };
        let end = self.recall_variation(context, ply);
        if entry.value != DRAW && self.line.is_draw(&self.variant, end) {
            self.line.clear_variation(ply);
            return Continue(());
        }
        context.selective_depth = context.selective_depth.max(end);
        Break(entry.value)
    }

    /// Makes the table's moves the principal variation at `ply`, and gives the ply where they end.
    fn recall_variation(&mut self, context: &Context<'_>, ply: usize) -> usize {
        self.line.clear_variation(ply);
        let mv = (context.table.probe(self.line.board(ply).key(), ply))
            .filter(|entry| entry.bound != Bound::Upper)
            .map_or(Move::NONE, |entry| Move::from_bits(entry.best));
        if ply >= MAX_PLY - 1 || self.line.is_draw(&self.variant, ply) || !self.is_legal(ply, mv) {
            return ply;
        }
        self.line.play(&self.variant, ply, mv);
        let end = self.recall_variation(context, ply + 1);
        self.line.adopt_variation(ply, mv);
        end
    }
}

/// Whether a result at `depth` would replace a deeper one that the search has yet to catch up with.
#[inline(always)]
pub(super) fn would_undo_analysis(context: &Context<'_>, node: &Node, depth: i32) -> bool {
    context.is_catching_up && node.entry.is_some_and(|entry| entry.depth > depth)
}
