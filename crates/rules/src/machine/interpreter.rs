//! The plain interpreter of the form. It runs cold code and names moves, and is what the compiler and the quick
//! interpreter are tested against. It knows nothing of types.

use super::calls::{FINISHED, enter};
use super::{Machine, Outcome, prims};
use crate::form::{Code, FunctionId, GENERATOR, MOVE_FIELDS, Op, Operand, Prim};
use crate::heap::{Kind, Value, truth};

pub(crate) fn interpret(machine: &mut Machine, id: FunctionId, frame: &[Value]) -> Outcome {
    let program = machine.program.clone();
    let code = program.code(id);
    let mut registers = machine.stack.register_file();
    registers.resize(code.registers, Value::NONE);
    let start = enter(code, frame, &mut registers);
    let mut activation = Activation { id, code, registers, operands: Vec::new() };
    let outcome = machine.with_frame_memory(code.registers, |machine| activation.run(machine, start));
    machine.stack.put_back(activation.registers);
    outcome
}

struct Activation<'a> {
    id: FunctionId,
    code: &'a Code,
    registers: Vec<Value>,
    operands: Vec<Value>,
}

impl Activation<'_> {
    fn value(&self, operand: Operand) -> Value {
        match operand {
            Operand::Reg(reg) => self.registers[reg as usize],
            Operand::Const(value) => value,
        }
    }

    fn run(&mut self, machine: &mut Machine, mut at: usize) -> Outcome {
        let (mut steps, mut counted) = (0, 0);
        loop {
            let instr = &self.code.instrs[at];
            let first = || self.value(instr.operands[0]);
            at += 1;
            steps += 1;
            let outcome = match instr.op {
                Op::Copy => Ok(first()),
                Op::Jump(to) => {
                    at = to as usize;
                    continue;
                }
                Op::Branch(yes, no) => {
                    self.code.profiles[at - 1].note(first());
                    at = if truth(first()) { yes } else { no } as usize;
                    continue;
                }
                Op::Return | Op::Yield => {
                    let value = first();
                    self.suspend(if instr.op == Op::Yield { Value::size(at) } else { FINISHED });
                    machine.tiers.warm(self.id, steps - counted);
                    return Ok(value);
                }
                Op::Poll => {
                    machine.tiers.warm(self.id, steps - std::mem::replace(&mut counted, steps));
                    let function = (self.id, self.code.instrs.len());
                    if let Some(outcome) = machine.take_over(function, (at - 1, steps), &self.registers) {
                        return outcome;
                    }
                    if !machine.needs_poll() {
                        continue;
                    }
                    self.step(machine, at - 1)
                }
                _ => self.step(machine, at - 1),
            };
            let value = outcome.inspect_err(|_| machine.locate(instr.span))?;
            if value.is(Kind::HugeInt) {
                instr.gave_huge_int.set();
            }
            match instr.result {
                Some(reg) => self.registers[reg as usize] = value,
                None if matches!(instr.op, Op::Emit(_)) && value == Value::FALSE => return Ok(Value::NONE),
                None => {}
            }
        }
    }

    fn suspend(&self, place: Value) {
        if self.code.is_generator {
            let saved = self.code.saved.iter().map(|&reg| self.registers[reg as usize]);
            self.registers[GENERATOR as usize].set_items(std::iter::once(place).chain(saved));
        }
    }

    fn step(&mut self, machine: &mut Machine, at: usize) -> Outcome {
        let instr = &self.code.instrs[at];
        let (mut few, count) = ([Value::NONE; 5], instr.operands.len());
        let values = if count <= few.len() {
            few.iter_mut().zip(&instr.operands).for_each(|(value, &operand)| *value = self.value(operand));
            &few[..count]
        } else {
            self.operands = instr.operands.iter().map(|&operand| self.value(operand)).collect();
            &self.operands[..]
        };
        let telling = if let Op::Emit(_) = instr.op { &values[MOVE_FIELDS..] } else { &values[..count.min(1)] };
        telling.iter().for_each(|&value| self.code.profiles[at].note(value));
        if let Op::Prim(Prim::In) = instr.op {
            self.code.profiles[at].note_container(values[1]);
        }
        match (&instr.op, instr.reads().last()) {
            (Op::Next, Some(cursor)) => {
                let mut place = values[1].stored_int();
                let item = machine.with_roots(&mut self.registers, |machine| machine.next_item(values[0], &mut place));
                self.registers[cursor as usize] = Value::small(place);
                item
            }
            (op, _) if op.may_collect() => {
                machine.with_roots(&mut self.registers, |machine| execute(machine, op, values))
            }
            (op, _) => execute(machine, op, values),
        }
    }
}

/// Runs an instruction that needs nothing but the values of its operands.
#[inline]
pub(crate) fn execute(machine: &mut Machine, op: &Op, values: &[Value]) -> Outcome {
    match op {
        Op::Declare => Ok(Value::UNBOUND),
        Op::Load if values[0] == Value::UNBOUND => machine.unbound(values[1]),
        Op::Load => Ok(values[0]),
        Op::Global(slot) => machine.global(*slot),
        Op::SetGlobal(slot) => machine.set_global(*slot, values[0]),
        Op::Prim(prim) => prims::apply(*prim, machine, values),
        Op::Build(kind) => machine.heap.array(*kind, values),
        Op::Closure(id) => {
            let closure = machine.heap.closure(Kind::Function, *id, values.len())?;
            closure.set_items(values.iter().copied());
            Ok(closure)
        }
        Op::Invoke(id) => machine.invoke(*id, values),
        Op::Call => machine.call(values[0], &values[1..], Value::NONE),
        // SAFETY: nothing collects garbage or changes a tuple before the callee starts.
        Op::Apply => unsafe { machine.call_raw(values[0], values[1].items(), values[2]) },
        Op::Emit(layout) => machine.emit_operands(layout, values),
        Op::Branch(..) => Ok(Value::bool(truth(values[0]))),
        Op::Poll => machine.poll().map(|()| Value::NONE),
        _ => unreachable!("{op:?} needs the registers, or was lowered away"),
    }
}
