//! Chooses how to run an operation: on the machine, on numbers, on sequences, or once for each value of an operand.

use grundy_logic::{Number, Set};

use super::runner::{Run, Runner, beyond};
use super::symbol::{Cases, FEW, Path, Symbol};
use crate::form::{Op, Prim};
use crate::heap::{Kind, Value, truth};
use crate::machine::execute;

/// An index may have more values than other operands.
const LONGEST_TABLE: usize = 1 << 12;

/// Whether it changes no operand, and so can run on values that all paths share.
fn only_reads(prim: Prim) -> bool {
    use Prim::*;
    let on_numbers =
        matches!(prim, Add | Sub | Mul | Div | TrueDiv | Mod | Pow | Shl | Shr | And | Or | Xor | Neg | Pos)
            || matches!(
                prim,
                Invert | Eq | Lt | Le | Gt | Ge | Min | Max | Is | In | AsInt | AsSmall | Between | AsStep
            )
            || matches!(
                prim,
                Before | Advance | Abs | Gcd | Isqrt | PowMod | Bin | BitCount | BitLength | ToInt | ToFloat
            )
            || matches!(prim, Whole | Round | Math | Chr | Ord);
    let on_containers =
        matches!(prim, AsTuple | AsText | Len | Index | Slice | Field | Unpack | Range | ToList | ToTuple)
            || matches!(
                prim,
                Iterable | Reversible | IndexOf | Count | Copy | ToSet | Get | View | Concat | Format | Join
            )
            || matches!(prim, Find | RFind | StartsWith | EndsWith | Transform | Strip | Replace | SplitText);
    let others = matches!(prim, GetCell | IsInstance | IsGenerator | Require | Attribute | FieldPlace | Split | Move);
    on_numbers || on_containers || others
}

fn without_assignment(prim: Prim) -> Option<Prim> {
    use Prim::*;
    let pairs = [
        (AddInPlace, Add),
        (SubInPlace, Sub),
        (MulInPlace, Mul),
        (AndInPlace, And),
        (OrInPlace, Or),
        (XorInPlace, Xor),
    ];
    pairs.into_iter().find(|pair| pair.0 == prim).map(|pair| pair.1)
}

/// The ints and bools in a symbol that depend on the position.
fn unknowns<'a>(symbol: &'a Symbol, found: &mut Vec<&'a Symbol>) {
    match symbol {
        Symbol::Int(_) | Symbol::Bool(_) => found.push(symbol),
        Symbol::Tuple(_, items) => items.iter().for_each(|item| unknowns(item, found)),
        _ => {}
    }
}

