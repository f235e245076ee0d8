//! Sets of small ints and cells, held to dicts, which are always hash tables.

use grundy_model::{Budget, Need, Position, Rng, Start};

use crate::support::{ENGINES, Probe, compare_with_cpython, load};

const DRAWING: &str = "
SORTS = [
    lambda n: n % 9,
    lambda n: n % 255,
    lambda n: (n % 3, n // 3 % 4),
    lambda n: (n % 16, n // 16 % 16),
    lambda n: n % 262 - 3,
    lambda n: (n % 18 - 1, n // 18 % 3 - 1),
    lambda n: [0, 1, 2, 3, True, False, 2.0, (0, 1), (False, True), (0, 1.0), (0, 1, 2), 'a', None, 1 << 70][n % 14],
]

def draws(seed):
    while True:
        seed = (seed * 6364136223846793005 + 1442695040888963407) % (1 << 64 - 1)
        yield seed >> 20
";

const CHANGING: &str = "
def moves(n):
    random = draws(n)
    def member():
        return SORTS[n % 7 if n % 3 or next(random) % 40 else 6](next(random))
    sets, dicts = [set(), set()], [{}, {}]
    for step in range(60 if n % 5 else 900):
        at, action, item = next(random) % 2, next(random) % 20, member()
        one, other, mine, theirs = sets[at], sets[1 - at], dicts[at], dicts[1 - at]
        assert (item in one) == (item in mine) and len(one) == len(mine) and bool(one) == bool(mine)
        if action < 9:
            one.add(item)
            mine.setdefault(item)
        elif action < 14:
            one.discard(item)
            mine.pop(item, None)
        elif action == 14 and one:
            oldest = list(mine)[0]
            del mine[oldest]
            if ORDERED:
                assert one.pop() == oldest
            else:
                one.remove(oldest)
        elif action == 15:
            sets[at], dicts[at] = one | other, mine | theirs
        elif action == 16:
            sets[at], dicts[at] = one - other, {key: None for key in mine if key not in theirs}
        elif action == 17:
            one ^= other
            dicts[at] = {key: None for key in mine | theirs if (key in mine) != (key in theirs)}
        elif action == 18 and n % 7 < 6 and n % 3:
            sets[at], dicts[at] = one & other, {key: None for key in mine if key in theirs}
        elif n % 5:
            one.clear()
            mine.clear()
        # Garbage moves the sets now and then.
        garbage = [0] * 9000
        one, mine = sets[at], dicts[at]
        assert one == set(mine) == mine.keys() and frozenset(one) in {frozenset(mine): 0}
        assert (one <= other) == all(key in theirs for key in mine) and len(garbage)
        assert not ORDERED or repr([key for key in one]) == repr(list(one)) == repr(list(mine))
    yield repr([sorted(map(repr, one)) for one in sets])
";

#[test]
fn they_keep_the_members_and_the_order_that_a_dict_would() {
    for engine in ENGINES {
        let mut game = load(&format!("ORDERED = True\n{DRAWING}{CHANGING}"), engine);
        for seed in 0..105 {
            assert_eq!(game.moves(&Start::at(seed), 9, &Budget::default()).unwrap().len(), 1);
        }
    }
    let probe = Probe { text: format!("ORDERED = False\n{DRAWING}{CHANGING}"), count: 42 };
    assert_eq!(compare_with_cpython(&[probe], |_, n| n.to_string()), 42);
}

#[test]
fn a_loop_that_puts_each_member_back_meets_them_all() {
    let text = "def moves(n):
    cells, met = set(range(n)), set()
    for cell in cells:
        cells.remove(cell)
        met.add(cell)
        cells.add(cell)
    yield len(met)
";
    for (engine, size) in ENGINES.into_iter().flat_map(|engine| [1, 8, 31, 32, 33, 64, 255].map(|size| (engine, size)))
    {
        let moves = load(text, engine).moves(&Start::at(size), 9, &Budget::default()).unwrap();
        assert_eq!(moves[0].to, [Position::Int(size)]);
    }
}

#[test]
fn a_set_comes_back_from_its_key_whole_and_sorted_however_it_was_made() {
    let text = "from grundy import DRAW, LOSS
def moves(position):
    members, spelling = position if isinstance(position, tuple) else (position, None)
    assert spelling is None or list(members) == sorted(members)
    if spelling is None:
        yield DRAW if members == frozenset(MEMBERS) and list(members) == sorted(MEMBERS) else LOSS
    else:
        hashed = {'a', *members} - {'a'}
        yield [members, frozenset(reversed(sorted(members))), hashed, {spell(it) for it in members}][spelling]
def spell(it):
    return tuple(map(spell, it)) if isinstance(it, tuple) else it == 1 or it
";
    let (mut rng, budget) = (Rng::seeded(1), Budget::default());
    for round in 0..90 {
        let (rows, columns) = (rng.up_to(17), rng.up_to(17));
        let mut member = |_| match round % 3 {
            0 => rng.up_to(rows * 4 + 1).to_string(),
            _ => format!("({}, {})", rng.up_to(rows / (round % 3)), rng.up_to(columns / 2)),
        };
        let members: String = (0..round % 7).map(|index| member(index) + ",").collect();
        let mut game = load(&format!("MEMBERS = set([{members}])\n{text}"), ENGINES[round as usize / 3 % 3]);
        for spelling in 0..4 {
            let set = if members.is_empty() { "frozenset()".to_owned() } else { format!("{{{members}}}") };
            let start = Start::at(format!("({set}, {spelling})").parse::<Position>().unwrap());
            let answer = game.solve_for(&start, Need::All, &budget).unwrap();
            assert_eq!(answer.winner, grundy_model::Winner::Draw, "{members} {spelling}");
        }
    }
}

/// One position has one spelling, so `1` beside `True` would show two.
#[test]
fn equal_sets_are_one_position() {
    let text = "def moves(n):
    for members in ([0, 1, 5], [(0, 1), (3, 2)], [1, 200], [(1, 1), (14, 14)]):
        yield frozenset(members)
        yield set(reversed(members))
        yield {'a', *members} - {'a'}
        yield {tuple(part == 1 or part for part in it) if isinstance(it, tuple) else it == 1 or it for it in members}
";
    for engine in ENGINES {
        let moves = load(text, engine).moves(&Start::at(0), 99, &Budget::default()).unwrap();
        let mut spellings: Vec<_> = moves.iter().map(|found| found.to[0].to_string()).collect();
        spellings.dedup();
        assert_eq!(spellings.len(), 4, "{spellings:?}");
    }
}
