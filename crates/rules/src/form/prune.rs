//! Removes work whose result nobody sees.

use super::types::{Type, Types};
use super::{Code, Instr, Op, Operand, Prim};
use crate::heap::truth;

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

/// Removes the ways that branches on constants never take, so that what those write no longer blurs the types. Says
/// whether there were any.
pub(crate) fn drop_untaken(instrs: &mut [Instr], types: &Types) -> bool {
    let mut has_changed = false;
    for instr in instrs.iter_mut() {
        if let Op::Branch(yes, no) = instr.op
            && let Type::Const(value) = types.of(instr.operands[0])
        {
            (instr.op, instr.operands, has_changed) = (Op::Jump(if truth(value) { yes } else { no }), Vec::new(), true);
        }
    }
    let (mut is_reached, mut todo) = (vec![false; instrs.len()], vec![0]);
    while let Some(at) = todo.pop() {
        if !std::mem::replace(&mut is_reached[at], true) {
            todo.extend(instrs[at].successors(at));
        }
    }
    let mut next_with_work = instrs.len();
    for (at, instr) in instrs.iter_mut().enumerate().rev() {
        let is_idle = matches!(instr.op, Op::Jump(to) if (at + 1..=next_with_work).contains(&(to as usize)));
        // What follows the last reached instruction cannot run off the end.
        if is_idle || !is_reached[at] && next_with_work < is_reached.len() {
            (instr.op, instr.result, instr.operands) = (Op::Nop, None, Vec::new());
        } else if !is_reached[at] {
            (instr.op, instr.result, instr.operands) = (Op::Return, None, Vec::new());
        } else if instr.op != Op::Nop {
            next_with_work = at;
        }
    }
    has_changed
}
