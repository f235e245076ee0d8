//! Each mistake is reported at its place, with its cause.

use grundy_model::{Budget, ErrorKind, Options, Start};
use grundy_rules::Engine;

use crate::support::{ENGINES, error_of, load, load_with};

/// A line of `moves(n)`, the text to underline, and part of the message or the hint.
const REFUSED: &[(&str, &str, &str)] = &[
    ("yield 1j", "1j", "complex"),
    ("yield 0x8000_0000_0000_0000_0000_0000_0000_0000", "0x8000_0000_0000_0000_0000_0000_0000_0000", "128 bits"),
    ("yield rnage(n)", "rnage", "did you mean `range`?"),
    ("yield gcd(n, 2)", "gcd", "from math import gcd"),
    ("yield open('x')", "open", "touches no file"),
    ("yield __import__('os')", "__import__", "unknown name"),
    ("yield n.__class__", "__class__", "method"),
    ("yield [].apend(1)", "apend", "did you mean `append`?"),
    ("yield _Field(n, 9)", "_Field", "unknown name"),
    ("import os", "os", "touches no file"),
    ("from math import sqr", "sqr", "did you mean `sqrt`?"),
    ("from sys import stdin", "stdin", "read(words)"),
    ("import math; yield math", "math", "not a value"),
    ("global TABLE", "global", "constants"),
    ("nonlocal TABLE", "TABLE", "constants"),
    ("raise", "raise", "ValueError"),
    ("class A: pass", "A", "tuple"),
    ("x = yield 1", "yield 1", "statement"),
    ("for a in n: yield [b for b in a if c]", "c", "unknown name"),
    ("break", "break", "outside a loop"),
    ("yield b'a'", "b'a'", "plain string"),
    ("yield (n +)", ")", "invalid syntax"),
];

const FAILING: &[(&str, &str, &str)] = &[
    ("yield n * 2 ** 126", "n * 2 ** 126", "overflow"),
    ("yield sum(2 ** 126 for _ in range(n))", "2 ** 126", "overflow"),
    ("yield from (i + i for i in range(2 ** 126 - 1, 2 ** 126 + 1) if i + 1 > 0 and i % 2 == 0)", "i + i", "overflow"),
    ("yield [0] * 2 ** 64", "[0] * 2 ** 64", "too large here"),
    ("yield n / 2", "yield n / 2", "whole number of 128 bits, not 1.5"),
    ("yield (1, [n / 2])", "yield (1, [n / 2])", "whole number"),
    ("yield move(0, points=0.5)", "yield move(0, points=0.5)", "points must be a whole number"),
    ("yield 2 ** (n - 4)", "2 ** (n - 4)", "2.0 ** n"),
    ("yield range(n / 3)", "range(n / 3)", "use `//`"),
    ("yield 0; raise ValueError(f'n is {n}')", "raise ValueError(f'n is {n}')", "ValueError: n is 3"),
    ("yield 1 << 43 * n", "1 << 43 * n", "overflow"),
    ("yield 1 + 5 % (n - 3)", "5 % (n - 3)", "division by zero"),
    ("yield TABLE[n]", "TABLE[n]", "the index is 3 and the length is 2"),
    ("yield {1: 2}[n]", "{1: 2}[n]", "3 is not in the dict"),
    ("assert n < 3, f'n is {n}'; yield 0", "assert n < 3, f'n is {n}'", "assertion failed: n is 3"),
    ("yield 'take ' + n", "'take ' + n", "str(...)"),
    ("yield move(0, name='take ' + n)", "'take ' + n", "str(...)"),
    ("a, b = n; yield a", "a, b", "not iterable"),
    ("yield min([])", "min([])", "empty"),
    ("yield sorted([n, 'a'])", "sorted([n, 'a'])", "unsupported operand types for <"),
    ("yield len(n, n)", "len(n, n)", "at most 1"),
    ("yield {n: n}", "yield {n: n}", "cannot be a position"),
    ("yield split(WIN, 1)", "yield split(WIN, 1)", "stand alone"),
    ("yield move(0, points=n)", "yield move(0, points=n)", "SCORING = True"),
    ("yield TABLE.append(n)", "TABLE.append(n)", "constant"),
    ("TABLE[0] = n; yield 0", "TABLE[0]", "constant"),
    ("yield next(ITEMS)", "next(ITEMS)", "constant"),
    ("yield GROUPS[n].append(1)", "GROUPS[n].append(1)", "constant"),
    ("yield randint(0, 1)", "randint(0, 1)", "must not use `random`"),
];

