//! The terms that need to know what every piece attacks.

use torre_chess::movement::Movement;
use torre_chess::{Bitboard, Color, Role, Square};

use super::weights::{
    BEHIND_PAWN, BISHOP_PAIR, BISHOP_PAWNS, CHECK, ESSENCE_RANK, ESTIMATE, ESTIMATED_MOBILITY,
    MATERIAL, MOBILITY, OUTPOST, PASSED_PATH, PAWN_PUSH_THREAT, ROOK_FILE, SQUARE, TEMPO, THREAT,
    THREAT_TO_MOVE, TROPISM, WEAK_SQUARES, ZONE_ATTACK, ZONE_ATTACKERS,
};
use super::{Scene, Terms};

/// The squares that one side attacks.
#[derive(Default)]
struct Attacks {
    by_role: [Bitboard; 6],
    once: Bitboard,
    twice: Bitboard,
}

impl Attacks {
    #[inline(always)]
    fn add(&mut self, role: Role, squares: Bitboard) {
        self.by_role[role.index()] |= squares;
        self.twice |= self.once & squares;
        self.once |= squares;
    }

    #[inline(always)]
    fn by(&self, role: Role) -> Bitboard {
        self.by_role[role.index()]
    }
}

/// A role's place among knight, bishop, rook and queen.
#[inline(always)]
fn piece_index(role: Role) -> usize {
    role.index() - Role::Knight.index()
}

