//! The two places where endgame tables overrule the search. They know who wins but not how soon
//! it is mate, so a mate that the search finds overrules them in turn.

use std::ops::ControlFlow::{Break, Continue};

use torre_chess::Move;

use super::ChessSearch;
use super::node::{Step, Task};
use crate::alpha_beta::value::{INFINITY, is_loss, is_mate, is_win};
use crate::alpha_beta::{Context, RootTask};

/// The positions that each ply of depth may spend on a root move that the tables leave in doubt.
const EDGE_POSITIONS_PER_DEPTH: i32 = 1024;

impl ChessSearch {
    /// Settles a position that is in the tables.
    #[inline(always)]
    pub(super) fn probe_tablebase<const PV: bool>(
        &mut self,
        context: &mut Context<'_>,
        task: Task,
    ) -> Step {
        let Some(oracle) = &mut self.oracle else { return Continue(()) };
        let Some(known) = oracle.value(self.line.board(task.ply), task.ply) else {
            return Continue(());
        };
        context.count_tablebase_hit();
        Break(if is_win(known) && known < task.beta {
            known.max(self.seek_mate::<PV>(context, Task { alpha: task.alpha.max(known), ..task }))
        } else if is_loss(known) && known > task.alpha {
            known.min(self.seek_mate::<PV>(context, Task { beta: task.beta.min(known), ..task }))
        } else {
            known
        })
    }

    /// Searches without the tables, in a window that only a mate can reach.
    #[cold]
    fn seek_mate<const PV: bool>(&mut self, context: &mut Context<'_>, task: Task) -> i32 {
        let oracle = self.oracle.take();
        let value = self.search::<PV>(context, task);
        self.oracle = oracle;
        value
    }

    /// The value of a root move that the tables know. A move that beats alpha is still searched,
    /// for a line to show.
    pub(super) fn probe_root_move(
        &mut self,
        context: &mut Context<'_>,
        task: &RootTask<Move>,
    ) -> Option<i32> {
        let oracle = self.oracle.as_mut()?;
        let mut allowance = 0..EDGE_POSITIONS_PER_DEPTH * task.depth;
        oracle.settle_root_move(task.mv, &mut || allowance.next().is_some() && context.has_time());
        let known = oracle.root_value(task.mv)?;
        context.count_tablebase_hit();
        let found = if known > task.alpha {
            self.search_from_root(
                context,
                &RootTask { rank: 0, alpha: -INFINITY, beta: INFINITY, ..*task },
            )
        } else if is_win(known) {
            self.search_from_root(context, task)
        } else {
            known
        };
        let agrees = (is_win(known) && is_win(found)) || (is_loss(known) && is_loss(found));
        Some(if agrees && is_mate(found) { found } else { known })
    }
}
