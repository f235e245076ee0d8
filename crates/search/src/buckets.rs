//! A hash table from keys to entries in which a look-up reads one cache line.
//!
//! `hashbrown` reads two, one after the other, and a large game spends most of its time waiting for them.

use grundy_budget::{Reservation, cache};
use grundy_model::{Budget, Result};

use crate::memo::{Entry, mix};

const SLOTS: usize = 4;
/// These have the tag of a marker, which no key has.
const EMPTY: u64 = u64::MAX;
const MOVED: u64 = u64::MAX - 4;

fn is_key(word: u64) -> bool {
    word != EMPTY && word != MOVED
}

/// Filled from its start. What does not fit goes into the next.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Bucket<C> {
    keys: [u64; SLOTS],
    entries: [C; SLOTS],
}

pub(crate) struct Buckets<C> {
    /// None, or a power of two.
    buckets: Vec<Bucket<C>>,
    /// Slots that are not empty.
    taken: usize,
}

impl<C> Default for Buckets<C> {
    fn default() -> Self {
        Self { buckets: Vec::new(), taken: 0 }
    }
}

impl<C: Entry> Buckets<C> {
    /// The hash's top bits choose, so that a rebuilt table is written in order.
    #[inline(always)]
    fn home(&self, key: u64) -> usize {
        ((u128::from(mix(key)) * self.buckets.len() as u128) >> 64) as usize
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.buckets[..])
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        self.buckets.get(self.home(key)).into_iter().for_each(cache::prefetch);
    }

    /// The key's bucket and slot, or else the bucket that would take it.
    #[inline(always)]
    fn find(&self, key: u64) -> Result<(usize, usize), usize> {
        let mut index = self.home(key);
        while let Some(bucket) = self.buckets.get(index) {
            let matches = (0..SLOTS).fold(0u32, |matches, slot| matches | u32::from(bucket.keys[slot] == key) << slot);
            if matches != 0 {
                return Ok((index, matches.trailing_zeros() as usize % SLOTS));
            }
            if bucket.keys[SLOTS - 1] == EMPTY {
                break;
            }
            index = (index + 1) & (self.buckets.len() - 1);
        }
        Err(index)
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<&C> {
        self.find(key).ok().map(|(index, slot)| &self.buckets[index].entries[slot])
    }

    #[inline]
    pub fn get_mut(&mut self, key: u64) -> Option<&mut C> {
        self.find(key).ok().map(|(index, slot)| &mut self.buckets[index].entries[slot])
    }

    #[inline]
    pub fn insert(&mut self, key: u64, entry: C, memory: &mut Reservation, budget: &Budget) -> Result<()> {
        // Three keys in four slots.
        if self.taken >= 3 * self.buckets.len() {
            self.rebuild(2 * self.buckets.len(), memory, budget)?;
        }
        self.put(key, entry);
        Ok(())
    }

    #[inline(always)]
    fn put(&mut self, key: u64, entry: C) {
        let (index, slot) = self.find(key).unwrap_or_else(|index| {
            self.taken += 1;
            (index, self.buckets[index].keys.iter().filter(|&&key| key != EMPTY).count())
        });
        let bucket = &mut self.buckets[index];
        (bucket.keys[slot], bucket.entries[slot]) = (key, entry);
    }

    /// Drops each key that `home` takes over, and shrinks if there is memory to do so.
    pub fn move_out(&mut self, memory: &mut Reservation, budget: &Budget, mut home: impl FnMut(u64, C) -> bool) {
        for bucket in &mut self.buckets {
            let slots = bucket.keys.iter_mut().zip(bucket.entries);
            slots.filter(|(key, entry)| is_key(**key) && home(**key, *entry)).for_each(|(key, _)| *key = MOVED);
        }
        let staying = self.entries().count();
        if staying < self.taken {
            let _ = self.rebuild((staying / 2).next_power_of_two(), memory, budget);
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = (u64, C)> {
        self.buckets
            .iter()
            .flat_map(|bucket| bucket.keys.into_iter().zip(bucket.entries))
            .filter(|&(key, _)| is_key(key))
    }

    #[cold]
    fn rebuild(&mut self, count: usize, memory: &mut Reservation, budget: &Budget) -> Result<()> {
        let (mut rebuilt, count) = (Self::default(), count.max(16));
        memory.make_room(&mut rebuilt.buckets, count, budget)?;
        cache::fill_table(&mut rebuilt.buckets, count, Bucket { keys: [EMPTY; SLOTS], entries: [C::UNKNOWN; SLOTS] });
        self.entries().for_each(|(key, entry)| rebuilt.put(key, entry));
        memory.shrink(size_of_val(&std::mem::replace(self, rebuilt).buckets[..]));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use grundy_model::Rng;

    #[test]
    fn it_behaves_as_a_map_even_where_it_cannot_shrink() {
        let starved = Budget::default().child(None, Some(1)).unwrap();
        let (roomy, mut memory, mut rng) = (Budget::default(), Reservation::new("test"), Rng::seeded(1));
        let (mut table, mut model) = (Buckets::<u32>::default(), HashMap::new());
        for step in 1..30_000 {
            let key = rng.up_to(9000) << (2 + step % 3 * 20);
            assert_eq!(table.get(key), model.get(&key));
            table.insert(key, step, &mut memory, &roomy).unwrap();
            model.insert(key, step);
            if step % 3000 == 0 {
                let budget = if step % 2000 == 0 { &starved } else { &roomy };
                table.move_out(&mut memory, budget, |key, entry| key % 3 == 0 && model.remove(&key) == Some(entry));
                assert_eq!(table.entries().collect::<HashMap<_, _>>(), model);
            }
        }
    }
}
