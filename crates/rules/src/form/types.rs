//! Infers one type for each register. Nobody annotates; where types mix, the value keeps its tag.

use super::folding::{fold, items_of};
use super::{Instr, Op, Operand, Prim, Reg};
use crate::heap::{Kind, Value};

/// A longer constant is not looked through for the type of its items.
const LONGEST_TABLE: usize = 1 << 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Type {
    /// Nothing that runs writes it.
    Never,
    /// Always this permanent value.
    Const(Value),
    /// Any 64-bit int, and never a bool.
    Int,
    Bool,
    Object(Kind),
    Any,
}

impl Type {
    /// A constant `defaultdict` gains keys as it is read, so not even its truth or that of its views is known.
    fn of_constant(value: Value) -> Type {
        let may_change = matches!(value.kind(), Kind::DefaultDict | Kind::Keys | Kind::Values | Kind::Items);
        if may_change { Type::Object(value.kind()) } else { Type::Const(value) }
    }

    /// The type without its value.
    pub fn general(self) -> Type {
        let Type::Const(value) = self else { return self };
        match value.kind() {
            Kind::Int => Type::Int,
            Kind::Bool => Type::Bool,
            kind if value.is_object() => Type::Object(kind),
            _ => Type::Any,
        }
    }

    pub fn is_number(self) -> bool {
        matches!(self.general(), Type::Int | Type::Bool)
    }

    fn join(self, other: Type) -> Type {
        match (self, other) {
            (Type::Never, only) | (only, Type::Never) => only,
            _ if self == other => self,
            _ if self.general() == other.general() => self.general(),
            _ => Type::Any,
        }
    }
}

pub(crate) struct Types<'a> {
    registers: Vec<Type>,
    pub given: usize,
    /// The globals, once they can no longer change.
    constants: Option<&'a [Value]>,
    has_floats: bool,
}

impl<'a> Types<'a> {
    /// The first `given` registers come from the caller.
    pub fn infer(
        instrs: &[Instr],
        registers: usize,
        given: usize,
        constants: Option<&'a [Value]>,
        has_floats: bool,
    ) -> Types<'a> {
        let mut types = Types { registers: vec![Type::Never; registers], given, constants, has_floats };
        types.registers[..given].fill(Type::Any);
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for instr in instrs {
                if let (Op::Next, Some(cursor)) = (&instr.op, instr.reads().last()) {
                    changed |= types.widen(cursor, Type::Int);
                }
                if let Some(result) = instr.result {
                    changed |= types.widen(result, types.result_of(instr));
                }
            }
        }
        types
    }

    fn widen(&mut self, reg: Reg, by: Type) -> bool {
        let known = &mut self.registers[reg as usize];
        std::mem::replace(known, known.join(by)) != *known
    }

    pub fn of(&self, operand: Operand) -> Type {
        match operand {
            Operand::Reg(reg) => self.registers[reg as usize],
            Operand::Const(value) => Type::of_constant(value),
        }
    }

    fn constant(&self, operand: Operand) -> Option<Value> {
        if let Type::Const(value) = self.of(operand) { Some(value) } else { None }
    }

    pub fn folded(&self, prim: Prim, operands: &[Operand]) -> Option<Value> {
        match *operands {
            [a] if prim == Prim::IsGenerator => match self.of(a).general() {
                Type::Object(kind) => Some(Value::bool(kind == Kind::Generator)),
                _ => None,
            },
            [a] => fold(prim, &[self.constant(a)?]),
            [a, b] => fold(prim, &[self.constant(a)?, self.constant(b)?]),
            _ => None,
        }
    }

    /// The items of a constant tuple or list, if all are small ints.
    pub fn int_table(&self, operand: Operand) -> Option<impl Iterator<Item = i64>> {
        let table = self.constant(operand)?;
        let is_plain = items_of(table).filter(|_| table.len() <= LONGEST_TABLE)?.all(Value::is_small);
        is_plain.then(|| table.iter().map(Value::stored_int))
    }

    /// What an instruction gives if it does not fail.
    pub fn result_of(&self, instr: &Instr) -> Type {
        let operand = |index: usize| instr.operands.get(index).map_or(Type::Any, |&operand| self.of(operand));
        match instr.op {
            _ if instr.operands.iter().any(|&operand| self.of(operand) == Type::Never) => Type::Never,
            Op::Copy => operand(0),
            Op::Global(slot) => match self.constants.map(|constants| constants[slot as usize]) {
                None | Some(Value::UNBOUND) => Type::Any,
                Some(value) => Type::of_constant(value),
            },
            Op::Build(kind) => Type::Object(kind),
            Op::Prim(Prim::AsInt) if operand(0).general() == Type::Int => operand(0),
            Op::Prim(prim) if let Some(value) = self.folded(prim, &instr.operands) => Type::of_constant(value),
            Op::Prim(Prim::Index) if self.int_table(instr.operands[0]).is_some() => Type::Int,
            Op::Prim(_) if instr.gave_huge_int.get() => Type::Any,
            // A counter that runs toward a huge bound may pass 64 bits at any step.
            Op::Prim(Prim::Between) if !(0..3).all(|index| operand(index).is_number()) => Type::Any,
            Op::Prim(prim) if self.has_floats && may_give_a_float(prim, operand(0), operand(1)) => Type::Any,
            Op::Prim(prim) => prim_result(prim, operand(0).general(), operand(1).general()),
            _ => Type::Any,
        }
    }
}

