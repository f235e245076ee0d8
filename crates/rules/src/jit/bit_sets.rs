//! Looking into a bit set, and going through one.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self, InstBuilder, MemFlagsData};
use cranelift_frontend::Variable;

use super::containers::{FLAGS, KIND};
use super::function::Translator;
use super::operation::SlowPath;
use super::values::{ITEMS, Item, LEN};
use crate::heap::{BITS, BitSet, CELL_WORDS, CELLS, Kind, SIDE, cell};
use crate::machine::STAMP;

impl Translator<'_, '_> {
    /// If the interpreter saw a bit set here, whether it held cells.
    pub fn saw_cells(&self) -> Option<bool> {
        self.code.profiles[self.origins[self.at]].saw_cells()
    }

    /// Whether an object is a bit set of cells, or one of ints.
    pub fn is_bit_set(&mut self, object: ir::Value, of_cells: bool) -> ir::Value {
        let flags = self.load_byte(object, FLAGS);
        let sort = self.masked(flags, (BITS | CELLS).into());
        self.compare(IntCC::Equal, sort, (if of_cells { BITS | CELLS } else { BITS }).into())
    }

    /// A word that is 1 if the set has a code below 256, and otherwise 0.
    fn bit_of(&mut self, set: ir::Value, code: ir::Value) -> ir::Value {
        let index = self.builder.ins().ushr_imm_s(code, 6);
        let address = self.element(set, index);
        let word = self.load(address, offset_of!(BitSet, mask));
        // A shift takes its count modulo 64.
        let shifted = self.builder.ins().ushr(word, code);
        self.masked(shifted, 1)
    }

    /// Offers `False` unless the number is from 0 to below `bound`.
    fn absent_unless_below(&mut self, number: ir::Value, bound: usize) {
        let is_outside = self.compare(IntCC::UnsignedGreaterThanOrEqual, number, bound as i64);
        let (inside, no) = (self.when(is_outside), self.flag(false));
        self.offer(Item::Bool(no));
        self.builder.switch_to_block(inside);
    }

    pub fn membership(&mut self) -> Option<SlowPath> {
        let (of_cells, item) = (self.saw_cells()?, self.operand(0));
        if item.kind().is_some_and(|kind| kind != if of_cells { Kind::Tuple } else { Kind::Int }) {
            return None;
        }
        let set = self.tagged_operand(1);
        let tag = self.masked(set, 7);
        self.require(IntCC::Equal, tag, 0);
        let is_bit_set = self.is_bit_set(set, of_cells);
        self.guard(is_bit_set);
        let code = if of_cells { self.cell_code(item) } else { self.int(item) };
        if !of_cells {
            self.absent_unless_below(code, SIDE * SIDE);
        }
        let bit = self.bit_of(set, code);
        let has = self.compare(IntCC::NotEqual, bit, 0);
        self.offer(Item::Bool(has));
        Some(SlowPath::Often)
    }

    fn cell_code(&mut self, item: Item) -> ir::Value {
        let pair = self.tagged(item);
        if item.kind().is_none() {
            let tag = self.masked(pair, 7);
            self.require(IntCC::Equal, tag, 0);
            let kind = self.load_byte(pair, KIND);
            self.require(IntCC::Equal, kind, Kind::Tuple as i64);
        }
        let len = self.load(pair, LEN);
        self.require(IntCC::Equal, len, 2);
        let items = self.load(pair, ITEMS);
        let [row, column] = [0, 8].map(|offset| self.load(items, offset));
        let both = self.builder.ins().band(row, column);
        let are_ints = self.masked(both, 1);
        self.guard(are_ints);
        let [row, column] = [row, column].map(|tagged| self.builder.ins().sshr_imm_s(tagged, 1));
        let either = self.builder.ins().bor(row, column);
        self.absent_unless_below(either, SIDE);
        let start = self.shifted(row, SIDE.ilog2() as usize);
        self.builder.ins().bor(start, column)
    }

    /// Offers the next member, and goes on in the block for when there is none. Gaps are left to the runtime.
    pub fn next_member(&mut self, set: ir::Value, of_cells: bool, cursor: Variable) {
        let (place, len) = (self.builder.use_var(cursor), self.load(set, LEN));
        let used = self.builder.ins().uload32(MemFlagsData::trusted(), set, offset_of!(BitSet, used) as i32);
        let has_no_gaps = self.builder.ins().icmp(IntCC::Equal, used, len);
        self.guard(has_no_gaps);
        let stamp = self.plus(len, 1);
        let start = self.shifted(stamp, STAMP as usize);
        let place = self.builder.ins().select(place, place, start);
        // With another stamp, this is beyond any length.
        let index = self.builder.ins().bxor(place, start);
        let has_more = self.builder.ins().icmp(IntCC::UnsignedLessThan, index, len);
        let ended = self.when(has_more);
        let (codes, after) = (self.load(set, ITEMS), self.plus(place, 1));
        self.builder.def_var(cursor, after);
        let address = self.builder.ins().iadd(codes, index);
        let code = self.load_byte(address, 0);
        let (first, stride) = if of_cells { (cell(0).bits() as i64, 8 * CELL_WORDS as i64) } else { (1, 2) };
        let offset = self.builder.ins().imul_imm_s(code, stride);
        let member = self.plus(offset, first);
        self.offer(Item::Tagged(member, None));
        self.builder.switch_to_block(ended);
        let is_at_end = self.builder.ins().icmp(IntCC::Equal, index, len);
        self.guard(is_at_end);
    }
}
