//! Counting turn sequences in code built for the CPU.

use torre_cpu::{CpuPath, Isa, IsaTask};
use torre_game::{Game, MoveTree, perft};
use torre_towers::Position;

pub(super) fn count(position: &Position, depth: u32) -> u64 {
    CpuPath::detect().dispatch(Count(position, depth))
}

struct Count<'a>(&'a Position, u32);

impl IsaTask for Count<'_> {
    type Output = u64;

    fn run<I: Isa>(self, isa: I) -> u64 {
        perft(&Tree(isa), self.0, self.1)
    }
}

struct Tree<I>(I);

impl<I: Isa> MoveTree for Tree<I> {
    type Node = Position;

    #[inline(always)]
    fn count_moves(&self, position: &Position) -> u64 {
        position.count_turns().into()
    }

    #[inline(always)]
    fn for_each_child(&self, position: &Position, mut visit: impl FnMut(&Position)) {
        position.for_each_turn(
            #[inline(always)]
            |turn| {
                let mut child = *position;
                child.play(turn);
                visit(&child);
            },
        );
    }

    #[inline(always)]
    fn enter(&self, level: impl FnOnce() -> u64) -> u64 {
        self.0.run(level)
    }
}