fn may_give_a_float(prim: Prim, a: Type, b: Type) -> bool {
    use Prim::*;
    let may_be_float = |side: Type| matches!(side.general(), Type::Any | Type::Object(Kind::Float));
    let is_sequence = |side: Type| matches!(side.general(), Type::Object(Kind::Str | Kind::Tuple));
    match prim {
        Add if is_sequence(a) || is_sequence(b) => false,
        Add | AddInPlace | Sub | SubInPlace | Div | Mod => may_be_float(a) || may_be_float(b),
        Pow => may_be_float(a) || !matches!(b, Type::Const(exponent) if exponent.int() >= Some(0)),
        Abs => may_be_float(a),
        _ => false,
    }
}

fn prim_result(prim: Prim, a: Type, b: Type) -> Type {
    use Prim::*;
    const STR: Type = Type::Object(Kind::Str);
    const TUPLE: Type = Type::Object(Kind::Tuple);
    let either = |wanted: Type| a == wanted || b == wanted;
    match prim {
        // With a number on one side, anything but a number on the other is an error.
        Add | AddInPlace | Sub | SubInPlace if a.is_number() || b.is_number() => Type::Int,
        And | Or | Xor | AndInPlace | OrInPlace | XorInPlace if either(Type::Int) => Type::Int,
        And | Or | Xor | AndInPlace | OrInPlace | XorInPlace if a == Type::Bool && b == Type::Bool => Type::Bool,
        Mul | MulInPlace if a.is_number() && b.is_number() => Type::Int,
        Mod | Neg | Pos if a.is_number() => Type::Int,
        Div | Pow | Shl | Shr | Invert | AsInt | AsSmall | Between | AsStep | Advance | Abs | Gcd | Isqrt | PowMod
        | BitCount | BitLength | ToInt | Whole | Random | Len | Push | IndexOf | Count | Find | RFind | Ord => {
            Type::Int
        }
        Eq | Lt | Le | Gt | Ge | Is | In | Before | StartsWith | EndsWith | IsInstance | IsGenerator => Type::Bool,
        Append | SetIndex | SetCell => Type::Const(Value::NONE),
        Min | Max if a == b => a,
        Add if either(STR) => STR,
        Add if either(TUPLE) => TUPLE,
        Index if a == STR => STR,
        Slice if matches!(a, STR | TUPLE | Type::Object(Kind::List)) => a,
        Concat | Format | Join | Strip | Replace | Chr | Bin | AsText => STR,
        Seal | ToTuple | AsTuple => TUPLE,
        ToList | SplitText => Type::Object(Kind::List),
        _ => Type::Any,
    }
}
