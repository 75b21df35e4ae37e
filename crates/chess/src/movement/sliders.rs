//! Bishop and rook attacks by one table lookup, indexed by PEXT or by magic multiplication.

use std::sync::OnceLock;

use torre_cpu::Isa;

use super::lines::{DIAGONAL, STRAIGHT, Steps, slide};
use super::magics;
use crate::{Bitboard, Color, Square};

/// The 107,648 slots in use, rounded up so that a mask can replace the bounds check.
const SLOTS: usize = 1 << 17;

/// Where one square's attacks are in the table.
#[derive(Clone, Copy, Default)]
struct Section {
    /// The squares whose occupancy matters.
    blockers: u64,
    magic: u64,
    shift: u32,
    start: u32,
}

impl Section {
    #[inline(always)]
    fn slot<I: Isa>(&self, isa: I, occupied: u64) -> usize {
        let index = if I::FAST_PEXT {
            isa.pext(occupied, self.blockers)
        } else {
            (occupied & self.blockers).wrapping_mul(self.magic) >> self.shift
        };
        (self.start as usize + index as usize) % SLOTS
    }
}

struct Lookup {
    bishop: [Section; 64],
    rook: [Section; 64],
    attacks: Box<[u64; SLOTS]>,
}

impl Lookup {
    fn new(isa: impl Isa) -> Self {
        let mut attacks: Box<[u64; SLOTS]> =
            vec![0; SLOTS].try_into().expect("the vector has the array's length");
        let mut start = 0;
        let mut fill = |steps: Steps, magics: [u64; 64]| {
            std::array::from_fn(|index| {
                let from = Square::from_index(index);
                let blockers = (slide(from, &steps, Bitboard::EMPTY) & !far_edges(from)).0;
                let bits = blockers.count_ones();
                let section = Section { blockers, magic: magics[index], shift: 64 - bits, start };
                start += 1 << bits;
                let mut occupied = 0_u64;
                for _ in 0..1 << bits {
                    attacks[section.slot(isa, occupied)] =
                        slide(from, &steps, Bitboard(occupied)).0;
                    // The next subset of the blockers.
                    occupied = occupied.wrapping_sub(blockers) & blockers;
                }
                section
            })
        };
        let (bishop, rook) = (fill(DIAGONAL, magics::BISHOP), fill(STRAIGHT, magics::ROOK));
        Self { bishop, rook, attacks }
    }
}

/// The edges that `from` is not on. A piece there has nothing behind it to hide.
fn far_edges(from: Square) -> Bitboard {
    let ranks = Color::ALL.map(|color| Bitboard::rank(color, 0));
    let edges = [Bitboard::file(0), Bitboard::file(7), ranks[0], ranks[1]];
    edges
        .into_iter()
        .filter(|edge| !edge.contains(from))
        .fold(Bitboard::EMPTY, |all, edge| all | edge)
}

#[derive(Clone, Copy)]
pub(super) struct Sliders<I> {
    pub(super) isa: I,
    table: &'static Lookup,
}

impl<I: Isa> Sliders<I> {
    pub(super) fn new(isa: I) -> Self {
        // The two ways of indexing order the slots differently.
        static TABLES: [OnceLock<Lookup>; 2] = [const { OnceLock::new() }; 2];
        Self { isa, table: TABLES[usize::from(I::FAST_PEXT)].get_or_init(|| Lookup::new(isa)) }
    }

    #[inline(always)]
    pub(super) fn bishop(self, from: Square, occupied: Bitboard) -> Bitboard {
        Bitboard(self.table.attacks[self.table.bishop[from.index()].slot(self.isa, occupied.0)])
    }

    #[inline(always)]
    pub(super) fn rook(self, from: Square, occupied: Bitboard) -> Bitboard {
        Bitboard(self.table.attacks[self.table.rook[from.index()].slot(self.isa, occupied.0)])
    }
}

#[cfg(test)]
mod tests {
    use torre_cpu::{CpuPath, IsaTask};

    use super::*;

    struct CheckEverySlot;

    impl IsaTask for CheckEverySlot {
        type Output = ();

        fn run<I: Isa>(self, isa: I) {
            let sliders = Sliders::new(isa);
            for from in Bitboard::ALL {
                for steps in [DIAGONAL, STRAIGHT] {
                    let rays = slide(from, &steps, Bitboard::EMPTY).0;
                    let mut subset = 0_u64;
                    for _ in 0..1 << rays.count_ones() {
                        let occupied = Bitboard(subset | !rays);
                        let found = if steps == DIAGONAL {
                            sliders.bishop(from, occupied)
                        } else {
                            sliders.rook(from, occupied)
                        };
                        assert_eq!(found, slide(from, &steps, occupied), "{from} on {isa:?}");
                        subset = subset.wrapping_sub(rays) & rays;
                    }
                }
            }
        }
    }

    #[test]
    fn every_occupancy_finds_its_attacks_on_every_path() {
        for path in CpuPath::available() {
            path.dispatch(CheckEverySlot);
        }
    }
}
