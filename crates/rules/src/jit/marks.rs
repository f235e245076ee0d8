//! A `yield` of solved ints marks its Grundy value, and so never goes through the solver's list.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I64};
use cranelift_codegen::ir::{self, InstBuilder, MemFlagsData};
use cranelift_frontend::Variable;
use grundy_model::Convention;

use super::function::Translator;
use super::values::Item;
use crate::form::types::Type;
use crate::form::{Op, Operand, profile};
use crate::heap::Value;
use crate::machine::Machine;

const ROOM: usize = offset_of!(Machine, sink.marks.room);

impl Translator<'_, '_> {
    /// Whether the instruction lists a move to one or more ints, in a game that may have Grundy values.
    pub fn may_mark(&self, at: usize) -> bool {
        let (Op::Emit(layout), [_, _, Operand::Const(Value::FALSE), parts @ ..]) =
            (&self.instrs[at].op, &self.instrs[at].operands[..])
        else {
            return false;
        };
        let is_int = |&part: &Operand| match self.types.of(part) {
            Type::Any => self.code.profiles[self.origins[at]].may_be(profile::INT),
            known => known.general() == Type::Int,
        };
        let Convention { partizan, misere, scoring } = self.machine.convention;
        !(partizan || misere || scoring || parts.is_empty())
            && layout.parts.iter().all(Option::is_none)
            && parts.iter().all(is_int)
    }

    pub fn load_mark_room(&mut self) {
        if (0..self.instrs.len()).any(|at| self.may_mark(at)) {
            let (variable, room) = (self.builder.declare_var(I64), self.load(self.context, ROOM));
            self.builder.def_var(variable, room);
            self.mark_room = Some(variable);
        }
    }

    pub fn publish_mark_room(&mut self) {
        if let Some(variable) = self.mark_room {
            let room = self.builder.use_var(variable);
            self.store(self.context, ROOM, room);
        }
    }

    /// Offers to mark the XOR of the parts' values, and goes on, in the block returned, where that cannot be done.
    pub fn mark(&mut self, mark_room: Variable, parts: &[Item]) -> ir::Block {
        let listed = self.builder.create_block();
        let below = |this: &mut Self, number, bound| {
            let is_below = this.builder.ins().icmp(IntCC::UnsignedLessThan, number, bound);
            this.go_on_if(is_below, listed);
        };
        let numbers: Vec<_> = parts.iter().map(|&part| self.int(part)).collect();
        // Loading these each time is faster than the spills that holding them in registers brings.
        let count = self.load(self.context, offset_of!(Machine, sink.marks.numbers));
        numbers.iter().for_each(|&number| below(self, number, count));
        let entries = self.load(self.context, offset_of!(Machine, sink.marks.entries));
        let values = numbers.iter().map(|&number| {
            let offset = self.shifted(number, 2);
            let address = self.builder.ins().iadd(entries, offset);
            self.builder.ins().uload32(MemFlagsData::trusted(), address, 0)
        });
        let values: Vec<_> = values.collect();
        let bits = values[1..].iter().fold(values[0], |bits, &value| self.builder.ins().bor(bits, value));
        let bound = self.load(self.context, offset_of!(Machine, sink.marks.values));
        below(self, bits, bound);
        let (room, words) = (self.builder.use_var(mark_room), (parts.len() + usize::from(parts.len() > 1)) as i64);
        let fits = self.compare(IntCC::SignedGreaterThanOrEqual, room, words);
        self.go_on_if(fits, listed);
        let room = self.plus(room, -words);
        self.builder.def_var(mark_room, room);
        let total = values[1..].iter().fold(values[0], |total, &value| self.builder.ins().bxor(total, value));
        let seen = self.load(self.context, offset_of!(Machine, sink.marks.seen));
        let (address, yes) = (self.builder.ins().iadd(seen, total), self.builder.ins().iconst(I8, 1));
        self.store(address, 0, yes);
        self.offer(Item::Const(Value::NONE));
        self.builder.seal_block(listed);
        self.builder.switch_to_block(listed);
        listed
    }
}
