//! The names that a rule file can use without defining them, and advice about those it cannot.

use crate::heap::Value;

pub(super) const BUILTINS: &str = "abs all any bin bool chr dict divmod enumerate filter frozenset \
    int isinstance iter len list map max min next ord pow print range reversed set sorted str sum \
    tuple zip";

pub(super) const MODULES: [(&str, &str); 6] = [
    ("grundy", "split move case symmetry WIN LOSS DRAW"),
    ("math", "gcd isqrt lcm"),
    ("itertools", "accumulate combinations permutations product"),
    ("functools", "cache lru_cache reduce"),
    ("collections", "Counter defaultdict deque"),
    ("random", "choice randint randrange sample shuffle"),
];

/// Members that are newer than some rule files, in which a `*` import must not touch a name of their own.
pub(super) const GIVE_WAY: &str = "symmetry";

/// Fields of moves, cases, results and deques.
pub(super) const FIELDS: &str = "again constants grundy maxlen move name player plies points score start to winner";

/// Built-ins whose methods can be named without an object, as in `int.bit_count`.
pub(super) const TYPES: &str = "int str list tuple set frozenset dict Counter defaultdict deque";

/// What the prelude puts before the name of a method.
pub(crate) const METHOD_PREFIX: &str = "_m_";

pub(super) fn lists(names: &str, name: &str) -> bool {
    names.split(' ').any(|listed| listed == name)
}

pub(super) fn module(name: &str) -> Option<(&'static str, &'static str)> {
    MODULES.into_iter().find(|module| module.0 == name)
}

pub(super) fn constant(name: &str) -> Option<Value> {
    match name {
        "WIN" => Some(Value::WIN),
        "LOSS" => Some(Value::LOSS),
        "DRAW" => Some(Value::DRAW),
        _ => None,
    }
}

/// What to write in place of a well-known Python name.
pub(super) fn substitute(name: &str) -> Option<&'static str> {
    Some(match name {
        "input" | "open" | "sys" | "os" => "a rule file touches no file; define `read(words)` for a judge's input",
        "float" | "round" | "sqrt" | "floor" | "ceil" => "numbers are ints: use `//` and `math.isqrt`",
        "inf" => "use a large int, such as `10**18`",
        "log" | "log2" => "use `n.bit_length()`",
        "type" => "use `isinstance(value, int)`",
        "repr" | "format" | "hex" | "oct" => "use an f-string, such as `f\"{value!r}\"` or `f\"{n:x}\"`",
        "zfill" | "rjust" | "ljust" | "center" => "use an f-string, such as `f\"{text:0>8}\"`",
        "splitlines" | "partition" | "rsplit" => "use `split`",
        "isupper" | "islower" => "compare the string with its `upper()` or `lower()`",
        "typing" | "__future__" => "annotations are never evaluated, so they need no import",
        "operator" => "use a lambda, such as `lambda a, b: a ^ b`",
        "copy" | "deepcopy" => "copy with a comprehension, such as `[list(row) for row in grid]`",
        "heapq" | "bisect" => "use `sorted`, `min` or a loop",
        "chain" => "use `yield from`, or `[*a, *b]`",
        "prod" => "use `functools.reduce`",
        "random" | "seed" => "use `randint`, `randrange` or `choice`; grundy seeds them itself",
        _ => return None,
    })
}

/// The candidate that `name` is most likely a slip for.
pub(crate) fn nearest<'a>(name: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let letters = |text: &str| text.to_lowercase().chars().take(64).collect::<String>();
    let name = letters(name);
    let scored = candidates.map(|candidate| (strsim::levenshtein(&name, &letters(candidate)), candidate));
    scored.min().filter(|&(distance, _)| distance <= (name.chars().count() + 1) / 3).map(|best| best.1)
}
