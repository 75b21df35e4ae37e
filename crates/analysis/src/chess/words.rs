//! Pieces, moves, tactics and material in words.

use torre_chess::{Color, Position, Role, Square};
use torre_game::Notation;
use torre_messages::{Argument, Message, message};

use super::course::Course;
use super::sight::Sight;
use super::tactics::{Pattern, Tactic};

/// `the rook on a8`, or `the king`.
pub(super) fn piece(position: &Position, square: Square) -> Message {
    match position.role(square) {
        role @ Role::King => message!(the_piece, role),
        role => message!(piece_on, role, square),
    }
}

impl Course {
    /// The moves from `first` to `last`.
    pub(super) fn in_words(&self, first: usize, last: usize) -> Argument {
        let (position, moves) = (self.before(first), &self.moves[first..=last]);
        Argument::by_language(|language| position.write_line(moves, language.letters()).join(" "))
    }

    /// `forking the king and the rook on a8`; none for a tactic that has a sentence of its own.
    pub(super) fn deed(&self, Tactic { pattern, ply, .. }: Tactic) -> Option<Message> {
        let named = |square| piece(self.after(ply), square);
        Some(match pattern {
            Pattern::BackRankMate | Pattern::Hanging | Pattern::Promotion => return None,
            Pattern::Fork(first, second) => {
                message!(forking, first = named(first), second = named(second))
            }
            Pattern::Skewer { front, back } => {
                message!(skewering, front = named(front), back = named(back))
            }
            Pattern::Discovery { target } if self.after(ply).role(target) == Role::King => {
                message!(discovering_check)
            }
            Pattern::Discovery { target } => message!(discovering, target = named(target)),
            Pattern::DoubleCheck => message!(double_checking),
            Pattern::Trap(square) => message!(trapping, target = named(square)),
            Pattern::Pin { pinned, shielded } => {
                message!(pinning, pinned = named(pinned), shielded = named(shielded))
            }
            Pattern::PinnedTarget { pinned, shielded } => {
                message!(attacking_pinned, pinned = named(pinned), shielded = named(shielded))
            }
            Pattern::PinnedGuard { pinned, shielded } => {
                let role = self.after(ply).role(pinned);
                message!(using_pin, role, square = pinned, shielded = named(shielded))
            }
            Pattern::GuardTaken { ward } => message!(removing_guard, ward = named(ward)),
            Pattern::Deflection { guard, ward } => {
                message!(deflecting, guard = named(guard), ward = named(ward))
            }
        })
    }

    /// What `winner` wins over the line: `a rook for a pawn`, or `material` if that is long to tell.
    pub(super) fn haul(&self, winner: Color) -> Message {
        let [won, lost] = self.spoils(winner);
        let promotes = self.promotes(winner) || self.promotes(!winner);
        match (&won[..], &lost[..], list(&won), list(&lost)) {
            _ if promotes => message!(material),
            ([Role::Rook], [Role::Knight | Role::Bishop], ..) => message!(the_exchange),
            (_, [], Some(won), _) => won,
            (.., Some(won), Some(lost)) => message!(one_for_other, won, lost),
            _ => message!(material),
        }
    }
}

/// `a rook and two pawns`; none for no kind of piece, or for more than two.
fn list(roles: &[Role]) -> Option<Message> {
    let counted = |alike: &[Role]| message!(some_pieces, role = alike[0], count = alike.len());
    match roles.chunk_by(PartialEq::eq).collect::<Vec<_>>()[..] {
        [only] => Some(counted(only)),
        [first, second] => Some(message!(both, first = counted(first), second = counted(second))),
        _ => None,
    }
}
