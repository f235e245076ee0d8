//! The cheapest decision list that is right on every row: a beam search, guided by description length.
//!
//! There are too many lists to try, and the branch that settles most rows is often a coincidence. So a draft is ranked by
//! its cost plus that of listing the rows it still gets wrong, and several drafts are kept.

use grundy_formula::{Expr, Node};
use grundy_model::{Budget, Result};
use hashbrown::{HashMap, HashSet};
use itertools::Itertools;

use super::bits::{Bits, ROWS};
use super::parts::{Leaf, Parts};

const MOST_BRANCHES: usize = 5;
const BEAM: usize = 6;
/// How many of the best unfinished lists are tried with every last leaf.
const FINISHED_A_ROUND: usize = 60;
/// The cheapest tests are tried with every leaf; the others only with the most promising.
const CHEAP_TESTS: usize = 160;
const PROMISING_LEAVES: usize = 16;
const LEAVES_FOR_ALL_TESTS: usize = 3;
/// A branch that settles fewer rows is a coincidence, unless its test is plain.
const FEWEST_ROWS: u32 = 5;
/// What one unit of cost is worth.
const BITS_A_UNIT: f64 = 3.0;

/// A decision list that does not yet cover `rest`.
#[derive(Clone)]
struct Draft {
    /// Indices of a test and a leaf.
    branches: Vec<(usize, usize)>,
    cost: u32,
    rest: Bits,
    /// The cost, with an estimate of what the rest will take.
    outlook: f64,
}

struct Search<'a> {
    parts: &'a Parts,
    /// For each 64 leaves and each row, which of them are right.
    blocks: Vec<[u64; ROWS]>,
    ceiling: u32,
    best: Option<(Expr, u32)>,
}

/// The rule and its cost, which is at most `ceiling`.
pub fn fit(parts: &Parts, ceiling: u32, budget: &Budget) -> Result<Option<(Expr, u32)>> {
    let blocks = parts.leaves.chunks(64).map(|leaves| Bits::transposed(leaves.iter().map(|leaf| leaf.right))).collect();
    let mut search = Search { parts, blocks, ceiling, best: None };
    let mut beam = vec![Draft { branches: Vec::new(), cost: 0, rest: parts.all, outlook: 0.0 }];
    search.finish(&beam[0]);
    for _ in 0..MOST_BRANCHES {
        let mut drafts = Vec::new();
        for draft in &beam {
            budget.check()?;
            drafts.extend(search.extensions(draft));
        }
        drafts.sort_by(|a, b| a.outlook.total_cmp(&b.outlook));
        let mut seen = HashSet::new();
        drafts.retain(|draft| seen.insert(draft.rest));
        drafts.iter().take(FINISHED_A_ROUND).for_each(|draft| search.finish(draft));
        // A further branch costs at least 3.
        beam = drafts.into_iter().filter(|draft| draft.cost + 3 <= search.ceiling).take(BEAM).collect();
    }
    Ok(search.best)
}

fn is_constant(leaf: &Leaf) -> bool {
    matches!(leaf.expr.node(), Node::Int(_) | Node::Bool(_))
}

/// The leaf's cost, plus that of listing the rows it gets wrong.
fn outlook(leaf: &Leaf, rows: Bits, count: u32) -> f64 {
    let wrong = f64::from((rows & !leaf.right).count());
    let listing =
        if wrong == 0.0 { 0.0 } else { 2.0 + wrong * ((f64::from(count) / wrong).log2() + 1.5) / BITS_A_UNIT };
    f64::from(leaf.cost) + listing
}

