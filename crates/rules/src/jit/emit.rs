//! `yield` in `moves`: writes the keys of ints and of small tuples straight into the solver's list.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self, InstBuilder};
use grundy_search::{Key, MoveList};

use super::function::Translator;
use super::helpers;
use super::operation::SlowPath;
use super::values::Item;
use crate::form::{MOVE_FIELDS, MoveLayout, Op, fusion, profile};
use crate::heap::Value;
use crate::machine::{Machine, PACKED_BITS, ending_word, packed_width};

const NEXT: usize = offset_of!(Machine, sink.next);
const POINTS: usize = 1;
const AGAIN: usize = 2;
const _: () = assert!(Key::number(1).0 == 1 << 2);

impl Translator<'_, '_> {
    pub fn reload_next_move(&mut self) {
        let next = self.load(self.context, NEXT);
        self.builder.def_var(self.next_move, next);
    }

    /// Tells the runtime how many moves there are by now.
    pub fn publish_next_move(&mut self) {
        if self.instrs.iter().any(|instr| matches!(instr.op, Op::Emit(_))) {
            let next = self.builder.use_var(self.next_move);
            self.store(self.context, NEXT, next);
            self.publish_mark_room();
        }
    }

    pub fn emit(&mut self, layout: &MoveLayout) {
        let items: Vec<_> = (0..self.instrs[self.at].operands.len()).map(|index| self.operand(index)).collect();
        let (points, again, parts) = (items[POINTS], items[AGAIN], &items[MOVE_FIELDS..]);
        let scoring = self.machine.convention.scoring;
        let is_whole = !layout.split && layout.parts == [None];
        let is_split_of_values = layout.split && layout.parts.iter().all(Option::is_none);
        let ending = parts.first().and_then(|to| to.constant()).and_then(ending_word).filter(|_| is_whole && !scoring);
        // A bool must reach the runtime, which remembers how the position was spelled.
        let is_int =
            |item: &Item| item.kind().map_or(self.may_see(profile::INT), |kind| kind == crate::heap::Kind::Int);
        let packs = parts.iter().all(is_int) && layout.parts.iter().flatten().all(|&len| len <= PACKED_BITS);
        let has_points = points.constant() != Some(Value::ZERO);
        let (mut how, unjoined) = (SlowPath::Often, is_whole.then(|| self.parts_of(MOVE_FIELDS)).flatten());
        if unjoined.is_none() && (ending.is_some() || packs) && (scoring || !has_points) {
            let listed = self.mark_room.filter(|_| self.may_mark(self.at)).map(|room| self.mark(room, parts));
            let first_new = self.builder.func.dfg.num_blocks();
            let mut words = Vec::new();
            if has_points || again.constant() != Some(Value::FALSE) {
                words.extend([self.turn_marker(again), self.int(points)]);
            }
            match ending {
                Some(word) => words.push(self.number(word as i64)),
                None => self.keys(layout, parts, &mut words),
            }
            self.write_move(&words);
            listed.into_iter().for_each(|listed| self.mark_cold(listed, first_new));
            how = if ending.is_some() { SlowPath::Rarely } else { self.beyond(profile::INT) };
        } else {
            self.give_up();
        }
        self.conclude(how, |this| {
            this.publish_next_move();
            let wants_more = if let Some(parts) = unjoined {
                this.call_with_parts(helpers::emit_parts as *const (), &parts)
            } else if how == SlowPath::Often && fusion::emits_plainly(&this.instrs[this.at]) {
                let to = this.tagged_operand(MOVE_FIELDS);
                let result = this.call(helpers::emit_plain as *const (), &[to]);
                this.checked(result)
            } else if how == SlowPath::Often && is_split_of_values && fusion::is_bare_move(&this.instrs[this.at]) {
                let parts: Vec<_> = (MOVE_FIELDS..items.len()).map(|index| this.tagged_operand(index)).collect();
                this.call_with_parts(helpers::emit_split as *const (), &parts)
            } else if is_whole && how == SlowPath::Often {
                let arguments = [MOVE_FIELDS, 0, POINTS, AGAIN].map(|index| this.tagged_operand(index));
                let result = this.call(helpers::emit as *const (), &arguments);
                this.checked(result)
            } else {
                let result = this.through_runtime(how);
                this.tagged(result)
            };
            let is_full = this.compare(IntCC::Equal, wants_more, Value::FALSE.bits() as i64);
            let has_room = this.when(is_full);
            let none = this.word(Value::NONE);
            this.builder.ins().return_(&[none]);
            this.builder.switch_to_block(has_room);
            this.reload_next_move();
            Item::Const(Value::NONE)
        });
    }

    fn turn_marker(&mut self, again: Item) -> ir::Value {
        let again = self.int(again);
        let [yes, no] = [MoveList::AGAIN, MoveList::POINTS].map(|marker| self.number(marker as i64));
        self.builder.ins().select(again, yes, no)
    }

    fn keys(&mut self, layout: &MoveLayout, mut items: &[Item], words: &mut Vec<ir::Value>) {
        if layout.split && layout.parts.len() != 1 {
            words.push(self.number(MoveList::split_word(layout.parts.len()) as i64));
        }
        // One test covers all numbers that must fit the same width.
        let mut widths: Vec<(usize, ir::Value)> = Vec::new();
        for part in &layout.parts {
            let (own, rest) = items.split_at(part.unwrap_or(1));
            items = rest;
            let width = part.map_or(62, packed_width);
            let mut key = part.map(|len| self.number(Key::packed((len as u64) << PACKED_BITS).0 as i64));
            for (place, &item) in own.iter().rev().enumerate() {
                let int = self.int(item);
                match widths.iter_mut().find(|known| known.0 == width) {
                    Some((_, all)) => *all = self.builder.ins().bor(*all, int),
                    None => widths.push((width, int)),
                }
                let field = self.shifted(int, 2 + place * width);
                key = Some(key.map_or(field, |key| self.builder.ins().bor(key, field)));
            }
            words.extend(key);
        }
        for (width, all) in widths {
            let stray = self.builder.ins().ushr_imm_s(all, width as i64);
            self.require(IntCC::Equal, stray, 0);
        }
    }

    fn write_move(&mut self, words: &[ir::Value]) {
        let (next, end) =
            (self.builder.use_var(self.next_move), self.load(self.context, offset_of!(Machine, sink.end)));
        let after = self.plus(next, 8 * words.len() as i64);
        let fits = self.builder.ins().icmp(IntCC::UnsignedLessThanOrEqual, after, end);
        self.guard(fits);
        words.iter().enumerate().for_each(|(index, &word)| self.store(next, 8 * index, word));
        self.builder.def_var(self.next_move, after);
        self.offer(Item::Const(Value::NONE));
    }
}
