//! Translates one function: its entries, its blocks, and the state that all instructions share.

use std::collections::HashMap;
use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I64};
use cranelift_codegen::ir::{self, Block, InstBuilder, StackSlot, StackSlotData, StackSlotKind};
use cranelift_frontend::{FunctionBuilder, Variable};

use super::helpers;
use crate::form::bounds::Bounds;
use crate::form::exits::LoopAnalysis;
use crate::form::flow::Flow;
use crate::form::types::{Type, Types};
use crate::form::unrolling::Draft;
use crate::form::{Code, FIRST_PARAMETER, FunctionId, GENERATOR, Instr, Op, Operand, Prim, Reg, fusion, prune};
use crate::heap::{HEAD_WORDS, Roots, Value};
use crate::machine::{FINISHED, Machine, NativeFn, RUNNING, Version};

/// The offset of an object's first item, where its items follow its head.
pub(super) const INLINE_ITEMS: usize = 8 * HEAD_WORDS;

/// Each branch that goes may show the type that decides another.
const PRUNING_ROUNDS: usize = 6;

/// Two changed items make this many parts.
pub(super) const MOST_DEFERRED: usize = 5;
/// The scratch words hold the parts of both sides of a sum.
const MOST_PARTS: usize = 2 * MOST_DEFERRED;

/// A value whose reader does the work.
pub(super) enum Deferred {
    /// Strings or tuples end to end, or one list as a tuple.
    Parts(Vec<ir::Value>),
    /// A string backwards.
    Reversed(ir::Value),
}

/// The blocks of the operation being translated, once it needs them.
#[derive(Default)]
pub(super) struct OpenBlocks {
    pub done: Option<Block>,
    pub slow: Option<Block>,
}

pub(super) struct Translator<'a, 'b> {
    pub builder: &'a mut FunctionBuilder<'b>,
    pub machine: &'a Machine,
    pub code: &'a Code,
    /// The code without its needless instructions.
    pub instrs: &'a [Instr],
    /// For each, the lowered instruction that it stands for.
    pub origins: &'a [usize],
    /// For each, whether it may leave its work to its reader; and the registers whose values wait for that.
    pub may_defer: Vec<bool>,
    pub deferred: HashMap<Reg, Deferred>,
    pub types: Types<'a>,
    pub bounds: Bounds,
    flow: &'a Flow,
    pub variables: Vec<Variable>,
    blocks: Vec<Option<Block>>,
    /// Blocks that something jumps to, and that are not translated yet.
    pending: std::collections::BTreeSet<usize>,
    /// The instruction being translated, and the registers that outlive it.
    pub at: usize,
    pub survivors: Vec<Reg>,
    pub open_blocks: OpenBlocks,
    /// The machine's address.
    pub context: ir::Value,
    pub stop_flag: ir::Value,
    /// Where the next move goes.
    pub next_move: Variable,
    /// How many more words of moves may be marked, in a function that marks any.
    pub mark_room: Option<Variable>,
    /// Operands on their way to a helper.
    pub scratch: StackSlot,
    /// A [`Roots`] and its values.
    pub roots: StackSlot,
    /// Takes the address of the instruction that failed.
    pub failed: Block,
    pub trampoline: usize,
    /// What to call for each function.
    pub entries: *const NativeFn,
    pub signatures: [Option<ir::SigRef>; 7],
}

/// The code to translate. `None` if it was to be unrolled, and has no loop for that.
pub(super) fn draft(machine: &Machine, id: FunctionId, version: Version) -> Option<Draft> {
    let code = machine.program.code(id);
    // The interpreter lists the names of moves, and a loop may take over from it.
    let instrs = prune::pruned(code, matches!(version, Version::FromLoop(_)));
    let mut draft = Draft { origins: (0..instrs.len()).collect(), instrs, registers: code.registers };
    // A generator keeps its place and its registers by their numbers.
    let may_unroll = machine.frozen && !code.is_generator;
    (version != Version::Unrolled
        || may_unroll && draft.unroll(given(machine, id), &machine.globals, machine.has_floats))
    .then_some(draft)
}

/// How many registers the caller writes.
fn given(machine: &Machine, id: FunctionId) -> usize {
    FIRST_PARAMETER as usize + machine.program.function(id).parameters()
}