impl Search<'_> {
    /// The cheapest leaf that is right on all of `rows`, if they are enough to bear it out.
    fn cover(&self, rows: Bits, most: u32) -> Option<usize> {
        let rows = rows.rows().collect_vec();
        let most = most.min((rows.len() * 2 / 3).max(3) as u32);
        let affordable = self.parts.leaves.partition_point(|leaf| leaf.cost <= most);
        let found = self.blocks[..affordable.div_ceil(64)].iter().enumerate().find_map(|(index, block)| {
            let survivors = rows.chunks(8).try_fold(u64::MAX, |survivors, rows| {
                Some(rows.iter().fold(survivors, |survivors, &row| survivors & block[row])).filter(|&left| left != 0)
            });
            Some(64 * index + survivors?.trailing_zeros() as usize)
        });
        found.filter(|&leaf| leaf < affordable)
    }

    fn finish(&mut self, draft: &Draft) {
        let Some(last) = self.ceiling.checked_sub(draft.cost).and_then(|most| self.cover(draft.rest, most)) else {
            return;
        };
        let Parts { tests, leaves, .. } = self.parts;
        let rule = draft.branches.iter().rev().fold(leaves[last].expr.clone(), |rest, &(test, leaf)| {
            tests[test].expr.choose(leaves[leaf].expr.clone(), rest)
        });
        let cost = draft.cost + leaves[last].cost;
        self.best = Some((rule, cost));
        self.ceiling = cost.saturating_sub(1);
    }

    /// The draft with one more branch, in the ways worth trying.
    fn extensions(&mut self, draft: &Draft) -> Vec<Draft> {
        let Parts { tests, leaves, .. } = self.parts;
        let Some(room) = self.ceiling.checked_sub(draft.cost + 1).filter(|&room| room >= 2) else { return Vec::new() };
        let count = draft.rest.count();
        let ranked =
            leaves.iter().take_while(|leaf| leaf.cost <= room).map(|leaf| outlook(leaf, draft.rest, count)).enumerate();
        let promising =
            ranked.k_smallest_by(PROMISING_LEAVES, |a, b| a.1.total_cmp(&b.1)).map(|(leaf, _)| leaf).collect_vec();
        let constants = leaves.iter().take(200).positions(is_constant).collect_vec();
        let usable = |test: usize| {
            let settled = (tests[test].holds & draft.rest).count();
            (settled < count && settled >= if tests[test].is_plain { 1 } else { FEWEST_ROWS }).then_some(settled)
        };

        let affordable = tests.partition_point(|test| test.cost <= room);
        let mut branches = Vec::new();
        for test in (0..affordable.min(CHEAP_TESTS)).filter(|&test| usable(test).is_some()) {
            branches
                .extend(self.cover(tests[test].holds & draft.rest, room - tests[test].cost).map(|leaf| (test, leaf)));
        }
        let eager = branches.len();
        for &leaf in constants.iter().chain(promising.iter().take(LEAVES_FOR_ALL_TESTS)).unique() {
            let wrong = draft.rest & !leaves[leaf].right;
            let mut by_cost: HashMap<u32, Vec<(u32, usize)>> = HashMap::new();
            for test in (0..affordable).filter(|&test| !tests[test].holds.meets(&wrong)) {
                by_cost
                    .entry(tests[test].cost)
                    .or_default()
                    .extend(usable(test).map(|settled| (u32::MAX - settled, test)));
            }
            let widest = by_cost.into_values().flat_map(|found| found.into_iter().k_smallest(4));
            branches.extend(widest.map(|(_, test)| (test, leaf)).sorted());
        }

        let mut drafts = Vec::new();
        for (index, (test, leaf)) in branches.into_iter().enumerate() {
            let (rest, cost) = (draft.rest & !tests[test].holds, draft.cost + 1 + tests[test].cost + leaves[leaf].cost);
            let left = rest.count();
            let ahead = promising
                .iter()
                .chain(&constants)
                .map(|&leaf| outlook(&leaves[leaf], rest, left))
                .fold(f64::MAX, f64::min);
            let longer = Draft {
                branches: [&draft.branches[..], &[(test, leaf)]].concat(),
                cost,
                rest,
                outlook: f64::from(cost) + ahead,
            };
            if index < eager && !is_constant(&leaves[leaf]) {
                self.finish(&longer);
            }
            drafts.push(longer);
        }
        drafts
    }
}
