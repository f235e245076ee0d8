//! Tuples, lists and strings: making, indexing, slicing and going through them.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I16, I64};
use cranelift_codegen::ir::{self, InstBuilder, MemFlagsData};

use super::function::{INLINE_ITEMS, Translator};
use super::helpers;
use super::operation::SlowPath;
use super::values::{ITEMS, Item, LEN};
use crate::form::{Operand, Prim, profile};
use crate::heap::{
    CHARACTER_WORDS, FIRST_CAPACITY, HEAD_WORDS, Kind, LIST_WORDS, List, Object, SHARED, Value, WIDE, character,
};
use crate::machine::Machine;

pub(super) const KIND: usize = offset_of!(Object, kind);
pub(super) const FLAGS: usize = offset_of!(Object, flags);
const NONE: Item = Item::Const(Value::NONE);

/// An object's first word. It is written whole, since a read of two bytes stalls behind a write of one.
fn head_word(kind: Kind, flags: u8) -> i64 {
    i64::from_ne_bytes([kind as u8, flags, 0, 0, 0, 0, 0, 0])
}

impl Translator<'_, '_> {
    /// The first operand's address and kind; anything but an object is left to the runtime.
    fn object(&mut self) -> (ir::Value, ir::Value) {
        let item = self.operand(0);
        let object = self.tagged(item);
        if let Some(kind) = item.kind().filter(|&kind| kind < Kind::Int) {
            return (object, self.number(kind as i64));
        }
        let tag = self.masked(object, 7);
        self.require(IntCC::Equal, tag, 0);
        (object, self.load_byte(object, KIND))
    }

    /// Offers `case(object, is_text)` for a first operand that is an array up to the kind `last`, or a narrow string.
    fn by_sequence(&mut self, last: Kind, case: impl Fn(&mut Self, ir::Value, bool)) -> Option<SlowPath> {
        let known = self.operand(0).kind();
        let arrays = known.map_or(self.may_see(profile::ARRAY), |kind| kind <= last);
        let texts = known.map_or(self.may_see(profile::STR), |kind| kind == Kind::Str);
        if !arrays && !texts {
            return None;
        }
        let (object, kind) = self.object();
        if arrays {
            let is_array = known.is_none().then(|| self.compare(IntCC::UnsignedLessThanOrEqual, kind, last as i64));
            let otherwise = is_array.filter(|_| texts).map(|is_array| self.when(is_array));
            is_array.filter(|_| !texts).into_iter().for_each(|is_array| self.guard(is_array));
            case(self, object, false);
            otherwise.into_iter().for_each(|block| self.builder.switch_to_block(block));
        }
        if texts {
            let flags = self.load_byte(object, FLAGS);
            let wide = self.masked(flags, WIDE.into());
            let wide = self.shifted(wide, 8);
            let sort = self.builder.ins().bor(kind, wide);
            self.require(IntCC::Equal, sort, Kind::Str as i64);
            case(self, object, true);
        }
        Some(if known.is_some() { SlowPath::Rarely } else { self.beyond(profile::ARRAY | profile::STR) })
    }

    fn item_at(&mut self, sequence: ir::Value, index: ir::Value, is_text: bool) -> Item {
        let items = self.load(sequence, ITEMS);
        if !is_text {
            let address = self.element(items, index);
            return Item::Tagged(self.load(address, 0), None);
        }
        let address = self.builder.ins().iadd(items, index);
        let byte = self.load_byte(address, 0);
        let offset = self.builder.ins().imul_imm_s(byte, 8 * CHARACTER_WORDS as i64);
        Item::Tagged(self.plus(offset, character(0).bits() as i64), Some(Kind::Str))
    }

    /// The second operand as an offset within `len`.
    fn offset(&mut self, len: ir::Value) -> ir::Value {
        let item = self.operand(1);
        let index = self.int(item);
        let from_end = self.builder.ins().iadd(index, len);
        let offset = match item.constant().and_then(Value::int) {
            Some(0..) => index,
            Some(_) => from_end,
            None if item.is_number() && self.bounds.of(self.instrs[self.at].operands[1]).is_natural() => index,
            None => {
                let negative = self.compare(IntCC::SignedLessThan, index, 0);
                self.builder.ins().select(negative, from_end, index)
            }
        };
        let within = self.builder.ins().icmp(IntCC::UnsignedLessThan, offset, len);
        self.guard(within);
        offset
    }

    /// The first operand, if it is of this kind and may change.
    fn changeable(&mut self, kind: Kind) -> ir::Value {
        let (object, _) = self.object();
        let head = self.builder.ins().load(I16, MemFlagsData::trusted(), object, 0);
        self.require(IntCC::Equal, head, u16::from_ne_bytes([kind as u8, 0]).into());
        object
    }

