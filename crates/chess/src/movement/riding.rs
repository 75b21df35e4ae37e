//! The movement of pieces with any mobility rows at all.

use torre_cpu::Isa;

use super::Movement;
use super::exchange::Values;
use super::lines::between;
use super::reach::{Reach, Reaches};
use super::sealed::{Geometry, PawnSteps};
use super::sliders::Sliders;
use crate::mobility::Route;
use crate::{
    Armies, Army, Bitboard, Board, Color, Mobility, MobilityKind, Piece, Role, Rules, Square,
};

/// One side's pieces.
#[derive(Default)]
struct Troop {
    moves: Reaches,
    attacks: Reaches,
    /// The attacks, followed back from their ends.
    sources: Reaches,
    /// By role, whether it moves otherwise than it captures.
    diverges: [bool; 6],
    /// The roles that capture by detours.
    winding: Vec<Role>,
    has_hoppers: bool,
    /// None for pawns from a piece file.
    pawn_steps: Option<PawnSteps>,
    grants_en_passant: bool,
}

impl Troop {
    fn new(rules: Rules, army: &Army, color: Color) -> Self {
        let (mut troop, pawn) = (Self::default(), army.essence(Role::Pawn));
        let adds_double_step = rules.has_double_step() && pawn.is_classic();
        for role in Role::ALL {
            for &row in army.essence(role).mobility(role) {
                troop.add(Piece::new(color, role), row);
            }
            troop.winding.extend(troop.sources.gait(role).has_detours.then_some(role));
        }
        if adds_double_step {
            troop.add(Piece::new(color, Role::Pawn), Mobility::DOUBLE_STEP);
        }
        troop.pawn_steps = pawn.built_in_index().map(|_| {
            let steps = PawnSteps::of(pawn);
            let home = Bitboard::rank(color, 1).when(adds_double_step);
            PawnSteps { double_from: steps.double_from | home, ..steps }
        });
        troop.grants_en_passant = pawn.grants_en_passant(rules);
        troop
    }

    fn add(&mut self, piece: Piece, row: Mobility) {
        let role = piece.role();
        self.diverges[role.index()] |= row.kind != MobilityKind::AttackMove;
        for from in Bitboard::ALL {
            for route in row.routes(piece, from) {
                if row.kind.moves() {
                    self.moves.add(role, from, route);
                }
                if row.kind.attacks() {
                    self.attacks.add(role, from, route);
                    self.sources.add(role, route.end, Route { end: from, ..route });
                    self.has_hoppers |= route.screens.any();
                }
            }
        }
    }

    /// The pieces of either side that stand where one of these would attack `square` by a leap, or
    /// by a slide on an empty board.
    #[inline(always)]
    fn aimed_at(&self, board: &Board, square: Square) -> Reach {
        let mut aimed = Reach::default();
        for role in Role::ALL {
            let (reach, pieces) = (self.sources.of(role, square), board.by_role(role));
            aimed.leaps |= reach.leaps & pieces;
            aimed.slides |= reach.slides & pieces;
        }
        aimed
    }
}

pub(super) struct Riding<I> {
    sliders: Sliders<I>,
    troops: [Troop; 2],
    rules: Rules,
    values: Values,
}

impl<I: Isa> Riding<I> {
    pub(super) fn new(isa: I, rules: Rules, armies: &Armies) -> Self {
        let troops = Color::ALL.map(|color| Troop::new(rules, armies.army(color), color));
        Self { sliders: Sliders::new(isa), troops, rules, values: Values::new(armies) }
    }

    #[inline(always)]
    fn troop(&self, color: Color) -> &Troop {
        &self.troops[color.index()]
    }

    /// Where the open routes from `square` end.
    #[inline(always)]
    fn follow(
        &self,
        reaches: &Reaches,
        role: Role,
        square: Square,
        occupied: Bitboard,
    ) -> Bitboard {
        let (Reach { leaps: mut ends, slides }, gait) =
            (reaches.of(role, square), reaches.gait(role));
        if gait.slides_diagonally {
            ends |= slides & self.sliders.bishop(square, occupied);
        }
        if gait.slides_straight {
            ends |= slides & self.sliders.rook(square, occupied);
        }
        if gait.has_detours {
            ends |= reaches.by_detours(role, square, Bitboard::ALL, occupied);
        }
        ends
    }
}

impl<I: Isa> Movement for Riding<I> {
    const IS_CLASSIC: bool = false;

