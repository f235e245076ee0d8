//! Collects instructions, drops those that nothing reaches, and settles how variables are kept.

use std::collections::{BTreeSet, HashSet};

use crate::form::flow::Flow;
use crate::form::{Code, FIRST_PARAMETER, Instr, Label, Op, Operand, Prim, Reg, Span};
use crate::heap::{Kind, Value};

pub(super) struct Builder {
    instrs: Vec<Instr>,
    /// Each label's instruction, and whether something jumps to it.
    labels: Vec<(Label, bool)>,
    registers: Reg,
    parameters: usize,
    cells: HashSet<Reg>,
    pub reachable: bool,
    pub span: Span,
}

impl Builder {
    pub fn new(parameters: usize) -> Builder {
        Builder {
            instrs: Vec::new(),
            labels: Vec::new(),
            registers: FIRST_PARAMETER + parameters as Reg,
            parameters,
            cells: HashSet::new(),
            reachable: true,
            span: Span::default(),
        }
    }

    pub fn len(&self) -> usize {
        self.instrs.len()
    }

    pub fn register(&mut self) -> Reg {
        self.registers += 1;
        self.registers - 1
    }

    /// Notes that a variable's register holds a cell, because a closure shares it.
    pub fn mark_cell(&mut self, variable: Reg) {
        self.cells.insert(variable);
    }

    fn push(&mut self, op: Op, result: Option<Reg>, operands: Vec<Operand>) {
        if !self.reachable {
            return;
        }
        let instr = Instr::new(op, result, operands, self.span);
        if let Op::Jump(_) | Op::Branch(..) | Op::Return = instr.op {
            instr.successors(0).for_each(|label| self.labels[label].1 = true);
            self.reachable = false;
        }
        self.instrs.push(instr);
    }

    pub fn effect(&mut self, op: Op, operands: Vec<Operand>) {
        self.push(op, None, operands);
    }

    pub fn write(&mut self, result: Reg, op: Op, operands: Vec<Operand>) {
        self.push(op, Some(result), operands);
    }

    pub fn define(&mut self, op: Op, operands: Vec<Operand>) -> Reg {
        let result = self.register();
        self.write(result, op, operands);
        result
    }

    pub fn label(&mut self) -> Label {
        self.labels.push((0, false));
        self.labels.len() as Label - 1
    }

    pub fn is_used(&self, label: Label) -> bool {
        self.labels[label as usize].1
    }

    pub fn jump(&mut self, to: Label) {
        self.effect(Op::Jump(to), Vec::new());
    }

    pub fn place(&mut self, label: Label) {
        if let Some(last) = self.instrs.last_mut()
            && last.op == Op::Jump(label)
        {
            last.op = Op::Nop;
        }
        self.labels[label as usize].0 = self.instrs.len() as Label;
        self.reachable |= self.is_used(label);
    }

    /// Starts a loop, and returns the label to jump back to.
    pub fn loop_head(&mut self) -> Label {
        let head = self.label();
        self.place(head);
        self.effect(Op::Poll, Vec::new());
        head
    }

    pub fn finish(mut self, is_generator: bool) -> Code {
        let registers = self.registers as usize;
        for instr in &mut self.instrs {
            let place = |label: Label| self.labels[label as usize].0;
            match &mut instr.op {
                Op::Jump(to) => *to = place(*to),
                Op::Branch(yes, no) => (*yes, *no) = (place(*yes), place(*no)),
                _ => {}
            }
            use_cells(instr, &self.cells);
        }
        let flow = Flow::new(&self.instrs, registers);
        drop_needless_checks(&mut self.instrs, &flow, registers);
        let first_local = FIRST_PARAMETER + self.parameters as Reg;
        let mut saved = BTreeSet::new();
        if is_generator {
            saved.extend(0..first_local);
            let yields = (0..self.instrs.len()).filter(|&at| self.instrs[at].op == Op::Yield);
            yields.for_each(|at| saved.extend(flow.live_at(at + 1)));
        }
        let saved = saved.into_iter().collect();
        let instrs = without_nops(self.instrs);
        Code { profiles: instrs.iter().map(|_| Default::default()).collect(), instrs, registers, saved, is_generator }
    }
}

/// Rewrites what touches a variable that turned out to live in a cell.
fn use_cells(instr: &mut Instr, cells: &HashSet<Reg>) {
    let cell = instr.result.filter(|result| cells.contains(result));
    match (&instr.op, cell) {
        (Op::Declare, Some(_)) => {
            instr.op = Op::Build(Kind::Cell);
            instr.operands.push(Operand::Const(Value::UNBOUND));
        }
        (Op::Store, Some(cell)) => {
            instr.op = Op::Prim(Prim::SetCell);
            instr.operands.insert(0, Operand::Reg(cell));
            instr.result = None;
        }
        (Op::Store, None) if instr.operands[0] == Operand::Const(Value::UNBOUND) => {
            (instr.op, instr.operands) = (Op::Declare, Vec::new());
        }
        (Op::Store, None) => instr.op = Op::Copy,
        (Op::Load, _) if instr.reads().any(|variable| cells.contains(&variable)) => {
            instr.op = Op::Prim(Prim::GetCell);
        }
        _ => {}
    }
}

/// A variable that is never read between its `Declare` and a write needs no check when it is read.
fn drop_needless_checks(instrs: &mut [Instr], flow: &Flow, registers: usize) {
    let mut maybe_unbound = vec![false; registers];
    for block in 0..flow.live_in.len() {
        if instrs[flow.starts[block]..flow.starts[block + 1]].iter().any(|instr| instr.op == Op::Declare) {
            flow.walk_back(instrs, block, |at, live| {
                if let (Op::Declare, Some(variable)) = (&instrs[at].op, instrs[at].result) {
                    maybe_unbound[variable as usize] |= live.contains(&variable);
                }
            });
        }
    }
    for instr in instrs {
        let variable = if instr.op == Op::Load { instr.reads().next() } else { instr.result };
        match (&instr.op, variable.is_some_and(|variable| maybe_unbound[variable as usize])) {
            (Op::Declare, false) => instr.op = Op::Nop,
            (Op::Load, false) => {
                instr.op = Op::Copy;
                instr.operands.truncate(1);
            }
            _ => {}
        }
    }
}

fn without_nops(mut instrs: Vec<Instr>) -> Vec<Instr> {
    let mut kept = 0;
    let mut places = Vec::with_capacity(instrs.len());
    for instr in &instrs {
        places.push(kept);
        kept += Label::from(instr.op != Op::Nop);
    }
    instrs.retain_mut(|instr| {
        match &mut instr.op {
            Op::Jump(to) => *to = places[*to as usize],
            Op::Branch(yes, no) => (*yes, *no) = (places[*yes as usize], places[*no as usize]),
            _ => {}
        }
        instr.op != Op::Nop
    });
    instrs
}
