//! The features that the grammar starts from: a position's numbers, and folds over its lists.
//!
//! Enumeration reaches only short expressions. So the longer ones that games are known to turn on are given here, at a
//! cost below their length.

use std::sync::Arc;

use grundy_formula::{Case, Expr, Field, Fold, Helper, List, Node, Op, Range, Ranges, Schema, Var};
use grundy_model::{Budget, Result};
use hashbrown::HashSet;
use itertools::{Itertools, iproduct};

use super::grammar::{Feature, Pool, column};
use crate::data::Survey;

/// Functions that were learned from series of the game's own positions, and so are cheap to use.
#[derive(Default)]
pub struct Learned {
    /// Bodies of functions of one number of a pair.
    pub of_number: Vec<Expr>,
    /// Bodies of functions of one item, or of one index.
    pub of_item: Vec<Expr>,
    pub of_index: Vec<Expr>,
    /// Numbers that the rules use.
    pub landmarks: Vec<i64>,
}

const LEARNED_COST: u32 = 3;
const MOST_MARKS: usize = 4;
const MOST_LANDMARKS: usize = 3;

/// The folds of a list's own items, with their costs. Only the first two also take a function of each item.
const FOLDS: [(Fold, u32); 19] = [
    (Fold::Xor, 1),
    (Fold::Sum, 1),
    (Fold::Length, 0),
    (Fold::Max, 1),
    (Fold::Min, 1),
    (Fold::First, 1),
    (Fold::Last, 1),
    (Fold::CountOfMin, 2),
    (Fold::CountOfMax, 2),
    (Fold::PlaceOfMin, 2),
    (Fold::PlaceOfMax, 2),
    (Fold::Gcd, 2),
    (Fold::Distinct, 2),
    (Fold::Inversions, 2),
    (Fold::IsPalindrome, 3),
    (Fold::Columns(3), 3),
    (Fold::Columns(4), 3),
    (Fold::Columns(5), 3),
    (Fold::Columns(6), 3),
];

/// How two players share out a list.
const SCORING_FOLDS: [Fold; 2] = [Fold::InTurn, Fold::Halves];

/// `most_bodies` bounds how many functions of each item are tried on the plainest list.
pub fn atoms(
    survey: &Survey,
    cases: &[&Case],
    learned: &Learned,
    most_bodies: usize,
    budget: &Budget,
) -> Result<Vec<Feature>> {
    let schema = &survey.schema;
    let feature = |(expr, cost): (Expr, u32)| {
        let values = column(cases.iter().map(|case| expr.value(case)))?;
        Some(Feature { range: schema.ranges().of(&expr)?, expr, cost, values })
    };
    let marks = survey.profile.as_ref().and_then(|profile| profile.alphabet.as_deref()).unwrap_or_default();
    let on = |function: &Expr, place| function.called_on(&Var::Number(place).into());
    let alone = iproduct!(&learned.of_number, 0..2).map(|(function, place)| (on(function, place), LEARNED_COST));
    let sums = iproduct!(&learned.of_number, &learned.of_number).filter(|(f, _)| !f.is_truth());
    let whole = alone.chain(sums.map(|(f, g)| (on(f, 0).op(Op::Xor, on(g, 1)), 2 * LEARNED_COST)));
    let mut atoms = of_numbers(schema)
        .into_iter()
        .chain(at_landmarks(schema, &learned.landmarks))
        .chain(of_text(schema, marks))
        .chain(whole)
        .filter_map(feature)
        .collect_vec();
    let (mut seen, is_scoring) = (HashSet::new(), survey.observations.iter().any(|seen| seen.score.is_some()));
    for (list, cost) in lists(schema, marks) {
        let rows = cases.iter().map(|case| list.items(&case.items)).collect_vec();
        if seen.insert(rows.clone()) {
            let most_bodies = (most_bodies >> (2 * cost)).max(if cost < 4 { 6 } else { 2 });
            let folds = SCORING_FOLDS.into_iter().filter(|_| is_scoring);
            atoms.extend(
                folds.filter_map(|fold| feature((Node::Fold(fold, list.clone(), Var::Item.into()).into(), cost + 3))),
            );
            ListRows { schema, cases, list, rows }.add_folds(cost, learned, most_bodies, &mut atoms, budget)?;
        }
    }
    if matches!(schema.sequence(), Some(Field::List | Field::Set)) {
        let fold = |fold| Expr::from(Node::Fold(fold, List::Items, Var::Item.into()));
        atoms.extend(feature((fold(Fold::Max).op(Op::Div, fold(Fold::Gcd)), 3)));
        atoms.extend(feature((fold(Fold::Sum).op(Op::Sub, fold(Fold::Max)), 3)));
    }
    if schema.sequence() == Some(Field::Tree) {
        atoms.extend(feature((Node::Fold(Fold::Diameter, List::Items, Var::Item.into()).into(), 2)));
        atoms.extend(feature((Node::Fold(Fold::Mex, List::Branches(Fold::Mex, 0), Var::Item.into()).into(), 3)));
    }
    if let [one, other] = *marks {
        atoms.extend(contrasts(&atoms, one, other));
    }
    Ok(atoms)
}

