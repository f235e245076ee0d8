//! Removes copies between registers. They are half of what lowering writes, and cost an interpreter a step each.

use std::collections::HashMap;

use super::{Instr, Op, Operand, Prim, Reg};

/// Older facts are dropped, which keeps the pass linear.
const MOST_FACTS: usize = 48;

/// Registers that hold the same as another operand.
type Facts = Vec<(Reg, Operand)>;

/// Each instruction keeps its place, and a copy that is not needed becomes a `Nop`.
pub(crate) fn remove_copies(instrs: &mut [Instr], registers: usize) {
    for instr in instrs.iter_mut() {
        // These only tell the compiler something.
        if matches!(instr.op, Op::Prim(Prim::AsTuple | Prim::AsText | Prim::Between)) {
            instr.op = Op::Copy;
            instr.operands.truncate(1);
        }
    }
    let mut ways_in = vec![0_u32; instrs.len() + 1];
    ways_in[0] = 1;
    (0..instrs.len()).flat_map(|at| instrs[at].successors(at)).for_each(|next| ways_in[next] += 1);
    write_in_place(instrs, &ways_in, &reads(instrs, registers));
    read_from_sources(instrs, &ways_in);
    let reads = reads(instrs, registers);
    for instr in instrs.iter_mut().filter(|instr| instr.op == Op::Copy) {
        if instr.result.is_none_or(|result| reads[result as usize] == 0 || instr.operands[0] == Operand::Reg(result)) {
            clear(instr);
        }
    }
}

/// How many operands name each register.
pub(crate) fn reads(instrs: &[Instr], registers: usize) -> Vec<u32> {
    let mut reads = vec![0; registers];
    instrs.iter().flat_map(Instr::reads).for_each(|reg| reads[reg as usize] += 1);
    reads
}

fn clear(instr: &mut Instr) {
    (instr.op, instr.result, instr.operands) = (Op::Nop, None, Vec::new());
}

/// A result that is only copied, by the very next instruction, goes straight to where that would put it.
fn write_in_place(instrs: &mut [Instr], ways_in: &[u32], reads: &[u32]) {
    for at in (1..instrs.len()).rev() {
        if let [writer, copy] = &mut instrs[at - 1..=at]
            && let Some(result) = writer.result
            && (copy.op == Op::Copy && copy.operands[0] == Operand::Reg(result))
            && (ways_in[at] == 1 && reads[result as usize] == 1)
        {
            writer.result = copy.result;
            clear(copy);
        }
    }
}

/// Facts go on only to a later instruction that has no other way in.
fn read_from_sources(instrs: &mut [Instr], ways_in: &[u32]) {
    let mut waiting: HashMap<usize, Facts> = HashMap::new();
    for (at, instr) in instrs.iter_mut().enumerate() {
        let mut facts = waiting.remove(&at).unwrap_or_default();
        // `Next` also writes its cursor.
        let cursor = (instr.op == Op::Next).then(|| instr.reads().last()).flatten();
        for operand in instr.operands.iter_mut().take(if cursor.is_some() { 1 } else { usize::MAX }) {
            *operand = facts.iter().find(|(reg, _)| Operand::Reg(*reg) == *operand).map_or(*operand, |fact| fact.1);
        }
        for written in instr.result.into_iter().chain(cursor) {
            facts.retain(|&(reg, source)| reg != written && source != Operand::Reg(written));
        }
        match (&instr.op, instr.result) {
            (Op::Copy, Some(result)) if instr.operands[0] != Operand::Reg(result) => {
                facts.drain(..facts.len().saturating_sub(MOST_FACTS));
                facts.push((result, instr.operands[0]));
            }
            // A generator keeps only the registers that were live before this pass.
            (Op::Yield, _) => facts.clear(),
            _ => {}
        }
        for next in instr.successors(at).filter(|&next| next > at && ways_in[next] == 1) {
            waiting.insert(next, facts.clone());
        }
    }
}
