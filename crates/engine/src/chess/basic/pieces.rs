//! The terms that need to know what every piece attacks.

use torre_chess::movement::{Movement, king_steps};
use torre_chess::{Bitboard, Color, Role, Square};

use super::weights::{
    BEHIND_PAWN, BISHOP_PAIR, BISHOP_PAWNS, CHECK, ESSENCE_RANK, ESTIMATE, ESTIMATED_MOBILITY,
    MATERIAL, MOBILITY, OUTPOST, PASSED_PATH, PAWN_PUSH_THREAT, ROOK_FILE, SQUARE, TEMPO, THREAT,
    THREAT_TO_MOVE, TROPISM, WEAK_SQUARES, ZONE_ATTACK, ZONE_ATTACKERS,
};
use super::{Scene, Tally};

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
fn officer(role: Role) -> usize {
    role.index() - Role::Knight.index()
}

impl<M: Movement> Scene<'_, M> {
    #[inline(always)]
    pub(super) fn pieces(&self, passed: Bitboard, tally: &mut impl Tally) {
        let (mut white, mut black) =
            (self.first_attacks(Color::White), self.first_attacks(Color::Black));
        self.officers(Color::White, &mut white, black.by(Role::Pawn), tally);
        self.officers(Color::Black, &mut black, white.by(Role::Pawn), tally);
        self.pressure(Color::White, passed, &white, &black, tally);
        self.pressure(Color::Black, passed, &black, &white, tally);
        self.mop_up(tally);
        tally.once(self.board.turn(), TEMPO, 0, 0);
    }

    #[inline(always)]
    fn essence(&self, us: Color, role: Role) -> Option<usize> {
        if M::IS_CLASSIC || role >= Role::Queen { Some(0) } else { self.kinds.of(us, role).essence }
    }

    /// A piece's material and square.
    #[inline(always)]
    pub(super) fn presence(&self, us: Color, role: Role, square: Square, tally: &mut impl Tally) {
        let rank = square.relative_to(us).rank();
        let mirror = if self.board.king(us).file() < 4 { 7 } else { 0 };
        tally.once(us, SQUARE, role.index() * 8 + rank, square.file() ^ mirror);
        match self.essence(us, role) {
            _ if role == Role::King => {}
            Some(essence) => {
                tally.once(us, MATERIAL, essence, role.index());
                if essence > 0 {
                    tally.once(us, ESSENCE_RANK, (essence - 1) * 4 + role.index(), rank);
                }
            }
            None => tally.times(us, ESTIMATE, 0, 0, self.kinds.of(us, role).value as usize / 10),
        }
    }

    #[inline(always)]
    fn first_attacks(&self, us: Color) -> Attacks {
        let mut attacks = Attacks::default();
        let pawns = self.board.pieces(us, Role::Pawn);
        attacks.add(Role::Pawn, self.movement.pawn_attacks(us, pawns, self.board.occupied()));
        attacks.add(Role::King, king_steps(self.board.king(us)));
        attacks
    }

    #[inline(always)]
    fn officers(
        &self,
        us: Color,
        attacks: &mut Attacks,
        guarded: Bitboard,
        tally: &mut impl Tally,
    ) {
        let board = self.board;
        let (pawns, enemy_pawns) = (board.pieces(us, Role::Pawn), board.pieces(!us, Role::Pawn));
        let stuck = pawns & (board.occupied().forward(!us) | Bitboard::rank(us, 1));
        let safe = !(guarded | stuck | board.king(us).bit());
        self.activity(us, Role::Knight, safe, attacks, tally);
        self.activity(us, Role::Bishop, safe, attacks, tally);
        self.activity(us, Role::Rook, safe, attacks, tally);
        self.activity(us, Role::Queen, safe, attacks, tally);

        let advanced = Bitboard::rank(us, 3) | Bitboard::rank(us, 4) | Bitboard::rank(us, 5);
        let outposts = advanced & attacks.by(Role::Pawn) & !enemy_pawns.ahead(!us).sideways();
        for role in [Role::Knight, Role::Bishop] {
            let minors = board.pieces(us, role);
            tally.times(us, OUTPOST, 0, officer(role), (minors & outposts).count());
            tally.times(
                us,
                BEHIND_PAWN,
                0,
                officer(role),
                (minors.forward(us) & board.by_role(Role::Pawn)).count(),
            );
        }
        let bishops = board.pieces(us, Role::Bishop);
        tally.times(us, BISHOP_PAIR, 0, 0, usize::from(bishops.has_several()));
        let their_colors = Bitboard::DARK.when((bishops & Bitboard::DARK).any())
            | (!Bitboard::DARK).when((bishops & !Bitboard::DARK).any());
        tally.times(us, BISHOP_PAWNS, 0, 0, (pawns & their_colors).count());
        let unblocked = board.pieces(us, Role::Rook) & !pawns.ahead(!us);
        let opposed = enemy_pawns.ahead(!us);
        tally.times(us, ROOK_FILE, 0, 0, (unblocked & opposed).count());
        tally.times(us, ROOK_FILE, 0, 1, (unblocked & !opposed).count());
    }

    /// The presence, mobility and tropism of one role's pieces.
    #[inline(always)]
    fn activity(
        &self,
        us: Color,
        role: Role,
        safe: Bitboard,
        attacks: &mut Attacks,
        tally: &mut impl Tally,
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
            self.presence(us, role, from, tally);
            let mobility = (reach & safe).count();
            match self.essence(us, role) {
                Some(essence) => tally.once(
                    us,
                    MOBILITY,
                    essence * 4 + officer(role),
                    mobility.min(MOBILITY.columns - 1),
                ),
                None => tally.times(us, ESTIMATED_MOBILITY, 0, 0, mobility),
            }

            tally.once(us, TROPISM, officer(role), king.distance(from));
        }
    }

    #[inline(always)]
    fn pressure(
        &self,
        us: Color,
        passed: Bitboard,
        ours: &Attacks,
        theirs: &Attacks,
        tally: &mut impl Tally,
    ) {
        self.threats(us, ours, theirs, tally);
        self.king_attack(us, ours, theirs, tally);
        for pawn in passed & self.board.by_color(us) {
            self.passed_path(us, pawn, theirs, tally);
        }
    }

    #[inline(always)]
    fn threats(&self, us: Color, ours: &Attacks, theirs: &Attacks, tally: &mut impl Tally) {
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
            tally.once(us, term, kinds, victim.index());
        }
        let safe = !(board.occupied() | theirs.by(Role::Pawn)) & (ours.once | !theirs.once);
        let pushed = board.pieces(us, Role::Pawn).forward(us) & safe;
        let forked = self.movement.pawn_attacks(us, pushed, board.occupied()) & board.officers(!us);
        tally.times(us, PAWN_PUSH_THREAT, 0, 0, forked.count());
    }

    #[inline(always)]
    fn king_attack(&self, us: Color, ours: &Attacks, theirs: &Attacks, tally: &mut impl Tally) {
        let (board, king) = (self.board, self.board.king(!us));
        // An attack that has not come near the king is not worth the time to measure.
        if (ours.once & theirs.by(Role::King)).is_empty() {
            return;
        }
        let has_queen = usize::from(board.pieces(us, Role::Queen).any());
        let weak = theirs.by(Role::King) & ours.once & !theirs.twice;
        let mut attackers = 0;
        tally.once(us, WEAK_SQUARES, has_queen, weak.count().min(WEAK_SQUARES.columns - 1));
        let safe = !theirs.once | (weak & ours.twice);
        for role in [Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
            let checks = self.movement.sources(us, role, king, board.occupied())
                & ours.by(role)
                & !board.by_color(us);
            tally.times(
                us,
                CHECK,
                usize::from((checks & safe).any()),
                officer(role),
                usize::from(checks.any()),
            );
            let near_king = ours.by(role) & theirs.by(Role::King);
            attackers += usize::from(near_king.any());
            tally.times(us, ZONE_ATTACK, 0, officer(role), near_king.count());
        }
        tally.once(us, ZONE_ATTACKERS, has_queen, attackers);
    }

    #[inline(always)]
    fn passed_path(&self, us: Color, pawn: Square, theirs: &Attacks, tally: &mut impl Tally) {
        let (board, rank) = (self.board, pawn.relative_to(us).rank());
        let (next, path) = (pawn.bit().forward(us), pawn.bit().ahead(us));
        let hindrances = board.occupied() | theirs.once;
        let goal = Square::new(pawn.file(), 7).relative_to(us);
        let outruns = board.officers(!us).is_empty()
            && board.king(!us).distance(goal) > 7 - rank + usize::from(board.turn() != us);
        let signs = [
            (next & board.by_color(!us)).any(),
            (next & hindrances).is_empty(),
            (path & hindrances).is_empty(),
            outruns,
        ];
        for (sign, holds) in signs.into_iter().enumerate() {
            tally.times(us, PASSED_PATH, sign, rank, usize::from(holds));
        }
    }
}
