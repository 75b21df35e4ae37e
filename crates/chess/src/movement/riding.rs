//! The movement of pieces with any mobility rows at all.

use super::Movement;
use super::exchange::Values;
use super::sealed::{Geometry, PawnSteps};
use crate::{Armies, Bitboard, Board, Color, Mobility, Role, Rules, Square};

/// A row of several squares. Its step is constant, so their numbers only rise or only fall.
#[derive(Clone, Copy)]
struct Ride {
    squares: Bitboard,
    ascends: bool,
}

impl Ride {
    /// The squares up to and with the first of `stops`.
    fn until(self, stops: Bitboard) -> Bitboard {
        let stops = self.squares & stops;
        match (stops.is_empty(), self.ascends) {
            (true, _) => self.squares,
            (_, true) => self.squares & Bitboard(u64::MAX >> (63 - stops.lowest().index())),
            (_, false) => self.squares & Bitboard(u64::MAX << stops.highest().index()),
        }
    }
}

/// All the rows of one kind for one piece on one square.
#[derive(Clone, Default)]
struct Reach {
    leaps: Bitboard,
    rides: Vec<Ride>,
}

impl Reach {
    fn new<'a>(rows: impl Iterator<Item = &'a Mobility>, color: Color, from: Square) -> Self {
        let mut reach = Self::default();
        for row in rows {
            let squares: Bitboard = row.squares(color, from).collect();
            if squares.has_several() {
                let ascends = row.squares(color, from).next() == Some(squares.lowest());
                reach.rides.push(Ride { squares, ascends });
            } else {
                reach.leaps |= squares;
            }
        }
        reach
    }

    fn squares(&self, occupied: Bitboard) -> Bitboard {
        self.rides.iter().fold(self.leaps, |all, ride| all | ride.until(occupied))
    }

    /// The squares passed on each way to `target`.
    fn paths_to(&self, target: Square) -> impl Iterator<Item = Bitboard> {
        let rides = self.rides.iter().filter(move |ride| ride.squares.contains(target));
        let leap = self.leaps.contains(target).then_some(Bitboard::EMPTY);
        rides.map(move |ride| ride.until(target.bit()) ^ target.bit()).chain(leap)
    }
}

#[derive(Clone, Default)]
struct Cell {
    moves: Reach,
    attacks: Reach,
    /// The squares from which such a piece would attack this one on an empty board.
    sources: Bitboard,
}

pub(super) struct Riding {
    /// By colour, role and square.
    cells: Vec<Cell>,
    rules: Rules,
    has_classic_pawns: [bool; 2],
    values: Values,
}

impl Riding {
    pub(super) fn new(rules: Rules, armies: &Armies) -> Self {
        let mut riding = Self {
            cells: vec![Cell::default(); 2 * 6 * 64],
            rules,
            has_classic_pawns: Color::ALL
                .map(|color| armies.essence(color, Role::Pawn).is_classic()),
            values: Values::new(armies),
        };
        for color in Color::ALL {
            for role in Role::ALL {
                for from in Bitboard::ALL {
                    riding.add(color, role, from, armies.essence(color, role).mobility(role));
                }
            }
        }
        riding
    }

    fn add(&mut self, color: Color, role: Role, from: Square, rows: &[Mobility]) {
        let has_double_step = role == Role::Pawn
            && self.rules.has_double_step()
            && self.has_classic_pawns[color.index()]
            && Bitboard::rank(color, 1).contains(from);
        let rows = rows.iter().chain(has_double_step.then_some(&Mobility::DOUBLE_STEP));
        let cell = &mut self.cells[place(color, role, from)];
        cell.moves = Reach::new(rows.clone().filter(|row| row.kind.moves()), color, from);
        cell.attacks = Reach::new(rows.filter(|row| row.kind.attacks()), color, from);
        for to in cell.attacks.squares(Bitboard::EMPTY) {
            self.cells[place(color, role, to)].sources |= from.bit();
        }
    }

