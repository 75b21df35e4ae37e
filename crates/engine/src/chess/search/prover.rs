//! Proof-number search for a mate, which finds long ones that alpha-beta cannot see.
//!
//! It asks only whether there is a mate, and always works where a proof looks cheapest: on the
//! lines that leave the defender fewest moves. So a mate that it finds need not be the shortest.

use std::collections::HashMap;
use std::ops::Range;

use torre_chess::movement::Mover;
use torre_chess::{Board, Color, Move, Position};
use torre_game::History;

use crate::alpha_beta::Context;

/// A cost estimates the work that a proof still needs. These are its two ends.
const PROVEN: u32 = 0;
const HOPELESS: u32 = 1 << 30;
/// What each of the defender's moves costs to refute, and what a capture adds to that.
const REPLY_COST: u32 = 8;
const CAPTURE_COST: u32 = 4;
/// What each square adds that the king could flee to.
const FLIGHT_COST: u32 = 4;
/// What each of the attacker's moves adds, so that endless checks do not stay cheap.
const MOVE_COST: u32 = 4;

/// The graph stops growing here, at about 30 MiB.
const MOST_EDGES: usize = 1 << 21;

#[derive(Clone, Copy)]
struct Edge {
    mv: Move,
    /// The plies to mate, this move included, once it is proven.
    plies: u16,
    /// As of the last visit by this move.
    cost: u32,
}

/// The positions seen so far. Lines that transpose share their moves, and so their proofs.
#[derive(Default)]
pub(super) struct Prover {
    attacker: Option<Color>,
    /// Where each position's moves are in `edges`, by its key.
    positions: HashMap<u64, Range<u32>>,
    edges: Vec<Edge>,
    /// The positions that the game has had twice, and that a proof must avoid.
    drawn: Vec<u64>,
    path: Vec<u64>,
    moves: Vec<Move>,
}

impl Prover {
    /// Keeps a proof that the game is following, so that each move brings the mate nearer.
    pub(super) fn prepare(&mut self, game: &History<Position>) {
        let (root, drawn) = (game.current().board(), repeated_keys(game));
        let is_same_task = self.attacker == Some(root.turn()) && self.drawn == drawn;
        if !is_same_task || self.proven_move(root).is_none() {
            self.positions.clear();
            self.edges.clear();
            (self.attacker, self.drawn) = (Some(root.turn()), drawn);
        }
    }

    /// Works for about `nodes` more. Gives the mate against the longest defence, once it has one.
    pub(super) fn resume(
        &mut self,
        context: &mut Context<'_>,
        mover: &dyn Mover,
        root: &Board,
        nodes: u64,
    ) -> Option<Vec<Move>> {
        if nodes > 0 {
            let until = context.nodes() + nodes;
            self.grow(context, mover, root, HOPELESS - 1, until);
        }
        let (mut line, mut board) = (Vec::new(), *root);
        while let Some(edge) = self.proven_move(&board) {
            line.push(edge.mv);
            board = after(mover, &board, edge.mv);
        }
        let comes_in_time = root.halfmove_clock() + line.len() <= Board::FIFTY_MOVES;
        (comes_in_time && !line.is_empty()).then_some(line)
    }

    /// Works below `board` until its cost passes `limit`, and gives that cost.
    fn grow(
        &mut self,
        context: &mut Context<'_>,
        mover: &dyn Mover,
        board: &Board,
        limit: u32,
        until: u64,
    ) -> u32 {
        context.count_node();
        let edges = self.expand(mover, board);
        self.path.push(board.key());
        let cost = loop {
            let choice = self.choose(board, edges.clone());
            let is_done = choice.cost == PROVEN || choice.cost > limit;
            let must_pause = context.nodes() >= until || context.is_stopped();
            if is_done || must_pause || self.edges.len() >= MOST_EDGES {
                break choice.cost;
            }
            let Edge { mv, cost, .. } = self.edges[choice.edge];
            let child = after(mover, board, mv);
            let cost = if self.is_dead_end(&child) {
                HOPELESS
            } else {
                // Staying a little past the rival's cost saves going back and forth.
                let room = (cost + (limit - choice.cost)).min(choice.rival + choice.rival / 4);
                self.grow(context, mover, &child, room, until)
            };
            let rest = (cost == PROVEN).then(|| self.proven_move(&child)).flatten();
            self.edges[choice.edge] = Edge { mv, plies: 1 + rest.map_or(0, |it| it.plies), cost };
        };
        self.path.pop();
        cost
    }