/// Compares each fold over one mark with the same fold over the other, as two players' stocks of moves are compared.
fn contrasts(atoms: &[Feature], one: i64, other: i64) -> Vec<Feature> {
    let over = |list: List| {
        atoms.iter().filter_map(move |atom| match atom.expr.node() {
            Node::Fold(fold, found, body) if *found == list && atom.cost <= 5 && !fold.is_truth() => {
                Some(((fold, body), atom))
            }
            _ => None,
        })
    };
    let mut contrasts = Vec::new();
    for list in [List::RunsOf, List::PlacesOf] {
        let others = over(list(other)).collect_vec();
        for ((_, a), (_, b)) in iproduct!(over(list(one)), &others).filter(|((a, _), (b, _))| a == b) {
            let joins = [(a, Op::AtMost, *b), (*b, Op::AtMost, a), (a, Op::Equal, *b), (a, Op::Min, *b)];
            contrasts.extend(joins.into_iter().filter_map(|(a, op, b)| a.joined(op, b, a.cost + 2)));
        }
    }
    contrasts
}

fn numbers(schema: &Schema) -> Vec<Expr> {
    (0..schema.number_count()).map(|place| Var::Number(place).into()).collect()
}

/// The numbers, and the combinations of two that games are known to turn on, for less than the grammar asks.
fn of_numbers(schema: &Schema) -> Vec<(Expr, u32)> {
    let numbers = numbers(schema);
    let mut atoms = numbers.iter().map(|number| (number.clone(), 1)).collect_vec();
    if let [only] = &numbers[..] {
        atoms.extend((3..=6).filter(|_| schema.is_number()).map(|k| (only.op(Op::Descent, k).op(Op::Div, k), 8)));
    }
    for (a, b) in numbers.iter().tuple_combinations() {
        atoms.extend([Op::Add, Op::Min, Op::Max, Op::Gap].map(|op| (a.op(op, b), 2)));
        for (a, b) in [(a, b), (b, a)] {
            atoms.push((a.op(Op::Mod, b.op(Op::Add, 1)), 3));
            let divisors = [b.clone(), b.op(Op::Add, 1)].into_iter().filter(|_| schema.is_pair());
            atoms.extend(divisors.map(|divisor| (a.op(Op::Descent, &divisor).op(Op::Div, divisor), 7)));
        }
        if schema.is_pair() {
            let gap = a.op(Op::Gap, b);
            atoms.push((a.op(Op::Max, b).op(Op::Div, a.op(Op::Min, b)), 4));
            atoms.push((gap.op(Op::Mul, a.op(Op::Add, b)).op(Op::Div, a.op(Op::Mul, b)), 9));
            atoms.push((a.op(Op::Max, b).op(Op::AtMost, a.op(Op::Min, b).apply(Helper::GOLDEN)), 6));
            // Boards count from 1, and bit patterns from 0.
            atoms.extend([Op::Xor, Op::Or, Op::And].map(|op| (a.op(Op::Sub, 1).op(op, b.op(Op::Sub, 1)), 4)));
            // The Beatty sequences whose two halves differ by k, 2k, 3k and so on.
            atoms
                .extend((2..=5).map(|k| (gap.op(Op::Div, k).apply(Helper::Beatty { add: 2 - k, root: k * k + 4 }), 4)));
        }
    }
    atoms
}

