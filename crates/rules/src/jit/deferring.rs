//! Keeps a string or a tuple in its parts until its reader comes, where [`fusion`] allows that.

use cranelift_codegen::ir;

use super::function::{Deferred, MOST_DEFERRED, Translator};
use super::helpers;
use super::values::Item;
use crate::form::{Op, Operand, Prim, fusion};
use crate::heap::Value;

impl Translator<'_, '_> {
    fn take_deferred(&mut self, index: usize) -> Option<Deferred> {
        let Operand::Reg(reg) = self.instrs[self.at].operands[index] else { return None };
        self.deferred.remove(&reg)
    }

    pub fn parts_of(&mut self, index: usize) -> Option<Vec<ir::Value>> {
        if let Deferred::Parts(parts) = self.take_deferred(index)? { Some(parts) } else { None }
    }

    pub fn call_with_parts(&mut self, function: *const (), parts: &[ir::Value]) -> ir::Value {
        let (address, count) = (self.scratch_address(0), self.number(parts.len() as i64));
        parts.iter().enumerate().for_each(|(index, &part)| self.store(address, 8 * index, part));
        let result = self.call(function, &[address, count]);
        self.checked(result)
    }

    /// Translates the instruction if it leaves its work to another, or takes over any.
    pub fn fuse(&mut self) -> Option<()> {
        let (instr, may_defer) = (&self.instrs[self.at], self.may_defer[self.at]);
        let deferred = match instr.op {
            Op::Copy => self.take_deferred(0)?,
            Op::Prim(Prim::ToTuple) if may_defer => Deferred::Parts(vec![self.tagged_operand(0)]),
            Op::Prim(Prim::Slice) if may_defer => Deferred::Reversed(self.tagged_operand(0)),
            Op::Prim(Prim::Eq) => return self.compare_with_reversed(),
            _ if fusion::joins(instr, &self.types) => {
                let sides = [0, 1].map(|side| self.parts_of(side).unwrap_or_else(|| vec![self.tagged_operand(side)]));
                let parts = sides.concat();
                if !may_defer || parts.len() > MOST_DEFERRED {
                    return (parts.len() > 2).then(|| self.join(&parts));
                }
                Deferred::Parts(parts)
            }
            _ => return None,
        };
        self.deferred.insert(instr.result?, deferred);
        Some(())
    }

    fn join(&mut self, parts: &[ir::Value]) {
        let whole = self.call_with_parts(helpers::join_parts as *const (), parts);
        self.finish(Item::Tagged(whole, None));
    }

    fn compare_with_reversed(&mut self) -> Option<()> {
        let (one, other, helper) = match [0, 1].map(|side| self.take_deferred(side)) {
            [Some(Deferred::Reversed(one)), Some(Deferred::Reversed(other))] => {
                (one, other, crate::machine::address_of(Prim::Eq))
            }
            [Some(Deferred::Reversed(one)), _] => (one, self.tagged_operand(1), helpers::mirrors as *const ()),
            [_, Some(Deferred::Reversed(other))] => (self.tagged_operand(0), other, helpers::mirrors as *const ()),
            _ => return None,
        };
        let result = self.call(helper, &[one, other]);
        let result = self.checked(result);
        let truth = self.compare(ir::condcodes::IntCC::Equal, result, Value::TRUE.bits() as i64);
        self.finish(Item::Bool(truth));
        Some(())
    }
}
