//! Writes out each round of a short loop over constants, as in `for row in range(ROWS)`.
//!
//! A board game spends its time in such loops. In a copy the item is a constant, so shifts, masks and look-ups by it
//! are folded, and each copy's temporaries get types and bounds of their own.

use std::collections::HashMap;
use std::ops::Range;

use super::flow::Flow;
use super::folding::items_of;
use super::types::{Type, Types};
use super::{Instr, Label, Op, Operand, Prim, Reg};
use crate::heap::Value;

const MOST_ROUNDS: usize = 64;
/// In instructions that become machine code: for one loop's copies, and for the function.
const MOST_FOR_A_LOOP: usize = 700;
const MOST_IN_ALL: usize = 2500;
/// In instructions of any kind.
const LONGEST: usize = 10_000;

/// Code as it is being rewritten.
pub(crate) struct Draft {
    pub instrs: Vec<Instr>,
    /// For each instruction, the one of the lowered code that it copies.
    pub origins: Vec<usize>,
    pub registers: usize,
}

struct Loop {
    /// From its `Poll` to the jump back.
    whole: Range<usize>,
    body: Range<usize>,
    item: Reg,
    items: Vec<Value>,
    done: Label,
}

fn weight(instrs: &[Instr]) -> usize {
    instrs.iter().filter(|instr| !matches!(instr.op, Op::Nop | Op::Copy | Op::Global(_) | Op::Jump(_))).count()
}

impl Draft {
    /// Unrolls inner loops first. Says whether it found any.
    pub fn unroll(&mut self, given: usize, constants: &[Value], has_floats: bool) -> bool {
        let mut has_changed = false;
        loop {
            let types = Types::infer(&self.instrs, self.registers, given, Some(constants), has_floats);
            let room = MOST_IN_ALL.saturating_sub(weight(&self.instrs)).min(MOST_FOR_A_LOOP);
            let fits = |Loop { items, body, .. }: &Loop| {
                items.len() * weight(&self.instrs[body.clone()]) <= room
                    && items.len() * body.len() + self.instrs.len() <= LONGEST
            };
            let mut loops = (0..self.instrs.len()).filter_map(|end| self.loop_ending_at(end, &types));
            let Some(found) = loops.find(|found| fits(found) && self.is_closed(found)) else { return has_changed };
            self.write_out(&found);
            has_changed = true;
        }
    }

    /// Knows the two shapes that `lower::loops` gives.
    fn loop_ending_at(&self, end: usize, types: &Types<'_>) -> Option<Loop> {
        let constant = |operand| if let Type::Const(value) = types.of(operand) { Some(value) } else { None };
        let head = self.instrs[end].successors(end).next().filter(|&head| head + 2 < end && head > 0)?;
        let [poll, first, second, third, ..] = &self.instrs[head..=end] else { return None };
        let (item, whole) = (first.result.filter(|_| poll.op == Op::Poll)?, head..end + 1);
        let (body, items, done): (_, Vec<_>, _) = match (&first.op, &first.operands[..], &self.instrs[end].op) {
            (Op::Prim(Prim::Between), &[counter, low, high], &Op::Branch(_, done)) => {
                let advance = &self.instrs[end - 2];
                let is_own = advance.op == Op::Prim(Prim::Advance) && advance.result.map(Operand::Reg) == Some(counter);
                let [low, high, step] = [low, high, *advance.operands.get(1).filter(|_| is_own)?].map(constant);
                let (low, high, step) = (low?.int()?, high?.int()?, step?.int()?);
                let numbers = std::iter::successors(Some(if step > 0 { low } else { high }), |n| n.checked_add(step));
                let numbers = numbers.take_while(|&n| if step > 0 { n < high } else { n > low }).take(MOST_ROUNDS + 1);
                (head + 2..end - 2, numbers.map(Value::try_small).collect::<Option<_>>()?, done)
            }
            (Op::Next, &[source, cursor], Op::Jump(_)) => {
                let Op::Branch(done, body) = third.op else { return None };
                let before = &self.instrs[head - 1];
                let starts = before.op == Op::Copy && before.operands == [Operand::int(0)];
                let is_plain = (starts && before.result.map(Operand::Reg) == Some(cursor))
                    && self.instrs.iter().filter(|instr| instr.operands.contains(&cursor)).count() == 1
                    && second.op == Op::Prim(Prim::Is)
                    && second.operands == [Operand::Reg(item), Operand::Const(Value::ABSENT)]
                    && third.reads().eq(second.result)
                    && body as usize == head + 4;
                let items = items_of(constant(source).filter(|_| is_plain)?)?;
                (head + 4..end, items.take(MOST_ROUNDS + 1).collect(), done)
            }
            _ => return None,
        };
        (1..=MOST_ROUNDS).contains(&items.len()).then_some(Loop { whole, body, item, items, done })
    }

