//! The subset has CPython's meaning: the same values, and an error exactly where CPython raises one.

use crate::support::{Probe, compare_with_cpython};

const IMPORTS: &str = "import math, itertools, functools
from math import gcd, isqrt, lcm
from itertools import accumulate, combinations, permutations, product
from functools import cache, lru_cache, reduce
from collections import Counter, defaultdict, deque
from grundy import split, move, case, WIN, LOSS, DRAW

def ordered(value):
    if isinstance(value, (set, frozenset)):
        return isinstance(value, set), sorted(f'{item!r}' for item in value)
    return value
";

#[test]
fn expressions() {
    each_line_holds("", include_str!("corpus/expressions.txt"));
}

#[test]
fn library() {
    let head = "import bisect, collections, copy, heapq, operator, string, sys
Cell = collections.namedtuple('Cell', 'row, count')
Step = collections.namedtuple('Step', ['player', 'row', 'name'], defaults=['none'])\n";
    each_line_holds(head, include_str!("corpus/library.txt"));
}

fn each_line_holds(head: &str, corpus: &str) {
    let lines: Vec<_> = corpus.lines().filter(|line| !line.is_empty()).collect();
    let cases: String = lines.iter().map(|line| format!("    lambda: ({line}),\n")).collect();
    let text = format!("{IMPORTS}{head}CASES = [\n{cases}]\ndef moves(n):\n    yield f'{{ordered(CASES[n]())!r}}'\n");
    let values = compare_with_cpython(&[Probe { text, count: lines.len() }], |_, n| lines[n].to_owned());
    assert!(values > lines.len() / 2);
}

/// Each program yields values from `probe()`. It runs inlined, and as a generator object.
#[test]
fn programs() {
    let programs: Vec<_> = include_str!("corpus/programs.txt").split("\n----\n").collect();
    let callers = [
        "def moves(n):\n    for value in probe():\n        yield f'{ordered(value)!r}'\n",
        "def moves(n):\n    values = [probe][n]()\n    for value in values:\n        yield f'{ordered(value)!r}'\n",
    ];
    let probes = programs.iter().flat_map(|program| callers.map(|caller| format!("{IMPORTS}{program}\n{caller}")));
    let probes: Vec<_> = probes.map(|text| Probe { text, count: 1 }).collect();
    let values = compare_with_cpython(&probes, |index, _| programs[index / 2].to_owned());
    assert_eq!(values, 2 * programs.iter().filter(|program| !program.starts_with("# fails")).count());
}

const VALUES: &str = "0; 1; -1; 2; -7; 63; 2**62 - 1; 2**62; -2**62; -2**62 - 1; 9223372036854775807; \
    -9223372036854775808; 2**63; -3**45; 0x7fff_ffff_ffff_ffff_ffff_ffff_ffff_ffff; -2**126 * 2; True; False; None; ''; 'a'; 'ab'; 'é'; 'aЖb'; (); (1,); (1, 2); (True, 'a'); []; [1, 2]; [2, 1, 0]; \
    {1}; frozenset((1, 2)); {1: 2}; range(3); deque([1, 2]); Counter([1, 1, 2])";

