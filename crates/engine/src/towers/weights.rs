//! What the evaluation counts for each professor, and what each count is worth.
//!
//! A row gives the weight for the mover's professor on level 0, 1 and 2, and then for the other
//! team's; having the move matters too much for one to be the other's negative. The weights are a
//! logistic regression on the scores and results of self-play. The terms overlap, so a row means
//! little alone. A *prospect* is a free cell at or beside a destination that is not a step down.

use wide::i32x4;

/// The levels that a professor can stand on while the game lasts.
const LEVELS: usize = 3;
const PROFESSORS: usize = 4;

macro_rules! terms {
    ($($(#[$doc:meta])* $name:ident = $weights:expr,)*) => {
        #[derive(Clone, Copy, Debug)]
        pub(super) enum Term {
            $($(#[$doc])* $name,)*
        }

        const ROWS: &[[i32; 2 * LEVELS]] = &[$($weights,)*];
    };
}

terms! {
    /// Being on the board at this level.
    Height = [-98, 45, 116, 125, -4, -59],
    /// Standing on one of the nine inner cells.
    Inner = [17, 15, 11, -28, -27, -11],
    /// Standing in a corner.
    Corner = [-29, -46, -45, 38, 53, 37],
    /// Standing on the middle row or column.
    Cross = [0, 13, 8, -5, -14, -10],
    /// The partner is next door.
    PartnerAdjacent = [0, 19, 54, -1, -14, -53],
    /// The partner is at most two cells away.
    PartnerNear = [9, 12, 3, -20, -6, -2],
    /// The partner is on level 2.
    PartnerHigh = [74, 32, 9, -63, -13, 17],
    /// A rival is next door.
    RivalAdjacent = [-18, -62, -113, -4, 29, 87],
    /// Each rival next door.
    RivalsAdjacent = [-14, -22, 22, 13, 11, -38],
    /// A rival next door stands higher.
    HigherRivalAdjacent = [-6, 4, 0, 30, 20, 0],
    /// Having a destination.
    Mobile = [128, 92, 0, -64, -110, -127],
    /// Each destination one level down.
    StepsDown = [0, 2, 32, 0, 6, -34],
    /// Having a destination on the same level.
    LevelStep = [-29, 10, 113, 12, -17, -83],
    /// Each destination on the same level.
    LevelSteps = [-2, -3, 31, 5, -6, -82],
    /// Having such a destination that no rival can move to.
    OwnLevelStep = [6, 1, -34, 2, -2, -19],
    /// Having such a destination that the partner can build on, and no rival.
    Scaffold = [-5, 12, 65, 7, -7, -64],
    /// Having such a destination with another cell of that level beside it.
    Plateau = [5, 19, 78, -17, -18, -57],
    /// Having a destination one level up among the inner cells.
    InnerStepUp = [26, 13, 0, -6, 15, 0],
    /// Having a destination one level up with a cell of its own level beside it.
    Terrace = [-4, 29, 0, -2, -14, 0],
    /// Having a destination one level up with another cell of that level beside it.
    Landing = [47, 121, 0, -22, -44, 0],
    /// Having a destination one level up with a cell of the next level beside it.
    Stairs = [66, 126, 0, -28, -71, 0],
    /// Each prospect on the same level.
    FlatProspects = [62, 9, 4, -70, 2, 26],
    /// Each of those that no rival can move to.
    OwnFlatProspects = [-74, 12, 76, 82, -11, -55],
    /// Having a prospect one level up. On level 2, that is a threat to win.
    UpProspect = [13, 48, 31, -26, -29, 18],
    /// Each prospect one level up.
    UpProspects = [63, 2, 53, -62, 0, -46],
    /// Each of those that no rival can move to.
    OwnUpProspects = [-64, 28, 53, 61, -37, -46],
    /// Each of those that no rival can even build on.
    SafeUpProspects = [13, 35, -1, -11, -32, 42],
    /// Each prospect two levels up.
    WallProspects = [35, 33, 0, -30, -29, 0],
    /// Each free cell that it can move to or build on.
    Reach = [13, 0, 1, -14, -1, 2],
    /// Each of those that a rival can move to.
    Contested = [-73, -3, -1, 79, -1, -2],
    /// One of those is raised.
    Guard = [2, 7, 39, 11, 10, -5],
    /// Each raised cell that a rival can move to, out of its reach.
    Unguarded = [-11, -2, 7, 11, 1, -5],
    /// Each of those at level 2 or more.
    UnguardedHigh = [-43, -11, -11, 40, -2, -6],
    /// A rival can move next door.
    Watched = [-10, -20, 8, 22, 43, 63],
}

/// For each term, the weights of four professors on given levels.
#[derive(Clone, Copy)]
pub(super) struct Weights([i32x4; ROWS.len()]);

/// The rows laid out for every way that the four can stand, so that nothing is chosen term by term.
static BY_LEVELS: [Weights; LEVELS.pow(PROFESSORS as u32)] = lay_out(ROWS);

const fn lay_out<const WAYS: usize>(rows: &[[i32; 2 * LEVELS]]) -> [Weights; WAYS] {
    let mut table = [Weights([i32x4::ZERO; ROWS.len()]); WAYS];
    let mut slot = 0;
    while slot < WAYS * rows.len() {
        let (way, term) = (slot / rows.len(), slot % rows.len());
        let (ours, theirs) = rows[term].split_at(LEVELS);
        table[way].0[term] = i32x4::from_array([
            ours[way % LEVELS],
            ours[way / LEVELS % LEVELS],
            theirs[way / LEVELS.pow(2) % LEVELS],
            theirs[way / LEVELS.pow(3)],
        ]);
        slot += 1;
    }
    table
}

impl Weights {
    /// The weights when the mover's two professors, and then the other team's, are on `levels`.
    #[inline(always)]
    pub(super) fn for_levels(levels: [u8; PROFESSORS]) -> &'static Self {
        &BY_LEVELS[levels.into_iter().rfold(0, |way, level| way * LEVELS + usize::from(level))]
    }

    #[inline(always)]
    pub(super) fn of(&self, term: Term) -> i32x4 {
        self.0[term as usize]
    }
}
