//! Principal variation search: one node, as a list of steps.
//!
//! A step that settles the node's value breaks with it, so `?` reads as "unless that settles it".

use std::ops::ControlFlow::{self, Break, Continue};

use arrayvec::ArrayVec;
use torre_chess::{Board, Move};
use torre_game::Bound;

use super::ChessSearch;
use super::depth::{can_extend, continues_known_line};
use super::parameters::ONE;
use super::picker::Picker;
use super::recall::would_undo_analysis;
use crate::alpha_beta::value::{
    DRAW, INFINITY, MAX_PLY, is_decisive, is_loss, is_mate, loss_at, win_at,
};
use crate::alpha_beta::{Context, Entry, RootTask};

/// Either the node's value, or what the next step needs.
pub(super) type Step<T = ()> = ControlFlow<i32, T>;

/// The moves that failed before the best one; any more than fit go unpunished.
pub(super) type Tried = ArrayVec<Move, 32>;

/// What is asked of a node.
#[derive(Clone, Copy)]
pub(super) struct Task {
    pub(super) ply: usize,
    pub(super) depth: i32,
    pub(super) alpha: i32,
    pub(super) beta: i32,
    /// Whether the node is expected to fail high.
    pub(super) is_cut: bool,
    /// A move to leave out, to see whether any other comes close to it.
    pub(super) excluded: Move,
}

impl Task {
    /// Asks only whether the value reaches `beta`.
    #[inline(always)]
    pub(super) fn scout(ply: usize, depth: i32, beta: i32, is_cut: bool) -> Self {
        Self { ply, depth, alpha: beta - 1, beta, is_cut, excluded: Move::NONE }
    }
}

/// A task, with what is known about its position before any move is tried.
pub(super) struct Node {
    pub(super) task: Task,
    pub(super) entry: Option<Entry>,
    pub(super) hash_move: Move,
    /// Whether the position is on a principal variation, or once was.
    pub(super) was_pv: bool,
    /// The evaluator's own opinion, which the hash table keeps.
    pub(super) raw_eval: i32,
    /// The corrected evaluation; none in check.
    pub(super) eval: Option<i32>,
    /// How large the correction was, which shows how little the evaluation understands.
    pub(super) doubt: i32,
    /// Whether the evaluation is higher than at this side's last turn, or well above beta.
    pub(super) is_improving: bool,
}

impl Node {
    #[inline(always)]
    pub(super) fn new(task: Task, entry: Option<Entry>, is_pv: bool) -> Self {
        Self {
            task,
            entry,
            hash_move: entry.map_or(Move::NONE, |entry| Move::from_bits(entry.best)),
            was_pv: is_pv || entry.is_some_and(|entry| entry.was_pv),
            raw_eval: 0,
            eval: None,
            doubt: 0,
            is_improving: false,
        }
    }

    pub(super) fn root(root: &RootTask<Move>) -> Self {
        let task = Task { alpha: root.alpha, ..Task::scout(0, root.depth, root.beta, false) };
        Self::new(task, None, true)
    }

    /// Whether a stored result is deep enough to stand for the search, and tells what is asked.
    #[inline(always)]
    pub(super) fn is_answered_by(&self, entry: &Entry, board: &Board) -> bool {
        /// The table does not know the fifty-move count, so it cannot be trusted near the limit.
        const TRUSTED_CLOCK: usize = 90;
        self.task.excluded == Move::NONE
            && entry.depth >= self.task.depth
            && entry.settles(self.task.beta)
            && board.halfmove_clock() < TRUSTED_CLOCK
            && comes_in_time(entry.value, self.task.ply, board)
    }

    /// The best guess at the value: the evaluation, or a stored result that overrules it.
    #[inline(always)]
    pub(super) fn estimate(&self, eval: i32) -> i32 {
        let overruling =
            self.entry.filter(|entry| entry.settles(eval) && !is_decisive(entry.value));
        overruling.map_or(eval, |entry| entry.value)
    }
}

/// A move about to be searched.
pub(super) struct Candidate {
    pub(super) mv: Move,
    /// Its place in the order, from 1.
    pub(super) rank: i32,
    pub(super) is_quiet: bool,
    pub(super) history: i32,
    /// How much less deep than the first move it deserves to be searched, judged before making it.
    pub(super) reduction: i32,
}

