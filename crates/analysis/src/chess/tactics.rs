//! The tactics of a combination. Each is a pattern of attacks at one of the attacker's moves.

use torre_chess::movement::king_steps;
use torre_chess::{Bitboard, Role, Square};

use super::combination::Combination;
use super::sight::{Lineup, NOTICEABLE, Sight, safe_squares};
use crate::Motif;

/// The plies from its first move within which a tactic is a combination's point.
pub(super) const NEAR_PLIES: usize = 4;

/// What a move does. The squares are those of the position after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pattern {
    BackRankMate,
    /// It takes a piece that nothing defends.
    Hanging,
    Fork(Square, Square),
    Skewer {
        front: Square,
        back: Square,
    },
    Discovery {
        target: Square,
    },
    DoubleCheck,
    Trap(Square),
    /// It pins a piece.
    Pin {
        pinned: Square,
        shielded: Square,
    },
    /// It attacks a piece that was pinned before.
    PinnedTarget {
        pinned: Square,
        shielded: Square,
    },
    /// It goes where only a pin keeps a piece from taking it.
    PinnedGuard {
        pinned: Square,
        shielded: Square,
    },
    /// It takes the defender of `ward`.
    GuardTaken {
        ward: Square,
    },
    /// It draws `guard` away from `ward`.
    Deflection {
        guard: Square,
        ward: Square,
    },
    Promotion,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Tactic {
    pub(super) pattern: Pattern,
    pub(super) ply: usize,
    /// Whether the line shows it to win something. Only such a tactic is put into words.
    pub(super) pays: bool,
}

impl Pattern {
    pub(super) fn motif(self) -> Motif {
        match self {
            Self::BackRankMate => Motif::BackRankMate,
            Self::Hanging => Motif::HangingPiece,
            Self::Fork(..) => Motif::Fork,
            Self::Skewer { .. } => Motif::Skewer,
            Self::Discovery { .. } => Motif::DiscoveredAttack,
            Self::DoubleCheck => Motif::DoubleCheck,
            Self::Trap(_) => Motif::TrappedPiece,
            Self::Pin { .. } | Self::PinnedTarget { .. } | Self::PinnedGuard { .. } => Motif::Pin,
            Self::GuardTaken { .. } => Motif::CapturingDefender,
            Self::Deflection { .. } => Motif::Deflection,
            Self::Promotion => Motif::Promotion,
        }
    }
}

/// A pattern, and whether it pays.
pub(super) type Found = Option<(Pattern, bool)>;

