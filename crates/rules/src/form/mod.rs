//! The small form that rule files are lowered to, and that the interpreter and the compiler share:
//! a list of instructions on numbered registers.
//!
//! Registers are written more than once, as variables are, which keeps lowering and interpreting simple. The cost is
//! that an analysis knows one fact for each register, and not one for each place. The form runs nothing, so any reader
//! can give it a meaning.

pub(crate) mod bounds;
pub(crate) mod copies;
pub(crate) mod exits;
pub(crate) mod flow;
mod folding;
pub(crate) mod fusion;
mod prims;
pub(crate) mod profile;
pub(crate) mod prune;
pub(crate) mod types;
pub(crate) mod unrolling;

use crate::heap::{Kind, Value};
pub(crate) use prims::{Prim, with_prims};

/// Built-in functions come first, then those of the rule file.
pub(crate) type FunctionId = u32;

/// A range of bytes in the rule file.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn is_empty(self) -> bool {
        self.end == 0
    }
}

pub(crate) type Reg = u32;
/// The index of an instruction.
pub(crate) type Label = u32;

/// Holds the function object, for its cells.
pub(crate) const CALLEE: Reg = 0;
/// Holds the generator that is running.
pub(crate) const GENERATOR: Reg = 1;
pub(crate) const FIRST_PARAMETER: Reg = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operand {
    Reg(Reg),
    Const(Value),
}

impl Operand {
    pub const NONE: Operand = Operand::Const(Value::NONE);

    pub fn int(n: usize) -> Operand {
        Operand::Const(Value::size(n))
    }
}

/// The first operands of [`Op::Emit`]: the move's name, its points, and whether the mover moves again.
pub(crate) const MOVE_FIELDS: usize = 3;

/// How the other operands of [`Op::Emit`] make up a move.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MoveLayout {
    pub split: bool,
    /// For each part, the length of the tuple that its operands form, or `None` for a whole value.
    pub parts: Vec<Option<usize>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Op {
    Nop,
    Copy,
    /// Makes a variable unbound.
    Declare,
    /// Reads the variable in the first operand; the second is its name.
    Load,
    /// Writes a variable. After lowering it is a `Copy` or a write to a cell.
    Store,
    Global(u32),
    SetGlobal(u32),
    Prim(Prim),
    /// A tuple, list, cell or record of the operands.
    Build(Kind),
    Closure(FunctionId),
    /// Calls a known function. The operands are its first registers, up to the last parameter.
    Invoke(FunctionId),
    /// Calls the first operand with the rest.
    Call,
    /// Calls the first operand with a tuple of arguments and a dict of keywords.
    Apply,
    /// The next item of the first operand, or `ABSENT`. The second is an int register that starts
    /// at 0, and is advanced.
    Next,
    /// Hands a move to the solver, and returns from the function if it wants no more.
    Emit(Box<MoveLayout>),
    /// May stop the game or collect garbage. Every cycle passes one.
    Poll,
    Yield,
    Return,
    Jump(Label),
    /// Goes to the first label if the operand is true.
    Branch(Label, Label),
}

impl Op {
    /// Whether objects may move while it runs.
    pub fn may_collect(&self) -> bool {
        matches!(self, Op::Poll | Op::Invoke(_) | Op::Call | Op::Apply | Op::Next)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Instr {
    pub op: Op,
    pub result: Option<Reg>,
    pub operands: Vec<Operand>,
    /// Empty in built-in code, whose errors are shown at the call.
    pub span: Span,
    /// Whether it has given an int of more than 64 bits. Until then the compiler assumes that it never will.
    pub gave_huge_int: profile::Flag,
}

impl Instr {
    pub fn new(op: Op, result: Option<Reg>, operands: Vec<Operand>, span: Span) -> Instr {
        Instr { op, result, operands, span, gave_huge_int: profile::Flag::default() }
    }

    pub fn reads(&self) -> impl Iterator<Item = Reg> {
        self.operands.iter().filter_map(|operand| match operand {
            Operand::Reg(reg) => Some(*reg),
            Operand::Const(_) => None,
        })
    }

    pub fn successors(&self, at: usize) -> impl Iterator<Item = usize> {
        let (one, other) = match self.op {
            Op::Return => (None, None),
            Op::Jump(to) => (Some(to as usize), None),
            Op::Branch(yes, no) => (Some(yes as usize), Some(no as usize)),
            _ => (Some(at + 1), None),
        };
        one.into_iter().chain(other)
    }
}

/// One function, with the helpers, generators and built-ins that it inlined.
#[derive(Debug)]
pub(crate) struct Code {
    pub instrs: Vec<Instr>,
    /// One for each instruction.
    pub profiles: Vec<profile::TypeProfile>,
    pub registers: usize,
    /// The registers that a generator keeps, after its place. The callee and parameters come first.
    pub saved: Vec<Reg>,
    pub is_generator: bool,
}
