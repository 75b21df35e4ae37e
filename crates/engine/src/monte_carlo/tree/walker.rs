//! One thread's walks from the root to a leaf: select, expand, sample, and back up.

use torre_game::History;

use super::Guided;
use super::node::{Branches, DRAWN, Node, most_urgent};
use super::store::Store;
use crate::alpha_beta::value::{DECISIVE, WIN};
use crate::monte_carlo::playout::{Dice, HUNDREDTHS, Playouts};

/// The playouts of one visit to a leaf.
const GAMES_PER_VISIT: usize = 4;
/// The tree grows no deeper.
const LONGEST_LINE: usize = 96;

/// What a walk did.
#[derive(Clone, Copy, Default)]
pub(super) struct Effort {
    /// In the tree and in playouts.
    pub(super) plies: u64,
    pub(super) lacked_room: bool,
}

pub(super) struct Walker<'a, G: Guided> {
    playouts: &'a dyn Playouts<G>,
    playout_plies: u32,
    dice: Dice,
    /// The game so far and then the line being walked. Slots are overwritten, not dropped.
    positions: Vec<G>,
    root: usize,
    moves: Vec<G::Move>,
    effort: Effort,
    pub(super) deepest: usize,
}

impl<'a, G: Guided> Walker<'a, G> {
    pub(super) fn new(
        history: &History<G>,
        playouts: &'a dyn Playouts<G>,
        playout_plies: u32,
        seed: u64,
    ) -> Self {
        let mut positions = history.earlier().to_vec();
        let root = positions.len();
        positions.resize(root + LONGEST_LINE + 2, history.current().clone());
        let (dice, moves, effort) = (Dice::new(seed), Vec::new(), Effort::default());
        Self { playouts, playout_plies, dice, positions, root, moves, effort, deepest: 1 }
    }

    /// The nodes for `moves` from the root.
    pub(super) fn plant(&mut self, moves: &[G::Move]) -> Branches<G::Move> {
        moves.iter().map(|&mv| self.sprout(self.root, mv)).collect()
    }

    /// Makes one walk.
    pub(super) fn walk(&mut self, store: &Store<G>) -> Effort {
        let visits = store.root.iter().map(Node::visits).sum();
        self.visit(store, most_urgent(&store.root, visits, G::EXPLORATION), self.root);
        std::mem::take(&mut self.effort)
    }

    /// Visits `node`, a move from the position at `from`.
    fn visit(&mut self, store: &Store<G>, node: &Node<G::Move>, from: usize) {
        let visits = node.enter();
        self.effort.plies += 1;
        if node.is_proven() {
            return;
        }
        self.play(from, node.mv);
        let length = from + 1 - self.root;
        self.deepest = self.deepest.max(length);
        let is_ripe = (visits > 0 || node.is_forcing) && length < LONGEST_LINE;
        if is_ripe && node.replies.get().is_none() {
            self.expand(store, node, from + 1);
        }
        if let Some(replies) = node.replies.get() {
            self.visit(store, most_urgent(replies, visits, G::EXPLORATION), from + 1);
            node.learn_from(replies);
        } else {
            let (old, new) = (i64::from(node.value()), i64::from(self.sample(node, from)));
            node.revise(as_estimate((old + (new - old) / (visits as i64 + 1)) as i32));
        }
    }

    /// Puts the position after `mv` in the slot after `from`.
    fn play(&mut self, from: usize, mv: G::Move) {
        let (line, rest) = self.positions.split_at_mut(from + 1);
        rest[0].clone_from(&line[from]);
        rest[0].play(mv);
    }

    /// Gives `node` the replies from the position at `at`, if there is room for them.
    fn expand(&mut self, store: &Store<G>, node: &Node<G::Move>, at: usize) {
        let mut moves = std::mem::take(&mut self.moves);
        self.positions[at].fill_legal_moves(&mut moves);
        if store.reserve(moves.len()) {
            let replies = moves.iter().map(|&mv| self.sprout(at, mv)).collect();
            if node.replies.set(replies).is_err() {
                // Another thread was quicker.
                store.release(moves.len());
            }
        } else {
            self.effort.lacked_room = true;
        }
        self.moves = moves;
    }

    /// A new node, with the verdict of the rules or else a first guess.
    fn sprout(&mut self, from: usize, mv: G::Move) -> Node<G::Move> {
        self.play(from, mv);
        let (before, after) = (&self.positions[from], &self.positions[from + 1]);
        let mover = before.side_to_move();
        let win_for = |side, plies: i32| if side == mover { WIN - plies } else { plies - WIN };
        let verdict = match after.outcome(&self.positions[..=from]) {
            Some(outcome) => outcome.winner.map_or(DRAWN, |winner| win_for(winner, 1)),
            None if after.wins_next_move() => win_for(after.side_to_move(), 2),
            None => as_estimate(
                after.standing(mover) * HUNDREDTHS + after.progress(mover) - before.risk(mv),
            ),
        };
        Node::new(mv, mover, before.is_forcing(mv, after), verdict)
    }

    /// The mean of a few playouts after `node`'s move, for its mover.
    fn sample(&mut self, node: &Node<G::Move>, from: usize) -> i32 {
        let (before, after) = (&self.positions[from], &self.positions[from + 1]);
        let mut scores = [0; GAMES_PER_VISIT];
        self.effort.plies +=
            self.playouts.sample(before, node.mv, self.playout_plies, &mut self.dice, &mut scores);
        let standing = after.standing(node.mover);
        let (least, most) = (standing - G::GREATEST_SWING, standing + G::GREATEST_SWING);
        let sum: i32 = scores.into_iter().map(|score| score.clamp(least, most)).sum();
        sum * HUNDREDTHS / GAMES_PER_VISIT as i32 + after.progress(node.mover)
    }
}

/// Keeps even an absurd lead from reading as a proof.
fn as_estimate(value: i32) -> i32 {
    value.clamp(1 - DECISIVE, DECISIVE - 1)
}
