//! Lowers expressions, for their value or for their truth.

use super::terms::Callee;
use super::{Frame, Lowerer, Slot, Term, with_room};
use crate::form::{Label, Op, Operand, Prim, Reg, Span};
use crate::heap::{Kind, Value};
use crate::syntax::{Comparison, Expr, ExprKind, PRELUDE, Variable};

/// Longer displays are built an item at a time, so that few registers are live at once.
const LONGEST_DISPLAY: usize = 32;

impl<'p> Lowerer<'p> {
    /// Runs `work` with errors pointing at `span`, unless that is in built-in code.
    pub(super) fn at<T>(&mut self, span: Span, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.code.span;
        if !span.is_empty() {
            self.code.span = span;
        }
        let outcome = with_room(|| work(self));
        self.code.span = outer;
        outcome
    }

    pub(super) fn operand(&mut self, expr: &Expr, frame: &Frame<'_, 'p>) -> Operand {
        let term = self.term(expr, frame);
        self.at(expr.span, |this| this.realize(term))
    }

    pub(super) fn term(&mut self, expr: &Expr, frame: &Frame<'_, 'p>) -> Term {
        self.at(expr.span, |this| this.term_here(expr, frame))
    }

    fn term_here(&mut self, expr: &Expr, frame: &Frame<'_, 'p>) -> Term {
        match &expr.kind {
            ExprKind::Const(value) => Term::constant(*value),
            ExprKind::Variable(variable) => self.load(*variable, frame),
            ExprKind::Builtin(id) => Term::Function(Callee::Builtin(*id)),
            ExprKind::Moves => self.load(Variable::Global(self.moves), frame),
            ExprKind::Tuple(items) => match self.display(items, frame) {
                Ok(terms) => Term::Tuple(terms.into_iter().map(|term| self.settle(term)).collect()),
                Err(list) => Term::Plain(self.prim(Prim::Seal, &[list])),
            },
            ExprKind::List(items) => match self.display(items, frame) {
                Ok(terms) => Term::Plain(self.build(Kind::List, &terms)),
                Err(list) => Term::Plain(list),
            },
            ExprKind::Dict(entries) => {
                let dict = self.prim(Prim::NewDict, &[]);
                for (key, value) in entries {
                    let key = key.as_ref().map(|key| self.operand(key, frame));
                    let value = self.operand(value, frame);
                    match key {
                        Some(key) => self.prim(Prim::SetIndex, &[dict, key, value]),
                        None => self.prim(Prim::Merge, &[dict, value]),
                    };
                }
                Term::Plain(dict)
            }
            ExprKind::Starred(_) => unreachable!("the checker allows `*` only among items"),
            ExprKind::Prim(Prim::Step, operands) => self.step(operands, frame),
            ExprKind::Prim(prim, operands) => {
                let arguments = operands.iter().map(|operand| self.term(operand, frame)).collect();
                self.apply(*prim, arguments)
            }
            ExprKind::Compare(left, rest)
                if let [(Comparison { prim, negated: false }, right)] = &rest[..]
                    && *prim != Prim::In =>
            {
                let arguments = vec![self.term(left, frame), self.term(right, frame)];
                self.apply(*prim, arguments)
            }
            ExprKind::Not(_) | ExprKind::Compare(..) => {
                self.choose(expr, frame, &|_, truth| Term::constant(Value::bool(truth)))
            }
            ExprKind::And(operands) => self.short_circuit(operands, true, frame),
            ExprKind::Or(operands) => self.short_circuit(operands, false, frame),
            ExprKind::If(parts) => {
                self.choose(&parts[0], frame, &|this, truth| this.term(&parts[2 - usize::from(truth)], frame))
            }
            ExprKind::Call(call) => self.call(call, frame),
            ExprKind::Function(id, defaults) if defaults.is_empty() => {
                Term::Function(Callee::Nested(*id, frame.env.clone()))
            }
            ExprKind::Function(id, defaults) => {
                let defaults = defaults.iter().map(|default| self.operand(default, frame)).collect();
                Term::Plain(self.closure(*id, frame.env, defaults))
            }
            ExprKind::Named(variable, value) => {
                let value = self.operand(value, frame);
                self.store(*variable, value, frame);
                Term::Plain(value)
            }
        }
    }

