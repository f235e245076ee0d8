//! Lowers one function of the checked tree to the form.
//!
//! Small helpers, built-ins and generators are inlined on the way. What they pass each other
//! (tuples, ranges, lambdas, generators that have not started) stays a [`Term`] until something
//! needs the real object, so `sum(f(x) for x in range(n))` becomes one loop that allocates nothing.
//!
//! Each inlined call is a copy, so budgets on size and depth bound the code, and the time to compile it.

mod builder;
mod calls;
mod expressions;
mod loops;
mod statements;
mod terms;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::form::{CALLEE, Code, FIRST_PARAMETER, FunctionId, Label, Op, Operand, Prim, Reg};
use crate::heap::Value;
use crate::syntax::{Local, Module};
use builder::Builder;
use terms::Term;

/// Past this many instructions, or this many calls deep, nothing more is inlined.
const INLINING_BUDGET: usize = 3000;
const INLINING_DEPTH: usize = 24;

/// Where a variable is.
#[derive(Clone)]
enum Slot {
    /// A parameter that is never assigned is just its argument.
    Bound(Term),
    Variable(Reg),
}

/// The variables of one inlined call.
struct Env {
    function: FunctionId,
    slots: Vec<Slot>,
    /// The cells that a function which is not inlined was given.
    captured: Vec<(Local, Reg)>,
    parent: Option<Rc<Env>>,
}

impl Env {
    fn find(&self, local: Local) -> Slot {
        if local.function == self.function {
            return self.slots[local.index as usize].clone();
        }
        match self.captured.iter().find(|(captured, _)| *captured == local) {
            Some(&(_, cell)) => Slot::Variable(cell),
            None => self.parent.as_ref().expect("the checker resolved the name").find(local),
        }
    }
}

/// The body of a loop, to be lowered wherever an item turns up.
#[derive(Clone, Copy)]
struct Consumer<'a, 'p> {
    body: &'a dyn Fn(&mut Lowerer<'p>, Term),
    /// About how many nodes each copy of it costs.
    weight: usize,
}

/// Where the `return` statements of an inlined call lead.
struct Exit {
    label: Label,
    result: Reg,
    /// Whether code is being lowered that only some runs reach.
    conditional: Cell<bool>,
    /// The value, if the only `return` is one that every run reaches.
    direct: RefCell<Option<Term>>,
}

/// The surroundings of the code being lowered.
#[derive(Clone, Copy)]
struct Frame<'a, 'p> {
    env: &'a Rc<Env>,
    caller: Option<&'a Frame<'a, 'p>>,
    exit: Option<&'a Exit>,
    consumer: Option<Consumer<'a, 'p>>,
    /// The targets of `continue` and `break`.
    innermost_loop: Option<(Label, Label)>,
}

struct Lowerer<'p> {
    module: &'p Module,
    /// The global that `moves` is.
    moves: u32,
    code: Builder,
    depth: usize,
    root: FunctionId,
}

pub(crate) fn lower(module: &Module, moves: u32, id: FunctionId) -> Code {
    let function = module.function(id);
    let mut lowerer = Lowerer { module, moves, code: Builder::new(function.parameters()), depth: 0, root: id };
    let code = &mut lowerer.code;
    code.effect(Op::Poll, Vec::new());
    let captured = function.captures.iter().enumerate().map(|(index, &local)| {
        let cell = code.define(Op::Prim(Prim::Field), vec![Operand::Reg(CALLEE), Operand::int(index)]);
        code.mark_cell(cell);
        (local, cell)
    });
    let captured = captured.collect();
    let parameters = (FIRST_PARAMETER..).take(function.parameters()).map(Term::reg).collect();
    let env = Rc::new(Env { captured, ..lowerer.environment(id, None, parameters) });
    let frame = Frame { env: &env, caller: None, exit: None, consumer: None, innermost_loop: None };
    lowerer.block(&function.body, &frame);
    lowerer.leave_root(Operand::NONE);
    lowerer.code.finish(function.is_generator)
}

impl Lowerer<'_> {
    fn environment(&mut self, id: FunctionId, parent: Option<Rc<Env>>, arguments: Vec<Term>) -> Env {
        let mut arguments = arguments.into_iter();
        let slots = self.module.function(id).locals.iter().map(|local| match arguments.next() {
            Some(argument) if !local.assigned => Slot::Bound(argument),
            argument => {
                let variable = self.code.register();
                self.code.write(variable, Op::Declare, Vec::new());
                if let Some(argument) = argument {
                    let value = self.realize(argument);
                    self.code.write(variable, Op::Store, vec![value]);
                }
                Slot::Variable(variable)
            }
        });
        Env { function: id, slots: slots.collect(), captured: Vec::new(), parent }
    }

    fn leave_root(&mut self, value: Operand) {
        let operands = match self.module.function(self.root).is_generator {
            true => vec![Operand::Const(Value::ABSENT), Operand::Reg(crate::form::GENERATOR)],
            false => vec![value],
        };
        self.code.effect(Op::Return, operands);
    }

    fn may_inline(&self) -> bool {
        self.code.len() < INLINING_BUDGET && self.depth < INLINING_DEPTH
    }

    fn prim(&mut self, prim: Prim, operands: &[Operand]) -> Operand {
        Operand::Reg(self.code.define(Op::Prim(prim), operands.to_vec()))
    }
}

/// Lowering recurses as deep as the source nests, times the depth of inlining.
fn with_room<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(128 << 10, 2 << 20, work)
}
