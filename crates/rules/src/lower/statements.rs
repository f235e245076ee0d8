//! Lowers statements.

use super::terms::Callee;
use super::{Consumer, Frame, Lowerer, Term};
use crate::form::{GENERATOR, Op, Operand, Prim};
use crate::heap::{Kind, Value};
use crate::syntax::{Block, Expr, ExprKind, PRELUDE, Stmt, StmtKind};

impl<'p> Lowerer<'p> {
    pub(super) fn block(&mut self, block: &Block, frame: &Frame<'_, 'p>) {
        for stmt in &block.stmts {
            if !self.code.reachable || frame.exit.is_some_and(|exit| exit.direct.borrow().is_some()) {
                return;
            }
            self.at(stmt.span, |this| this.statement(stmt, frame));
        }
    }

    /// Lowers code that some runs skip or repeat.
    fn conditionally(&mut self, frame: &Frame<'_, 'p>, work: impl FnOnce(&mut Self)) {
        let before = frame.exit.map(|exit| (exit, exit.conditional.replace(true)));
        work(self);
        if let Some((exit, before)) = before {
            exit.conditional.set(before);
        }
    }

    fn statement(&mut self, stmt: &Stmt, frame: &Frame<'_, 'p>) {
        match &stmt.kind {
            StmtKind::Expr(expr) => drop(self.term(expr, frame)),
            StmtKind::Assign(targets, value) => {
                let mut value = self.term(value, frame);
                if targets.len() > 1 {
                    value = Term::Plain(self.realize(value));
                }
                targets.iter().for_each(|target| self.assign(target, value.clone(), frame));
            }
            StmtKind::Update(target, prim, value) => self.update(target, *prim, value, frame),
            StmtKind::Delete(target) => match &target.kind {
                ExprKind::Variable(variable) => {
                    self.load(*variable, frame);
                    self.store(*variable, Operand::Const(Value::UNBOUND), frame);
                }
                _ => {
                    let place = self.place_of(target, frame);
                    self.prim(if place.len() == 2 { Prim::DelIndex } else { Prim::DelSlice }, &place);
                }
            },
            StmtKind::If(branches, otherwise) => self.branches(branches, otherwise, frame),
            StmtKind::While(test, body, otherwise) => self.conditionally(frame, |this| {
                let head = this.code.loop_head();
                let [enter, done, end] = [(); 3].map(|()| this.code.label());
                this.test(test, enter, done, frame);
                this.code.place(enter);
                this.block(body, &Frame { innermost_loop: Some((head, end)), ..*frame });
                this.code.jump(head);
                this.code.place(done);
                this.block(otherwise, frame);
                this.code.place(end);
            }),
            StmtKind::For { target, source, body, otherwise } => self.conditionally(frame, |this| {
                let source = this.term(source, frame);
                let end = this.code.label();
                let run_body = |this: &mut Self, item| {
                    let next = this.code.label();
                    this.assign(target, item, frame);
                    this.block(body, &Frame { innermost_loop: Some((next, end)), ..*frame });
                    this.code.place(next);
                };
                let weight = body.size + body.yields * frame.consumer.map_or(0, |outer| outer.weight);
                // `for x in xs: _Emit(x)` passes each move on as it is.
                let pass_on = |this: &mut Self, item| drop(this.apply(Prim::Emit, vec![item]));
                let body: &dyn Fn(&mut Self, Term) = if only_emits(body) { &pass_on } else { &run_body };
                this.iterate(source, Consumer { body, weight }, frame);
                this.block(otherwise, frame);
                this.code.place(end);
            }),
            StmtKind::Break | StmtKind::Continue => {
                let (next, end) = frame.innermost_loop.expect("the checker saw a loop");
                self.code.jump(if let StmtKind::Break = stmt.kind { end } else { next });
            }
            StmtKind::Return(value) => self.leave(value, frame),
            StmtKind::Yield(value) => self.yield_value(value, frame),
            StmtKind::YieldFrom(source) => {
                let source = self.term(source, frame);
                let suspend = |this: &mut Self, item| this.yield_term(item, frame);
                let consumer = frame.consumer.unwrap_or(Consumer { body: &suspend, weight: 8 });
                self.iterate(source, consumer, frame);
            }
        }
    }

    fn branches(&mut self, branches: &[(Expr, Block)], otherwise: &Block, frame: &Frame<'_, 'p>) {
        let end = self.code.label();
        let mut certain = true;
        for (test, body) in branches {
            let (yes, no) = (self.code.label(), self.code.label());
            self.test(test, yes, no, frame);
            self.code.place(yes);
            if certain && !self.code.is_used(no) {
                return self.block(body, frame);
            }
            certain &= !self.code.is_used(yes);
            self.conditionally(frame, |this| this.block(body, frame));
            self.code.jump(end);
            self.code.place(no);
        }
        if certain {
            return self.block(otherwise, frame);
        }
        self.conditionally(frame, |this| this.block(otherwise, frame));
        self.code.place(end);
    }

