//! The movement of pieces that slide as in orthodox chess, with or without further leaps.

use torre_cpu::Isa;

use super::Movement;
use super::exchange::Values;
use super::lines::{DIAGONALS, KNIGHT, STRAIGHTS, between, king_steps};
use super::sealed::{Geometry, PawnSteps};
use super::sliders::Sliders;
use crate::{Armies, Bitboard, Board, Color, Mobility, Role, Rules, Square};

/// The part of an army that does not slide.
pub(super) trait Leaps: Send + Sync + 'static {
    const ARE_CLASSIC: bool;

    /// Where a knight, bishop or rook on `from` leaps to.
    fn from(&self, color: Color, role: Role, from: Square) -> Bitboard;

    /// Where a knight, bishop or rook leaps to `to` from. Forward leaps make the two differ.
    fn to(&self, color: Color, role: Role, to: Square) -> Bitboard;

    /// The pawns' moves, without the Classic double step.
    fn pawn_steps(&self, color: Color) -> PawnSteps;

    fn has_classic_pawns(&self, color: Color) -> bool;

    fn values(&self) -> &Values;
}

/// Orthodox armies. Everything here is a constant, so the code for other leaps compiles away.
pub(super) struct NoLeaps;

impl Leaps for NoLeaps {
    const ARE_CLASSIC: bool = true;

    #[inline(always)]
    fn from(&self, _: Color, role: Role, from: Square) -> Bitboard {
        KNIGHT[from.index()].when(role == Role::Knight)
    }

    #[inline(always)]
    fn to(&self, color: Color, role: Role, to: Square) -> Bitboard {
        self.from(color, role, to)
    }

    #[inline(always)]
    fn pawn_steps(&self, _: Color) -> PawnSteps {
        PawnSteps { double_from: Bitboard::EMPTY, sidles: false, retreats: false }
    }

    #[inline(always)]
    fn has_classic_pawns(&self, _: Color) -> bool {
        true
    }

    #[inline(always)]
    fn values(&self) -> &Values {
        &Values::CLASSIC
    }
}

/// Built-in essences, read from their mobility rows.
pub(super) struct TableLeaps {
    /// By colour, square and role.
    from: [[[Bitboard; 4]; 64]; 2],
    to: [[[Bitboard; 4]; 64]; 2],
    pawn_steps: [PawnSteps; 2],
    has_classic_pawns: [bool; 2],
    values: Values,
}

impl TableLeaps {
    pub(super) fn new(armies: &Armies) -> Self {
        let rows = |color, role| armies.essence(color, role).mobility(role).iter();
        let pawn_steps = Color::ALL.map(|color| PawnSteps::of(armies.essence(color, Role::Pawn)));
        let mut leaps = Self {
            from: [[[Bitboard::EMPTY; 4]; 64]; 2],
            to: [[[Bitboard::EMPTY; 4]; 64]; 2],
            pawn_steps,
            has_classic_pawns: Color::ALL
                .map(|color| armies.essence(color, Role::Pawn).is_classic()),
            values: Values::new(armies),
        };
        for color in Color::ALL {
            for role in [Role::Knight, Role::Bishop, Role::Rook] {
                for row in rows(color, role).filter(|row| row.is_leap()) {
                    leaps.add(color, role, *row);
                }
            }
        }
        leaps
    }

    fn add(&mut self, color: Color, role: Role, row: Mobility) {
        for from in Bitboard::ALL {
            for to in row.squares(color, from) {
                self.from[color.index()][from.index()][role.index()] |= to.bit();
                self.to[color.index()][to.index()][role.index()] |= from.bit();
            }
        }
    }
}

impl Leaps for TableLeaps {
    const ARE_CLASSIC: bool = false;

    #[inline(always)]
    fn from(&self, color: Color, role: Role, from: Square) -> Bitboard {
        self.from[color.index()][from.index()][role.index()]
    }

    #[inline(always)]
    fn to(&self, color: Color, role: Role, to: Square) -> Bitboard {
        self.to[color.index()][to.index()][role.index()]
    }

    #[inline(always)]
    fn pawn_steps(&self, color: Color) -> PawnSteps {
        self.pawn_steps[color.index()]
    }

    #[inline(always)]
    fn has_classic_pawns(&self, color: Color) -> bool {
        self.has_classic_pawns[color.index()]
    }

    #[inline(always)]
    fn values(&self) -> &Values {
        &self.values
    }
}

pub(super) struct Leaping<I, L> {
    sliders: Sliders<I>,
    leaps: L,
    rules: Rules,
    double_from: [Bitboard; 2],
}

impl<I: Isa, L: Leaps> Leaping<I, L> {
    pub(super) fn new(isa: I, rules: Rules, leaps: L) -> Self {
        let double_from = Color::ALL.map(|color| {
            let has_double_step = rules.has_double_step() && leaps.has_classic_pawns(color);
            leaps.pawn_steps(color).double_from | Bitboard::rank(color, 1).when(has_double_step)
        });
        Self { sliders: Sliders::new(isa), leaps, rules, double_from }
    }

    #[inline(always)]
    fn steps(&self, color: Color) -> PawnSteps {
        PawnSteps { double_from: self.double_from[color.index()], ..self.leaps.pawn_steps(color) }
    }

