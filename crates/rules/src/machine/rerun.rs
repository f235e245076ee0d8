//! Begins a session again when compiled code has met an int of more than 64 bits where it expected none.
//!
//! Compiled code keeps ints in bare words, and has no way on from an overflow. So the instruction is marked, all machine
//! code is dropped, and the work starts over. That costs code within 64 bits nothing. It is sound because a rule file
//! can change nothing that outlives a session but its caches and the keys of a constant `defaultdict`, on which its moves
//! must not depend. It ends because each time one more instruction is marked.

use super::{Machine, Outcome};
use crate::form::Instr;
use crate::heap::{Fault, Value, hash};

/// Later prints are repeated.
const MOST_REMEMBERED: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Rerun {
    is_due: bool,
    /// A hash of each text that this session has printed, and how many of them this run has passed.
    printed: Vec<u64>,
    passed: usize,
}

impl Rerun {
    /// Says whether no earlier run has printed this. A later run may skip some, which a cached function printed.
    pub fn is_new_print(&mut self, text: Value) -> bool {
        let hash = hash::of_text(text.text());
        let skipped = self.printed[self.passed..].iter().position(|&earlier| earlier == hash);
        if skipped.is_none() && self.printed.len() < MOST_REMEMBERED {
            self.printed.push(hash);
        }
        self.passed = skipped.map_or(self.printed.len(), |skipped| self.passed + skipped + 1);
        skipped.is_none()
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
        if !std::mem::take(&mut self.rerun.is_due) {
            return false;
        }
        self.rerun.passed = 0;
        (self.nesting, self.error_span, self.recording) = Default::default();
        self.tiers.forget();
        self.sink.rewind();
        if !self.frozen {
            self.globals.fill(Value::UNBOUND);
        }
        true
    }
}
