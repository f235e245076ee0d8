//! A function's form, decoded once for the quick interpreter to run.
//!
//! Constants get registers of their own, so that a step never asks what an operand is. Each step names its successor,
//! which leaves jumps and pruned instructions nothing to do, and a test goes straight to where its branch would.

use std::collections::HashMap;

use super::runs;
use super::steps::{Shortcut, Step};
use crate::form::{Code, Instr, Label, MOVE_FIELDS, Op, Operand, Prim, Reg, copies, prune};
use crate::heap::{Kind, Value};

/// Every register and label in it is within its vectors.
pub(super) struct Bytecode {
    pub instrs: Vec<Instr>,
    /// One for each instruction.
    pub steps: Vec<Step>,
    /// The registers at the start of a call.
    pub registers: Vec<Value>,
}

impl Bytecode {
    /// Moves lose their names, as in compiled code.
    pub fn new(code: &Code) -> Bytecode {
        let mut instrs = prune::pruned(code, false);
        copies::remove_copies(&mut instrs, code.registers);
        let reads = copies::reads(&instrs, code.registers);
        let (spare, mut registers) = (code.registers as Reg, vec![Value::NONE; code.registers + 1]);
        let mut constants = HashMap::new();
        let mut register_of = |operand: &Operand| match *operand {
            Operand::Reg(reg) => reg,
            Operand::Const(value) => *constants.entry(value.bits()).or_insert_with(|| {
                registers.push(value);
                registers.len() as Reg - 1
            }),
        };
        let step_at = |(at, instr): (usize, &Instr)| {
            let (shortcut, mut operands) = (shortcut_for(instr), [spare; 4]);
            let skipped = if matches!(instr.op, Op::Emit(_)) { MOVE_FIELDS } else { 0 };
            operands.iter_mut().zip(&instr.operands[skipped..]).for_each(|(reg, operand)| *reg = register_of(operand));
            let (shortcut, exits) = match loop_exits(&instrs, at, &reads) {
                Some(exits) => (Shortcut::NextOrLeave, exits),
                None => (shortcut, exits(&instrs, at, shortcut)),
            };
            let [next, otherwise] = exits.map(|to| first_with_work(&instrs, to) as Label);
            let prim = if let Op::Prim(prim) = instr.op { prim } else { Prim::Fail };
            Step { shortcut, prim, result: instr.result.unwrap_or(spare), operands, next, otherwise }
        };
        let steps: Vec<Step> = instrs.iter().enumerate().map(step_at).collect();
        let steps = runs::joined(&steps, &instrs, spare);
        for step in &steps {
            assert!(step.operands.iter().chain([&step.result]).all(|&reg| (reg as usize) < registers.len()));
            assert!((step.next.max(step.otherwise) as usize) < steps.len());
        }
        Bytecode { instrs, steps, registers }
    }
}

/// It ends, since every cycle passes a `Poll`.
fn first_with_work(instrs: &[Instr], mut at: usize) -> usize {
    loop {
        match instrs[at].op {
            Op::Nop => at += 1,
            Op::Jump(to) => at = to as usize,
            _ => return at,
        }
    }
}

fn exits(instrs: &[Instr], at: usize, shortcut: Shortcut) -> [usize; 2] {
    use Shortcut::*;
    let is_test =
        matches!(shortcut, Less | AtMost | Greater | AtLeast | Equal | Identical | IsGenerator | Before | Contains);
    match instrs[at].op {
        Op::Return => [at; 2],
        Op::Jump(to) => [to as usize; 2],
        Op::Branch(yes, no) => [yes as usize, no as usize],
        _ => branch_after(instrs, at).filter(|_| is_test).unwrap_or([at + 1; 2]),
    }
}

/// Where the branch on an instruction's result goes, if that comes next.
fn branch_after(instrs: &[Instr], at: usize) -> Option<[usize; 2]> {
    let Instr { op: Op::Branch(yes, no), operands, .. } = &instrs[first_with_work(instrs, at + 1)] else { return None };
    (operands[0] == Operand::Reg(instrs[at].result?)).then_some([*yes as usize, *no as usize])
}

