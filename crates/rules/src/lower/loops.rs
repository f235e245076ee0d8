//! Lowers iteration. The source decides the shape of the loop, and the body is a [`Consumer`].

use super::{Consumer, Frame, Lowerer, Term};
use crate::form::{Label, Op, Operand, Prim};
use crate::heap::Value;

/// The most nodes that copying a loop's body to each `yield` of a generator may add.
const COPYING_BUDGET: usize = 400;

impl<'p> Lowerer<'p> {
    /// Runs `consumer` on each item, and falls through when they run out.
    pub(super) fn iterate(&mut self, source: Term, consumer: Consumer<'_, 'p>, frame: &Frame<'_, 'p>) {
        match source {
            Term::Generator(callee, arguments)
                if self.can_inline(&callee, frame)
                    && (self.module.function(callee.id()).body.yields - 1) * consumer.weight <= COPYING_BUDGET =>
            {
                self.inline(&callee, arguments.to_vec(), Some(consumer), frame);
            }
            Term::Tuple(items) if items.len() <= 4 && items.len() * consumer.weight <= 100 && self.may_inline() => {
                items.iter().for_each(|item| (consumer.body)(self, item.clone()));
            }
            Term::Range(bounds) => self.count(bounds, consumer),
            source => {
                let source = self.realize(source);
                let cursor = Operand::Reg(self.code.define(Op::Copy, vec![Operand::int(0)]));
                let (head, done) = (self.code.loop_head(), self.code.label());
                let item = Operand::Reg(self.code.define(Op::Next, vec![source, cursor]));
                let ended = self.prim(Prim::Is, &[item, Operand::Const(Value::ABSENT)]);
                self.go_on_if(ended, false, done);
                (consumer.body)(self, Term::Plain(item));
                self.code.jump(head);
                self.code.place(done);
            }
        }
    }

    fn go_on_if(&mut self, value: Operand, truth: bool, otherwise: Label) {
        let next = self.code.label();
        let (yes, no) = if truth { (next, otherwise) } else { (otherwise, next) };
        self.branch(Term::Plain(value), yes, no);
        self.code.place(next);
    }

    /// The test comes at the end of the loop, which saves a jump each time round.
    fn count(&mut self, [start, stop, step]: [Operand; 3], consumer: Consumer<'_, 'p>) {
        let within = |this: &mut Self, n| match step {
            Operand::Const(step) if step.stored_int() > 0 => this.prim(Prim::Lt, &[n, stop]),
            Operand::Const(_) => this.prim(Prim::Gt, &[n, stop]),
            Operand::Reg(_) => this.prim(Prim::Before, &[n, stop, step]),
        };
        let (counter, done) = (self.code.define(Op::Copy, vec![start]), self.code.label());
        let starts = within(self, start);
        self.go_on_if(starts, true, done);
        let head = self.code.loop_head();
        let item = match step {
            Operand::Const(step) if step.stored_int() > 0 => {
                self.prim(Prim::Between, &[Operand::Reg(counter), start, stop])
            }
            Operand::Const(_) => self.prim(Prim::Between, &[Operand::Reg(counter), stop, start]),
            Operand::Reg(_) => Operand::Reg(self.code.define(Op::Copy, vec![Operand::Reg(counter)])),
        };
        (consumer.body)(self, Term::Plain(item));
        self.code.write(counter, Op::Prim(Prim::Advance), vec![item, step]);
        let goes_on = within(self, Operand::Reg(counter));
        self.branch(Term::Plain(goes_on), head, done);
        self.code.place(done);
    }
}