    #[inline(always)]
    fn run<R>(&self, work: impl FnOnce() -> R) -> R {
        self.sliders.isa.run(work)
    }

    #[inline(always)]
    fn attacks(&self, color: Color, role: Role, from: Square, occupied: Bitboard) -> Bitboard {
        self.follow(&self.troop(color).attacks, role, from, occupied)
    }

    #[inline(always)]
    fn sources(&self, color: Color, role: Role, to: Square, occupied: Bitboard) -> Bitboard {
        self.follow(&self.troop(color).sources, role, to, occupied)
    }

    #[inline(always)]
    fn pawn_attacks(&self, color: Color, pawns: Bitboard, occupied: Bitboard) -> Bitboard {
        if let Some(steps) = self.troop(color).pawn_steps {
            return steps.diagonals(color, pawns);
        }
        let mut attacks = Bitboard::EMPTY;
        for from in pawns {
            attacks |= self.attacks(color, Role::Pawn, from, occupied);
        }
        attacks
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
        let (troop, occupied) = (self.troop(color), friends | enemies);
        let attacks = self.attacks(color, role, from, occupied);
        if troop.diverges[role.index()] {
            self.follow(&troop.moves, role, from, occupied) & !occupied | attacks & enemies
        } else {
            attacks & !friends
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
        let troop = self.troop(color);
        let Reach { leaps, slides } = troop.aimed_at(board, square);
        let lines = self.sliders.bishop(square, occupied) | self.sliders.rook(square, occupied);
        let mut attackers = leaps | slides & lines;
        for &role in &troop.winding {
            attackers |=
                troop.sources.by_detours(role, square, board.pieces(color, role), occupied);
        }
        attackers & board.by_color(color) & occupied
    }
}

impl<I: Isa> Geometry for Riding<I> {
    #[inline(always)]
    fn rules(&self) -> Rules {
        self.rules
    }

    #[inline(always)]
    fn grants_en_passant(&self, color: Color) -> bool {
        self.troop(color).grants_en_passant
    }

    #[inline(always)]
    fn pawn_steps(&self, color: Color) -> Option<PawnSteps> {
        self.troop(color).pawn_steps
    }

    #[inline(always)]
    fn has_hoppers(&self, color: Color) -> bool {
        self.troop(color).has_hoppers
    }

    #[inline(always)]
    fn checks_and_pins(&self, board: &Board) -> (Bitboard, Bitboard) {
        let (us, occupied) = (board.turn(), board.occupied());
        let (king, enemies, troop) = (board.king(us), board.by_color(!us), self.troop(!us));
        let Reach { leaps, slides } = troop.aimed_at(board, king);
        let (mut checkers, mut pinned) = (leaps & enemies, Bitboard::EMPTY);
        let mut note = |route: Route| {
            let held = route.path & occupied;
            checkers |= route.end.bit().when(route.is_open(occupied));
            pinned |= if route.screens.is_empty() {
                held.when(!held.has_several())
            } else {
                // Any piece might become the hopper's one screen, or take its second away.
                (!king.bit()).when(held.count() <= 2)
            };
        };
        for end in slides & enemies {
            note(Route { end, path: between(king, end), screens: Bitboard::EMPTY });
        }
        for &role in &troop.winding {
            troop.sources.detours(role, king, board.pieces(!us, role)).for_each(&mut note);
        }
        (checkers, pinned & board.by_color(us))
    }

    fn blocks(&self, board: &Board, from: Square, king: Square, occupied: Bitboard) -> Bitboard {
        let Some(piece) = board.piece_at(from) else { return Bitboard::ALL };
        let (attacks, role) = (&self.troop(piece.color()).attacks, piece.role());
        let Reach { leaps, slides } = attacks.of(role, from);
        let slide = Route { end: king, path: between(from, king), screens: Bitboard::EMPTY };
        let routes =
            attacks.detours(role, from, king.bit()).chain(slides.contains(king).then_some(slide));
        // A piece can attack one square in several ways, and a blocker must close them all.
        let open = routes.filter(|route| route.is_open(occupied));
        open.fold(Bitboard::ALL.when(!leaps.contains(king)), |all, route| all & route.path)
    }

    #[inline(always)]
    fn value(&self, color: Color, role: Role) -> i32 {
        self.values.of(color, role)
    }

    #[inline(always)]
    fn roles_by_value(&self, color: Color) -> [Role; 5] {
        self.values.order(color)
    }
}
