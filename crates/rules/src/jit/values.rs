//! Small pieces of code: loads, tests, and moving between bare and tagged values.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I64};
use cranelift_codegen::ir::{self, Block, InstBuilder, MemFlagsData};

use super::function::Translator;
use crate::form::bounds::Interval;
use crate::form::types::Type;
use crate::form::{Operand, Reg};
use crate::heap::{Kind, Object, Value};

pub(super) const LEN: usize = offset_of!(Object, len);
pub(super) const ITEMS: usize = offset_of!(Object, items);

/// A value in compiled code.
#[derive(Clone, Copy)]
pub(super) enum Item {
    Const(Value),
    Int(ir::Value),
    /// A byte that is 0 or 1.
    Bool(ir::Value),
    /// With its kind, if it is known to be an object.
    Tagged(ir::Value, Option<Kind>),
}

impl Item {
    pub fn kind(self) -> Option<Kind> {
        match self {
            Item::Const(value) => Some(value.kind()),
            Item::Int(_) => Some(Kind::Int),
            Item::Bool(_) => Some(Kind::Bool),
            Item::Tagged(_, kind) => kind,
        }
    }

    pub fn is_number(self) -> bool {
        matches!(self.kind(), Some(Kind::Int | Kind::Bool))
    }

    pub fn constant(self) -> Option<Value> {
        if let Item::Const(value) = self { Some(value) } else { None }
    }

    /// The item that a variable of this type holds.
    pub fn held(held: ir::Value, ty: Type) -> Item {
        match ty {
            Type::Const(value) => Item::Const(value),
            Type::Int => Item::Int(held),
            Type::Bool => Item::Bool(held),
            Type::Object(kind) => Item::Tagged(held, Some(kind)),
            Type::Any | Type::Never => Item::Tagged(held, None),
        }
    }
}

impl Translator<'_, '_> {
    pub fn number(&mut self, n: i64) -> ir::Value {
        self.builder.ins().iconst(I64, n)
    }

    pub fn word(&mut self, value: Value) -> ir::Value {
        self.number(value.bits() as i64)
    }

    pub fn flag(&mut self, truth: bool) -> ir::Value {
        self.builder.ins().iconst(I8, i64::from(truth))
    }

    pub fn load(&mut self, base: ir::Value, offset: usize) -> ir::Value {
        self.builder.ins().load(I64, MemFlagsData::trusted(), base, offset as i32)
    }

    pub fn load_byte(&mut self, base: ir::Value, offset: usize) -> ir::Value {
        self.builder.ins().uload8(I64, MemFlagsData::trusted(), base, offset as i32)
    }

    pub fn store(&mut self, base: ir::Value, offset: usize, value: ir::Value) {
        self.builder.ins().store(MemFlagsData::trusted(), value, base, offset as i32);
    }

    pub fn compare(&mut self, test: IntCC, value: ir::Value, with: i64) -> ir::Value {
        self.builder.ins().icmp_imm_s(test, value, with)
    }

    pub fn plus(&mut self, value: ir::Value, more: i64) -> ir::Value {
        self.builder.ins().iadd_imm_s(value, more)
    }

    pub fn masked(&mut self, value: ir::Value, mask: i64) -> ir::Value {
        self.builder.ins().band_imm_s(value, mask)
    }

    pub fn shifted(&mut self, value: ir::Value, left: usize) -> ir::Value {
        self.builder.ins().ishl_imm_s(value, left as i64)
    }

    /// The address of the word at `index`.
    pub fn element(&mut self, base: ir::Value, index: ir::Value) -> ir::Value {
        let offset = self.shifted(index, 3);
        self.builder.ins().iadd(base, offset)
    }

    pub fn go_on_if(&mut self, condition: ir::Value, otherwise: Block) {
        let next = self.builder.create_block();
        self.builder.ins().brif(condition, next, &[], otherwise, &[]);
        self.builder.seal_block(next);
        self.builder.switch_to_block(next);
    }

    /// Goes on where the condition holds, and returns the block for where it does not.
    pub fn when(&mut self, condition: ir::Value) -> Block {
        let otherwise = self.builder.create_block();
        self.go_on_if(condition, otherwise);
        self.builder.seal_block(otherwise);
        otherwise
    }

