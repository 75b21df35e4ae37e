//! A typical tournament entry, kept as a yardstick: two plies over a short sum.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use torre_game::{Choice, Game, Line, Player, PlayerError, Report, Request};
use torre_towers::{Board, Cell, Cells, Position, Turn};

use crate::alpha_beta::value::{INFINITY, loss_at, to_score};

const PLIES: usize = 2;

const PER_LEVEL: i32 = 4;
const PER_STEP_TO_LEVEL_2: i32 = 3;
const PER_STEP_TO_LEVEL_3: i32 = 30;
/// The Manhattan distance from a corner to the centre.
const FARTHEST: i32 = 4;

pub(super) struct Minimax2(Xoshiro256PlusPlus);

impl Minimax2 {
    pub(super) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    fn place(&mut self, mut turns: Vec<Turn>) -> Turn {
        let distance = |turn: &Turn| turn.to().manhattan_distance(Cell::CENTRE);
        let nearest = turns.iter().map(distance).min();
        turns.retain(|turn| Some(distance(turn)) == nearest);
        turns[self.0.random_range(0..turns.len())]
    }
}

impl Player<Position> for Minimax2 {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        *self = Self::new(seed);
        Ok(())
    }

    fn choose(
        &mut self,
        request: Request<'_, Position>,
        observe: &mut dyn FnMut(&Report<Turn>),
    ) -> Result<Choice<Turn>, PlayerError> {
        let position = request.history.current();
        let mut turns = request.candidates()?;
        if position.board().is_placing() {
            return Ok(Choice::bare(self.place(turns)));
        }
        if let Some(&climb) = turns.iter().find(|turn| matches!(turn, Turn::Climb { .. })) {
            turns = vec![climb];
        }
        let mut report = Report::default();
        let (mut best, mut best_value) = (turns[0], -INFINITY);
        for turn in turns {
            let value =
                -negamax(&position.after(turn), 1, -INFINITY, -best_value, &mut report.nodes);
            if value > best_value {
                (best, best_value) = (turn, value);
            }
        }
        (report.depth, report.selective_depth) = (PLIES as u32, PLIES as u32);
        report.elapsed = request.started.elapsed();
        report.lines.push(Line::new(vec![best], to_score(best_value)));
        observe(&report);
        Ok(Choice::new(best, report))
    }
}

fn negamax(position: &Position, ply: usize, mut alpha: i32, beta: i32, nodes: &mut u64) -> i32 {
    *nodes += 1;
    if position.outcome(&[]).is_some() {
        return loss_at(ply);
    }
    if ply == PLIES {
        return evaluate(position.board());
    }
    for turn in position.legal_moves() {
        alpha = alpha.max(-negamax(&position.after(turn), ply + 1, -beta, -alpha, nodes));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

/// The mover's sum minus the other team's.
pub(super) fn evaluate(board: &Board) -> i32 {
    let professor = |cell: Cell| {
        let steps_to = |level| (board.destinations(cell) & board.exactly(level)).count() as i32;
        PER_LEVEL * i32::from(board.level(cell))
            + PER_STEP_TO_LEVEL_2 * steps_to(2)
            + PER_STEP_TO_LEVEL_3 * steps_to(3)
            + (FARTHEST - cell.manhattan_distance(Cell::CENTRE) as i32)
    };
    let team = |cells: Cells| cells.into_iter().map(professor).sum::<i32>();
    team(board.ours()) - team(board.theirs())
}
