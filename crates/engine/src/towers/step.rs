//! The turns that the search considers: those that do not let the other team climb at once.

use torre_towers::{Board, Cell, Cells, Turn, WINNING_LEVEL};

use crate::alpha_beta::value::loss_at;

/// A move and a build in 15 bits, five for each cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Step(pub(super) u16);

impl Step {
    /// No step: it moves a professor to the cell that it is on.
    pub(super) const NONE: Self = Self(0);

    #[inline(always)]
    pub(super) fn new(from: Cell, to: Cell, build: Cell) -> Self {
        Self((from.index() | to.index() << 5 | build.index() << 10) as u16)
    }

    #[inline(always)]
    fn cell(self, shift: u32) -> Cell {
        Cell::from_index(usize::from(self.0 >> shift & 31)).unwrap_or(Cell::CENTRE)
    }

    #[inline(always)]
    pub(super) fn from(self) -> Cell {
        self.cell(0)
    }

    #[inline(always)]
    pub(super) fn to(self) -> Cell {
        self.cell(5)
    }

    #[inline(always)]
    pub(super) fn build(self) -> Cell {
        self.cell(10)
    }

    #[inline(always)]
    pub(super) fn played_on(self, board: &Board) -> Board {
        board.after_step(self.from(), self.to(), self.build())
    }

    pub(super) fn turn(self) -> Turn {
        Turn::Step { from: self.from(), to: self.to(), build: self.build() }
    }
}

/// The safe steps on a board where the mover has no winning climb. Every other turn loses to a
/// climb on the next ply, so leaving it out changes no value.
#[derive(Clone, Copy)]
pub(super) struct SafeSteps<'a> {
    pub(super) board: &'a Board,
    /// Whether the other team threatens to climb, so that every safe step builds on its target.
    pub(super) is_forced: bool,
    sites: Cells,
}

impl<'a> SafeSteps<'a> {
    #[inline(always)]
    pub(super) fn new(board: &'a Board) -> Self {
        let their_reach = (board.theirs() & board.at_least(WINNING_LEVEL - 1)).spread();
        let targets = their_reach & board.exactly(WINNING_LEVEL);
        let sites = match targets.count() {
            0 => !(their_reach & board.exactly(WINNING_LEVEL - 1)),
            1 => targets,
            // One build cannot close two.
            _ => Cells::NONE,
        };
        Self { board, is_forced: targets.any(), sites }
    }

    #[inline(always)]
    pub(super) fn builds(&self, from: Cell, to: Cell) -> Cells {
        self.board.builds(from, to) & self.sites
    }

    /// The safe builds after which the mover threatens to climb.
    #[inline(always)]
    pub(super) fn threatening_builds(&self, from: Cell, to: Cell) -> Cells {
        let board = self.board;
        let reach = ((board.ours() ^ from ^ to) & board.at_least(WINNING_LEVEL - 1)).spread();
        let targets = reach & board.exactly(WINNING_LEVEL);
        let raises_a_target = reach & board.exactly(WINNING_LEVEL - 1);
        let leaves_a_target = (!targets.only_if(targets.count() == 1)).only_if(targets.any());
        self.builds(from, to) & (raises_a_target | leaves_a_target)
    }

    /// Whether `step`, which may come from another board, is one of them.
    #[inline(always)]
    pub(super) fn contains(&self, step: Step) -> bool {
        let (from, to) = (step.from(), step.to());
        self.board.ours().contains(from)
            && self.board.destinations(from).contains(to)
            && self.builds(from, to).contains(step.build())
    }

    #[inline(always)]
    pub(super) fn is_stuck(&self) -> bool {
        let mut destinations = Cells::NONE;
        for from in self.board.ours() {
            destinations |= self.board.destinations(from);
        }
        destinations.is_empty()
    }

    /// The value at `ply` if there is no safe step.
    #[inline(always)]
    pub(super) fn value_without_any(&self, ply: usize) -> i32 {
        loss_at(if self.is_stuck() { ply } else { ply + 2 })
    }
}
