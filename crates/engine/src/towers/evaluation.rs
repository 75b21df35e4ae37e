//! Judging a board without searching it.

use torre_towers::{Board, Cells};
use wide::i32x4;

use super::lanes::Lanes;
use super::weights::{Term, Weights};

/// How the search judges a board.
pub(super) trait Evaluation: Clone + Send + 'static {
    /// What `board` is worth to its mover, where +100 wins about two games in three.
    fn evaluate(&mut self, board: &Board) -> i32;
}

/// A weighted sum over the professors, of what each has within reach.
#[derive(Clone, Copy)]
pub(super) struct Basic;

impl Evaluation for Basic {
    #[inline(always)]
    fn evaluate(&mut self, board: &Board) -> i32 {
        let (ours, theirs) = (board.ours(), board.theirs());
        let (Some(a), Some(b), Some(c), Some(d)) =
            (ours.first(), ours.last(), theirs.first(), theirs.last())
        else {
            // Until each team has placed someone, there is nothing to compare.
            return 0;
        };
        let level = |cell| {
            u8::from(board.at_least(1).contains(cell)) + u8::from(board.at_least(2).contains(cell))
        };
        let weights = Weights::for_levels([level(a), level(b), level(c), level(d)]);
        let mut sum = Sum { weights, by_professor: i32x4::ZERO };
        let view = View::new(board, Lanes::new([a.into(), b.into(), c.into(), d.into()]));
        view.add_place(&mut sum);
        view.add_access(&mut sum);
        view.add_prospects(&mut sum);
        view.add_contest(&mut sum);
        sum.by_professor.reduce_add()
    }
}

struct Sum {
    weights: &'static Weights,
    by_professor: i32x4,
}

impl Sum {
    /// Counts `term` once for each professor whose set has a cell.
    #[inline(always)]
    fn any(&mut self, term: Term, cells: Lanes) {
        self.by_professor += cells.weigh_any(self.weights.of(term));
    }

    /// Counts `term` for each cell of each professor's set.
    #[inline(always)]
    fn each(&mut self, term: Term, cells: Lanes) {
        self.by_professor += cells.weigh_each(self.weights.of(term));
    }
}

const INNER: Cells = Cells::from_bits(0b00000_01110_01110_01110_00000);
const CORNERS: Cells = Cells::from_bits(0b10001_00000_00000_00000_10001);
const CROSS: Cells = Cells::from_bits(0b00100_00100_11111_00100_00100);

/// The board as each professor sees it.
struct View {
    cell: Lanes,
    free: Lanes,
    /// The cells of level 1 or more, and of level 2 or more.
    raised: Lanes,
    high: Lanes,
    /// The cells one level down, on the same level, one up and two up.
    down: Lanes,
    flat: Lanes,
    up: Lanes,
    wall: Lanes,
    destinations: Lanes,
    /// The free cells that the professor can move to or build on.
    reach: Lanes,
}

impl View {
    #[inline(always)]
    fn new(board: &Board, cell: Lanes) -> Self {
        let (raised, high) = (Lanes::all(board.at_least(1)), Lanes::all(board.at_least(2)));
        let by_level = |[zero, one, two]: [Cells; 3]| {
            let below_two = (cell & raised).if_any(Lanes::all(one), Lanes::all(zero));
            (cell & high).if_any(Lanes::all(two), below_two)
        };
        let [zero, one, two, three] =
            [board.exactly(0), board.exactly(1), board.exactly(2), board.exactly(3)];
        let too_high = by_level([board.at_least(2), board.at_least(3), Cells::NONE]);
        let free = Lanes::all(board.free());
        let destinations = (cell.neighbours() & free) - too_high;
        Self {
            cell,
            free,
            raised,
            high,
            down: by_level([Cells::NONE, zero, one]),
            flat: by_level([zero, one, two]),
            up: by_level([one, two, three]),
            wall: by_level([two, three, Cells::NONE]),
            destinations,
            reach: destinations.spread() & free,
        }
    }

    /// Where each professor stands, and next to whom.
    #[inline(always)]
    fn add_place(&self, sum: &mut Sum) {
        let Self { cell, high, up, wall, .. } = *self;
        let (around, partner) = (cell.neighbours() & Lanes::all(Cells::ALL), cell.of_partner());
        sum.any(Term::Height, cell);
        sum.any(Term::Inner, cell & Lanes::all(INNER));
        sum.any(Term::Corner, cell & Lanes::all(CORNERS));
        sum.any(Term::Cross, cell & Lanes::all(CROSS));
        sum.any(Term::PartnerAdjacent, around & partner);
        sum.any(Term::PartnerNear, around & around.of_partner());
        sum.any(Term::PartnerHigh, partner & high);
        sum.any(Term::RivalAdjacent, around & cell.of_rivals());
        sum.each(Term::RivalsAdjacent, around & cell.of_rivals());
        sum.any(Term::HigherRivalAdjacent, around & cell.of_rivals() & (up | wall));
    }

    /// The levels that each professor can move to.
    #[inline(always)]
    fn add_access(&self, sum: &mut Sum) {
        let Self { free, down, flat, up, wall, destinations, reach, .. } = *self;
        let (flats, ups) = (destinations & flat, destinations & up);
        sum.any(Term::Mobile, destinations);
        sum.each(Term::StepsDown, destinations & down);
        sum.any(Term::LevelStep, flats);
        sum.each(Term::LevelSteps, flats);
        sum.any(Term::OwnLevelStep, flats - destinations.of_rivals());
        sum.any(Term::Scaffold, (flats & reach.of_partner()) - reach.of_rivals());
        sum.any(Term::Plateau, flats & (flat & free).neighbours());
        sum.any(Term::InnerStepUp, ups & Lanes::all(INNER));
        sum.any(Term::Terrace, ups & (flat & free).neighbours());
        sum.any(Term::Landing, ups.neighbours() & up & free);
        sum.any(Term::Stairs, ups.neighbours() & wall & free);
    }

    /// The levels that each professor can get to a move later, without going down.
    #[inline(always)]
    fn add_prospects(&self, sum: &mut Sum) {
        let Self { free, flat, up, wall, destinations, reach, .. } = *self;
        let prospects = (destinations & (flat | up)).spread() & free;
        sum.each(Term::FlatProspects, prospects & flat);
        sum.each(Term::OwnFlatProspects, (prospects & flat) - destinations.of_rivals());
        sum.any(Term::UpProspect, prospects & up);
        sum.each(Term::UpProspects, prospects & up);
        sum.each(Term::OwnUpProspects, (prospects & up) - destinations.of_rivals());
        sum.each(Term::SafeUpProspects, (prospects & up) - reach.of_rivals());
        sum.each(Term::WallProspects, prospects & wall);
    }

    /// The room that each professor has, and how well it guards against the rivals' climbs.
    #[inline(always)]
    fn add_contest(&self, sum: &mut Sum) {
        let Self { cell, raised, high, destinations, reach, .. } = *self;
        let unguarded = destinations.of_rivals() - reach;
        sum.each(Term::Reach, reach);
        sum.each(Term::Contested, reach & destinations.of_rivals());
        sum.any(Term::Guard, destinations.of_rivals() & reach & raised);
        sum.each(Term::Unguarded, unguarded & raised);
        sum.each(Term::UnguardedHigh, unguarded & high);
        sum.any(Term::Watched, cell & destinations.of_rivals().neighbours());
    }
}
