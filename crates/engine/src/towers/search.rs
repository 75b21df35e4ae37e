//! Principal variation search, once all four professors are placed.
//!
//! Only safe steps are played, so below the root nobody ever has a winning climb: a team loses
//! by having no safe step.

use arrayvec::ArrayVec;
use torre_cpu::Isa;
use torre_game::Bound;
use torre_towers::{Board, Cells, Turn};

use super::evaluation::Evaluation;
use super::ordering::{MOST_STEPS, Picker, StepHistory};
use super::parameters::PARAMETERS as P;
use super::pruning;
use super::step::{SafeSteps, Step};
use crate::alpha_beta::value::{DECISIVE, INFINITY, MAX_PLY, is_loss, is_win, loss_at, win_at};
use crate::alpha_beta::{Context, Entry};

/// What a search is asked about a board.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) ply: usize,
    pub(super) depth: i32,
    pub(super) alpha: i32,
    pub(super) beta: i32,
    pub(super) expects_cutoff: bool,
    /// The step that led here; none after a pass or a placement.
    pub(super) last: Step,
}

impl Node {
    #[inline(always)]
    pub(super) fn is_pv(&self) -> bool {
        self.beta - self.alpha > 1
    }

    /// The node after `last`, with the whole window.
    #[inline(always)]
    pub(super) fn child(&self, last: Step, depth: i32) -> Self {
        let expects_cutoff = !self.is_pv() && !self.expects_cutoff;
        Self {
            ply: self.ply + 1,
            depth,
            alpha: -self.beta,
            beta: -self.alpha,
            expects_cutoff,
            last,
        }
    }

    /// Values a turn by principal variation search. All but the first must beat alpha in a null
    /// window, at reduced depth and then at `depth`, before they get the whole window.
    #[inline(always)]
    pub(super) fn search_turn(
        &self,
        (last, rank): (Step, usize),
        (depth, reduction): (i32, i32),
        mut value_of: impl FnMut(Self) -> i32,
    ) -> i32 {
        let whole = self.child(last, depth);
        if rank > 0 {
            let scout = Self { alpha: whole.beta - 1, expects_cutoff: true, ..whole };
            let mut value = value_of(Self { depth: depth - reduction, ..scout });
            if value > self.alpha && reduction > 0 {
                value = value_of(Self { expects_cutoff: !self.expects_cutoff, ..scout });
            }
            if value <= self.alpha || !self.is_pv() {
                return value;
            }
        }
        value_of(whole)
    }
}

/// One thread's search.
pub(super) struct Searcher<I, E> {
    isa: I,
    evaluation: E,
    /// For the team to move at even plies, and at odd plies.
    pub(super) histories: Box<[StepHistory; 2]>,
    /// By ply, the last step that caused a cutoff.
    pub(super) killers: [Step; MAX_PLY + 1],
    /// By ply, the best play from the last node on the principal variation.
    pub(super) lines: Vec<Vec<Turn>>,
    pub(super) root: torre_towers::Position,
}

impl<I: Isa, E: Evaluation> Searcher<I, E> {
    pub(super) fn new(isa: I, evaluation: E) -> Self {
        Self {
            isa,
            evaluation,
            histories: Box::new([StepHistory::EMPTY; 2]),
            killers: [Step::NONE; _],
            lines: vec![Vec::new(); MAX_PLY + 1],
            root: torre_towers::Position::default(),
        }
    }

    /// The value of `board`, where the mover has no winning climb, or a bound outside the window.
    ///
    /// No line outgrows the tables by ply: every step builds, and a board takes 100 builds.
    #[inline(always)]
    pub(super) fn search(&mut self, context: &mut Context<'_>, board: &Board, node: Node) -> i32 {
        context.count_node();
        if node.is_pv() {
            self.lines[node.ply].clear();
            context.selective_depth = context.selective_depth.max(node.ply);
        }
        if node.ply >= MAX_PLY - 1 {
            return 0;
        }
        if node.depth <= 0 {
            self.isa.run(
                #[inline(always)]
                move || self.quiesce(context, board, node),
            )
        } else {
            self.isa.run(
                #[inline(always)]
                move || self.search_interior(context, board, node),
            )
        }
    }

    #[inline(always)]
    fn search_interior(&mut self, context: &mut Context<'_>, board: &Board, mut node: Node) -> i32 {
        // No result here can beat a faster one that is already known.
        if node.alpha >= win_at(node.ply + 1) {
            return win_at(node.ply + 1);
        }
        if node.beta <= loss_at(node.ply) {
            return loss_at(node.ply);
        }
        let steps = SafeSteps::new(board);
        let may_prune = !node.is_pv() && !steps.is_forced;
        // The table's memory is still on its way, so evaluating first costs little.
        let eval = if steps.is_forced { 0 } else { self.evaluate(context, board) };
        if may_prune && pruning::is_far_above_beta(&node, eval) {
            return eval.midpoint(node.beta);
        }
        let key = key(board);
        let entry = context.table.probe(key, node.ply);
        if let Some(entry) = entry.filter(|entry| pruning::table_answers(&node, entry)) {
            return entry.value;
        }
        if may_prune && pruning::may_pass(&node, board, eval) {
            let child = node.child(Step::NONE, pruning::depth_after_pass(node.depth));
            let value = -self.search(context, &board.passed(), child);
            if value >= node.beta {
                // A win that needs a pass is no win.
                return if is_win(value) { node.beta } else { value };
            }
        }
        let from_table = entry.map_or(Step::NONE, |entry| Step(entry.best));
        node.depth -= pruning::unknown_node_reduction(node.depth, from_table != Step::NONE);

        let (value, best) = self.search_steps(context, &steps, node, from_table, eval);
        // A shallow search must not undo what a deeper one proved.
        if let Some(entry) = entry.filter(|it| pruning::proves_outside(it, value - 1, value + 1)) {
            self.lines[node.ply].clear();
            return entry.value;
        }
        if !context.is_stopped() {
            let bound = match best {
                Step::NONE => Bound::Upper,
                _ if value >= node.beta => Bound::Lower,
                _ => Bound::Exact,
            };
            let (depth, was_pv) = (node.depth, node.is_pv());
            let entry = Entry { best: best.0, value, eval, depth, bound, was_pv };
            context.table.store(key, node.ply, entry);
        }
        value
    }