/// Every operation on every pair of some values of each type.
#[test]
fn operations_on_all_types() {
    let operators = "+ - * // % ** << >> & | ^".split(' ');
    let tests = "==;!=;<;<=;>;>=;in;not in;and;or".split(';');
    let mut binary: Vec<_> = operators.clone().chain(tests).map(|symbol| format!("return a {symbol} b")).collect();
    binary.extend(operators.map(|symbol| format!("c = a; a {symbol}= b; return ordered(a), ordered(c)")));
    let calls = "a[b];a[b:];a[:b];a[::b];min(a, b);max(a, b);divmod(a, b);gcd(a, b);lcm(a, b);a.count(b);a.index(b);\
        list(zip(a, b));a.find(b);a.join(b);a.split(b);a.strip(b);a.startswith(b);a.get(b);a.union(b);a.isdisjoint(b);\
        a.issubset(b);len(range(a, b));(a.pop(b), ordered(a));(a.remove(b), ordered(a));(a.extend(b), a);\
        (a.update(b), ordered(a));(a.insert(b, 9), a);(a.append(b), a);(a.add(b), ordered(a));int(a) + b;len(a) * b;\
        a + 1 < b;min(a, b - 0);max(a == 1, b);(a - 1) // (b - 1);(a - 1) % (b - 1);(a - 0) * (b - 0);(a - 0) << (b - 0);(a - 0) >> (b - 0);\
        (a & 7) << (b & 63);((a & 5 | b & 2) >> 1 << 61) * 2;(3, 1 << 61, -2)[a] << (b & 3);\
        pow(3, a, b);pow(a, -1, b);list(range(a, a + 3));list(range(b)[a:][:2]);a + 0 in range(b);range(0, 1 << 100, b)[a]";
    binary.extend(calls.split(';').map(|call| format!("return {call}")));
    binary.extend(["a[b] = 5; return a", "del a[b]; return a", "a[1:] = b; return a"].map(String::from));
    let unary = "-a;+a;~a;not a;abs(a);len(a);bool(a);int(a);bin(a);isqrt(a);a.bit_count();a.bit_length();ord(a);list(a);\
        tuple(a);set(a);sorted(a);sum(a);min(a);any(a);all(a);list(reversed(a));list(enumerate(a));dict(a);Counter(a);\
        a.copy();a.pop();a // 2;a // -3;a // 7;a % 1000000007;a // 9223372036854775807;a % 4;a % 3;a % -4;a * 2;a >> 1;a >> 70;a << 1;a & 1;1 - a;a == 1;a == 'a';\
        a is None;a[0];a[-1];a in (1, 'a');{a: 1};[x for x in a];[*a, *a];isinstance(a, int);(a >> 60) << 55;hex(a);int(str(a));round(a + 0, -19);isinstance(a, (tuple, dict))";
    let unary = unary.split(';').map(|call| format!("return {call}"));
    let unary: Vec<_> = unary.chain(["x, y = a; return x, y", "x, *y = a; return x, y"].map(String::from)).collect();

    let values: Vec<_> = VALUES.split("; ").collect();
    let makers: String = values.iter().map(|value| format!("lambda: {value}, ")).collect();
    let size = values.len();
    let groups = [(&binary, size * size), (&unary, size)];
    let probes = groups.map(|(bodies, each)| {
        let define = |(index, body)| format!("def op{index}(a, b):\n    {body}\nOPS.append((op{index}, {body:?}))\n");
        let operations: String = bodies.iter().enumerate().map(define).collect();
        let head = format!("{IMPORTS}MAKERS, SIZE, EACH, OPS = [{makers}], {size}, {each}, []\n");
        Probe { text: head + &operations + OPERATE, count: each * bodies.len() }
    });
    let describe = |group: usize, n: usize| {
        let (bodies, each) = groups[group];
        format!("{} with a = {}, b = {}", bodies[n / each], values[n % size], values[n / size % size])
    };
    assert!(compare_with_cpython(&probes, describe) > 15_000);
}

const OPERATE: &str = "
def moves(n):
    operate, body = OPS[n // EACH]
    a, b = MAKERS[n % SIZE](), MAKERS[n // SIZE % SIZE]()
    # CPython runs out of memory on a huge shift, even of 0, and its `Counter &=` takes anything with indices.
    if isinstance(b, int) and b > 99 and '<<' in body:
        return
    # It also refuses some huge counts and indices that have a plain meaning.
    if isinstance(b, int) and b.bit_length() > 63 and 'insert' in body:
        return
    if isinstance(a, Counter) and '&=' in body and not isinstance(b, Counter):
        return
    yield f'{ordered(operate(a, b))!r}'
";
