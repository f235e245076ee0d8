//! Tuples, lists, ranges and cells whose length is known, and whose items may depend on the position.

use std::rc::Rc;

use grundy_logic::Set;

use super::runner::{Run, Runner, beyond};
use super::symbol::{Cases, Path, Symbol};
use crate::form::Prim;
use crate::heap::{IntRange, Kind, Value};

const LONGEST: usize = 1 << 12;
/// Sorting compares all pairs.
const LONGEST_SORTED: usize = 8;

/// The index from the start, if it is within `len`.
fn offset(index: i128, len: usize) -> Option<usize> {
    usize::try_from(if index < 0 { index + len as i128 } else { index }).ok().filter(|&at| at < len)
}

fn are_alike(one: Kind, other: Kind) -> bool {
    one.is_tuple() && other.is_tuple() || one == Kind::List && other == Kind::List
}

impl Runner<'_> {
    /// Those of a tuple or a list.
    pub(super) fn items(&self, path: &Path, symbol: &Symbol) -> Option<Vec<Symbol>> {
        match symbol {
            Symbol::Tuple(_, items) => Some(items.to_vec()),
            Symbol::Object(Kind::List, index) => Some(path.objects[*index].to_vec()),
            Symbol::Known(value) if value.kind() < Kind::Deque && value.len() <= LONGEST => {
                Some(value.iter().map(Symbol::Known).collect())
            }
            _ => None,
        }
    }

    pub(super) fn tuple(&mut self, kind: Kind, items: &[Symbol]) -> Run<Symbol> {
        let known = match items.iter().map(Symbol::known).collect::<Option<Vec<_>>>() {
            Some(values) => self.on_machine(|machine| machine.heap.array(kind, &values))?,
            None => None,
        };
        if known.is_none() && weight(items) > LONGEST {
            return beyond("a tuple this large");
        }
        Ok(known.map_or_else(|| Symbol::Tuple(kind, items.into()), Symbol::Known))
    }

    fn like(&mut self, model: &Symbol, items: Vec<Symbol>, path: &mut Path) -> Run<Symbol> {
        match model.kind() {
            _ if items.len() > LONGEST => beyond("a list this long"),
            Kind::List => Ok(path.new_object(Kind::List, items)),
            _ => self.tuple(Kind::Tuple, &items),
        }
    }

    fn range(&self, symbol: &Symbol) -> Run<Option<(grundy_logic::Number, grundy_logic::Number, i128)>> {
        Ok(match symbol {
            Symbol::Range(start, stop, step) => Some((start.clone(), stop.clone(), *step)),
            Symbol::Known(range) if range.is(Kind::Range) => {
                let IntRange { start, stop, step } = IntRange::of(*range);
                Some((grundy_logic::Number::constant(start)?, grundy_logic::Number::constant(stop)?, step))
            }
            _ => None,
        })
    }

    /// The cursor counts the items, also for a set or a dict.
    pub(super) fn next(&mut self, source: &Symbol, cursor: &Symbol, path: &mut Path) -> Run<Cases> {
        let (guard, ended) = (path.guard, Symbol::Known(Value::ABSENT));
        if let Some((start, stop, step)) = self.range(source)? {
            let item = start.plus_times(step, &self.number(guard, cursor)?)?;
            let has_item = if step > 0 { self.logic.less(&item, &stop)? } else { self.logic.less(&stop, &item)? };
            let (more, done) = (self.logic.and(guard, has_item), self.logic.and(guard, !has_item));
            return Ok(vec![(more, self.int(more, item)?), (done, ended)]);
        }
        let Some(index) = cursor.known_int().map(|index| index as usize) else {
            // Without a guard, this only makes the loop go on round by round.
            return beyond("this loop").map_err(|stop| super::runner::Stop { guard: Some(Set::NONE), ..stop });
        };
        let item = match source {
            Symbol::Tuple(_, items) => items.get(index).cloned(),
            Symbol::Object(Kind::List, list) => path.objects[*list].get(index).cloned(),
            // Reading a `defaultdict` may add to it.
            Symbol::Known(value) if value.kind().is_set() || value.is(Kind::Dict) => {
                self.logic.spend(index / 8)?;
                value.entries().nth(index).map(|entry| Symbol::Known(entry.key))
            }
            &Symbol::Known(value) if value.kind().is_array() || value.is(Kind::Str) => {
                let (mut cursor, is_text) = (index as i64, value.is(Kind::Str));
                let item =
                    if is_text { self.on_machine(|it| it.next_item(value, &mut cursor))? } else { value.get(index) };
                item.map(Symbol::Known)
            }
            _ if source.is_number() || *source == Symbol::NONE => return Ok(self.raises(guard)),
            _ => return beyond("a loop over this value"),
        };
        Ok(vec![(guard, item.unwrap_or(ended))])
    }

    fn equal(&mut self, one: &Symbol, other: &Symbol, path: &mut Path) -> Run<Set> {
        self.logic.spend(1)?;
        if one.is_number() && other.is_number() {
            return self.compare(Prim::Eq, one, other, path.guard);
        }
        let is_plain = |symbol: &Symbol| {
            symbol.is_number()
                || symbol.kind() <= Kind::Case
                || matches!(symbol.kind(), Kind::None | Kind::End | Kind::Str)
        };
        let has_objects = |items: &[Symbol]| items.iter().any(|item| matches!(item, Symbol::Object(..)));
        match (self.items(path, one), self.items(path, other)) {
            // Lists of lists may hold themselves.
            (Some(ones), Some(others)) if are_alike(one.kind(), other.kind()) && !has_objects(&ones) => {
                let mut all = Set::when(ones.len() == others.len());
                for (one, other) in ones.iter().zip(&others).take(if all == Set::ALL { usize::MAX } else { 0 }) {
                    let equal = grundy_model::deeper(|| self.equal(one, other, path))?;
                    all = self.logic.and(all, equal);
                }
                Ok(all)
            }
            _ if !is_plain(one) || !is_plain(other) => beyond("a comparison of these values"),
            _ if one.kind() != other.kind() && !are_alike(one.kind(), other.kind()) => Ok(Set::NONE),
            _ if one.known().and(other.known()).is_some() => {
                let cases = self.primitive(Prim::Eq, &[one.clone(), other.clone()], path)?;
                Ok(Set::when(cases.iter().any(|case| case.1 == Symbol::Known(Value::TRUE))))
            }
            _ => beyond("a comparison of these values"),
        }
    }

    /// Takes sequences of numbers.
    fn order(&mut self, prim: Prim, ones: &[Symbol], others: &[Symbol], guard: Set) -> Run<Set> {
        let [one, other] = [ones, others].map(|items| Symbol::Known(Value::size(items.len())));
        let mut holds = self.compare(prim, &one, &other, guard)?;
        for (one, other) in ones.iter().zip(others).rev() {
            let (is_tied, decides) =
                (self.compare(Prim::Eq, one, other, guard)?, self.compare(prim, one, other, guard)?);
            holds = self.logic.choose(is_tied, holds, decides);
        }
        Ok(holds)
    }

    pub(super) fn contains(&mut self, container: &Symbol, item: &Symbol, path: &mut Path) -> Run<Option<Set>> {
        if let Some((start, stop, step)) = self.range(container)?.filter(|_| item.is_number()) {
            let item = self.number(path.guard, item)?;
            let (ahead, left) = (item.minus(&start)?.times(step.signum())?, stop.minus(&item)?.times(step.signum())?);
            let rest = self.logic.remainder(path.guard, &ahead, step.saturating_abs())?;
            let zero = &0.into();
            let tests =
                [self.logic.at_most(zero, &ahead)?, self.logic.less(zero, &left)?, self.logic.equal(zero, &rest)?];
            return Ok(Some(tests.into_iter().fold(Set::ALL, |all, test| self.logic.and(all, test))));
        }
        let is_key = item.is_number() || matches!(item, Symbol::Tuple(_, items) if items.iter().all(Symbol::is_number));
        let members = match container.known().filter(|table| table.kind().is_set() || table.is(Kind::Dict)) {
            Some(table) if is_key => Some(table.entries().map(|entry| Symbol::Known(entry.key)).collect()),
            _ => self.items(path, container),
        };
        let Some(members) = members else { return Ok(None) };
        let any = |any, member| self.equal(item, member, path).map(|equal| self.logic.or(any, equal));
        members.iter().try_fold(Set::NONE, any).map(Some)
    }

    fn sorted(&mut self, mut items: Vec<Symbol>, guard: Set) -> Run<Option<Vec<Symbol>>> {
        if items.iter().any(|item| !item.is_number() || item.kind() == Kind::Bool) {
            return Ok(None);
        }
        if items.iter().all(|item| item.known().is_some()) {
            items.sort_by_key(Symbol::known_int);
            return Ok(Some(items));
        }
        if items.len() > LONGEST_SORTED {
            return Ok(None);
        }
        for at in (1..items.len()).flat_map(|next| (0..next).rev()) {
            let pair = [Prim::Min, Prim::Max].map(|prim| self.binary(prim, &items[at], &items[at + 1], guard));
            for (place, item) in (at..).zip(pair) {
                items[place] = item?.expect("ints have a least and a greatest");
            }
        }
        Ok(Some(items))
    }

    /// The items that a slice with known bounds picks, or `None` for an error.
    fn picked(&mut self, items: &[Symbol], [start, stop, step]: [Value; 3]) -> Run<Option<Vec<Symbol>>> {
        let picked = self.on_machine(|machine| machine.pick(items.len(), start, stop, step))?;
        Ok(picked.map(|picked| picked.indices().map(|at| items[at].clone()).collect()))
    }

    /// `None` if the operation is none of these.
    pub(super) fn on_sequences(&mut self, prim: Prim, operands: &[Symbol], path: &mut Path) -> Run<Option<Cases>> {
        use Prim::*;
        let Some(first) = operands.first() else { return Ok(None) };
        let (guard, items) = (path.guard, self.items(path, first));
        self.logic.spend(items.as_ref().map_or(0, Vec::len) / 4)?;
        let known = |index: usize| operands[index].known();
        let result = match (prim, first, items) {
            (IsGenerator, ..) => Some(Symbol::bool(Set::when(first.kind() == Kind::Generator))),
            (IsInstance, ..) => return self.is_instance(first, &operands[1], guard),
            (Is, ..)
                if operands
                    .iter()
                    .any(|it| matches!(it.known(), Some(value) if !value.is_object() && value.int().is_none())) =>
            {
                Some(Symbol::bool(Set::when(*first == operands[1])))
            }
            (Eq, ..) => Some(Symbol::bool(self.equal(first, &operands[1], path)?)),
            (In, ..) => {
                return Ok(self.contains(&operands[1], first, path)?.map(|has| vec![(guard, Symbol::bool(has))]));
            }
            (Format, Symbol::Int(_) | Symbol::Bool(_) | Symbol::Text, _)
                if known(2).is_some_and(|spec| !crate::heap::truth(spec)) =>
            {
                Some(Symbol::Text)
            }
            (Concat, _, Some(parts)) if parts.iter().all(|part| part.kind() == Kind::Str) => Some(Symbol::Text),
            (Field, Symbol::Closure(_, items), _) => operands[1].known_int().map(|index| items[index as usize].clone()),
            (Iterable, Symbol::Range(..), _) => Some(first.clone()),
            (Move, ..) => {
                let Some(again) = known(3) else { return Ok(None) };
                Some(self.tuple(Kind::Move, &operands[..3 + usize::from(crate::heap::truth(again))])?)
            }
            (GetCell, &Symbol::Object(Kind::Cell, cell), _) => {
                Some(path.objects[cell][0].clone()).filter(|value| *value != Symbol::Known(Value::UNBOUND))
            }
            (SetCell, &Symbol::Object(Kind::Cell, cell), _) => {
                path.objects[cell] = Rc::new(vec![operands[1].clone()]);
                Some(Symbol::NONE)
            }
            (_, &Symbol::Object(Kind::List, list), Some(items))
                if matches!(prim, Push | Append | Extend | AddInPlace | SetIndex | Pop | Sort | Reverse) =>
            {
                return self.change_list(prim, operands, (list, items), path);
            }
            (_, _, Some(items)) => return self.read_items(prim, operands, items, path),
            _ => return Ok(None),
        };
        Ok(Some(result.map_or_else(|| self.raises(guard), |result| vec![(guard, result)])))
    }

    fn is_instance(&mut self, symbol: &Symbol, class: &Symbol, guard: Set) -> Run<Option<Cases>> {
        let Some(class) = class.known() else { return Ok(None) };
        let mut answers = Vec::new();
        // A position's int may be a bool, and the answer must not depend on that.
        for kind in [symbol.kind(), if symbol.kind() == Kind::Int { Kind::Bool } else { symbol.kind() }] {
            let classes = class.one_or_several(class.is(Kind::Tuple)).map(|class| self.machine.class_of(class));
            answers.push(classes.collect::<Option<Vec<_>>>().map(|all| all.iter().any(|kinds| kinds.contains(&kind))));
        }
        Ok(answers[0].filter(|_| answers[0] == answers[1]).map(|is| vec![(guard, Symbol::bool(Set::when(is)))]))
    }

    fn read_items(
        &mut self,
        prim: Prim,
        operands: &[Symbol],
        items: Vec<Symbol>,
        path: &mut Path,
    ) -> Run<Option<Cases>> {
        use Prim::*;
        let (guard, first, second) = (path.guard, &operands[0], operands.get(1).unwrap_or(&Symbol::NONE));
        let others = self.items(path, second).filter(|_| are_alike(first.kind(), second.kind()));
        let result = match (prim, second.known_int(), others) {
            (AsTuple | Iterable | Reversible, ..) => Some(first.clone()),
            (Len, ..) => Some(Symbol::Known(Value::size(items.len()))),
            (Index | Field, Some(index), _) => offset(index, items.len()).map(|at| items[at].clone()),
            (Unpack, Some(count), _) => Some(first.clone()).filter(|_| count == items.len() as i128),
            (ToList, ..) => Some(path.new_object(Kind::List, items)),
            (Copy, ..) if first.kind() == Kind::List => Some(path.new_object(Kind::List, items)),
            (ToTuple | Seal, ..) => Some(self.tuple(Kind::Tuple, &items)?),
            (Split, ..) if items.iter().all(|part| part.kind() != Kind::Split) => {
                Some(self.tuple(Kind::Split, &items)?)
            }
            (Add, _, Some(others)) => Some(self.like(first, [items, others].concat(), path)?),
            (Mul, Some(times @ ..=64), _) => {
                Some(self.like(first, vec![items; times.max(0) as usize].concat(), path)?)
            }
            (Lt | Le | Gt | Ge, _, Some(others)) if items.iter().chain(&others).all(Symbol::is_number) => {
                Some(Symbol::bool(self.order(prim, &items, &others, guard)?))
            }
            (Slice, ..) if let [Some(start), Some(stop), Some(step)] = [1, 2, 3].map(|at| operands[at].known()) => {
                self.picked(&items, [start, stop, step])?.map(|picked| self.like(first, picked, path)).transpose()?
            }
            (Attribute, ..) if let (Kind::Tuple, Some(name)) = (first.kind(), second.known()) => {
                self.machine.program.module.records.place(&name.string(), items.len()).map(|at| items[at].clone())
            }
            _ => return Ok(None),
        };
        Ok(Some(result.map_or_else(|| self.raises(guard), |result| vec![(guard, result)])))
    }

    fn change_list(
        &mut self,
        prim: Prim,
        operands: &[Symbol],
        (list, mut items): (usize, Vec<Symbol>),
        path: &mut Path,
    ) -> Run<Option<Cases>> {
        use Prim::*;
        let result = match (prim, &operands[1..]) {
            (Push | Append, [item, ..]) => {
                items.push(item.clone());
                if prim == Push { Symbol::Known(Value::size(items.len())) } else { Symbol::NONE }
            }
            (Extend | AddInPlace, [more]) if let Some(more) = self.items(path, more) => {
                items.extend(more);
                if prim == Extend { Symbol::NONE } else { operands[0].clone() }
            }
            (SetIndex, [index, item]) if let Some(index) = index.known_int() => {
                let Some(at) = offset(index, items.len()) else { return Ok(Some(self.raises(path.guard))) };
                items[at] = item.clone();
                Symbol::NONE
            }
            (Pop, [Symbol::Known(Value::ABSENT), _]) if let Some(last) = items.pop() => last,
            (Reverse, []) => {
                items.reverse();
                Symbol::NONE
            }
            (Sort, [Symbol::Known(Value::NONE), Symbol::Known(reverse)]) => {
                let Some(sorted) = self.sorted(items, path.guard)? else { return Ok(None) };
                items = if crate::heap::truth(*reverse) { sorted.into_iter().rev().collect() } else { sorted };
                Symbol::NONE
            }
            _ => return Ok(None),
        };
        if items.len() > LONGEST {
            return beyond("a list this long");
        }
        path.objects[list] = Rc::new(items);
        Ok(Some(vec![(path.guard, result)]))
    }
}

/// How many symbols a walk over them meets. Bounding it also bounds their depth.
fn weight(symbols: &[Symbol]) -> usize {
    let of = |symbol: &Symbol| {
        if let Symbol::Tuple(_, items) | Symbol::Closure(_, items) = symbol { 16 + weight(items) } else { 1 }
    };
    symbols.iter().map(of).sum()
}
