//! The hash table that all threads share without locks.
//!
//! A slot is two words: the data, and the key XOR the data. A slot torn by two writers then
//! matches no key, and reads as empty.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use memmap2::MmapMut;
use torre_game::Bound;

use super::value::{DECISIVE, WIN, is_decisive};
use crate::EngineError;
use crate::memory::{self, MIB};

/// What an earlier search of a position found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    /// The best move in the game's own 16 bits, or zero.
    pub(crate) best: u16,
    pub(crate) value: i32,
    /// The static evaluation.
    pub(crate) eval: i32,
    /// From 0 to 255.
    pub(crate) depth: i32,
    pub(crate) bound: Bound,
    /// Whether the position has been on a principal variation.
    pub(crate) was_pv: bool,
}

impl Entry {
    /// Whether the bound shows on which side of `threshold` the true value lies.
    #[inline(always)]
    pub(crate) fn settles(&self, threshold: i32) -> bool {
        self.bound != if self.value >= threshold { Bound::Upper } else { Bound::Lower }
    }
}

/// An entry in 64 bits: move, value and evaluation (16 each), depth (8), bound (2), PV (1), age (5).
#[derive(Clone, Copy)]
struct Packed(u64);

impl Packed {
    const AGES: u8 = 32;

    #[inline(always)]
    fn new(entry: Entry, age: u8) -> Self {
        // Zero is kept for an empty slot.
        let bound = match entry.bound {
            Bound::Exact => 1,
            Bound::Lower => 2,
            Bound::Upper => 3,
        };
        Self(
            u64::from(entry.best)
                | u64::from(entry.value as u16) << 16
                | u64::from(entry.eval as u16) << 32
                | (entry.depth.clamp(0, 255) as u64) << 48
                | bound << 56
                | u64::from(entry.was_pv) << 58
                | u64::from(age) << 59,
        )
    }

    #[inline(always)]
    fn entry(self) -> Entry {
        Entry {
            best: self.0 as u16,
            value: i32::from((self.0 >> 16) as i16),
            eval: i32::from((self.0 >> 32) as i16),
            depth: i32::from((self.0 >> 48) as u8),
            bound: match self.0 >> 56 & 3 {
                1 => Bound::Exact,
                2 => Bound::Lower,
                _ => Bound::Upper,
            },
            was_pv: self.0 >> 58 & 1 != 0,
        }
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many searches ago it was written.
    #[inline(always)]
    fn staleness(self, age: u8) -> i32 {
        i32::from(age.wrapping_sub((self.0 >> 59) as u8) % Self::AGES)
    }

    /// What would be lost by overwriting it: deep and recent entries are worth most.
    #[inline(always)]
    fn worth(self, age: u8) -> i32 {
        if self.is_empty() { i32::MIN } else { self.entry().depth - 4 * self.staleness(age) }
    }
}

#[repr(C)]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

impl Slot {
    /// The key and the data.
    #[inline(always)]
    fn load(&self) -> (u64, Packed) {
        let data = self.data.load(Relaxed);
        (self.check.load(Relaxed) ^ data, Packed(data))
    }
}

/// One cache line.
#[repr(C, align(64))]
struct Bucket([Slot; 4]);

pub(crate) struct TranspositionTable {
    memory: memmap2::MmapRaw,
    age: u8,
    /// The fingerprint of the rules that the entries are true for.
    rules: u64,
    state: State,
    loaded_depth: Option<i32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Empty,
    /// From a file, and not searched with yet.
    Loaded,
    Used,
}

impl TranspositionTable {
    pub(crate) fn new(mebibytes: usize) -> Result<Self, EngineError> {
        memory::ensure_available(mebibytes, "Hash")?;
        let memory = MmapMut::map_anon(mebibytes.max(1).saturating_mul(MIB)).map_err(|error| {
            EngineError::Memory { mebibytes, purpose: "Hash", cause: error.to_string() }
        })?;
        // Large pages only save address translations, so a refusal is no failure.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(Self {
            memory: memory.into(),
            age: 0,
            rules: 0,
            state: State::Empty,
            loaded_depth: None,
        })
    }

    #[inline(always)]
    fn buckets(&self) -> &[Bucket] {
        let count = self.memory.len() / size_of::<Bucket>();
        // SAFETY: the mapping is private to this table, writable, page-aligned and lives as long
        // as `self`. Any bits are a valid `Bucket`, and shared access goes through its atomics.
        unsafe { std::slice::from_raw_parts(self.memory.as_mut_ptr().cast(), count) }
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        let buckets = self.buckets();
        &buckets[((u128::from(key) * buckets.len() as u128) >> 64) as usize]
    }

    /// Empties the table, unless it has just been loaded: a GUI starts a new game before analysing.
    pub(crate) fn forget(&mut self) {
        if self.state != State::Loaded {
            self.clear();
        }
    }

    fn clear(&mut self) {
        if std::mem::replace(&mut self.state, State::Empty) != State::Empty {
            // SAFETY: the range is the whole mapping, and `&mut self` excludes every reader.
            unsafe { self.memory.as_mut_ptr().write_bytes(0, self.memory.len()) };
        }
        (self.age, self.loaded_depth) = (0, None);
    }

    /// Starts a search under `rules`, so that the entries of earlier ones are replaced first.
    pub(crate) fn begin_search(&mut self, rules: u64) {
        if rules != self.rules {
            self.clear();
        }
        (self.age, self.rules, self.state) = ((self.age + 1) % Packed::AGES, rules, State::Used);
    }

    pub(super) fn rules(&self) -> u64 {
        self.rules
    }

    /// The depth of the deepest entry that came from a file.
    pub(super) fn loaded_depth(&self) -> Option<i32> {
        self.loaded_depth
    }

    /// Each entry's key and packed data.
    pub(super) fn contents(&self) -> impl Iterator<Item = [u64; 2]> {
        let slots = self.buckets().iter().flat_map(|bucket| &bucket.0).map(Slot::load);
        slots.filter(|(_, packed)| !packed.is_empty()).map(|(key, packed)| [key, packed.0])
    }

    /// Empties the table for the contents of another, which was for `rules`.
    pub(super) fn begin_loading(&mut self, rules: u64) {
        self.clear();
        (self.rules, self.state) = (rules, State::Loaded);
    }

    /// Takes in one of those. A smaller table keeps the deepest.
    pub(super) fn restore(&mut self, [key, data]: [u64; 2]) {
        let entry = Packed(data).entry();
        self.loaded_depth = self.loaded_depth.max(Some(entry.depth));
        if self.bucket(key).0.iter().any(|slot| slot.load().1.worth(self.age) < entry.depth) {
            self.store(key, 0, entry);
        }
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, key: u64) {
        torre_cpu::prefetch(self.bucket(key));
    }

    /// The entry for `key`, with a forced result counted from the root for a node at `ply`.
    #[inline(always)]
    pub(crate) fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let mut slots = self.bucket(key).0.iter().map(Slot::load);
        let (_, packed) = slots.find(|&(found, packed)| found == key && !packed.is_empty())?;
        let entry = packed.entry();
        Some(Entry { value: shift_decisive(entry.value, -(ply as i32)), ..entry })
    }

    /// Keeps `entry` for a node at `ply`, unless a much deeper one for the same key is there.
    #[inline(always)]
    pub(crate) fn store(&self, key: u64, ply: usize, mut entry: Entry) {
        let slots = &self.bucket(key).0;
        let (mut victim, mut least_worth) = (&slots[0], i32::MAX);
        for slot in slots {
            let (found, packed) = slot.load();
            if found == key {
                let old = packed.entry();
                let is_shallower = entry.depth + 4 + 2 * i32::from(entry.was_pv) <= old.depth;
                if is_shallower && entry.bound != Bound::Exact && packed.staleness(self.age) == 0 {
                    return;
                }
                if entry.best == 0 {
                    entry.best = old.best;
                }
                victim = slot;
                break;
            }
            let worth = packed.worth(self.age);
            if worth < least_worth {
                (victim, least_worth) = (slot, worth);
            }
        }
        entry.value = shift_decisive(entry.value, ply as i32);
        let data = Packed::new(entry, self.age).0;
        victim.data.store(data, Relaxed);
        victim.check.store(key ^ data, Relaxed);
    }

    /// The thousandths of the table that this search has written, from a sample.
    pub(crate) fn fullness(&self) -> u32 {
        let slots = self.buckets().iter().flat_map(|bucket| &bucket.0).take(1000);
        let sample = slots.map(|slot| slot.load().1);
        sample.filter(|packed| !packed.is_empty() && packed.staleness(self.age) == 0).count() as u32
    }
}

