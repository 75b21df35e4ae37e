//! The routes of one army's pieces, sorted by how fast they can be followed.

use super::lines::{DIAGONALS, STRAIGHTS, between};
use crate::mobility::Route;
use crate::{Bitboard, Role, Square};

/// The squares that one piece is linked to by a leap, or by a clear rank, file or diagonal. Nearly
/// every fairy piece has no others.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    pub(super) leaps: Bitboard,
    pub(super) slides: Bitboard,
}

/// One piece's other routes: those of nightriders, lame leapers and hoppers.
#[derive(Clone, Default)]
struct Detours {
    ends: Bitboard,
    routes: Vec<Route>,
}

/// Which kinds of route a role has on any square, so that the others cost nothing.
#[derive(Clone, Copy, Default)]
pub(super) struct Gait {
    pub(super) slides_diagonally: bool,
    pub(super) slides_straight: bool,
    pub(super) has_detours: bool,
}

/// Routes by square and role.
pub(super) struct Reaches {
    direct: Box<[[Reach; 6]; 64]>,
    detours: Vec<[Detours; 6]>,
    gaits: [Gait; 6],
}

impl Default for Reaches {
    fn default() -> Self {
        Self {
            direct: Box::new([Default::default(); 64]),
            detours: vec![Default::default(); 64],
            gaits: Default::default(),
        }
    }
}

impl Reaches {
    pub(super) fn add(&mut self, role: Role, square: Square, route: Route) {
        let (reach, gait) =
            (&mut self.direct[square.index()][role.index()], &mut self.gaits[role.index()]);
        if route.path.is_empty() {
            reach.leaps |= route.end.bit();
        } else if route.screens.is_empty() && route.path == between(square, route.end) {
            reach.slides |= route.end.bit();
            gait.slides_diagonally |= DIAGONALS[square.index()].contains(route.end);
            gait.slides_straight |= STRAIGHTS[square.index()].contains(route.end);
        } else {
            let detours = &mut self.detours[square.index()][role.index()];
            detours.ends |= route.end.bit();
            detours.routes.push(route);
            gait.has_detours = true;
        }
    }

    #[inline(always)]
    pub(super) fn of(&self, role: Role, square: Square) -> Reach {
        self.direct[square.index()][role.index()]
    }

    #[inline(always)]
    pub(super) fn gait(&self, role: Role) -> Gait {
        self.gaits[role.index()]
    }

    /// The detours from `square` that lead to any of `ends`.
    #[inline(always)]
    pub(super) fn detours(
        &self,
        role: Role,
        square: Square,
        ends: Bitboard,
    ) -> impl Iterator<Item = Route> {
        let detours = &self.detours[square.index()][role.index()];
        let routes = if (detours.ends & ends).any() { &detours.routes[..] } else { &[] };
        routes.iter().copied().filter(move |route| ends.contains(route.end))
    }

    /// Those of `ends` to which a detour from `square` is open.
    #[inline(never)]
    pub(super) fn by_detours(
        &self,
        role: Role,
        square: Square,
        ends: Bitboard,
        occupied: Bitboard,
    ) -> Bitboard {
        let open =
            self.detours(role, square, ends).map(|it| it.end.bit().when(it.is_open(occupied)));
        open.fold(Bitboard::EMPTY, |all, end| all | end)
    }
}
