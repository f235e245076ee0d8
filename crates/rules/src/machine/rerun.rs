//! Begins a session again when compiled code has met an int of more than 64 bits where it expected none.
//!
//! Compiled code keeps ints in bare words, and has no way on from an overflow. So the instruction is marked, all machine
//! code is dropped, and the work starts over. That costs code within 64 bits nothing. It is sound because a rule file
//! can change nothing that outlives a session but its caches, and it ends because each time one more instruction is marked.

use super::{Machine, Outcome};
use crate::form::Instr;
use crate::heap::{Fault, Value};

#[derive(Default)]
pub(super) struct Rerun {
    is_due: bool,
    /// Calls of `print` in this run, and the most in any run of this session.
    prints: usize,
    most_prints: usize,
}

impl Rerun {
    /// Counts a call of `print`, and says whether an earlier run has not made it already.
    pub fn is_new_print(&mut self) -> bool {
        self.prints += 1;
        self.prints > self.most_prints
    }
}

impl Machine {
    #[cfg_attr(not(feature = "jit"), allow(dead_code))]
    pub fn outgrow(&mut self, instr: &Instr) -> Outcome {
        instr.gave_huge_int.set();
        self.rerun.is_due = true;
        Err(Fault)
    }

    /// Takes back what a run has done, if another is due. The rest is for the session's work to set up anew.
    #[cold]
    pub(super) fn prepare_rerun(&mut self) -> bool {
        let Rerun { is_due: true, prints, most_prints } = self.rerun else { return false };
        self.rerun = Rerun { is_due: false, prints: 0, most_prints: most_prints.max(prints) };
        (self.nesting, self.error_span, self.recording) = Default::default();
        self.tiers.forget();
        self.sink.rewind();
        if !self.frozen {
            self.globals.fill(Value::UNBOUND);
        }
        true
    }
}
