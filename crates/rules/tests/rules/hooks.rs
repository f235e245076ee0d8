//! Positions, settings, and the optional functions of a rule file.

use grundy_model::{Budget, Options, Player, Position, Rng, Source, Start, Winner};
use grundy_rules::Engine;

use crate::support::{ENGINES, load, load_with};

fn parsed(text: &str) -> Position {
    text.parse().unwrap()
}

fn successors(text: &str, options: &Options, at: &str, engine: Engine) -> String {
    let budget = Budget::default();
    let moves = load_with(text, options, engine, &budget).unwrap().moves(&Start::at(parsed(at)), 99, &budget).unwrap();
    let parts = |to: &[Position]| to.iter().map(Position::to_string).collect::<Vec<_>>().join("+");
    moves.iter().map(|found| parts(&found.to)).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_kind_of_position_survives_its_key() {
    let positions = "0 -1 4611686018427387903 4611686018427387904 -72057594037927936 -72057594037927937 \
        -9223372036854775808 null true \"\" \"é.\" \"+--+-++++---+-+-+--+++-+--+-+\" \"abcdefghijklm\" \"abcdefghijklmnopq\" \
        \"Ж\" [] [0] [0,0] [268435455,1] [268435456,1] [-1,1] [false,3] [[1],[]] \
        {\"set\":[1,2]} [null,\"a\",{\"set\":[]}] [\"\\u0000list\",1]";
    for engine in ENGINES {
        for position in positions.split(' ') {
            assert_eq!(successors("def moves(p):\n    yield p", &Options::default(), position, engine), position);
        }
    }
}

#[test]
fn equal_positions_are_one_position() {
    // One position has one spelling when it is shown.
    let pairs = [
        ("1", "True"),
        ("(1, 0)", "(True, False)"),
        ("(1, 2)", "[1, 2]"),
        ("((1, 'a'), 2)", "[[True, 'a'], 2]"),
        ("frozenset((1, 2))", "{2, True}"),
        ("'ab'", "'aЖb'[::2]"),
        ("(2 ** 62,)", "[2 ** 61 * 2]"),
        ("tuple(range(99))", "tuple(range(-1, 99))[1:]"),
    ];
    for engine in ENGINES {
        for (one, other) in pairs {
            let text = format!(
                "from grundy import split\ndef moves(p):\n    if p == 'start':\n        yield split({one}, {other})"
            );
            let moves = successors(&text, &Options::default(), "start", engine);
            let (left, right) = moves.split_once('+').unwrap();
            assert_eq!(left, right, "{one} and {other}");
        }
    }
}

#[test]
fn a_bool_in_a_position_stays_a_bool() {
    let text = "def moves(p):\n    n, flag = p\n    assert flag is True or flag is False\n    if n:\n        yield n - 1, not flag";
    for engine in ENGINES {
        let answer = load(text, engine).solve(&Start::at(parsed("[5, true]")), &Budget::default()).unwrap();
        assert_eq!(answer.best_move.unwrap().to, [parsed("[4, false]")]);
    }
}

#[test]
fn splits_flatten_and_moves_carry_names() {
    let text = "from grundy import *\ndef moves(n):\n    inner = split(1, (2, 3))\n    yield split()\n    yield split(inner, 4)\n    \
        yield split(inner)\n    named = move(split(n, n), name=7)\n    yield named\n    yield move((n, [n]), f'to {n}')";
    for engine in ENGINES {
        assert_eq!(successors(text, &Options::default(), "5", engine), " 1+[2,3]+4 1+[2,3] 5+5 [5,[5]]");
        let moves = load(text, engine).moves(&Start::at(5), 9, &Budget::default()).unwrap();
        assert_eq!((moves[3].text.as_str(), moves[4].text.as_str()), ("7", "to 5"));
    }
}

#[test]
fn a_setting_replaces_the_first_value_and_keeps_the_type() {
    let text = "A = [0]\nA.append(9)\nB = {0}\nC = frozenset()\nD, E = 1, 2\nF = D * 2\nMISERE = False\n\
        def moves(n):\n    return [f'{(A, B, C, F, E, MISERE)}']";
    let options =
        ["A", "B", "C", "E"].into_iter().fold(Options::default(), |options, name| options.set(name, parsed("[[1]]")));
    assert_eq!(
        successors(text, &options.set("D", 5).misere(true), "0", Engine::Adaptive),
        "\"([(1,), 9], {(1,)}, frozenset({(1,)}), 10, ((1,),), True)\""
    );
}

const GRAPHS: &str = "
from collections import defaultdict
from random import choice, randrange, sample as pick, shuffle
from grundy import case, move, split

EDGES = {}

def moves(node, player):
    for to in EDGES[node]:
        yield move(to, name=f'{player} to {to}')

def read(words):
    yield case(0, player=1, EDGES={0: [1], 1: []})
    yield case(split(0, 0), EDGES=defaultdict(list, {0: [int(words[0])]}))

def answer(start, result, index):
    return f'{index} {start} {result.winner} {result.player} {result.move} {result.grundy} {dict(EDGES)}'

def sample(size):
    order = pick(range(10 ** 15), 3)
    shuffle(order)
    return case([size, {choice('a')}], player=randrange(1, 2), EDGES={0: len(set(order))})

def write(start):
    return f'{start} {EDGES}'

def write_all(cases):
    return ';'.join(f'{c.start} {c.player} {c.constants}' for c in cases)
";

#[test]
fn cases_bring_their_own_constants() {
    let (mut game, budget) = (load(GRAPHS, Engine::Adaptive), Budget::default());
    let starts = game.as_reader().unwrap().read(&Source::new("input", "7"), Player::Zero, &budget).unwrap();
    assert_eq!(
        game.judge(&starts, None, &budget).unwrap(),
        ["0 0 first 1 1 to 1 None {0: [1], 1: []}", "1 (0, 0) second 0 None None {0: [7], 7: []}"]
    );
    let sampled = [1, 2].map(|size| game.as_sampler().unwrap().sample(size, &mut Rng::seeded(size), &budget).unwrap());
    let mut other = load(GRAPHS, Engine::Adaptive);
    assert_eq!(other.as_writer().unwrap().write(&sampled[..1], &budget).unwrap(), "[1, {'a'}] {0: 3}");
    assert_eq!(
        other.as_writer().unwrap().write(&sampled, &budget).unwrap(),
        "[1, {'a'}] 1 {'EDGES': {0: 3}};[2, {'a'}] 1 {'EDGES': {0: 3}}"
    );
}

#[test]
fn the_judge_gets_words_or_the_score() {
    let judge =
        |text: &str| load(text, Engine::Adaptive).judge(&[Start::at(1)], None, &Budget::default()).unwrap().remove(0);
    let scoring =
        "from grundy import move\nSCORING = True\ndef moves(n):\n    if n:\n        yield move(0, points=-4)\n";
    assert_eq!(judge(scoring), "-4");
    assert_eq!(judge(&format!("{scoring}ANSWERS = [1, 0]")), "0");
    assert_eq!(judge("ANSWERS = 'A', 'B'\ndef moves(n):\n    yield n"), "Draw");
    assert_eq!(judge("def moves(n):\n    return []"), "Second");
}

#[test]
fn moves_can_be_written_in_many_ways() {
    let spellings = [
        "\u{feff}def moves(n):\r\n\tif n:\r\n\t\tyield n - 1\r\n",
        "moves = lambda n: range(n)[-1:]",
        "def make(k):\n    return lambda n: [n - k] * (n >= k)\nmoves = make(1)",
        "def moves(n, take=1, *, least=0):\n    return (m for m in [n - take] if m >= least)",
        "import functools\n@functools.cache\ndef moves(n):\n    return {n - 1} if n else ()",
    ];
    for (text, engine) in spellings.into_iter().flat_map(|text| ENGINES.map(|engine| (text, engine))) {
        let winners = [6, 7].map(|n| load(text, engine).solve(&Start::at(n), &Budget::default()).unwrap().winner);
        assert_eq!(winners, [Winner::Second, Winner::First], "{text}");
    }
}

#[test]
fn a_setting_may_be_a_dict() {
    let text = "G = {0: []}\ndef moves(n):\n    return [f'{G}']";
    for (given, seen) in [("{1: [2], 'a': {3: 4},}", "{1: (2,), 'a': {3: 4}}"), ("{}", "{}")] {
        let options = Options::default().set("G", Position::parse_setting(given).unwrap());
        assert_eq!(successors(text, &options, "0", Engine::Adaptive), format!("\"{seen}\""));
    }
    assert!(["{1: 2 3: 4}", "{1: 2, 3}", "{1:"].iter().all(|text| Position::parse_setting(text).is_err()));
    assert!("{1: 2}".parse::<Position>().is_err());
}

#[test]
fn a_case_keeps_an_iterators_items_and_a_deques_limit() {
    let text = "from grundy import case\nfrom collections import deque\nT, Q = [1], None\ndef moves(n): return []\n\
        def read(words): yield case(5, T=map(int, words), Q=deque(words, 2))\ndef answer(*_): return f'{T} {Q}'";
    let (mut game, budget) = (load(text, Engine::Adaptive), Budget::default());
    let starts = game.as_reader().unwrap().read(&Source::new("input", "1 2 3"), Player::Zero, &budget).unwrap();
    assert_eq!(game.judge(&starts, None, &budget).unwrap(), ["[1, 2, 3] deque(['2', '3'], maxlen=2)"]);
}

#[test]
fn a_scoring_games_faults_name_the_position() {
    let error = |moves: &str| {
        let text = format!("from grundy import move\nSCORING = True\ndef moves(n):\n    {moves}");
        load(&text, Engine::Adaptive).solve(&Start::at(9), &Budget::default()).unwrap_err().message().to_owned()
    };
    assert!(error("yield max(n - 1, 4)").ends_with("return to the position 4"));
    assert!(error("if n: yield move(n - 1, points=(-1) ** n * 2 ** 62)").contains("of the position 2 overflows"));
}
