//! The shape of each operation: fast paths behind guards, and the runtime for all other cases.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I64};
use cranelift_codegen::ir::{self, Block, InstBuilder};

use super::function::Translator;
use super::values::Item;
use crate::form::types::Type;
use crate::form::{Op, Prim, profile};
use crate::heap::Value;

/// How often the runtime is expected to be needed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SlowPath {
    Often,
    Rarely,
    /// Only to report an error, or an int that has outgrown its word.
    ToFail,
}

impl Translator<'_, '_> {
    pub fn operation(&mut self) {
        if self.fuse().is_some() {
            return;
        }
        let instr = &self.instrs[self.at];
        let slow = match instr.op {
            Op::Nop => return,
            Op::Poll => return self.poll(),
            Op::Emit(ref layout) => return self.emit(layout),
            Op::Next => return self.next(None),
            Op::Declare => return self.finish(Item::Const(Value::UNBOUND)),
            Op::Global(_) | Op::Prim(Prim::AsInt) if let Type::Const(value) = self.result_type() => {
                return self.finish(Item::Const(value));
            }
            Op::Prim(prim) if let Some(value) = self.types.folded(prim, &instr.operands) => {
                return self.finish(Item::Const(value));
            }
            Op::Copy | Op::Prim(Prim::Between | Prim::AsTuple | Prim::AsText) => {
                let item = self.operand(0);
                return self.finish(item);
            }
            Op::Load => {
                let value = self.tagged_operand(0);
                self.offer_if_bound(value)
            }
            Op::Global(slot) => {
                let address = self.global_address(slot);
                let value = self.load(address, 0);
                self.offer_if_bound(value)
            }
            Op::SetGlobal(slot) if !self.machine.frozen => {
                let (address, value) = (self.global_address(slot), self.tagged_operand(0));
                return self.store(address, 0, value);
            }
            Op::Build(kind) => self.build(kind),
            Op::Invoke(id) if !self.machine.program.function(id).is_generator => return self.invoke(id),
            Op::Prim(prim) if let Some(slow) = self.fast_prim(prim) => slow,
            _ => {
                let item = self.through_runtime(SlowPath::Often);
                return self.finish(item);
            }
        };
        let item = self.conclude(slow, |this| this.through_runtime(slow));
        self.finish(item);
    }

    /// Offers a primitive's common cases, unless it has none here.
    fn fast_prim(&mut self, prim: Prim) -> Option<SlowPath> {
        self.arithmetic(prim).or_else(|| self.equality(prim)).or_else(|| self.container(prim))
    }

    fn global_address(&mut self, slot: u32) -> ir::Value {
        self.number(self.machine.globals.as_ptr().wrapping_add(slot as usize).expose_provenance() as i64)
    }

    pub fn offer_if_bound(&mut self, value: ir::Value) -> SlowPath {
        self.require(IntCC::NotEqual, value, Value::UNBOUND.bits() as i64);
        self.offer(Item::Tagged(value, None));
        SlowPath::Rarely
    }

    pub fn result_type(&self) -> Type {
        self.types.result_of(&self.instrs[self.at])
    }

    pub fn finish(&mut self, item: Item) {
        if let Some(result) = self.instrs[self.at].result {
            self.assign(result, item);
        }
    }

    /// Whether the interpreter saw this class of value here, or has not been here.
    pub fn may_see(&self, class: u8) -> bool {
        self.code.profiles[self.origins[self.at]].may_be(class)
    }

    /// How often values outside these classes turn up.
    pub fn beyond(&self, classes: u8) -> SlowPath {
        let others = (profile::INT | profile::ARRAY | profile::STR | profile::OTHER) & !classes;
        if self.may_see(others) { SlowPath::Often } else { SlowPath::Rarely }
    }

    pub fn slow_block(&mut self) -> Block {
        *self.open_blocks.slow.get_or_insert_with(|| self.builder.create_block())
    }

    /// Leaves the case to the runtime unless the condition holds.
    pub fn guard(&mut self, condition: ir::Value) {
        let slow = self.slow_block();
        self.go_on_if(condition, slow);
    }

    pub fn require(&mut self, test: IntCC, value: ir::Value, with: i64) {
        let holds = self.compare(test, value, with);
        self.guard(holds);
    }

    /// Ends the current path in the runtime.
    pub fn give_up(&mut self) {
        let slow = self.slow_block();
        self.builder.ins().jump(slow, &[]);
    }

    /// Ends the current path with the operation's result.
    pub fn offer(&mut self, item: Item) {
        let ty = self.result_type();
        let held = self.gives_a_word().then(|| self.convert(item, ty).into());
        let done = *self.open_blocks.done.get_or_insert_with(|| {
            let done = self.builder.create_block();
            if held.is_some() {
                self.builder.append_block_param(done, if ty == Type::Bool { I8 } else { I64 });
            }
            done
        });
        self.builder.ins().jump(done, held.as_slice());
    }

    fn gives_a_word(&self) -> bool {
        self.instrs[self.at].result.is_some() && !matches!(self.result_type(), Type::Const(_))
    }

    /// Adds the slow path, and joins it with all that was offered.
    pub fn conclude(&mut self, how: SlowPath, fallback: impl FnOnce(&mut Self) -> Item) -> Item {
        if let Some(slow) = self.open_blocks.slow.take() {
            self.builder.seal_block(slow);
            self.builder.switch_to_block(slow);
            let first_new = self.builder.func.dfg.num_blocks();
            let item = fallback(self);
            let rare = how != SlowPath::Often && self.open_blocks.done.is_some();
            if how == SlowPath::ToFail && rare {
                let fault = self.number(0);
                self.builder.ins().return_(&[fault]);
            } else {
                self.offer(item);
            }
            if rare {
                self.mark_cold(slow, first_new);
            }
        }
        let done = self.open_blocks.done.take().expect("some path gave a result");
        self.builder.seal_block(done);
        self.builder.switch_to_block(done);
        match self.builder.block_params(done).first() {
            Some(&held) => Item::held(held, self.result_type()),
            None => Item::Const(Value::NONE),
        }
    }
}