    fn cell(&self, color: Color, role: Role, square: Square) -> &Cell {
        &self.cells[place(color, role, square)]
    }

    /// Calls `visit` with each of `color`'s pieces that would attack `square` on an empty board,
    /// and each path by which it would.
    fn each_path(
        &self,
        board: &Board,
        square: Square,
        color: Color,
        mut visit: impl FnMut(Square, Bitboard),
    ) {
        for role in Role::ALL {
            for from in self.cell(color, role, square).sources & board.pieces(color, role) {
                for path in self.cell(color, role, from).attacks.paths_to(square) {
                    visit(from, path);
                }
            }
        }
    }
}

fn place(color: Color, role: Role, square: Square) -> usize {
    (color.index() * 6 + role.index()) * 64 + square.index()
}

impl Movement for Riding {
    const IS_CLASSIC: bool = false;

    #[inline(always)]
    fn run<R>(&self, work: impl FnOnce() -> R) -> R {
        work()
    }

    fn attacks(&self, color: Color, role: Role, from: Square, occupied: Bitboard) -> Bitboard {
        self.cell(color, role, from).attacks.squares(occupied)
    }

    fn sources(&self, color: Color, role: Role, to: Square, occupied: Bitboard) -> Bitboard {
        let sources = self.cell(color, role, to).sources.into_iter();
        sources.filter(|&from| self.attacks(color, role, from, occupied).contains(to)).collect()
    }

    fn pawn_attacks(&self, color: Color, pawns: Bitboard, occupied: Bitboard) -> Bitboard {
        let each = pawns.into_iter().map(|from| self.attacks(color, Role::Pawn, from, occupied));
        each.fold(Bitboard::EMPTY, |all, attacks| all | attacks)
    }

    fn targets(
        &self,
        color: Color,
        role: Role,
        from: Square,
        friends: Bitboard,
        enemies: Bitboard,
    ) -> Bitboard {
        let (cell, occupied) = (self.cell(color, role, from), friends | enemies);
        cell.moves.squares(occupied) & !occupied | cell.attacks.squares(occupied) & enemies
    }

    fn attackers(
        &self,
        board: &Board,
        square: Square,
        color: Color,
        occupied: Bitboard,
    ) -> Bitboard {
        let mut attackers = Bitboard::EMPTY;
        self.each_path(board, square, color, |from, path| {
            attackers |= from.bit().when((path & occupied).is_empty());
        });
        attackers & occupied
    }
}

impl Geometry for Riding {
    fn rules(&self) -> Rules {
        self.rules
    }

    fn grants_en_passant(&self, color: Color) -> bool {
        self.rules.has_en_passant() && self.has_classic_pawns[color.index()]
    }

    #[inline(always)]
    fn pawn_steps(&self, _: Color) -> Option<PawnSteps> {
        None
    }

    fn checks_and_pins(&self, board: &Board) -> (Bitboard, Bitboard) {
        let us = board.turn();
        let (mut checkers, mut pinned) = (Bitboard::EMPTY, Bitboard::EMPTY);
        self.each_path(board, board.king(us), !us, |from, path| {
            let screen = path & board.occupied();
            checkers |= from.bit().when(screen.is_empty());
            pinned |= screen.when(!screen.has_several());
        });
        (checkers, pinned & board.by_color(us))
    }

    fn blocks(&self, board: &Board, from: Square, king: Square, occupied: Bitboard) -> Bitboard {
        let Some(piece) = board.piece_at(from) else { return Bitboard::ALL };
        // A piece can attack one square in several ways, and a blocker must close them all.
        let paths = self.cell(piece.color(), piece.role(), from).attacks.paths_to(king);
        paths
            .filter(|&path| (path & occupied).is_empty())
            .fold(Bitboard::ALL, |all, path| all & path)
    }

    fn value(&self, color: Color, role: Role) -> i32 {
        self.values.of(color, role)
    }

    fn roles_by_value(&self, color: Color) -> [Role; 5] {
        self.values.order(color)
    }
}
