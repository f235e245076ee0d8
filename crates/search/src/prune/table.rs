//! The transposition table: what is known of the positions met, for as many as memory holds. All threads share it.
//!
//! A bucket is one cache line: a version, and three entries of a label and a record. Most labels are the position
//! itself. Where one is a hash, the position's encoding lies in the entry's tail, so a hit is never a guess.
//!
//! A writer makes the version odd while it works, and a reader who sees it change takes a miss (a sequence lock).
//! In a full bucket a new entry replaces the one that took the least work, which costs time and never correctness. The
//! table grows once the work so lost outweighs that of growing, so it stays small while most entries are cheap.

use std::hint::select_unpredictable;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize, fence};

use grundy_budget::pages::{Pages, RawPages};
use grundy_budget::{Metered, Reservation};
use grundy_model::{Budget, Player, Result};

use crate::memo::mix;

const SLOTS: usize = 3;

#[repr(C, align(64))]
struct Bucket {
    version: AtomicU64,
    /// A label, then a record: the flags below, the logarithm of the work, and what the search stores.
    slots: [[AtomicU64; 2]; SLOTS],
}

const USED: u64 = 1 << 63;
const SIDE: u64 = 1 << 62;
/// How many bits a search may store.
const PAYLOAD_BITS: u32 = 57;
const PAYLOAD: u64 = (1 << PAYLOAD_BITS) - 1;
const MOST_WORK: u64 = 31;

pub(crate) const FIRST_BUCKETS: usize = 1 << 9;
/// Up to this size the table grows fourfold, and from here on threads share the work of moving it.
const LARGE_BYTES: u64 = 16 << 20;
/// The lost steps that make growing worth its while. It costs far less while the table is in the processor's cache.
const STEPS_A_BUCKET: u64 = 100;
const CACHED_BYTES: u64 = 2 << 20;
const WHAT: &str = "the table of positions";

/// A position as the table knows it.
#[derive(Clone, Copy)]
pub(crate) struct Identity<'a> {
    pub label: u64,
    pub side: Player,
    /// Empty where the label says all.
    pub encoding: &'a [u64],
}

impl Identity<'_> {
    #[inline]
    fn flags(self) -> u64 {
        if self.side == Player::One { USED | SIDE } else { USED }
    }
}

pub(crate) struct TranspositionTable {
    /// The buckets, then the tails. A mapping starts zeroed and on a cache line, and can have huge pages.
    map: RawPages,
    buckets: usize,
    most_buckets: usize,
    /// Words in a tail.
    width: usize,
    /// The longest encoding that was turned away.
    wanted_width: AtomicUsize,
    /// The steps that the replaced entries took.
    lost_steps: AtomicU64,
    memory: Reservation,
}

fn bucket_bytes(width: usize) -> u64 {
    (size_of::<Bucket>() + SLOTS * width * size_of::<u64>()) as u64
}

impl TranspositionTable {
    /// It has fewer buckets if they would take over a quarter of the memory left.
    pub fn new(buckets: usize, most_buckets: usize, width: usize, budget: &Budget) -> Result<Self> {
        let affordable = (budget.memory_left() / 4 / bucket_bytes(width)) as usize;
        Self::exactly(buckets.min(most_buckets).min(affordable).max(1), most_buckets, width, budget)
    }

    fn exactly(buckets: usize, most_buckets: usize, width: usize, budget: &Budget) -> Result<Self> {
        let memory = budget.reserve(buckets as u64 * bucket_bytes(width), WHAT)?;
        let map = Pages::map_anon(memory.bytes() as usize).map(RawPages::from);
        let map = map.map_err(|_| grundy_budget::refused(WHAT))?;
        // Only a hint. Nearly every look-up is on another page, so it saves a second miss.
        #[cfg(target_os = "linux")]
        let _ = map.advise(grundy_budget::pages::Advice::HugePage);
        Ok(Self { map, buckets, most_buckets, width, wanted_width: 0.into(), lost_steps: 0.into(), memory })
    }

