//! Follows paths through a function. The one furthest behind goes first, so that those which part can meet again.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use grundy_logic::Set;

use super::runner::{Body, Run, Runner, Stop};
use super::symbol::{Path, Symbol};
use crate::form::{Instr, Op, Operand};

/// The place of a path that has returned. Its one register is the result.
pub(super) const RETURNED: usize = usize::MAX;
/// An instruction takes about as long as this many steps on a diagram.
const STEPS_AN_INSTRUCTION: usize = 4;

/// Paths, by the instruction that they run next.
pub(super) type Places = BTreeMap<usize, Vec<Path>>;

fn operands(instr: &Instr, path: &Path) -> Vec<Symbol> {
    let symbol = |operand: &Operand| match *operand {
        Operand::Reg(reg) => path.registers[reg as usize].clone(),
        Operand::Const(value) => Symbol::Known(value),
    };
    instr.operands.iter().map(symbol).collect()
}

impl Runner<'_> {
    /// Runs a path from the start of `span` until it has left it, or has come back to its start.
    pub(super) fn run_span(&mut self, body: &Body, span: RangeInclusive<usize>, path: Path) -> Run<Places> {
        let (first, last, mut places) = (*span.start(), *span.end(), Places::new());
        self.run_block(body, first, path, &mut places)?;
        while let Some(at) = places.range(first + 1..).next().map(|entry| *entry.0).filter(|&at| at <= last) {
            let mut waiting = places.remove(&at).unwrap_or_default();
            match body.loop_ends.get(&at) {
                // A loop often undoes an earlier one. The path that left that last then catches up with each of the others.
                Some(&end) => {
                    while let Some(path) = waiting.pop() {
                        self.run_loop(body, at..=end, path, &mut waiting, &mut places)?;
                    }
                }
                None => waiting.into_iter().try_for_each(|path| self.run_block(body, at, path, &mut places))?,
            }
        }
        Ok(places)
    }

    /// `at` starts a block, or follows an instruction that has parted the path.
    pub(super) fn send(&mut self, body: &Body, at: usize, mut path: Path, places: &mut Places) -> Run<()> {
        if self.logic.is_empty(path.guard)? {
            return Ok(());
        }
        if body.flow.starts.binary_search(&at).is_ok() {
            let live = body.flow.live_at(at);
            let dead = (0..).zip(&mut path.registers).filter(|(reg, _)| live.binary_search(reg).is_err());
            dead.for_each(|(_, symbol)| *symbol = Symbol::NONE);
        }
        self.logic.spend(path.registers.len() / 8)?;
        self.gather(places.entry(at).or_default(), path)
    }

    fn run_block(&mut self, body: &Body, mut at: usize, mut path: Path, places: &mut Places) -> Run<()> {
        loop {
            let (instr, guard) = (&body.instrs[at], path.guard);
            let locate = |stop: Stop| Stop {
                span: if stop.span.is_empty() { instr.span } else { stop.span },
                guard: stop.guard.or(Some(guard)),
                ..stop
            };
            let mut next = self.run_instr(instr, at, path).map_err(locate)?;
            at += 1;
            if matches!(next[..], [(to, _)] if to == at) && body.flow.starts.binary_search(&at).is_err() {
                path = next.remove(0).1;
                continue;
            }
            return next.into_iter().try_for_each(|(to, path)| self.send(body, to, path, places)).map_err(locate);
        }
    }

    fn run_instr(&mut self, instr: &Instr, at: usize, mut path: Path) -> Run<Vec<(usize, Path)>> {
        self.logic.spend(STEPS_AN_INSTRUCTION)?;
        let mut operands = operands(instr, &path);
        let mut paths = match instr.op {
            Op::Nop | Op::Poll => return Ok(vec![(at + 1, path)]),
            Op::Jump(to) => return Ok(vec![(to as usize, path)]),
            Op::Branch(yes, no) => {
                let truth = self.truth(Some(&path), &operands[0])?;
                let sides =
                    [(yes, truth), (no, !truth)].map(|(to, side)| (to as usize, self.logic.and(path.guard, side)));
                return Ok(part(path, sides.to_vec()));
            }
            Op::Return => {
                operands.truncate(1);
                return Ok(vec![(RETURNED, Path { registers: operands, ..path })]);
            }
            Op::Emit(ref layout) => return self.emit(layout, &operands, &path).map(|()| vec![(at + 1, path)]),
            Op::Invoke(_) | Op::Call | Op::Apply => self.call(&instr.op, &operands, path)?,
            _ => {
                let cases = self.operate(&instr.op, &operands, &mut path)?;
                if let (Op::Next, Some(cursor)) = (&instr.op, instr.reads().last()) {
                    let after = self.number(path.guard, &operands[1])?.shifted(1)?;
                    path.registers[cursor as usize] = self.int(path.guard, after)?;
                }
                part(path, cases.into_iter().map(|(guard, result)| (result, guard)).collect())
            }
        };
        if let Some(reg) = instr.result {
            paths.iter_mut().for_each(|(result, path)| path.registers[reg as usize] = result.clone());
        }
        Ok(paths.into_iter().map(|(_, path)| (at + 1, path)).collect())
    }
}

/// A copy of the path for each guard that is not empty.
fn part<T>(path: Path, mut sides: Vec<(T, Set)>) -> Vec<(T, Path)> {
    sides.retain(|side| side.1 != Set::NONE);
    let copies = std::iter::repeat_n(path, sides.len());
    sides.into_iter().zip(copies).map(|((label, guard), path)| (label, Path { guard, ..path })).collect()
}