    /// A repetition or a very long line. Another path to it might do, so a mate can be missed.
    fn is_dead_end(&self, board: &Board) -> bool {
        self.path.len() >= Board::FIFTY_MOVES
            || self.path.contains(&board.key())
            || self.drawn.contains(&board.key())
    }

    /// The moves of `board`, each with a first guess at its cost if the position is new.
    fn expand(&mut self, mover: &dyn Mover, board: &Board) -> Range<usize> {
        let attacks = self.attacks(board);
        let Self { positions, edges, moves, .. } = self;
        let found = positions.entry(board.key()).or_insert_with(|| {
            let first = edges.len() as u32;
            moves.clear();
            mover.push_legal(board, moves);
            edges.extend(moves.iter().map(|&mv| {
                let cost = if attacks {
                    cost_of_defences(mover, &after(mover, board, mv))
                } else {
                    REPLY_COST + CAPTURE_COST * u32::from(board.is_noisy(mv))
                };
                Edge { mv, plies: 1, cost }
            }));
            first..edges.len() as u32
        });
        found.start as usize..found.end as usize
    }

    /// The attacker needs one move to work, so it tries the cheapest. Every defence must fail, and
    /// the dearest is the likeliest to hold.
    fn choose(&self, board: &Board, moves: Range<usize>) -> Choice {
        let costs = moves.clone().zip(self.edges[moves].iter().map(|edge| edge.cost));
        if self.attacks(board) {
            let mut choice = Choice { edge: 0, cost: HOPELESS, rival: HOPELESS };
            for (edge, cost) in costs {
                choice.rival = choice.rival.min(cost.max(choice.cost));
                if cost < choice.cost {
                    (choice.edge, choice.cost) = (edge, cost);
                }
            }
            if choice.cost != PROVEN {
                choice.cost = (choice.cost + MOVE_COST).min(HOPELESS);
            }
            choice
        } else {
            let cost = costs.clone().fold(PROVEN, |sum, (_, cost)| (sum + cost).min(HOPELESS));
            let edge = costs.max_by_key(|&(_, cost)| cost).map_or(0, |(edge, _)| edge);
            Choice { edge, cost, rival: HOPELESS }
        }
    }

    /// The attacker's move that mates, or the defender's longest if all of them lose.
    fn proven_move(&self, board: &Board) -> Option<Edge> {
        let moves = self.positions.get(&board.key())?;
        let mut edges = self.edges[moves.start as usize..moves.end as usize].iter().copied();
        if self.attacks(board) {
            edges.find(|edge| edge.cost == PROVEN)
        } else {
            edges.max_by_key(|edge| (edge.cost, edge.plies)).filter(|edge| edge.cost == PROVEN)
        }
    }

    fn attacks(&self, board: &Board) -> bool {
        self.attacker == Some(board.turn())
    }
}

/// Where to work next below one position.
struct Choice {
    edge: usize,
    /// The position's own cost.
    cost: u32,
    /// The cost of the attacker's next cheapest move.
    rival: u32,
}

/// A guess at the cost of `board`, with the defender to move.
fn cost_of_defences(mover: &dyn Mover, board: &Board) -> u32 {
    match mover.perft(board, 1) as u32 {
        0 if board.is_check() => PROVEN,
        0 => HOPELESS,
        replies => {
            let flights =
                mover.targets(board, board.king(board.turn())) & !mover.threats(board).all;
            REPLY_COST * replies + FLIGHT_COST * flights.count() as u32
        }
    }
}

fn after(mover: &dyn Mover, board: &Board, mv: Move) -> Board {
    let mut child = *board;
    mover.play(board, mv, &mut child);
    child
}

/// The keys of the positions that stood at least twice before the current one.
fn repeated_keys(game: &History<Position>) -> Vec<u64> {
    let mut keys: Vec<_> = game.earlier().iter().map(|it| it.board().key()).collect();
    keys.sort_unstable();
    keys.chunk_by(u64::eq).filter(|same| same.len() > 1).map(|same| same[0]).collect()
}

#[cfg(test)]
mod tests {
    use torre_chess::Variant;
    use torre_game::Game;

    use super::*;

    #[test]
    fn a_position_that_stood_twice_is_a_dead_end() {
        let mut game = History::new(Position::start(&Variant::default()));
        for text in "g1f3 g8f6 f3g1 f6g8 g1f3 b8c6".split(' ') {
            game.play(game.current().parse_move(text).unwrap());
        }
        let mut prover = Prover::default();
        prover.prepare(&game);
        let ends: Vec<_> = game.earlier().iter().map(|it| prover.is_dead_end(it.board())).collect();
        assert_eq!(ends, [true, true, false, false, true, true]);
    }
}
