//! Accounts for large allocations before they are made.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use grundy_text::Result;

use crate::{Budget, Metered, refused};

/// Bytes counted against a budget until this is dropped.
///
/// It may outlive the budget, as a memo does: the next `resize` moves it to the budget given there.
#[derive(Debug)]
pub struct Reservation {
    what: &'static str,
    bytes: u64,
    pool: Option<Arc<AtomicU64>>,
}

impl Reservation {
    /// An empty reservation for `what`, a noun phrase such as "the table of positions".
    pub const fn new(what: &'static str) -> Self {
        Self { what, bytes: 0, pool: None }
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Changes the size to `bytes`. On failure it stays as it was.
    pub fn resize(&mut self, bytes: u64, budget: &Budget) -> Result<()> {
        let pool = &budget.0.memory_used;
        let same_pool = self.pool.as_ref().is_some_and(|own| Arc::ptr_eq(own, pool));
        let counted = if same_pool { self.bytes } else { 0 };
        let fits = |used: &u64| bytes <= counted || *used <= budget.max_memory();
        if let Err(used) = pool.fetch_update(Relaxed, Relaxed, |used| (used - counted).checked_add(bytes).filter(fits))
        {
            return Err(match self.bytes {
                0 => budget.too_large(u128::from(used) + u128::from(bytes), self.what),
                _ => budget.outgrown(self.what),
            });
        }
        if !same_pool && let Some(old) = self.pool.replace(Arc::clone(pool)) {
            old.fetch_sub(self.bytes, Relaxed);
        }
        self.bytes = bytes;
        Ok(())
    }

    /// Adds `bytes`.
    pub fn grow(&mut self, bytes: usize, budget: &Budget) -> Result<()> {
        self.resize(self.bytes.saturating_add(bytes as u64), budget)
    }

    /// Gives `bytes` back.
    pub fn shrink(&mut self, bytes: usize) {
        let bytes = self.bytes.min(bytes as u64);
        self.bytes -= bytes;
        if let Some(pool) = &self.pool {
            pool.fetch_sub(bytes, Relaxed);
        }
    }

    /// Makes room for `extra` more items, counting the vector's growth.
    #[inline]
    pub fn make_room<T>(&mut self, items: &mut Vec<T>, extra: usize, budget: &Budget) -> Result<()> {
        if items.capacity() - items.len() >= extra { Ok(()) } else { self.enlarge(items, extra, budget) }
    }

    #[cold]
    fn enlarge<T>(&mut self, items: &mut Vec<T>, extra: usize, budget: &Budget) -> Result<()> {
        // A quarter at a time keeps the count near the memory really in use.
        let extra = extra.max(items.len() / 4).max(16);
        let added = items.len().saturating_add(extra) - items.capacity();
        self.grow(added.saturating_mul(size_of::<T>()), budget)?;
        items.try_reserve_exact(extra).map_err(|_| refused(self.what))
    }

    /// Pushes an item, counting the vector's growth.
    #[inline]
    pub fn push<T>(&mut self, items: &mut Vec<T>, item: T, budget: &Budget) -> Result<()> {
        self.make_room(items, 1, budget)?;
        items.push(item);
        Ok(())
    }

    /// Makes room for one more entry, counting the old and the new table while both exist.
    #[inline]
    pub fn make_table_room<T>(
        &mut self,
        table: &mut hashbrown::HashTable<T>,
        hash: impl Fn(&T) -> u64,
        budget: &Budget,
    ) -> Result<()> {
        if table.len() < table.capacity() {
            return Ok(());
        }
        let old = table.allocation_size();
        self.grow(2 * old, budget)?;
        table.try_reserve(1, hash).map_err(|_| refused(self.what))?;
        self.shrink(old);
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        if let Some(pool) = &self.pool {
            pool.fetch_sub(self.bytes, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;

    fn budget_of(bytes: u64) -> Budget {
        Budget::new(&Limits { max_memory: Some(bytes), ..Limits::default() }).unwrap()
    }

    #[test]
    fn reservations_share_the_limit_until_dropped() {
        let budget = budget_of(4096);
        let first = budget.reserve(3072, "one").unwrap();
        let refusal = budget.reserve(2048, "two").unwrap_err();
        assert_eq!(refusal.message(), "two would need 5K of memory, and the limit is 4K");
        assert!(budget.reserve(u64::MAX, "all").is_err());
        drop(first);
        assert_eq!(budget.memory_left(), 4096);
    }

    #[test]
    fn a_reservation_moves_to_the_next_budget() {
        let (old, new) = (budget_of(100), budget_of(100));
        let mut kept = old.reserve(60, "memo").unwrap();
        kept.grow(10, &new).unwrap();
        assert_eq!((old.memory_left(), new.memory_left()), (100, 30));
    }
}
