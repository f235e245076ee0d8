//! Holds the Python and the C++ to the evaluator, for every kind of node, up to 10^18 and below 0.

use std::process::{Command, Stdio};
use std::sync::Arc;

use grundy_model::Rng;
use itertools::iproduct;
use serde_json::{Value, json};

use super::library::{Language, functions_in};
use super::{sentence, source};
use crate::{About, Case, Expr, Field, Fold, Formula, Helper, LARGEST_INPUT, List, Node, Op, Recurrence, Schema, Var};

const AWKWARD: [i64; 12] = [
    0,
    1,
    2,
    7,
    1 << 59,
    (1 << 59) - 1,
    LARGEST_INPUT,
    679_891_637_638_612_258,
    999_999_999 * 999_999_999,
    1_000_000_007 * 998_244_353,
    499_999_999_500_000_000,
    3_215_031_751,
];
const OPS: [Op; 12] =
    [Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Mod, Op::Xor, Op::And, Op::Or, Op::Min, Op::Max, Op::Gap, Op::Gcd];

fn schema(fields: &[Field], signed: bool) -> Schema {
    let mut schema = Schema::new(fields);
    schema.signed = signed;
    schema
}

fn cases(schema: &Schema, count: usize) -> Vec<Case> {
    let mut rng = Rng::seeded(5);
    let number = |rng: &mut Rng| {
        let size = [AWKWARD[rng.below(AWKWARD.len())], rng.between(0, 4), rng.between(0, LARGEST_INPUT)][rng.below(3)];
        if schema.signed && rng.below(3) == 0 { -size } else { size }
    };
    let item = |rng: &mut Rng| {
        if schema.sequence() == Some(Field::Text) { b"\"\\'1\n"[rng.below(5)].into() } else { number(rng) }
    };
    let case = |index: usize| {
        let mut numbers = [0; 4].map(|_| number(&mut rng));
        numbers[0] = AWKWARD.get(index).copied().unwrap_or(numbers[0]);
        let mut items: Vec<i64> = (0..index % 30).map(|_| item(&mut rng)).collect();
        for at in (0..items.len()).filter(|_| schema.sequence() == Some(Field::Tree)) {
            items[at] = if at == 0 { 1 } else { (items[at - 1] + 1 - items[at] % 3).max(1) };
        }
        schema.case(&schema.position(&Case { numbers, items })).unwrap()
    };
    (0..count).map(case).collect()
}

fn job(schema: &Schema, rule: &Expr, count: usize) -> Option<Value> {
    schema.ranges().of(rule).filter(|range| !range.is_wide())?;
    let about = if rule.is_truth() { About::SecondWins } else { About::Grundy };
    let (formula, cases) = (Formula { expr: rule.clone(), about, schema: schema.clone() }, cases(schema, count));
    Some(json!({
        "name": sentence(&formula, "", false),
        "about": about,
        "python": source(&formula, Language::Python),
        "cpp": source(&formula, Language::Cpp),
        "positions": cases.iter().map(|case| schema.position(case)).collect::<Vec<_>>(),
        "cpp_positions": cases.iter().map(|case| schema.flat_position(case)).collect::<Vec<_>>(),
        "expected": cases.iter().map(|case| rule.value(case)).collect::<Vec<_>>(),
    }))
}

fn run(jobs: &[Value]) {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/run_rules.py");
    let mut python = Command::new("python3").arg(script).stdin(Stdio::piped()).spawn().expect("the tests need python3");
    serde_json::to_writer(std::io::BufWriter::new(python.stdin.take().unwrap()), jobs).unwrap();
    assert!(python.wait().unwrap().success());
}

#[test]
fn arithmetic_agrees_in_all_three() {
    let (a, b, m) = (Expr::from(Var::Number(0)), Expr::from(Var::Number(1)), Expr::from(Var::Argument));
    let mut jobs = Vec::new();
    for signed in [false, true] {
        let schema = schema(&[Field::Int; 2], signed);
        let mut rules: Vec<Expr> =
            iproduct!(OPS, OPS).map(|(inner, outer)| a.op(inner, &b).op(outer, b.op(Op::Max, 0))).collect();
        rules.extend(iproduct!(OPS, OPS).map(|(inner, outer)| a.op(outer, b.op(inner, 3))));
        let reduced = |rule: &Expr| {
            if schema.ranges().of(rule).is_some_and(|range| range.is_wide()) {
                rule.op(Op::Mod, 1_000_003)
            } else {
                rule.clone()
            }
        };
        jobs.extend(rules.iter().filter_map(|rule| job(&schema, &reduced(rule), 40)));
    }
    assert!(jobs.len() > 500);

    let fraction = Recurrence::new(&[0, 1, 3], &[3], 2, 2).unwrap();
    let halving =
        m.op(Op::AtMost, 0).choose(2.into(), Expr::from(Node::Recur(m.op(Op::Div, 2))).op(Op::Add, m.op(Op::Mod, 2)));
    let (is_small, is_odd) = (a.op(Op::AtMost, 2), b.op(Op::Mod, 2).op(Op::Equal, 1));
    let mut rules = vec![
        a.apply(Helper::Beatty { add: -3, root: 29 }),
        a.op(Op::Descent, b.op(Op::Mod, 1000).op(Op::Sub, 2)),
        Node::IsTerm(Recurrence::new(&[1, 2], &[1, 1], 0, 1).unwrap(), a.clone()).into(),
        Node::CountTerms(fraction, a.clone()).into(),
        Node::Lookup(vec![4, -1, 9], a.op(Op::Mod, 3)).into(),
        halving.called_on(&a).op(Op::Xor, halving.called_on(&b.op(Op::Sub, 1))),
        is_small.choose(is_odd.negated(), a.op(Op::Mul, &b).among(vec![0, 7, 14]).negated()),
        is_small.op(Op::Both, &is_odd).op(Op::Either, is_small.op(Op::Equal, a.apply(Helper::IsSquare).negated())),
        is_odd.choose(a.clone(), 5.into()).op(Op::Add, &is_small),
    ];
    rules.extend(Helper::PLAIN.map(|helper| a.apply(helper)));
    let schema = schema(&[Field::Int; 2], true);
    jobs.extend(rules.iter().map(|rule| job(&schema, rule, 20).unwrap()));
    run(&jobs);
}

