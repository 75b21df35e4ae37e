//! The network that scores moves.
//!
//! The position's rows are summed once, into a picture of it. Each move's rows are summed with a
//! digest of that picture, and two layers make a score of them: this part learns tactics and
//! habits. The picture is also matched with keys for the move's squares, which learn openings and
//! plans.

use std::fmt;

use bytemuck::{Pod, Zeroable};
use torre_chess::Move;
use torre_cpu::CpuPath;
use torre_game::Score;

use crate::Inputs;
use crate::inputs::{KEYED_ROWS, MOVE_ROWS, POSITION_ROWS};
use crate::layers::{Units, add, add_scaled, dot, on_cpu};

const PICTURE: usize = 256;
const FIRST: usize = 128;
const SECOND: usize = 32;

/// The weights. As a [`Pod`] they are also one slice of numbers, which suits an optimiser.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Network {
    /// What each fact of a position adds to the picture.
    pub position: [[f32; PICTURE]; POSITION_ROWS],
    /// What each unit of [`Activations::strength`] adds to it.
    pub position_strength: [f32; PICTURE],
    /// The picture that suits a move to, or from, each square.
    pub keys: [[f32; PICTURE]; KEYED_ROWS],
    /// From the picture to a move's first layer.
    pub digest: [[f32; FIRST]; PICTURE],
    /// What each fact of a move adds to that layer.
    pub moves: [[f32; FIRST]; MOVE_ROWS],
    /// What each unit of strength adds to it.
    pub move_strength: [f32; FIRST],
    /// From the first layer to the second.
    pub second: [[f32; SECOND]; FIRST],
    /// The second layer's bias.
    pub second_bias: [f32; SECOND],
    /// From the second layer to the score.
    pub output: [f32; SECOND],
}

/// The state of every layer for one moment, which training reads backward.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Activations {
    /// The rating, as the network takes it.
    pub strength: f32,
    /// The picture of the position.
    pub picture: Units<PICTURE>,
    /// The two layers of each move.
    pub layers: Vec<(Units<FIRST>, [f32; SECOND])>,
    /// The chance of each move.
    pub chances: Vec<f32>,
}

impl Default for Activations {
    fn default() -> Self {
        let picture = Units::rectified(&[0.0; PICTURE]);
        Self { strength: 0.0, picture, layers: Vec::new(), chances: Vec::new() }
    }
}

/// A legal move, and how likely a person is to play it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chance {
    /// The move.
    pub mv: Move,
    /// From 0 to 1.
    pub chance: f32,
    /// What it is worth, at a glance.
    pub score: Score,
}

impl Network {
    /// A network whose weights are all zero.
    pub fn blank() -> Box<Self> {
        bytemuck::zeroed_box()
    }

    /// Every weight.
    pub fn weights(&self) -> &[f32] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }

    /// Every weight, to change.
    pub fn weights_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }

    /// The chance of each move of `inputs` for a person of `rating`, likeliest first.
    pub fn chances(&self, inputs: &Inputs, rating: u32) -> Vec<Chance> {
        let mut activations = Activations::default();
        on_cpu(
            CpuPath::detect(),
            #[inline(always)]
            || self.forward(inputs, rating, &mut activations),
        );
        let chances = inputs.moves.iter().zip(&inputs.scores).zip(activations.chances);
        let mut chances: Vec<_> =
            chances.map(|((&mv, &score), chance)| Chance { mv, chance, score }).collect();
        chances.sort_by(|one, other| other.chance.total_cmp(&one.chance));
        chances
    }

    /// Fills `state` for `inputs` and `rating`. Call it inside [`on_cpu`].
    #[inline(always)]
    pub fn forward(&self, inputs: &Inputs, rating: u32, state: &mut Activations) {
        state.strength = (rating.clamp(600, 2_600) as f32 - 1_600.0) / 300.0;
        let mut picture = [0.0; PICTURE];
        add_scaled(&mut picture, state.strength, &self.position_strength);
        for &row in &inputs.position {
            add(&mut picture, &self.position[usize::from(row)]);
        }
        state.picture = Units::rectified(&picture);
        let mut shared = state.picture.feed(&self.digest, &[0.0; FIRST]);
        add_scaled(&mut shared, state.strength, &self.move_strength);
        state.layers.clear();
        state.chances.clear();
        for rows in &inputs.move_rows {
            let mut sums = shared;
            for &row in rows {
                add(&mut sums, &self.moves[usize::from(row)]);
            }
            let first = Units::rectified(&sums);
            let mut second = first.feed(&self.second, &self.second_bias);
            for value in &mut second {
                *value = value.max(0.0);
            }
            let mut key = self.keys[usize::from(rows[0])];
            add(&mut key, &self.keys[usize::from(rows[1])]);
            state.chances.push(dot(&second, &self.output) + dot(&key, &state.picture.values));
            state.layers.push((first, second));
        }
        softmax(&mut state.chances);
    }
}

#[inline(always)]
fn softmax(scores: &mut [f32]) {
    let greatest = scores.iter().copied().fold(f32::MIN, f32::max);
    let mut total = 0.0;
    for score in &mut *scores {
        *score = (*score - greatest).exp();
        total += *score;
    }
    for score in scores {
        *score /= total;
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").finish_non_exhaustive()
    }
}
