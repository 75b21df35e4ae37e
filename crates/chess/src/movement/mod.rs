//! Move generation on bare boards, for searches and evaluations.
//!
//! One generator, one `play` and one exchange evaluation are written over [`Movement`], which says
//! only what attacks what. It has three forms: orthodox pieces, which pay nothing for the others;
//! the built-in essences, which add leaps to them; and any rows at all, from a piece file.
//! [`Mover`] hides the form and the CPU behind a pointer, so that a search is compiled once.

mod exchange;
mod generate;
mod leaping;
mod lines;
mod magics;
mod mover;
mod play;
mod reach;
mod riding;
mod sliders;

use torre_cpu::{CpuPath, Isa, IsaTask};

use self::leaping::{Leaping, NoLeaps, TableLeaps};
pub use self::lines::{between, king_steps};
pub(crate) use self::mover::Compiled;
pub use self::mover::{Mover, Threats};
use self::riding::Riding;
use crate::{Armies, Bitboard, Board, Color, Role, Rules, Square};

/// What each piece of one variant attacks, on one instruction set. Only this crate implements it.
pub trait Movement: sealed::Geometry + Send + Sync + 'static {
    /// Whether every piece is Classic.
    const IS_CLASSIC: bool;

    /// Runs `work` in code built for the CPU; see [`Isa::run`].
    fn run<R>(&self, work: impl FnOnce() -> R) -> R;

    /// The squares on which `color`'s piece on `from` could capture.
    fn attacks(&self, color: Color, role: Role, from: Square, occupied: Bitboard) -> Bitboard;

    /// The squares from which `color`'s piece could capture on `to`.
    fn sources(&self, color: Color, role: Role, to: Square, occupied: Bitboard) -> Bitboard;

    /// The squares on which any of `color`'s `pawns` could capture.
    fn pawn_attacks(&self, color: Color, pawns: Bitboard, occupied: Bitboard) -> Bitboard;

    /// Where `color`'s piece on `from` can go, ignoring check, castling and en passant.
    fn targets(
        &self,
        color: Color,
        role: Role,
        from: Square,
        friends: Bitboard,
        enemies: Bitboard,
    ) -> Bitboard;

    /// `color`'s pieces that attack `square`, if only the squares of `occupied` held pieces.
    fn attackers(
        &self,
        board: &Board,
        square: Square,
        color: Color,
        occupied: Bitboard,
    ) -> Bitboard;
}

mod sealed {
    use crate::{Bitboard, Board, Color, Essence, Mobility, Role, Rules, Square};

    /// The moves that a whole set of pawns can make by shifting, beside the step and the captures
    /// forward that all of them have.
    #[derive(Clone, Copy, Debug)]
    pub struct PawnSteps {
        /// The squares from which a pawn may go two forward.
        pub double_from: Bitboard,
        /// Whether it moves diagonally forward without capturing.
        pub sidles: bool,
        /// Whether it moves and captures backward as it does forward.
        pub retreats: bool,
    }

    impl PawnSteps {
        /// The steps of a built-in pawn, without the Classic double step.
        pub(super) fn of(essence: &Essence) -> Self {
            let moves = |is_wanted: fn(&Mobility) -> bool| {
                essence.mobility(Role::Pawn).iter().any(|row| row.kind.moves() && is_wanted(row))
            };
            Self {
                double_from: Bitboard::ALL.when(moves(|row| row.limit == 2)),
                sidles: moves(|row| row.offset == (1, 1)),
                retreats: moves(|row| row.offset == (0, -1)),
            }
        }

        /// The squares diagonally next to `squares` towards `ahead`, and the other way too if
        /// these pawns retreat.
        #[inline(always)]
        pub(super) fn diagonals(self, ahead: Color, squares: Bitboard) -> Bitboard {
            let beside = squares.sideways();
            beside.forward(ahead) | beside.forward(!ahead).when(self.retreats)
        }
    }

    /// What the generator needs of a [`super::Movement`] beyond attacks.
    pub trait Geometry {
        fn rules(&self) -> Rules;

        /// Whether `color`'s pawns can be taken en passant after going two squares.
        fn grants_en_passant(&self, color: Color) -> bool;

        /// None if the pawns must be moved one at a time.
        fn pawn_steps(&self, color: Color) -> Option<PawnSteps>;

        /// Whether `color` captures by hopping, so that a piece can expose its king by arriving.
        #[inline(always)]
        fn has_hoppers(&self, _color: Color) -> bool {
            false
        }

        /// The pieces that check the side to move, and its own whose moves could expose its king.
        fn checks_and_pins(&self, board: &Board) -> (Bitboard, Bitboard);

        /// The squares on which a piece would end the attack on `king` by the one on `from`.
        fn blocks(&self, board: &Board, from: Square, king: Square, occupied: Bitboard)
        -> Bitboard;

        /// What `color`'s piece counts for in an exchange.
        fn value(&self, color: Color, role: Role) -> i32;

        /// `color`'s roles without the king, cheapest first.
        fn roles_by_value(&self, color: Color) -> [Role; 5];
    }
}

/// A closure that is generic over the movement, for [`crate::Variant::with_movement`].
pub trait MovementTask {
    /// What the task gives.
    type Output;

    /// Does the task with `movement`.
    fn run<M: Movement>(self, movement: M) -> Self::Output;
}

/// Runs `task` with the fastest movement that is right for `armies`.
pub(crate) fn dispatch<T: MovementTask>(
    rules: Rules,
    armies: &Armies,
    cpu: CpuPath,
    task: T,
) -> T::Output {
    struct WithIsa<'a, T>(Rules, &'a Armies, T);
    impl<T: MovementTask> IsaTask for WithIsa<'_, T> {
        type Output = T::Output;

        fn run<I: Isa>(self, isa: I) -> T::Output {
            let Self(rules, armies, task) = self;
            if armies.is_classic() {
                task.run(Leaping::new(isa, rules, NoLeaps))
            } else if armies.is_built_in() {
                task.run(Leaping::new(isa, rules, TableLeaps::new(armies)))
            } else {
                task.run(Riding::new(isa, rules, armies))
            }
        }
    }
    cpu.dispatch(WithIsa(rules, armies, task))
}