    /// The terms of some items if their number is known, or else a fresh list of them.
    pub(super) fn display(&mut self, items: &[Expr], frame: &Frame<'_, 'p>) -> Result<Vec<Term>, Operand> {
        let (mut terms, mut list) = (Vec::new(), None);
        for item in items {
            let mut spread = None;
            if let ExprKind::Starred(inner) = &item.kind {
                let source = self.term(inner, frame);
                match source.items() {
                    Some(known) => terms.extend(known.iter().cloned()),
                    None => spread = Some(source),
                }
            } else {
                terms.push(self.term(item, frame));
            }
            if spread.is_none() && list.is_none() && terms.len() <= LONGEST_DISPLAY {
                continue;
            }
            let list = *list.get_or_insert_with(|| self.build(Kind::List, &[]));
            for term in std::mem::take(&mut terms) {
                self.apply(Prim::Append, vec![Term::Plain(list), term]);
            }
            if let Some(source) = spread {
                let extend = Callee::Builtin(PRELUDE.id("_spread"));
                self.at(item.span, |this| this.call_known(extend, vec![Term::Plain(list), source], frame));
            }
        }
        list.map_or(Ok(terms), Err)
    }

    pub(super) fn load(&mut self, variable: Variable, frame: &Frame<'_, 'p>) -> Term {
        match variable {
            Variable::Global(slot) => {
                let global = &self.module.globals[slot as usize];
                // Top-level code may run before the `def` has.
                match global.definition.filter(|_| global.fixed && self.root != self.module.top_level()) {
                    Some(id) => Term::Function(Callee::Global(id, slot)),
                    None => Term::reg(self.code.define(Op::Global(slot), Vec::new())),
                }
            }
            Variable::Local(local) => match frame.env.find(local) {
                Slot::Bound(term) => term,
                Slot::Variable(reg) => {
                    let name = self.module.function(local.function).locals[local.index as usize].name;
                    Term::reg(self.code.define(Op::Load, vec![Operand::Reg(reg), Operand::Const(name)]))
                }
            },
        }
    }

    pub(super) fn store(&mut self, variable: Variable, value: Operand, frame: &Frame<'_, 'p>) {
        match variable {
            Variable::Global(slot) => self.code.effect(Op::SetGlobal(slot), vec![value]),
            Variable::Local(_) => self.code.write(variable_register(variable, frame), Op::Store, vec![value]),
        }
    }

    /// `_Step(source, cursor)` in built-in code, which advances the variable `cursor`.
    fn step(&mut self, operands: &[Expr], frame: &Frame<'_, 'p>) -> Term {
        let source = self.operand(&operands[0], frame);
        let ExprKind::Variable(cursor) = operands[1].kind else { unreachable!("a cursor is a variable") };
        Term::reg(self.code.define(Op::Next, vec![source, Operand::Reg(variable_register(cursor, frame))]))
    }

    /// One of two values, by the truth of `test`.
    fn choose(&mut self, test: &Expr, frame: &Frame<'_, 'p>, value: &dyn Fn(&mut Self, bool) -> Term) -> Term {
        let [yes, no, end] = [(); 3].map(|()| self.code.label());
        self.test(test, yes, no, frame);
        let truth = self.code.is_used(yes);
        if truth != self.code.is_used(no) {
            self.code.place(if truth { yes } else { no });
            return value(self, truth);
        }
        let result = self.code.register();
        for (label, truth) in [(yes, true), (no, false)] {
            self.code.place(label);
            let term = value(self, truth);
            let operand = self.realize(term);
            self.code.write(result, Op::Copy, vec![operand]);
            self.code.jump(end);
        }
        self.code.place(end);
        Term::reg(result)
    }

