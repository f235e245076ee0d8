//! A `yield` of solved ints marks its Grundy value, and so never goes through the solver's list.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I64};
use cranelift_codegen::ir::{self, InstBuilder, MemFlagsData};
use cranelift_frontend::Variable;
use grundy_core::Convention;
use grundy_core::search::Marks;

use super::function::Translator;
use super::values::Item;
use crate::form::types::Type;
use crate::form::{Op, Operand, seen};
use crate::heap::Value;
use crate::runtime::Machine;

const ROOM: usize = offset_of!(Machine, sink.marking.room);

/// The fields of the machine's `Marking` that a function keeps in registers.
#[derive(Clone, Copy)]
pub(super) struct Marker {
    cells: ir::Value,
    numbers: ir::Value,
    room: Variable,
}

impl Translator<'_, '_> {
    /// Whether the instruction lists a move to one or more ints, in a game that may have Grundy values.
    pub fn may_mark(&self, at: usize) -> bool {
        let (Op::Emit(shape), [_, _, parts @ ..]) = (&self.instrs[at].op, &self.instrs[at].operands[..]) else {
            return false;
        };
        let is_int = |&part: &Operand| match self.types.of(part) {
            Type::Any => self.code.seen[at].may_be(seen::INT),
            known => known.general() == Type::Int,
        };
        let Convention { partizan, misere, scoring } = self.machine.convention;
        !(partizan || misere || scoring || parts.is_empty())
            && shape.parts.iter().all(Option::is_none)
            && parts.iter().all(is_int)
    }

    pub fn load_marker(&mut self) {
        if (0..self.instrs.len()).any(|at| self.may_mark(at)) {
            let (room, first_room) = (self.builder.declare_var(I64), self.load(self.context, ROOM));
            self.builder.def_var(room, first_room);
            self.marker = Some(Marker {
                cells: self.load(self.context, offset_of!(Machine, sink.marking.cells)),
                numbers: self.load(self.context, offset_of!(Machine, sink.marking.numbers)),
                room,
            });
        }
    }

    pub fn publish_mark_room(&mut self) {
        if let Some(marker) = self.marker {
            let room = self.builder.use_var(marker.room);
            self.store(self.context, ROOM, room);
        }
    }

    /// Offers to mark the XOR of the parts' values, and goes on, in the block returned, where that cannot be done.
    pub fn mark(&mut self, marker: Marker, parts: &[Item]) -> ir::Block {
        let listed = self.builder.create_block();
        let below = |this: &mut Self, number, bound| {
            let is_below = this.builder.ins().icmp(IntCC::UnsignedLessThan, number, bound);
            this.go_on_if(is_below, listed);
        };
        let numbers: Vec<_> = parts.iter().map(|&part| self.int(part)).collect();
        numbers.iter().for_each(|&number| below(self, number, marker.numbers));
        let values = numbers.iter().map(|&number| {
            let offset = self.shifted(number, 2);
            let address = self.builder.ins().iadd(marker.cells, offset);
            let cell = self.builder.ins().uload32(MemFlagsData::trusted(), address, 0);
            self.plus(cell, -i64::from(Marks::ZERO))
        });
        let values: Vec<_> = values.collect();
        let bits = values[1..].iter().fold(values[0], |bits, &value| self.builder.ins().bor(bits, value));
        let bound = self.load(self.context, offset_of!(Machine, sink.marking.values));
        below(self, bits, bound);
        let (room, words) = (self.builder.use_var(marker.room), (parts.len() + usize::from(parts.len() > 1)) as i64);
        let fits = self.compare(IntCC::SignedGreaterThanOrEqual, room, words);
        self.go_on_if(fits, listed);
        let room = self.plus(room, -words);
        self.builder.def_var(marker.room, room);
        let total = values[1..].iter().fold(values[0], |total, &value| self.builder.ins().bxor(total, value));
        let seen = self.load(self.context, offset_of!(Machine, sink.marking.seen));
        let (address, yes) = (self.builder.ins().iadd(seen, total), self.builder.ins().iconst(I8, 1));
        self.store(address, 0, yes);
        self.offer(Item::Const(Value::NONE));
        self.builder.seal_block(listed);
        self.builder.switch_to_block(listed);
        listed
    }
}
