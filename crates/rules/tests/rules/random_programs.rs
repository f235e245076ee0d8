//! Random programs, mostly well typed, mean the same to the compiler, the interpreter and CPython.

use grundy_model::Rng;

use crate::support::{Probe, compare_with_cpython};

/// Forms of each sort of expression, the simplest first. `I` is an int, `B` a test, `T` a tuple of
/// ints, `L` a list of them, `S` a string, `G` an iterable of ints and `A` anything.
const GRAMMAR: &[(char, usize, &str)] = &[
    (
        'I',
        14,
        "n;i;j;i;j;k;0;1;2;3;-1;7;K;w;(I + I);(I - I);(I * I);(I + I);(I - I);(I // (I or 1));(I % (I or 5));(I // 4);\
        (I % 8);(I % 3);(I // -3);(I & I);(I | I);(I ^ I);(I >> (I & 7));(I << (I & 3));(-I);(~I);abs(I);len(T);len(S);len(L);\
        sum(G);min(I, I);max(I, I);max(I, I, I);max(G, default=I);min(G, key=lambda v: -v ^ I, default=0);(I if B else I);(I or I);(B + I);\
        (T + (I,))[-1];(L + [I])[0];TABLE[I % 5];helper(I, I);helper(I);recur(I % 4);next(iter(G), I);I.bit_count();\
        S.count(S);S.find(S);ord((S + 'q')[0]);d.get(I, I);T.count(I);int(B);gcd(I, I);bump();divmod(I, 3)[1];(I % 9) ** 2;B",
    ),
    (
        'B',
        3,
        "True;False;b;(I < I);(I <= I < I);(I == I);(I != I);(I >= I);(not A);(B and B);(B or B);(B & B);(B ^ B);(I in G);\
        (I not in (I, I));(S in S);(S == S);(S < S);(T == T);(T < T);((I, I) == (I, I));(A == A);any(v > I for v in G);\
        all(G);(x is None);isinstance(x, int);(I in d);bool(A);((S + 'a')[0] == 'a')",
    ),
    (
        'T',
        4,
        "t;t;();TABLE;(I,);(I, I);(I, I, I);tuple(G);(T + T)[:6];T[1:];T[:I];T[I:I];T[::-1];(*G, I)[:6];(T if B else T)",
    ),
    (
        'L',
        2,
        "l[:];[];[I, I];list(G);sorted(G);sorted(G, key=lambda v: v % 3, reverse=B);[v + I for v in G if B];L[I:];\
        [I] * (I % 3);sorted(set(G) - {I});sorted({v % 4 for v in G})",
    ),
    (
        'S',
        5,
        "s;s;'a';'';'abé';str(I);(S + S)[:9];S[I:];S[:I];S[::-1];f'{i - j}{s}{k:3}';''.join(str(v) for v in G)[:9];S.replace('a', 'Ж');(S + 'z')[-1]",
    ),
    (
        'G',
        3,
        "t;range(3);TABLE;T;L;range(I % 5);range(I % 4, I % 7);range(I % 6, -1, -2);range(0, I % 5, (I % 3) or -1);\
        (v * I for v in G);(v for v in G if v != I);(v + u for v in G for u in range(v % 3));pair(I);spread(G);reversed(T);reversed(range(I % 3, I % 6));\
        map(abs, G);map(lambda v: v - I, G);filter(None, G);(u * v for u, v in enumerate(G));(u - v for u, v in zip(G, G));list(d)",
    ),
    ('A', 2, "x;None;I;I;B;T;L;S;(A, A);(A if B else A);(A and A)"),
];

/// `>` opens a block.
const STATEMENTS: &str = "i = I;j = I;k = I % 100;i += I;j ^= I;i, j = j, I;b = B;t = T;l = L;s = S;x = A;x = A;w = w - I;\
    l.append(I);l[:1] = T;d[I % 4] = I;i, *l = I, *T;yield A;yield I;yield I;yield B;yield from G;yield x + I;\
    if B:>;if B:>else:>;if B:>elif B:>;for i in G:>;for j in G:>;for k, i in enumerate(G):>else:>;for _ in range(2):>;\
    while (fuel := fuel - 1) > 0 and B:>;g = iter(G);yield next(g, None);assert I != 11";

