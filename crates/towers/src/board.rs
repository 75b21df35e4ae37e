//! The rules, on sets of cells.

use crate::{Cell, Cells};

/// Moving onto this level wins.
pub const WINNING_LEVEL: u8 = 3;
/// The last level, on which nobody stands or builds.
pub const DOME: u8 = 4;

/// The levels and the professors as the team to move sees them, without names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board {
    /// `floors[n]` is the cells above level `n`.
    pub(crate) floors: [Cells; DOME as usize],
    pub(crate) ours: Cells,
    pub(crate) theirs: Cells,
}

impl Board {
    /// The cells of the mover's professors.
    #[inline(always)]
    pub const fn ours(&self) -> Cells {
        self.ours
    }

    /// The cells of the other team's professors.
    #[inline(always)]
    pub const fn theirs(&self) -> Cells {
        self.theirs
    }

    /// The cells whose level is `level` or more.
    #[inline(always)]
    pub const fn at_least(&self, level: u8) -> Cells {
        match level {
            0 => Cells::ALL,
            1..=DOME => self.floors[level as usize - 1],
            _ => Cells::NONE,
        }
    }

    /// The cells whose level is `level`.
    #[inline(always)]
    pub fn exactly(&self, level: u8) -> Cells {
        self.at_least(level) - self.at_least(level.saturating_add(1))
    }

    /// The level of `cell`, from 0 to 4.
    #[inline(always)]
    pub fn level(&self, cell: Cell) -> u8 {
        let [one, two, three, four] = self.floors;
        let has = |floor: Cells| u8::from(floor.contains(cell));
        has(one) + has(two) + has(three) + has(four)
    }

    /// The cells with no professor and no dome.
    #[inline(always)]
    pub fn free(&self) -> Cells {
        !(self.ours | self.theirs | self.at_least(DOME))
    }

    /// Whether a professor is still to be placed.
    #[inline(always)]
    pub fn is_placing(&self) -> bool {
        (self.ours | self.theirs).count() < 4
    }

    /// Whether the other team has just won by a climb.
    #[inline(always)]
    pub fn is_lost_to_climb(&self) -> bool {
        (self.theirs & self.at_least(WINNING_LEVEL)).any()
    }

    /// Where the professor on `from`, of either team, can move: next door, and at most one up.
    #[inline(always)]
    pub fn destinations(&self, from: Cell) -> Cells {
        let [one, two, three, _] = self.floors;
        let too_high = two.only_if(!one.contains(from)) | three.only_if(!two.contains(from));
        (from.neighbours() & self.free()) - too_high
    }

    /// Where a professor can build after moving. Never empty, since the cell just left is free.
    #[inline(always)]
    pub fn builds(&self, from: Cell, to: Cell) -> Cells {
        to.neighbours() & (self.free() | from)
    }

    /// The cells of level 3 that the mover can climb onto now.
    #[inline(always)]
    pub fn winning_cells(&self) -> Cells {
        (self.ours & self.at_least(WINNING_LEVEL - 1)).spread() & self.exactly(WINNING_LEVEL)
    }

    /// The same board with the other team to move.
    #[inline(always)]
    pub const fn passed(&self) -> Self {
        Self { floors: self.floors, ours: self.theirs, theirs: self.ours }
    }

    /// The board after the mover places a professor on `cell`, as the other team sees it.
    #[inline(always)]
    pub fn after_placement(&self, cell: Cell) -> Self {
        Self { ours: self.ours | cell, ..*self }.passed()
    }

    /// The board after a move with no build, as the other team sees it.
    #[inline(always)]
    pub fn after_move(&self, from: Cell, to: Cell) -> Self {
        Self { ours: self.ours ^ from ^ to, ..*self }.passed()
    }

    /// The board after a move and a build, as the other team sees it.
    #[inline(always)]
    pub fn after_step(&self, from: Cell, to: Cell, build: Cell) -> Self {
        let [one, two, three, four] = self.floors;
        let floors =
            [one | build, two | (one & build), three | (two & build), four | (three & build)];
        Self { floors, ..self.after_move(from, to) }
    }

    /// The number of legal turns, without listing them.
    #[inline(always)]
    pub fn count_turns(&self) -> u32 {
        if self.is_placing() {
            return self.free().count();
        }
        let mut count = 0;
        for from in self.ours.only_if(!self.is_lost_to_climb()) {
            let destinations = self.destinations(from);
            count += (destinations & self.at_least(WINNING_LEVEL)).count();
            for to in destinations - self.at_least(WINNING_LEVEL) {
                count += self.builds(from, to).count();
            }
        }
        count
    }

    /// The board turned and flipped as [`Cell::transformed`] does.
    pub fn transformed(&self, symmetry: usize) -> Self {
        let map = |cells: Cells| cells.into_iter().map(|cell| cell.transformed(symmetry)).collect();
        Self { floors: self.floors.map(map), ours: map(self.ours), theirs: map(self.theirs) }
    }
}
