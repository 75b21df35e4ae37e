//! A network in floating point, as a trainer sees it.

/// A network before it is quantised. Heads give the score in its own unit, such as centipawns.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    hidden: usize,
    /// One row for each input, and then the bias.
    rows: Vec<f32>,
    heads: Vec<f32>,
}

impl Weights {
    /// A network of this shape that scores everything as 0.
    pub fn zero(inputs: usize, hidden: usize, heads: usize) -> Self {
        let (rows, heads) = (vec![0.0; (inputs + 1) * hidden], vec![0.0; heads * (2 * hidden + 1)]);
        Self { hidden, rows, heads }
    }

    /// The number of inputs.
    pub fn inputs(&self) -> usize {
        self.rows.len().checked_div(self.hidden).map_or(0, |rows| rows - 1)
    }

    /// The number of hidden units for each side.
    pub fn hidden(&self) -> usize {
        self.hidden
    }

    /// The number of heads.
    pub fn heads(&self) -> usize {
        self.heads.len() / (2 * self.hidden + 1)
    }

    /// What `input` adds to each hidden unit. The row after the last input's is the bias.
    pub fn row(&self, input: usize) -> &[f32] {
        &self.rows[input * self.hidden..][..self.hidden]
    }

    /// [`Weights::row`], to change.
    pub fn row_mut(&mut self, input: usize) -> &mut [f32] {
        &mut self.rows[input * self.hidden..][..self.hidden]
    }

    /// A head's weights for the units of the side to move, then for the other side's, then its bias.
    pub fn head(&self, head: usize) -> &[f32] {
        let width = 2 * self.hidden + 1;
        &self.heads[head * width..][..width]
    }

    /// [`Weights::head`], to change.
    pub fn head_mut(&mut self, head: usize) -> &mut [f32] {
        let width = 2 * self.hidden + 1;
        &mut self.heads[head * width..][..width]
    }

    /// The score, given the active inputs of the side to move and of the other side. This is the
    /// slow definition that the fast code is tested against.
    pub fn evaluate(&self, active: [&[u16]; 2], head: usize) -> f64 {
        let activation = |inputs: &[u16], unit: usize| {
            let rows = inputs.iter().map(|&input| usize::from(input)).chain([self.inputs()]);
            rows.map(|row| f64::from(self.row(row)[unit])).sum::<f64>().clamp(0.0, 1.0).powi(2)
        };
        let units = active
            .into_iter()
            .flat_map(|inputs| (0..self.hidden).map(move |unit| activation(inputs, unit)));
        units
            .chain([1.0])
            .zip(self.head(head))
            .map(|(unit, &weight)| unit * f64::from(weight))
            .sum()
    }
}
