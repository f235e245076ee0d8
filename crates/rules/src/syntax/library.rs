//! The names that a rule file can use without defining them, and advice about those it cannot.

use std::f64::consts;

use crate::heap::Value;

pub(super) const BUILTINS: &str = "abs all any bin bool chr dict divmod enumerate filter float format frozenset hex \
    int isinstance iter len list map max min next oct ord pow print range repr reversed round set sorted str sum \
    tuple zip";

pub(super) const MODULES: [(&str, &str); 12] = [
    ("grundy", "split move case symmetry output picture WIN LOSS DRAW"),
    ("bisect", "bisect bisect_left bisect_right insort insort_left insort_right"),
    ("collections", "Counter defaultdict deque namedtuple"),
    ("copy", "copy deepcopy"),
    ("functools", "cache lru_cache partial reduce"),
    ("heapq", "heapify heappop heappush heappushpop heapreplace merge nlargest nsmallest"),
    (
        "itertools",
        "accumulate chain combinations combinations_with_replacement compress count cycle dropwhile filterfalse \
        groupby islice pairwise permutations product repeat starmap takewhile tee zip_longest",
    ),
    (
        "math",
        "acos acosh asin asinh atan atan2 atanh cbrt ceil comb copysign cos cosh degrees dist e erf erfc exp exp2 \
        expm1 fabs factorial floor fmod frexp fsum gcd hypot inf isclose isfinite isinf isnan isqrt lcm ldexp log \
        log10 log1p log2 modf nan nextafter perm pi pow prod radians remainder sin sinh sqrt tan tanh tau trunc ulp",
    ),
    (
        "operator",
        "abs add and_ concat contains countOf delitem eq floordiv ge getitem gt iadd iand ifloordiv ilshift imod imul \
        index indexOf inv invert ior ipow irshift is_ is_not isub itemgetter itruediv ixor le lshift lt mod mul ne \
        neg not_ or_ pos pow rshift setitem sub truediv truth xor",
    ),
    ("random", "choice choices getrandbits randint random randrange sample seed shuffle uniform"),
    (
        "string",
        "ascii_letters ascii_lowercase ascii_uppercase capwords digits hexdigits octdigits printable punctuation \
        whitespace",
    ),
    ("sys", "maxsize setrecursionlimit stderr"),
];

/// What a `*` import binds as Python does. Any other member is newer than some rule files, so it gives way to a name
/// of their own.
const FIRST_MEMBERS: &str = "split move case WIN LOSS DRAW gcd isqrt lcm accumulate combinations permutations \
    product cache lru_cache reduce Counter defaultdict deque choice randint randrange sample shuffle";

/// The functions of `math` that make no float of an int.
const INTEGER_MATH: &str = "ceil comb factorial floor gcd isqrt lcm perm prod trunc";

/// Fields of moves, cases, results and deques.
pub(super) const FIELDS: &str =
    "again constants grundy maxlen move name part player plies points score start to winner winning_moves";

/// Built-ins whose methods can be named without an object, as in `int.bit_count`.
pub(super) const TYPES: &str = "int float str list tuple set frozenset dict Counter defaultdict deque";

/// Methods that are called on a type itself.
pub(super) const TYPE_METHODS: &str = "fromkeys maketrans";

/// What the prelude puts before the name of a method.
pub(crate) const METHOD_PREFIX: &str = "_m_";

/// What it puts between the names of a module and a member.
pub(super) const MEMBER_JOINT: &str = "__";

pub(super) fn lists(names: &str, name: &str) -> bool {
    names.split(' ').any(|listed| listed == name)
}

pub(super) fn module(name: &str) -> Option<(&'static str, &'static str)> {
    MODULES.into_iter().find(|module| module.0 == name)
}

pub(super) fn gives_way(member: &str) -> bool {
    !lists(FIRST_MEMBERS, member)
}

/// Whether a file that names this function may come to hold a float. `module` is empty for a built-in.
pub(super) fn makes_floats(module: &str, name: &str) -> bool {
    match module {
        "" => name == "float",
        "math" => !lists(INTEGER_MATH, name),
        "operator" => lists("truediv itruediv", name),
        "random" => lists("choices random uniform", name),
        _ => false,
    }
}

pub(super) enum Literal {
    Plain(Value),
    Int(i64),
    Float(f64),
    Text(String),
}

pub(super) fn constant(module: &str, name: &str) -> Option<Literal> {
    let letters = |ranges: &[std::ops::RangeInclusive<char>]| ranges.iter().cloned().flatten().collect::<String>();
    let punctuation = || ('!'..='~').filter(char::is_ascii_punctuation).collect::<String>();
    const SPACES: &str = " \t\n\r\x0b\x0c";
    Some(match (module, name) {
        ("grundy", "WIN") => Literal::Plain(Value::WIN),
        ("grundy", "LOSS") => Literal::Plain(Value::LOSS),
        ("grundy", "DRAW") => Literal::Plain(Value::DRAW),
        ("sys", "stderr") => Literal::Plain(Value::NONE),
        ("sys", "maxsize") => Literal::Int(i64::MAX),
        ("math", "e") => Literal::Float(consts::E),
        ("math", "pi") => Literal::Float(consts::PI),
        ("math", "tau") => Literal::Float(consts::TAU),
        ("math", "inf") => Literal::Float(f64::INFINITY),
        ("math", "nan") => Literal::Float(f64::NAN),
        ("string", _) => Literal::Text(match name {
            "ascii_lowercase" => letters(&['a'..='z']),
            "ascii_uppercase" => letters(&['A'..='Z']),
            "ascii_letters" => letters(&['a'..='z', 'A'..='Z']),
            "digits" => letters(&['0'..='9']),
            "octdigits" => letters(&['0'..='7']),
            "hexdigits" => letters(&['0'..='9', 'a'..='f', 'A'..='F']),
            "punctuation" => punctuation(),
            "whitespace" => SPACES.to_owned(),
            "printable" => letters(&['0'..='9', 'a'..='z', 'A'..='Z']) + &punctuation() + SPACES,
            _ => return None,
        }),
        _ => return None,
    })
}

/// What to write in place of a well-known Python name.
pub(super) fn substitute(name: &str) -> Option<&'static str> {
    Some(match name {
        "input" | "open" | "os" | "stdin" | "stdout" | "readline" => {
            "a rule file touches no file; define `read(words)` for a judge's input"
        }
        "type" => "use `isinstance(value, int)`",
        "typing" | "__future__" => "annotations are never evaluated, so they need no import",
        "threading" => "deep recursion needs no thread of its own",
        "attrgetter" | "methodcaller" => "use a lambda, such as `lambda cell: cell.row`",
        "cmp_to_key" => "give `sorted` a key, such as a tuple",
        "OrderedDict" => "a plain `dict` keeps its order",
        "gamma" | "lgamma" => "use `math.factorial`",
        "_asdict" | "_fields" => "a named tuple is a plain tuple here; list the names yourself",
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
