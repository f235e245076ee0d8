//! Computes Grundy values from heap 0 upward.

use grundy_core::{Budget, Result};

use crate::rules::HeapRules;
use crate::store::{Cell, Store};

pub(crate) struct Kernel;

impl Kernel {
    pub fn new(_rules: &HeapRules) -> Self {
        Self
    }

    /// About how many moves are looked at for one heap of this size.
    pub fn moves_tried(&self, rules: &HeapRules, heap: usize) -> u64 {
        (rules.shrinks.len() + rules.splits.len() * heap / 2) as u64
    }

    /// Computes until there are `target` values.
    pub fn extend(&mut self, rules: &HeapRules, values: &mut Store, target: usize, budget: &Budget) -> Result<()> {
        while values.len() < target {
            values.make_room(target, budget)?;
            match values.width() {
                1 => fill::<u8>(rules, values, target, budget)?,
                2 => fill::<u16>(rules, values, target, budget)?,
                _ => fill::<u32>(rules, values, target, budget)?,
            }
            if values.len() < target {
                values.widen(budget)?;
            }
        }
        Ok(())
    }
}

/// Stops early at a value that `T` cannot hold.
fn fill<T: Cell>(rules: &HeapRules, values: &mut Store, target: usize, budget: &Budget) -> Result<()> {
    let (cells, len) = values.fill::<T>();
    let largest = cells[..*len].iter().max().map_or(0, |value| value.get());
    let mut reached = vec![false; (largest + 1).next_power_of_two() + 1];
    for heap in *len..target {
        budget.check()?;
        reached.fill(false);
        rules.moves(heap as u64, u64::MAX).for_each(|played| {
            reached[cells[played.smaller as usize].get() ^ cells[played.larger as usize].get()] = true;
        });
        let value = reached.iter().take_while(|&&is_reached| is_reached).count();
        if value > T::LARGEST {
            break;
        }
        reached.resize(reached.len().max((value + 1).next_power_of_two() + 1), false);
        (cells[heap], *len) = (T::new(value), heap + 1);
    }
    Ok(())
}