    /// Whether the loop is entered only at its head, and its body ends a round only by running out.
    fn is_closed(&self, Loop { whole, body, done, .. }: &Loop) -> bool {
        let is_allowed = |from: usize, to: usize| match from {
            _ if !whole.contains(&to) => true,
            _ if body.contains(&from) => (body.start..=body.end).contains(&to),
            _ => whole.contains(&from) || to == whole.start,
        };
        let mut steps = self.instrs.iter().enumerate();
        !whole.contains(&(*done as usize)) && steps.all(|(at, instr)| instr.successors(at).all(|to| is_allowed(at, to)))
    }

    /// The registers that mean nothing outside one round.
    fn temporaries(&self, Loop { whole, .. }: &Loop) -> Vec<Reg> {
        let flow = Flow::new(&self.instrs, self.registers);
        let targets = whole.clone().flat_map(|at| self.instrs[at].successors(at));
        let borders: Vec<_> = targets.filter(|to| *to == whole.start || !whole.contains(to)).collect();
        let written = self.instrs[whole.clone()].iter().filter_map(|instr| instr.result);
        written.filter(|reg| borders.iter().all(|&at| flow.live_at(at).binary_search(reg).is_err())).collect()
    }

    fn write_out(&mut self, found: &Loop) {
        let (Loop { whole, body, item, items, done }, temporaries) = (found, self.temporaries(found));
        let round = 1 + body.len();
        let new_end = whole.start + items.len() * round + 1;
        let moved = |to: usize| if to < whole.end { to } else { to - whole.end + new_end };
        let like_the_head = |op, result, operands| Instr::new(op, result, operands, self.instrs[whole.start].span);
        let (mut instrs, mut origins) = (Vec::new(), Vec::new());
        for (index, &value) in items.iter().enumerate() {
            let names: HashMap<Reg, Reg> = temporaries.iter().copied().zip(self.registers as Reg..).collect();
            self.registers += temporaries.len();
            let renamed = |reg| *names.get(&reg).unwrap_or(&reg);
            let first = whole.start + index * round + 1;
            instrs.push(like_the_head(Op::Copy, Some(renamed(*item)), vec![Operand::Const(value)]));
            for mut instr in self.instrs[body.clone()].iter().cloned() {
                instr.result = instr.result.map(renamed);
                for operand in &mut instr.operands {
                    if let Operand::Reg(reg) = operand {
                        *reg = renamed(*reg);
                    }
                }
                retarget(&mut instr, |to| if whole.contains(&to) { first + to - body.start } else { moved(to) });
                instrs.push(instr);
            }
            origins.extend([self.origins[whole.start]].iter().chain(&self.origins[body.clone()]));
        }
        instrs.push(like_the_head(Op::Jump(moved(*done as usize) as Label), None, Vec::new()));
        origins.push(self.origins[whole.start]);
        self.instrs.iter_mut().for_each(|instr| retarget(instr, moved));
        self.instrs.splice(whole.clone(), instrs);
        self.origins.splice(whole.clone(), origins);
    }
}

fn retarget(instr: &mut Instr, moved: impl Fn(usize) -> usize) {
    let moved = |label: Label| moved(label as usize) as Label;
    match &mut instr.op {
        Op::Jump(to) => *to = moved(*to),
        Op::Branch(yes, no) => (*yes, *no) = (moved(*yes), moved(*no)),
        _ => {}
    }
}