#[test]
fn folds_agree_in_all_three() {
    use Fold::*;
    let (x, i, k) = (Expr::from(Var::Item), Expr::from(Var::Index), Expr::from(Var::Number(0)));
    let fold = |fold, list: &List, body: &Expr| Expr::from(Node::Fold(fold, list.clone(), body.clone()));
    let own =
        [Length, Xor, Min, Max, First, Last, Gcd, CountOfMin, CountOfMax, PlaceOfMin, PlaceOfMax, Distinct, Leading];
    let mut on_lists: Vec<Expr> = own
        .into_iter()
        .chain([Inversions, Columns(3), IsPalindrome])
        .map(|each| fold(each, &List::Items, &x))
        .collect();
    let gaps = List::Gaps(Arc::new(List::Sorted(Arc::new(List::Items))), -1);
    let chosen = List::Alternate(Arc::new(List::Reversed(Arc::new(gaps))), 1);
    on_lists.extend([Sum, InTurn, Halves].map(|each| fold(each, &List::Items, &x).op(Op::Mod, 1_000_003)));
    on_lists.push(fold(Xor, &chosen, &x.op(Op::Sub, 1).op(Op::Mod, i.op(Op::Add, 2))));
    on_lists.push(fold(Sum, &List::RunsOf(1), &x.op(Op::AtMost, 1)));
    let on_text =
        [List::Runs, List::RunsOf(b'"'.into()), List::RunsOf(b'\''.into()), List::PlacesOf(b'\\'.into()), List::Digits];
    let mut on_text: Vec<Expr> = on_text.iter().map(|list| fold(Xor, list, &x)).collect();
    on_text.push(fold(Last, &List::Codes, &x).op(Op::Equal, Node::Char(b'\n')));

    on_text.extend([List::Echoes(2), List::Lengths].map(|list| fold(Xor, &list, &x)));
    on_lists.extend([fold(Mex, &List::Items, &x), fold(Sum, &List::Echoes(1), &x)]);
    let worths = [(Xor, 1), (Sum, 1), (Max, 1), (Min, 1), (Mex, 0)].map(|(each, add)| List::Branches(each, add));
    let mut on_trees: Vec<Expr> =
        worths.iter().flat_map(|list| [First, Xor].map(|each| fold(each, list, &x))).collect();
    on_trees.extend([Diameter, Max, Length].map(|each| fold(each, &List::Items, &x)));
    let nested = ["((1, None), 2, True)", "((2, 3), 2, False)"].map(|position| position.parse().unwrap());
    let mut nested = Schema::common_to(&nested).unwrap();
    nested.signed = true;

    let mut jobs = Vec::new();
    let mut add =
        |schema: Schema, rules: &[Expr]| jobs.extend(rules.iter().map(|rule| job(&schema, rule, 60).unwrap()));
    add(schema(&[Field::List], true), &on_lists);
    add(schema(&[Field::Text], false), &on_text);
    add(schema(&[Field::Tree], false), &on_trees);
    add(nested, &[fold(Xor, &List::Items, &x), k.op(Op::Sub, Var::Number(1))]);
    add(schema(&[Field::Set], false), &[fold(First, &List::Items, &x)]);
    add(schema(&[Field::Int; 3], false), &[fold(Xor, &List::Items, &x).op(Op::Sub, &k)]);
    add(schema(&[Field::List, Field::Int], false), &[fold(Xor, &List::Items, &x.op(Op::Mod, &k))]);
    run(&jobs);
}

#[test]
fn sentences_read_plainly() {
    let (n, number) = (Expr::from(Var::Number(0)), Schema::new(&[Field::Int]));
    let rule = n.op(Op::Mod, 2).op(Op::Equal, 0).negated().choose(true.into(), n.among(vec![2, 8, 10]));
    let text = sentence(&Formula { expr: rule, about: About::SecondWins, schema: number }, "n >= 1", false);
    assert_eq!(text, "Where n >= 1, the player to move loses exactly when n is odd, or n is 2, 8 or 10.");
}

#[test]
fn a_library_may_have_either_line_ending() {
    for library in ["head\n\nf() {\n}\n\ng() {}\n", "head\r\n\r\nf() {\r\n}\r\n\r\ng() {}\r\n"] {
        assert_eq!(functions_in(library, Language::Cpp), ["f() {\n}", "g() {}"]);
    }
}