    fn leave(&mut self, value: &Expr, frame: &Frame<'_, 'p>) {
        let term = self.term(value, frame);
        match frame.exit {
            Some(exit) if !exit.conditional.get() && !self.code.is_used(exit.label) => {
                exit.direct.replace(Some(term));
            }
            Some(exit) => {
                let value = self.realize(term);
                self.code.write(exit.result, Op::Copy, vec![value]);
                self.code.jump(exit.label);
            }
            None => {
                let value = self.realize(term);
                self.leave_root(value);
            }
        }
    }

    fn yield_value(&mut self, value: &Expr, frame: &Frame<'_, 'p>) {
        // Yielding each arm by itself spares making the tuple or split that it may be.
        if let ExprKind::If(parts) = &value.kind
            && frame.consumer.is_some_and(|consumer| consumer.weight <= 4)
        {
            let [yes, no, end] = [(); 3].map(|()| self.code.label());
            self.test(&parts[0], yes, no, frame);
            for (label, arm) in [(yes, &parts[1]), (no, &parts[2])] {
                self.code.place(label);
                self.at(arm.span, |this| this.yield_value(arm, frame));
                self.code.jump(end);
            }
            return self.code.place(end);
        }
        let term = self.term(value, frame);
        self.yield_term(term, frame);
    }

    fn yield_term(&mut self, term: Term, frame: &Frame<'_, 'p>) {
        match frame.consumer {
            Some(consumer) => (consumer.body)(self, term),
            None => {
                let value = self.realize(term);
                self.code.effect(Op::Yield, vec![value, Operand::Reg(GENERATOR)]);
            }
        }
    }

    /// The container and the index, or the container and a slice's three bounds.
    fn place_of(&mut self, target: &Expr, frame: &Frame<'_, 'p>) -> Vec<Operand> {
        let ExprKind::Prim(_, operands) = &target.kind else { unreachable!("the checker saw a subscript") };
        operands.iter().map(|operand| self.operand(operand, frame)).collect()
    }

    fn write_place(&mut self, place: &[Operand], value: Operand) {
        if let [container, index] = *place {
            self.prim(Prim::SetIndex, &[container, index, value]);
        } else {
            let bounds = Operand::Reg(self.code.define(Op::Build(Kind::Tuple), place[1..].to_vec()));
            self.prim(Prim::SetSlice, &[place[0], bounds, value]);
        }
    }

    fn update(&mut self, target: &Expr, prim: Prim, value: &Expr, frame: &Frame<'_, 'p>) {
        if let ExprKind::Variable(variable) = target.kind {
            let operands = [self.operand(target, frame), self.operand(value, frame)];
            let result = self.prim(prim, &operands);
            return self.store(variable, result, frame);
        }
        let place = self.place_of(target, frame);
        let old = self.prim(if place.len() == 2 { Prim::Index } else { Prim::Slice }, &place);
        let value = self.operand(value, frame);
        let result = self.prim(prim, &[old, value]);
        self.write_place(&place, result);
    }

    fn assign(&mut self, target: &Expr, value: Term, frame: &Frame<'_, 'p>) {
        self.at(target.span, |this| match &target.kind {
            ExprKind::Variable(variable) => {
                let value = this.realize(value);
                this.store(*variable, value, frame);
            }
            ExprKind::Starred(inner) => this.assign(inner, value, frame),
            ExprKind::Tuple(targets) => {
                for (target, item) in targets.iter().zip(this.unpack(targets, value, frame)) {
                    this.assign(target, item, frame);
                }
            }
            _ => {
                let value = this.realize(value);
                let place = this.place_of(target, frame);
                this.write_place(&place, value);
            }
        });
    }

    fn unpack(&mut self, targets: &[Expr], mut value: Term, frame: &Frame<'_, 'p>) -> Vec<Term> {
        let star = targets.iter().position(|target| matches!(target.kind, ExprKind::Starred(_)));
        if let Some(items) = value.items().filter(|items| star.is_none() && items.len() == targets.len()) {
            return items.to_vec();
        }
        if star.is_some() && value.is_deferred() {
            value = self.call_known(Callee::Builtin(PRELUDE.id("_list_of")), vec![value], frame);
        }
        let (value, count) = (self.realize(value), Operand::int(targets.len()));
        let items = match star {
            Some(star) => self.prim(Prim::UnpackStar, &[value, count, Operand::int(star)]),
            None => self.prim(Prim::Unpack, &[value, count]),
        };
        (0..targets.len()).map(|index| Term::Plain(self.prim(Prim::Field, &[items, Operand::int(index)]))).collect()
    }
}

fn only_emits(body: &Block) -> bool {
    matches!(&body.stmts[..], [Stmt { kind: StmtKind::Expr(Expr { kind: ExprKind::Prim(Prim::Emit, _), .. }), .. }])
}
