//! How a rating turns the network's chances into a move. The numbers are set by games, as
//! docs/rated.md shows.

use std::ops::RangeInclusive;

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use torre_chess::{Board, Move, Role};
use torre_rated::Chance;

use crate::alpha_beta::FULL_SKILL;

/// The ratings that the rated player takes. The last is full strength.
pub const RATINGS: RangeInclusive<u32> = 600..=3_400;

/// How often a free piece is taken at once. At other times it has the chance that the network gives.
const ALERTNESS: f64 = 0.8;

/// The rating that each of the first levels plays at. Each further one adds about 100.
const LEVEL_RATINGS: [u32; 11] =
    [0, 200, 450, 800, 1_100, 1_400, 1_750, 2_000, 2_200, 2_350, 2_450];

/// The `Skill Level` that is about as strong as `rating`, in orthodox chess.
pub(super) fn level_for_rating(rating: u32) -> u32 {
    let known = LEVEL_RATINGS.len() as u32 - 1;
    let of_level =
        |level: u32| LEVEL_RATINGS[level.min(known) as usize] + 100 * level.saturating_sub(known);
    (0..=FULL_SKILL).min_by_key(|&level| of_level(level).abs_diff(rating)).unwrap_or(FULL_SKILL)
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Temperament {
    /// The power that the chances are raised to. The network's doubt about what a good player will
    /// play is wider than the player's own, so drawing by its chances alone would blunder too often.
    sharpness: f32,
    /// How many further draws come to mind, on average.
    second_thoughts: f32,
    /// The logarithm, to base 2, of the nodes that decide among them.
    effort: f32,
}

/// A rating; its sharpness, second thoughts and effort; and the further second thoughts with which
/// it hunts a king. Between two rows, all go in a straight line.
const ANCHORS: [(u32, [f32; 4]); 13] = [
    (600, [0.76, 0.0, 8.0, 0.2]),
    (1_000, [0.88, 0.0, 8.0, 0.5]),
    (1_400, [1.02, 0.0, 8.0, 1.5]),
    (1_600, [1.15, 0.0, 8.0, 2.5]),
    (1_800, [1.35, 0.0, 8.0, 4.0]),
    (2_000, [1.4, 0.7, 8.0, 6.0]),
    (2_200, [1.4, 2.0, 8.0, 8.0]),
    (2_400, [1.2, 5.0, 8.6, 8.0]),
    (2_600, [0.9, 9.0, 9.7, 8.0]),
    (2_800, [0.7, 16.0, 10.7, 8.0]),
    (3_000, [0.55, 32.0, 11.7, 8.0]),
    (3_200, [0.4, 90.0, 13.2, 8.0]),
    (3_400, [0.2, 1_000.0, 18.0, 8.0]),
];

/// Whether the side to move has a queen or a rook against no piece. People know a method for that,
/// which moves drawn one at a time would lose the thread of.
fn hunts_king(board: &Board) -> bool {
    let heavy = board.by_role(Role::Queen) | board.by_role(Role::Rook);
    heavy.any() && board.non_pawn_material(!board.turn()).is_empty()
}

impl Temperament {
    pub(super) fn of(rating: u32, board: &Board) -> Self {
        let above = ANCHORS.partition_point(|&(at, _)| at < rating).clamp(1, ANCHORS.len() - 1);
        let ((from, low), (to, high)) = (ANCHORS[above - 1], ANCHORS[above]);
        let share = (rating - from) as f32 / (to - from) as f32;
        let [sharpness, second_thoughts, effort, technique] =
            std::array::from_fn(|column| low[column] + (high[column] - low[column]) * share);
        let second_thoughts = second_thoughts + if hunts_king(board) { technique } else { 0.0 };
        Self { sharpness, second_thoughts, effort }
    }

    pub(super) fn nodes(self) -> u64 {
        self.effort.exp2() as u64
    }

    /// The move that is drawn, and then any others that come to mind. `chances` has at least one
    /// move, and `gifts` those of them that take a free piece.
    pub(super) fn moves_in_mind(
        self,
        chances: &[Chance],
        gifts: &[Chance],
        random: &mut impl Rng,
    ) -> Vec<Move> {
        // Above zero, so that there is a move to draw however unlikely the allowed ones are.
        let weight =
            |it: &Chance| f64::from(it.chance.max(f32::MIN_POSITIVE)).powf(self.sharpness.into());
        let is_alert = random.random_bool(ALERTNESS) && !gifts.is_empty();
        let drawn = if is_alert { gifts } else { chances }.choose_weighted(random, weight);
        let drawn = drawn.unwrap_or(&chances[0]).mv;
        let draws_per_weight =
            f64::from(self.second_thoughts) / chances.iter().map(weight).sum::<f64>();
        let others = chances.iter().filter(|it| {
            let never_drawn = (-draws_per_weight * weight(it)).exp();
            it.mv != drawn && random.random::<f64>() >= never_drawn
        });
        [drawn].into_iter().chain(others.map(|it| it.mv)).collect()
    }
}