/// Where a loop goes with an item and without one, if the instruction at `at` is its head.
fn loop_exits(instrs: &[Instr], at: usize, reads: &[u32]) -> Option<[usize; 2]> {
    let item = instrs[at].result.filter(|_| instrs[at].op == Op::Next)?;
    let test_at = first_with_work(instrs, at + 1);
    let test = &instrs[test_at];
    let is_for_the_end = test.op == Op::Prim(Prim::Is)
        && test.operands == [Operand::Reg(item), Operand::Const(Value::ABSENT)]
        && reads[test.result? as usize] == 1;
    branch_after(instrs, test_at).filter(|_| is_for_the_end).map(|[done, body]| [body, done])
}

fn shortcut_for(Instr { op, operands, .. }: &Instr) -> Shortcut {
    match op {
        // The last two run only as a function's first step, and copy the spare register onto itself.
        Op::Copy | Op::Nop | Op::Jump(_) => Shortcut::Copy,
        Op::Global(slot) => Shortcut::Global(*slot),
        Op::Prim(Prim::Slice) if operands[3] == Operand::NONE => Shortcut::Part,
        Op::Prim(prim) => shortcut_for_prim(*prim),
        Op::Build(Kind::Tuple) if operands.len() == 2 => Shortcut::Pair,
        Op::Invoke(_) | Op::Call | Op::Apply => Shortcut::Call,
        Op::Next => Shortcut::Next,
        Op::Emit(layout) if operands[1..MOVE_FIELDS] == [Value::ZERO, Value::FALSE].map(Operand::Const) => {
            match (layout.split, &layout.parts[..]) {
                (false, [None]) => Shortcut::Emit,
                (false, [Some(2)]) => Shortcut::EmitPair,
                (true, [None, None]) => Shortcut::EmitTwoParts,
                _ => Shortcut::None,
            }
        }
        Op::Poll => Shortcut::Poll,
        Op::Branch(..) => Shortcut::Branch,
        Op::Yield => Shortcut::Yield,
        Op::Return => Shortcut::Return,
        _ => Shortcut::None,
    }
}

fn shortcut_for_prim(prim: Prim) -> Shortcut {
    match prim {
        Prim::In => Shortcut::Contains,
        Prim::Slice => Shortcut::Slice,
        Prim::Append => Shortcut::Append,
        Prim::SetIndex => Shortcut::SetIndex,
        Prim::SetAdd => Shortcut::SetAdd,
        Prim::AsInt | Prim::AsSmall => Shortcut::AsInt,
        Prim::Add | Prim::AddInPlace | Prim::Advance => Shortcut::Add,
        Prim::Sub | Prim::SubInPlace => Shortcut::Subtract,
        Prim::Mul | Prim::MulInPlace => Shortcut::Multiply,
        Prim::Div => Shortcut::Divide,
        Prim::Mod => Shortcut::Modulo,
        Prim::And | Prim::AndInPlace => Shortcut::And,
        Prim::Or | Prim::OrInPlace => Shortcut::Or,
        Prim::Xor | Prim::XorInPlace => Shortcut::Xor,
        Prim::Shl => Shortcut::ShiftLeft,
        Prim::Shr => Shortcut::ShiftRight,
        Prim::Lt => Shortcut::Less,
        Prim::Le => Shortcut::AtMost,
        Prim::Gt => Shortcut::Greater,
        Prim::Ge => Shortcut::AtLeast,
        Prim::Eq => Shortcut::Equal,
        Prim::Is => Shortcut::Identical,
        Prim::IsGenerator => Shortcut::IsGenerator,
        Prim::Before => Shortcut::Before,
        Prim::Len => Shortcut::Length,
        Prim::Index => Shortcut::Index,
        Prim::Field => Shortcut::Field,
        Prim::Unpack => Shortcut::Unpack,
        _ => match prim.arity() {
            1 => Shortcut::Unary,
            2 => Shortcut::Binary,
            3 => Shortcut::Ternary,
            _ => Shortcut::None,
        },
    }
}
