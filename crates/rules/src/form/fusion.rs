//! Finds strings and tuples that need not be made, because all that reads them can work on their parts.

use std::collections::HashMap;

use super::flow::Flow;
use super::types::{Type, Types};
use super::{Instr, MOVE_FIELDS, Op, Operand, Prim};
use crate::heap::{Kind, Value};

/// No reader that takes parts has more.
const MOST_OPERANDS: usize = MOVE_FIELDS + 1;
const STR: Type = Type::Object(Kind::Str);

/// Whether it adds two strings or two tuples, which cannot fail.
pub(crate) fn joins(instr: &Instr, types: &Types) -> bool {
    let side = |index: usize| types.of(instr.operands[index]).general();
    instr.op == Op::Prim(Prim::Add) && side(0) == side(1) && matches!(side(0), STR | Type::Object(Kind::Tuple))
}

/// Whether it lists a move with no name, points or other turn.
pub(crate) fn is_bare_move(instr: &Instr) -> bool {
    instr.operands.starts_with(&[Value::NONE, Value::ZERO, Value::FALSE].map(Operand::Const))
}

/// Whether it lists such a move to one whole value.
pub(crate) fn emits_plainly(instr: &Instr) -> bool {
    matches!(&instr.op, Op::Emit(layout) if !layout.split && layout.parts == [None]) && is_bare_move(instr)
}

fn reverses_text(instr: &Instr, types: &Types) -> bool {
    let bounds = || instr.operands[1..].iter().map(|&operand| types.of(operand));
    instr.op == Op::Prim(Prim::Slice)
        && types.of(instr.operands[0]).general() == STR
        && bounds().eq([Value::NONE, Value::NONE, Value::small(-1)].map(Type::Const))
}

/// Takes the instructions from one that makes a value to the only one that reads it, but for copies.
fn may_wait(run: &[Instr], types: &Types) -> bool {
    let [maker, between @ .., reader] = run else { return false };
    match maker.op {
        Op::Prim(Prim::Add) => joins(maker, types) && (joins(reader, types) || emits_plainly(reader)),
        // Nothing may change the list in the meantime.
        Op::Prim(Prim::ToTuple) => {
            types.of(maker.operands[0]).general() == Type::Object(Kind::List)
                && emits_plainly(reader)
                && between.iter().all(|instr| matches!(instr.op, Op::Nop | Op::Copy))
        }
        _ => {
            reverses_text(maker, types)
                && reader.op == Op::Prim(Prim::Eq)
                && reader.operands.iter().all(|&side| types.of(side).general() == STR)
        }
    }
}

/// For each instruction, whether it may leave its work to its reader. That comes in the same block, before anything that
/// collects, so the operands are still as they were.
pub(crate) fn deferrable(instrs: &[Instr], types: &Types, flow: &Flow) -> Vec<bool> {
    let mut may_defer = vec![false; instrs.len()];
    for block in 0..flow.live_in.len() {
        let mut only_readers = HashMap::new();
        flow.walk_back(instrs, block, |at, live| {
            let instr = &instrs[at];
            let later = instr.result.and_then(|result| only_readers.remove(&result));
            may_defer[at] = later.is_some_and(|reader| may_wait(&instrs[at..=reader], types));
            if instr.op.may_collect() {
                return only_readers.clear();
            }
            let reader = if instr.op == Op::Copy { later } else { Some(at) };
            for reg in instr.reads() {
                let is_last = !live.contains(&reg) || instr.result == Some(reg);
                match reader.filter(|_| {
                    is_last
                        && instr.operands.len() <= MOST_OPERANDS
                        && instr.reads().filter(|&other| other == reg).count() == 1
                }) {
                    Some(reader) => only_readers.insert(reg, reader),
                    None => only_readers.remove(&reg),
                };
            }
        });
    }
    may_defer
}
