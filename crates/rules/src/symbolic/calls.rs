//! Calls that were not inlined.

use grundy_model::deeper;

use super::control::RETURNED;
use super::runner::{Run, Runner, beyond};
use super::symbol::{Path, Symbol};
use crate::form::{FunctionId, Op};
use crate::heap::{Kind, Value};
use crate::machine::execute;
use crate::syntax::{DefaultValue, PRELUDE};

/// Enough for a function that calls itself once for each digit.
const DEEPEST: usize = 200;

/// Whether no code can change it, so that all paths may share it.
fn is_frozen(value: Value) -> bool {
    value.is_permanent()
        || value.number().is_some()
        || value.is(Kind::Str)
        || value.is(Kind::Tuple) && deeper(|| value.iter().all(is_frozen))
}

impl Runner<'_> {
    /// Each result, with the path that goes on from it.
    pub(super) fn call(&mut self, op: &Op, operands: &[Symbol], mut path: Path) -> Run<Vec<(Symbol, Path)>> {
        let frozen: Option<Vec<_>> = operands.iter().map(|it| it.known().filter(|&value| is_frozen(value))).collect();
        if let Some(values) = frozen {
            return Ok(match self.on_machine(|machine| execute(machine, op, &values))? {
                // A list that the result holds twice would become two.
                Some(list) if list.is(Kind::List) && list.iter().all(is_frozen) => {
                    vec![(self.adopt(list, &mut path), path)]
                }
                Some(result) => vec![(Symbol::Known(result), path)],
                None => self.raises(path.guard).into_iter().map(|(_, result)| (result, path.clone())).collect(),
            });
        }
        let (id, frame) = match (op, operands) {
            (&Op::Invoke(id), _) => (id, operands.to_vec()),
            (Op::Call, [callee, arguments @ ..]) => self.frame(callee, arguments)?,
            (_, [callee, arguments, Symbol::Known(Value::NONE)]) if let Some(items) = self.items(&path, arguments) => {
                self.frame(callee, &items)?
            }
            _ => return beyond("a call with keywords"),
        };
        self.invoke(id, frame, path)
    }

    pub(super) fn frame(&mut self, callee: &Symbol, arguments: &[Symbol]) -> Run<(FunctionId, Vec<Symbol>)> {
        let id = match *callee {
            Symbol::Closure(id, _) => id,
            Symbol::Known(function) if function.is(Kind::Function) => function.aux(),
            _ => return beyond("this call"),
        };
        if let Some(cached) = callee.known().filter(|_| id == PRELUDE.cached) {
            let inner = cached.iter().map(|cell| cell.item(0)).find(|inner| inner.is(Kind::Function));
            return self.frame(&inner.map_or(Symbol::NONE, Symbol::Known), arguments);
        }
        let function = self.machine.program.function(id);
        let literal = |default: &DefaultValue| match (default, callee) {
            (DefaultValue::Literal(value), _) => Ok(Symbol::Known(*value)),
            (DefaultValue::Stored(place), Symbol::Known(callee)) => {
                Ok(Symbol::Known(callee.item(function.captures.len() + place)))
            }
            _ => beyond("a call that leaves out this argument"),
        };
        if arguments.len() > function.positional || function.has_rest || function.has_named {
            return beyond("a call with these arguments");
        }
        let given = [callee.clone(), Symbol::NONE].into_iter().chain(arguments.iter().cloned()).map(Ok);
        Ok((id, given.chain(function.defaults[arguments.len()..].iter().map(literal)).collect::<Run<_>>()?))
    }

    pub(super) fn invoke(&mut self, id: FunctionId, mut frame: Vec<Symbol>, caller: Path) -> Run<Vec<(Symbol, Path)>> {
        if self.machine.program.function(id).is_generator {
            return beyond("a generator that is kept in a variable, is cached, calls itself or has a computed default");
        }
        if self.open_calls == DEEPEST {
            return beyond("recursion this deep");
        }
        frame.resize(self.machine.program.code(id).registers, Symbol::NONE);
        let (body, Path { guard, registers, objects }) = (self.body(id), caller);
        self.open_calls += 1;
        let mut places =
            deeper(|| self.run_span(&body, 0..=body.instrs.len(), Path { guard, registers: frame, objects }))?;
        self.open_calls -= 1;
        let returned = places.remove(&RETURNED).unwrap_or_default();
        if !places.is_empty() {
            return beyond("a function that starts with a loop");
        }
        Ok(returned
            .into_iter()
            .map(|mut it| (it.registers.remove(0), Path { registers: registers.clone(), ..it }))
            .collect())
    }
}
