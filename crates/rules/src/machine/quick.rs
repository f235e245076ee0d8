//! The interpreter for where there is no compiler. It runs [`Bytecode`], and notes nothing about types.
//!
//! Small ints and arrays are handled in place. Every other case, and so every error, is left to the operation that the
//! plain interpreter calls.

use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

use super::bytecode::Bytecode;
use super::calls::{FINISHED, enter};
use super::steps::{Shortcut, Step};
use super::{Machine, Outcome, execute, prims};
use crate::form::{Code, GENERATOR, Instr, Op, Operand, Reg};
use crate::heap::{Kind, Value, character, truth};

/// So many operands need no allocation.
const FEW: usize = 8;

pub(super) fn run(machine: &mut Machine, code: &Code, bytecode: &Bytecode, frame: &[Value]) -> Outcome {
    let mut file = machine.stack.register_file();
    file.extend_from_slice(&bytecode.registers);
    let start = enter(code, frame, &mut file);
    let outcome = machine.with_frame_memory(file.len(), |machine| {
        machine.with_roots(&mut file, |machine| {
            // SAFETY: the link was just made for this call's registers.
            let registers = Registers(unsafe { (*machine.stack.roots).values });
            Activation { code, bytecode, registers }.run(machine, start)
        })
    });
    machine.stack.put_back(file);
    outcome
}

/// The collector writes to them during calls, so no reference to them may last.
#[derive(Clone, Copy)]
struct Registers(*mut Value);

impl Registers {
    #[inline(always)]
    fn get(self, reg: Reg) -> Value {
        // SAFETY: the code names only registers that it has.
        unsafe { self.0.add(reg as usize).read() }
    }

    #[inline(always)]
    fn set(self, reg: Reg, value: Value) {
        // SAFETY: as for `get`.
        unsafe { self.0.add(reg as usize).write(value) }
    }
}

#[inline(always)]
fn small_ints(a: Value, b: Value) -> Option<(i64, i64)> {
    (a.bits() & b.bits() & 1 == 1).then_some((a.bits() as i64 >> 1, b.bits() as i64 >> 1))
}

#[inline(always)]
fn arithmetic(a: Value, b: Value, operation: impl Fn(i64, i64) -> Option<i64>) -> Option<Value> {
    small_ints(a, b).and_then(|(a, b)| operation(a, b)).and_then(Value::try_small)
}

/// A product of 128 bits takes a call in WebAssembly.
#[inline(always)]
fn narrow_product(a: i64, b: i64) -> Option<i64> {
    Some(i64::from(i32::try_from(a).ok()?).wrapping_mul(i32::try_from(b).ok()?.into()))
}

/// Python rounds other signs differently.
#[inline(always)]
fn divided(a: i64, b: i64) -> Option<(i64, i64)> {
    (a >= 0 && b > 0).then(|| ((a as u64 / b as u64) as i64, (a as u64 % b as u64) as i64))
}

#[inline(always)]
fn is_array(value: Value) -> bool {
    value.is_object() && value.kind().is_array()
}

#[inline(always)]
fn item_at(sequence: Value, index: Value) -> Option<Value> {
    let index = small_ints(index, index).filter(|_| is_array(sequence) || sequence.is(Kind::Str))?.0;
    let index = usize::try_from(if index < 0 { index.wrapping_add(sequence.len() as i64) } else { index }).ok()?;
    if is_array(sequence) { sequence.get(index) } else { sequence.narrow()?.bytes().get(index).copied().map(character) }
}

#[inline(always)]
fn offset(index: Value) -> Option<usize> {
    usize::try_from(small_ints(index, index)?.0).ok()
}

/// What a slice of a string or a tuple picks, if its bounds are in order and within it.
#[inline(always)]
fn part_of(whole: Value, start: Value, stop: Value) -> Option<Range<usize>> {
    let len = (whole.is(Kind::Str) || whole.is(Kind::Tuple)).then(|| whole.len())?;
    let start = if start == Value::NONE { 0 } else { offset(start)? };
    let stop = if stop == Value::NONE { len } else { offset(stop)? };
    (start <= stop && stop <= len).then_some(start..stop)
}