/// How far a number is from a goal in the rules, or how often it goes into one.
fn at_landmarks(schema: &Schema, landmarks: &[i64]) -> Vec<(Expr, u32)> {
    let of = |(&landmark, number): (&i64, Expr)| {
        let [goal, below] = [landmark, landmark - 1].map(Expr::from);
        [goal.op(Op::Sub, &number), goal.op(Op::Div, &number), below.op(Op::Div, &number)].map(|atom| (atom, 3))
    };
    iproduct!(landmarks.iter().take(MOST_LANDMARKS), numbers(schema)).flat_map(of).collect()
}

fn of_text(schema: &Schema, marks: &[i64]) -> Vec<(Expr, u32)> {
    if schema.sequence() != Some(Field::Text) {
        return Vec::new();
    }
    let fold = |fold| Expr::from(Node::Fold(fold, List::Codes, Var::Item.into()));
    let (first, last) = (fold(Fold::First), fold(Fold::Last));
    let mut atoms = vec![
        (fold(Fold::Length), 1),
        (fold(Fold::Distinct), 3),
        (fold(Fold::IsPalindrome), 3),
        (first.op(Op::Equal, &last), 3),
    ];
    for (end, &mark) in iproduct!([first, last], marks.iter().take(MOST_MARKS)) {
        atoms.push((end.op(Op::Equal, Node::Char(mark as u8)), 3));
    }
    atoms
}

/// Every list to fold over, with its cost, cheapest first.
fn lists(schema: &Schema, marks: &[i64]) -> Vec<(List, u32)> {
    let mut lists = match schema.sequence() {
        Some(Field::Text) if schema.strings.is_some() => vec![(List::Lengths, 0)],
        Some(Field::Text) if marks.iter().all(|&mark| (mark as u8).is_ascii_digit()) => vec![(List::Digits, 1)],
        Some(Field::Text) => Vec::new(),
        Some(Field::Tree) => {
            let worths = [Fold::Xor, Fold::Max, Fold::Sum, Fold::Min].map(|fold| (List::Branches(fold, 1), 1));
            return [(List::Items, 0)].into_iter().chain(worths).collect();
        }
        Some(_) => vec![(List::Items, 0)],
        None if schema.lists_numbers() => vec![(List::Items, 1)],
        None => return Vec::new(),
    };
    if marks.len() <= MOST_MARKS {
        lists.extend(marks.iter().flat_map(|&mark| [(List::RunsOf(mark), 1), (List::PlacesOf(mark), 1)]));
    }
    lists.push((List::Runs, if marks.is_empty() { 3 } else { 1 }));
    type Wrap = fn(Arc<List>) -> List;
    let stages: [&[Wrap]; 4] = [
        &[List::Sorted],
        &[|list| List::Gaps(list, 0), |list| List::Gaps(list, -1)],
        &[List::Reversed],
        &[|list| List::Alternate(list, 0), |list| List::Alternate(list, 1)],
    ];
    for stage in stages {
        let longer = iproduct!(&lists, stage).map(|((list, cost), wrap)| (wrap(Arc::new(list.clone())), cost + 1));
        lists.extend(longer.filter(|(_, cost)| *cost <= 4).collect_vec());
    }
    lists.extend((schema.sequence() == Some(Field::Text)).then_some((List::Echoes(2), 2)));
    lists.into_iter().sorted_by_key(|(_, cost)| *cost).collect()
}

/// One list of each case.
struct ListRows<'a> {
    schema: &'a Schema,
    cases: &'a [&'a Case],
    list: List,
    rows: Vec<Vec<i64>>,
}