/// The result of trying a node's moves.
pub(super) struct Searched {
    pub(super) value: i32,
    /// None unless a move beat alpha.
    pub(super) best: Move,
    pub(super) failed: Tried,
}

impl ChessSearch {
    /// The value of the position at `task.ply`, or a bound on it if it is outside the window.
    #[inline(always)]
    pub(super) fn search<const PV: bool>(&mut self, context: &mut Context<'_>, task: Task) -> i32 {
        if task.depth <= 0 {
            return self.quiesce::<PV>(context, task.ply, task.alpha, task.beta);
        }
        self.cpu.run(
            #[inline(always)]
            || settled(self.steps::<PV>(context, task)),
        )
    }

    #[inline(always)]
    fn steps<const PV: bool>(&mut self, context: &mut Context<'_>, mut task: Task) -> Step<i32> {
        self.check_for_the_end::<PV>(context, task.ply)?;
        narrow_to_possible_mates(&mut task)?;
        self.settle_for_a_repetition(&mut task)?;
        self.probe_tablebase::<PV>(context, task)?;
        let mut node = self.probe::<PV>(context, task)?;
        if PV && context.is_catching_up {
            self.recall(context, &node)?;
        }
        self.prefetch_first_children::<PV>(context, &node);

        self.appraise(context, &mut node);
        self.keep_evaluation(context, &node);
        self.prepare_frames(&node);

        if let Some(eval) = node.eval.filter(|_| task.excluded == Move::NONE) {
            self.learn_from_static_gain(task.ply, eval);
            node.task.depth += self.hindsight(&node, eval);
            if !PV && !context.seeks_mate {
                self.razoring(context, &node, eval)?;
                self.reverse_futility(&node, eval)?;
                self.null_move(context, &node, eval)?;
                self.probcut(context, &node, eval)?;
            }
            node.is_improving |= eval >= task.beta + self.tuning.improving_surplus;
        }
        self.make_up_for_no_hash_move::<PV>(context, &mut node);

        let searched = self.try_moves::<PV>(context, &mut node)?;
        self.learn(context, &node, &searched);
        Continue(searched.value)
    }

    /// Ends the search at a draw by the rules, or where the line can grow no longer.
    #[inline(always)]
    pub(super) fn check_for_the_end<const PV: bool>(
        &mut self,
        context: &mut Context<'_>,
        ply: usize,
    ) -> Step {
        if PV {
            self.line.clear_variation(ply);
            context.selective_depth = context.selective_depth.max(ply);
        }
        if context.is_stopped() || self.line.is_draw(&self.variant, ply) {
            return Break(DRAW);
        }
        if ply >= MAX_PLY - 1 {
            return Break(self.evaluator.evaluate(self.line.up_to(ply)));
        }
        Continue(())
    }

    /// A side that can repeat a position has at least a draw.
    #[inline(always)]
    pub(super) fn settle_for_a_repetition(&self, task: &mut Task) -> Step {
        if task.alpha < DRAW
            && task.excluded == Move::NONE
            && self.line.can_repeat(self.mover(), task.ply)
        {
            task.alpha = DRAW;
        }
        if task.alpha >= task.beta { Break(DRAW) } else { Continue(()) }
    }

    /// Looks the position up. A deep enough result settles any node off the principal variation.
    #[inline(always)]
    pub(super) fn probe<const PV: bool>(&self, context: &Context<'_>, task: Task) -> Step<Node> {
        let board = self.line.board(task.ply);
        let node = Node::new(task, context.table.probe(board.key(), task.ply), PV);
        match node.entry {
            Some(entry) if !PV && node.is_answered_by(&entry, board) => Break(entry.value),
            _ => Continue(node),
        }
    }

    /// Their entries then arrive while this position is being evaluated.
    #[inline(always)]
    fn prefetch_first_children<const PV: bool>(&self, context: &Context<'_>, node: &Node) {
        let board = self.line.board(node.task.ply);
        if node.hash_move != Move::NONE {
            context.table.prefetch(board.likely_key_after(node.hash_move));
        }
        if !PV && node.task.depth >= self.tuning.null_depth {
            context.table.prefetch(board.likely_key_after_pass());
        }
    }

