//! Calls from compiled code: to the runtime and to other functions, with roots for the collector.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I64};
use cranelift_codegen::ir::{self, InstBuilder, MemFlagsData};
use cranelift_codegen::isa::CallConv;

use super::backend::signature;
use super::function::Translator;
use super::helpers;
use super::operation::SlowPath;
use super::values::{Item, LEN};
use crate::form::types::Type;
use crate::form::{FunctionId, Instr, Op, Operand, Prim};
use crate::heap::{Kind, Object, Roots};
use crate::machine::{Machine, address_of};

impl Translator<'_, '_> {
    fn call_address(&mut self, callee: ir::Value, arguments: &[ir::Value], keeps_registers: bool) -> ir::Inst {
        let convention = if keeps_registers { CallConv::PreserveAll } else { self.builder.func.signature.call_conv };
        let known = &mut self.signatures[if keeps_registers { 6 } else { arguments.len() }];
        let signature =
            *known.get_or_insert_with(|| self.builder.import_signature(signature(convention, 1 + arguments.len())));
        self.builder.ins().call_indirect(signature, callee, &[&[self.context], arguments].concat())
    }

    /// Calls a C function of the machine and these arguments.
    pub fn call(&mut self, function: *const (), arguments: &[ir::Value]) -> ir::Value {
        let callee = self.number(function as i64);
        let call = self.call_address(callee, arguments, false);
        self.builder.inst_results(call)[0]
    }

    fn instr_address(&mut self) -> ir::Value {
        self.number(std::ptr::from_ref(&self.code.instrs[self.origins[self.at]]).expose_provenance() as i64)
    }

    /// Leaves the function if a call gave a fault.
    pub fn checked(&mut self, result: ir::Value) -> ir::Value {
        self.fail_unless(result);
        result
    }

    fn fail_unless(&mut self, condition: ir::Value) {
        let (next, fault) = (self.builder.create_block(), self.builder.create_block());
        self.builder.ins().brif(condition, next, &[], fault, &[]);
        self.builder.seal_block(fault);
        self.builder.switch_to_block(fault);
        self.builder.set_cold_block(fault);
        let instr = self.instr_address();
        self.builder.ins().jump(self.failed, &[instr.into()]);
        self.builder.seal_block(next);
        self.builder.switch_to_block(next);
    }

    /// The bare word of a boxed int. If it is huge, this code is of no more use.
    pub fn unbox(&mut self, boxed: ir::Value) -> ir::Value {
        let kind = self.load_byte(boxed, offset_of!(Object, kind));
        let is_huge = self.compare(IntCC::Equal, kind, Kind::HugeInt as i64);
        let fits = self.when(is_huge);
        let instr = self.instr_address();
        let fault = self.call(helpers::outgrow as *const (), &[instr]);
        self.builder.ins().return_(&[fault]);
        self.builder.switch_to_block(fits);
        self.load(boxed, LEN)
    }

    pub fn scratch_address(&mut self, index: usize) -> ir::Value {
        self.builder.ins().stack_addr(I64, self.scratch, 8 * index as i32)
    }

    fn call_trampoline(&mut self, instr: ir::Value, operands: ir::Value, bare: ir::Value) -> ir::Value {
        let trampoline = self.number(self.trampoline as i64);
        self.call_address(trampoline, &[instr, operands, bare], true);
        self.load(operands, 0)
    }

    pub fn box_wide(&mut self, bare: ir::Value) -> ir::Value {
        let spare = self.scratch_address(self.instrs[self.at].operands.len() + 1);
        self.store(spare, 0, bare);
        let (no_instr, first) = (self.number(0), self.number(1));
        let boxed = self.call_trampoline(no_instr, spare, first);
        self.checked(boxed)
    }

    /// Writes the operands to the scratch words, and returns a bit for each that is a bare int.
    fn stage_operands(&mut self, may_be_bare: bool) -> i64 {
        let mut bare = 0;
        for index in 0..self.instrs[self.at].operands.len() {
            let word = match self.operand(index) {
                Item::Int(int) if may_be_bare && index < helpers::BARE_OPERANDS => {
                    bare |= 1 << index;
                    int
                }
                item => self.tagged(item),
            };
            let address = self.scratch_address(index);
            self.store(address, 0, word);
        }
        bare
    }

    /// The instruction's result, as the runtime computes it.
    pub fn through_runtime(&mut self, how: SlowPath) -> Item {
        let instr = &self.instrs[self.at];
        let result = if let (&Op::Prim(prim), SlowPath::Often) = (&instr.op, how) {
            let arguments: Vec<_> = (0..prim.arity()).map(|index| self.tagged_operand(index)).collect();
            self.call(address_of(prim), &arguments)
        } else {
            let bare = self.stage_operands(true);
            self.with_roots(|this| {
                let arguments = [this.instr_address(), this.scratch_address(0), this.number(bare)];
                match how {
                    SlowPath::Rarely => this.call_trampoline(arguments[0], arguments[1], arguments[2]),
                    SlowPath::ToFail => this.call(helpers::fail as *const (), &arguments),
                    SlowPath::Often => this.call(helpers::execute as *const (), &arguments),
                }
            })
        };
        if how == SlowPath::ToFail {
            return Item::Tagged(result, None);
        }
        let result = self.checked(result);
        self.untag(result, self.result_type())
    }

