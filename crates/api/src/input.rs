//! Reads a judge's input within the memory limit.

use std::io::Read;

use grundy_budget::Metered;
use grundy_engine::{Budget, Error, Result, Source};

/// The text and the positions made from it take a few times the input's size.
const SHARE_OF_MEMORY: u64 = 4;

/// `size` is 0 where it is not known beforehand.
pub fn read_input(name: &str, input: &mut dyn Read, size: u64, budget: &Budget) -> Result<Source> {
    let most = budget.max_memory() / SHARE_OF_MEMORY;
    if size > most {
        return Err(budget.too_large(u128::from(size) * u128::from(SHARE_OF_MEMORY), &format!("reading {name}")));
    }
    let mut bytes = Vec::with_capacity(size as usize);
    let read = input.take(most + 1).read_to_end(&mut bytes);
    if read.map_err(|cause| Error::invalid(format!("cannot read {name}: {cause}")))? as u64 > most {
        return Err(budget.outgrown(&format!("reading {name}")));
    }
    Source::decode(name, bytes)
}