/// The table counts a forced result from its node, and a search counts it from the root.
#[inline(always)]
fn shift_decisive(value: i32, plies: i32) -> i32 {
    if is_decisive(value) {
        value.signum() * (value.abs() + plies).clamp(DECISIVE, WIN)
    } else {
        value
    }
}

#[cfg(test)]
mod tests {
    use torre_game::mix_seed;

    use super::super::value::{loss_at, win_at};
    use super::*;

    fn entry(value: i32, depth: i32) -> Entry {
        Entry { best: 0xBEEF, value, eval: -321, depth, bound: Bound::Lower, was_pv: true }
    }

    #[test]
    fn an_entry_comes_back_whole_until_the_table_is_cleared() {
        let mut table = TranspositionTable::new(1).unwrap();
        table.begin_search(0);
        table.store(77, 3, entry(-45, 9));
        assert_eq!(table.probe(77, 8), Some(entry(-45, 9)));
        assert_eq!([78, 0].map(|key| table.probe(key, 8)), [None, None]);
        table.forget();
        assert_eq!(table.probe(77, 8), None);
    }

    #[test]
    fn a_forced_result_keeps_its_distance_from_the_node() {
        let table = TranspositionTable::new(1).unwrap();
        table.store(1, 4, entry(win_at(7), 5));
        table.store(2, 4, entry(loss_at(6), 5));
        assert_eq!(table.probe(1, 10).unwrap().value, win_at(13));
        assert_eq!(table.probe(2, 1).unwrap().value, loss_at(3));
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry() {
        let table = TranspositionTable::new(1).unwrap();
        for (key, depth) in [(1, 9), (2, 3), (3, 7), (4, 8), (5, 1)] {
            table.store(key, 0, entry(0, depth));
        }
        assert_eq!(
            [1, 2, 3, 4, 5].map(|key| table.probe(key, 0).is_some()),
            [true, false, true, true, true]
        );
    }

    #[test]
    fn racing_writers_never_show_one_key_the_data_of_another() {
        let table = TranspositionTable::new(1).unwrap();
        std::thread::scope(|scope| {
            for thread in 0..3 {
                let table = &table;
                scope.spawn(move || {
                    for round in 0..200_000 {
                        let key = mix_seed(thread, round) % 16 + 1;
                        table.store(key, 0, entry(key as i32, 1));
                        let other = key % 16 + 1;
                        assert!(
                            table.probe(other, 0).is_none_or(|found| found.value == other as i32)
                        );
                    }
                });
            }
        });
    }
}