impl ListRows<'_> {
    fn add_folds(
        &self,
        list_cost: u32,
        learned: &Learned,
        most_bodies: usize,
        atoms: &mut Vec<Feature>,
        budget: &Budget,
    ) -> Result<()> {
        let (x, i) = (Expr::from(Var::Item), Expr::from(Var::Index));
        let mut seeds = vec![(x.clone(), 1), (i.clone(), 2)];
        if self.schema.sequence().is_some() {
            seeds.extend(numbers(self.schema).into_iter().flat_map(|k| [(x.op(Op::Mod, k.op(Op::Add, 1)), 2), (k, 1)]));
        }
        let is_places = matches!(self.list, List::PlacesOf(_));
        let of_item = if is_places { &learned.of_index } else { &learned.of_item };
        // A probe of n equal marks has one echo, which is shorter by its distance.
        let size = if let List::Echoes(distance) = self.list { x.op(Op::Add, distance as i64) } else { x.clone() };
        seeds.extend(of_item.iter().map(|function| (function.called_on(&size), LEARNED_COST)));
        seeds.extend((1..=2).map(|shift| (x.op(Op::Mod, i.op(Op::Add, shift)), 4)));
        seeds.extend(learned.of_index.iter().map(|function| (x.op(Op::Mul, function.called_on(&i)), 1 + LEARNED_COST)));
        // An odd heap counts as one token at its index.
        let weights = [i.clone(), i.op(Op::Add, 1)]
            .into_iter()
            .chain(learned.of_index.iter().map(|function| function.called_on(&i)));
        seeds.extend(weights.map(|weight| (x.op(Op::Mod, 2).op(Op::Mul, weight), 3)));
        seeds.extend((1..=3).map(|least| (x.op(Op::Sub, least).op(Op::Max, 0), 3)));
        let Some(items) = self.body(x.clone(), 1) else { return Ok(()) };
        atoms.extend(FOLDS.iter().filter_map(|&(fold, cost)| self.folded(fold, &items, list_cost + cost)));

        let seeds = seeds.into_iter().filter_map(|(expr, cost)| self.body(expr, cost)).collect();
        let bodies = Pool::grown(seeds, most_bodies, budget)?;
        for (body, &(fold, cost)) in iproduct!(bodies.iter().filter(|body| body.expr != x), &FOLDS[..2]) {
            atoms.extend(self.folded(fold, body, list_cost + cost));
        }
        for body in bodies.iter().filter(|body| body.cost <= 2 && list_cost <= 1) {
            let tests = iproduct!([Op::Equal, Op::AtMost], 0..=2)
                .filter_map(|(op, constant)| self.body(body.expr.op(op, constant), body.cost + 1));
            for test in tests.flat_map(|test| self.body(test.expr.negated(), test.cost).into_iter().chain([test])) {
                atoms.extend(
                    [(Fold::Sum, 1), (Fold::Leading, 2)]
                        .iter()
                        .filter_map(|&(fold, cost)| self.folded(fold, &test, list_cost + cost)),
                );
            }
        }
        Ok(())
    }

    /// A function of each item, with its values on the items of all the rows in turn.
    fn body(&self, expr: Expr, cost: u32) -> Option<Feature> {
        let ranges = self.schema.ranges();
        let range: Range = Ranges { item: self.list.range(ranges.input), ..ranges }.of(&expr)?;
        let places = self
            .cases
            .iter()
            .zip(&self.rows)
            .flat_map(|(case, row)| (0..).zip(row).map(move |(index, &item)| (case, item, index)));
        let values = places.map(|(case, item, index)| expr.value_on_item(case, item, index)).collect::<Option<_>>()?;
        Some(Feature { expr, cost, range, values })
    }

    fn folded(&self, fold: Fold, body: &Feature, cost: u32) -> Option<Feature> {
        let mut rest = &body.values[..];
        let values = column(self.rows.iter().map(|row| fold.value(rest.split_off(..row.len())?)))?;
        let expr = Node::Fold(fold, self.list.clone(), body.expr.clone()).into();
        Some(Feature { expr, cost: cost + body.cost, range: fold.range(body.range)?, values })
    }
}