    /// The best value, and the step that has it if it beats alpha.
    #[inline(always)]
    fn search_steps(
        &mut self,
        context: &mut Context<'_>,
        steps: &SafeSteps<'_>,
        mut node: Node,
        from_table: Step,
        eval: i32,
    ) -> (i32, Step) {
        let (board, is_pv, team) = (steps.board, node.is_pv(), node.ply % 2);
        let is_selective = !steps.is_forced && !pruning::must_be_exact(&node);
        let depth = node.depth - 1 + pruning::forced_reply_extension(steps.is_forced);
        let mut picker = Picker::new(from_table, self.killers[node.ply]);
        let mut tried = ArrayVec::<Step, MOST_STEPS>::new();
        let (mut best_value, mut best) = (-INFINITY, Step::NONE);

        while let Some((step, score)) = picker.next(steps, &mut self.histories[team], node.last) {
            let child = step.played_on(board);
            let threatens = child.passed().winning_cells().any();
            let rank = tried.len();
            if is_selective && !is_loss(best_value) {
                let is_quiet = !threatens && board.level(step.to()) <= board.level(step.from());
                if pruning::is_too_late(node.depth, rank)
                    || (is_quiet && pruning::is_futile(&node, eval))
                {
                    break;
                }
            }
            if !is_loss(best_value) && context.skill.overlooks(step.0) {
                continue;
            }
            if depth > 0 {
                context.table.prefetch(key(&child));
            }
            let reduction = pruning::late_step_reduction(&node, rank, score, threatens);
            let value = node.search_turn(
                (step, rank),
                (depth, if is_selective { reduction } else { 0 }),
                #[inline(always)]
                |node| -self.search(context, &child, node),
            );
            if context.is_stopped() {
                return (0, Step::NONE);
            }
            tried.push(step);
            best_value = best_value.max(value);
            if value > node.alpha {
                best = step;
                if is_pv {
                    self.extend_line(node.ply, step.turn());
                }
                if value >= node.beta {
                    self.killers[node.ply] = step;
                    self.histories[team].learn(board, node.last, &tried, node.depth);
                    break;
                }
                node.alpha = value;
            }
        }
        (if tried.is_empty() { steps.value_without_any(node.ply) } else { best_value }, best)
    }

    /// Past the horizon, plays out threats to climb and their forced replies.
    #[inline(always)]
    fn quiesce(&mut self, context: &mut Context<'_>, board: &Board, mut node: Node) -> i32 {
        let steps = SafeSteps::new(board);
        let mut best_value = steps.value_without_any(node.ply);
        if !steps.is_forced && !steps.is_stuck() {
            best_value = self.evaluate(context, board);
            let can_threaten = (board.ours().spread() & board.exactly(2)).any();
            if best_value >= node.beta || node.depth <= -P.threat_plies || !can_threaten {
                return best_value;
            }
            node.alpha = node.alpha.max(best_value);
        }
        for from in board.ours() {
            for to in board.destinations(from) {
                let builds: Cells = if steps.is_forced {
                    steps.builds(from, to)
                } else {
                    steps.threatening_builds(from, to)
                };
                for build in builds {
                    let step = Step::new(from, to, build);
                    let child = node.child(step, node.depth - 1);
                    let value = -self.search(context, &step.played_on(board), child);
                    best_value = best_value.max(value);
                    if value >= node.beta || context.is_stopped() {
                        return best_value;
                    }
                    if value > node.alpha {
                        self.extend_line(node.ply, step.turn());
                        node.alpha = value;
                    }
                }
            }
        }
        best_value
    }

    #[inline(always)]
    fn evaluate(&mut self, context: &Context<'_>, board: &Board) -> i32 {
        let error =
            if context.skill.is_full() { 0 } else { context.skill.misjudgement(key(board)) };
        (self.evaluation.evaluate(board) + error).clamp(1 - DECISIVE, DECISIVE - 1)
    }

    /// Makes the line at `ply` be `turn` and then the line below it.
    pub(super) fn extend_line(&mut self, ply: usize, turn: Turn) {
        if let [line, below, ..] = &mut self.lines[ply..] {
            line.clear();
            line.push(turn);
            line.extend_from_slice(below);
        }
    }
}

/// The board's key in the hash table. Six words are quicker to mix afresh than to keep up to date.
#[inline(always)]
pub(super) fn key(board: &Board) -> u64 {
    let pair = |low: Cells, high: Cells| u64::from(low.bits()) | u64::from(high.bits()) << 32;
    let low = pair(board.at_least(1), board.at_least(2));
    let high = pair(board.at_least(3), board.at_least(4));
    let fold = |bits: u64| {
        let product = u128::from(bits ^ 0xE703_7ED1_A0B4_28DB) * 0x9E37_79B9_7F4A_7C15;
        product as u64 ^ (product >> 64) as u64
    };
    fold(fold(fold(high) ^ low) ^ pair(board.ours(), board.theirs()))
}