const HEAD: &str = "from grundy import *\nfrom collections import defaultdict\nfrom random import randint\n\
    TABLE, ITEMS, GROUPS = [1, 2], iter('ab'), defaultdict(list)\ndef moves(n):\n    ";

#[test]
fn mistakes_are_underlined_and_explained() {
    for (index, &(line, fault, words)) in REFUSED.iter().chain(FAILING).enumerate() {
        for engine in ENGINES {
            let error = error_of(&format!("{HEAD}{line}\n"), engine, &Budget::default());
            let place = error.place().unwrap_or_else(|| panic!("{error}"));
            assert_eq!((error.kind(), place.line), (ErrorKind::Invalid, 6), "{error}");
            assert_eq!(line.get(place.column - 5..place.column - 5 + place.length), Some(fault), "{error}");
            assert!(
                error.message().contains(words) || error.hint().is_some_and(|hint| hint.contains(words)),
                "{error}"
            );
            let position = ["while listing the moves of the position 3"];
            assert_eq!(error.notes(), if index < REFUSED.len() { &[][..] } else { &position[..] }, "{error}");
        }
    }
}

#[test]
fn the_file_as_a_whole_is_checked() {
    let cases = [
        ("", "does not define `moves`"),
        ("moves = 3", "must be a function"),
        ("def moves(a, b, c): yield 0", "must be a function"),
        ("def moves(n): pass", "not iterable"),
        ("SCORING = MISERE = True\ndef moves(n): yield 0", "cannot be misère"),
        ("from grundy import WIN\nSCORING = True\ndef moves(n): yield WIN", "cannot have WIN"),
        ("X = helper()\ndef helper(): return 1\ndef moves(n): yield 0", "`helper` has no value yet"),
    ];
    for (text, words) in cases {
        for engine in ENGINES {
            let error = error_of(text, engine, &Budget::default());
            assert!(error.message().contains(words) && (text.is_empty() || error.place().is_some()), "{error}");
        }
    }
}

#[test]
fn an_unknown_setting_points_at_the_nearest_constant() {
    let options = Options::default().set("TAKE", 2);
    let text = "TAKES = 3\ndef moves(n): yield 0";
    let error = load_with(text, &options, Engine::Adaptive, &Budget::default()).err().unwrap();
    assert_eq!((error.hint(), error.place().unwrap().line), (Some("did you mean `TAKES`?"), 1));
}

#[test]
fn a_game_is_usable_after_an_error() {
    for engine in ENGINES {
        let mut game = load("def moves(n):\n    assert n != 5\n    yield from range(n)", engine);
        assert!(game.solve(&Start::at(9), &Budget::default()).is_err());
        assert_eq!(game.solve(&Start::at(4), &Budget::default()).unwrap().grundy.unwrap().0, 4);
    }
}

#[test]
fn all_refusals_come_at_once_and_each_only_once() {
    let text =
        "import numpy as np, os\nclass A: pass\ndef moves(n):\n    yield np.linalg.det(lenn(n), n.foo(1j), lenn(n))";
    let error = error_of(text, Engine::Adaptive, &Budget::default());
    let places = [&error].into_iter().chain(error.others()).map(|error| error.place().unwrap());
    let places: Vec<_> = places.map(|place| (place.line, place.column)).collect();
    assert_eq!(places, [(1, 8), (1, 21), (2, 7), (4, 25), (4, 36), (4, 40)], "{error}");
    assert_eq!(error.to_string().matches("\nhint: ").count(), 6);

    let many: String = (0..5000).map(|n| format!("x{n} = unknown{n}\n")).collect();
    assert_eq!(error_of(&many, Engine::Adaptive, &Budget::default()).others().len(), 19);
}

#[test]
fn one_field_cannot_have_two_places() {
    let text = "from collections import namedtuple\nA, B = namedtuple('A', 'x y'), namedtuple('B', 'y z')";
    assert!(error_of(text, Engine::Adaptive, &Budget::default()).message().contains("`y` has two places"));
}
