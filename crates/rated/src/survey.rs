//! What attacks what: the things that a player takes in at a glance.

use torre_chess::movement::{Movement, MovementTask};
use torre_chess::{Bitboard, Board, Color, Role, Square, Variant};

/// The pawns that each role is worth.
const WORTH: [i32; 6] = [1, 3, 3, 5, 9, 0];
/// How many values [`class`] has: nothing, a pawn, a minor piece, a rook, a queen, the king.
pub(crate) const CLASSES: usize = 6;

pub(crate) fn class(role: Option<Role>) -> usize {
    role.map_or(0, |role| [1, 2, 2, 3, 4, 5][role.index()])
}

/// The class of the dearest piece on `squares`.
pub(crate) fn dearest(board: &Board, squares: Bitboard) -> usize {
    class(Role::ALL.into_iter().rfind(|&role| (board.by_role(role) & squares).any()))
}

/// The pawns by which `side` is ahead.
pub(crate) fn material_lead(board: &Board, side: Color) -> i32 {
    let count = |color, role| board.pieces(color, role).count() as i32;
    let lead = |role: Role| WORTH[role.index()] * (count(side, role) - count(!side, role));
    Role::ALL.into_iter().map(lead).sum()
}

/// The attacks of orthodox pieces, found the fastest way that this CPU has.
pub(crate) struct Geometry(Box<dyn Fn(Color, Role, Square, Bitboard) -> Bitboard + Send>);

impl Geometry {
    pub(crate) fn new(variant: &Variant) -> Self {
        struct Build;
        impl MovementTask for Build {
            type Output = Geometry;

            fn run<M: Movement>(self, movement: M) -> Geometry {
                Geometry(Box::new(move |color, role, from, occupied| {
                    movement.run(
                        #[inline(always)]
                        || movement.attacks(color, role, from, occupied),
                    )
                }))
            }
        }
        variant.with_movement(Build)
    }

    pub(crate) fn attacks(
        &self,
        color: Color,
        role: Role,
        from: Square,
        all: Bitboard,
    ) -> Bitboard {
        self.0(color, role, from, all)
    }
}

/// The squares that one side attacks.
#[derive(Clone, Copy, Default)]
pub(crate) struct Control {
    pub(crate) once: Bitboard,
    pub(crate) twice: Bitboard,
    by_role: [Bitboard; 6],
    /// How many squares its knights, bishops, rooks and queens can go to.
    pub(crate) mobility: i32,
}

impl Control {
    pub(crate) fn of(geometry: &Geometry, board: &Board, color: Color) -> Self {
        let mut control = Self::default();
        let ahead = board.pieces(color, Role::Pawn).forward(color);
        control.add(Role::Pawn, ahead.east());
        control.add(Role::Pawn, ahead.west());
        for role in [Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King] {
            for from in board.pieces(color, role) {
                let attacks = geometry.attacks(color, role, from, board.occupied());
                control.add(role, attacks);
                if role != Role::King {
                    control.mobility += (attacks & !board.by_color(color)).count() as i32;
                }
            }
        }
        control
    }

    fn add(&mut self, role: Role, attacks: Bitboard) {
        self.twice |= self.once & attacks;
        self.once |= attacks;
        self.by_role[role.index()] |= attacks;
    }

    pub(crate) fn by(&self, role: Role) -> Bitboard {
        self.by_role[role.index()]
    }

    /// How many pieces attack `square`, up to 2.
    pub(crate) fn count(&self, square: Square) -> usize {
        usize::from(self.once.contains(square)) + usize::from(self.twice.contains(square))
    }

    /// The class of the cheapest piece that attacks `square`.
    pub(crate) fn cheapest(&self, square: Square) -> usize {
        class(Role::ALL.into_iter().find(|&role| self.by(role).contains(square)))
    }
}

/// A board as one side sees it.
#[derive(Clone, Copy)]
pub(crate) struct Survey {
    pub(crate) ours: Control,
    pub(crate) theirs: Control,
    /// Our pieces that look as if they could be taken at a profit.
    pub(crate) in_danger: Bitboard,
    /// Theirs that do.
    pub(crate) prey: Bitboard,
}

impl Survey {
    pub(crate) fn of(geometry: &Geometry, board: &Board, us: Color) -> Self {
        let (ours, theirs) = (Control::of(geometry, board, us), Control::of(geometry, board, !us));
        Self {
            ours,
            theirs,
            in_danger: en_prise(board, &ours, &theirs) & board.by_color(us),
            prey: en_prise(board, &theirs, &ours) & board.by_color(!us),
        }
    }
}

fn en_prise(board: &Board, defence: &Control, attack: &Control) -> Bitboard {
    let (rooks, queens) = (board.by_role(Role::Rook), board.by_role(Role::Queen));
    let undefended = attack.once & !defence.once;
    let outnumbered = attack.twice & !defence.twice & !defence.by(Role::Pawn);
    let by_cheaper = attack.by(Role::Pawn) & !board.by_role(Role::Pawn)
        | (attack.by(Role::Knight) | attack.by(Role::Bishop)) & (rooks | queens)
        | attack.by(Role::Rook) & queens;
    (undefended | outnumbered | by_cheaper) & !board.by_role(Role::King)
}
