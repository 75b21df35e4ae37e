//! A network in floating point, as a trainer sees it.

use crate::{Shape, Stack};

/// A network before it is quantised. Heads give the score in its own unit, such as centipawns.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    shape: Shape,
    /// One row for each input, and then the bias.
    rows: Vec<f32>,
    heads: Vec<f32>,
}

impl Weights {
    /// A network with linear heads that scores everything as 0.
    pub fn zero(inputs: usize, hidden: usize, heads: usize) -> Self {
        Self::shaped(Shape::new(inputs, hidden, heads))
    }

    /// A network of any shape that scores everything as 0.
    pub fn shaped(shape: Shape) -> Self {
        let rows = vec![0.0; (shape.inputs + 1) * shape.hidden];
        Self { shape, rows, heads: vec![0.0; shape.heads * shape.head_length()] }
    }

    /// Its sizes.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// What `input` adds to each hidden unit. The row after the last input's is the bias.
    pub fn row(&self, input: usize) -> &[f32] {
        &self.rows[input * self.shape.hidden..][..self.shape.hidden]
    }

    /// [`Weights::row`], to change.
    pub fn row_mut(&mut self, input: usize) -> &mut [f32] {
        &mut self.rows[input * self.shape.hidden..][..self.shape.hidden]
    }

    /// A linear head's weights for the units of the side to move, then for the other side's, then
    /// its bias. For a stack, see [`Stack`].
    pub fn head(&self, head: usize) -> &[f32] {
        let width = self.shape.head_length();
        &self.heads[head * width..][..width]
    }

    /// [`Weights::head`], to change.
    pub fn head_mut(&mut self, head: usize) -> &mut [f32] {
        let width = self.shape.head_length();
        &mut self.heads[head * width..][..width]
    }

    /// The score, given the active inputs of the side to move and of the other side. This is the
    /// slow definition that the fast code is tested against.
    pub fn evaluate(&self, active: [&[u16]; 2], head: usize) -> f64 {
        let activation = |inputs: &[u16], unit: usize| {
            let rows = inputs.iter().map(|&input| usize::from(input)).chain([self.shape.inputs]);
            rows.map(|row| f64::from(self.row(row)[unit])).sum::<f64>().clamp(0.0, 1.0)
        };
        let units = active
            .into_iter()
            .flat_map(|inputs| (0..self.shape.hidden).map(move |unit| activation(inputs, unit)));
        if self.shape.has_layers {
            return Stack::define(self.head(head), &units.collect::<Vec<_>>());
        }
        let terms = units.chain([1.0]).zip(self.head(head));
        terms.map(|(unit, &weight)| unit * unit * f64::from(weight)).sum()
    }
}
