//! The two ways to use a pin: a pinned piece cannot flee, and it cannot take.

use torre_chess::Role;

use super::combination::Combination;
use super::sight::{Lineup, Sight};
use super::tactics::{Found, Pattern};

impl Combination<'_> {
    pub(super) fn pinned_target(&self, ply: usize) -> Found {
        let (position, moved) = (self.line.after(ply), self.line.moves[ply].destination());
        let found = |pin: &Lineup| {
            let (pinned, shielded) = (pin.front, pin.back);
            let is_absolute = position.role(shielded) == Role::King;
            // The piece stays where it is, though attacked, and is lost there.
            let is_held =
                self.line.fall(ply, pinned).is_some_and(|it| self.line.moves[it].to() == pinned);
            let pays = self.dooms(ply, pinned)
                && position.assailants(pinned).contains(moved)
                && position.is_en_prise(pinned);
            let is_won = pays
                && is_held
                && ply == self.first
                && position.role(pinned) != Role::Pawn
                && position.outranks(shielded, pin.viewer);
            let would_flee =
                (position.variant().mover().targets(position.board(), pinned) & !pin.path).any();
            let is_loose =
                !position.is_defended(pinned) && !position.assailants(pin.viewer).contains(pinned);
            let is_threatened = position.outranks(pinned, pin.viewer) || (is_loose && would_flee);
            let pattern = if pin.viewer == moved {
                Pattern::Pin { pinned, shielded }
            } else {
                Pattern::PinnedTarget { pinned, shielded }
            };
            ((is_absolute && is_threatened) || (is_won && would_flee)).then_some((pattern, pays))
        };
        position.pins(self.attacker).iter().filter_map(found).max_by_key(|&(_, pays)| pays)
    }

    pub(super) fn pinned_guard(&self, ply: usize) -> Found {
        let (position, moved) = (self.line.after(ply), self.line.moves[ply].destination());
        let found = |pin: &Lineup| {
            let (pinned, shielded) = (pin.front, pin.back);
            let mut spared = position.victims(pinned);
            spared.retain(|&it| {
                !pin.path.contains(it)
                    && (position.outranks(it, pinned) || !position.is_defended(it))
            });
            (position.role(shielded) == Role::King && !spared.is_empty())
                .then(|| (Pattern::PinnedGuard { pinned, shielded }, spared.contains(&moved)))
        };
        position.pins(self.attacker).iter().filter_map(found).max_by_key(|&(_, pays)| pays)
    }
}
