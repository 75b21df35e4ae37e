//! Playing below full strength, the way that people do.
//!
//! A weak level looks less far ahead, misjudges positions, and fails to think of some replies. It
//! still plays the best move that it sees, so it never throws a piece away on purpose. What it
//! misses depends on the position and the game's seed, so a blind spot lasts while it thinks.

use torre_game::{Limits, mix_seed};

/// The level of full strength.
pub(crate) const FULL_SKILL: u32 = 20;

/// The greatest error in judging a position, at level 0.
const WORST_MISJUDGEMENT: u64 = 260;
/// The replies overlooked at level 0, out of 1,024.
const WORST_BLINDNESS: u64 = 800;
/// The level from which no reply is overlooked.
const CLEAR_SIGHTED: u32 = 14;
/// The nodes that level 0 may search. Each level has half as many again as the one below.
const FEWEST_NODES: f64 = 20.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Skill {
    level: u32,
    salt: u64,
    misjudgement: u64,
    blindness: u64,
}

impl Skill {
    pub(super) fn new(level: u32, salt: u64) -> Self {
        // Squares, so that the first levels shed their faults fastest.
        let fault = |worst: u64, cured_at: u32| {
            worst * u64::from(cured_at.saturating_sub(level).pow(2)) / u64::from(cured_at.pow(2))
        };
        let misjudgement = fault(WORST_MISJUDGEMENT, FULL_SKILL + 2);
        Self { level, salt, misjudgement, blindness: fault(WORST_BLINDNESS, CLEAR_SIGHTED) }
    }

    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.level >= FULL_SKILL
    }

    /// `limits`, tightened to how far this level looks.
    pub(super) fn restrict(&self, mut limits: Limits) -> Limits {
        if !self.is_full() {
            let depth = 1 + self.level / 2;
            let nodes = (FEWEST_NODES * 1.5_f64.powi(self.level as i32)) as u64;
            limits.depth = Some(limits.depth.map_or(depth, |asked| asked.min(depth)));
            limits.nodes = Some(limits.nodes.map_or(nodes, |asked| asked.min(nodes)));
        }
        limits
    }

    /// The error to add to the static evaluation of the position with `key`.
    #[inline]
    pub(crate) fn misjudgement(&self, key: u64) -> i32 {
        if self.is_full() {
            return 0;
        }
        // The difference of two uniform draws, so that small errors are the commonest.
        let bits = mix_seed(self.salt, key);
        let draw = |bits: u64| ((bits & 0xFFFF) * self.misjudgement / 0xFFFF) as i32;
        draw(bits) - draw(bits >> 16)
    }

    /// Whether the move with these bits does not come to mind, below the root.
    #[inline]
    pub(crate) fn overlooks(&self, mv: u16) -> bool {
        self.blindness > 0 && mix_seed(!self.salt, u64::from(mv)) % 1024 < self.blindness
    }
}
