//! What becomes of a rule file's own text: its names, constants and comments, and what is refused.

use grundy_engine::{ExportMethod, Language, Options, Position};

use crate::support::{BOTH, assert_agrees, export, written};

const READ: &str = "\ndef read(words):\n    yield from map(int, words)\n";

#[test]
fn the_users_names_stay_and_the_librarys_give_way() {
    let rules = r#"
import grundy as g, math
from functools import *
from math import *
options, settle, frozen, sum, sys, given, delete, EOF = 2, 3, 4, 5, 6, 7, 8, 9
def move(worths, split=1):  # the user's own \
    from itertools import pairwise
    return [b - a + split for a, b in pairwise(worths)]
@cache
def nim_sum(n: Heap) -> Anything:
    return math.lcm(n, 2, 3).bit_count() + gcd(n, 4, 6) + pow(2, n, 5) + len("ab".removeprefix("a"))
def moves(n):
    for take in move([0, options, settle, frozen + sum - sys + given - delete + EOF]):
        if take <= n:
            yield g.move(g.split(n - take, nim_sum(n) % 3 * (n > 9)), name=unused(n))
def unused(n):
    return "only a name"
if __name__ == "__main__":
    import os
"#;
    for language in BOTH {
        let source =
            assert_agrees(&mut written(&format!("{rules}{READ}"), &Options::default()), language, "0 1 5 17 30 44");
        assert!(source.contains("nim_sum(n)") && source.contains("the user's own") && !source.contains("only a name"));
    }
}

#[test]
fn settings_and_the_constants_of_cases_reach_all_that_is_made_from_them() {
    let rules = r#"
from functools import cache
from grundy import case, output
LARGEST, EXTRA, TAKES, NAMES = 1, [], {1}, {}
SQUARES = [n * n for n in range(1, 9)]; TEXT = """two
lines"""
TABLE = []
for square in SQUARES:
	if square <= LARGEST:
		TABLE.append(square + len(TEXT) - 9)
CUBES = [n ** 3 for n in range(9)]
alias = TABLE
alias.extend(EXTRA)

@cache
def takes():
    return sorted({*TABLE, *TAKES, CUBES[2]})

def moves(n):
    return [[n[0] - take] for take in takes() if take <= n[0]]

def read(words):
    extra = []
    for word in words:
        extra.append(int(word))
        for n in range(12):
            yield case([n], LARGEST=extra[-1], EXTRA=extra) if n % 5 else [n]

@output
def rows(starts, results):
    yield NAMES["title"] + str(LARGEST)
    yield "".join(f"{start[0]}:{result.grundy} " for start, result in zip(starts, results))
"#;
    let names = Position::dict([("title".into(), "\"; */ ??/ \\".into())]);
    let options = Options::default().set("TAKES", Position::tuple([2, 7])).set("NAMES", names);
    for (language, line_end) in BOTH.into_iter().zip(["\r\n", "\n"]) {
        let source = assert_agrees(&mut written(&rules.replace('\n', line_end), &options), language, "4 9 5 4");
        assert!(language == Language::Cpp || source.contains("\nCUBES = "), "the cubes are made once");
    }
}

#[test]
fn a_files_name_and_docstring_stay_text() {
    let rules = format!(
        "\"\"\"*/ \\\\\n??/\nint broken;\\r!\"\"\"\nANSWERS = ('Zoë', '→')\ndef moves(n):\n    return range(n)\n{READ}"
    );
    let source = grundy_engine::Source::new("coding: utf-7\nraise 1\\", rules);
    let mut game = grundy_engine::Game::from_rules(source, &Options::default(), &Default::default()).unwrap();
    for language in BOTH {
        assert_agrees(&mut game, language, "0 1");
    }
}

#[test]
fn what_cannot_be_translated_is_refused_with_its_line() {
    for (language, code, message) in [
        (Language::Cpp, "return range(int(math.erf(n)))", "`math.erf` cannot be translated"),
        (Language::Cpp, "return range(len('é' * n))", "only ASCII"),
        (Language::Cpp, "return range(round(n, -1))", "this argument"),
        (Language::Cpp, "return range(len('a'.expandtabs(n)))", "`.expandtabs`"),
        (Language::Cpp, "return [f() for f in [lambda: i for i in range(n)]]", "keeps the variable"),
        (Language::Python, "return range(int(math.cbrt(n)))", "Python 3.8, which has no `math.cbrt`"),
        (Language::Python, "return {0: 1} | {}", "`|` of dicts"),
        (Language::Python, "return range(len(f'{'a'}'))", "Python 3.8"),
    ] {
        let rules = format!("import math\r\nfrom grundy import move\r\n\r\ndef moves(n):\r\n    {code}\r\n{READ}");
        let error = export(&mut written(&rules, &Options::default()), language, ExportMethod::Search).unwrap_err();
        assert!(error.message().contains(message) && error.hint().is_some(), "{error}");
        assert_eq!(error.place().map(|place| place.line), Some(5), "{error}");
    }
}

#[test]
fn a_program_that_a_judge_would_not_take_is_refused() {
    let table: String = (0..20_000).map(|n| format!("{n}, ")).collect();
    let rules = format!("TABLE = [{table}]\ndef moves(n):\n    return TABLE[:n]\n{READ}");
    let error = export(&mut written(&rules, &Options::default()), Language::Python, ExportMethod::Search).unwrap_err();
    assert!(error.message().contains("judges commonly allow 64"), "{error}");
}