    fn short_circuit(&mut self, operands: &[Expr], goes_on_if: bool, frame: &Frame<'_, 'p>) -> Term {
        let (result, end) = (self.code.register(), self.code.label());
        for (index, operand) in operands.iter().enumerate() {
            let value = self.operand(operand, frame);
            self.code.write(result, Op::Copy, vec![value]);
            if index + 1 < operands.len() {
                let next = self.code.label();
                let (yes, no) = if goes_on_if { (next, end) } else { (end, next) };
                self.branch(Term::Plain(value), yes, no);
                self.code.place(next);
            }
        }
        self.code.place(end);
        Term::reg(result)
    }

    pub(super) fn branch(&mut self, term: Term, yes: Label, no: Label) {
        let known = match &term {
            Term::Tuple(items) => Some(!items.is_empty()),
            Term::Function(_) => Some(true),
            _ => term.value().map(crate::heap::truth),
        };
        match known {
            Some(truth) => self.code.jump(if truth { yes } else { no }),
            None => {
                let value = self.realize(term);
                self.code.effect(Op::Branch(yes, no), vec![value]);
            }
        }
    }

    /// Jumps to `yes` or `no`.
    pub(super) fn test(&mut self, expr: &Expr, yes: Label, no: Label, frame: &Frame<'_, 'p>) {
        self.at(expr.span, |this| match &expr.kind {
            ExprKind::Not(inner) => this.test(inner, no, yes, frame),
            ExprKind::And(operands) | ExprKind::Or(operands) => {
                let all = matches!(expr.kind, ExprKind::And(_));
                for operand in operands {
                    let next = this.code.label();
                    this.test(operand, if all { next } else { yes }, if all { no } else { next }, frame);
                    this.code.place(next);
                }
                this.code.jump(if all { yes } else { no });
            }
            ExprKind::Compare(first, rest) => {
                let mut left = this.term(first, frame);
                for (index, (comparison, right)) in rest.iter().enumerate() {
                    let next = this.code.label();
                    let mut right = this.term(right, frame);
                    if index + 1 < rest.len() {
                        right = this.settle(right);
                    }
                    let (holds, fails) = if comparison.negated { (no, next) } else { (next, no) };
                    this.compare(comparison.prim, left, right.clone(), holds, fails);
                    this.code.place(next);
                    left = right;
                }
                this.code.jump(yes);
            }
            _ => {
                let term = this.term(expr, frame);
                this.branch(term, yes, no);
            }
        });
    }

    fn compare(&mut self, prim: Prim, left: Term, right: Term, yes: Label, no: Label) {
        let (lefts, rights) = (left.items(), right.items());
        let (all, pairs): (bool, Vec<_>) = match (prim, lefts, rights) {
            (Prim::In, _, Some(items)) if items.len() <= 4 => {
                let left = self.settle(left);
                (false, items.iter().map(|item| (left.clone(), item.clone())).collect())
            }
            (Prim::Eq, Some(lefts), Some(rights)) if lefts.len() == rights.len() => {
                (true, lefts.iter().cloned().zip(rights.iter().cloned()).collect())
            }
            _ => {
                let outcome = self.apply(prim, vec![left, right]);
                return self.branch(outcome, yes, no);
            }
        };
        for (left, right) in pairs {
            let next = self.code.label();
            let (equal, unequal) = if all { (next, no) } else { (yes, next) };
            with_room(|| self.compare(Prim::Eq, left, right, equal, unequal));
            self.code.place(next);
        }
        self.code.jump(if all { yes } else { no });
    }
}

fn variable_register(variable: Variable, frame: &Frame) -> Reg {
    match variable {
        Variable::Local(local) if let Slot::Variable(reg) = frame.env.find(local) => reg,
        _ => unreachable!("an assigned local has a register"),
    }
}
