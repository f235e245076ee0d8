//! Joins common runs of steps into one, which saves the quick interpreter their turns through its dispatch.
//!
//! Only a run's first step changes. The others stay, for jumps into the run and for the cases that it leaves to them.

use super::steps::{Shortcut, Step};
use crate::form::{Instr, Label, Op, Operand, Reg};

pub(super) fn joined(steps: &[Step], instrs: &[Instr], spare: Reg) -> Vec<Step> {
    let runs = Runs { steps, instrs, spare };
    (0..steps.len()).map(|at| runs.starting_at(at).unwrap_or(steps[at])).collect()
}

struct Runs<'a> {
    steps: &'a [Step],
    instrs: &'a [Instr],
    spare: Reg,
}

impl Runs<'_> {
    fn starting_at(&self, at: usize) -> Option<Step> {
        use Shortcut::*;
        let first = self.steps[at];
        let (second, [a, b, ..]) = (self.step(first.next), first.operands);
        match (first.shortcut, second.shortcut) {
            (Poll, NextOrLeave) => Some(Step { shortcut: LoopHead, ..first }),
            (Copy, Copy) => {
                Some(Step { shortcut: TwoCopies, operands: [a, b, second.operands[0], first.result], ..second })
            }
            (Unpack, Field) if self.instrs[at].operands[1] == Operand::int(2) => Some(self.unpack_pair(first)),
            (Pair, Contains) if second.operands[0] == first.result => {
                Some(Step { shortcut: PairIn, operands: [a, b, second.operands[1], self.spare], ..first })
            }
            (Add, Less) if second.operands[0] == first.result && second.next != second.otherwise => {
                self.next_in_range(first, second)
            }
            _ => Option::None,
        }
    }

    fn step(&self, at: Label) -> Step {
        self.steps[at as usize]
    }

    /// The last two operands receive the items.
    fn unpack_pair(&self, mut run: Step) -> Step {
        for index in 0..2 {
            let Instr { operands, .. } = &self.instrs[run.next as usize];
            let field = self.step(run.next);
            let is_wanted =
                field.shortcut == Shortcut::Field && operands[..] == [Operand::Reg(run.result), Operand::int(index)];
            // The pair is written last, and so must not share a register with an item.
            if is_wanted && field.result != run.result {
                (run.operands[2 + index], run.next) = (field.result, field.next);
            }
        }
        Step { shortcut: Shortcut::UnpackPair, ..run }
    }

    /// The third operand is the range's end, and the fourth the loop's variable. `otherwise` leads into the loop's body.
    fn next_in_range(&self, add: Step, test: Step) -> Option<Step> {
        let poll = (self.instrs[test.next as usize].op == Op::Poll).then(|| self.step(test.next))?;
        let (variable, body) = match self.step(poll.next) {
            copy if copy.shortcut == Shortcut::Copy && copy.operands[0] == add.result => (copy.result, copy.next),
            _ => (self.spare, poll.next),
        };
        let operands = [add.operands[0], add.operands[1], test.operands[1], variable];
        Some(Step { shortcut: Shortcut::NextInRange, operands, otherwise: body, ..add })
    }
}
