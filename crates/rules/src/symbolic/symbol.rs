//! Values that may depend on the position, and the paths that hold them.

use std::rc::Rc;

use grundy_logic::{Number, Set};

use crate::form::FunctionId;
use crate::heap::{Kind, Value};

/// An operand with no more values than this can be tried at each.
pub(super) const FEW: usize = 256;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Symbol {
    /// Nothing changes it.
    Known(Value),
    /// An int, or a bool that a position holds.
    Int(Number),
    Bool(Set),
    /// A tuple, a split or a move.
    Tuple(Kind, Rc<[Symbol]>),
    /// Its start, stop and step.
    Range(Number, Number, i128),
    Closure(FunctionId, Rc<[Symbol]>),
    /// A list or a cell, by its index among the path's objects.
    Object(Kind, usize),
    /// Five times the square of a number, of which only the root can be taken.
    FiveSquares(Number),
    /// What `bin` gives for a number, in which only the ones can be counted.
    Digits(Number),
    /// A string, such as a move's name, of which nothing more is known.
    Text,
}

impl Symbol {
    pub const NONE: Symbol = Symbol::Known(Value::NONE);

    pub fn known(&self) -> Option<Value> {
        if let Symbol::Known(value) = self { Some(*value) } else { None }
    }

    pub fn known_int(&self) -> Option<i128> {
        self.known()?.int128()
    }

    pub fn bool(set: Set) -> Symbol {
        if set == Set::ALL || set == Set::NONE {
            Symbol::Known(Value::bool(set == Set::ALL))
        } else {
            Symbol::Bool(set)
        }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Symbol::Known(value) => value.kind(),
            Symbol::Int(_) | Symbol::FiveSquares(_) => Kind::Int,
            Symbol::Bool(_) => Kind::Bool,
            Symbol::Tuple(kind, _) | Symbol::Object(kind, _) => *kind,
            Symbol::Range(..) => Kind::Range,
            Symbol::Closure(..) => Kind::Function,
            Symbol::Digits(_) | Symbol::Text => Kind::Str,
        }
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Symbol::Int(_) | Symbol::Bool(_)) || self.known_int().is_some()
    }
}

/// The state of a call at some positions.
#[derive(Clone)]
pub(super) struct Path {
    pub guard: Set,
    pub registers: Vec<Symbol>,
    pub objects: Vec<Rc<Vec<Symbol>>>,
}

impl Path {
    pub fn new_object(&mut self, kind: Kind, items: Vec<Symbol>) -> Symbol {
        self.objects.push(Rc::new(items));
        Symbol::Object(kind, self.objects.len() - 1)
    }
}

/// What an operation gives in parts of a path's guard. At the rest it has raised an error.
pub(super) type Cases = Vec<(Set, Symbol)>;
