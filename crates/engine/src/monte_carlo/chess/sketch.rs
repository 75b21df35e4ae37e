//! The board of an imaginary game, on which check is ignored and kings are captured.

use torre_chess::movement::Movement;
use torre_chess::{Bitboard, Board, Color, Move, Position, Role, Square};

use crate::monte_carlo::playout::Dice;

/// By role, whatever the essence. The king's is finite so that means stay meaningful.
pub(super) const VALUES: [i32; 6] = [1, 3, 3, 5, 9, 50];
/// No side has more pieces than the board has squares.
const MOST_PIECES: usize = 64;

/// Only what a playout needs of a [`Board`], from the mover's side.
#[derive(Clone, Copy)]
pub(super) struct Sketch {
    roles: [Bitboard; 6],
    ours: Bitboard,
    theirs: Bitboard,
    /// The square on which a pawn can be taken in passing, if there is one.
    skipped: Bitboard,
    turn: Color,
    grants_en_passant: [bool; 2],
}

impl Sketch {
    /// The board after the legal move `mv`.
    pub(super) fn after(position: &Position, mv: Move, grants_en_passant: [bool; 2]) -> Self {
        let before: &Board = position.board();
        let mut board = *before;
        position.variant().mover().play(before, mv, &mut board);
        // A real board forgets the skipped square when the only taker is pinned.
        let may_be_passed =
            before.moved_piece(mv).role() == Role::Pawn && grants_en_passant[before.turn().index()];
        Self {
            roles: Role::ALL.map(|role| board.by_role(role)),
            ours: board.by_color(board.turn()),
            theirs: board.by_color(before.turn()),
            skipped: skipped_by(mv.from().bit(), mv.to().bit()).when(may_be_passed),
            turn: board.turn(),
            grants_en_passant,
        }
    }

    /// `color`'s material minus the other side's.
    #[inline(always)]
    pub(super) fn material(&self, color: Color) -> i32 {
        let mut lead = 0;
        for (pieces, value) in self.roles.into_iter().zip(VALUES) {
            let count = |side: Bitboard| (pieces & side).count() as i32;
            lead += value * (count(self.ours) - count(self.theirs));
        }
        if color == self.turn { lead } else { -lead }
    }

    /// Captures the king if that can be done, else makes any move, else passes.
    #[inline(always)]
    pub(super) fn play_at_random(
        &mut self,
        movement: &impl Movement,
        choices: &mut Choices,
        dice: &mut Dice,
    ) {
        let mut tally = Tally::default();
        self.add_pawns(movement, choices, &mut tally);
        self.add_officers(movement, Role::Knight, choices, &mut tally);
        self.add_officers(movement, Role::Bishop, choices, &mut tally);
        self.add_officers(movement, Role::Rook, choices, &mut tally);
        self.add_officers(movement, Role::Queen, choices, &mut tally);
        self.add_officers(movement, Role::King, choices, &mut tally);
        let king = self.roles[Role::King.index()] & self.theirs;
        if (tally.reach & king).any() {
            tally = choices.narrowed(tally, king);
        }
        if tally.moves == 0 {
            self.skipped = Bitboard::EMPTY;
        } else {
            let (from, to) = choices.nth(tally, dice.below(tally.moves));
            self.play(movement, from, to.bit());
        }
        (self.ours, self.theirs, self.turn) = (self.theirs, self.ours, !self.turn);
    }

    #[inline(always)]
    fn add_pawns(&self, movement: &impl Movement, choices: &mut Choices, tally: &mut Tally) {
        for from in self.roles[Role::Pawn.index()] & self.ours {
            let targets = movement.targets(self.turn, Role::Pawn, from, self.ours, self.theirs);
            choices.add(tally, from, targets | self.in_passing(movement, from));
        }
    }

    #[inline(always)]
    fn add_officers(
        &self,
        movement: &impl Movement,
        role: Role,
        choices: &mut Choices,
        tally: &mut Tally,
    ) {
        for from in self.roles[role.index()] & self.ours {
            let targets = movement.targets(self.turn, role, from, self.ours, self.theirs);
            choices.add(tally, from, targets);
        }
    }

