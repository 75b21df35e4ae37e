//! The ways of adding up the terms.

use std::fmt::Write;

use torre_chess::Color;

use super::endgame::Blend;
use super::weights::{GROUPS, TERMS, Term, Weights};

/// A middlegame and an endgame value in one number, so that one addition serves both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Pair(i64);

impl Pair {
    pub(super) fn new(middlegame: i32, endgame: i32) -> Self {
        Self((i64::from(endgame) << 32) + i64::from(middlegame))
    }

    #[inline(always)]
    pub(super) fn middlegame(self) -> i32 {
        self.0 as i32
    }

    /// Rounding gives back what a negative middlegame value borrowed.
    #[inline(always)]
    pub(super) fn endgame(self) -> i32 {
        ((self.0 + (1 << 31)) >> 32) as i32
    }

    #[inline(always)]
    fn plus(self, count: i32, weight: Self) -> Self {
        Self(self.0 + i64::from(count) * weight.0)
    }
}

pub(super) trait Terms {
    /// Counts the weight at `index` for White, `count` times.
    fn count(&mut self, index: usize, count: i32);

    /// Counts the weight at `row` and `column` of `term` for `color`, `count` times.
    #[inline(always)]
    fn times(&mut self, color: Color, term: Term, row: usize, column: usize, count: usize) {
        self.count(term.index(row, column), color.sign() * count as i32);
    }

    #[inline(always)]
    fn once(&mut self, color: Color, term: Term, row: usize, column: usize) {
        self.times(color, term, row, column, 1);
    }
}

/// The total for White.
pub(super) struct Sum<'a> {
    weights: &'a Weights,
    pub(super) total: Pair,
}

impl<'a> Sum<'a> {
    #[inline(always)]
    pub(super) fn new(weights: &'a Weights, total: Pair) -> Self {
        Self { weights, total }
    }
}

impl Terms for Sum<'_> {
    #[inline(always)]
    fn count(&mut self, index: usize, count: i32) {
        self.total = self.total.plus(count, self.weights.at(index));
    }
}

/// A position's evaluation for White as a linear function of the weights: the sum over `counts` of
/// the count times (the middlegame value times `middlegame` plus the endgame value times `endgame`).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trace {
    /// Each weight's place in [`Weights::values`], with White's count minus Black's.
    pub counts: Vec<(u16, i16)>,
    /// The share of the middlegame values.
    pub middlegame: f32,
    /// The share of the endgame values.
    pub endgame: f32,
}

/// Every count, in the order that they were made.
#[derive(Default)]
pub(super) struct Counts(Vec<(usize, i32)>);

impl Terms for Counts {
    #[inline(never)]
    fn count(&mut self, index: usize, count: i32) {
        if count != 0 {
            self.0.push((index, count));
        }
    }
}

impl Counts {
    fn sum(&self, weights: &Weights, includes: impl Fn(usize) -> bool) -> Pair {
        let terms = self.0.iter().filter(|&&(index, _)| includes(index));
        terms.fold(Pair::default(), |sum, &(index, count)| sum.plus(count, weights.at(index)))
    }

    pub(super) fn into_trace(mut self, weights: &Weights, blend: impl Fn(Pair) -> Blend) -> Trace {
        let (middlegame, endgame) = blend(self.sum(weights, |_| true)).shares();
        self.0.sort_unstable_by_key(|&(index, _)| index);
        let merged = self.0.chunk_by(|left, right| left.0 == right.0).map(|same| {
            (same[0].0 as u16, same.iter().map(|&(_, count)| count).sum::<i32>() as i16)
        });
        Trace { counts: merged.filter(|&(_, count)| count != 0).collect(), middlegame, endgame }
    }

    /// Each group of terms on a line, in pawns for White.
    pub(super) fn table(&self, weights: &Weights, blend: impl Fn(Pair) -> Blend) -> String {
        let total = self.sum(weights, |_| true);
        let blend = blend(total);
        let mut table =
            format!("{:<16}{:>11}{:>11}{:>11}\n", "Term", "Middlegame", "Endgame", "Blended");
        let groups = GROUPS.iter().map(|&group| {
            let includes =
                |index| TERMS.iter().any(|term| term.group == group && term.holds(index));
            (group, self.sum(weights, includes))
        });
        for (name, sum) in groups.chain([("Total", total)]) {
            let [middlegame, endgame, blended] = [sum.middlegame(), sum.endgame(), blend.of(sum)]
                .map(|value| f64::from(value) / 100.0);
            let _ =
                writeln!(table, "{name:<16}{middlegame:>+11.2}{endgame:>+11.2}{blended:>+11.2}");
        }
        format!("{table}Basic evaluation: {:+.2} for White", f64::from(blend.of(total)) / 100.0)
    }
}