    /// Returns the new length.
    fn push(&mut self, list: ir::Value, len: ir::Value) -> ir::Value {
        let (item, capacity) = (self.tagged_operand(1), self.load(list, offset_of!(List, capacity)));
        let has_room = self.builder.ins().icmp(IntCC::UnsignedLessThan, len, capacity);
        self.guard(has_room);
        let items = self.load(list, ITEMS);
        let (address, longer) = (self.element(items, len), self.plus(len, 1));
        self.store(address, 0, item);
        self.store(list, LEN, longer);
        longer
    }

    /// Takes one from the length of a list that is not empty, and returns the rest.
    fn shorten(&mut self, list: ir::Value) -> ir::Value {
        let len = self.load(list, LEN);
        self.guard(len);
        let shorter = self.plus(len, -1);
        self.store(list, LEN, shorter);
        shorter
    }

    /// The place that comes free is not counted as room before the first item, which is always safe.
    fn pop_left(&mut self) {
        let deque = self.changeable(Kind::Deque);
        let (shorter, one) = (self.shorten(deque), self.number(1));
        // An emptied deque starts over where it is.
        let step = self.builder.ins().umin(shorter, one);
        let (items, capacity) = (self.load(deque, ITEMS), self.load(deque, offset_of!(List, capacity)));
        let (first, rest) = (self.load(items, 0), self.element(items, step));
        let capacity = self.builder.ins().isub(capacity, step);
        self.store(deque, ITEMS, rest);
        self.store(deque, offset_of!(List, capacity), capacity);
        self.offer(Item::Tagged(first, None));
    }

    pub fn container(&mut self, prim: Prim) -> Option<SlowPath> {
        let operands = &self.instrs[self.at].operands;
        match prim {
            Prim::In => return self.membership(),
            Prim::Len => {
                return self.by_sequence(Kind::Deque, |this, sequence, _| {
                    let len = this.load(sequence, LEN);
                    this.offer(Item::Int(len));
                });
            }
            Prim::Index if self.types.int_table(operands[0]).is_some() => {
                let table = self.operand(0).constant()?;
                let (len, object) = (self.number(table.len() as i64), self.word(table));
                let offset = self.offset(len);
                let item = self.item_at(object, offset, false);
                let tagged = self.tagged(item);
                let bare = self.builder.ins().sshr_imm_s(tagged, 1);
                self.offer(Item::Int(bare));
            }
            Prim::Index => {
                return self.by_sequence(Kind::Deque, |this, sequence, is_text| {
                    let len = this.load(sequence, LEN);
                    let offset = this.offset(len);
                    let item = this.item_at(sequence, offset, is_text);
                    this.offer(item);
                });
            }
            Prim::Slice if operands[3] == Operand::NONE => {
                let lists = self.may_see(profile::LIST);
                return self
                    .by_sequence(Kind::Tuple, Self::slice)
                    .map(|slow| if lists { SlowPath::Often } else { slow });
            }
            Prim::Unpack if self.may_see(profile::ARRAY) => {
                let ((array, kind), count) = (self.object(), self.operand(1).constant()?.stored_int());
                self.require(IntCC::UnsignedLessThanOrEqual, kind, Kind::Deque as i64);
                let len = self.load(array, LEN);
                self.require(IntCC::Equal, len, count);
                self.offer(Item::Tagged(array, None));
                return Some(self.beyond(profile::ARRAY));
            }
            Prim::Field => {
                let (object, index) = (self.tagged_operand(0), self.operand(1));
                let index = self.int(index);
                let item = self.item_at(object, index, false);
                self.offer(item);
            }
            Prim::SetIndex if self.may_see(profile::ARRAY) => {
                let (item, list) = (self.tagged_operand(2), self.changeable(Kind::List));
                let len = self.load(list, LEN);
                let (offset, items) = (self.offset(len), self.load(list, ITEMS));
                let address = self.element(items, offset);
                self.store(address, 0, item);
                self.offer(NONE);
                return Some(self.beyond(profile::ARRAY));
            }
            Prim::Append if self.may_see(profile::ARRAY) => {
                let list = self.changeable(Kind::List);
                let len = self.load(list, LEN);
                self.push(list, len);
                self.offer(NONE);
                return Some(self.beyond(profile::ARRAY));
            }
            Prim::Append => {
                let deque = self.changeable(Kind::Deque);
                let (len, limit) = (self.load(deque, LEN), self.load(deque, offset_of!(List, limit)));
                self.require(IntCC::Equal, limit, -1);
                self.push(deque, len);
                self.offer(NONE);
            }
            Prim::Pop if self.may_see(profile::LIST) && operands[1] == Operand::Const(Value::ABSENT) => {
                let list = self.changeable(Kind::List);
                let shorter = self.shorten(list);
                let item = self.item_at(list, shorter, false);
                self.offer(item);
                return Some(self.beyond(profile::ARRAY));
            }
            Prim::PopLeft => self.pop_left(),
            Prim::Push => {
                let (list, len) = (self.tagged_operand(0), self.operand(2));
                let len = self.int(len);
                let longer = self.push(list, len);
                self.offer(Item::Int(longer));
            }
            Prim::Seal => {
                let (list, tuple) = (self.tagged_operand(0), self.number(head_word(Kind::Tuple, 0)));
                self.store(list, 0, tuple);
                self.offer(Item::Tagged(list, Some(Kind::Tuple)));
            }
            Prim::GetCell => {
                let cell = self.tagged_operand(0);
                let value = self.load(cell, INLINE_ITEMS);
                self.offer_if_bound(value);
            }
            Prim::SetCell => {
                let (value, cell) = (self.tagged_operand(1), self.changeable(Kind::Cell));
                self.store(cell, INLINE_ITEMS, value);
                self.offer(NONE);
            }
            Prim::IsGenerator => {
                let (value, no) = (self.tagged_operand(0), self.flag(false));
                let tag = self.masked(value, 7);
                let truth = self.unless(tag, no, false, |this| {
                    let kind = this.load_byte(value, KIND);
                    this.compare(IntCC::Equal, kind, Kind::Generator as i64)
                });
                self.offer(Item::Bool(truth));
            }
            _ => return None,
        }
        Some(SlowPath::Rarely)
    }

