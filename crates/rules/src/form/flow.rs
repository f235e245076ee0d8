//! Which registers are live where.

use super::{Instr, Op, Reg};

/// The basic blocks of some code, and the registers that are live on entry to each.
/// A `Poll` starts a block, and so does the instruction after a `Yield`.
pub(crate) struct Flow {
    /// The first instruction of each block, and then the length of the code.
    pub starts: Vec<usize>,
    pub block_of: Vec<u32>,
    pub live_in: Vec<Vec<Reg>>,
}

impl Flow {
    pub fn new(instrs: &[Instr], registers: usize) -> Flow {
        let mut leads = vec![false; instrs.len() + 1];
        (leads[0], leads[instrs.len()]) = (true, true);
        for (at, instr) in instrs.iter().enumerate() {
            match instr.op {
                Op::Poll => leads[at] = true,
                Op::Jump(_) | Op::Branch(..) | Op::Return | Op::Yield => {
                    leads[at + 1] = true;
                    instr.successors(at).for_each(|next| leads[next] = true);
                }
                _ => {}
            }
        }
        let starts: Vec<usize> = (0..leads.len()).filter(|&at| leads[at]).collect();
        let mut block_of = Vec::with_capacity(instrs.len());
        for (block, range) in starts.windows(2).enumerate() {
            block_of.resize(range[1], block as u32);
        }
        let mut flow = Flow { live_in: vec![Vec::new(); starts.len() - 1], starts, block_of };
        flow.trace_liveness(instrs, registers);
        flow
    }

    /// Walks back from each use to the writes, so the cost is the size of the answer.
    fn trace_liveness(&mut self, instrs: &[Instr], registers: usize) {
        let blocks = self.live_in.len();
        let mut predecessors = vec![Vec::new(); blocks];
        let mut writers = vec![Vec::new(); registers];
        let mut readers = vec![Vec::new(); registers];
        for block in 0..blocks {
            let end = self.starts[block + 1];
            for instr in &instrs[self.starts[block]..end] {
                for reg in instr.reads() {
                    if writers[reg as usize].last() != Some(&block) {
                        readers[reg as usize].push(block);
                    }
                }
                if let Some(reg) = instr.result {
                    writers[reg as usize].push(block);
                }
            }
            for next in instrs[end - 1].successors(end - 1) {
                predecessors[self.block_of[next] as usize].push(block);
            }
        }
        let mut written = vec![Reg::MAX; blocks];
        for (reg, (mut todo, writers)) in (0..).zip(readers.into_iter().zip(writers)) {
            writers.into_iter().for_each(|block| written[block] = reg);
            while let Some(block) = todo.pop() {
                if self.live_in[block].last() != Some(&reg) {
                    self.live_in[block].push(reg);
                    todo.extend(predecessors[block].iter().filter(|&&from| written[from] != reg));
                }
            }
        }
    }

    /// The registers live before the instruction `at`, which starts a block. Sorted.
    pub fn live_at(&self, at: usize) -> &[Reg] {
        &self.live_in[self.block_of[at] as usize]
    }

    /// Visits a block's instructions last to first, each with the registers live after it.
    pub fn walk_back(&self, instrs: &[Instr], block: usize, mut visit: impl FnMut(usize, &LiveSet)) {
        let end = self.starts[block + 1];
        let successors = instrs[end - 1].successors(end - 1);
        let mut live: LiveSet = successors.flat_map(|next| self.live_at(next)).copied().collect();
        for at in (self.starts[block]..end).rev() {
            visit(at, &live);
            if let Some(reg) = instrs[at].result {
                live.remove(&reg);
            }
            live.extend(instrs[at].reads());
        }
    }
}

pub(crate) type LiveSet = std::collections::BTreeSet<Reg>;