const HEAD: &str = "from math import gcd
K, TABLE = 5, (3, -1, 4, 0, 9)
def helper(a, b=2):
    if a > b:
        return a - b
    return b
def recur(a):
    return a and a + recur(a - 1)
def pair(a):
    yield a
    if a % 2:
        return
    yield -a
def spread(items):
    for item in items:
        yield from pair(item)
def moves(n):
    for value in probe(n):
        yield f'{value!r}'
def probe(n):
    i, j, k, b, t, l, s, x, d, g = n, 2, -3, n > 1, (n, 1), [4], 'ba', n, {}, iter(())
    w, fuel, calls = (2 ** 62 - 2) * (n == 3), 9, 0
    def bump():
        nonlocal calls
        calls += 1
        return calls
";

fn expand(form: &str, depth: usize, rng: &mut Rng) -> String {
    let letters: Vec<char> = form.chars().collect();
    let mut out = String::new();
    for (at, &letter) in letters.iter().enumerate() {
        let is_word = |at: usize| letters.get(at).is_some_and(|c| c.is_alphabetic());
        match GRAMMAR.iter().find(|rule| rule.0 == letter && !is_word(at.wrapping_sub(1)) && !is_word(at + 1)) {
            Some(&(_, simple, forms)) => {
                let forms: Vec<_> = forms.split(';').collect();
                let choices = if depth == 0 || rng.below(4) == 0 { simple } else { forms.len() };
                out += &format!("({})", expand(forms[rng.below(choices)], depth.saturating_sub(1), rng));
            }
            None => out.push(letter),
        }
    }
    out
}

fn block(out: &mut String, depth: usize, in_loop: bool, rng: &mut Rng) {
    let indent = "    ".repeat(depth);
    let forms: Vec<_> = STATEMENTS.split(';').filter(|form| depth < 4 || !form.ends_with(":>")).collect();
    for _ in 0..=rng.below(3) + if depth == 1 { 4 } else { 0 } {
        let form = forms[rng.below(forms.len())];
        for part in form.split_inclusive(":>") {
            *out += &format!("{indent}{}\n", expand(part.trim_end_matches('>'), rng.below(4), rng));
            if part.ends_with(":>") {
                block(out, depth + 1, in_loop || part.starts_with(['f', 'w']), rng);
            }
        }
    }
    if in_loop && rng.below(4) == 0 {
        let leave = ["break", "continue", "continue", "return"][rng.below(4)];
        *out += &format!("{indent}if {}: {leave}\n", expand("B", 1, rng));
    }
}

/// With these, the compiler may no longer take a sum or a quotient for an int.
const FLOATS: [&str; 4] = ["j = j / 1", "k, x = -2.5, 0.5", "w, t = w / 4, (n, 1.0)", "x, l = float('inf'), [4.5]"];

/// With these, code that was compiled for 64 bits has to give way.
const HUGE_INTS: [&str; 4] = [
    "j = j << 30 * n",
    "i, k = 2 ** 63 - 2 + n, -2 ** 63 + 1 - n",
    "w, t = w * w, (n, 3 ** 50)",
    "x, l = 1 << 64, [w * 4]",
];

#[test]
fn random_programs_agree() {
    let probes = (0..80 * crate::fuzzing::effort()).map(|seed| {
        let mut text = HEAD.to_owned();
        if seed % 4 == 3 {
            text += &format!("    {}\n", FLOATS[seed as usize / 4 % FLOATS.len()]);
        }
        if seed % 4 == 1 {
            text += &format!("    {}\n", HUGE_INTS[seed as usize / 4 % HUGE_INTS.len()]);
        }
        block(&mut text, 1, false, &mut Rng::seeded(seed));
        Probe { text: text + "    yield i, j, k, b, t, l, s, x, d, w, calls\n", count: 4 }
    });
    let probes: Vec<_> = probes.collect();
    let values = compare_with_cpython(&probes, |index, n| format!("{}with n = {n}", &probes[index].text[HEAD.len()..]));
    assert!(values > 2 * probes.len(), "only {values} runs ended without an error");
}
