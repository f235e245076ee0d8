//! The memory that one table after another lives in.

use std::ops::DerefMut;

use grundy_budget::pages::Pages;
use grundy_budget::{Metered, Reservation};
use grundy_model::{Budget, Error, Result};
use grundy_text::byte_size;

use crate::layout::LINE;

const HUGE_PAGE: usize = 2 << 20;
/// Clearing one huge page costs about as much as faulting in this many bytes of small ones.
const WORTH_A_HUGE_PAGE: usize = 256 << 10;

/// Below this, the system calls and page faults of a fresh mapping cost more than solving the board.
const WORTH_A_MAPPING: usize = 32 << 10;

/// Zeroed memory that starts on a cache line, counted against the budget while it lives.
pub(crate) struct Arena {
    memory: Box<dyn DerefMut<Target = [u8]> + Send>,
    start: usize,
    len: usize,
    _reservation: Reservation,
}

impl Arena {
    pub(crate) fn new(len: u128, budget: &Budget) -> Result<Self> {
        let reservation = budget.reserve(u64::try_from(len).unwrap_or(u64::MAX), "a board's table")?;
        let refused = || Error::limit(format!("the system has no memory for a table of {}", byte_size(len)));
        let len = usize::try_from(len).map_err(|_| refused())?;
        if len < WORTH_A_MAPPING {
            let memory = vec![0; len + LINE];
            let start = memory.as_ptr().addr().wrapping_neg() % LINE;
            return Ok(Self { memory: Box::new(memory), start, len, _reservation: reservation });
        }
        // The slack lets the arena start and end on huge pages. What is not touched costs nothing.
        let slack = if len >= WORTH_A_HUGE_PAGE { 2 * HUGE_PAGE } else { 0 };
        let map = Pages::map_anon(len.saturating_add(slack)).map_err(|_| refused())?;
        let mut start = 0;
        if slack > 0 {
            start = map.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
            // Only a hint: without huge pages the work is the same, a little slower. A short tail
            // stays on small pages.
            #[cfg(target_os = "linux")]
            let _ = map.advise_range(
                grundy_budget::pages::Advice::HugePage,
                start,
                (len + HUGE_PAGE - WORTH_A_HUGE_PAGE) / HUGE_PAGE * HUGE_PAGE,
            );
        }
        Ok(Self { memory: Box::new(map), start, len, _reservation: reservation })
    }

    pub(crate) fn bytes(&mut self) -> &mut [u8] {
        &mut self.memory[self.start..][..self.len]
    }
}