impl<M: Movement> Scene<'_, M> {
    #[inline(always)]
    pub(super) fn pieces(&self, passed: Bitboard, terms: &mut impl Terms) {
        let (mut white, mut black) =
            (self.first_attacks(Color::White), self.first_attacks(Color::Black));
        self.minors_and_majors(Color::White, &mut white, black.by(Role::Pawn), terms);
        self.minors_and_majors(Color::Black, &mut black, white.by(Role::Pawn), terms);
        self.pressure(Color::White, passed, &white, &black, terms);
        self.pressure(Color::Black, passed, &black, &white, terms);
        self.mop_up(terms);
        terms.once(self.board.turn(), TEMPO, 0, 0);
    }

    #[inline(always)]
    fn essence(&self, us: Color, role: Role) -> Option<usize> {
        if M::IS_CLASSIC { Some(0) } else { self.kinds.of(us, role).essence }
    }

    /// A piece's material and square.
    #[inline(always)]
    pub(super) fn presence(&self, us: Color, role: Role, square: Square, terms: &mut impl Terms) {
        let rank = square.relative_to(us).rank();
        let mirror = if self.board.king(us).file() < 4 { 7 } else { 0 };
        terms.once(us, SQUARE, role.index() * 8 + rank, square.file() ^ mirror);
        match self.essence(us, role) {
            _ if role == Role::King => {}
            Some(essence) => {
                terms.once(us, MATERIAL, essence, role.index());
                if essence > 0 {
                    terms.once(us, ESSENCE_RANK, (essence - 1) * 4 + role.index(), rank);
                }
            }
            None => terms.times(us, ESTIMATE, 0, 0, self.kinds.of(us, role).value as usize / 10),
        }
    }

    #[inline(always)]
    fn first_attacks(&self, us: Color) -> Attacks {
        let mut attacks = Attacks::default();
        let pawns = self.board.pieces(us, Role::Pawn);
        attacks.add(Role::Pawn, self.movement.pawn_attacks(us, pawns, self.board.occupied()));
        let king = self.board.king(us);
        attacks.add(Role::King, self.movement.attacks(us, Role::King, king, self.board.occupied()));
        attacks
    }

    #[inline(always)]
    fn minors_and_majors(
        &self,
        us: Color,
        attacks: &mut Attacks,
        guarded: Bitboard,
        terms: &mut impl Terms,
    ) {
        let board = self.board;
        let (pawns, enemy_pawns) = (board.pieces(us, Role::Pawn), board.pieces(!us, Role::Pawn));
        let stuck = pawns & (board.occupied().forward(!us) | Bitboard::rank(us, 1));
        let safe = !(guarded | stuck | board.king(us).bit());
        self.activity(us, Role::Knight, safe, attacks, terms);
        self.activity(us, Role::Bishop, safe, attacks, terms);
        self.activity(us, Role::Rook, safe, attacks, terms);
        self.activity(us, Role::Queen, safe, attacks, terms);

        let advanced = Bitboard::rank(us, 3) | Bitboard::rank(us, 4) | Bitboard::rank(us, 5);
        let outposts = advanced & attacks.by(Role::Pawn) & !enemy_pawns.ahead(!us).sideways();
        for role in [Role::Knight, Role::Bishop] {
            let minors = board.pieces(us, role);
            terms.times(us, OUTPOST, 0, piece_index(role), (minors & outposts).count());
            terms.times(
                us,
                BEHIND_PAWN,
                0,
                piece_index(role),
                (minors.forward(us) & board.by_role(Role::Pawn)).count(),
            );
        }
        let bishops = board.pieces(us, Role::Bishop);
        terms.times(us, BISHOP_PAIR, 0, 0, usize::from(bishops.has_several()));
        let their_colors = Bitboard::DARK.when((bishops & Bitboard::DARK).any())
            | (!Bitboard::DARK).when((bishops & !Bitboard::DARK).any());
        terms.times(us, BISHOP_PAWNS, 0, 0, (pawns & their_colors).count());
        let unblocked = board.pieces(us, Role::Rook) & !pawns.ahead(!us);
        let opposed = enemy_pawns.ahead(!us);
        terms.times(us, ROOK_FILE, 0, 0, (unblocked & opposed).count());
        terms.times(us, ROOK_FILE, 0, 1, (unblocked & !opposed).count());
    }

    /// The presence, mobility and tropism of one role's pieces.
    #[inline(always)]
    fn activity(
        &self,
        us: Color,
        role: Role,
        safe: Bitboard,
        attacks: &mut Attacks,
        terms: &mut impl Terms,
    ) {
        let board = self.board;
        let king = board.king(!us);
        // Bishops and rooks work through their own queen, and rooks through each other.
        let transparent = match role {
            Role::Bishop => board.pieces(us, Role::Queen),
            Role::Rook => board.pieces(us, Role::Queen) | board.pieces(us, Role::Rook),
            _ => Bitboard::EMPTY,
        };
        for from in board.pieces(us, role) {
            let reach = self.movement.attacks(us, role, from, board.occupied() ^ transparent);
            attacks.add(role, reach);
            self.presence(us, role, from, terms);
            let mobility = (reach & safe).count();
            match self.essence(us, role) {
                Some(essence) => terms.once(
                    us,
                    MOBILITY,
                    essence * 4 + piece_index(role),
                    mobility.min(MOBILITY.columns - 1),
                ),
                None => terms.times(us, ESTIMATED_MOBILITY, 0, 0, mobility),
            }

            terms.once(us, TROPISM, piece_index(role), king.distance(from));
        }
    }

    #[inline(always)]
    fn pressure(
        &self,
        us: Color,
        passed: Bitboard,
        ours: &Attacks,
        theirs: &Attacks,
        terms: &mut impl Terms,
    ) {
        self.threats(us, ours, theirs, terms);
        self.king_attack(us, ours, theirs, terms);
        for pawn in passed & self.board.by_color(us) {
            self.passed_path(us, pawn, theirs, terms);
        }
    }

    #[inline(always)]
    fn threats(&self, us: Color, ours: &Attacks, theirs: &Attacks, terms: &mut impl Terms) {
        let board = self.board;
        let victims = board.by_color(!us) & !board.by_role(Role::King);
        let worth_a_minor =
            !theirs.by(Role::Pawn) | board.by_role(Role::Rook) | board.by_role(Role::Queen);
        let threatened = [
            ours.by(Role::Pawn),
            (ours.by(Role::Knight) | ours.by(Role::Bishop)) & worth_a_minor,
            ours.by(Role::Rook) & (!theirs.by(Role::Pawn) | board.by_role(Role::Queen)),
            ours.once & !theirs.once,
        ];
        let term = if board.turn() == us { THREAT_TO_MOVE } else { THREAT };
        for square in (threatened[0] | threatened[1] | threatened[2] | threatened[3]) & victims {
            let kinds = threatened
                .iter()
                .rfold(0, |kinds, squares| kinds * 2 + usize::from(squares.contains(square)));
            let victim = board.piece_at(square).map_or(Role::Pawn, torre_chess::Piece::role);
            terms.once(us, term, kinds, victim.index());
        }
        let safe = !(board.occupied() | theirs.by(Role::Pawn)) & (ours.once | !theirs.once);
        let pushed = board.pieces(us, Role::Pawn).forward(us) & safe;
        let forked =
            self.movement.pawn_attacks(us, pushed, board.occupied()) & board.non_pawn_material(!us);
        terms.times(us, PAWN_PUSH_THREAT, 0, 0, forked.count());
    }

    #[inline(always)]
    fn king_attack(&self, us: Color, ours: &Attacks, theirs: &Attacks, terms: &mut impl Terms) {
        let (board, king) = (self.board, self.board.king(!us));
        // An attack that has not come near the king is not worth the time to measure.
        if (ours.once & theirs.by(Role::King)).is_empty() {
            return;
        }
        let has_queen = usize::from(board.pieces(us, Role::Queen).any());
        let weak = theirs.by(Role::King) & ours.once & !theirs.twice;
        let mut attackers = 0;
        terms.once(us, WEAK_SQUARES, has_queen, weak.count().min(WEAK_SQUARES.columns - 1));
        let safe = !theirs.once | (weak & ours.twice);
        for role in [Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
            let checks = self.movement.sources(us, role, king, board.occupied())
                & ours.by(role)
                & !board.by_color(us);
            terms.times(
                us,
                CHECK,
                usize::from((checks & safe).any()),
                piece_index(role),
                usize::from(checks.any()),
            );
            let near_king = ours.by(role) & theirs.by(Role::King);
            attackers += usize::from(near_king.any());
            terms.times(us, ZONE_ATTACK, 0, piece_index(role), near_king.count());
        }
        terms.once(us, ZONE_ATTACKERS, has_queen, attackers);
    }

    #[inline(always)]
    fn passed_path(&self, us: Color, pawn: Square, theirs: &Attacks, terms: &mut impl Terms) {
        let (board, rank) = (self.board, pawn.relative_to(us).rank());
        let (next, path) = (pawn.bit().forward(us), pawn.bit().ahead(us));
        let hindrances = board.occupied() | theirs.once;
        let goal = Square::new(pawn.file(), 7).relative_to(us);
        let outruns = board.non_pawn_material(!us).is_empty()
            && board.king(!us).distance(goal) > 7 - rank + usize::from(board.turn() != us);
        let signs = [
            (next & board.by_color(!us)).any(),
            (next & hindrances).is_empty(),
            (path & hindrances).is_empty(),
            outruns,
        ];
        for (sign, holds) in signs.into_iter().enumerate() {
            terms.times(us, PASSED_PATH, sign, rank, usize::from(holds));
        }
    }
}