    /// Lets the collector find, and move, the objects that outlive a call.
    pub fn with_roots(&mut self, call: impl FnOnce(&mut Self) -> ir::Value) -> ir::Value {
        let is_object = |&reg: &_| matches!(self.types.of(Operand::Reg(reg)), Type::Any | Type::Object(_));
        let objects: Vec<_> = self.survivors.iter().copied().filter(is_object).collect();
        if objects.is_empty() {
            return call(self);
        }
        let offset = |index: usize| size_of::<Roots>() + 8 * index;
        let size = &mut self.builder.func.sized_stack_slots[self.roots].size;
        *size = (*size).max(offset(objects.len()) as u32);
        let link = self.builder.ins().stack_addr(I64, self.roots, 0);
        for (index, &reg) in objects.iter().enumerate() {
            let object = self.builder.use_var(self.variables[reg as usize]);
            self.store(link, offset(index), object);
        }
        let chain = offset_of!(Machine, stack.roots);
        let (previous, len, values) =
            (self.load(self.context, chain), self.number(objects.len() as i64), self.plus(link, offset(0) as i64));
        self.store(link, offset_of!(Roots, previous), previous);
        self.store(link, offset_of!(Roots, len), len);
        self.store(link, offset_of!(Roots, values), values);
        self.store(self.context, chain, link);
        let result = call(self);
        let previous = self.load(link, offset_of!(Roots, previous));
        self.store(self.context, chain, previous);
        for (index, &reg) in objects.iter().enumerate() {
            let object = self.load(link, offset(index));
            self.builder.def_var(self.variables[reg as usize], object);
        }
        result
    }

    pub fn poll(&mut self) {
        if self.is_brief_walk() || self.always_emits() {
            return;
        }
        // Another thread sets the flag, so the load must stay in the loop.
        let stop = self.builder.ins().atomic_load(I8, MemFlagsData::trusted(), self.stop_flag);
        if !self.loop_may_allocate() {
            let goes_on = self.compare(IntCC::Equal, stop, 0);
            return self.fail_unless(goes_on);
        }
        let wants_collection = offset_of!(Machine, heap.wants_collection) as i32;
        let wants_collection = self.builder.ins().load(I8, MemFlagsData::trusted(), self.context, wants_collection);
        let either = self.builder.ins().bor(stop, wants_collection);
        let calm = self.compare(IntCC::Equal, either, 0);
        self.guard(calm);
        self.offer(Item::Const(crate::heap::Value::NONE));
        self.conclude(SlowPath::Rarely, |this| this.through_runtime(SlowPath::Rarely));
    }

    /// The instructions of the loop that starts here.
    fn loop_body(&self) -> Option<&[Instr]> {
        let closes = |at: &usize| self.instrs[*at].successors(*at).any(|next| next == self.at);
        (self.at..self.instrs.len()).rev().find(closes).map(|end| &self.instrs[self.at..=end])
    }

    /// A loop that does little for each item, and makes no garbage, ends soon if it walks a sequence
    /// in memory. For any other source the runtime polls.
    fn is_brief_walk(&self) -> bool {
        use Prim::*;
        let is_light = |instr: &Instr| match instr.op {
            Op::Nop | Op::Copy | Op::Jump(_) | Op::Branch(..) | Op::Return => true,
            Op::Prim(Push | Field | Len | Is | Min | Max) => true,
            Op::Prim(prim) => super::numbers::is_inline(prim) && self.types.result_of(instr).is_number(),
            _ => false,
        };
        matches!(self.loop_body(), Some([_, next, rest @ ..]) if next.op == Op::Next && rest.iter().all(is_light))
            && self.loop_exit(self.at + 1).is_some()
    }

    /// A loop that lists a move each time round comes to the runtime, which polls, when the list or the room for marks
    /// runs out: within milliseconds.
    fn always_emits(&self) -> bool {
        let body = self.loop_body().unwrap_or_default();
        // A jump forward to just past the body leaves the loop.
        let skips =
            |&(at, instr): &(usize, &Instr)| instr.successors(at).any(|to| to != at + 1 && to != self.at + body.len());
        let mut straight = (self.at..).zip(body).take_while(|step| !skips(step));
        straight.any(|(_, instr)| matches!(instr.op, Op::Emit(_))) && !self.loop_may_allocate()
    }

    /// A loop of bare ints makes no garbage but for its moves, and the list of those is bounded.
    fn loop_may_allocate(&self) -> bool {
        let Some(body) = self.loop_body() else { return true };
        body.iter().any(|instr| match instr.op {
            Op::Nop | Op::Poll | Op::Jump(_) | Op::Branch(..) | Op::Emit(_) | Op::Return => false,
            Op::Copy | Op::Global(_) | Op::Prim(_) => {
                let mut touched = instr.operands.iter().copied().chain(instr.result.map(Operand::Reg));
                let is_plain = matches!(instr.op, Op::Prim(prim) if super::numbers::is_inline(prim))
                    || !matches!(instr.op, Op::Prim(_));
                !(is_plain && touched.all(|operand| self.types.of(operand).is_number()))
            }
            _ => true,
        })
    }

    pub fn invoke(&mut self, id: FunctionId) {
        self.stage_operands(false);
        let result = self.with_roots(|this| {
            let entry = this.entries.wrapping_add(id as usize).expose_provenance();
            let entry = this.number(entry as i64);
            let (direct, careful) = (this.load(entry, 0), this.number(helpers::run as *const () as i64));
            let (frame, limit) = (this.scratch_address(0), this.load(this.context, offset_of!(Machine, stack.limit)));
            let has_room = this.builder.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, frame, limit);
            let (callee, id) = (this.builder.ins().select(has_room, direct, careful), this.number(id.into()));
            let call = this.call_address(callee, &[frame, id], false);
            this.builder.inst_results(call)[0]
        });
        let result = self.checked(result);
        self.finish(Item::Tagged(result, None));
    }
}
