//! The settings that decide which network a run makes.

use std::f32::consts::PI;
use std::num::{NonZeroU32, NonZeroUsize};

use serde::{Deserialize, Serialize};

use crate::{Objective, TrainError};

/// The share of the learning rate that is left at the end.
const LAST_RATE: f32 = 0.01;

/// How the learning rate falls, to a hundredth at the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Decay {
    /// Along half a cosine.
    #[default]
    Cosine,
    /// To a tenth after 60% of the run, and again after 90%.
    Step,
}

impl Decay {
    /// The share of the learning rate that is left when `progress`, from 0 to 1, of the run is done.
    pub(crate) fn at(self, progress: f32) -> f32 {
        match self {
            Self::Cosine => {
                LAST_RATE + (1.0 - LAST_RATE) * f32::midpoint(1.0, (PI * progress).cos())
            }
            Self::Step if progress < 0.6 => 1.0,
            Self::Step if progress < 0.9 => LAST_RATE.sqrt(),
            Self::Step => LAST_RATE,
        }
    }
}

/// The settings that decide which network a run makes. A resumed run must have the same.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Recipe {
    /// What is learned.
    pub objective: Objective,
    /// The hidden units for each side; by default the starting network's, or else 128.
    pub hidden: Option<usize>,
    /// How often to go through the data.
    pub epochs: NonZeroU32,
    /// The positions in one step.
    pub batch: NonZeroUsize,
    /// The size of the first steps.
    pub learning_rate: f32,
    /// How the steps shrink.
    pub decay: Decay,
    /// The pull of every weight towards 0, which holds off overfitting.
    pub weight_decay: f32,
    /// Decides the first weights and the order of the data.
    pub seed: u64,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            objective: Objective::default(),
            hidden: None,
            epochs: const { NonZeroU32::new(20).unwrap() },
            batch: const { NonZeroUsize::new(8_192).unwrap() },
            learning_rate: 0.004,
            decay: Decay::default(),
            weight_decay: 0.05,
            seed: 0,
        }
    }
}

impl Recipe {
    pub(super) fn check(&self) -> Result<(), TrainError> {
        let cause = if !(self.learning_rate > 0.0 && self.learning_rate <= 1.0) {
            "the learning rate must be above 0 and at most 1"
        } else if !(0.0..=1.0).contains(&self.weight_decay) {
            "the weight decay must be from 0 to 1"
        } else {
            return Ok(());
        };
        Err(TrainError::Usage(cause.to_owned()))
    }
}