    /// Evaluates the position, unless it is in check.
    #[inline(always)]
    pub(super) fn appraise(&mut self, context: &Context<'_>, node: &mut Node) {
        let ply = node.task.ply;
        let board = self.line.board(ply);
        if board.is_check() {
            return;
        }
        node.raw_eval = match node.entry {
            Some(entry) => entry.eval,
            None => self.evaluator.evaluate(self.line.up_to(ply)),
        };
        let correction = self.corrections.of(&self.tuning, &self.line, ply);
        let eval =
            self.faded(board, node.raw_eval) + correction + context.skill.misjudgement(board.key());
        let earlier = self.line.before(ply, 2).eval.or(self.line.before(ply, 4).eval);
        node.is_improving = earlier.is_none_or(|earlier| eval > earlier);
        (node.eval, node.doubt) = (Some(eval), correction.abs());
    }

    /// A node that is pruned stores no result, so its evaluation goes in with a bound that is
    /// true of any position.
    #[inline(always)]
    fn keep_evaluation(&self, context: &Context<'_>, node: &Node) {
        if node.entry.is_none() && node.eval.is_some() {
            self.store(context, node, 0, (Move::NONE, win_at(node.task.ply), Bound::Upper));
        }
    }

    #[inline(always)]
    fn prepare_frames(&mut self, node: &Node) {
        let ply = node.task.ply;
        self.line.frame_mut(ply).eval = node.eval;
        self.line.frame_mut(ply + 1).killer = Move::NONE;
        self.line.frame_mut(ply + 2).cutoffs = 0;
    }

    #[inline(always)]
    fn try_moves<const PV: bool>(
        &mut self,
        context: &mut Context<'_>,
        node: &mut Node,
    ) -> Step<Searched> {
        let Task { ply, beta, excluded, .. } = node.task;
        let mut picker = self.picker(ply, node.hash_move);
        let mut searched = Searched { value: -INFINITY, best: Move::NONE, failed: Tried::new() };
        let mut rank = 0;
        while let Some(mv) = self.next_move(context, &mut picker, ply) {
            if mv == excluded {
                continue;
            }
            rank += 1;
            let candidate = self.candidate(node, mv, rank);
            // Until some move avoids mate nothing is pruned, so a mate score is always true.
            if !is_loss(searched.value)
                && let Some(hope) = self.prune(context, node, &candidate, &mut picker)
            {
                searched.value = searched.value.max(hope);
                continue;
            }
            let extension = self.singular_extension::<PV>(context, node, &candidate)?;
            let value = self.search_move::<PV>(context, node, &candidate, extension);
            if context.is_stopped() {
                return Break(DRAW);
            }
            searched.value = searched.value.max(value);
            if value <= node.task.alpha {
                let _ = searched.failed.try_push(mv);
                if rank == 1
                    && !is_loss(value)
                    && let Some(hope) = self.futility_of_all(context, node)
                {
                    searched.value = value.max(hope);
                    picker.skip_quiet_moves();
                }
                continue;
            }
            searched.best = mv;
            if PV {
                self.line.adopt_variation(ply, mv);
            }
            if value >= beta {
                break;
            }
            node.task.alpha = value;
            node.task.depth -= self.reduction_after_success(node.task.depth, value);
        }
        if rank == 0 { Break(value_without_moves(node)) } else { Continue(searched) }
    }

    #[inline(always)]
    fn picker(&mut self, ply: usize, hash_move: Move) -> Picker {
        let board = self.line.board(ply);
        let (threats, checks) = (self.mover().threats(board), self.mover().checking_squares(board));
        let frame = self.line.frame_mut(ply);
        frame.threats = threats.all;
        Picker::for_all_moves(hash_move, frame.killer, threats, checks)
    }

    #[inline(always)]
    pub(super) fn candidate(&self, node: &Node, mv: Move, rank: i32) -> Candidate {
        let is_quiet = !self.line.board(node.task.ply).is_noisy(mv);
        let history = self.history_of(node.task.ply, mv);
        let reduction = self.late_move_reduction(node.task.depth, rank, is_quiet, history);
        Candidate { mv, rank, is_quiet, history, reduction }
    }

