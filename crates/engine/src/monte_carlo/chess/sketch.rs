//! The board of an imaginary game, on which check is ignored and kings are captured.

use torre_chess::movement::Movement;
use torre_chess::{Bitboard, Board, Color, Move, Position, Role, Square};

use super::choices::{Choices, Fill, Origin};
use crate::monte_carlo::playout::Dice;

/// By role, whatever the essence. The king's is finite so that means stay meaningful.
pub(super) const VALUES: [i32; 6] = [1, 3, 3, 5, 9, 50];

/// What the rules allow Classic pawns.
#[derive(Clone, Copy)]
pub(super) struct PawnRules {
    pub(super) has_double_step: bool,
    /// Whether each side's pawns can be taken in passing after a double step.
    pub(super) grants_en_passant: [bool; 2],
}

/// Only what a playout needs of a [`Board`], from the mover's side.
#[derive(Clone, Copy)]
pub(super) struct Sketch {
    roles: [Bitboard; 6],
    ours: Bitboard,
    theirs: Bitboard,
    /// The square on which a pawn can be taken in passing, if there is one.
    skipped: Bitboard,
    turn: Color,
    rules: PawnRules,
}

impl Sketch {
    /// The board after the legal move `mv`.
    pub(super) fn after(position: &Position, mv: Move, rules: PawnRules) -> Self {
        let before: &Board = position.board();
        let mut board = *before;
        position.variant().mover().play(before, mv, &mut board);
        // A real board forgets the skipped square when the only taker is pinned.
        let may_be_passed = before.moved_piece(mv).role() == Role::Pawn
            && rules.grants_en_passant[before.turn().index()];
        Self {
            roles: Role::ALL.map(|role| board.by_role(role)),
            ours: board.by_color(board.turn()),
            theirs: board.by_color(before.turn()),
            skipped: skipped_by(mv.from().bit(), mv.to().bit()).when(may_be_passed),
            turn: board.turn(),
            rules,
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
        let mut fill = Fill::default();
        self.add_pawns(movement, choices, &mut fill);
        self.add_pieces(movement, Role::Knight, choices, &mut fill);
        self.add_pieces(movement, Role::Bishop, choices, &mut fill);
        self.add_pieces(movement, Role::Rook, choices, &mut fill);
        self.add_pieces(movement, Role::Queen, choices, &mut fill);
        self.add_pieces(movement, Role::King, choices, &mut fill);
        let king = self.roles[Role::King.index()] & self.theirs;
        if (fill.reach & king).any() {
            fill = choices.narrowed(fill, king);
        }
        if fill.moves == 0 {
            self.skipped = Bitboard::EMPTY;
        } else {
            let (from, to) = choices.nth(fill, dice.below(fill.moves));
            self.play(movement, from, to.bit());
        }
        (self.ours, self.theirs, self.turn) = (self.theirs, self.ours, !self.turn);
    }

    #[inline(always)]
    fn add_pawns<M: Movement>(&self, movement: &M, choices: &mut Choices, fill: &mut Fill) {
        if M::IS_CLASSIC {
            return self.add_classic_pawns(choices, fill);
        }
        for from in self.roles[Role::Pawn.index()] & self.ours {
            let targets = movement.targets(self.turn, Role::Pawn, from, self.ours, self.theirs);
            choices.add(fill, Origin::at(from), targets | self.in_passing(movement, from));
        }
    }

    /// All pawns shift at once, so they make four groups however many they are.
    #[inline(always)]
    fn add_classic_pawns(&self, choices: &mut Choices, fill: &mut Fill) {
        let (us, step) = (self.turn, 8 * self.turn.sign());
        let (empty, prey) = (!(self.ours | self.theirs), self.theirs | self.skipped);
        let ahead = (self.roles[Role::Pawn.index()] & self.ours).forward(us);
        let halfway = (ahead & empty & Bitboard::rank(us, 2)).when(self.rules.has_double_step);
        choices.add(fill, Origin::behind(step), ahead & empty);
        choices.add(fill, Origin::behind(2 * step), halfway.forward(us) & empty);
        choices.add(fill, Origin::behind(step + 1), ahead.east() & prey);
        choices.add(fill, Origin::behind(step - 1), ahead.west() & prey);
    }

    #[inline(always)]
    fn add_pieces(
        &self,
        movement: &impl Movement,
        role: Role,
        choices: &mut Choices,
        fill: &mut Fill,
    ) {
        for from in self.roles[role.index()] & self.ours {
            let targets = movement.targets(self.turn, role, from, self.ours, self.theirs);
            choices.add(fill, Origin::at(from), targets);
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
        self.skipped =
            skipped_by(from, to).when(is_pawn & self.rules.grants_en_passant[us.index()]);
    }
}

/// The square between `from` and `to`, if they are two apart on a file.
#[inline(always)]
fn skipped_by(from: Bitboard, to: Bitboard) -> Bitboard {
    (from | to).forward(Color::White) & (from | to).forward(Color::Black)
}
