//! Playing below full strength, the way that people do.
//!
//! A weak level looks less far ahead, misjudges positions, and fails to think of some replies. It
//! still plays the best move that it sees, so it never throws a piece away on purpose. What it
//! misses depends on a seed drawn for each move, so a blind spot lasts while it thinks.

use torre_game::{Limits, mix_seed};

use super::value::{is_loss, is_win};

/// The level of full strength.
pub(crate) const FULL_SKILL: u32 = 20;

/// The greatest error in judging a position, at level 0.
const WORST_MISJUDGEMENT: u64 = 260;
/// A further error at level 0, which halves with each level. The flat Monte Carlo player is so
/// careless that only a player with hardly any sense of value loses to it.
const NOVICE_MISJUDGEMENT: u64 = 4096;
/// On how many moves in four each of the first levels forgets to look for the end of the game.
const UNWARY_MOVES: [u64; 2] = [4, 2];
/// The replies overlooked at level 0, out of 1,024.
const WORST_BLINDNESS: u64 = 1024;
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
        let misjudgement =
            fault(WORST_MISJUDGEMENT, FULL_SKILL + 2) + (NOVICE_MISJUDGEMENT >> level);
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
            limits.depth = Some(limits.depth.map_or(depth, |asked| asked.min(depth)));
        }
        limits
    }

    /// The nodes after which this level tires, though never before it has looked at every move.
    pub(super) fn stamina(&self) -> u64 {
        if self.is_full() {
            u64::MAX
        } else {
            (FEWEST_NODES * 1.5_f64.powi(self.level as i32)) as u64
        }
    }

    /// What a root move that is worth `value` seems to be worth instead, if it decides the game
    /// and that goes unseen. `rank` tells the moves apart.
    pub(super) fn illusion(&self, value: i32, rank: usize, wins_are_obvious: bool) -> Option<i32> {
        let is_unwary = self.salt % 4 < *UNWARY_MOVES.get(self.level as usize)?;
        let is_missable = is_loss(value) || (is_win(value) && !wins_are_obvious);
        (is_unwary && is_missable).then(|| self.misjudgement(rank as u64))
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
