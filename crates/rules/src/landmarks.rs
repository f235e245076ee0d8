//! The ints that a file's moves use, whether written out, named or worked out as in `10 ** 6`.

use std::collections::{BTreeSet, HashMap};

use crate::form::{FunctionId, Op, Operand, Prim};
use crate::heap::{Kind, Value};
use crate::machine::Machine;

/// A longer constant is a table of data, and its items are no thresholds.
const LONGEST_LIST: usize = 16;

fn work_out(prim: Prim, a: i64, b: i64) -> Option<i64> {
    match prim {
        Prim::Add => a.checked_add(b),
        Prim::Sub => a.checked_sub(b),
        Prim::Mul => a.checked_mul(b),
        Prim::Div => a.checked_div_euclid(b),
        Prim::Pow => a.checked_pow(b.try_into().ok()?),
        Prim::Shl => a.checked_mul(2_i64.checked_pow(b.try_into().ok()?)?),
        _ => None,
    }
}

#[derive(Default)]
struct Finds {
    ints: BTreeSet<i64>,
    functions: Vec<FunctionId>,
}

impl Finds {
    fn add_function(&mut self, id: FunctionId) {
        self.functions.extend((!self.functions.contains(&id)).then_some(id));
    }

    fn add(&mut self, value: Value, depth: usize) {
        let whole = value.number().filter(|x| x.fract() == 0.0 && x.abs() < 1e18).map(|x| x as i64);
        self.ints.extend(value.int().or(whole));
        match value.kind() {
            Kind::Function => self.add_function(value.aux()),
            kind if kind.is_table() && value.len() <= LONGEST_LIST && depth > 0 => {
                value.entries().for_each(|entry| self.add(entry.key, depth - 1));
            }
            _ => {}
        }
        let has_items = value.kind().is_array() || matches!(value.kind(), Kind::Range | Kind::Function | Kind::Cell);
        if has_items && value.len() <= LONGEST_LIST && depth > 0 {
            value.iter().for_each(|item| self.add(item, depth - 1));
        }
    }
}

/// In rising order.
pub(crate) fn landmarks(machine: &Machine, expander: FunctionId) -> Vec<i64> {
    let (mut finds, mut read) = (Finds { functions: vec![expander], ..Finds::default() }, 0);
    while let Some(&id) = finds.functions.get(read) {
        read += 1;
        let mut constants = HashMap::new();
        for instr in &machine.program.code(id).instrs {
            let int = |operand: &Operand| match operand {
                Operand::Const(value) => value.int(),
                Operand::Reg(reg) => constants.get(reg).copied(),
            };
            let result = match (&instr.op, &instr.operands[..]) {
                (&Op::Global(slot), _) => {
                    finds.add(machine.globals[slot as usize], 2);
                    machine.globals[slot as usize].int()
                }
                (&(Op::Invoke(id) | Op::Closure(id)), _) => {
                    finds.add_function(id);
                    None
                }
                (Op::Copy, [from]) => int(from),
                (&Op::Prim(prim), [a, b]) => int(a).zip(int(b)).and_then(|(a, b)| work_out(prim, a, b)),
                _ => None,
            };
            finds.ints.extend(result);
            constants.extend(instr.result.zip(result));
            for operand in instr.operands.iter().filter(|_| !instr.span.is_empty()) {
                if let Operand::Const(value) = *operand {
                    finds.add(value, 2);
                }
            }
        }
    }
    finds.ints.into_iter().collect()
}
