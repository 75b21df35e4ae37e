//! Which step to try first: the table's, the killer, then the rest by history.

use arrayvec::ArrayVec;
use torre_towers::{Board, Cell, Cells};

use super::parameters::PARAMETERS as P;
use super::step::{SafeSteps, Step};

/// Two professors, eight destinations each, and eight builds from each.
pub(super) const MOST_STEPS: usize = 128;
/// The steps that are compared at once.
const LANES: usize = 16;

// A step's score must fit above its 16 bits.
const _: () = assert!(4 * P.history_limit + 2 * P.order_per_level + P.order_for_threat < 1 << 15);

/// A table by two cells, padded so that an index needs no bounds check.
struct ByCells([i16; 32 * 32]);

impl ByCells {
    #[inline(always)]
    fn at(&mut self, first: Cell, second: Cell) -> &mut i16 {
        &mut self.0[(first.index() * 32 + second.index()) % (32 * 32)]
    }
}

/// How often each part of a step has caused a cutoff for one team. A whole step recurs too seldom
/// to learn from, so its move, its build and its shape are counted apart.
pub(super) struct StepHistory {
    moves: ByCells,
    builds: ByCells,
    /// By the other team's last build, and this step's.
    replies: ByCells,
    /// By the levels of the three cells, and the highest rival next to the build.
    shapes: [i16; 256],
}

impl StepHistory {
    pub(super) const EMPTY: Self = Self {
        moves: ByCells([0; _]),
        builds: ByCells([0; _]),
        replies: ByCells([0; _]),
        shapes: [0; _],
    };

    #[inline(always)]
    fn counters(&mut self, shapes: &Shapes, last: Step, cells: [Cell; 3]) -> [&mut i16; 4] {
        let [from, to, build] = cells;
        [
            self.moves.at(from, to),
            self.builds.at(to, build),
            self.replies.at(last.build(), build),
            &mut self.shapes[usize::from(shapes.of(from, to, build))],
        ]
    }

    /// Rewards the step that caused a cutoff after `last`, and punishes those tried before it.
    #[inline(always)]
    pub(super) fn learn(&mut self, board: &Board, last: Step, tried: &[Step], depth: i32) {
        let shapes = Shapes::new(board);
        let bonus = (P.history_bonus_per_depth * depth).min(P.history_greatest_bonus);
        for (rank, step) in tried.iter().enumerate() {
            let change = if rank + 1 == tried.len() { bonus } else { -bonus };
            for counter in self.counters(&shapes, last, [step.from(), step.to(), step.build()]) {
                // The pull towards zero keeps a counter within the limit.
                *counter += (change - i32::from(*counter) * bonus / P.history_limit) as i16;
            }
        }
    }
}

/// What kind of step it is, wherever on the board: two numbers from 0 to 3 for each cell.
struct Shapes {
    /// The two bits of the level.
    level: [Cells; 2],
    /// The two bits of one plus the level of the highest rival next door, or of zero.
    rival: [Cells; 2],
}

impl Shapes {
    #[inline(always)]
    fn new(board: &Board) -> Self {
        let near = |level| (board.theirs() & board.at_least(level)).spread();
        let bits = |one: Cells, two: Cells, three: Cells| [one ^ two ^ three, two];
        Self {
            level: bits(board.at_least(1), board.at_least(2), board.at_least(3)),
            rival: bits(near(0), near(1), near(2)),
        }
    }

    #[inline(always)]
    fn of(&self, from: Cell, to: Cell, build: Cell) -> u8 {
        let read = |[low, high]: [Cells; 2], cell| {
            u8::from(low.contains(cell)) | u8::from(high.contains(cell)) << 1
        };
        read(self.level, from) << 6
            | read(self.level, to) << 4
            | read(self.level, build) << 2
            | read(self.rival, build)
    }
}

/// Hands out the safe steps of a node, and lists them only if its first guesses fail.
pub(super) struct Picker {
    /// The table's step and the killer.
    guesses: [Step; 2],
    guesses_made: usize,
    is_listed: bool,
    /// How many listed steps are not taken yet, and a number that none of them exceeds.
    left: usize,
    ceiling: i32,
    /// Each has its score above its step, so the greatest number is the best step.
    listed: ArrayVec<i32, { MOST_STEPS + LANES }>,
}

impl Picker {
    #[inline(always)]
    pub(super) fn new(from_table: Step, killer: Step) -> Self {
        let guesses = [from_table, if killer == from_table { Step::NONE } else { killer }];
        Self {
            guesses,
            guesses_made: 0,
            is_listed: false,
            left: 0,
            ceiling: i32::MAX,
            listed: ArrayVec::new(),
        }
    }

    /// The next step and its score. `last` is the step that led to this node.
    #[inline(always)]
    pub(super) fn next(
        &mut self,
        steps: &SafeSteps<'_>,
        history: &mut StepHistory,
        last: Step,
    ) -> Option<(Step, i32)> {
        while let Some(&guess) = self.guesses.get(self.guesses_made) {
            self.guesses_made += 1;
            if steps.contains(guess) {
                return Some((guess, P.history_limit));
            }
        }
        if !std::mem::replace(&mut self.is_listed, true) {
            self.list(steps, history, last);
        }
        loop {
            let best = self.take_best()?;
            let step = Step(best as u16);
            if !self.guesses.contains(&step) {
                return Some((step, best >> 16));
            }
        }
    }

    #[inline(always)]
    fn list(&mut self, steps: &SafeSteps<'_>, history: &mut StepHistory, last: Step) {
        let board = steps.board;
        let shapes = Shapes::new(board);
        for from in board.ours() {
            for to in board.destinations(from) {
                let rise = i32::from(board.level(to)) - i32::from(board.level(from));
                let threats = steps.threatening_builds(from, to);
                for build in steps.builds(from, to) {
                    let mut score = P.order_per_level * rise
                        + P.order_for_threat * i32::from(threats.contains(build));
                    for counter in history.counters(&shapes, last, [from, to, build]) {
                        score += i32::from(*counter);
                    }
                    self.listed.push(score << 16 | i32::from(Step::new(from, to, build).0));
                }
            }
        }
        self.left = self.listed.len();
        self.listed.extend([i32::MIN; LANES - 1]);
    }

    /// The greatest number below the last one taken. Most nodes use only a few, so nothing is
    /// sorted, and one pass with no branch becomes vector code.
    #[inline(always)]
    fn take_best(&mut self) -> Option<i32> {
        self.left = self.left.checked_sub(1)?;
        // Numbers already taken are above the ceiling, so their gaps wrap round to the largest.
        let mut gaps = [u32::MAX; LANES];
        for chunk in self.listed.as_chunks::<LANES>().0 {
            for (gap, &scored) in gaps.iter_mut().zip(chunk) {
                *gap = (*gap).min(self.ceiling.wrapping_sub(scored) as u32);
            }
        }
        let best = self.ceiling.wrapping_sub_unsigned(gaps.into_iter().fold(u32::MAX, u32::min));
        self.ceiling = best - 1;
        Some(best)
    }
}
