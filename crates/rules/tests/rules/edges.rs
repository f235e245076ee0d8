//! Files that are valid, though they lie at the edge of what a key, a set or 64 bits can hold.

use grundy_model::{Budget, Position, Start, Winner};

use crate::support::{ENGINES, load};

#[test]
fn a_sets_order_depends_on_its_value_alone() {
    let text = "def moves(position):\n    for number in position[0]:\n        if number % 2:\n            \
                yield (position[0] - {number},)\n        break";
    for engine in ENGINES {
        for starts in [["({1, 2},)", "({2, 1},)"], ["({2, 1},)", "({1, 2},)"]] {
            let mut game = load(text, engine);
            for start in starts.map(|start| Start::at(start.parse::<Position>().unwrap())) {
                assert_eq!(game.solve(&start, &Budget::default()).unwrap().winner, Winner::First);
            }
        }
    }
}

#[test]
fn sets_of_any_items_are_put_in_order() {
    let text = "def moves(n):\n    yield {frozenset((3, 2)), 'b', (2, frozenset('yx')), -1, None, frozenset((1, 9)), 'a', (2,)}";
    let moves = load(text, ENGINES[0]).moves(&Start::at(0), 1, &Budget::default()).unwrap();
    let expected = r#"{"set":[null,-1,"a","b",[2],[2,{"set":["x","y"]}],{"set":[1,9]},{"set":[2,3]}]}"#;
    assert_eq!(moves[0].to[0].to_string(), expected);
}

#[test]
fn every_score_of_64_bits_can_be_reached() {
    for least in i64::MIN..i64::MIN + 5 {
        let text = format!(
            "from grundy import move\nSCORING = True\ndef moves(n):\n    if n: yield move(n - 1, points={least} * (n == 1), again=True)"
        );
        let answer = load(&text, ENGINES[0]).solve(&Start::at(3), &Budget::default()).unwrap();
        assert_eq!((answer.score, answer.best_move.is_some()), (Some(least), true));
    }
}

#[test]
fn no_step_on_the_way_to_a_small_result_overflows() {
    for (expression, expected) in [
        ("list(range(0, 10, 3)[::2**62])", "[0]"),
        ("list(range(0, 10, 3)[5::2**62])", "[]"),
        ("list(range(MAX - 4, MAX, 3)[:])", "[9223372036854775803, 9223372036854775806]"),
        ("list(range(MIN + 1, MAX, MAX)[::-1])", "[0, -9223372036854775807]"),
        ("range(MIN, MAX)[-1], range(MIN, MAX)[MAX], len(range(MIN, MAX)[:3])", "(9223372036854775806, -1, 3)"),
        ("next(reversed(range(MIN, MAX)))", "9223372036854775806"),
        (
            "list(enumerate('a', MIN)), list(enumerate('a', MAX))",
            "([(-9223372036854775808, 'a')], [(9223372036854775807, 'a')])",
        ),
        (
            "MIN % -1, 0 << 99, -1 << 63, (-2) ** 63 == MIN, pow(MAX, 2, MIN)",
            "(0, 0, -9223372036854775808, True, -9223372036854775807)",
        ),
        ("gcd(MIN, 6), lcm(MAX, MAX) == MAX", "(2, True)"),
    ] {
        let text = format!(
            "from math import gcd, lcm\nMAX = 9223372036854775807\nMIN = -MAX - 1\ndef moves(n):\n    yield str(({expression}))"
        );
        for engine in ENGINES {
            let moves = load(&text, engine).moves(&Start::at(0), 1, &Budget::default());
            assert_eq!(moves.unwrap_or_else(|error| panic!("{error}"))[0].to, [expected.into()], "{expression}");
        }
    }
}

#[test]
fn a_whole_float_in_a_position_is_its_int() {
    let text = "def moves(n):\n    yield from (n / 2, (n / 2, 1), [{n * 0.5}, 'a'], 2.0 ** 62)";
    for engine in ENGINES {
        let moves = load(text, engine).moves(&Start::at(6), 9, &Budget::default()).unwrap();
        let shown: Vec<_> = moves.iter().map(|found| found.to[0].to_string()).collect();
        assert_eq!(shown, ["3", "[3,1]", r#"[{"set":[3]},"a"]"#, "4611686018427387904"]);
    }
}

#[test]
fn the_main_block_is_not_read_and_defines_nothing() {
    let text = "def moves(n): return range(n)\ndef unused(): return size\n\
        if __name__ == '__main__':\n    import os\n    with open(0) as read: size, sum = input(), 0";
    let mut game = load(text, ENGINES[0]);
    assert_eq!(game.solve(&Start::at(3), &Budget::default()).unwrap().winner, Winner::First);
    assert!(game.as_reader().is_none());
}

#[test]
fn a_star_import_takes_no_name_that_a_file_had() {
    let text = "import random\ne = 3\ndef count(n): return n\nfrom math import *\nfrom random import *\n\
        from itertools import *\nK = random.randint(1, 1)\ndef moves(n): yield pow(count(e), 39) + K";
    let moves = load(text, ENGINES[0]).moves(&Start::at(0), 1, &Budget::default()).unwrap();
    assert_eq!(moves[0].to[0], Position::Int(3_i64.pow(39) + 1));
}