    /// `value` where the condition holds, and what `otherwise` computes elsewhere.
    pub fn unless(
        &mut self,
        condition: ir::Value,
        value: ir::Value,
        rare: bool,
        otherwise: impl FnOnce(&mut Self) -> ir::Value,
    ) -> ir::Value {
        let (other, joined) = (self.builder.create_block(), self.builder.create_block());
        let result = self.builder.append_block_param(joined, self.builder.func.dfg.value_type(value));
        self.builder.ins().brif(condition, joined, &[value.into()], other, &[]);
        self.builder.seal_block(other);
        self.builder.switch_to_block(other);
        let first_new = self.builder.func.dfg.num_blocks();
        let value = otherwise(self);
        self.builder.ins().jump(joined, &[value.into()]);
        if rare {
            self.mark_cold(other, first_new);
        }
        self.builder.seal_block(joined);
        self.builder.switch_to_block(joined);
        result
    }

    /// Moves a block, and all made since `first_new`, out of the way of the common case.
    pub fn mark_cold(&mut self, block: Block, first_new: usize) {
        let newer = (first_new..self.builder.func.dfg.num_blocks()).map(|index| Block::from_u32(index as u32));
        newer.chain([block]).for_each(|block| self.builder.set_cold_block(block));
    }

    pub fn item(&mut self, operand: Operand) -> Item {
        match (operand, self.types.of(operand)) {
            (Operand::Const(value), _) | (_, Type::Const(value)) => Item::Const(value),
            (Operand::Reg(reg), ty) => Item::held(self.builder.use_var(self.variables[reg as usize]), ty),
        }
    }

    pub fn operand(&mut self, index: usize) -> Item {
        self.item(self.instrs[self.at].operands[index])
    }

    pub fn tagged_operand(&mut self, index: usize) -> ir::Value {
        let bounds = self.bounds.of(self.instrs[self.at].operands[index]);
        match self.operand(index) {
            Item::Int(bare) if bounds.is_within(Interval::SMALL) => self.try_tag(bare).0,
            item => self.tagged(item),
        }
    }

    /// What a variable of this type, which covers the item's own, holds for the item.
    pub fn convert(&mut self, item: Item, ty: Type) -> ir::Value {
        match (ty, item) {
            (Type::Int, Item::Int(bare)) | (Type::Bool, Item::Bool(bare)) => bare,
            (Type::Int, Item::Const(value)) => self.number(value.stored_int()),
            (Type::Bool, Item::Const(value)) => self.flag(value == Value::TRUE),
            (Type::Int | Type::Bool, _) => unreachable!("inference gave {ty:?} to something else"),
            _ => self.tagged(item),
        }
    }

    pub fn assign(&mut self, reg: Reg, item: Item) {
        let ty = self.types.of(Operand::Reg(reg));
        if !matches!(ty, Type::Const(_)) {
            let held = self.convert(item, ty);
            self.builder.def_var(self.variables[reg as usize], held);
        }
    }

    /// The word of a small int, and whether the int is one.
    pub fn try_tag(&mut self, bare: ir::Value) -> (ir::Value, ir::Value) {
        let doubled = self.builder.ins().iadd(bare, bare);
        let signs = self.builder.ins().bxor(doubled, bare);
        (self.plus(doubled, 1), self.compare(IntCC::SignedGreaterThanOrEqual, signs, 0))
    }

    pub fn tagged(&mut self, item: Item) -> ir::Value {
        match item {
            Item::Const(value) => self.word(value),
            Item::Tagged(tagged, _) => tagged,
            Item::Bool(truth) => {
                let (yes, no) = (self.word(Value::TRUE), self.word(Value::FALSE));
                self.builder.ins().select(truth, yes, no)
            }
            Item::Int(bare) => {
                let (small, fits) = self.try_tag(bare);
                self.unless(fits, small, true, |this| this.box_wide(bare))
            }
        }
    }

    /// A tagged value that is known to have this type.
    pub fn untag(&mut self, tagged: ir::Value, ty: Type) -> Item {
        match ty {
            Type::Int => {
                let (is_small, bare) = (self.masked(tagged, 1), self.builder.ins().sshr_imm_s(tagged, 1));
                Item::Int(self.unless(is_small, bare, true, |this| this.unbox(tagged)))
            }
            Type::Bool => Item::Bool(self.compare(IntCC::Equal, tagged, Value::TRUE.bits() as i64)),
            _ => Item::held(tagged, ty),
        }
    }
}
