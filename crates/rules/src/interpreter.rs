//! The plain interpreter of the form. It runs cold code, stands in where there is no compiler, and
//! is what the compiler is tested against. It knows nothing of types.

use crate::form::{Code, GENERATOR, Instr, Op, Operand};
use crate::heap::{Kind, Value};
use crate::jit;
use crate::runtime::{FINISHED, Machine, Outcome, RUNNING, truth};
use crate::syntax::FunctionId;

/// Register files up to this size are small beside the native frames of the call, which are counted.
const UNCOUNTED_REGISTERS: usize = 32;
const SPARE_FILES: usize = 16;

pub(crate) fn interpret(machine: &mut Machine, id: FunctionId, frame: &[Value]) -> Outcome {
    let program = machine.program.clone();
    let code = program.code(id);
    let mut registers = machine.stack.spare.pop().unwrap_or_default();
    registers.clear();
    registers.resize(code.registers, Value::NONE);
    let mut start = 0;
    if code.is_generator {
        let generator = frame[GENERATOR as usize];
        let items = generator.items_mut();
        start = std::mem::replace(&mut items[0], RUNNING).stored_int() as usize;
        code.saved.iter().zip(&items[1..]).for_each(|(&reg, &value)| registers[reg as usize] = value);
        registers[GENERATOR as usize] = generator;
    } else {
        registers[..frame.len()].copy_from_slice(frame);
    }
    let mut activation = Activation { id, code, registers, operands: Vec::new() };
    let outcome = match code.registers > UNCOUNTED_REGISTERS {
        true => machine.with_frame_memory(8 * code.registers, |machine| activation.run(machine, start)),
        false => activation.run(machine, start),
    };
    if machine.stack.spare.len() < SPARE_FILES {
        machine.stack.spare.push(activation.registers);
    }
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
        let mut steps = 0;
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
                    at = if truth(first()) { yes } else { no } as usize;
                    continue;
                }
                Op::Return | Op::Yield => {
                    let value = first();
                    self.suspend(if instr.op == Op::Yield { Value::size(at) } else { FINISHED });
                    machine.stack.tiers.warm(self.id, steps);
                    return Ok(value);
                }
                Op::Poll => {
                    machine.stack.tiers.warm(self.id, std::mem::take(&mut steps));
                    if let Some(outcome) = jit::take_over(machine, self.id, at - 1, &self.registers) {
                        return outcome;
                    }
                    if !machine.needs_poll() {
                        continue;
                    }
                    machine.with_roots(&mut self.registers, Machine::poll).map(|()| Value::NONE)
                }
                _ => self.step(machine, instr),
            };
            let value = outcome.inspect_err(|_| machine.locate(instr.span))?;
            match instr.result {
                Some(reg) => self.registers[reg as usize] = value,
                None if matches!(instr.op, Op::Emit(_)) && value == Value::FALSE => return Ok(Value::NONE),
                None => {}
            }
        }
    }

    fn suspend(&self, place: Value) {
        if self.code.is_generator {
            let items = self.registers[GENERATOR as usize].items_mut();
            items[0] = place;
            items[1..].iter_mut().zip(&self.code.saved).for_each(|(item, &reg)| *item = self.registers[reg as usize]);
        }
    }

    fn step(&mut self, machine: &mut Machine, instr: &Instr) -> Outcome {
        let (mut few, count) = ([Value::NONE; 4], instr.operands.len());
        let values = if count <= few.len() {
            few.iter_mut().zip(&instr.operands).for_each(|(value, &operand)| *value = self.value(operand));
            &few[..count]
        } else {
            self.operands = instr.operands.iter().map(|&operand| self.value(operand)).collect();
            &self.operands[..]
        };
        let registers = &mut self.registers;
        match &instr.op {
            Op::Declare => Ok(Value::UNBOUND),
            Op::Load if values[0] == Value::UNBOUND => machine.unbound(values[1]),
            Op::Load => Ok(values[0]),
            Op::Global(slot) => machine.global(*slot),
            Op::SetGlobal(slot) => machine.set_global(*slot, values[0]),
            Op::Prim(prim) => prim.apply(machine, values),
            Op::Build(kind) => machine.heap.array(*kind, values),
            Op::Closure(id) => {
                let closure = machine.heap.closure(Kind::Function, *id, values.len())?;
                closure.items_mut().copy_from_slice(values);
                Ok(closure)
            }
            Op::Invoke(id) => machine.with_roots(registers, |machine| machine.invoke(*id, values)),
            Op::Call => machine.with_roots(registers, |machine| machine.call(values[0], &values[1..], Value::NONE)),
            Op::Apply => machine.with_roots(registers, |machine| machine.call(values[0], values[1].items(), values[2])),
            Op::Next if values[0].is(Kind::Generator) => {
                machine.with_roots(registers, |machine| machine.resume(values[0]))
            }
            Op::Next => {
                let mut cursor = values[1].stored_int();
                let item = machine.next_item(values[0], &mut cursor);
                instr.reads().last().into_iter().for_each(|reg| registers[reg as usize] = Value::small(cursor));
                item
            }
            Op::Emit(shape) => machine.emit_shape(shape, values),
            op => unreachable!("{op:?} is handled elsewhere or was lowered away"),
        }
    }
}
