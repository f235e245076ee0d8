//! Lowers calls: inlined, direct, or through a function object.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::terms::Callee;
use super::{Consumer, Exit, Frame, Lowerer, Term};
use crate::form::{Op, Operand, Prim};
use crate::heap::{Kind, Value};
use crate::syntax::{Call, DefaultValue, Function};

/// The most nodes in a function that is inlined only to save the call.
const SMALL_FUNCTION: usize = 70;
const SMALL_BUILTIN: usize = 45;

impl<'p> Lowerer<'p> {
    pub(super) fn call(&mut self, call: &Call, frame: &Frame<'_, 'p>) -> Term {
        let callee = self.term(&call.callee, frame);
        let positional = self.display(&call.arguments, frame);
        let keywords: Vec<_> = call.keywords.iter().map(|(name, value)| (*name, self.term(value, frame))).collect();
        if let (Term::Function(known), Ok(positional)) = (&callee, &positional)
            && let Some(arguments) = bind(self.module.function(known.id()), positional, &keywords)
        {
            return self.call_known(known.clone(), arguments, frame);
        }
        if let (Term::Function(known), Err(list), []) = (&callee, &positional, &keywords[..])
            && let function = self.module.function(known.id())
            && function.positional == 0
            && function.has_rest
            && let Some(mut arguments) = bind(function, &[], &[])
        {
            arguments[function.defaults.len()] = Term::Plain(self.prim(Prim::Seal, &[*list]));
            return self.call_known(known.clone(), arguments, frame);
        }
        if let (Term::Function(known @ Callee::Global(..)), Err(list), []) = (&callee, &positional, &keywords[..])
            && let Some(count) = fixed_count(self.module.function(known.id()))
        {
            let arguments = self.spread_arguments(callee.clone(), *list, count);
            return self.call_known(known.clone(), arguments, frame);
        }
        let mut operands = vec![self.realize(callee)];
        match positional {
            Ok(terms) if keywords.is_empty() => {
                operands.extend(self.realize_all(&terms));
                return Term::reg(self.code.define(Op::Call, operands));
            }
            Ok(terms) => operands.push(self.build(Kind::Tuple, &terms)),
            Err(list) => operands.push(list),
        }
        let named = if keywords.is_empty() { Operand::NONE } else { self.prim(Prim::NewDict, &[]) };
        for (name, value) in keywords {
            let name = Term::constant(name.unwrap_or(Value::NONE));
            self.apply(Prim::AddKeyword, vec![Term::Plain(named), name, value]);
        }
        operands.push(named);
        Term::reg(self.code.define(Op::Apply, operands))
    }

    /// The items of a list of arguments. With another count the call is made as it stands, to report that.
    fn spread_arguments(&mut self, callee: Term, list: Operand, count: usize) -> Vec<Term> {
        let [fits, fails] = [(); 2].map(|()| self.code.label());
        let len = self.prim(Prim::Len, &[list]);
        let has_count = self.prim(Prim::Eq, &[len, Operand::int(count)]);
        self.branch(Term::Plain(has_count), fits, fails);
        self.code.place(fails);
        let callee = self.realize(callee);
        self.code.define(Op::Apply, vec![callee, list, Operand::NONE]);
        self.code.place(fits);
        (0..count).map(|index| Term::Plain(self.prim(Prim::Field, &[list, Operand::int(index)]))).collect()
    }

    /// Calls a known function with one term for each parameter.
    pub(super) fn call_known(&mut self, callee: Callee, mut arguments: Vec<Term>, frame: &Frame<'_, 'p>) -> Term {
        let function = self.module.function(callee.id());
        let is_builtin = self.module.is_builtin(callee.id());
        // A comprehension, like built-in code, uses its argument once.
        if !is_builtin && function.name != "<genexpr>" {
            arguments = arguments.into_iter().map(|term| Term::Plain(self.realize(term))).collect();
        }
        if function.is_generator {
            return Term::Generator(callee, arguments.into());
        }
        let worthwhile = match is_builtin {
            true => function.body.size <= SMALL_BUILTIN || arguments.iter().any(Term::is_deferred),
            false => function.body.size <= SMALL_FUNCTION,
        };
        // These few have no calls of their own, and inlining them is shorter than calling them.
        let is_trivial = is_builtin && function.body.size <= 6;
        let is_outlined = is_builtin && function.name.ends_with("_outlined");
        if !is_outlined && (is_trivial || worthwhile && self.can_inline(&callee, frame)) {
            return self.inline(&callee, arguments, None, frame);
        }
        Term::Plain(self.invoke(callee, &arguments))
    }

    pub(super) fn can_inline(&self, callee: &Callee, frame: &Frame) -> bool {
        let mut callers = std::iter::successors(Some(frame), |frame| frame.caller);
        let recursive = callers.any(|caller| caller.env.function == callee.id());
        self.may_inline() && (self.module.is_builtin(callee.id()) || !recursive)
    }

    /// Lowers a function's body here. A generator's items go to `consumer`.
    pub(super) fn inline(
        &mut self,
        callee: &Callee,
        arguments: Vec<Term>,
        consumer: Option<Consumer<'_, 'p>>,
        caller: &Frame<'_, 'p>,
    ) -> Term {
        let env = Rc::new(self.environment(callee.id(), callee.parent(), arguments));
        let (label, result) = (self.code.label(), self.code.register());
        let exit = Exit { label, result, conditional: Cell::new(consumer.is_some()), direct: RefCell::new(None) };
        let frame = Frame { env: &env, caller: Some(caller), exit: Some(&exit), consumer, innermost_loop: None };
        self.depth += 1;
        self.block(&self.module.function(callee.id()).body, &frame);
        self.depth -= 1;
        if let Some(term) = exit.direct.take() {
            return term;
        }
        if !self.code.is_used(label) {
            return Term::NONE;
        }
        self.code.write(result, Op::Copy, vec![Operand::NONE]);
        self.code.place(label);
        Term::reg(result)
    }
}

/// How many arguments a function takes, if no other number will do.
fn fixed_count(function: &Function) -> Option<usize> {
    let are_required = function.defaults.iter().all(|default| *default == DefaultValue::Required);
    (are_required && function.parameters() == function.positional).then_some(function.positional)
}

/// Matches arguments to parameters. A mismatch is left for the run to report.
fn bind(function: &Function, positional: &[Term], keywords: &[(Option<Value>, Term)]) -> Option<Vec<Term>> {
    let (direct, rest) = positional.split_at(positional.len().min(function.positional));
    if function.has_named || !rest.is_empty() && !function.has_rest {
        return None;
    }
    let mut bound: Vec<_> = direct.iter().cloned().map(Some).collect();
    bound.resize(function.defaults.len(), None);
    for (name, term) in keywords {
        if bound[function.keyword_index((*name)?)?].replace(term.clone()).is_some() {
            return None;
        }
    }
    let filled = bound.into_iter().zip(&function.defaults).map(|pair| match pair {
        (None, DefaultValue::Literal(value)) => Some(Term::constant(*value)),
        (given, _) => given,
    });
    filled.chain(function.has_rest.then(|| Some(Term::Tuple(rest.into())))).collect()
}
