//! Counts against the memory limit what a front end holds beside the engine's own work.

use std::io::{self, Write};

use grundy_budget::{Metered, Reservation};
use grundy_engine::{Answer, Budget, Error, Result, Start};
use serde::Serialize;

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

    /// Adds one line of JSON.
    pub fn push_json(&mut self, value: &impl Serialize) -> Result<()> {
        serde_json::to_writer(&mut *self, value).map_err(|cause| engine_error(cause.into()))?;
        self.write_all(b"\n").map_err(engine_error)
    }

    /// The same line as [`Self::push_json`] would add, in less time.
    pub fn push_answer(&mut self, answer: &Answer) -> Result<()> {
        crate::answer_json::write_answer(self, answer).and_then(|()| self.write_all(b"\n")).map_err(engine_error)
    }

    pub fn push_line(&mut self, line: &str) -> Result<()> {
        self.write_all(line.as_bytes()).and_then(|()| self.write_all(b"\n")).map_err(engine_error)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    #[cold]
    fn grow_and_write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.memory.make_room(&mut self.bytes, bytes.len(), self.budget).map_err(io::Error::other::<Error>)?;
        self.bytes.extend_from_slice(bytes);
        Ok(())
    }
}

fn engine_error(cause: io::Error) -> Error {
    cause.downcast().unwrap_or_else(|cause| Error::invalid(cause.to_string()))
}

/// A write fails only at the limit, with the engine's [`Error`] inside.
impl Write for HeldOutput<'_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    // JSON comes a few bytes at a time, which only inlined code copies without a call.
    #[inline(always)]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.bytes.capacity() - self.bytes.len() < bytes.len() {
            return self.grow_and_write(bytes);
        }
        self.bytes.extend_from_slice(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
