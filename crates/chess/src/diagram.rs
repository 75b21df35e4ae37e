//! How a piece moves, as squares to draw round it.

use crate::{Essence, Mobility, Passage, Role};

/// Enough for every leap that has a letter in Betza's notation.
const LEAST_RADIUS: i32 = 3;
const GREATEST_RADIUS: i32 = 7;

/// The moves of one piece that share a condition.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagram {
    /// The condition: `plain` for none, `lame`, `hop`, `grasshop` or `first`.
    pub manner: &'static str,
    /// How many squares to show to each side of the piece.
    pub radius: i32,
    /// The squares that it reaches. Several rows may give the same one.
    pub targets: Vec<Target>,
}

/// A square that White's piece reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Target {
    /// The files to its right, and the ranks ahead of it.
    pub offset: (i32, i32),
    /// The row that leads there.
    pub row: Mobility,
}

impl Essence {
    /// One diagram for each manner in which `role` moves, the plain one first.
    pub fn diagrams(&self, role: Role) -> Vec<Diagram> {
        let rows = self.mobility(role);
        // A rider shows two squares, or it would look like a leaper; and one with a range shows
        // the first that it does not reach, or it would seem to go on.
        let shown = rows.iter().flat_map(|&row| {
            let count = if row.limit == 1 { 1 } else { usize::from(row.limit.max(1)) + 1 };
            offsets(Mobility { limit: 0, ..row }).take(count)
        });
        let radius = shown.map(length).fold(LEAST_RADIUS, i32::max);
        let diagram = |wanted| {
            let rows = rows.iter().filter(|row| manner(**row) == wanted);
            let targets = rows.flat_map(|&row| {
                let hops = matches!(row.passage, Passage::Hop | Passage::Grasshop);
                let within = offsets(row).take_while(|&offset| length(offset) <= radius);
                within.skip(hops.into()).map(move |offset| Target { offset, row })
            });
            Diagram { manner: wanted, radius, targets: targets.collect() }
        };
        let diagrams = ["plain", "lame", "hop", "grasshop", "first"].map(diagram);
        diagrams.into_iter().filter(|diagram| !diagram.targets.is_empty()).collect()
    }
}

fn manner(row: Mobility) -> &'static str {
    match row.passage {
        _ if row.is_initial => "first",
        Passage::Clear => "plain",
        Passage::Lame => "lame",
        Passage::Hop => "hop",
        Passage::Grasshop => "grasshop",
    }
}

fn length((x, y): (i32, i32)) -> i32 {
    x.abs().max(y.abs())
}

/// The row's squares, as far as any board holds them.
fn offsets(row: Mobility) -> impl Iterator<Item = (i32, i32)> {
    let count = if row.limit == 0 { GREATEST_RADIUS + 1 } else { row.limit.into() };
    let along = |first: i8, step: i8, steps: i32| i32::from(first) + steps * i32::from(step);
    (0..count)
        .map(move |it| (along(row.offset.0, row.step.0, it), along(row.offset.1, row.step.1, it)))
        .take_while(|&offset| (1..=GREATEST_RADIUS).contains(&length(offset)))
}
