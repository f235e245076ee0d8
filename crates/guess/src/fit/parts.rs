//! The tests and the results that a decision list is put together from.
//!
//! Each is reduced to the set of rows where it holds or is right, so that the search for a list needs only bit operations.

use grundy_formula::{Expr, Node, Op, Var};
use grundy_model::{Budget, Result};
use hashbrown::HashSet;
use itertools::{Itertools, iproduct};

use super::bits::Bits;
use super::grammar::{BINARY, Feature, TANGLE_COST, Unary};

/// A costlier test is kept only if it says much about the target by itself.
const COSTLIEST_FREE_TEST: u32 = 6;
const CONJOINED_TESTS: usize = 70;

#[derive(Clone, Debug)]
pub struct Test {
    pub expr: Expr,
    pub cost: u32,
    pub holds: Bits,
    /// Whether it only compares the position's own numbers with small constants, as an exception does.
    pub is_plain: bool,
}

/// What a branch may give, and the rows where that is right.
#[derive(Clone, Debug)]
pub struct Leaf {
    pub expr: Expr,
    pub cost: u32,
    pub right: Bits,
}

/// Both lists are in order of cost. Each test comes with its denial.
pub struct Parts {
    pub tests: Vec<Test>,
    pub leaves: Vec<Leaf>,
    pub all: Bits,
}

impl Parts {
    pub fn new(
        features: &[Feature],
        target: &[i64],
        is_truth: bool,
        most_pairs: usize,
        budget: &Budget,
    ) -> Result<Self> {
        let all = Bits::of(target, |_| true);
        let lost = is_truth.then(|| Bits::of(target, |value| value != 0));
        let mut collector = TestCollector { all, lost, tests: Vec::new() };
        collector.compare_with_constants(features);
        collector.compare_in_pairs(features, if is_truth { most_pairs } else { most_pairs / 16 }, budget)?;
        let tests = collector.finish();

        let constants =
            target.iter().copied().counts().into_iter().sorted_by_key(|&(value, count)| (usize::MAX - count, value));
        let constants = constants.take(6).map(|(value, _)| Leaf {
            expr: Expr::constant(value, is_truth),
            cost: u32::from(value > 2) * (1 + value.unsigned_abs().max(1).ilog2()),
            right: Bits::of(target, |found| found == value),
        });
        let mut leaves = constants.collect_vec();
        if let Some(lost) = lost {
            let right = |test: &Test| !(test.holds & !lost) & !(!test.holds & lost) & all;
            leaves.extend(tests.iter().map(|test| Leaf {
                expr: test.expr.clone(),
                cost: test.cost,
                right: right(test),
            }));
        } else {
            let further = one_step_further(features, target, budget)?;
            leaves.extend(features.iter().chain(&further).map(|feature| Leaf {
                expr: feature.expr.clone(),
                cost: feature.cost,
                right: Bits::of_pairs(&feature.values, target, |a, b| a == b),
            }));
        }
        leaves.sort_by_key(|leaf| leaf.cost);
        Ok(Self { tests, leaves, all })
    }
}

struct TestCollector {
    all: Bits,
    lost: Option<Bits>,
    tests: Vec<Test>,
}

impl TestCollector {
    fn add(&mut self, holds: Bits, cost: u32, is_plain: bool, expr: impl FnOnce() -> Expr) {
        if !holds.is_empty() && holds != self.all && (cost <= COSTLIEST_FREE_TEST || self.is_telling(holds)) {
            self.tests.push(Test { expr: expr(), cost, holds, is_plain });
        }
    }

    /// Whether the test nearly gives the target, or settles a good many rows.
    fn is_telling(&self, holds: Bits) -> bool {
        let Some(lost) = self.lost else { return false };
        let won = self.all & !lost;
        let [lost_in, won_in, lost_out, won_out] =
            [holds & lost, holds & won, !holds & lost, !holds & won].map(Bits::count);
        let (lost, won) = (lost_in + lost_out, won_in + won_out);
        let settles = |lost_here: u32, won_here: u32| {
            won_here == 0 && lost_here * 4 >= lost || lost_here == 0 && won_here * 4 >= won
        };
        (lost_in * won).abs_diff(won_in * lost) * 2 >= lost * won
            || settles(lost_in, won_in)
            || settles(lost_out, won_out)
    }

    fn compare_with_constants(&mut self, features: &[Feature]) {
        for Feature { expr, cost, range, values } in features {
            if expr.is_truth() {
                self.add(Bits::of(values, |value| value != 0), *cost, false, || expr.clone());
                continue;
            }
            let is_plain = matches!(expr.node(), Node::Var(Var::Number(_)));
            let is_residue = range.low == 0 && range.high < 12;
            let largest = if is_residue {
                range.high as i64
            } else if is_plain {
                8
            } else if *cost <= 3 {
                3
            } else {
                1
            };
            for constant in 0..=largest {
                let cost = cost + 1 + u32::from(constant > 1) + u32::from(constant > 4);
                self.add(Bits::of(values, |value| value == constant), cost, is_plain, || expr.op(Op::Equal, constant));
                self.add(Bits::of(values, |value| value <= constant), cost, is_plain, || expr.op(Op::AtMost, constant));
            }
            if is_residue && *cost <= 4 {
                for (a, b) in (0..=largest).tuple_combinations() {
                    self.add(Bits::of(values, |value| value == a || value == b), cost + 3, false, || {
                        expr.among(vec![a, b])
                    });
                }
            }
        }
    }