#[inline(always)]
fn is_own_list(value: Value) -> bool {
    value.is(Kind::List) && !value.is_permanent()
}

#[inline(always)]
fn equality(a: Value, b: Value) -> Option<bool> {
    match small_ints(a, b) {
        Some(_) => Some(a == b),
        None => Some(a.narrow()?.equals(b.narrow()?)),
    }
}

#[inline(always)]
fn unpacked(source: Value, len: Value) -> Option<Value> {
    (source.is(Kind::Tuple) && Value::size(source.len()) == len).then_some(source)
}

#[inline(always)]
fn has_bit(set: Value, item: Value) -> Option<bool> {
    set.is_bit_set().then(|| set.has_bit(item)).flatten()
}

struct Activation<'a> {
    code: &'a Code,
    bytecode: &'a Bytecode,
    registers: Registers,
}

impl Activation<'_> {
    /// Calls are made from here, since the loop's frame is large and a browser's stack small.
    fn run(&self, machine: &mut Machine, mut at: usize) -> Outcome {
        loop {
            match self.run_to_a_call(machine, at)? {
                Break(value) => return Ok(value),
                Continue(call) => at = call,
            }
            let (step, instr) = (&self.bytecode.steps[at], &self.bytecode.instrs[at]);
            let value = self.call(machine, instr).inspect_err(|_| machine.locate(instr.span))?;
            self.registers.set(step.result, value);
            at = step.next as usize;
        }
    }

    #[inline(always)]
    fn call(&self, machine: &mut Machine, instr: &Instr) -> Outcome {
        self.with_operands(instr, |values| match instr.op {
            Op::Invoke(id) => machine.invoke(id, values),
            Op::Call => machine.call(values[0], &values[1..], Value::NONE),
            _ => execute(machine, &instr.op, values),
        })
    }

    /// Gives the function's result, or the place of its next call.
    #[inline(never)]
    fn run_to_a_call(&self, machine: &mut Machine, mut at: usize) -> Outcome<ControlFlow<Value, usize>> {
        let (registers, steps) = (self.registers, &self.bytecode.steps[..]);
        assert!(at < steps.len());
        loop {
            // SAFETY: the code names only steps that it has.
            let step = unsafe { steps.get_unchecked(at) };
            let [a, b] = [0, 1].map(|index| registers.get(step.operands[index]));
            let third = || registers.get(step.operands[2]);
            macro_rules! checked {
                ($outcome:expr) => {
                    match $outcome {
                        Ok(value) => value,
                        Err(fault) => {
                            machine.locate(self.bytecode.instrs[at].span);
                            return Err(fault);
                        }
                    }
                };
            }
            macro_rules! or_in_full {
                ($quick:expr) => {
                    or_in_full!($quick, a, b)
                };
                ($quick:expr, $($operand:expr),+) => {
                    match $quick {
                        Some(value) => value,
                        None => checked!(prims::apply(step.prim, machine, &[$($operand),+])),
                    }
                };
            }
            macro_rules! test {
                ($quick:expr $(, $operand:expr)*) => {{
                    let verdict = or_in_full!($quick.map(Value::bool) $(, $operand)*);
                    registers.set(step.result, verdict);
                    at = if verdict == Value::TRUE { step.next } else { step.otherwise } as usize;
                    continue;
                }};
            }
            macro_rules! emit {
                ($outcome:expr) => {
                    match checked!($outcome) {
                        Value::FALSE => return Ok(Break(Value::NONE)),
                        wants_more => wants_more,
                    }
                };
            }
            let value = match step.shortcut {
                Shortcut::Copy => a,
                Shortcut::Global(slot) => checked!(machine.global(slot)),
                Shortcut::AsInt => or_in_full!(Some(a).filter(|value| value.is_small()), a),
                Shortcut::Add => or_in_full!(arithmetic(a, b, |a, b| Some(a.wrapping_add(b)))),
                Shortcut::Subtract => or_in_full!(arithmetic(a, b, |a, b| Some(a.wrapping_sub(b)))),
                Shortcut::Multiply => or_in_full!(arithmetic(a, b, narrow_product)),
                Shortcut::Divide => or_in_full!(arithmetic(a, b, |a, b| divided(a, b).map(|(quotient, _)| quotient))),
                Shortcut::Modulo => or_in_full!(arithmetic(a, b, |a, b| divided(a, b).map(|(_, rest)| rest))),
                Shortcut::And => or_in_full!(arithmetic(a, b, |a, b| Some(a & b))),
                Shortcut::Or => or_in_full!(arithmetic(a, b, |a, b| Some(a | b))),
                Shortcut::Xor => or_in_full!(arithmetic(a, b, |a, b| Some(a ^ b))),
                Shortcut::ShiftLeft => {
                    or_in_full!(arithmetic(a, b, |a, b| ((0..64).contains(&b) && a << b >> b == a).then(|| a << b)))
                }
                Shortcut::ShiftRight => or_in_full!(arithmetic(a, b, |a, b| (0..64).contains(&b).then(|| a >> b))),
                Shortcut::Less => test!(small_ints(a, b).map(|(a, b)| a < b)),
                Shortcut::AtMost => test!(small_ints(a, b).map(|(a, b)| a <= b)),
                Shortcut::Greater => test!(small_ints(a, b).map(|(a, b)| a > b)),
                Shortcut::AtLeast => test!(small_ints(a, b).map(|(a, b)| a >= b)),
                Shortcut::Equal => test!(equality(a, b)),
                Shortcut::Identical => test!((!a.is_object() || !b.is_object()).then_some(a == b)),
                Shortcut::IsGenerator => test!(Some(a.is(Kind::Generator)), a),
                Shortcut::Before => {
                    let rises = small_ints(third(), third()).map(|(step, _)| step > 0);
                    test!(
                        small_ints(a, b).zip(rises).map(|((n, stop), rises)| if rises { n < stop } else { n > stop }),
                        a,
                        b,
                        third()
                    )
                }
                Shortcut::Length => or_in_full!((is_array(a) || a.is(Kind::Str)).then(|| Value::size(a.len())), a),
                Shortcut::Index => or_in_full!(item_at(a, b)),
                Shortcut::Field => a.item((b.bits() >> 1) as usize),
                Shortcut::Unpack => or_in_full!(unpacked(a, b)),
                Shortcut::Contains => test!(has_bit(b, a)),
                Shortcut::Part if let Some(part) = part_of(a, b, third()) => {
                    checked!(machine.heap.view(a, part.start, part.len()))
                }
                Shortcut::Append if is_own_list(a) => checked!(machine.heap.push(a, b).map(|()| Value::NONE)),
                Shortcut::SetIndex
                    if is_own_list(a)
                        && let Some(at) = offset(b).filter(|&at| at < a.len()) =>
                {
                    a.set_item(at, third());
                    Value::NONE
                }
                Shortcut::SetAdd => checked!(machine.set_add(a, b)),
                Shortcut::Slice | Shortcut::Part => {
                    checked!(machine.slice(a, b, third(), registers.get(step.operands[3])))
                }
                Shortcut::Unary => checked!(prims::apply(step.prim, machine, &[a])),
                Shortcut::Binary | Shortcut::Append => checked!(prims::apply(step.prim, machine, &[a, b])),
                Shortcut::Ternary | Shortcut::SetIndex => checked!(prims::apply(step.prim, machine, &[a, b, third()])),
                Shortcut::Pair => checked!(machine.heap.pair(a, b)),
                Shortcut::Call => return Ok(Continue(at)),
                Shortcut::Next => checked!(self.next_item(machine, step)),
                Shortcut::LoopHead if machine.needs_poll() => checked!(self.in_full(machine, at)),
                Shortcut::LoopHead | Shortcut::NextOrLeave => {
                    at = if step.shortcut == Shortcut::LoopHead { step.next as usize } else { at };
                    let step = &steps[at];
                    let item = checked!(self.next_item(machine, step));
                    registers.set(step.result, item);
                    at = if item == Value::ABSENT { step.otherwise } else { step.next } as usize;
                    continue;
                }
                Shortcut::TwoCopies => {
                    registers.set(step.operands[3], a);
                    third()
                }
                Shortcut::UnpackPair => {
                    let pair = or_in_full!(unpacked(a, b));
                    registers.set(step.operands[2], pair.item(0));
                    registers.set(step.operands[3], pair.item(1));
                    pair
                }
                Shortcut::PairIn => {
                    let (pair, test) = (checked!(machine.heap.pair(a, b)), &steps[step.next as usize]);
                    registers.set(step.result, pair);
                    at = step.next as usize;
                    if let Some(has) = has_bit(third(), pair) {
                        registers.set(test.result, Value::bool(has));
                        at = if has { test.next } else { test.otherwise } as usize;
                    }
                    continue;
                }
                Shortcut::NextInRange => {
                    let n = or_in_full!(arithmetic(a, b, |a, b| Some(a.wrapping_add(b))));
                    registers.set(step.result, n);
                    at = step.next as usize;
                    if small_ints(n, third()).is_some_and(|(n, stop)| n < stop) && !machine.needs_poll() {
                        registers.set(steps[at].result, Value::TRUE);
                        registers.set(step.operands[3], registers.get(step.result));
                        at = step.otherwise as usize;
                    }
                    continue;
                }
                Shortcut::Emit => emit!(machine.emit_position(a)),
                Shortcut::EmitPair => emit!(machine.emit_pair(a, b)),
                Shortcut::EmitTwoParts => emit!(machine.emit_split(&[a, b])),
                Shortcut::Poll if machine.needs_poll() => checked!(self.in_full(machine, at)),
                Shortcut::Poll => Value::NONE,
                Shortcut::Branch => {
                    at = if a == Value::TRUE || a != Value::FALSE && truth(a) { step.next } else { step.otherwise }
                        as usize;
                    continue;
                }
                Shortcut::Yield => return Ok(Break(self.leave(a, Value::size(at + 1)))),
                Shortcut::Return => return Ok(Break(self.leave(a, FINISHED))),
                Shortcut::None if matches!(self.bytecode.instrs[at].op, Op::Emit(_)) => {
                    emit!(self.in_full(machine, at))
                }
                Shortcut::None => checked!(self.in_full(machine, at)),
            };
            registers.set(step.result, value);
            at = step.next as usize;
        }
    }

    #[inline(always)]
    fn next_item(&self, machine: &mut Machine, step: &Step) -> Outcome {
        let [source, cursor] = [0, 1].map(|index| self.registers.get(step.operands[index]));
        let mut cursor = cursor.bits() as i64 >> 1;
        let following = cursor.wrapping_add(1);
        let item = match source.is(Kind::Tuple) || source.is(Kind::List) {
            true => Ok(source.get(std::mem::replace(&mut cursor, following) as usize).unwrap_or(Value::ABSENT)),
            false => machine.next_item(source, &mut cursor),
        };
        self.registers.set(step.operands[1], Value::small(cursor));
        item
    }

    fn leave(&self, value: Value, place: Value) -> Value {
        if self.code.is_generator {
            let saved = self.code.saved.iter().map(|&reg| self.registers.get(reg));
            self.registers.get(GENERATOR).set_items(std::iter::once(place).chain(saved));
        }
        value
    }

    #[inline(never)]
    fn in_full(&self, machine: &mut Machine, at: usize) -> Outcome {
        let instr = &self.bytecode.instrs[at];
        self.with_operands(instr, |values| execute(machine, &instr.op, values))
    }

    #[inline(always)]
    fn with_operands(&self, Instr { operands, .. }: &Instr, work: impl FnOnce(&[Value]) -> Outcome) -> Outcome {
        let value = |operand: &Operand| match *operand {
            Operand::Reg(reg) => self.registers.get(reg),
            Operand::Const(value) => value,
        };
        let (mut few, many);
        let values = if operands.len() <= FEW {
            few = [Value::NONE; FEW];
            few.iter_mut().zip(operands).for_each(|(slot, operand)| *slot = value(operand));
            &few[..operands.len()]
        } else {
            many = operands.iter().map(value).collect::<Vec<_>>();
            &many[..]
        };
        work(values)
    }
}