    /// Offers `==` of any value with a short constant tuple of small ints, and says whether it is one.
    pub fn equality_with_row(&mut self, [one, other]: [Item; 2]) -> bool {
        let is_row = |row: &Value| row.is(Kind::Tuple) && row.len() <= 4 && row.iter().all(Value::is_small);
        let (row, value) = match (one.constant().filter(is_row), other.constant().filter(is_row)) {
            (Some(row), _) => (row, self.tagged(other)),
            (_, Some(row)) => (row, self.tagged(one)),
            _ => return false,
        };
        let tag = self.masked(value, 7);
        self.require(IntCC::Equal, tag, 0);
        let (kind, len) = (self.load_byte(value, KIND), self.load(value, LEN));
        self.require(IntCC::Equal, kind, Kind::Tuple as i64);
        self.require(IntCC::Equal, len, row.len() as i64);
        let (items, mut are_ints, mut differences) = (self.load(value, ITEMS), self.number(1), self.number(0));
        for (index, wanted) in row.iter().enumerate() {
            let (item, wanted) = (self.load(items, 8 * index), self.word(wanted));
            let difference = self.builder.ins().bxor(item, wanted);
            (are_ints, differences) =
                (self.builder.ins().band(are_ints, item), self.builder.ins().bor(differences, difference));
        }
        self.guard(are_ints);
        let same = self.compare(IntCC::Equal, differences, 0);
        self.offer(Item::Bool(same));
        true
    }

    /// Takes words from the temporary space, and writes an object's head there.
    fn allocate(&mut self, kind: Kind, words: usize, len: ir::Value) -> ir::Value {
        let next = offset_of!(Machine, heap.next);
        let (object, end) = (self.load(self.context, next), self.load(self.context, offset_of!(Machine, heap.end)));
        let after = self.plus(object, 8 * words as i64);
        let fits = self.builder.ins().icmp(IntCC::UnsignedLessThanOrEqual, after, end);
        self.guard(fits);
        self.store(self.context, next, after);
        let head = self.number(head_word(kind, 0));
        self.store(object, 0, head);
        self.store(object, LEN, len);
        object
    }

    pub fn build(&mut self, kind: Kind) -> SlowPath {
        let count = self.instrs[self.at].operands.len();
        let items: Vec<_> = (0..count).map(|index| self.tagged_operand(index)).collect();
        let head = if kind == Kind::List { LIST_WORDS } else { HEAD_WORDS };
        let capacity = if kind == Kind::List && count == 0 { FIRST_CAPACITY } else { count };
        let len = self.number(count as i64);
        let object = self.allocate(kind, head + capacity, len);
        let first = self.plus(object, 8 * head as i64);
        self.store(object, ITEMS, first);
        if kind == Kind::List {
            let (capacity, unlimited) = (self.number(capacity as i64), self.number(-1));
            self.store(object, offset_of!(List, capacity), capacity);
            self.store(object, offset_of!(List, limit), unlimited);
        }
        items.into_iter().enumerate().for_each(|(index, item)| self.store(object, 8 * (head + index), item));
        self.offer(Item::Tagged(object, Some(kind)));
        SlowPath::Rarely
    }