    /// Searches the first move in full. Any other must first prove itself against alpha, at less
    /// depth if it comes late.
    #[inline(always)]
    pub(super) fn search_move<const PV: bool>(
        &mut self,
        context: &mut Context<'_>,
        node: &Node,
        candidate: &Candidate,
        extension: i32,
    ) -> i32 {
        let Task { ply, alpha, beta, is_cut, .. } = node.task;
        self.make(context, ply, candidate.mv);
        let extension = if extension == 0 {
            self.check_extension::<PV>(context, node, candidate)
        } else {
            extension
        };
        let mut depth = node.task.depth - 1 + extension;
        let scout = |depth, is_cut| Task::scout(ply + 1, depth, -alpha, is_cut);

        if candidate.rank > 1 && node.task.depth >= self.tuning.reduction_depth {
            let reduction = self.full_reduction::<PV>(node, candidate);
            let deepest = depth.max(1) + i32::from(can_extend(context, ply));
            let reduced = (depth - reduction / ONE).clamp(1, deepest);
            self.line.frame_mut(ply).reduction = reduction;
            let mut value = -self.search::<false>(context, scout(reduced, true));
            self.line.frame_mut(ply).reduction = 0;
            if value > alpha && reduced < depth {
                depth += self.depth_earned(value - alpha, depth, ply);
                if reduced < depth {
                    value = -self.search::<false>(context, scout(depth, !is_cut));
                }
            }
            if !PV || value <= alpha {
                return value;
            }
        } else if !PV || candidate.rank > 1 {
            let value = -self.search::<false>(context, scout(depth, !is_cut));
            if !PV || value <= alpha {
                return value;
            }
        }
        if continues_known_line(context, node, candidate) {
            depth = depth.max(1);
        }
        -self.search::<true>(context, Task { alpha: -beta, ..scout(depth, false) })
    }

    #[inline(always)]
    pub(super) fn make(&mut self, context: &mut Context<'_>, ply: usize, mv: Move) {
        context.count_node();
        self.line.play(&self.variant, ply, mv);
        self.corrections.prefetch(&self.line, ply + 1);
    }

    /// Stores a result found at `depth`, which is 0 in quiescence.
    #[inline(always)]
    pub(super) fn store(
        &self,
        context: &Context<'_>,
        node: &Node,
        depth: i32,
        found: (Move, i32, Bound),
    ) {
        if would_undo_analysis(context, node, depth) {
            return;
        }
        let (best, value, bound) = found;
        let entry = Entry {
            best: best.bits(),
            value,
            eval: node.raw_eval,
            depth,
            bound,
            was_pv: node.was_pv,
        };
        context.table.store(self.line.board(node.task.ply).key(), node.task.ply, entry);
    }
}

#[inline(always)]
pub(super) fn settled((Break(value) | Continue(value)): Step<i32>) -> i32 {
    value
}

/// Whether `value` is no mate that the fifty-move rule might forestall.
#[inline(always)]
fn comes_in_time(value: i32, ply: usize, board: &Board) -> bool {
    let plies_to_mate = win_at(ply) - value.abs();
    !is_mate(value) || plies_to_mate + board.halfmove_clock() as i32 <= Board::FIFTY_MOVES as i32
}

/// No line from here can end sooner than a mate that is already known nearer the root.
#[inline(always)]
fn narrow_to_possible_mates(task: &mut Task) -> Step {
    task.alpha = task.alpha.max(loss_at(task.ply));
    task.beta = task.beta.min(win_at(task.ply + 1));
    if task.alpha >= task.beta { Break(task.alpha) } else { Continue(()) }
}

fn value_without_moves(node: &Node) -> i32 {
    match node.eval {
        _ if node.task.excluded != Move::NONE => node.task.alpha,
        None => loss_at(node.task.ply),
        Some(_) => DRAW,
    }
}

#[cfg(test)]
mod tests {
    use torre_chess::{Position, Variant};

    use super::*;

    #[test]
    fn a_stored_mate_counts_only_if_it_comes_by_the_hundredth_ply() {
        let position = Position::from_fen("8/8/8/4k3/8/8/8/KQ6 w - - 81 90", &Variant::default());
        let board = *position.unwrap().board();
        let values = [win_at(4 + 19), win_at(4 + 21), loss_at(4 + 18), loss_at(4 + 20), 900];
        assert_eq!(values.map(|it| comes_in_time(it, 4, &board)), [true, false, true, false, true]);
    }
}
