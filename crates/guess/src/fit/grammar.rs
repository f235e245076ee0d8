//! Features: every expression that the grammar builds from some atoms, cheapest first, with its values on some rows.
//!
//! The enumeration is bottom-up. A feature's values come from those of its operands, so no tree is walked, and of the
//! features that agree on every row only the cheapest is built upon, which keeps their number in bounds.

use std::hash::BuildHasher;

use grundy_formula::{Expr, Helper, Node, Op, Range, Var};
use grundy_model::{Budget, Result};
use hashbrown::{DefaultHashBuilder, HashSet};

const HIGHEST_COST: u32 = 9;
/// Slow functions are tried only on cheap features.
const COSTLIEST_SLOW_OPERAND: u32 = 3;

/// What it costs to combine two functions of the same number. Such formulas are short, but few people can read them.
pub const TANGLE_COST: u32 = 4;

/// The operations on two features, with what each adds to their costs.
pub const BINARY: [(Op, u32); 12] = [
    (Op::Add, 1),
    (Op::Sub, 1),
    (Op::Mod, 1),
    (Op::Div, 1),
    (Op::Xor, 1),
    (Op::Mul, 2),
    (Op::Min, 1),
    (Op::Max, 1),
    (Op::Gap, 2),
    (Op::And, 2),
    (Op::Or, 2),
    (Op::Gcd, 2),
];

/// An operation on one feature.
#[derive(Clone, Copy, Debug)]
pub enum Unary {
    With(Op, i64),
    Apply(Helper),
}

impl Unary {
    /// Every one, with what it adds to the cost.
    pub fn all() -> impl Iterator<Item = (Self, u32)> {
        let cheap = [(Op::Mod, 2), (Op::Add, 1), (Op::Sub, 1), (Op::Mod, 3)].map(|step| (step, 1));
        let usual = [(Op::Mod, 4), (Op::Div, 2), (Op::Mul, 2), (Op::Add, 2), (Op::Sub, 2), (Op::Mod, 5), (Op::Div, 3)];
        let rare = [6, 7, 8, 9, 10].map(|modulus| (Op::Mod, modulus)).into_iter().chain([
            (Op::Mul, 3),
            (Op::Div, 4),
            (Op::Xor, 1),
        ]);
        let with = cheap.into_iter().chain(usual.map(|step| (step, 2))).chain(rare.map(|step| (step, 3)));
        let with = with.map(|((op, constant), cost)| (Self::With(op, constant), cost));
        with.chain(Helper::PLAIN.map(|helper| (Self::Apply(helper), 2)))
    }

    #[inline]
    pub fn value(self, operand: i64) -> Option<i64> {
        match self {
            Self::With(op, constant) => op.value(operand, constant),
            Self::Apply(helper) => helper.value(operand),
        }
    }

    pub fn suits(self, operand: &Feature) -> bool {
        let is_slow = matches!(self, Self::Apply(helper) if !helper.is_quick());
        !operand.expr.is_truth()
            && (!is_slow
                || operand.cost <= COSTLIEST_SLOW_OPERAND && operand.values.iter().all(|&value| value < 1 << 40))
    }
}

#[derive(Clone, Debug)]
pub struct Feature {
    pub expr: Expr,
    pub cost: u32,
    pub range: Range,
    pub values: Vec<i64>,
}

impl Feature {
    /// The number or item that it is a function of, if it reads nothing else.
    pub fn only_variable(&self) -> Option<Var> {
        let all = self.expr.count(&|node| matches!(node, Node::Var(_) | Node::Fold(..)));
        let candidates = [Var::Number(0), Var::Number(1), Var::Number(2), Var::Number(3), Var::Item, Var::Index];
        candidates.into_iter().find(|&var| self.expr.count(&|node| *node == Node::Var(var)) == all)
    }

    pub fn stepped(&self, step: Unary, cost: u32) -> Option<Self> {
        let (range, expr) = match step {
            Unary::With(op, constant) => (op.range(self.range, Range::only(constant))?, self.expr.op(op, constant)),
            Unary::Apply(helper) => (helper.range(self.range)?, self.expr.apply(helper)),
        };
        Some(Self { expr, cost, range, values: column(self.values.iter().map(|&value| step.value(value)))? })
    }

