//! A position with named professors, and its legal turns.

use std::fmt;

use torre_game::{Ending, Game, Outcome, Side};

use crate::{Board, Cell, Cells, Professor, Setup, Turn, WINNING_LEVEL};

/// A position. `Display` and `FromStr` use `00000/00000/00000/00000/00000 c3,c2 b3,c4 1`.
///
/// Legal turns come by professor, then destination, then build, row by row.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) board: Board,
    /// The cells of CLARO and KARIN, which is all it takes to name everyone.
    pub(crate) seniors: Cells,
    pub(crate) to_move: Side,
}

impl Default for Position {
    /// The empty board, with team 1 to place.
    fn default() -> Self {
        Self { board: Board::default(), seniors: Cells::NONE, to_move: Side::First }
    }
}

impl Position {
    /// The board as the team to move sees it.
    #[inline(always)]
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// The level of `cell`, from 0 to 4.
    #[inline(always)]
    pub fn level(&self, cell: Cell) -> u8 {
        self.board.level(cell)
    }

    /// The cells of a team's professors.
    #[inline(always)]
    pub fn team(&self, team: Side) -> Cells {
        if team == self.to_move { self.board.ours } else { self.board.theirs }
    }

    /// Where `professor` stands, once placed.
    pub fn cell_of(&self, professor: Professor) -> Option<Cell> {
        let rank = if professor.is_senior() { self.seniors } else { !self.seniors };
        (self.team(professor.team()) & rank).first()
    }

    /// Who stands on `cell`.
    pub fn professor_at(&self, cell: Cell) -> Option<Professor> {
        Professor::ALL.into_iter().find(|&professor| self.cell_of(professor) == Some(cell))
    }

    /// Who is placed next; nobody once all four are on the board.
    pub fn professor_to_place(&self) -> Option<Professor> {
        Professor::of(self.to_move).into_iter().find(|&professor| self.cell_of(professor).is_none())
    }

    /// The position in a form that can be edited.
    pub fn setup(&self) -> Setup {
        Setup {
            levels: std::array::from_fn(|index| self.level(Cell(index as u8))),
            professors: Professor::ALL.map(|professor| self.cell_of(professor)),
            to_move: self.to_move,
        }
    }

    /// The number of legal turns, without listing them.
    #[inline(always)]
    pub fn count_turns(&self) -> u32 {
        self.board.count_turns()
    }

    /// Calls `visit` with each legal turn.
    #[inline(always)]
    pub fn for_each_turn(&self, mut visit: impl FnMut(Turn)) {
        if self.board.is_placing() {
            for cell in self.board.free() {
                visit(Turn::Place(cell));
            }
            return;
        }
        for from in self.movers() {
            for to in self.board.destinations(from) {
                if self.board.at_least(WINNING_LEVEL).contains(to) {
                    visit(Turn::Climb { from, to });
                    continue;
                }
                for build in self.board.builds(from, to) {
                    visit(Turn::Step { from, to, build });
                }
            }
        }
    }

    /// The legal turn at `index`, counted from 0, without listing those before it.
    #[inline(always)]
    pub fn nth_turn(&self, mut index: u32) -> Option<Turn> {
        if self.board.is_placing() {
            return self.board.free().into_iter().nth(index as usize).map(Turn::Place);
        }
        for from in self.movers() {
            for to in self.board.destinations(from) {
                let is_climb = self.board.at_least(WINNING_LEVEL).contains(to);
                let builds = self.board.builds(from, to);
                match index.checked_sub(if is_climb { 1 } else { builds.count() }) {
                    Some(rest) => index = rest,
                    None if is_climb => return Some(Turn::Climb { from, to }),
                    None => {
                        let build = builds.into_iter().nth(index as usize)?;
                        return Some(Turn::Step { from, to, build });
                    }
                }
            }
        }
        None
    }

    /// The first legal turn that climbs to level 3, if there is one.
    #[inline(always)]
    pub fn winning_climb(&self) -> Option<Turn> {
        let targets = self.board.winning_cells();
        if targets.is_empty() {
            return None;
        }
        self.movers().find_map(|from| {
            Some(Turn::Climb { from, to: (self.board.destinations(from) & targets).first()? })
        })
    }

    /// The cells of the professors who may move, the team's first professor first.
    #[inline(always)]
    fn movers(&self) -> impl Iterator<Item = Cell> + use<> {
        let ours = self.board.ours.only_if(!self.board.is_lost_to_climb());
        (ours & self.seniors).first().into_iter().chain((ours - self.seniors).first())
    }

    fn place(&mut self, cell: Cell) {
        self.seniors |= Cells::from(cell).only_if((self.board.ours & self.seniors).is_empty());
        self.board = self.board.after_placement(cell);
        self.to_move = !self.to_move;
        // Only a setup that was placed out of order needs a team to go twice.
        let goes_again = if self.board.is_placing() {
            self.professor_to_place().is_none()
        } else {
            self.to_move != Side::First
        };
        if goes_again {
            (self.board, self.to_move) = (self.board.passed(), !self.to_move);
        }
    }
}

impl Game for Position {
    type Move = Turn;

    const NAME: &'static str = "towers";

    #[inline(always)]
    fn side_to_move(&self) -> Side {
        self.to_move
    }

    fn fill_legal_moves(&self, moves: &mut Vec<Turn>) {
        moves.clear();
        self.for_each_turn(|turn| moves.push(turn));
    }

    #[inline(always)]
    fn play(&mut self, turn: Turn) {
        let (board, from, to) = match turn {
            Turn::Place(cell) => return self.place(cell),
            Turn::Climb { from, to } => (self.board.after_move(from, to), from, to),
            Turn::Step { from, to, build } => (self.board.after_step(from, to, build), from, to),
        };
        let seniors = self.seniors ^ (Cells::from(from) | to).only_if(self.seniors.contains(from));
        *self = Self { board, seniors, to_move: !self.to_move };
    }

    #[inline]
    fn outcome(&self, _earlier: &[Self]) -> Option<Outcome> {
        let board = &self.board;
        let is_stuck = || board.ours.into_iter().all(|from| board.destinations(from).is_empty());
        if board.is_lost_to_climb() {
            Some(Outcome::win(!self.to_move, Ending::Climb))
        } else {
            (!board.is_placing() && is_stuck()).then(|| Outcome::win(!self.to_move, Ending::Stuck))
        }
    }

    fn move_text(&self, turn: Turn) -> String {
        turn.to_string()
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
