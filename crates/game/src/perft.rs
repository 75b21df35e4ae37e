//! Counting move sequences, which tests a move generator and measures its speed.

use crate::Game;

/// The least that [`perft`] needs of a game, so that a game can offer its fastest form.
pub trait MoveTree {
    /// A position.
    type Node;

    /// The number of legal moves.
    fn count_moves(&self, node: &Self::Node) -> u64;

    /// Calls `visit` with the position after each legal move.
    fn for_each_child(&self, node: &Self::Node, visit: impl FnMut(&Self::Node));

    /// Runs one level of the count. A tree overrides it to enter code built for the CPU.
    #[inline(always)]
    fn enter(&self, level: impl FnOnce() -> u64) -> u64 {
        level()
    }
}

/// The number of move sequences of `depth` plies from `node`. The last ply is counted, not played.
pub fn perft<T: MoveTree>(tree: &T, node: &T::Node, depth: u32) -> u64 {
    tree.enter(
        #[inline(always)]
        || match depth {
            0 => 1,
            1 => tree.count_moves(node),
            _ => {
                let mut total = 0;
                tree.for_each_child(
                    node,
                    #[inline(always)]
                    |child| {
                        total += match depth {
                            2 => tree.count_moves(child),
                            _ => perft(tree, child, depth - 1),
                        };
                    },
                );
                total
            }
        },
    )
}

/// Each legal move with its share of the sequences of `depth` plies, as `count` finds them.
pub fn perft_divided<G: Game>(
    position: &G,
    depth: u32,
    count: impl Fn(&G, u32) -> u64,
) -> impl Iterator<Item = (G::Move, u64)> {
    let moves = if depth == 0 { Vec::new() } else { position.legal_moves() };
    moves.into_iter().map(move |mv| (mv, count(&position.after(mv), depth - 1)))
}
