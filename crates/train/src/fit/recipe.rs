//! The settings that decide which network a run makes.

use std::f32::consts::PI;
use std::num::{NonZeroU32, NonZeroUsize};

use serde::{Deserialize, Serialize};
use torre_nnue::{Precision, Shape};

use super::optimiser::Stride;
use crate::{Encoder, Objective, TrainError};

/// The share of the learning rate that is left at the end.
const LAST_RATE: f32 = 0.01;
/// The steps over which the rate of a stream rises, while the optimiser finds its averages.
const WARM_UP: f32 = 100.0;
const USUAL_HIDDEN: usize = 128;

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
    /// Whether the heads are stacks of small layers; by default as in the starting network, or not.
    #[serde(default)]
    pub has_layers: Option<bool>,
    /// The bits of a first-layer weight, 8 or 16; by default the starting network's, or else 16.
    #[serde(default)]
    pub bits: Option<u32>,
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
            has_layers: None,
            bits: None,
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
    /// The shape of the network, given that of the one that it starts from.
    pub(super) fn shape(
        &self,
        encoder: &impl Encoder,
        start: Option<Shape>,
    ) -> Result<Shape, TrainError> {
        let usage = |cause: &str| TrainError::Usage(cause.to_owned());
        let mut shape = start.unwrap_or(Shape::new(0, USUAL_HIDDEN, 0));
        (shape.inputs, shape.heads) = (encoder.inputs().len(), encoder.heads().len());
        shape.hidden = self.hidden.unwrap_or(shape.hidden);
        shape.has_layers = self.has_layers.unwrap_or(shape.has_layers);
        shape.precision = Precision::of_bits(self.bits.unwrap_or(shape.precision.bits()))
            .ok_or_else(|| usage("a weight has 8 or 16 bits"))?;
        if shape.has_layers && !encoder.suits_layers() {
            return Err(usage(
                "only a network for chess with the same army on both sides, such as Classic, can have later layers",
            ));
        }
        shape.check().map(|()| shape).map_err(|error| usage(&error.to_string()))
    }

    /// The step with this number, from 1, when the share `progress` of the run is done.
    pub(super) fn stride(&self, progress: f64, step: u64, warms_up: bool) -> Stride {
        let warmth = if warms_up { (step as f32 / WARM_UP).min(1.0) } else { 1.0 };
        let rate = self.learning_rate * self.decay.at(progress as f32) * warmth;
        Stride::new(rate, self.weight_decay, step)
    }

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
