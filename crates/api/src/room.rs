//! Counts against the memory limit what a front end holds beside the engine's own work.

use std::io::{self, Write};

use grundy_budget::{Metered, Reservation};
use grundy_engine::{Budget, Error, Result, Start};

/// Playing, explaining or listing moves keeps about this many copies of a position.
const COPIES: usize = 6;

/// Room for work that shows the position and what moves make of it. It lasts until it is dropped.
pub fn room_to_show(start: &Start, budget: &Budget) -> Result<Reservation> {
    budget.reserve((COPIES * grundy_model::footprint_of(start)) as u64, "showing the position")
}

/// Output that is held back until it is whole.
pub struct HeldOutput<'a> {
    bytes: Vec<u8>,
    memory: Reservation,
    budget: &'a Budget,
}

impl<'a> HeldOutput<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { bytes: Vec::new(), memory: Reservation::new("the output"), budget }
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}

/// A write fails only at the limit, with the engine's [`Error`] inside.
impl Write for HeldOutput<'_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.memory.make_room(&mut self.bytes, bytes.len(), self.budget).map_err(io::Error::other::<Error>)?;
        self.bytes.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.write(bytes).map(drop)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
