//! The generator of legal moves. It never makes a move to test it.

use super::Movement;
use super::lines::between;
use super::sealed::PawnSteps;
use crate::{Bitboard, Board, Color, Move, Role, Square};

/// Takes moves a set at a time, so that counting them needs no loop.
pub(super) trait Sink {
    fn one(&mut self, mv: Move);

    /// The plain moves from `from` to each of `targets`.
    #[inline(always)]
    fn fan(&mut self, from: Square, targets: Bitboard) {
        for to in targets {
            self.one(Move::plain(from, to));
        }
    }

    /// The plain moves that reach each of `targets` by adding `step` to a square's number.
    #[inline(always)]
    fn wave(&mut self, step: i32, targets: Bitboard) {
        for to in targets {
            self.one(Move::plain(to.stepped(-step), to));
        }
    }
}

/// Which moves to generate.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    /// Captures and promotions.
    pub(super) noisy: bool,
    /// All others.
    pub(super) quiet: bool,
    pub(super) origins: Bitboard,
}

impl Wanted {
    pub(super) const ALL: Self = Self { noisy: true, quiet: true, origins: Bitboard::ALL };
    pub(super) const NOISY: Self = Self { quiet: false, ..Self::ALL };
    pub(super) const QUIET: Self = Self { noisy: false, ..Self::ALL };
}

#[inline(always)]
pub(super) fn generate<M: Movement>(
    movement: &M,
    board: &Board,
    wanted: Wanted,
    sink: &mut impl Sink,
) {
    // With the colour a constant, every shift and rank in the generator is one too.
    match board.turn() {
        Color::White => Generator::new(movement, board, Color::White, wanted).all(sink),
        Color::Black => Generator::new(movement, board, Color::Black, wanted).all(sink),
    }
}

struct Generator<'a, M> {
    movement: &'a M,
    board: &'a Board,
    us: Color,
    wanted: Wanted,
    king: Square,
    friends: Bitboard,
    enemies: Bitboard,
    occupied: Bitboard,
    /// The squares on which a move that is no promotion is of a wanted kind.
    goals: Bitboard,
}

impl<'a, M: Movement> Generator<'a, M> {
    #[inline(always)]
    fn new(movement: &'a M, board: &'a Board, us: Color, wanted: Wanted) -> Self {
        let (friends, enemies) = (board.by_color(us), board.by_color(!us));
        let occupied = friends | enemies;
        let goals = enemies.when(wanted.noisy) | (!occupied).when(wanted.quiet);
        Self {
            movement,
            board,
            us,
            wanted,
            king: board.king(us),
            friends,
            enemies,
            occupied,
            goals,
        }
    }

    #[inline(always)]
    fn all(&self, sink: &mut impl Sink) {
        let movers = self.friends & self.wanted.origins;
        let (free, pawns) = (movers & !self.board.pinned, self.board.by_role(Role::Pawn));
        let safe = self.shield(self.board.checkers, self.occupied);
        match self.movement.pawn_steps(self.us) {
            Some(steps) => self.pawns(free & pawns, steps, safe, sink),
            None => {
                for from in free & pawns {
                    self.lone_pawn(from, safe, sink);
                }
            }
        }
        self.piece_moves(Role::Knight, free, safe, sink);
        self.piece_moves(Role::Bishop, free, safe, sink);
        self.piece_moves(Role::Rook, free, safe, sink);
        self.piece_moves(Role::Queen, free, safe, sink);
        for from in movers & self.board.pinned {
            self.pinned_piece(from, sink);
        }
        if let Some(skipped) = self.board.en_passant().filter(|_| self.wanted.noisy) {
            self.en_passant(skipped, sink);
        }
        if self.wanted.origins.contains(self.king) {
            self.king_moves(sink);
        }
    }

    /// The squares on which one piece takes or blocks every one of the king's `attackers`.
    #[inline(always)]
    fn shield(&self, attackers: Bitboard, occupied: Bitboard) -> Bitboard {
        let mut shield = Bitboard::ALL;
        for from in attackers {
            shield &= from.bit() | self.movement.blocks(self.board, from, self.king, occupied);
        }
        shield
    }

    #[inline(always)]
    fn targets(&self, role: Role, from: Square) -> Bitboard {
        self.movement.targets(self.us, role, from, self.friends, self.enemies)
    }

    #[inline(always)]
    fn piece_moves(&self, role: Role, movers: Bitboard, safe: Bitboard, sink: &mut impl Sink) {
        for from in movers & self.board.by_role(role) {
            sink.fan(from, self.targets(role, from) & self.goals & safe);
        }
    }

    /// A pinned piece must end between its king and the pinner, or on the pinner. Staying on
    /// their line is not enough for a piece that leaps.
    #[inline(always)]
    fn pinned_piece(&self, from: Square, sink: &mut impl Sink) {
        let lifted = self.occupied ^ from.bit();
        let Some(role) = self.board.piece_at(from).map(crate::Piece::role) else { return };
        let safe = if self.movement.has_hoppers(!self.us) {
            self.safe_among(self.targets(role, from), lifted)
        } else {
            self.shield(self.movement.attackers(self.board, self.king, !self.us, lifted), lifted)
        };
        if role == Role::Pawn {
            self.lone_pawn(from, safe, sink);
        } else {
            sink.fan(from, self.targets(role, from) & self.goals & safe);
        }
    }