impl Runner<'_> {
    pub(super) fn truth(&mut self, path: Option<&Path>, symbol: &Symbol) -> Run<Set> {
        Ok(match (symbol, path) {
            (Symbol::Known(value), _) => Set::when(truth(*value)),
            (Symbol::Bool(set), _) => *set,
            (Symbol::Int(number), _) => !self.logic.equal(number, &0.into())?,
            (Symbol::Tuple(_, items), _) => Set::when(!items.is_empty()),
            (Symbol::Object(Kind::List, index), Some(path)) => Set::when(!path.objects[*index].is_empty()),
            _ => return beyond("the truth of this value"),
        })
    }

    pub(super) fn operate(&mut self, op: &Op, operands: &[Symbol], path: &mut Path) -> Run<Cases> {
        let result = match *op {
            Op::Declare => Symbol::Known(Value::UNBOUND),
            Op::Load if operands[0] == Symbol::Known(Value::UNBOUND) => return Ok(self.raises(path.guard)),
            Op::Copy | Op::Load => operands[0].clone(),
            Op::Global(_) => return self.run_known(op, &[], path),
            Op::Build(kind @ (Kind::List | Kind::Cell)) => path.new_object(kind, operands.to_vec()),
            Op::Build(kind) if kind.is_tuple() => self.tuple(kind, operands)?,
            Op::Closure(id) => Symbol::Closure(id, operands.into()),
            Op::Next => return self.next(&operands[0], &operands[1], path),
            Op::Prim(prim) => return self.primitive(prim, operands, path),
            _ => return beyond("this"),
        };
        Ok(vec![(path.guard, result)])
    }

    pub(super) fn primitive(&mut self, mut prim: Prim, operands: &[Symbol], path: &mut Path) -> Run<Cases> {
        if matches!(prim, Prim::Raise | Prim::Fail | Prim::AssertFailed) {
            return Ok(self.raises(path.guard));
        }
        if let Some(plain) = without_assignment(prim)
            && (operands[0].is_number() || matches!(operands[0].kind(), Kind::Tuple | Kind::Str | Kind::Float))
        {
            prim = plain;
        }
        // Taking items from a generator changes it.
        let known = operands.iter().map(|it| it.known().filter(|value| !value.is(Kind::Generator)));
        if let Some(values) = known.collect::<Option<Vec<_>>>().filter(|_| only_reads(prim)) {
            return self.run_known(&Op::Prim(prim), &values, path);
        }
        if let Some(cases) = self.on_numbers(prim, operands, path.guard)? {
            return Ok(cases);
        }
        if let Some(cases) = self.look_up(prim, operands, path)? {
            return Ok(cases);
        }
        match self.on_sequences(prim, operands, path)? {
            Some(cases) => Ok(cases),
            None => self.for_each_value(prim, operands, path),
        }
    }

    /// `get` of a constant dict, whose key may have any number of values.
    fn look_up(&mut self, prim: Prim, operands: &[Symbol], path: &mut Path) -> Run<Option<Cases>> {
        let (Prim::Get, [Symbol::Known(dict), key, default]) = (prim, operands) else { return Ok(None) };
        let Some(has_key) = dict.is(Kind::Dict).then(|| self.contains(&operands[0], key, path)).transpose()?.flatten()
        else {
            return Ok(None);
        };
        let guard = path.guard;
        path.guard = self.logic.and(guard, has_key);
        let mut cases = if self.logic.is_empty(path.guard)? {
            Vec::new()
        } else {
            self.primitive(Prim::Index, &operands[..2], path)?
        };
        path.guard = guard;
        cases.push((self.logic.and(guard, !has_key), default.clone()));
        Ok(Some(cases))
    }

    fn run_known(&mut self, op: &Op, values: &[Value], path: &mut Path) -> Run<Cases> {
        let Some(result) = self.on_machine(|machine| execute(machine, op, values))? else {
            return Ok(self.raises(path.guard));
        };
        // Other operations may give a list that something else holds too. It then stays known, and cannot be changed.
        let makes = matches!(op, Op::Prim(Prim::Add | Prim::Mul | Prim::Slice | Prim::ToList | Prim::Copy));
        Ok(vec![(
            path.guard,
            if makes && result.is(Kind::List) { self.adopt(result, path) } else { Symbol::Known(result) },
        )])
    }

    /// Makes a list that nothing else holds the path's own, so that it may change.
    pub(super) fn adopt(&mut self, list: Value, path: &mut Path) -> Symbol {
        if list.is_permanent() || list.len() > LONGEST_TABLE {
            return Symbol::Known(list);
        }
        path.new_object(Kind::List, list.iter().map(Symbol::Known).collect())
    }

    /// The last resort, for an operand that has few values.
    fn for_each_value(&mut self, prim: Prim, operands: &[Symbol], path: &mut Path) -> Run<Cases> {
        let (guard, most, mut found) = (path.guard, if prim == Prim::Index { LONGEST_TABLE } else { FEW }, Vec::new());
        // An int that is tried as `1` may be a position's `True`, which these would show.
        if only_reads(prim) && !matches!(prim, Prim::Is | Prim::IsInstance | Prim::Format) {
            operands.iter().for_each(|operand| unknowns(operand, &mut found));
        }
        let mut fewest: Option<(&Symbol, Number, Vec<i128>)> = None;
        for unknown in found {
            let number = self.number(guard, unknown)?;
            let values = self.logic.least_values(guard, &number, most + 1)?;
            if values.len() <= fewest.as_ref().map_or(most, |fewest| fewest.2.len()) {
                fewest = Some((unknown, number, values));
            }
        }
        let Some((unknown, number, values)) = fewest else { return beyond(difficulty(prim, operands)) };
        let mut cases = Cases::new();
        for value in values {
            let has_value = self.logic.between(&number, value, value)?;
            path.guard = self.logic.and(guard, has_value);
            let value =
                if unknown.kind() == Kind::Bool { Symbol::bool(Set::when(value == 1)) } else { self.known_int(value)? };
            let operands = self.replaced(operands, unknown, &value)?;
            cases.extend(self.primitive(prim, &operands, path)?);
        }
        path.guard = guard;
        let is_like = |case: &(Set, Symbol)| {
            case.1.is_number() && (case.1.kind() == Kind::Bool) == (cases[0].1.kind() == Kind::Bool)
        };
        if cases.len() < 2 || !cases.iter().all(is_like) {
            return Ok(cases);
        }
        let guard = cases.iter().fold(Set::NONE, |all, case| self.logic.or(all, case.0));
        Ok(vec![(guard, self.either(&cases)?)])
    }

    fn replaced(&mut self, symbols: &[Symbol], old: &Symbol, new: &Symbol) -> Run<Vec<Symbol>> {
        let replace = |symbol: &Symbol| match symbol {
            _ if symbol == old => Ok(new.clone()),
            Symbol::Tuple(kind, items) => self.replaced(items, old, new).and_then(|items| self.tuple(*kind, &items)),
            _ => Ok(symbol.clone()),
        };
        symbols.iter().map(replace).collect()
    }
}

fn difficulty(prim: Prim, operands: &[Symbol]) -> &'static str {
    use Prim::*;
    match prim {
        _ if operands.iter().any(|operand| operand.kind() == Kind::Float) => "floats that depend on the position",
        _ if operands.iter().any(|it| matches!(it, Symbol::FiveSquares(_))) => "a square, unless its root is taken",
        Mul => "a product of two values that depend on the position",
        Div | Mod => "a division by a number that depends on the position",
        TrueDiv | ToFloat | Math | Round => "floats that depend on the position",
        Pow | PowMod | Shl | Shr => "this power or shift of numbers that depend on the position",
        Isqrt => "the square root of a number that depends on the position",
        Gcd => "the gcd of numbers that depend on the position",
        Index | Slice | SetIndex => "an index that has so many values",
        ToSet | SetAdd | NewDict | NewCounter | NewDefaultDict | Discard => {
            "a set or dict that is built as it runs, and not at the top of the file"
        }
        _ => "this operation on values that depend on the position",
    }
}
