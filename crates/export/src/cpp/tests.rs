//! The C++ has CPython's meaning, on the corpus that rule files are held to. What it lacks is refused.

use std::process::Command;

use itertools::Itertools;

use super::library::LIBRARY;
use super::translate;
use crate::script::Program;
use crate::script::excerpt::Excerpt;

const IMPORTS: &str = "import bisect, collections, copy, functools, heapq, itertools, math, operator, string, sys
from collections import Counter, defaultdict, deque
from functools import cache, lru_cache, reduce
from itertools import accumulate, combinations, permutations, product
from math import gcd, isqrt, lcm
Cell = collections.namedtuple('Cell', 'row, count')
";

/// Shows a value, apart from the order of a set and the names of types that are others in C++.
const SHOWN: &str = "
def shown(value):
    if value is None or isinstance(value, (int, float, str)):
        return repr(value)
    if isinstance(value, dict):
        return '{' + ', '.join(shown(key) + ': ' + shown(item) for key, item in value.items()) + '}'
    if isinstance(value, (set, frozenset)):
        return 'set ' + repr(isinstance(value, set)) + repr(sorted(map(shown, value)))
    return ('(%s)' if isinstance(value, tuple) else '[%s]') % ', '.join(map(shown, value))
";

/// Cases with any of these rest on a difference that the manual lists.
const DIFFERENT: [&str; 7] = [
    "list(itertools.groupby(\"aab\"))",
    "Counter(\"a\") <= ",
    "Counter({'a': None",
    "{1} & {True}",
    ".items() ^ ",
    "s -= {1: 0}.keys()",
    "local(n=1)",
];

fn cpp_of(python: &str) -> Option<String> {
    let program = Program { text: Excerpt::from(python.to_owned()), entry: "show".to_owned(), wording: Vec::new() };
    // With no room the helpers are squeezed, which must change nothing.
    translate(&program, 0).ok()
}

fn output_of(command: &mut Command) -> String {
    let output = command.output().expect("the tests need python3 and g++");
    String::from_utf8_lossy(if output.status.success() { &output.stdout } else { &output.stderr }).trim().to_owned()
}

/// Each case is the body of a generator. Those that CPython runs and that can be translated must yield the same.
fn agree_with_cpython(cases: &[String], least: usize) {
    let function =
        |(index, body): (usize, &String)| format!("def case{index}():\n{}\n", textwrap::indent(body, "    "));
    let functions = cases.iter().enumerate().map(function).collect_vec();
    let is_translated = |&index: &usize| {
        !cases[index].contains("# fails")
            && !DIFFERENT.iter().any(|it| cases[index].contains(it))
            && cpp_of(&format!("{IMPORTS}{}", functions[index])).is_some()
    };
    let kept = (0..cases.len()).filter(is_translated).collect_vec();
    let text = format!(
        "{IMPORTS}{SHOWN}{}CASES = {{{}}}\n",
        kept.iter().map(|&index| &functions[index]).join(""),
        kept.iter().map(|index| format!("{index}: case{index}")).join(", ")
    );
    let folder = tempfile::tempdir().unwrap();
    let [python, source, program] = ["main.py", "main.cpp", "main.exe"].map(|name| folder.path().join(name));
    let all = "for case in CASES.values():\n    try:\n        print(shown(case()))\n    except Exception:\n        print('fails')\n";
    std::fs::write(&python, format!("{text}{all}")).unwrap();
    let expected = output_of(Command::new("python3").arg(&python));

    let one = "from grundy import read_words, write_output\ndef show():\n    write_output(shown(CASES[int(read_words()[0])]()))\n";
    std::fs::write(&source, cpp_of(&format!("{text}{one}")).unwrap()).unwrap();
    let complaints =
        output_of(Command::new("g++").args(["-std=c++17", "-Wall", "-Werror", "-o"]).args([&program, &source]));
    assert!(complaints.is_empty(), "{complaints}");
    let (mut agreed, mut differences) = (0, String::new());
    for (index, expected) in kept.iter().zip_eq(expected.lines()).filter(|(_, expected)| *expected != "fails") {
        std::fs::write(&python, index.to_string()).unwrap();
        match output_of(Command::new(&program).stdin(std::fs::File::open(&python).unwrap())) {
            got if got == expected => agreed += 1,
            got => differences += &format!("{}\n  CPython: {expected}\n  C++:     {got}\n", cases[*index]),
        }
    }
    assert!(differences.is_empty(), "{differences}");
    assert!(agreed >= least, "only {agreed} were compared");
}

fn lines_of(corpus: &str) -> Vec<String> {
    corpus.lines().filter(|line| !line.is_empty()).map(|line| format!("yield ({line})")).collect()
}

fn programs_of(corpus: &str) -> Vec<String> {
    corpus.split("\n----\n").map(|program| format!("{program}\nyield from probe()")).collect()
}

#[test]
fn expressions() {
    agree_with_cpython(&lines_of(include_str!("../../../rules/tests/rules/corpus/expressions.txt")), 50);
}

#[test]
fn library() {
    agree_with_cpython(&lines_of(include_str!("../../../rules/tests/rules/corpus/library.txt")), 15);
}

#[test]
fn programs() {
    agree_with_cpython(&programs_of(include_str!("../../../rules/tests/rules/corpus/programs.txt")), 20);
}

#[test]
fn what_cpp_would_do_otherwise() {
    let cases = programs_of(include_str!("pitfalls.txt"));
    agree_with_cpython(&cases, cases.len());
}

#[test]
fn the_whole_library_compiles_without_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let (source, empty) = (folder.path().join("all.cpp"), cpp_of("def show():\n    pass\n").unwrap());
    let (head, _) = empty.split_once("namespace python {").unwrap();
    std::fs::write(
        &source,
        format!("{head}namespace python {{\n{}}}\n", LIBRARY.text(&LIBRARY.offers.keys().cloned().collect())),
    )
    .unwrap();
    let complaints =
        output_of(Command::new("g++").args(["-std=c++17", "-Wall", "-Werror", "-fsyntax-only"]).arg(source));
    assert!(complaints.is_empty(), "{complaints}");
}