    /// Those of `targets` on which a lifted piece leaves its king unattacked, tried one by one.
    fn safe_among(&self, targets: Bitboard, lifted: Bitboard) -> Bitboard {
        let attackers = |to: Square| {
            self.movement.attackers(self.board, self.king, !self.us, lifted | to.bit())
        };
        targets.into_iter().filter(|&to| (attackers(to) & !to.bit()).is_empty()).collect()
    }

    /// The moves of many pawns at once, one direction at a time.
    #[inline(always)]
    fn pawns(&self, pawns: Bitboard, steps: PawnSteps, safe: Bitboard, sink: &mut impl Sink) {
        let (us, up) = (self.us, 8 * self.us.sign());
        let empty = !self.occupied;
        let last_rank = Bitboard::rank(us, 7);
        let allowed = self.goals & safe & !last_rank;
        // A diagonal move onto the skipped square is en passant, whatever else it could be.
        let diagonal = self.enemies | (empty & !self.skipped_square()).when(steps.sidles);

        let ahead = pawns.forward(us);
        let single = ahead & empty;
        let double = ((pawns & steps.double_from).forward(us) & empty).forward(us) & empty;
        let (east, west) = (ahead.east() & diagonal, ahead.west() & diagonal);
        sink.wave(up + 1, east & allowed);
        sink.wave(up - 1, west & allowed);
        sink.wave(up, single & allowed);
        sink.wave(2 * up, double & allowed);
        if steps.retreats {
            let behind = pawns.forward(!us);
            sink.wave(1 - up, behind.east() & self.enemies & allowed);
            sink.wave(-1 - up, behind.west() & self.enemies & allowed);
            sink.wave(-up, behind & empty & allowed);
        }
        if self.wanted.noisy && ((single | double | east | west) & last_rank).any() {
            for from in pawns & (Bitboard::rank(us, 5) | Bitboard::rank(us, 6)) {
                self.promotions(from, self.targets(Role::Pawn, from) & last_rank & safe, sink);
            }
        }
    }

    #[inline(always)]
    fn lone_pawn(&self, from: Square, safe: Bitboard, sink: &mut impl Sink) {
        let in_passing =
            self.skipped_square() & self.movement.attacks(self.us, Role::Pawn, from, self.occupied);
        let targets = self.targets(Role::Pawn, from) & safe & !in_passing;
        let last_rank = Bitboard::rank(self.us, 7);
        sink.fan(from, targets & self.goals & !last_rank);
        self.promotions(from, (targets & last_rank).when(self.wanted.noisy), sink);
    }

    #[inline(always)]
    fn promotions(&self, from: Square, targets: Bitboard, sink: &mut impl Sink) {
        for to in targets {
            for &role in self.movement.rules().promotions() {
                sink.one(Move::promoting(from, to, role));
            }
        }
    }

    #[inline(always)]
    fn skipped_square(&self) -> Bitboard {
        self.board.en_passant().map_or(Bitboard::EMPTY, Square::bit)
    }

    #[inline(always)]
    fn en_passant(&self, skipped: Square, sink: &mut impl Sink) {
        for from in takers_in_passing(self.movement, self.board, skipped) & self.wanted.origins {
            let changed = from.bit() | skipped.bit() | skipped.bit().forward(!self.us);
            if self.is_safe(self.king, self.occupied ^ changed) {
                sink.one(Move::en_passant(from, skipped));
            }
        }
    }

    #[inline(always)]
    fn is_safe(&self, square: Square, occupied: Bitboard) -> bool {
        self.movement.attackers(self.board, square, !self.us, occupied).is_empty()
    }

    #[inline(always)]
    fn king_moves(&self, sink: &mut impl Sink) {
        // The king must not hide a square from the slider that checks it.
        let lifted = self.occupied ^ self.king.bit();
        let mut targets = Bitboard::EMPTY;
        for to in self.targets(Role::King, self.king) & self.goals {
            targets |= to.bit().when(self.is_safe(to, lifted));
        }
        sink.fan(self.king, targets);
        if self.wanted.quiet && !self.board.is_check() {
            for rook in self.board.castling_rooks() & self.friends {
                if self.can_castle(rook, lifted) {
                    sink.one(Move::castling(self.king, rook));
                }
            }
        }
    }

    #[inline(always)]
    fn can_castle(&self, rook: Square, without_king: Bitboard) -> bool {
        let (king_to, rook_to) = Move::castling(self.king, rook).castled_squares();
        let others = without_king ^ rook.bit();
        let crossed = between(self.king, king_to);
        if (others & (crossed | king_to.bit() | between(rook, rook_to) | rook_to.bit())).any() {
            return false;
        }
        for square in crossed {
            if !self.is_safe(square, without_king) {
                return false;
            }
        }
        self.is_safe(king_to, others | rook_to.bit())
    }
}

/// The mover's pawns that attack `skipped`.
#[inline(always)]
pub(super) fn takers_in_passing(
    movement: &impl Movement,
    board: &Board,
    skipped: Square,
) -> Bitboard {
    let (us, occupied) = (board.turn(), board.occupied());
    let pawns = board.pieces(us, Role::Pawn);
    if !movement.pawn_attacks(us, pawns, occupied).contains(skipped) {
        return Bitboard::EMPTY;
    }
    movement.attackers(board, skipped, us, occupied) & pawns
}
