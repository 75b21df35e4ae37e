//! How a network that is trained further hands its weights to one of another shape.

use torre_game::text::quoted;
use torre_nnue::{Block, Network, Shape, Stack, Weights};

use crate::{Encoder, Lineage, TrainError};

/// The share of a random row that sets the two copies of a unit apart, or they would learn alike.
const COPY_NOISE: f32 = 0.2;
/// A linear head is spread over so many of a stack's units, which keeps its weights in their range
/// and their rounding errors small.
const HEIRS: usize = 4;

/// The largest weight of a stack's first layer.
const FIRST_LAYER_LIMIT: f32 = 2.0;

pub(super) struct Inheritance {
    old: Weights,
    new: Shape,
    lineage: Lineage,
}

impl Inheritance {
    pub(super) fn new(
        start: &Network,
        encoder: &impl Encoder,
        new: Shape,
    ) -> Result<Self, TrainError> {
        let old = start.shape();
        let within = |rows: &[Option<usize>], count| rows.iter().flatten().all(|&row| row < count);
        let lineage = encoder.lineage(start.layout());
        let lineage =
            lineage.filter(|it| within(&it.inputs, old.inputs) && within(&it.heads, old.heads));
        let cause = match lineage {
            None => {
                let (old, new) = (quoted(start.layout()), quoted(encoder.layout()));
                format!("a network of the layout {old} cannot start one of {new}")
            }
            Some(_) if old.hidden > new.hidden => {
                format!("the starting network's {} hidden units cannot become fewer", old.hidden)
            }
            Some(_) if old.has_layers && !new.has_layers => {
                "a network cannot lose its later layers".to_owned()
            }
            Some(_) if old.has_layers != new.has_layers && 2 * old.hidden > new.hidden => {
                format!("to gain later layers, it needs at least {} hidden units", 2 * old.hidden)
            }
            Some(lineage) => return Ok(Self { old: start.weights(), new, lineage }),
        };
        Err(TrainError::Usage(cause))
    }

    fn gains_layers(&self) -> bool {
        self.new.has_layers && !self.old.shape().has_layers
    }

    /// The first weights of `input`, or of the bias after the last. New units keep `random` ones.
    pub(super) fn input(&self, input: usize, random: &[f32]) -> Option<Vec<f32>> {
        let ancestor =
            self.lineage.inputs.get(input).copied().unwrap_or(Some(self.old.shape().inputs));
        let (old, mut row) = (self.old.row(ancestor?), random.to_vec());
        if !self.gains_layers() {
            row[..old.len()].copy_from_slice(old);
            return Some(row);
        }
        // The product of a unit with its copy is the square that the linear head weighed.
        for (pair, old) in row.chunks_mut(2 * Block::UNITS).zip(old.chunks(Block::UNITS)) {
            for (unit, &weight) in old.iter().enumerate() {
                let noise = COPY_NOISE * pair[unit];
                (pair[unit], pair[Block::UNITS + unit]) = (weight + noise, weight - noise);
            }
        }
        Some(row)
    }

    /// The first weights of `head`, in log-odds if the old scores are those times `scale`. What is
    /// new has no say until it earns it.
    pub(super) fn head(&self, head: usize, random: &[f32], scale: f32) -> Option<Vec<f32>> {
        let shape = self.old.shape();
        let mut old = self.old.head(self.lineage.heads[head]?).to_vec();
        for weight in &mut old[shape.first_in_score_units()..] {
            *weight /= scale;
        }
        if self.gains_layers() {
            return Some(self.stack_of(&old, random));
        }
        // A head starts with runs of weights, each for one side's units or products.
        let (runs, units_per_weight) =
            if shape.has_layers { (2 * Stack::FIRST, 2) } else { (2, 1) };
        let [old_run, new_run] = [shape, self.new].map(|shape| shape.hidden / units_per_weight);
        let (by_unit, rest) = old.split_at(runs * old_run);
        let padding = vec![0.0; new_run - old_run];
        let runs = by_unit.chunks(old_run).flat_map(|run| [run, &padding]);
        Some(runs.chain([rest]).flatten().copied().collect())
    }

    /// A stack whose first units carry the sum of the `linear` head straight to the score.
    fn stack_of(&self, linear: &[f32], random: &[f32]) -> Vec<f32> {
        let (old_units, products) = (self.old.shape().hidden, self.new.hidden / 2);
        let mut stack = random.to_vec();
        stack[self.new.first_in_score_units()..].fill(0.0);
        let (rows, tail) = stack.split_at_mut(Stack::FIRST * self.new.hidden);
        let tail = tail.as_chunks_mut::<{ Stack::FIRST }>().0;
        tail[Stack::BIAS_ROW][0] = linear[2 * old_units];
        let largest =
            linear[..2 * old_units].iter().fold(0_f32, |most, weight| most.max(weight.abs()));
        let greatest_gain = (FIRST_LAYER_LIMIT / largest).min(1.0);
        for (heir, row) in rows.chunks_mut(self.new.hidden).take(HEIRS).enumerate() {
            // Each sees the sum at another scale, and so clips it at another lead.
            let gain = greatest_gain * (heir + HEIRS) as f32 / (2 * HEIRS) as f32;
            row.fill(0.0);
            for (side, old) in row.chunks_mut(products).zip(linear.chunks_exact(old_units)) {
                side.iter_mut().zip(old).for_each(|(weight, old)| *weight = gain * old);
            }
            tail[Stack::FIRST_BIAS_ROW][heir] = 0.0;
            tail[Stack::SKIP_ROW][heir] = 1.0 / (gain * HEIRS as f32);
        }
        stack
    }
}