pub(super) fn translate(
    builder: &mut FunctionBuilder,
    machine: &Machine,
    (id, at_loop): (FunctionId, Option<usize>),
    Draft { mut instrs, origins, registers }: Draft,
    trampoline: usize,
    entries: *const NativeFn,
) {
    let code = machine.program.code(id);
    let constants = machine.frozen.then_some(&machine.globals[..]);
    let infer = |instrs: &[Instr]| Types::infer(instrs, registers, given(machine, id), constants, machine.has_floats);
    let mut types = infer(&instrs);
    for _ in 0..PRUNING_ROUNDS {
        let has_changed = prune::drop_untaken(&mut instrs, &types);
        types = infer(&instrs);
        if !has_changed {
            break;
        }
    }
    let (bounds, mut flow) = (Bounds::infer(&instrs, registers, &types), Flow::new(&instrs, registers));
    let exits = LoopAnalysis { instrs: &instrs, types: &types, bounds: &bounds, flow: &flow }.early_exits();
    if !exits.is_empty() {
        exits.into_iter().for_each(|(at, branch)| instrs[at].op = branch);
        flow = Flow::new(&instrs, registers);
    }

    let start = builder.create_block();
    builder.append_block_params_for_function_params(start);
    builder.switch_to_block(start);
    let (context, frame) = (builder.block_params(start)[0], builder.block_params(start)[1]);
    let width = |reg| if types.of(Operand::Reg(reg)) == Type::Bool { I8 } else { I64 };
    let variables = (0..registers as Reg).map(|reg| builder.declare_var(width(reg))).collect();
    let most_operands = instrs.iter().map(|instr| instr.operands.len()).max().unwrap_or(0);
    let mut slot = |bytes: usize| {
        builder.create_sized_stack_slot(StackSlotData::new(StackSlotKind::ExplicitSlot, bytes as u32, 3))
    };
    // The word after the operands is for boxing one of them.
    let (scratch, roots) = (slot(8 * (most_operands + 2).max(MOST_PARTS)), slot(size_of::<Roots>()));
    let mut translator = Translator {
        failed: builder.create_block(),
        next_move: builder.declare_var(I64),
        mark_room: None,
        builder,
        machine,
        code,
        instrs: &instrs,
        origins: &origins,
        may_defer: fusion::deferrable(&instrs, &types, &flow),
        deferred: HashMap::new(),
        types,
        bounds,
        flow: &flow,
        variables,
        blocks: vec![None; flow.live_in.len()],
        pending: Default::default(),
        at: 0,
        survivors: Vec::new(),
        open_blocks: OpenBlocks::default(),
        context,
        stop_flag: context,
        scratch,
        roots,
        trampoline,
        entries,
        signatures: [None; 7],
    };
    translator.enter(frame, at_loop);
    while let Some(block) = translator.pending.pop_first() {
        translator.translate_block(block);
    }
    translator.fail();
}

impl Translator<'_, '_> {
    fn enter(&mut self, frame: ir::Value, at_loop: Option<usize>) {
        self.builder.append_block_param(self.failed, I64);
        self.stop_flag = self.load(self.context, offset_of!(Machine, stack.stop));
        self.reload_next_move();
        self.load_mark_room();
        if at_loop.is_some() || !self.code.is_generator {
            return self.start_at(at_loop.unwrap_or(0), |this, reg| this.load(frame, 8 * reg as usize));
        }
        let generator = self.load(frame, 8 * GENERATOR as usize);
        let (place, running) = (self.load(generator, INLINE_ITEMS), self.word(RUNNING));
        self.store(generator, INLINE_ITEMS, running);
        let restore = |this: &mut Self, reg| match reg {
            GENERATOR => generator,
            _ => this.load(generator, this.saved_offset(reg)),
        };
        for resumed in (1..self.instrs.len()).filter(|&at| self.instrs[at - 1].op == Op::Yield) {
            let is_here = self.compare(IntCC::Equal, place, Value::size(resumed).bits() as i64);
            let elsewhere = self.when(is_here);
            self.start_at(resumed, restore);
            self.builder.switch_to_block(elsewhere);
        }
        self.start_at(0, restore);
    }

