//! Every kind of exported search, on games with random moves.

use grundy_engine::{Language, Options};

use crate::support::{BOTH, assert_agrees, written};

/// A line that ends in some words is kept for a game that has them all.
const RULES: &str = r#"
from random import randint
from grundy import DRAW, LOSS, WIN, case, move, split, symmetry
SEED = 0
MISERE = True  # misere
SCORING = True  # scoring

@symmetry  # symmetry
def folded(n):  # symmetry
    return abs(n)  # symmetry

def moves(n, player):  # sides
def moves(n):  # -sides
    player = 0  # -sides
    n = abs(n)
    for turn in range((SEED * 5 + n * 7 + player) % 4 if n else 0):
        dice = (SEED * 7919 + n * 104729 + player * 1299709 + turn * 15485863) ** 2 // 97
        kind, to = dice % 23, dice // 23 % n
        to = -to if dice % 2 else to  # symmetry
        to = (n + dice // 5) % 8 if kind in (1, 2, 3) else to  # cycles
        to = split(to // 2, to // 3) if kind in (4, 5, 6, 7) else to  # splits
        to = WIN if kind == 8 else LOSS if kind in (9, 10) else to  # endings
        to = DRAW if kind in (11, 12) else to  # draws
        yield move(to, name=f"{n}:{turn}", again=kind > 17)  # again -scoring
        yield move(to, name=f"{n}:{turn}", again=kind > 17, points=kind - 9)  # again scoring
        yield move(to, name=f"{n}:{turn}", points=kind - 9)  # -again scoring
        yield move(to, name=f"{n}:{turn}") if turn else to  # -again -scoring

def read(words):
    for seed in range(int(words[0])):
        for n in range(8):
            yield case(n, player=seed % 2, SEED=seed)  # -sums
            yield case(split(n, 7 - n // 2, n // 3), player=seed % 2, SEED=seed)  # sums

def sample(size):
    return case(randint(0, 7), SEED=randint(0, 99))

def answer(start, result, index):  # fields
    told = [index, result.winner, result.score, result.player]  # fields
    told += [(won.name, won.part, shown(won.to)) for won in result.winning_moves]  # fields
    told += [result.move, result.part, shown(result.to)]  # fields -ties
    told += [result.grundy]  # grundy
    told += [result.plies]  # plies
    return told  # fields

def shown(to):  # fields
    return "end" if to is WIN or to is LOSS or to is DRAW else list(to) if isinstance(to, tuple) else to  # fields
"#;

/// With `ties`, the solver's best move depends on what its earlier searches have met.
const GAMES: [&str; 20] = [
    "grundy",
    "sums splits grundy",
    "sums splits symmetry grundy",
    "endings ties",
    "sums splits endings ties",
    "sums endings draws ties",
    "misere plies",
    "misere sums splits plies",
    "sides plies",
    "sides sums splits endings draws plies",
    "sides sums again misere plies",
    "again sums splits ties",
    "cycles ties",
    "cycles sums ties",
    "cycles sides plies",
    "cycles sides sums again endings draws plies",
    "cycles misere symmetry plies",
    "scoring",
    "scoring sides sums splits",
    "scoring again sums",
];

fn rules(words: &str) -> String {
    let has = |word: &str| words.split(' ').any(|own| own == word.trim_start_matches('-')) != word.starts_with('-');
    let kept = RULES.lines().filter_map(|line| match line.split_once("  # ") {
        Some((code, wanted)) => wanted.split(' ').all(has).then_some(code),
        None => Some(line),
    });
    kept.flat_map(|line| [line, "\n"]).collect()
}

#[test]
fn each_search_finds_the_solvers_winners_values_and_moves() {
    for game in GAMES {
        let winners_only = game.replace("grundy", "").replace("plies", "");
        for words in [winners_only, format!("{game} fields")] {
            assert_agrees(&mut written(&rules(&words), &Options::default()), Language::Python, "40");
        }
    }
}

#[test]
fn the_searches_are_the_same_in_cpp() {
    for words in
        ["sums endings cycles ties", "sides sums again endings draws cycles plies", "scoring sides splits symmetry"]
    {
        let source =
            assert_agrees(&mut written(&rules(&format!("{words} fields")), &Options::default()), Language::Cpp, "40");
        assert!(source.len() < 64_000);
    }
}

#[test]
fn neither_a_long_game_nor_deep_rules_overflow_the_stack() {
    let rules = "
def moves(n):
    return range(max(n - 2, 0), n)
def depth(n):
    return sum(depth(smaller) + 1 for smaller in range(max(n - 1, 0), n))
def read(words):
    yield depth(int(words[0]))
";
    for language in BOTH {
        assert_agrees(&mut written(rules, &Options::default()), language, "100000");
    }
}

#[test]
fn a_cycle_that_no_sample_showed_stops_the_program() {
    let rules = "def moves(n):\n    return [n] if n > 99 else range(n)\ndef read(words):\n    yield int(words[0])\ndef sample(size):\n    return 5";
    let source = assert_agrees(&mut written(rules, &Options::default()), Language::Python, "7");
    assert!(crate::support::program_output(&source, Language::Python, "100").contains("play can return to a position"));
}
