//! The top of the tree, where turns have names: the root's turns and the placements.

use std::cmp::Reverse;
use std::collections::HashSet;

use torre_cpu::Isa;
use torre_game::{Game, History, mix_seed};
use torre_towers::{Cell, Position, Turn};

use super::evaluation::Evaluation;
use super::ordering::StepHistory;
use super::parameters::PARAMETERS as P;
use super::pruning;
use super::search::{Node, Searcher, key};
use super::step::Step;
use crate::alpha_beta::value::{INFINITY, is_decisive, loss_at, win_at};
use crate::alpha_beta::{Aspiration, Context, RootTask, Search};

impl<I: Isa, E: Evaluation> Search<Position> for Searcher<I, E> {
    const WINS_ARE_OBVIOUS: bool = true;

    fn aspiration(&self) -> Aspiration {
        P.aspiration
    }

    fn forget(&mut self) {
        *self.histories = [StepHistory::EMPTY; 2];
    }

    fn prepare(&mut self, history: &History<Position>) {
        if self.root.side_to_move() != history.current().side_to_move() {
            self.histories.swap(0, 1);
        }
        self.root = *history.current();
        self.killers.fill(Step::NONE);
    }

    fn order_root_moves(&mut self, turns: &mut Vec<Turn>, seed: u64) {
        if self.root.board().is_placing() {
            turns.sort_by_key(|turn| {
                (remoteness(turn.to()), mix_seed(seed, turn.to().index() as u64))
            });
            drop_mirror_images(&self.root, turns);
        } else {
            // A search that is stopped at once still takes a win, or else a safe step.
            turns.sort_by_cached_key(|&turn| {
                let child = self.root.after(turn);
                let is_safe = child.winning_climb().is_none();
                let has_won = child.outcome(&[]).is_some();
                Reverse((turn.build().is_none(), has_won, is_safe, self.root.level(turn.to())))
            });
        }
    }

    fn search_root_move(&mut self, context: &mut Context<'_>, task: &RootTask<Turn>) -> i32 {
        let RootTask { mv, rank, depth, alpha, beta } = *task;
        let node = Node { ply: 0, depth, alpha, beta, expects_cutoff: false, last: Step::NONE };
        let root = self.root;
        // A win that an earlier search proved is searched like a first turn, or pruning could hide it.
        let entry = context.table.probe(key(root.after(mv).board()), 1);
        let is_known_win =
            entry.is_some_and(|it| pruning::proves_outside(&it, -alpha - 1, INFINITY));
        let value = self.value_turn(context, &root, node, mv, if is_known_win { 0 } else { rank });
        if value > alpha && is_decisive(value) {
            self.finish_line(root.after(mv));
        }
        value
    }

    fn continuation(&self) -> &[Turn] {
        &self.lines[1]
    }
}

impl<I: Isa, E: Evaluation> Searcher<I, E> {
    /// The value of `turn` for the team that plays it.
    fn value_turn(
        &mut self,
        context: &mut Context<'_>,
        position: &Position,
        node: Node,
        turn: Turn,
        rank: usize,
    ) -> i32 {
        let child = position.after(turn);
        let step = match turn {
            Turn::Step { from, to, build } => Step::new(from, to, build),
            Turn::Place(_) | Turn::Climb { .. } => Step::NONE,
        };
        let threatens = child.board().passed().winning_cells().any();
        let is_exact = pruning::must_be_exact(&node);
        let reduction =
            if is_exact { 0 } else { pruning::late_step_reduction(&node, rank, 0, threatens) };
        node.search_turn((step, rank), (node.depth - 1, reduction), |node| {
            // A team goes twice only when the professors were placed out of order.
            if child.side_to_move() == position.side_to_move() {
                let node = Node { alpha: -node.beta, beta: -node.alpha, ..node };
                self.value_position(context, &child, node)
            } else {
                -self.value_position(context, &child, node)
            }
        })
    }

    fn value_position(
        &mut self,
        context: &mut Context<'_>,
        position: &Position,
        node: Node,
    ) -> i32 {
        self.lines[node.ply].clear();
        if position.board().is_placing() {
            context.count_node();
            self.search_placements(context, position, node)
        } else if position.board().is_lost_to_climb() {
            context.count_node();
            loss_at(node.ply)
        } else if let Some(climb) = position.winning_climb() {
            context.count_node();
            self.lines[node.ply].push(climb);
            win_at(node.ply + 1)
        } else {
            self.search(context, position.board(), node)
        }
    }

    /// Goes on past the horizon, since only a board with four professors can be judged.
    fn search_placements(
        &mut self,
        context: &mut Context<'_>,
        position: &Position,
        mut node: Node,
    ) -> i32 {
        node.depth = node.depth.max(1);
        let mut turns = position.legal_moves();
        turns.sort_by_key(|turn| remoteness(turn.to()));
        turns.truncate(P.placements_tried);
        let mut best_value = -INFINITY;
        for (rank, turn) in turns.into_iter().enumerate() {
            let value = self.value_turn(context, position, node, turn, rank);
            best_value = best_value.max(value);
            if value >= node.beta || context.is_stopped() {
                break;
            }
            if value > node.alpha {
                self.extend_line(node.ply, turn);
                node.alpha = value;
            }
        }
        best_value
    }

    /// The search stops where a team has no safe step. This adds its last turn and the climb.
    fn finish_line(&mut self, mut position: Position) {
        self.lines[1].iter().for_each(|&turn| position.play(turn));
        let climb_after = |turn| Some([turn, position.after(turn).winning_climb()?]);
        let endings: Option<Vec<_>> = position.legal_moves().into_iter().map(climb_after).collect();
        self.lines[1].extend(endings.iter().flatten().take(1).flatten());
    }
}

/// The square of the distance to the centre.
fn remoteness(cell: Cell) -> usize {
    cell.row().abs_diff(Cell::CENTRE.row()).pow(2) + cell.col().abs_diff(Cell::CENTRE.col()).pow(2)
}

/// Keeps the first of each set of placements that differ only by turning or flipping the board.
fn drop_mirror_images(position: &Position, turns: &mut Vec<Turn>) {
    let mut seen = HashSet::new();
    turns.retain(|&turn| {
        let board = *position.after(turn).board();
        let is_new = !seen.contains(&board);
        seen.extend((0..Cell::SYMMETRIES).map(|symmetry| board.transformed(symmetry)));
        is_new
    });
}
