//! Bounds on ints, which spare most loops their checks for overflow.

use super::types::{Type, Types};
use super::{Instr, Op, Operand, Prim};

/// The least and the greatest value, both included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Interval(i128, i128);

impl Interval {
    const ANY: Interval = Interval(i64::MIN as i128, i64::MAX as i128);
    /// The ints that fit in a tagged word.
    pub const SMALL: Interval = Interval(-(1 << 62), (1 << 62) - 1);
    /// The shifts that the processor makes as Python does.
    pub const SHIFT: Interval = Interval(0, 63);

    pub fn is_within(self, outer: Interval) -> bool {
        outer.0 <= self.0 && self.1 <= outer.1
    }

    pub fn is_natural(self) -> bool {
        self.0 >= 0
    }

    /// The exact results of a sum, difference, product or left shift, if none of them overflows.
    pub fn combine(self, prim: Prim, other: Interval) -> Option<Interval> {
        let exact = match prim {
            Prim::Add | Prim::AddInPlace | Prim::Advance => Interval(self.0 + other.0, self.1 + other.1),
            Prim::Sub | Prim::SubInPlace => Interval(self.0 - other.1, self.1 - other.0),
            Prim::Mul | Prim::MulInPlace => {
                let corners = [self.0 * other.0, self.0 * other.1, self.1 * other.0, self.1 * other.1];
                Interval(corners.into_iter().min()?, corners.into_iter().max()?)
            }
            Prim::Shl if other.is_within(Interval::SHIFT) => {
                return self.combine(Prim::Mul, Interval(1 << other.0, 1 << other.1));
            }
            _ => return None,
        };
        exact.is_within(Interval::ANY).then_some(exact)
    }
}

/// For each register, what it can hold when it holds an int.
pub(crate) struct Bounds(Vec<Interval>);

impl Bounds {
    /// Starts from no knowledge and narrows, so every round is sound and two are enough.
    pub fn infer(instrs: &[Instr], registers: usize, types: &Types) -> Bounds {
        let mut writes = vec![0u32; registers];
        // The caller writes the first registers, with anything.
        writes[..types.given].fill(1);
        for instr in instrs {
            let cursor = instr.reads().last().filter(|_| instr.op == Op::Next);
            instr.result.into_iter().chain(cursor).for_each(|reg| writes[reg as usize] += 1);
        }
        let mut bounds = Bounds(vec![Interval::ANY; registers]);
        for _ in 0..2 {
            let mut partial = vec![(Interval(i128::MAX, i128::MIN), 0); registers];
            for instr in instrs {
                let Some(reg) = instr.result.map(|reg| reg as usize) else { continue };
                let written = match types.result_of(instr) {
                    Type::Const(value) => bounds.of(Operand::Const(value)),
                    _ => bounds.result_of(instr, types).unwrap_or(Interval::ANY),
                };
                let (hull, seen) = &mut partial[reg];
                (*hull, *seen) = (Interval(hull.0.min(written.0), hull.1.max(written.1)), *seen + 1);
                if *seen == writes[reg] {
                    bounds.0[reg] = *hull;
                }
            }
        }
        bounds
    }

    pub fn of(&self, operand: Operand) -> Interval {
        match operand {
            Operand::Reg(reg) => self.0[reg as usize],
            Operand::Const(value) => value.int().map_or(Interval::ANY, |n| Interval(n.into(), n.into())),
        }
    }

    fn result_of(&self, instr: &Instr, types: &Types) -> Option<Interval> {
        // What has neither a type nor bounds may be a huge int.
        let is_narrow = |operand: &Operand| types.of(*operand).is_number() || self.of(*operand) != Interval::ANY;
        let operand = |index: usize| instr.operands.get(index).copied().filter(is_narrow).map(|it| self.of(it));
        match instr.op {
            Op::Copy | Op::Prim(Prim::AsInt) => operand(0),
            Op::Prim(Prim::AsSmall) => Some(Interval::SMALL),
            Op::Prim(Prim::Between) => Some(Interval(operand(1)?.0, operand(2)?.1)).filter(|it| it.0 <= it.1),
            Op::Prim(Prim::Isqrt) => operand(0).map(|square| Interval(0, square.1.max(0).isqrt())),
            Op::Prim(Prim::Len) => Some(Interval(0, Interval::ANY.1)),
            Op::Prim(Prim::Push) => Some(Interval(1, 1 << 60)),
            Op::Prim(Prim::Find | Prim::RFind) => Some(Interval(-1, 1 << 60)),
            Op::Prim(Prim::BitCount | Prim::BitLength) => Some(Interval(0, 128)),
            Op::Prim(Prim::Mod) => operand(1).filter(|divisor| divisor.0 > 0).map(|divisor| Interval(0, divisor.1 - 1)),
            Op::Prim(Prim::And | Prim::AndInPlace) => {
                let naturals = [operand(0), operand(1)].into_iter().flatten().filter(|it| it.is_natural());
                Some(Interval(0, naturals.map(|it| it.1).min()?))
            }
            Op::Prim(Prim::Or | Prim::OrInPlace | Prim::Xor | Prim::XorInPlace) => {
                let (a, b) = (operand(0)?, operand(1)?);
                (a.is_natural() && b.is_natural()).then(|| Interval(0, (2 << (a.1 | b.1 | 1).ilog2()) - 1))
            }
            Op::Prim(Prim::Shr) => {
                let (a, least) = (operand(0)?, operand(1)?.0.clamp(0, 63));
                Some(Interval(a.0.min(0) >> least, a.1.max(0) >> least))
            }
            Op::Prim(Prim::Index) => {
                let items = types.int_table(instr.operands[0])?.map(|item| Interval(item.into(), item.into()));
                items.reduce(|a, b| Interval(a.0.min(b.0), a.1.max(b.1)))
            }
            Op::Prim(prim) => operand(0)?.combine(prim, operand(1)?),
            _ => None,
        }
    }
}
