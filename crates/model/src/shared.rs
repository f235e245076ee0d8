//! Settings that many cases of one input have in common, such as the graph behind a thousand queries.
//!
//! `Start::settings` is public and owns its values, so these are kept beside it.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use grundy_budget::{Metered, Reservation};

use crate::{Budget, Position, Result, Start};

/// A value that is counted against the memory limit for as long as any case has it.
#[derive(Debug)]
pub struct Constant {
    pub value: Position,
    _memory: Reservation,
}

impl Constant {
    pub fn new(value: Position, budget: &Budget) -> Result<Arc<Self>> {
        Ok(Arc::new(Self { _memory: budget.reserve(value.footprint() as u64, "the cases' constants")?, value }))
    }
}

impl PartialEq for Constant {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

/// With this, equal `Arc`s are told by their address.
impl Eq for Constant {}

pub type Constants = BTreeMap<String, Arc<Constant>>;

/// Those that the start has beside its own settings, which override them. No method, to stay out of the public interface.
pub fn constants_of(start: &Start) -> &Constants {
    &start.constants
}

pub fn set_constants(start: &mut Start, constants: Constants) {
    start.constants = constants;
}

/// Gives each start its own copy of what it shares, unless all the copies would pass the memory limit.
pub fn unshare(starts: &mut [Start], budget: &Budget) -> Result<()> {
    let constants = starts.iter().flat_map(|start| start.constants.values());
    budget
        .reserve(constants.map(|constant| constant._memory.bytes()).sum(), "a copy of the constants for each case")?;
    for start in starts {
        for (name, constant) in std::mem::take(&mut start.constants) {
            start
                .settings
                .entry(name)
                .or_insert_with(|| Arc::try_unwrap(constant).map_or_else(|it| it.value.clone(), |it| it.value));
        }
    }
    Ok(())
}

/// The indices of the starts, with those that share all their constants together, so that they share a memo.
pub(crate) fn grouped(starts: &[Start]) -> Vec<usize> {
    let (mut order, mut firsts): (Vec<_>, HashMap<Vec<_>, _>) = ((0..starts.len()).collect(), HashMap::new());
    if starts.iter().any(|start| !start.constants.is_empty()) {
        let addresses = |index: usize| starts[index].constants.values().map(Arc::as_ptr).collect();
        order.sort_by_cached_key(|&index| *firsts.entry(addresses(index)).or_insert(index));
    }
    order
}
