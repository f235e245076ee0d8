//! Removes work whose result nobody sees.

use super::{Code, Instr, Op, Operand, Prim};

/// Whether an operation does nothing but give a value or fail.
fn is_pure(op: &Op) -> bool {
    use Prim::*;
    matches!(op, Op::Prim(Format | Concat | Add | Sub | Mul | Div | Mod | Chr | Ord | Len | Slice | Seal))
        || cannot_fail(op)
}

fn cannot_fail(op: &Op) -> bool {
    matches!(op, Op::Copy | Op::Build(_) | Op::Prim(Prim::Field))
}

/// Marks the operands of each instruction that `counts`, until nothing changes.
fn spread(instrs: &[Instr], marked: &mut [bool], counts: impl Fn(&Instr, bool) -> bool) {
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for instr in instrs.iter().rev() {
            if counts(instr, instr.result.is_some_and(|result| marked[result as usize])) {
                instr.reads().for_each(|reg| changed |= !std::mem::replace(&mut marked[reg as usize], true));
            }
        }
    }
}

/// The code with a `Nop` for each needless instruction. Without `names`, moves lose their names,
/// and what only builds a name goes too: an error in it then shows only when the move does.
pub(crate) fn pruned(code: &Code, names: bool) -> Vec<Instr> {
    let mut instrs = code.instrs.clone();
    let mut in_a_name = vec![false; code.registers];
    for instr in instrs.iter_mut().filter(|instr| !names && matches!(instr.op, Op::Emit(_))) {
        if let Operand::Reg(name) = std::mem::replace(&mut instr.operands[0], Operand::NONE) {
            in_a_name[name as usize] = true;
        }
    }
    spread(&instrs, &mut in_a_name, |instr, is_marked| is_marked && is_pure(&instr.op));
    let may_go = |instr: &Instr| {
        cannot_fail(&instr.op) || is_pure(&instr.op) && instr.result.is_some_and(|result| in_a_name[result as usize])
    };
    let mut needed = vec![false; code.registers];
    spread(&instrs, &mut needed, |instr, is_needed| is_needed || !may_go(instr));
    for instr in &mut instrs {
        if may_go(instr) && instr.result.is_some_and(|result| !needed[result as usize]) {
            (instr.op, instr.result, instr.operands) = (Op::Nop, None, Vec::new());
        }
    }
    instrs
}
