//! Static exchange evaluation: what a move wins if both sides keep capturing on its square.

use std::hint::select_unpredictable;

use super::Movement;
use crate::essence::CLASSIC_VALUES;
use crate::{Armies, Bitboard, Board, Color, Move, Role};

const CAPTURABLE: [Role; 5] = [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

/// The value of each side's pieces. With essences, a knight can be worth more than a rook.
pub(super) struct Values {
    values: [[i32; 6]; 2],
    order: [[Role; 5]; 2],
}

impl Values {
    pub(super) const CLASSIC: Self = Self { values: [CLASSIC_VALUES; 2], order: [CAPTURABLE; 2] };

    pub(super) fn new(armies: &Armies) -> Self {
        let values =
            Color::ALL.map(|color| Role::ALL.map(|role| armies.essence(color, role).value(role)));
        let order = values.map(|values| {
            let mut order = CAPTURABLE;
            order.sort_by_key(|role| values[role.index()]);
            order
        });
        Self { values, order }
    }

    #[inline(always)]
    pub(super) fn of(&self, color: Color, role: Role) -> i32 {
        self.values[color.index()][role.index()]
    }

    #[inline(always)]
    pub(super) fn order(&self, color: Color) -> [Role; 5] {
        self.order[color.index()]
    }
}

/// Whether `mv` wins at least `threshold`. Pins, and promotions after the first move, are ignored.
#[inline(always)]
pub(super) fn see_at_least<M: Movement>(
    movement: &M,
    board: &Board,
    mv: Move,
    threshold: i32,
) -> bool {
    if mv.is_castling() {
        return threshold <= 0;
    }
    let (us, to) = (board.turn(), mv.to());
    let mover = board.moved_piece(mv).role();
    let mut at_stake = movement.value(us, mv.promotion().unwrap_or(mover));
    let taken = board.captured(mv).map_or(0, |role| movement.value(!us, role));
    // How far the side that captured last is past its goal, if the exchange ends there.
    let mut surplus = taken + at_stake - movement.value(us, mover) - threshold;
    if surplus < 0 {
        return false;
    }
    let passed = to.bit().forward(!us).when(mv.is_en_passant());
    let mut occupied = board.occupied() ^ mv.from().bit() ^ passed;
    let mut leader = us;
    while surplus < at_stake {
        let attackers = movement.attackers(board, to, !leader, occupied);
        if attackers.is_empty() {
            break;
        }
        let roles = if M::IS_CLASSIC { CAPTURABLE } else { movement.roles_by_value(!leader) };
        // Which role is cheapest is hard to predict, so it is found without branching.
        let (mut role, mut cheapest) = (Role::King, Bitboard::EMPTY);
        for cheaper in roles.into_iter().rev() {
            let found = attackers & board.by_role(cheaper);
            (role, cheapest) =
                select_unpredictable(found.any(), (cheaper, found), (role, cheapest));
        }
        if role == Role::King {
            // Only the king is left, and it takes nothing that is defended.
            let is_defended = movement.attackers(board, to, leader, occupied ^ attackers).any();
            return (leader == us) == is_defended;
        }
        occupied ^= cheapest.lowest().bit();
        leader = !leader;
        surplus = at_stake - surplus - 1;
        at_stake = movement.value(leader, role);
    }
    leader == us
}