    fn saved_offset(&self, reg: Reg) -> usize {
        INLINE_ITEMS + 8 * (1 + self.code.saved.binary_search(&reg).expect("a live register is saved"))
    }

    fn start_at(&mut self, at: usize, fetch: impl Fn(&mut Self, Reg) -> ir::Value) {
        for &reg in self.flow.live_at(at) {
            let tagged = fetch(self, reg);
            let item = self.untag(tagged, self.types.of(Operand::Reg(reg)));
            self.assign(reg, item);
        }
        self.jump(at);
    }

    fn block_at(&mut self, at: usize) -> Block {
        let index = self.flow.block_of[at] as usize;
        *self.blocks[index].get_or_insert_with(|| {
            self.pending.insert(index);
            self.builder.create_block()
        })
    }

    fn jump(&mut self, to: usize) {
        let block = self.block_at(to);
        self.builder.ins().jump(block, &[]);
    }

    fn translate_block(&mut self, index: usize) {
        let (first, end) = (self.flow.starts[index], self.flow.starts[index + 1]);
        let mut survivors = Vec::new();
        self.flow.walk_back(self.instrs, index, |at, live| {
            let Instr { op, result, .. } = &self.instrs[at];
            let matters = op.may_collect() || *op == Op::Yield;
            survivors.push(live.iter().take_while(|_| matters).copied().filter(|&reg| Some(reg) != *result).collect());
        });
        let block = self.block_at(first);
        self.builder.switch_to_block(block);
        for at in first..end {
            (self.at, self.survivors) = (at, survivors.pop().unwrap_or_default());
            match self.instrs[at].op {
                Op::Jump(to) => return self.jump(to as usize),
                Op::Branch(yes, no) if let Type::Const(value) = self.types.of(self.instrs[at].operands[0]) => {
                    return self.jump(if crate::heap::truth(value) { yes } else { no } as usize);
                }
                Op::Branch(yes, no) => {
                    let truth = self.truth();
                    let (yes, no) = (self.block_at(yes as usize), self.block_at(no as usize));
                    self.builder.ins().brif(truth, yes, &[], no, &[]);
                    return;
                }
                Op::Next if let Some((done, body)) = self.loop_exit(at) => {
                    let done = self.block_at(done);
                    self.next(Some(done));
                    return self.jump(body);
                }
                Op::Return => return self.leave(FINISHED),
                Op::Yield => return self.leave(Value::size(at + 1)),
                _ => self.operation(),
            }
        }
        self.jump(end);
    }

    /// Where the `Next` at `at` leads without an item and with one, if it heads a `for` loop.
    pub fn loop_exit(&self, at: usize) -> Option<(usize, usize)> {
        let [next, test, branch, ..] = &self.instrs[at..] else { return None };
        let (item, ended) = (next.result?, test.result?);
        let Op::Branch(done, body) = branch.op else { return None };
        let is_head = test.op == Op::Prim(Prim::Is)
            && test.operands == [Operand::Reg(item), Operand::Const(Value::ABSENT)]
            && branch.operands == [Operand::Reg(ended)]
            && !self.flow.live_at(done as usize).contains(&item);
        is_head.then_some((done as usize, body as usize))
    }

    /// Returns the first operand. A generator first saves what it needs to resume at `place`.
    fn leave(&mut self, place: Value) {
        self.publish_next_move();
        let result = self.tagged_operand(0);
        if self.code.is_generator {
            let generator = self.tagged_operand(1);
            for reg in std::mem::take(&mut self.survivors) {
                let item = self.item(Operand::Reg(reg));
                let tagged = self.tagged(item);
                self.store(generator, self.saved_offset(reg), tagged);
            }
            let place = self.word(place);
            self.store(generator, INLINE_ITEMS, place);
        }
        self.builder.ins().return_(&[result]);
    }

    fn fail(&mut self) {
        self.builder.switch_to_block(self.failed);
        self.builder.set_cold_block(self.failed);
        let instr = self.builder.block_params(self.failed)[0];
        let fault = self.call(helpers::locate as *const (), &[instr]);
        self.builder.ins().return_(&[fault]);
    }
}