    /// The pawns, knights, bishops and rooks of either side that stand where one of `color`'s
    /// would attack `square` without sliding.
    #[inline(always)]
    fn leapers(&self, board: &Board, square: Square, color: Color) -> Bitboard {
        let leaping = |role| self.leaps.to(color, role, square) & board.by_role(role);
        self.steps(color).diagonals(!color, square.bit()) & board.by_role(Role::Pawn)
            | leaping(Role::Knight)
            | leaping(Role::Bishop)
            | leaping(Role::Rook)
    }

    #[inline(always)]
    fn quiet_pawn_targets(&self, color: Color, pawn: Bitboard, empty: Bitboard) -> Bitboard {
        let steps = self.steps(color);
        let skipped = (pawn & steps.double_from).forward(color) & empty;
        let sidled = pawn.sideways().when(steps.sidles);
        ((pawn | skipped | sidled).forward(color) | pawn.forward(!color).when(steps.retreats))
            & empty
    }
}

impl<I: Isa, L: Leaps> Movement for Leaping<I, L> {
    const IS_CLASSIC: bool = L::ARE_CLASSIC;

    #[inline(always)]
    fn run<R>(&self, work: impl FnOnce() -> R) -> R {
        self.sliders.isa.run(work)
    }

    #[inline(always)]
    fn attacks(&self, color: Color, role: Role, from: Square, occupied: Bitboard) -> Bitboard {
        match role {
            Role::Pawn => self.steps(color).diagonals(color, from.bit()),
            Role::Knight => self.leaps.from(color, role, from),
            Role::Bishop => {
                self.sliders.bishop(from, occupied) | self.leaps.from(color, role, from)
            }
            Role::Rook => self.sliders.rook(from, occupied) | self.leaps.from(color, role, from),
            Role::Queen => self.sliders.bishop(from, occupied) | self.sliders.rook(from, occupied),
            Role::King => king_steps(from),
        }
    }

    #[inline(always)]
    fn sources(&self, color: Color, role: Role, to: Square, occupied: Bitboard) -> Bitboard {
        match role {
            Role::Pawn => self.steps(color).diagonals(!color, to.bit()),
            Role::Knight => self.leaps.to(color, role, to),
            Role::Bishop => self.sliders.bishop(to, occupied) | self.leaps.to(color, role, to),
            Role::Rook => self.sliders.rook(to, occupied) | self.leaps.to(color, role, to),
            Role::Queen | Role::King => self.attacks(color, role, to, occupied),
        }
    }

    #[inline(always)]
    fn pawn_attacks(&self, color: Color, pawns: Bitboard, _: Bitboard) -> Bitboard {
        self.steps(color).diagonals(color, pawns)
    }

    #[inline(always)]
    fn targets(
        &self,
        color: Color,
        role: Role,
        from: Square,
        friends: Bitboard,
        enemies: Bitboard,
    ) -> Bitboard {
        let occupied = friends | enemies;
        let attacks = self.attacks(color, role, from, occupied);
        match role {
            Role::Pawn => attacks & enemies | self.quiet_pawn_targets(color, from.bit(), !occupied),
            _ => attacks & !friends,
        }
    }

    #[inline(always)]
    fn attackers(
        &self,
        board: &Board,
        square: Square,
        color: Color,
        occupied: Bitboard,
    ) -> Bitboard {
        let queens = board.by_role(Role::Queen);
        let attackers = self.leapers(board, square, color)
            | king_steps(square) & board.by_role(Role::King)
            | self.sliders.bishop(square, occupied) & (board.by_role(Role::Bishop) | queens)
            | self.sliders.rook(square, occupied) & (board.by_role(Role::Rook) | queens);
        attackers & board.by_color(color) & occupied
    }
}

impl<I: Isa, L: Leaps> Geometry for Leaping<I, L> {
    #[inline(always)]
    fn rules(&self) -> Rules {
        self.rules
    }

    #[inline(always)]
    fn grants_en_passant(&self, color: Color) -> bool {
        self.rules.has_en_passant() && self.leaps.has_classic_pawns(color)
    }

    #[inline(always)]
    fn pawn_steps(&self, color: Color) -> Option<PawnSteps> {
        Some(self.steps(color))
    }

    #[inline(always)]
    fn checks_and_pins(&self, board: &Board) -> (Bitboard, Bitboard) {
        let us = board.turn();
        let (king, enemies) = (board.king(us), board.by_color(!us));
        let queens = board.by_role(Role::Queen);
        let aligned = DIAGONALS[king.index()] & (board.by_role(Role::Bishop) | queens)
            | STRAIGHTS[king.index()] & (board.by_role(Role::Rook) | queens);
        let mut checkers = self.leapers(board, king, !us) & enemies;
        let mut pinned = Bitboard::EMPTY;
        for slider in aligned & enemies {
            let screen = between(king, slider) & board.occupied();
            checkers |= slider.bit().when(screen.is_empty());
            pinned |= screen.when(!screen.has_several());
        }
        (checkers, pinned & !enemies)
    }

    #[inline(always)]
    fn blocks(&self, board: &Board, from: Square, king: Square, _: Bitboard) -> Bitboard {
        // A Red knight checks along a line, but leaps.
        between(king, from).when(L::ARE_CLASSIC || !board.by_role(Role::Knight).contains(from))
    }

    #[inline(always)]
    fn value(&self, color: Color, role: Role) -> i32 {
        self.leaps.values().of(color, role)
    }

    #[inline(always)]
    fn roles_by_value(&self, color: Color) -> [Role; 5] {
        self.leaps.values().order(color)
    }
}
