//! What all of a symbolic run shares.

use std::collections::HashMap;
use std::rc::Rc;

use grundy_logic::{Logic, Number, Set};
use grundy_model::{Domain, Ending, Error};

use super::symbol::{Cases, Symbol};
use crate::form::flow::Flow;
use crate::form::{FunctionId, Instr, Op, Span, prune};
use crate::heap::Fault;
use crate::machine::Machine;

/// Why a run cannot go on.
pub(super) struct Stop {
    pub error: Error,
    pub span: Span,
    /// Of the path that it stopped.
    pub guard: Option<Set>,
}

impl From<Error> for Stop {
    fn from(error: Error) -> Stop {
        Stop { error, span: Span::default(), guard: None }
    }
}

pub(super) type Run<T> = Result<T, Stop>;

pub(super) fn beyond<T>(what: &str) -> Run<T> {
    Err(Error::invalid(format!("a proof cannot follow {what}")).into())
}

/// What may happen at a position.
#[derive(Clone, Copy)]
pub(super) enum Event {
    /// A move that leaves this many parts.
    Move(usize),
    End(Ending),
    Escape,
    Error,
}

pub(super) struct Body {
    pub instrs: Vec<Instr>,
    pub flow: Flow,
    /// For the head of each loop, the last instruction that leads back to it.
    pub loop_ends: HashMap<usize, usize>,
}

pub(super) struct Runner<'a> {
    pub machine: &'a mut Machine,
    pub logic: &'a mut Logic,
    pub domain: &'a Domain<'a>,
    pub events: Vec<(Event, Set)>,
    /// How many loops are being run for all their rounds at once, and how many calls are open.
    pub open_loops: u32,
    pub open_calls: usize,
    bodies: HashMap<FunctionId, Rc<Body>>,
}

impl<'a> Runner<'a> {
    pub fn new(machine: &'a mut Machine, logic: &'a mut Logic, domain: &'a Domain<'a>) -> Self {
        Runner { machine, logic, domain, events: Vec::new(), open_loops: 0, open_calls: 0, bodies: HashMap::new() }
    }

    pub fn body(&mut self, id: FunctionId) -> Rc<Body> {
        let make = || {
            let code = self.machine.program.code(id);
            let instrs = prune::pruned(code, false);
            let edges = instrs.iter().enumerate().flat_map(|(at, instr)| instr.successors(at).map(move |to| (to, at)));
            let loop_ends = edges.filter(|&(to, at)| to <= at && instrs[to].op == Op::Poll).collect();
            Rc::new(Body { flow: Flow::new(&instrs, code.registers), loop_ends, instrs })
        };
        self.bodies.entry(id).or_insert_with(make).clone()
    }

    /// Gives `None` for an error that the rule file raises.
    pub fn on_machine<T>(&mut self, work: impl FnOnce(&mut Machine) -> Result<T, Fault>) -> Run<Option<T>> {
        match self.machine.pinned(work).map_err(|Fault| self.machine.take_error()) {
            Err(error) if error.kind() != grundy_model::ErrorKind::Invalid => Err(error.into()),
            outcome => Ok(outcome.ok()),
        }
    }

    pub fn raises(&mut self, guard: Set) -> Cases {
        self.events.push((Event::Error, guard));
        Vec::new()
    }

    pub fn known_int(&mut self, n: i128) -> Run<Symbol> {
        self.on_machine(|machine| machine.heap.int128(n))?
            .map_or_else(|| beyond("this number"), |it| Ok(Symbol::Known(it)))
    }

    pub fn int(&mut self, guard: Set, number: Number) -> Run<Symbol> {
        match number.as_constant() {
            Some(constant) => self.known_int(constant),
            // Each graph in a sum multiplies the cost of comparing it.
            None if number.graph_count() > 2 => Ok(Symbol::Int(self.logic.collapsed(guard, &number)?)),
            None => Ok(Symbol::Int(number)),
        }
    }

    pub fn number(&mut self, guard: Set, symbol: &Symbol) -> Run<Number> {
        match symbol {
            Symbol::Int(number) => Ok(number.clone()),
            Symbol::Bool(set) => {
                let cases = [(self.logic.and(guard, *set), 1.into()), (self.logic.and(guard, !*set), 0.into())];
                Ok(self.logic.by_cases(&cases)?)
            }
            _ => symbol.known_int().map_or_else(|| beyond("a value that is no int here"), |n| Ok(Number::constant(n)?)),
        }
    }
}
