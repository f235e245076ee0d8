//! What compiled code calls in the machine, besides the primitives. Each returns `None` for a fault.

use std::slice;

use crate::form::{FIRST_PARAMETER, FunctionId, Instr, Op};
use crate::heap::{Fault, Value, truth};
use crate::machine::{self, Machine, guarded};

/// Only this many operands can be passed as bare ints.
pub(super) const BARE_OPERANDS: usize = 64;

/// Runs one instruction as the interpreter would. Without one, it only boxes an int.
/// `Next` leaves its cursor, bare, in the second operand.
///
/// # Safety
/// `operands` holds the instruction's operands: bare ints where `bare` has a bit, and values elsewhere.
pub(super) unsafe extern "C" fn execute(
    machine: &mut Machine,
    instr: Option<&Instr>,
    operands: *mut i64,
    mut bare: u64,
) -> Option<Value> {
    let outcome = guarded(machine, |machine| {
        // SAFETY: promised by the caller. Once boxed, all operands are values.
        unsafe {
            while bare != 0 {
                let operand = operands.add(bare.trailing_zeros() as usize);
                operand.cast::<Value>().write(machine.heap.int(*operand)?);
                bare &= bare - 1;
            }
            let Some(instr) = instr else { return Ok(*operands.cast()) };
            if let Op::Next = instr.op {
                let cursor = &mut *operands.add(1);
                *cursor >>= 1;
                return next(machine, *operands.cast(), cursor).ok_or(Fault);
            }
            machine::execute(machine, &instr.op, slice::from_raw_parts(operands.cast(), instr.operands.len()))
        }
    });
    outcome.inspect_err(|_| instr.into_iter().for_each(|instr| machine.locate(instr.span))).ok()
}

/// [`execute`] for an instruction that compiled code cannot go on from: it fails, or gives a huge int.
///
/// # Safety
/// As for [`execute`].
pub(super) unsafe extern "C" fn fail(
    machine: &mut Machine,
    instr: &Instr,
    operands: *mut i64,
    bare: u64,
) -> Option<Value> {
    // SAFETY: promised by the caller.
    unsafe { execute(machine, Some(instr), operands, bare) }.and_then(|_| outgrow(machine, instr))
}

pub(super) extern "C" fn outgrow(machine: &mut Machine, instr: &Instr) -> Option<Value> {
    machine.outgrow(instr).ok()
}

/// Calls a function that has no machine code, or that needs more stack.
///
/// # Safety
/// `frame` holds the function's registers up to its last parameter.
pub(super) unsafe extern "C" fn run(machine: &mut Machine, frame: *const Value, id: FunctionId) -> Option<Value> {
    let len = FIRST_PARAMETER as usize + machine.program.function(id).parameters();
    // SAFETY: promised by the caller.
    guarded(machine, |machine| machine.run(id, unsafe { slice::from_raw_parts(frame, len) })).ok()
}

pub(super) extern "C" fn next(machine: &mut Machine, source: Value, cursor: &mut i64) -> Option<Value> {
    let outcome = guarded(machine, |machine| {
        let mut item = [machine.next_item(source, cursor)?];
        if machine.needs_poll() {
            machine.with_roots(&mut item, Machine::poll)?;
        }
        Ok(item[0])
    });
    outcome.ok()
}

pub(super) extern "C" fn emit(
    machine: &mut Machine,
    to: Value,
    name: Value,
    points: Value,
    again: Value,
) -> Option<Value> {
    guarded(machine, |machine| machine.emit(to, name, points, truth(again))).ok()
}

pub(super) extern "C" fn emit_plain(machine: &mut Machine, to: Value) -> Option<Value> {
    guarded(machine, |machine| machine.emit_plain(to)).ok()
}

/// # Safety
/// There are `count` parts.
pub(super) unsafe extern "C" fn emit_parts(machine: &mut Machine, parts: *const Value, count: usize) -> Option<Value> {
    // SAFETY: promised by the caller.
    guarded(machine, |machine| machine.emit_parts(unsafe { slice::from_raw_parts(parts, count) })).ok()
}

/// # Safety
/// There are `count` parts.
pub(super) unsafe extern "C" fn join_parts(machine: &mut Machine, parts: *const Value, count: usize) -> Option<Value> {
    // SAFETY: promised by the caller.
    guarded(machine, |machine| machine.join_parts(unsafe { slice::from_raw_parts(parts, count) })).ok()
}

/// # Safety
/// There are `count` parts.
pub(super) unsafe extern "C" fn emit_split(machine: &mut Machine, parts: *const Value, count: usize) -> Option<Value> {
    // SAFETY: promised by the caller.
    guarded(machine, |machine| machine.emit_split(unsafe { slice::from_raw_parts(parts, count) })).ok()
}

pub(super) extern "C" fn mirrors(machine: &mut Machine, one: Value, other: Value) -> Option<Value> {
    guarded(machine, |machine| machine.mirrors(one, other)).ok()
}

/// Notes the line of a fault that is passing through.
pub(super) extern "C" fn locate(machine: &mut Machine, instr: &Instr) -> Option<Value> {
    machine.locate(instr.span);
    None
}