    #[inline(always)]
    #[allow(unsafe_code, reason = "a mapping has no type")]
    fn contents(&self) -> (&[Bucket], &[AtomicU64]) {
        let buckets = self.map.as_mut_ptr().cast::<Bucket>();
        // SAFETY: the mapping has room for both, is aligned to a page, and is only ever used through these atomics.
        unsafe {
            let tails = std::slice::from_raw_parts(buckets.add(self.buckets).cast(), self.buckets * SLOTS * self.width);
            (std::slice::from_raw_parts(buckets, self.buckets), tails)
        }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn bytes(&self) -> u64 {
        self.memory.bytes()
    }

    /// Takes the sum of what [`Self::put`] gave. Threads report it now and then, to stay off each other's cache lines.
    pub fn add_lost_steps(&self, steps: u64) {
        self.lost_steps.fetch_add(steps, Relaxed);
    }

    fn is_crowded(&self) -> bool {
        let price = if self.bytes() < CACHED_BYTES { STEPS_A_BUCKET / 10 } else { STEPS_A_BUCKET };
        self.buckets < self.most_buckets && self.lost_steps.load(Relaxed) > price * self.buckets as u64
    }

    pub fn wants_to_grow(&self) -> bool {
        self.is_crowded() || self.wanted_width.load(Relaxed) > self.width
    }

    #[inline(always)]
    fn index(&self, label: u64) -> usize {
        ((u128::from(mix(label)) * self.buckets as u128) >> 64) as usize
    }

    #[inline(always)]
    fn tail(&self, index: usize, slot: usize) -> &[AtomicU64] {
        &self.contents().1[(index * SLOTS + slot) * self.width..][..self.width]
    }

    /// Starts the cache miss of a look-up, so that several overlap.
    #[inline(always)]
    pub fn prefetch(&self, label: u64) {
        let bucket = &self.contents().0[self.index(label)];
        grundy_budget::cache::prefetch(bucket);
        #[cfg(not(target_arch = "x86_64"))]
        std::hint::black_box(bucket.version.load(Relaxed));
    }

    /// Whether a look-up may succeed, and so is worth an encoding.
    #[inline]
    pub fn has_label(&self, label: u64) -> bool {
        self.contents().0[self.index(label)].slots.iter().any(|slot| slot[0].load(Relaxed) == label)
    }

    /// The position's slot in the bucket at `index` and its record, or else a record of 0. No processor could predict a
    /// branch here.
    #[inline(always)]
    fn find(&self, index: usize, position: Identity<'_>) -> (usize, u64) {
        let is_same = |slot| {
            let mut pairs = position.encoding.iter().zip(self.tail(index, slot));
            position.encoding.len() <= self.width && pairs.all(|(&own, stored)| own == stored.load(Relaxed))
        };
        let mut found = (0, 0);
        for (slot, [label, record]) in self.contents().0[index].slots.iter().enumerate() {
            let record = record.load(Relaxed);
            let is_like = (label.load(Relaxed) ^ position.label) | (record ^ position.flags()) & (USED | SIDE) == 0;
            let is_found = if position.encoding.is_empty() { is_like } else { is_like && is_same(slot) };
            found = select_unpredictable(is_found, (slot, record), found);
        }
        found
    }

    /// The position's payload, or 0.
    #[inline(always)]
    pub fn get(&self, position: Identity<'_>) -> u64 {
        let index = self.index(position.label);
        let version = &self.contents().0[index].version;
        let before = version.load(Acquire);
        let (_, record) = self.find(index, position);
        fence(Acquire);
        if version.load(Relaxed) == before & !1 { record & PAYLOAD } else { 0 }
    }

    /// Stores what `merge` makes of the position's payload so far. Gives the steps of the entry that it replaced.
    #[inline(always)]
    pub fn put(&self, position: Identity<'_>, steps: u64, merge: impl FnOnce(u64) -> u64) -> u64 {
        if position.encoding.len() > self.width {
            self.wanted_width.fetch_max(position.encoding.len(), Relaxed);
            return 0;
        }
        let index = self.index(position.label);
        let bucket = &self.contents().0[index];
        let version = bucket.version.fetch_or(1, Acquire);
        if version & 1 == 1 {
            return 0;
        }
        fence(Release);
        let (own_slot, old) = self.find(index, position);
        let worth = |record: u64| (record >> 63) + (record >> PAYLOAD_BITS & MOST_WORK);
        let cheapest = (0..SLOTS).map(|slot| worth(bucket.slots[slot][1].load(Relaxed)) << 2 | slot as u64).min();
        let slot = select_unpredictable(old == 0, cheapest.unwrap_or(0) as usize & 3, own_slot);
        let work = u64::from(steps.max(1).ilog2()).clamp(old >> PAYLOAD_BITS & MOST_WORK, MOST_WORK);
        let [label, record] = &bucket.slots[slot];
        let replaced = record.load(Relaxed) ^ old;
        label.store(position.label, Relaxed);
        record.store(position.flags() | work << PAYLOAD_BITS | merge(old & PAYLOAD), Relaxed);
        if !position.encoding.is_empty() {
            self.tail(index, slot).iter().zip(position.encoding).for_each(|(word, &own)| word.store(own, Relaxed));
        }
        bucket.version.store(version + 2, Release);
        replaced >> 63 << (replaced >> PAYLOAD_BITS & MOST_WORK)
    }

    /// Makes room for more or longer positions, leaving a quarter of the free memory to the game's own.
    pub fn grow(&mut self, threads: usize, budget: &Budget) -> Result<()> {
        let wanted = *self.wanted_width.get_mut();
        let width = if wanted > self.width { wanted + wanted / 8 } else { self.width };
        let factor = match self.is_crowded() {
            true if self.bytes() < LARGE_BYTES => 4,
            crowded => 1 + usize::from(crowded),
        };
        let affordable = (budget.memory_left() / 4 * 3 / bucket_bytes(width)) as usize;
        let buckets = (factor * self.buckets).min(self.most_buckets).min(affordable).max(1);
        let most_buckets = if buckets < factor * self.buckets { buckets } else { self.most_buckets };
        let is_gain = width > self.width || buckets > self.buckets + self.buckets / 4;
        let larger = match is_gain.then(|| Self::exactly(buckets, most_buckets, width, budget)) {
            Some(Ok(larger)) => larger,
            Some(Err(error)) if width > self.width => return Err(error),
            _ => {
                self.most_buckets = self.buckets;
                return Ok(());
            }
        };
        let share = self.buckets.div_ceil(if self.bytes() < LARGE_BYTES { 1 } else { threads });
        std::thread::scope(|scope| {
            for begin in (0..self.buckets).step_by(share).rev() {
                let copy = {
                    let (old, larger) = (&*self, &larger);
                    move || old.copy(begin..old.buckets.min(begin + share), larger, budget)
                };
                if begin == 0 || std::thread::Builder::new().spawn_scoped(scope, copy).is_err() {
                    copy();
                }
            }
        });
        budget.check()?;
        *self = larger;
        Ok(())
    }

    fn copy(&self, buckets: std::ops::Range<usize>, to: &Self, budget: &Budget) {
        let mut encoding = Vec::new();
        for index in buckets.take_while(|index| index % 4096 != 0 || !budget.must_stop()) {
            for (slot, words) in self.contents().0[index].slots.iter().enumerate() {
                let [label, record] = words.each_ref().map(|word| word.load(Relaxed));
                if record != 0 {
                    encoding.clear();
                    encoding.extend(self.tail(index, slot).iter().map(|word| word.load(Relaxed)));
                    let side = if record & SIDE == 0 { Player::Zero } else { Player::One };
                    let steps = 1 << (record >> PAYLOAD_BITS & MOST_WORK);
                    to.put(Identity { label, side, encoding: &encoding }, steps, |_| record & PAYLOAD);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hit_is_the_positions_own_record_in_a_full_table_and_where_labels_collide() {
        for (most_buckets, least_kept) in [(1, 3), (usize::MAX, 30_000)] {
            let budget = Budget::default();
            let mut table = TranspositionTable::new(FIRST_BUCKETS, most_buckets, 0, &budget).unwrap();
            let encodings: Vec<_> = (0..60_000).map(|number| [7, number]).collect();
            let at = |number: u64, side| Identity { label: number / 2, side, encoding: &encodings[number as usize] };
            for number in 0..50_000 {
                table.add_lost_steps(table.put(at(number, Player::One), number, |_| number));
                if table.wants_to_grow() {
                    table.grow(2, &budget).unwrap();
                }
            }
            let hits: Vec<_> =
                (0..60_000).map(|n| (n, table.get(at(n, Player::One)))).filter(|hit| hit.1 != 0).collect();
            assert!(hits.len() >= least_kept && hits.iter().all(|&(number, found)| found == number));
            assert!((0..50_000).all(|number| table.get(at(number, Player::Zero)) == 0));
        }
    }

    #[test]
    fn a_reader_never_sees_half_an_entry() {
        let table = TranspositionTable::new(1, 1, 2, &Budget::default()).unwrap();
        std::thread::scope(|scope| {
            for thread in 0..4 {
                let table = &table;
                scope.spawn(move || {
                    for number in (thread..200_000).map(|turn| turn % 7) {
                        let position = Identity { label: number % 2, side: Player::Zero, encoding: &[number, !number] };
                        assert!([0, number].contains(&table.get(position)));
                        table.put(position, 1, |_| number);
                    }
                });
            }
        });
    }
}
