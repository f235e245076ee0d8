//! Ends a counted loop as soon as an `if` at its start has failed for good.
//!
//! In `for a in range(n): if a < n - a: ...` the left side only rises and the right only falls. Once the test fails
//! it fails in every later round, and those rounds do nothing else.

use std::collections::HashMap;

use super::bounds::Bounds;
use super::flow::Flow;
use super::types::Types;
use super::{Instr, Label, Op, Operand, Prim, Reg};

/// How an int changes from one round to the next.
#[derive(Clone, Copy, PartialEq)]
struct Trend {
    may_rise: bool,
    may_fall: bool,
}

impl Trend {
    const STEADY: Trend = Trend { may_rise: false, may_fall: false };

    fn negated(self) -> Trend {
        Trend { may_rise: self.may_fall, may_fall: self.may_rise }
    }

    fn plus(self, other: Trend) -> Trend {
        Trend { may_rise: self.may_rise || other.may_rise, may_fall: self.may_fall || other.may_fall }
    }
}

pub(crate) struct LoopAnalysis<'a> {
    pub instrs: &'a [Instr],
    pub types: &'a Types<'a>,
    pub bounds: &'a Bounds,
    pub flow: &'a Flow,
}

impl LoopAnalysis<'_> {
    /// Points each branch that skips all remaining rounds of its loop at the loop's end.
    pub fn early_exits(&self) -> Vec<(usize, Op)> {
        let heads = (0..self.instrs.len()).filter(|&at| self.instrs[at].op == Op::Poll);
        heads.filter_map(|head| self.early_exit(head)).collect()
    }

    fn early_exit(&self, head: usize) -> Option<(usize, Op)> {
        let [_, first, ..] = &self.instrs[head..] else { return None };
        let (Op::Prim(Prim::Between), Some(item)) = (&first.op, first.result) else { return None };
        let at = (head..self.instrs.len()).find(|&at| self.instrs[at].successors(at).ne([at + 1]))?;
        let (Op::Branch(yes, no), [.., test]) = (&self.instrs[at].op, &self.instrs[head + 2..at]) else { return None };
        let opening = &self.instrs[head + 1..at];
        [(*no, false), (*yes, true)].into_iter().find_map(|(skip, skips_if)| {
            let (rises, done) = self.next_round(skip as usize, head, first.operands[0], item)?;
            let [left, right] = self.trends(opening, item, Trend { may_rise: rises, may_fall: !rises })?;
            let lead = left.plus(right.negated());
            let holds_on = match (&test.op, skips_if) {
                (Op::Prim(Prim::Lt | Prim::Le), false) | (Op::Prim(Prim::Gt | Prim::Ge), true) => !lead.may_fall,
                (Op::Prim(Prim::Lt | Prim::Le), true) | (Op::Prim(Prim::Gt | Prim::Ge), false) => !lead.may_rise,
                _ => false,
            };
            // The rounds that are left out would have written these.
            let mut written = opening.iter().filter_map(|instr| instr.result).chain(first.reads().take(1));
            let is_unseen = !written.any(|reg| self.flow.live_at(done as usize).contains(&reg));
            let is_tested = self.instrs[at].reads().eq(test.result);
            (holds_on && is_unseen && is_tested)
                .then_some((at, if skips_if { Op::Branch(done, *no) } else { Op::Branch(*yes, done) }))
        })
    }

    /// If the code at `at` only advances the loop at `head`: whether its counter rises, and where the loop ends.
    fn next_round(&self, at: usize, head: usize, counter: Operand, item: Reg) -> Option<(bool, Label)> {
        match &self.instrs[at..] {
            [Instr { op: Op::Nop, .. }, ..] => self.next_round(at + 1, head, counter, item),
            [Instr { op: Op::Jump(to), .. }, ..] if *to as usize > at => {
                self.next_round(*to as usize, head, counter, item)
            }
            [advance @ Instr { op: Op::Prim(Prim::Advance), .. }, _, Instr { op: Op::Branch(again, done), .. }, ..]
                if *again as usize == head
                    && advance.result.map(Operand::Reg) == Some(counter)
                    && let [Operand::Reg(from), Operand::Const(step)] = advance.operands[..]
                    && from == item =>
            {
                Some((step.stored_int() > 0, *done))
            }
            _ => None,
        }
    }

    /// The trends of the last instruction's two operands, if all before it is arithmetic on ints that cannot fail.
    fn trends(&self, opening: &[Instr], item: Reg, counting: Trend) -> Option<[Trend; 2]> {
        let mut trends: HashMap<Reg, Option<Trend>> =
            opening.iter().filter_map(|it| Some((it.result?, None))).collect();
        trends.insert(item, Some(counting));
        let trend = |trends: &HashMap<Reg, Option<Trend>>, operand| match operand {
            _ if !self.types.of(operand).is_number() => None,
            Operand::Reg(reg) => trends.get(&reg).copied().unwrap_or(Some(Trend::STEADY)),
            Operand::Const(_) => Some(Trend::STEADY),
        };
        let [_, steps @ .., test] = opening else { return None };
        for instr in steps {
            let found = match (&instr.op, &instr.operands[..]) {
                (Op::Nop, _) => continue,
                (Op::Global(_), _) => self.types.result_of(instr).is_number().then_some(Trend::STEADY)?,
                (Op::Copy, &[from]) => trend(&trends, from)?,
                (&Op::Prim(prim), &[a, b]) => {
                    let (left, right) = (trend(&trends, a)?, trend(&trends, b)?);
                    let (a, b) = (self.bounds.of(a), self.bounds.of(b));
                    a.combine(prim, b)?;
                    match prim {
                        Prim::Add => left.plus(right),
                        Prim::Sub => left.plus(right.negated()),
                        Prim::Mul if a.is_natural() && b.is_natural() => left.plus(right),
                        _ => return None,
                    }
                }
                _ => return None,
            };
            trends.insert(instr.result?, Some(found));
        }
        let &[left, right] = &test.operands[..] else { return None };
        Some([trend(&trends, left)?, trend(&trends, right)?])
    }
}
