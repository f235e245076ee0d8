//! Values against game trees that are played out, and the notation against itself.

use std::cmp::Ordering;
use std::collections::HashMap;

use grundy_budget::{Budget, Limits};
use grundy_text::ErrorKind;
use grundy_values::{Dyadic, Outcome, Value};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Tree([Vec<Tree>; 2]);

impl Tree {
    fn negative(&self) -> Self {
        Self([1, 0].map(|side| self.0[side].iter().map(Self::negative).collect()))
    }

    fn text(&self) -> String {
        let [left, right] = self.0.each_ref().map(|side| side.iter().map(Self::text).collect::<Vec<_>>().join(","));
        format!("{{{left}|{right}}}")
    }
}

fn mover_wins<'a>(parts: Vec<&'a Tree>, side: usize, memo: &mut HashMap<(Vec<usize>, usize), bool>) -> bool {
    let key = (parts.iter().map(|&part| std::ptr::from_ref(part).addr()).collect(), side);
    if let Some(&known) = memo.get(&key) {
        return known;
    }
    let after = |at: usize, option: &'a Tree| [&parts[..at], &[option], &parts[at + 1..]].concat();
    let wins = (0..parts.len()).any(|at| parts[at].0[side].iter().any(|it| !mover_wins(after(at, it), 1 - side, memo)));
    memo.insert(key, wins);
    wins
}

/// How the sum compares with 0.
fn played(parts: &[&Tree]) -> Option<Ordering> {
    match [0, 1].map(|side| mover_wins(parts.to_vec(), side, &mut HashMap::new())) {
        [true, true] => None,
        [left, right] => Some(left.cmp(&right)),
    }
}

fn trees() -> impl Strategy<Value = Tree> {
    let zero = Tree([vec![], vec![]]);
    let whole = |count| (0..count).fold(zero.clone(), |less, _| Tree([vec![less], vec![]]));
    let star = Tree([vec![zero.clone()], vec![zero.clone()]]);
    let up = Tree([vec![zero.clone()], vec![star.clone()]]);
    let leaves = vec![
        zero.clone(),
        zero.clone(),
        star,
        up.negative(),
        up,
        whole(1),
        whole(1).negative(),
        whole(3),
        whole(2).negative(),
    ];
    prop::sample::select(leaves)
        .prop_recursive(4, 24, 4, |inner| prop::array::uniform2(prop::collection::vec(inner, 0..3)).prop_map(Tree))
}

fn calc(expression: &str) -> Value {
    Value::calc(expression, &Budget::default()).unwrap_or_else(|error| panic!("{expression}: {error}"))
}

fn text(value: &Value) -> String {
    value.text(usize::MAX)
}

fn float(number: Dyadic) -> f64 {
    number.above(Dyadic::default())
}

/// The stops under a tax, from the definition: the scaffolds of the options, until they meet.
fn walls(value: &Value, tax: f64) -> [f64; 2] {
    let (budget, [stop, _]) = (Budget::default(), value.stops());
    if text(value) == stop.to_string() {
        return [float(stop); 2];
    }
    let ([left, right], thermograph) = (value.options(&budget).unwrap(), value.thermograph(&budget).unwrap());
    let tax = tax.min(float(thermograph.temperature));
    let best_of_left = left.iter().map(|option| walls(option, tax)[1] - tax).fold(f64::MIN, f64::max);
    let best_of_right = right.iter().map(|option| walls(option, tax)[0] + tax).fold(f64::MAX, f64::min);
    assert_eq!(best_of_left == best_of_right, tax == float(thermograph.temperature), "{}", text(value));
    [best_of_left, best_of_right]
}