    pub fn joined(&self, op: Op, other: &Self, cost: u32) -> Option<Self> {
        // What a division by 0 gives is a mere convention, on which no rule should lean.
        if matches!(op, Op::Div | Op::Mod)
            && other.values.iter().filter(|&&value| value == 0).count() * 5 > other.values.len()
        {
            return None;
        }
        let range = op.range(self.range, other.range)?;
        let values = column(self.values.iter().zip(&other.values).map(|(&a, &b)| op.value(a, b)))?;
        Some(Self { expr: self.expr.op(op, &other.expr), cost, range, values })
    }
}

/// The values, unless one is missing.
pub fn column(values: impl ExactSizeIterator<Item = Option<i64>>) -> Option<Vec<i64>> {
    let mut is_whole = true;
    let column = values.map(|value| {
        is_whole &= value.is_some();
        value.unwrap_or(0)
    });
    Some(column.collect()).filter(|_| is_whole)
}

/// Features that differ on the rows. Of those that agree it keeps the first.
#[derive(Default)]
pub struct Pool {
    pub features: Vec<Feature>,
    hasher: DefaultHashBuilder,
    seen: HashSet<u64>,
}

impl Pool {
    pub fn add(&mut self, feature: Option<Feature>) {
        let varies = |feature: &Feature| feature.values.iter().any(|&value| value != feature.values[0]);
        if let Some(feature) = feature.filter(varies)
            && self.seen.insert(self.hasher.hash_one(&feature.values))
        {
            self.features.push(feature);
        }
    }

    /// The atoms, and about `most` features built from them, in order of cost.
    pub fn grown(mut atoms: Vec<Feature>, most: usize, budget: &Budget) -> Result<Vec<Feature>> {
        atoms.sort_by_key(|atom| atom.cost);
        let mut atoms = atoms.into_iter().peekable();
        let (mut pool, mut most) = (Self::default(), most);
        let mut levels = Vec::new();
        for cost in 0..=HIGHEST_COST {
            let start = pool.features.len();
            while let Some(atom) = atoms.next_if(|atom| atom.cost == cost) {
                pool.add(Some(atom));
            }
            most += pool.features.len() - start;
            pool.grow_level(&levels, cost, most, budget)?;
            levels.push(start..pool.features.len());
        }
        Ok(pool.features)
    }

    fn grow_level(&mut self, levels: &[std::ops::Range<usize>], cost: u32, most: usize, budget: &Budget) -> Result<()> {
        let level = |cost: Option<u32>| cost.and_then(|cost| levels.get(cost as usize)).cloned().unwrap_or_default();
        for (step, extra) in Unary::all() {
            budget.check()?;
            for operand in level(cost.checked_sub(extra)) {
                if self.features.len() < most && step.suits(&self.features[operand]) {
                    self.add(self.features[operand].stepped(step, cost));
                }
            }
        }
        let variables: Vec<Option<Var>> = self.features.iter().map(Feature::only_variable).collect();
        for (tangled, (op, extra), left_cost) in itertools::iproduct!([false, true], BINARY, 1..cost) {
            let extra = extra + if tangled { TANGLE_COST } else { 0 };
            if op == Op::Gcd && cost > 2 * COSTLIEST_SLOW_OPERAND {
                continue;
            }
            for (left, right) in
                itertools::iproduct!(level(Some(left_cost)), level((cost - left_cost).checked_sub(extra)))
            {
                budget.check()?;
                if self.features.len() >= most {
                    return Ok(());
                }
                let (a, b) = (&self.features[left], &self.features[right]);
                if tangled == (variables[left].is_some() && variables[left] == variables[right])
                    && (left < right || left > right && !op.is_symmetric())
                    && !a.expr.is_truth()
                    && !b.expr.is_truth()
                {
                    self.add(a.joined(op, b, cost));
                }
            }
        }
        Ok(())
    }
}
