//! What the inputs of a Towers network stand for.

use torre_towers::{Board, Cell, Cells, DOME, WINNING_LEVEL};

/// The levels that a professor can stand on while the game lasts.
pub(super) const LEVELS: usize = WINNING_LEVEL as usize;
/// What a professor can see on a cell: its level, and a partner or a rival at each of theirs.
const SIGHTS: usize = FIRST_RIVAL + LEVELS;
const FIRST_PARTNER: usize = DOME as usize + 1;
const FIRST_RIVAL: usize = FIRST_PARTNER + LEVELS;
/// Once the board is turned, a professor is at most this far from its top and its left edge.
const MARGIN: usize = Cell::PER_SIDE / 2;
/// The rows, or the columns, that another cell can then be away.
const OFFSETS: usize = MARGIN + Cell::PER_SIDE;
const INPUTS_PER_LEVEL: usize = OFFSETS * OFFSETS * SIGHTS;

/// By the professor's cell and another, the first input for that other cell. It is padded so that
/// a masked index needs no bounds check.
static FIRST_INPUTS: [[u16; 32]; 32] = {
    let mut table = [[0; 32]; 32];
    let mut pair = 0;
    while pair < Cell::COUNT * Cell::COUNT {
        let (own, other) = (pair / Cell::COUNT, pair % Cell::COUNT);
        table[own][other] =
            first_input(Cell::from_index(own).unwrap(), Cell::from_index(other).unwrap()) as u16;
        pair += 1;
    }
    table
};

const fn first_input(own: Cell, other: Cell) -> usize {
    let mut symmetry = 0;
    while !is_home(own.transformed(symmetry)) {
        symmetry += 1;
    }
    let (home, other) = (own.transformed(symmetry), other.transformed(symmetry));
    let (row, col) = (MARGIN + other.row() - home.row(), MARGIN + other.col() - home.col());
    // What is on a professor's own cell is no news, so its inputs tell which cell it is.
    let which =
        if home.index() == other.index() { home.row() * (MARGIN + 1) + home.col() } else { 0 };
    (row * OFFSETS + col) * SIGHTS + which
}

/// Whether `cell` is one of the six that stand for all their mirror images.
const fn is_home(cell: Cell) -> bool {
    cell.row() <= cell.col() && cell.col() <= MARGIN
}

/// The layout of the `Ensemble`'s networks for Towers.
///
/// Each professor sees the board from its own cell and level, so that a pattern learnt in one place
/// is known in all. The one head judges a professor of each team, and its two scores are added.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TowersLayout;

impl TowersLayout {
    /// The layout's name in the network file.
    pub const NAME: &str = "towers";
    /// The number of inputs.
    pub const INPUTS: usize = LEVELS * INPUTS_PER_LEVEL;
    /// The inputs that are active for a professor: one for each cell and each other professor.
    pub const ACTIVE: usize = Cell::COUNT + 3;

    /// The active inputs of the mover's professors, then of the other team's. None while one is
    /// still to be placed.
    pub fn views(board: &Board) -> Option<[[u16; Self::ACTIVE]; 4]> {
        let posts = Post::all(board)?;
        let mut views = [[0; Self::ACTIVE]; 4];
        for (professor, view) in views.iter_mut().enumerate() {
            let company = Post::company(&posts, professor).map(|input| input as u16);
            view[Cell::COUNT..].copy_from_slice(&company);
        }
        for cell in Cells::ALL {
            let level = board.level(cell).into();
            for (view, post) in views.iter_mut().zip(posts) {
                let level = if cell == post.cell { 0 } else { level };
                view[cell.index()] = post.terrain(cell, level) as u16;
            }
        }
        Some(views)
    }
}

/// Where a professor stands.
#[derive(Clone, Copy)]
pub(super) struct Post {
    pub(super) cell: Cell,
    pub(super) level: usize,
}

impl Post {
    /// The mover's two, then the other team's. A winner counts as still being on level 2.
    #[inline(always)]
    pub(super) fn all(board: &Board) -> Option<[Self; 4]> {
        let post = |cell| {
            let is_above = |level| usize::from(board.at_least(level).contains(cell));
            Self { cell, level: is_above(1) + is_above(2) }
        };
        let (ours, theirs) = (board.ours(), board.theirs());
        let posts =
            [post(ours.first()?), post(ours.last()?), post(theirs.first()?), post(theirs.last()?)];
        (!board.is_placing()).then_some(posts)
    }

    /// The input for `cell` being of `level`. The professor's own cell always counts as level 0.
    #[inline(always)]
    pub(super) fn terrain(self, cell: Cell, level: usize) -> usize {
        self.input(cell, level)
    }

    /// The inputs by which one of the four sees its partner and its rivals.
    #[inline(always)]
    pub(super) fn company(posts: &[Self; 4], professor: usize) -> [usize; 3] {
        let sees = |other: Self, first| posts[professor].input(other.cell, first + other.level);
        [
            sees(posts[professor ^ 1], FIRST_PARTNER),
            sees(posts[professor ^ 2], FIRST_RIVAL),
            sees(posts[professor ^ 3], FIRST_RIVAL),
        ]
    }

    #[inline(always)]
    fn input(self, cell: Cell, sight: usize) -> usize {
        let first = FIRST_INPUTS[self.cell.index() % 32][cell.index() % 32];
        self.level * INPUTS_PER_LEVEL + usize::from(first) + sight
    }
}

#[cfg(test)]
mod tests {
    use torre_towers::Position;

    use super::*;

    fn sorted_views(board: &Board) -> Vec<[u16; TowersLayout::ACTIVE]> {
        let mut views = TowersLayout::views(board).unwrap();
        for view in &mut views {
            view.sort_unstable();
        }
        views.chunks_mut(2).for_each(<[_]>::sort_unstable);
        views.to_vec()
    }

    #[test]
    fn professors_off_the_axes_see_all_eight_images_alike() {
        let position: Position = "12041/00211/01400/23010/01102 b5,e4 a2,d1 1".parse().unwrap();
        let board = position.board();
        for symmetry in 0..Cell::SYMMETRIES {
            assert_eq!(sorted_views(&board.transformed(symmetry)), sorted_views(board));
        }
        assert_ne!(sorted_views(&board.passed()), sorted_views(board));
    }

    #[test]
    fn a_professor_has_a_different_input_for_each_thing_that_it_can_see() {
        let mut own_inputs = std::collections::BTreeSet::new();
        for cell in Cells::ALL {
            let post = Post { cell, level: LEVELS - 1 };
            let others = (!Cells::from(cell)).into_iter();
            let sights =
                others.flat_map(|other| (0..SIGHTS).map(move |sight| post.input(other, sight)));
            let inputs: std::collections::BTreeSet<_> =
                sights.chain([post.terrain(cell, 0)]).collect();
            assert_eq!(inputs.len(), (Cell::COUNT - 1) * SIGHTS + 1);
            assert!(inputs.last() < Some(&TowersLayout::INPUTS));
            own_inputs.insert(post.terrain(cell, 0));
        }
        assert_eq!(own_inputs.len(), 6);
    }
}