proptest! {
    #![proptest_config(Config { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn values_compare_as_their_difference_is_played(g in trees(), h in trees()) {
        let (first, second, expected) = (calc(&g.text()), calc(&h.text()), played(&[&g, &h.negative()]));
        assert_eq!(first.compare(&second, &Budget::default()).unwrap(), expected);
        assert_eq!(first == second, expected == Some(Ordering::Equal));
        assert_eq!(text(&first) == text(&second), first == second);
    }

    #[test]
    fn a_sum_has_the_outcome_of_its_parts_played_together(g in trees(), h in trees(), k in trees()) {
        let expected = match played(&[&g, &h, &k]) {
            Some(Ordering::Greater) => Outcome::Left,
            Some(Ordering::Less) => Outcome::Right,
            Some(Ordering::Equal) => Outcome::Previous,
            None => Outcome::Next,
        };
        assert_eq!(calc(&format!("{} + {} + {}", g.text(), h.text(), k.text())).outcome(), expected);
    }

    #[test]
    fn values_are_a_group_and_read_back(g in trees(), h in trees(), k in trees()) {
        let (budget, [a, b, c]) = (Budget::default(), [&g, &h, &k].map(|tree| calc(&tree.text())));
        let plus = |a: &Value, b: &Value| a.plus(b, &budget).unwrap();
        let sum = plus(&plus(&a, &b), &c);
        assert_eq!(sum, plus(&a, &plus(&c, &b)));
        assert_eq!(a.times(-1, &budget).unwrap(), calc(&g.negative().text()));
        assert_eq!(plus(&plus(&a, &b), &a.times(-1, &budget).unwrap()), b);
        assert_eq!(a.times(3, &budget).unwrap(), plus(&a, &plus(&a, &a)));
        assert_eq!(calc(&text(&sum)), sum);
        let [left, right] = sum.options(&budget).unwrap().map(|side| side.iter().map(text).collect::<Vec<_>>().join(","));
        assert_eq!(calc(&format!("{{{left}|{right}}}")), sum);
    }

    #[test]
    fn a_thermograph_follows_its_definition(g in trees(), h in trees()) {
        let (budget, parts) = (Budget::default(), [calc(&g.text()), calc(&h.text())]);
        let value = parts[0].plus(&parts[1], &budget).unwrap();
        let [own, first, second] = [&value, &parts[0], &parts[1]].map(|it| it.thermograph(&budget).unwrap());
        assert_eq!(float(own.mean), float(first.mean) + float(second.mean));
        assert_eq!(walls(&value, 0.0), value.stops().map(float));
        assert_eq!(walls(&value, 100.0), [float(own.mean); 2]);
        for (side, wall) in [own.left, own.right].iter().enumerate() {
            for pair in wall.windows(2).map(|pair| [pair[0], pair[1]].map(|(tax, stop)| (float(tax), float(stop)))) {
                assert_eq!(walls(&value, pair[0].0.midpoint(pair[1].0))[side], pair[0].1.midpoint(pair[1].1));
            }
        }
    }

    #[test]
    fn any_text_is_read_or_refused(words in prop::collection::vec(prop::sample::select(WORDS.split(' ').collect::<Vec<_>>()), 0..9), noise in ".{0,6}", at in 0..40_usize) {
        let mut words: Vec<_> = words.iter().map(|word| word.replace('_', " ")).collect();
        if at <= words.len() {
            words.insert(at, noise);
        }
        let mut limits = Limits::default();
        limits.max_memory = Some(2 << 20);
        match Value::calc(&words.concat(), &Budget::new(&limits).unwrap()) {
            Ok(value) if text_is_short(&value) => assert_eq!(calc(&text(&value)), value),
            Ok(_) => {}
            Err(error) => assert!(matches!(error.kind(), ErrorKind::Invalid | ErrorKind::Limit), "{error}"),
        }
    }
}

fn text_is_short(value: &Value) -> bool {
    !value.text(10_000).ends_with("...")
}

const WORDS: &str = "{ { } } {1|0} {0||0|-1} | || ( ) , + + - +- ± * ^ v ⇑ ^[2] ^<2> 0 1 2 3 / /4 . 3. _ Tiny( 9223372036854775807 1/4611686018427387904";

#[test]
fn the_usual_notations_are_read() {
    for (written, value) in [
        ("{0|1}", "1/2"),
        ("{0|*} + {0|*} + *", "^2*"),
        ("^^*", "^2*"),
        ("⇑*", "^2*"),
        ("3.^ - ^", "^2"),
        ("-1^", "-1^"),
        ("-(1^)", "-1v"),
        ("2*3", "2*3"),
        ("2 * 3", "6"),
        ("3 * -1", "-3"),
        ("1*±1", "{2*|*}"),
        ("2(1/4)", "1/2"),
        ("0.375", "3/8"),
        ("1+-1", "{2|0}"),
        ("+-{2, {3|0}}", "{2, {3|0}|-2, {0|-3}}"),
        ("{2||1|0}", "{2|{1|0}}"),
        ("Tiny(1/2)", "{0|{0|-1/2}}"),
        ("^[2] - ^", "{0|v*}"),
        ("{0, *, *2|0, *, *2}", "*3"),
        ("*1000000000000 + *1", "*1000000000001"),
        ("1000000000000.^ + ^", "^1000000000001"),
    ] {
        assert_eq!(text(&calc(written)), value, "{written}");
    }
}

#[test]
fn what_could_mean_two_things_is_an_error() {
    for expression in ["1*^", "2**3", "2**", "0x10", "⇑[2]", "1 *2", "3 *", "3 * + 1", "1 * - 1"] {
        assert!(Value::calc(expression, &Budget::default()).is_err(), "{expression}");
    }
}

#[test]
fn numbers_beyond_the_limits_are_errors() {
    for expression in [
        "9223372036854775807 + 1",
        "{9223372036854775807|}",
        "{0|1/4611686018427387904}",
        "1/3",
        "^9223372036854775807 + ^",
    ] {
        assert!(Value::calc(expression, &Budget::default()).is_err(), "{expression}");
    }
}

#[test]
fn a_deep_value_needs_no_stack() {
    let deep = format!("{}-1{}", "{0|".repeat(20_000), "}".repeat(20_000));
    let work = move || {
        let (value, budget) = (calc(&deep), Budget::default());
        assert_eq!(text(&value), deep);
        assert_eq!(value.times(-1, &budget).unwrap().outcome(), Outcome::Right);
        assert_eq!(value.plus(&calc("1"), &budget).unwrap().evaluation(&budget).unwrap().mean.to_string(), "1");
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(work).unwrap().join().unwrap();
}
