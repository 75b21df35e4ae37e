//! Numbering facts. Each fact has a block of rows, one for each combination of its parts.

use torre_chess::Role;

use crate::survey::CLASSES;

/// A value, and how many values there are. A greater one counts as the last.
pub(super) type Part = (usize, usize);

/// Hands out the blocks in the order in which the facts are stated.
pub(super) struct Rows<F> {
    next_block: usize,
    emit: F,
}

impl<F: FnMut(u16)> Rows<F> {
    pub(super) fn new(emit: F) -> Self {
        Self { next_block: 0, emit }
    }

    #[inline(always)]
    pub(super) fn fact<const N: usize>(&mut self, parts: [Part; N]) {
        self.facts(parts.map(|(_, count)| count), [parts.map(|(value, _)| value)]);
    }

    /// A fact that holds any number of times, such as that a piece stands on a square.
    #[inline(always)]
    pub(super) fn facts<const N: usize>(
        &mut self,
        counts: [usize; N],
        instances: impl IntoIterator<Item = [usize; N]>,
    ) {
        for values in instances {
            let parts = values.into_iter().zip(counts);
            let row = parts.fold(0, |row, (value, count)| row * count + value.min(count - 1));
            (self.emit)((self.next_block + row) as u16);
        }
        self.next_block += counts.iter().product::<usize>();
    }

    /// The rows of all blocks so far.
    pub(super) fn total(&self) -> usize {
        self.next_block
    }
}

#[inline(always)]
pub(super) fn flag(is_so: bool) -> Part {
    (is_so.into(), 2)
}

#[inline(always)]
pub(super) fn role(role: Role) -> Part {
    (role.index(), Role::ALL.len())
}

#[inline(always)]
pub(super) fn any_class(class: usize) -> Part {
    (class, CLASSES)
}

/// The class of a piece that can be taken, which the king cannot.
#[inline(always)]
pub(super) fn victim(class: usize) -> Part {
    (class, CLASSES - 1)
}

/// How many of the ascending `steps` `value` reaches.
#[inline(always)]
pub(super) fn level<const N: usize>(value: i32, steps: [i32; N]) -> Part {
    (steps.into_iter().filter(|&step| value >= step).count(), N + 1)
}

/// The same on both sides of zero.
#[inline(always)]
pub(super) fn signed<const N: usize>(value: i32, steps: [i32; N]) -> Part {
    let (size, _) = level(value.abs(), steps);
    (if value < 0 { N - size } else { N + size }, 2 * N + 1)
}

/// Centipawns, in steps that widen with their size.
pub(super) const CENTIPAWNS: [i32; 18] =
    [4, 10, 18, 28, 40, 55, 75, 100, 130, 170, 220, 290, 380, 500, 700, 1_000, 1_500, 10_000];
pub(super) const PAWNS: [i32; 7] = [1, 2, 3, 4, 5, 7, 9];
