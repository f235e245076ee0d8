//! Recurrences on n / k: each residue of n has a plain formula, or looks back to about n / k.

use grundy_formula::{Expr, Node, Op};
use itertools::Itertools;

use super::body::{argument, with_exceptions};
use crate::data::Series;

/// Each divisor, with the moduli that go with it.
const DIVISORS: [(i64, &[i64]); 6] = [(2, &[2, 4, 8]), (3, &[3, 6, 9]), (4, &[4]), (5, &[5]), (6, &[6]), (10, &[10])];
const MOST_EXCEPTIONS: usize = 8;

/// What one residue class does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    /// `slope * (n / modulus) + base`.
    Linear { slope: i64, base: i64 },
    /// The value at `n / divisor + shift`, changed.
    Back { shift: i64, change: Change },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Change {
    Add(i64),
    Flip,
    /// The second number if the value is the first, else the third.
    Test(i64, i64, i64),
}

impl Change {
    fn value(self, before: i64) -> i64 {
        match self {
            Self::Add(step) => before.saturating_add(step),
            Self::Flip => before ^ 1,
            Self::Test(special, then, _) if before == special => then,
            Self::Test(_, _, otherwise) => otherwise,
        }
    }

    fn rule(self, before: Expr, is_truth: bool) -> Expr {
        match self {
            Self::Add(step) => before.op(Op::Add, step),
            Self::Flip if is_truth => before.negated(),
            Self::Flip => before.op(Op::Xor, 1),
            Self::Test(special, then, otherwise) => before.op(Op::Equal, special).choose(then.into(), otherwise.into()),
        }
    }
}

struct Scheme<'a> {
    series: &'a Series,
    divisor: i64,
    modulus: i64,
    /// Numbers up to this are listed, since looking back from them would leave the series or not go down.
    base: i64,
    end: i64,
}

pub(super) fn fit(series: &Series, seen: usize) -> Option<(Expr, u32)> {
    let schemes = DIVISORS.iter().flat_map(|&(divisor, moduli)| moduli.iter().map(move |&modulus| (divisor, modulus)));
    let usable = schemes.filter(|&(_, modulus)| (0..=3).contains(&series.first) && seen as i64 >= 8 * modulus);
    let end = series.first + seen as i64;
    let fits =
        usable.filter_map(|(divisor, modulus)| Scheme { series, divisor, modulus, base: series.first, end }.fit());
    fits.min_by_key(|(_, cost)| *cost)
}

impl Scheme<'_> {
    fn at(&self, n: i64) -> i64 {
        self.series.values[(n - self.series.first) as usize]
    }

    fn predict(&self, form: Form, n: i64) -> Option<i64> {
        match form {
            Form::Linear { slope, base } => Some(slope * (n / self.modulus) + base),
            Form::Back { shift, change } => {
                let back = n / self.divisor + shift;
                (self.series.first..n).contains(&back).then(|| change.value(self.at(back)))
            }
        }
    }

    /// The simplest form for a residue, with the numbers where it fails.
    fn form(&self, residue: i64) -> Option<(Form, Vec<i64>)> {
        let class = || (self.base + 1..self.end).rev().filter(move |n| n % self.modulus == residue);
        let last = class().next()?;
        let slope = self.at(last) - self.at(last - self.modulus);
        let is_modest = (0..=2 * self.modulus).contains(&slope) && self.at(last) <= 2 * last + 1000;
        let linear = is_modest.then(|| Form::Linear { slope, base: self.at(last) - slope * (last / self.modulus) });
        let mut changes = vec![Change::Add(0), Change::Flip];
        if !self.series.is_truth {
            changes.extend([1, 2, -1].map(Change::Add));
            let tests = itertools::iproduct!(0..3, 0..4, 0..4).filter(|(_, then, otherwise)| then != otherwise);
            changes.extend(tests.map(|(special, then, otherwise)| Change::Test(special, then, otherwise)));
        }
        let back = itertools::iproduct!(changes, [0, 1, -1]).map(|(change, shift)| Form::Back { shift, change });
        let with_failures = linear.into_iter().chain(back).filter_map(|form| {
            let failures =
                class().filter(|&n| self.predict(form, n) != Some(self.at(n))).take(MOST_EXCEPTIONS + 1).collect_vec();
            (failures.len() <= MOST_EXCEPTIONS && failures.iter().all(|&n| n <= 20.min(self.end / 3)))
                .then_some((form, failures))
        });
        with_failures.min_by_key(|(_, failures)| failures.len())
    }

    fn fit(&self) -> Option<(Expr, u32)> {
        let (forms, failures): (Vec<Form>, Vec<Vec<i64>>) =
            (0..self.modulus).map(|residue| self.form(residue)).collect::<Option<_>>()?;
        let exceptions = failures.into_iter().flatten().sorted().map(|n| (n, self.at(n))).collect_vec();
        if exceptions.len() > MOST_EXCEPTIONS || !forms.iter().any(|form| matches!(form, Form::Back { .. })) {
            return None;
        }
        let is_truth = self.series.is_truth;
        let result = |form| match form {
            Form::Linear { slope: 0, base } => Expr::constant(base, is_truth),
            Form::Linear { slope, base } => argument().op(Op::Div, self.modulus).op(Op::Mul, slope).op(Op::Add, base),
            Form::Back { shift, change } => {
                change.rule(Node::Recur(argument().op(Op::Div, self.divisor).op(Op::Add, shift)).into(), is_truth)
            }
        };
        // A truth value's chain must start with a constant, from which its type is read.
        let branch = |test: Expr, then, otherwise| Expr::from(Node::If(test, then, otherwise));
        let kinds = forms.iter().copied().fold(Vec::new(), |mut kinds, form| {
            kinds.extend((!kinds.contains(&form)).then_some(form));
            kinds
        });
        let body = kinds[1..].iter().fold(result(kinds[0]), |rest, &kind| {
            let residues = forms.iter().positions(|&form| form == kind).map(|residue| residue as i64).collect();
            branch(argument().op(Op::Mod, self.modulus).among(residues), result(kind), rest)
        });
        let body = with_exceptions(body, &exceptions, is_truth);
        let body = branch(argument().op(Op::AtMost, self.base), Expr::constant(self.at(self.base), is_truth), body);
        Some((body, (8 + 3 * kinds.len() + 2 * exceptions.len()) as u32 + self.modulus.ilog2()))
    }
}