    fn compare_in_pairs(&mut self, features: &[Feature], most: usize, budget: &Budget) -> Result<()> {
        let level =
            |cost| &features[features.partition_point(|f| f.cost < cost)..features.partition_point(|f| f.cost <= cost)];
        let costs = (2..=10_u32).flat_map(|total| (1..=total / 2).rev().map(move |low| (low, total - low)));
        let pairs = costs.flat_map(|(low, high)| {
            iproduct!(level(high).iter().enumerate(), level(low).iter().enumerate())
                .filter(move |((j, _), (i, _))| low < high || i < j)
        });
        for ((_, b), (_, a)) in pairs.take(most) {
            budget.check()?;
            let tangled = a.only_variable().is_some_and(|var| b.only_variable() == Some(var));
            let cost = a.cost + b.cost + 1 + if tangled { TANGLE_COST + 2 } else { 0 };
            let at_most = Bits::of_pairs(&a.values, &b.values, |a, b| a <= b);
            let at_least = Bits::of_pairs(&a.values, &b.values, |a, b| a >= b);
            self.add(at_most & at_least, cost, false, || a.expr.op(Op::Equal, &b.expr));
            if !a.expr.is_truth() && !b.expr.is_truth() {
                self.add(at_most, cost, false, || a.expr.op(Op::AtMost, &b.expr));
                self.add(at_least, cost, false, || b.expr.op(Op::AtMost, &a.expr));
            }
        }
        Ok(())
    }

    /// Adds conjunctions of the cheapest tests and the denial of each, and drops repeats.
    fn finish(mut self) -> Vec<Test> {
        let cheapest = self.distinct().into_iter().take(CONJOINED_TESTS).collect_vec();
        for (a, b) in cheapest.iter().tuple_combinations() {
            let (holds, is_plain) = (a.holds & b.holds, a.is_plain && b.is_plain);
            if !holds.is_empty() {
                self.tests.push(Test { expr: a.expr.op(Op::Both, &b.expr), cost: a.cost + b.cost, holds, is_plain });
            }
        }
        self.distinct()
    }

    fn distinct(&mut self) -> Vec<Test> {
        self.tests.sort_by_key(|test| test.cost);
        let mut seen = HashSet::new();
        let mut distinct = Vec::new();
        for test in &self.tests {
            let denied = self.all & !test.holds;
            if seen.insert(test.holds) && seen.insert(denied) {
                distinct.extend([test.clone(), Test { expr: test.expr.negated(), holds: denied, ..*test }]);
            }
        }
        distinct
    }
}

/// The features one operation beyond the pool that mostly match the target. Most fail within a few rows.
fn one_step_further(features: &[Feature], target: &[i64], budget: &Budget) -> Result<Vec<Feature>> {
    // Rows of different values tell the most.
    let repeats = target.iter().scan(hashbrown::HashMap::new(), |counts, value| {
        Some(*counts.entry(value).and_modify(|count| *count += 1).or_insert(0))
    });
    let rows = repeats.enumerate().sorted_by_key(|&(_, repeats)| repeats).map(|(row, _)| row).take(32).collect_vec();
    let matches = |value: &dyn Fn(usize) -> Option<i64>| {
        let mut misses = rows.iter().enumerate().filter(|&(_, &row)| value(row) != Some(target[row])).enumerate();
        misses.all(|(earlier, (tried, _))| earlier < 2 + tried / 6)
    };
    let cheapest = features.iter().take_while(|feature| feature.cost <= 2).take(12).collect_vec();
    let mut further = Vec::new();
    for feature in features.iter().filter(|feature| !feature.expr.is_truth()) {
        budget.check()?;
        for (step, cost) in Unary::all() {
            if step.suits(feature) && matches(&|row| step.value(feature.values[row])) {
                further.extend(feature.stepped(step, feature.cost + cost));
            }
        }
        for ((op, cost), other) in iproduct!(&BINARY[..8], &cheapest) {
            if matches(&|row| op.value(feature.values[row], other.values[row])) {
                let tangled = other.only_variable().is_some_and(|var| feature.only_variable() == Some(var));
                let cost = feature.cost + other.cost + cost + if tangled { TANGLE_COST } else { 0 };
                further.extend(feature.joined(*op, other, cost));
            }
        }
        if further.len() > 2000 {
            break;
        }
    }
    Ok(further)
}
