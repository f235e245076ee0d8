//! Values as the lowerer knows them, and how each becomes a real one.

use std::rc::Rc;

use super::{Env, Lowerer, Slot, with_room};
use crate::form::{FIRST_PARAMETER, FunctionId, MoveLayout, Op, Operand, Prim, Reg};
use crate::heap::{Kind, Value};
use crate::syntax::{DefaultValue, PRELUDE};

/// A function that is known while lowering.
#[derive(Clone)]
pub(super) enum Callee {
    Builtin(FunctionId),
    /// A `def` that is the only binding of this global.
    Global(FunctionId, u32),
    /// A lambda or comprehension without computed defaults, and the variables around it.
    Nested(FunctionId, Rc<Env>),
}

impl Callee {
    pub fn id(&self) -> FunctionId {
        let (Callee::Builtin(id) | Callee::Global(id, _) | Callee::Nested(id, _)) = self;
        *id
    }

    pub fn parent(&self) -> Option<Rc<Env>> {
        if let Callee::Nested(_, env) = self { Some(env.clone()) } else { None }
    }
}

/// The registers in a term are not written again while the term is in use.
#[derive(Clone)]
pub(super) enum Term {
    Plain(Operand),
    Function(Callee),
    Tuple(Rc<[Term]>),
    /// A generator that has not started, with one term for each parameter. Only built-in code may
    /// bind one to a name, and it uses the name at most once on any path.
    Generator(Callee, Rc<[Term]>),
    /// Checked ints: start, stop and a step that is not 0.
    Range([Operand; 3]),
    Split(Rc<[Term]>),
    /// `to`, `name`, `points` and `again`.
    Move(Rc<[Term; 4]>),
}

impl Term {
    pub const NONE: Term = Term::Plain(Operand::NONE);

    pub fn reg(reg: Reg) -> Term {
        Term::Plain(Operand::Reg(reg))
    }

    pub fn constant(value: Value) -> Term {
        Term::Plain(Operand::Const(value))
    }

    pub fn value(&self) -> Option<Value> {
        if let Term::Plain(Operand::Const(value)) = self { Some(*value) } else { None }
    }

    /// The items of a short tuple whose length is known.
    pub fn items(&self) -> Option<Rc<[Term]>> {
        match self {
            Term::Tuple(items) => Some(items.clone()),
            _ => {
                let tuple = self.value().filter(|value| value.is(Kind::Tuple) && value.len() <= 8)?;
                Some(tuple.iter().map(Term::constant).collect())
            }
        }
    }

    /// Whether inlining a call saves making an object for this argument.
    pub fn is_deferred(&self) -> bool {
        !matches!(self, Term::Plain(_))
    }
}

