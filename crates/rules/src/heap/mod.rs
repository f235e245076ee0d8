//! The values that interpreted and compiled code share, and the memory that they live in.
//!
//! Temporaries go in a space that is cleared after each call into the rule file, and collected
//! during a long one. Constants, cached results and positions are copied to a permanent space.
//!
//! Most calls of `moves` are short and leave nothing behind, so allocating is a bump of a pointer and freeing is free.
//! The price is that a [`Value`] is a plain word, whose lifetime the compiler does not check. It is valid until its
//! space is collected or cleared. Those steps are `unsafe`, and so is each borrow of memory that can change; the safe
//! accessors copy.
#![allow(unsafe_code, reason = "compiled code reads and writes these objects through raw pointers")]

mod bit_set;
mod copy;
pub(crate) mod hash;
mod letters;
mod list;
mod range;
mod space;
mod table;
mod truth;
mod value;

use std::cell::Cell;

use grundy_budget::Reservation;
use grundy_model::Budget;

pub(crate) use bit_set::*;
pub(crate) use copy::{Copier, Roots};
pub(crate) use letters::sort_narrow;
pub(crate) use list::*;
pub(crate) use range::IntRange;
pub(crate) use space::*;
pub(crate) use table::Entry;
pub(crate) use truth::truth;
pub(crate) use value::*;

/// Bytes of temporaries below which nothing is collected.
const LEAST_THRESHOLD: usize = 2 << 20;

/// Running code failed. The machine holds the cause; without one, the budget ran out.
#[derive(Debug)]
pub(crate) struct Fault;

thread_local! {
    /// Whether it was the system that had no memory, and not the budget.
    pub(crate) static WAS_REFUSED: Cell<bool> = const { Cell::new(false) };
}

#[cold]
pub(crate) fn refused() -> Fault {
    WAS_REFUSED.set(true);
    Fault
}

pub(crate) const WHAT: &str = "the rule file's data";

/// Counts bytes against a budget.
pub(crate) struct Meter {
    budget: Option<Budget>,
    reservation: Reservation,
}

impl Meter {
    pub fn new(budget: &Budget) -> Meter {
        Meter { budget: Some(budget.clone()), reservation: Reservation::new(WHAT) }
    }

    fn unlimited() -> Meter {
        Meter { budget: None, reservation: Reservation::new(WHAT) }
    }

    fn sibling(&self) -> Meter {
        self.budget.as_ref().map_or_else(Meter::unlimited, Meter::new)
    }

    pub fn switch_to(&mut self, budget: &Budget) {
        self.budget = Some(budget.clone());
    }

    pub fn charge(&mut self, bytes: usize) -> Result<(), Fault> {
        self.budget.as_ref().map_or(Ok(()), |budget| self.reservation.grow(bytes, budget).map_err(|_| Fault))
    }

    pub fn refund(&mut self, bytes: usize) {
        self.reservation.shrink(bytes);
    }
}