    /// A bound of a slice, between 0 and `len`.
    fn bound(&mut self, index: usize, default: ir::Value, len: ir::Value) -> ir::Value {
        let item = self.operand(index);
        if item.constant() == Some(Value::NONE) {
            return default;
        }
        let (bound, zero) = (self.int(item), self.number(0));
        if item.is_number() && self.bounds.of(self.instrs[self.at].operands[index]).is_natural() {
            return self.builder.ins().smin(bound, len);
        }
        let (negative, from_end) = (self.compare(IntCC::SignedLessThan, bound, 0), self.builder.ins().iadd(bound, len));
        let (from_end, from_start) = (self.builder.ins().smax(from_end, zero), self.builder.ins().smin(bound, len));
        self.builder.ins().select(negative, from_end, from_start)
    }

    /// A view of part of a tuple or a narrow string.
    fn slice(&mut self, whole: ir::Value, is_text: bool) {
        let (len, zero) = (self.load(whole, LEN), self.number(0));
        let (start, stop) = (self.bound(1, zero, len), self.bound(2, len, len));
        let stop = self.builder.ins().smax(start, stop);
        let len = self.builder.ins().isub(stop, start);
        if is_text {
            let is_single = self.compare(IntCC::Equal, len, 1);
            let longer = self.when(is_single);
            let single = self.item_at(whole, start, true);
            self.offer(single);
            self.builder.switch_to_block(longer);
        }
        let (items, head) = (self.load(whole, ITEMS), self.load(whole, 0));
        let first = if is_text { self.builder.ins().iadd(items, start) } else { self.element(items, start) };
        let kind = if is_text { Kind::Str } else { Kind::Tuple };
        let view = self.allocate(kind, HEAD_WORDS, len);
        let shared = self.masked(head, head_word(Kind::Tuple, SHARED) ^ head_word(Kind::Tuple, 0));
        let head = self.plus(shared, head_word(kind, 0));
        self.store(view, 0, head);
        self.store(view, ITEMS, first);
        self.offer(Item::Tagged(view, Some(kind)));
    }

    /// When the items run out, goes to `done` if there is one.
    pub fn next(&mut self, done: Option<ir::Block>) {
        let Operand::Reg(cursor) = self.instrs[self.at].operands[1] else { unreachable!("a cursor is a register") };
        let variable = self.variables[cursor as usize];
        let end = |this: &mut Self| match done {
            Some(done) => drop(this.builder.ins().jump(done, &[])),
            None => this.offer(Item::Const(Value::ABSENT)),
        };
        if let Some(of_cells) = self.saw_cells().filter(|_| self.operand(0).kind().is_none_or(Kind::is_set)) {
            let (set, _) = self.object();
            let is_bit_set = self.is_bit_set(set, of_cells);
            let otherwise = self.when(is_bit_set);
            self.next_member(set, of_cells, variable);
            end(self);
            self.builder.switch_to_block(otherwise);
        }
        let fast = self.by_sequence(Kind::Case, |this, sequence, is_text| {
            let (index, len) = (this.builder.use_var(variable), this.load(sequence, LEN));
            // Cranelift places a branch's second target first, and that should be the loop's body.
            let is_over = this.builder.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, index, len);
            let [ended, more] = [(); 2].map(|()| this.builder.create_block());
            this.builder.ins().brif(is_over, ended, &[], more, &[]);
            this.builder.seal_block(ended);
            this.builder.seal_block(more);
            this.builder.switch_to_block(more);
            let (item, after) = (this.item_at(sequence, index, is_text), this.plus(index, 1));
            this.builder.def_var(variable, after);
            this.offer(item);
            this.builder.switch_to_block(ended);
            end(this);
        });
        if fast.is_none() {
            self.give_up();
        }
        let how = fast.unwrap_or(SlowPath::Often);
        let item = self.conclude(how, |this| {
            let item = if how == SlowPath::Often {
                let (source, index) = (this.tagged_operand(0), this.builder.use_var(variable));
                let item = this.with_roots(|this| {
                    let cursor = this.scratch_address(1);
                    this.store(cursor, 0, index);
                    this.call(helpers::next as *const (), &[source, cursor])
                });
                this.checked(item)
            } else {
                let item = this.through_runtime(how);
                this.tagged(item)
            };
            let after = this.builder.ins().stack_load(I64, I64, this.scratch, 8);
            this.builder.def_var(variable, after);
            if let Some(done) = done {
                let is_item = this.compare(IntCC::NotEqual, item, Value::ABSENT.bits() as i64);
                this.go_on_if(is_item, done);
            }
            Item::Tagged(item, None)
        });
        self.finish(item);
    }
}
