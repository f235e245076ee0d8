//! What the quick interpreter does in one turn.

use crate::form::{Label, Prim, Reg};

/// What a step tries first. Where that does not apply, it does what its instruction says.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shortcut {
    None,
    Copy,
    Global(u32),
    AsInt,
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Identical,
    IsGenerator,
    Before,
    Length,
    Index,
    Field,
    Unpack,
    Contains,
    Slice,
    /// A slice with no step.
    Part,
    Append,
    SetIndex,
    SetAdd,
    Unary,
    Binary,
    Ternary,
    Pair,
    Call,
    Next,
    /// With the test for the end of the items that follows it.
    NextOrLeave,
    /// Moves with no points, whose positions are the step's first operands.
    Emit,
    EmitPair,
    EmitTwoParts,
    Poll,
    Branch,
    Yield,
    Return,
    // The rest stand for runs of steps: see `runs`.
    LoopHead,
    TwoCopies,
    UnpackPair,
    PairIn,
    NextInRange,
}

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub shortcut: Shortcut,
    /// What to fall back on, if the instruction is a primitive.
    pub prim: Prim,
    /// A spare register takes a result that is not wanted.
    pub result: Reg,
    pub operands: [Reg; 4],
    pub next: Label,
    /// Where a test goes if it fails.
    pub otherwise: Label,
}