impl Lowerer<'_> {
    pub(super) fn realize(&mut self, term: Term) -> Operand {
        with_room(|| match term {
            Term::Plain(operand) => operand,
            Term::Function(Callee::Builtin(id)) => Operand::Const(PRELUDE.objects[id as usize]),
            Term::Function(Callee::Global(_, slot)) => Operand::Reg(self.code.define(Op::Global(slot), Vec::new())),
            Term::Function(Callee::Nested(id, env)) => self.closure(id, &env, Vec::new()),
            Term::Tuple(items) => self.build(Kind::Tuple, &items),
            Term::Generator(callee, arguments) => self.invoke(callee, &arguments),
            Term::Range(bounds) => self.prim(Prim::Range, &bounds),
            Term::Split(parts) => {
                let parts = self.build(Kind::Tuple, &parts);
                self.prim(Prim::Split, &[parts])
            }
            Term::Move(fields) if fields[3].value() == Some(Value::FALSE) => self.build(Kind::Move, &fields[..3]),
            Term::Move(fields) => {
                let fields = self.realize_all(&fields[..]);
                self.prim(Prim::Move, &fields)
            }
        })
    }

    pub(super) fn realize_all(&mut self, terms: &[Term]) -> Vec<Operand> {
        terms.iter().map(|term| self.realize(term.clone())).collect()
    }

    /// Makes a term safe to use many times, without giving up a tuple's known items.
    pub(super) fn settle(&mut self, term: Term) -> Term {
        match term {
            Term::Tuple(_) => term,
            _ => Term::Plain(self.realize(term)),
        }
    }

    pub(super) fn build(&mut self, kind: Kind, items: &[Term]) -> Operand {
        let items = self.realize_all(items);
        Operand::Reg(self.code.define(Op::Build(kind), items))
    }

    pub(super) fn closure(&mut self, id: FunctionId, env: &Env, defaults: Vec<Operand>) -> Operand {
        let cells = self.module.function(id).captures.iter().map(|&local| match env.find(local) {
            Slot::Bound(term) => self.build(Kind::Cell, &[term]),
            Slot::Variable(variable) => {
                self.code.mark_cell(variable);
                Operand::Reg(variable)
            }
        });
        let items = cells.chain(defaults).collect();
        Operand::Reg(self.code.define(Op::Closure(id), items))
    }

    pub(super) fn invoke(&mut self, callee: Callee, arguments: &[Term]) -> Operand {
        let id = callee.id();
        let needs_object = !self.module.function(id).captures.is_empty();
        let object = if needs_object { self.realize(Term::Function(callee)) } else { Operand::NONE };
        let mut operands = vec![object, Operand::NONE];
        operands.extend(self.realize_all(arguments));
        Operand::Reg(self.code.define(Op::Invoke(id), operands))
    }

    /// Applies a primitive, or answers it from what is known of its arguments.
    pub(super) fn apply(&mut self, prim: Prim, arguments: Vec<Term>) -> Term {
        let truth = |truth| Term::constant(Value::bool(truth));
        match (prim, &arguments[..]) {
            (Prim::IsFused, [it]) => return truth(matches!(it, Term::Generator(..) | Term::Range(_))),
            (Prim::IsCount, [it]) => return truth(matches!(it, Term::Range([_, _, step]) if *step == Operand::int(1))),
            (Prim::Field, [Term::Range(bounds), index]) if let Some(index) = index.value() => {
                return Term::Plain(bounds[index.stored_int() as usize]);
            }
            (Prim::IsOmitted, [Term::Plain(Operand::Reg(reg))]) if self.may_be_omitted(*reg) => {
                return Term::Plain(self.prim(Prim::Is, &[Operand::Reg(*reg), Operand::Const(Value::ABSENT)]));
            }
            (Prim::IsOmitted, [it]) => return truth(it.value() == Some(Value::ABSENT)),
            (Prim::IsGenerator, [it]) if !matches!(it, Term::Plain(Operand::Reg(_))) => {
                return truth(matches!(it, Term::Generator(..)));
            }
            (Prim::KnownLen, [Term::Tuple(items)]) | (Prim::Len, [Term::Tuple(items)]) => {
                return Term::constant(Value::size(items.len()));
            }
            (Prim::KnownLen, _) => return Term::constant(Value::small(-1)),
            (Prim::Index, [Term::Tuple(items), index]) => {
                let index = index.value().and_then(Value::int).and_then(|index| usize::try_from(index).ok());
                if let Some(item) = index.and_then(|index| items.get(index)) {
                    return item.clone();
                }
            }
            (Prim::Is | Prim::Eq, [left, right]) => match (left.value(), right.value()) {
                (Some(a), Some(b)) if a == b && !a.is(Kind::Float) || a.is_small() && b.is_small() => {
                    return truth(a == b);
                }
                (Some(a), Some(b)) if prim == Prim::Is && !(a.is_object() && b.is_object()) => return truth(false),
                (None, Some(Value::NONE | Value::ABSENT)) if left.is_deferred() => return truth(false),
                _ => {}
            },
            (Prim::Range, [start, stop, step]) => {
                let bounds = [(start, Prim::AsInt), (stop, Prim::AsInt), (step, Prim::AsStep)];
                return Term::Range(bounds.map(|(bound, check)| match bound.value() {
                    Some(n) if n.is_small() && (check == Prim::AsInt || n != Value::ZERO) => Operand::Const(n),
                    _ => {
                        let bound = self.realize(bound.clone());
                        self.prim(check, &[bound])
                    }
                }));
            }
            (Prim::Split, [Term::Tuple(parts)]) => {
                return Term::Split(parts.iter().map(|part| self.settle(part.clone())).collect());
            }
            (Prim::Move, [to, name, points, again]) => {
                let to = if let Term::Split(_) = to { to.clone() } else { self.settle(to.clone()) };
                let [name, points, again] = [name, points, again].map(|field| self.settle(field.clone()));
                return Term::Move(Rc::new([to, name, points, again]));
            }
            (Prim::Emit, [it]) => {
                self.emit(it.clone());
                return Term::NONE;
            }
            _ => {}
        }
        let operands = self.realize_all(&arguments);
        Term::Plain(self.prim(prim, &operands))
    }

    /// Only the caller of the function being lowered can leave an argument out unseen.
    fn may_be_omitted(&self, reg: Reg) -> bool {
        let defaults = &self.module.function(self.root).defaults;
        let parameter = reg.checked_sub(FIRST_PARAMETER).and_then(|index| defaults.get(index as usize));
        parameter == Some(&DefaultValue::Literal(Value::ABSENT))
    }

    fn emit(&mut self, term: Term) {
        let [to, fields @ ..] = match term {
            Term::Move(fields) => (*fields).clone(),
            to => [to, Term::NONE, Term::constant(Value::ZERO), Term::constant(Value::FALSE)],
        };
        let mut operands = self.realize_all(&fields);
        let (split, parts) = match to {
            Term::Split(parts) => (true, parts),
            to => (false, Rc::from([to])),
        };
        let parts = parts.iter().map(|part| match part {
            Term::Tuple(items) => {
                operands.extend(self.realize_all(items));
                Some(items.len())
            }
            whole => {
                operands.push(self.realize(whole.clone()));
                None
            }
        });
        let layout = MoveLayout { split, parts: parts.collect() };
        self.code.effect(Op::Emit(Box::new(layout)), operands);
    }
}