impl Combination<'_> {
    /// Every tactic, by the order of the moves. Those of one move come the most telling first.
    pub(super) fn tactics(&self) -> Vec<Tactic> {
        let finders = [
            Self::back_rank_mate,
            Self::hanging_piece,
            Self::discovery,
            Self::fork,
            Self::skewer,
            Self::trap,
            Self::pinned_target,
            Self::pinned_guard,
            Self::guard_taken,
            Self::deflection,
            Self::promotion,
        ];
        let at = |ply| {
            let found = finders.into_iter().filter_map(move |find| find(self, ply));
            found.map(move |(pattern, pays)| Tactic { pattern, ply, pays })
        };
        let is_near = |it: &Tactic| {
            // Any long line is apt to have a fork somewhere.
            let reach = if matches!(it.pattern, Pattern::Fork(..)) { 2 } else { NEAR_PLIES };
            it.ply <= self.first + reach || self.mates || it.pattern == Pattern::Promotion
        };
        // In a line that wins nothing, a pattern that does not pay is only there by chance.
        let wins = self.mates || self.line.gain(self.attacker) >= NOTICEABLE;
        self.plies().flat_map(at).filter(|it| is_near(it) && (wins || it.pays)).collect()
    }

    /// The king is mated along its first rank, and only its own pieces bar the way out.
    fn back_rank_mate(&self, ply: usize) -> Found {
        let (position, defender) = (self.line.after(ply), !self.attacker);
        let (king, rank) = (position.board().king(defender), Bitboard::rank(defender, 0));
        let exits = king_steps(king) & !rank;
        let is_barred =
            |exit| position.army(defender).contains(exit) && position.assailants(exit).is_empty();
        let is_mate = self.mates
            && position.variant().has_classic_kings()
            && ply == self.last
            && rank.contains(king)
            && (position.board().checkers() & rank).any()
            && exits.into_iter().all(is_barred);
        is_mate.then_some((Pattern::BackRankMate, true))
    }

    fn hanging_piece(&self, ply: usize) -> Found {
        let (line, square) = (self.line, self.line.moves[ply].to());
        line.captured(ply).filter(|&role| role != Role::Pawn && ply == self.first)?;
        let gain = |plies| line.gain_at(plies, self.attacker);
        let is_trade = line.is_recapture(ply) && gain(ply + 1) < NOTICEABLE;
        let is_kept = gain(ply + 3) >= gain(ply + 1);
        (!line.before(ply).is_defended(square) && !is_trade && is_kept)
            .then_some((Pattern::Hanging, true))
    }

    /// The piece that moves attacks two that are greater than it, or undefended.
    fn fork(&self, ply: usize) -> Found {
        let (position, forker) = (self.line.after(ply), self.line.moves[ply].destination());
        if ply == self.last || position.role(forker) == Role::King || position.is_en_prise(forker) {
            return None;
        }
        let is_threatened = |&victim: &Square| {
            let is_loose =
                !position.is_defended(victim) && !position.assailants(forker).contains(victim);
            position.role(victim) != Role::Pawn && (position.outranks(victim, forker) || is_loose)
        };
        let mut victims: Vec<_> =
            position.victims(forker).into_iter().filter(is_threatened).collect();
        victims.sort_by_key(|&it| -position.value(it));
        let [greatest, second, ..] = victims[..] else { return None };
        let doomed = victims.iter().copied().find(|&it| self.dooms(ply, it));
        let other = doomed.filter(|&it| it != greatest).unwrap_or(second);
        Some((Pattern::Fork(greatest, other), doomed.is_some()))
    }

    /// A piece steps out of an attack, and the lesser one behind it is taken.
    fn skewer(&self, ply: usize) -> Found {
        let (position, capture) = (self.line.after(ply), self.next_capture(ply)?);
        let flight = self.line.moves[ply + 1];
        let mut lineups = position.lineups(capture.from()).into_iter();
        let lineup = lineups.find(|it| it.front == flight.from() && it.back == capture.to())?;
        let wins = position.outranks(lineup.front, lineup.back)
            && position.role(lineup.back) != Role::Pawn
            && self.line.before(ply + 2).is_en_prise(lineup.back)
            && !(self.mates && ply + 2 == self.last);
        let is_new = lineup.viewer == self.line.moves[ply].to();
        wins.then_some((Pattern::Skewer { front: lineup.front, back: lineup.back }, is_new))
    }

    /// The move opens another piece's row, onto the king or onto what that piece then takes.
    fn discovery(&self, ply: usize) -> Found {
        let (after, mv) = (self.line.after(ply), self.line.moves[ply]);
        let checkers = after.board().checkers();
        if mv.is_castling() {
            return None;
        } else if checkers.has_several() {
            return Some((Pattern::DoubleCheck, true));
        } else if checkers.any() && !checkers.contains(mv.to()) {
            return Some((Pattern::Discovery { target: after.board().king(!self.attacker) }, true));
        }
        let capture = self.next_capture(ply).filter(|_| !self.line.answers_on_square(ply + 2))?;
        let (viewer, target) = (capture.from(), capture.to());
        let mut lineups = self.line.before(ply).lineups_of(self.attacker).into_iter();
        let is_opened = |it: Lineup| {
            it.viewer == viewer
                && it.row.contains(mv.from())
                && it.row.contains(target)
                && (it.front == mv.from() || it.back == mv.from())
                && it.front != target
        };
        // If the reply had to clear the row too, the attack is not there to be pointed at yet.
        let is_plain = after.attackers(target, self.attacker).contains(viewer)
            && (ply == self.first || self.line.captured(ply + 2) != Some(Role::Pawn));
        (target != mv.to() && lineups.any(is_opened))
            .then_some((Pattern::Discovery { target }, is_plain))
    }

    /// A piece has no safe square. It is attacked and taken next, or was just shut in and soon falls.
    fn trap(&self, ply: usize) -> Found {
        let (line, position) = (self.line, self.line.after(ply));
        let is_taken_next = |square| {
            position.is_en_prise(square)
                && ply < self.last
                && line.fall(ply, square) == Some(ply + 2)
        };
        let is_shut_in = |square| {
            ply == self.first
                && self.dooms(ply, square)
                && line.gain(self.attacker) >= NOTICEABLE
                && position.assailants(square).is_empty()
                && safe_squares(line.before(ply), square) > Some(0)
        };
        let pins = position.pins(self.attacker);
        let is_pinned = |square| {
            pins.iter().any(|it| it.front == square && position.role(it.back) == Role::King)
        };
        let mut pieces = position.board().non_pawn_material(!self.attacker).into_iter();
        let square = pieces.find(|&it| {
            (is_taken_next(it) || is_shut_in(it))
                && !is_pinned(it)
                && safe_squares(position, it) == Some(0)
        })?;
        Some((Pattern::Trap(square), true))
    }

    /// The move takes a defender, and what it defended falls next.
    fn guard_taken(&self, ply: usize) -> Found {
        let (before, guard) = (self.line.before(ply), self.line.moves[ply].to());
        let capture = self.next_capture(ply).filter(|it| it.from() != guard)?;
        let ward = capture.to();
        let is_bereft = self.line.captured(ply).is_some_and(|role| role != Role::Pawn)
            && ward != guard
            && self.line.captured(ply + 2) != Some(Role::Pawn)
            && before.attackers(ward, self.attacker).any()
            && before.army(!self.attacker).contains(ward)
            && before.attackers(ward, !self.attacker).contains(guard)
            && self.wins_unguarded(ply + 2);
        is_bereft.then_some((Pattern::GuardTaken { ward }, true))
    }

    /// A defender must answer the move, and what it defended falls next.
    fn deflection(&self, ply: usize) -> Found {
        let (position, ward) = (self.line.after(ply), self.next_capture(ply)?.to());
        let guard = self.line.moves[ply + 1].from();
        let is_forced = self.line.answers_on_square(ply + 1) || position.board().is_check();
        let is_drawn = is_forced
            && position.army(!self.attacker).contains(ward)
            && position.attackers(ward, !self.attacker).contains(guard)
            && self.wins_unguarded(ply + 2);
        let pays = self.line.captured(ply + 2) != Some(Role::Pawn);
        is_drawn.then_some((Pattern::Deflection { guard, ward }, pays))
    }

    /// Whether the capture at `ply` is of a piece that has stood still and has no defender.
    fn wins_unguarded(&self, ply: usize) -> bool {
        let square = self.line.moves[ply].to();
        !self.line.answers_on_square(ply) && !self.line.before(ply).is_defended(square)
    }

    fn promotion(&self, ply: usize) -> Found {
        self.line.moves[ply].promotion().map(|_| (Pattern::Promotion, true))
    }
}
