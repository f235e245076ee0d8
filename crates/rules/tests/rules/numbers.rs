//! Floats, `math` and formats give CPython's exact results.

use crate::support::{Probe, compare_with_cpython};

const NUMBERS: &str = "0; 1; -7; 3; True; 2**53 + 1; 9223372036854775807; -9223372036854775808; 3**70; 2**126 - 1 + 2**126; 2.0**127; 0.0; -0.0; 1.0; 0.5; -2.5; \
    0.1; 2.675; 1250.0; 2.0**-25; 2.0**53; 2.0**63; -2.0**63; 1e16; 123456.789e-9; 5e-324; 1.7976931348623157e308; \
    math.inf; -math.inf; math.nan; '1.5'; None";

/// Runs each body on every `a`, and on every `b` if it has one.
fn holds_on_numbers(bodies: &[String], least_share: f64) {
    let values: Vec<_> = NUMBERS.split("; ").collect();
    let size = values.len();
    let each = |body: &String| if body.contains("b)") || body.ends_with(" b") { size * size } else { size };
    let probe = |body: &String| Probe {
        text: format!(
            "import math\nMAKERS = [{}]\ndef moves(n):\n    a, b = MAKERS[n % {size}](), MAKERS[n // {size}]()\n    \
            yield repr(({body}))\n",
            values.iter().map(|value| format!("lambda: {value}, ")).collect::<String>()
        ),
        count: each(body),
    };
    let probes: Vec<_> = bodies.iter().map(probe).collect();
    let describe =
        |index: usize, n: usize| format!("{} with a = {}, b = {}", bodies[index], values[n % size], values[n / size]);
    let all: usize = bodies.iter().map(each).sum();
    assert!(compare_with_cpython(&probes, describe) as f64 > least_share * all as f64);
}

#[test]
fn operators() {
    let mut bodies: Vec<_> = "+ - / // ** == != < >=".split(' ').map(|symbol| format!("a {symbol} b")).collect();
    let others = "(a + 0) * (0 + b);(a + 0) % b;divmod(a, b);min(a, b);len({a, b} | set()), {a: 1}.get(b);(a, 1) < (b, 2), (1, a) == (1, b);\
        -a, +a, abs(a), not a;a + 1, 2 - a, a // 2, a % 3, a ** 2;a == a;a in range(4), a in (1, 3, 0.5);int(a);float(a);\
        isinstance(a, float);a.is_integer() if isinstance(a, float) else 0;[1, 2][a];a & 1;sum([a, 0.1, 0.2]);\
        sorted([a, 0.25, 2, -1]);round(a);[round(a, n) for n in (400, 17, 2, 1, 0)];[round(a, -n) for n in (1, 2, 3, 4, 18, 400)]";
    bodies.extend(others.split(';').map(String::from));
    holds_on_numbers(&bodies, 0.7);
}

#[test]
fn math() {
    let one = "acos acosh asin asinh atan atanh ceil cos cosh degrees erf erfc exp exp2 expm1 fabs floor frexp \
        isfinite isinf isnan log log10 log1p log2 modf radians sin sinh sqrt tan tanh trunc ulp";
    let two = "atan2 copysign fmod hypot isclose ldexp log nextafter pow remainder";
    let mut bodies: Vec<_> = one.split(' ').map(|name| format!("math.{name}(a)")).collect();
    bodies.extend(two.split(' ').map(|name| format!("math.{name}(a, b)")));
    bodies.extend(["math.fsum((a, 1e-16, 1e-32, b))", "math.dist((a, 1), (2, b))"].map(String::from));
    holds_on_numbers(&bodies, 0.6);
}

#[test]
fn formats() {
    let specs =
        "; .0f; .2f; #.0f; +.3e; E; .0e; g; .1g; .17G; #.3g; .1; .3; .20; #; 012,.2f; _; *^12; =+9.1f; .1%; F; n; d; s";
    let mut bodies: Vec<_> =
        specs.split("; ").map(|spec| format!("format(a, '{spec}') if a is not True else 0")).collect();
    bodies.extend("%s %r %d %5.1f %-9.2e| %+g %#.0f %x".split(' ').map(|spec| format!("'{spec}' % a")));
    holds_on_numbers(&bodies, 0.7);
}