    /// The skipped square, if a pawn on `from` attacks it.
    #[inline(always)]
    fn in_passing(&self, movement: &impl Movement, from: Square) -> Bitboard {
        movement.attacks(self.turn, Role::Pawn, from, self.ours | self.theirs) & self.skipped
    }

    #[inline(always)]
    fn play(&mut self, movement: &impl Movement, origin: Square, to: Bitboard) {
        let (us, from) = (self.turn, origin.bit());
        let is_pawn = (self.roles[Role::Pawn.index()] & from).any();
        let mut taken = to;
        if (to & self.skipped).when(is_pawn).any() {
            taken |= self.in_passing(movement, origin).forward(!us);
        }
        for pieces in &mut self.roles {
            *pieces = *pieces & !(taken | from) | to.when((*pieces & from).any());
        }
        let promoted = (to & Bitboard::rank(us, 7)).when(is_pawn);
        self.roles[Role::Pawn.index()] ^= promoted;
        self.roles[Role::Queen.index()] ^= promoted;
        self.ours ^= from | to;
        self.theirs &= !taken;
        self.skipped = skipped_by(from, to).when(is_pawn & self.grants_en_passant[us.index()]);
    }
}

/// The square between `from` and `to`, if they are two apart on a file.
#[inline(always)]
fn skipped_by(from: Bitboard, to: Bitboard) -> Bitboard {
    (from | to).forward(Color::White) & (from | to).forward(Color::Black)
}

/// The mover's moves, a piece at a time. They are numbered, but never listed.
pub(super) struct Choices {
    origins: [Square; MOST_PIECES],
    targets: [Bitboard; MOST_PIECES],
    /// The number of each piece's first move.
    firsts: [u32; MOST_PIECES],
}

/// How much of the [`Choices`] is filled. It is kept apart so that it can live in registers.
#[derive(Clone, Copy, Default)]
struct Tally {
    pieces: usize,
    moves: u32,
    reach: Bitboard,
}

impl Default for Choices {
    #[inline(always)]
    fn default() -> Self {
        Self {
            origins: [Square::from_index(0); MOST_PIECES],
            targets: [Bitboard::EMPTY; MOST_PIECES],
            firsts: [0; MOST_PIECES],
        }
    }
}

impl Choices {
    #[inline(always)]
    fn add(&mut self, tally: &mut Tally, from: Square, targets: Bitboard) {
        let slot = tally.pieces % MOST_PIECES;
        (self.origins[slot], self.targets[slot], self.firsts[slot]) = (from, targets, tally.moves);
        tally.pieces += 1;
        tally.moves += targets.count() as u32;
        tally.reach |= targets;
    }

    /// Keeps only the moves onto `goal`.
    #[inline(always)]
    fn narrowed(&mut self, old: Tally, goal: Bitboard) -> Tally {
        let mut tally = Tally::default();
        for slot in 0..old.pieces.min(MOST_PIECES) {
            self.add(&mut tally, self.origins[slot], self.targets[slot] & goal);
        }
        tally
    }

    /// The move with this number. Both searches halve a range with no branch on `number`, which
    /// the CPU could never predict.
    #[inline(always)]
    fn nth(&self, tally: Tally, number: u32) -> (Square, Square) {
        let (mut slot, mut width) = (0, tally.pieces);
        while width > 1 {
            let middle = (slot + width / 2) % MOST_PIECES;
            slot = std::hint::select_unpredictable(self.firsts[middle] <= number, middle, slot);
            width -= width / 2;
        }
        (self.origins[slot], nth_square(self.targets[slot], number - self.firsts[slot]))
    }
}

/// The square of `squares` that has `number` of them below it.
#[inline(always)]
fn nth_square(squares: Bitboard, number: u32) -> Square {
    let mut index = 0;
    for width in [32, 16, 8, 4, 2, 1] {
        let below = (squares.0 & ((1 << (index + width)) - 1)).count_ones();
        index += std::hint::select_unpredictable(below <= number, width, 0);
    }
    Square::from_index(index)
}
