//! Strings and tuples that compiled code never makes, held to the interpreter, which always does.

use grundy_model::{Budget, Need, Position, Rng, Start};

use crate::support::{ENGINES, Probe, compare_with_cpython, load};

/// Each is the body of a loop over `i` for which `s[i]` is `OLD`. Each move leaves fewer of those.
const MOVES: &[&str] = &[
    "yield s[:i] + NEW + s[i + 1:]",
    "yield s[:i] + s[i + 1:]",
    "yield s[i + 1:] + NEW + NEW + s[:i][:20]",
    "rest = s[:i] + RARE\n            yield rest + s[i + 2:]",
    "yield s[:i] + NEW + s[i + 1:i + 3] + NEW + s[i + 4:i + 5] + s[i + 5:i + 6] + s[i + 6:]",
    "rest = s[:i] + NEW + s[i + 1:]\n            yield rest if rest[:3] == rest[:3][::-1] else rest[1:]",
    "left = s[:i] + NEW\n            s, old = s[::-1], s\n            yield left + old[i + 1:]\n            s = old",
    "items = list(s)\n            items[i] = NEW[0]\n            yield ''.join(items) if isinstance(s, str) else tuple(items)",
    "items = list(s)\n            del items[i]\n            rest = tuple(items)\n            items.clear()\n            yield rest",
    "items = list(s)\n            items[i] = RARE[0]\n            yield tuple(items)",
    "garbage = [[0] * 30000 for _ in range(12 * (len(s) == 9))]\n            yield (NEW * i)[:i] + NEW + s[i + 1 + len(garbage[:0]):]",
];

#[test]
fn moves_in_parts_lead_to_the_same_positions() {
    let (mut rng, budget) = (Rng::seeded(1), Budget::default());
    let sorts = [
        ("OLD, NEW, RARE = 'x', '.', 'o'", true),
        ("OLD, NEW, RARE = 'x', '.', 'Ж'", true),
        ("OLD, NEW, RARE = 1, (0,), (200,)", false),
        ("OLD, NEW, RARE = 1, (False,), (-1,)", false),
    ];
    for (body, (constants, is_text)) in MOVES.iter().flat_map(|body| sorts.map(|sort| (body, sort))) {
        // The extra moves make a value depend on every item of its position.
        let text = format!(
            "{constants}\ndef moves(s):\n    if isinstance(s, int):\n        yield from range(s)\n        return\n    \
            for i in range(len(s)):\n        if s[i] == OLD:\n            {body}\n    \
            yield from range(sum(at * (1 if it == OLD else 2 if it == NEW[0] else 3) for at, it in enumerate(s, 1)) % 7)\n"
        );
        let mut games = ENGINES.map(|engine| load(&text, engine));
        for len in [1, 2, 6, 7, 9, 17, 25, 26, 29, 50, 51, 57] {
            let is_old: Vec<bool> = (0..len).map(|_| rng.up_to(len) < 4).collect();
            let start = Start::at(match is_text {
                true => Position::Text(is_old.iter().map(|&old| if old { 'x' } else { '.' }).collect()),
                false => Position::Tuple(is_old.iter().map(|&old| Position::Int(old.into())).collect()),
            });
            let [plain, others @ ..] =
                games.each_mut().map(|game| game.solve_for(&start, Need::All, &budget).unwrap().grundy.unwrap());
            assert!(others.iter().all(|&other| other == plain), "{text}\n{start:?}");
        }
    }
}

#[test]
fn short_strings_compare_and_search_as_in_cpython() {
    let text = "
def word(n, len):
    return ''.join('ab\\0é'[n >> 2 * (min(at, len - 1 - at) if n % 3 == 0 else at) % 12 & 3] for at in range(len))
def moves(n):
    whole = word(n * 2654435761 % 4096, n % 21) + ''
    others = [whole[:at] + '' for at in range(n % 21 + 1)] + [whole[at:] + '' for at in range(n % 21)] + [whole[::-1]]
    yield repr(sorted(others))
    for other in others:
        other = '' + other
        yield repr((other == other[::-1], whole[::-1] == other, whole[::-1] == other[::-1], whole == other, whole < other))
        yield repr([(whole.find(other[:size], n % 11), whole[:9].find(other[-size:])) for size in (1, 2, 3)])
        yield repr(len({other, ''.join(list(other)), whole}))
";
    assert_eq!(compare_with_cpython(&[Probe { text: text.to_owned(), count: 210 }], |_, n| n.to_string()), 210);
}
