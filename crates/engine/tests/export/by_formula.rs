//! A rule stands in for the search only where it speaks, in the solver and in a program alike.

use grundy_engine::{Basis, Budget, ExportMethod, Game, Language, Need, Options, Player, Source, Start, Winner};

use crate::support::{export, program_output, solver_output, written};

fn by_formula(game: &mut Game, input: &str) -> (String, Basis) {
    let budget = Budget::default();
    let starts = game.read(&Source::new("input", input), Player::Zero, &budget).unwrap();
    let mut game = game.by_formula(&starts).unwrap();
    (game.judge(&starts, None, &budget).unwrap().join("\n") + "\n", game.basis())
}

fn by_program(game: &mut Game, input: &str) -> (String, Basis) {
    let export = export(game, Language::Python, ExportMethod::Rule).unwrap();
    (program_output(&export.source, Language::Python, input), export.basis)
}

#[test]
fn a_constant_that_cases_bring_is_a_variable_of_the_rule() {
    let rules = "
from random import randint
from grundy import case, move
K = 3
def moves(n):
    for take in range(1, min(n, K) + 1):
        yield move(n - take, name=take)
def read(words):
    for n, k in zip(words[::2], words[1::2]):
        yield case(int(n), K=int(k))
def answer(n, result, index):
    return result.move
def sample(size):
    return case(randint(1, 5 * size), K=randint(1, size))
";
    for way in [by_formula, by_program] {
        let (output, basis) =
            way(&mut written(rules, &Options::default()), "1000000000000007 9  7 3  1000000000000000 4");
        assert_eq!(output, "7\n3\nNone\n");
        assert_ne!(basis, Basis::Exact);
    }
}

#[test]
fn a_rule_for_the_files_constants_is_not_used_under_others() {
    let rules = "
from grundy import case
TAKES = [1]
def moves(n):
    return [n - take for take in TAKES if take <= n]
def read(words):
    yield case(int(words[0]), TAKES=list(map(int, words[1:])))
";
    let mut game = written(rules, &Options::default());
    assert_eq!(by_formula(&mut game, "300000000000003 1 2"), ("Second\n".to_owned(), Basis::Proved));
    assert!(export(&mut game, Language::Python, ExportMethod::Rule).is_err());
}

#[test]
fn a_position_of_another_kind_than_the_samples_is_searched() {
    // On sorted tuples, as all samples are, the first heap is the least.
    let rules = "
from random import randint
def moves(heaps):
    if heaps[0]:
        yield tuple(heap - 1 for heap in heaps)
def read(words):
    yield from (tuple(map(int, word.split(','))) for word in words)
def sample(size):
    return tuple(sorted(randint(0, 3 * size) for _ in range(randint(1, 5))))
";
    let mut game = written(rules, &Options::default());
    let (output, _) = by_program(&mut game, "5,2,4 4,1 3,0,0 1000000000001,2000000000000");
    assert_eq!(output, solver_output(&mut game, "5,2,4 4,1 3,0,0 1,2"));
}

#[test]
fn a_misere_sum_gets_a_rule_on_its_list_of_parts() {
    let rules = "
from random import randint
from grundy import split
MISERE = True
def moves(n):
    return range(n)
def read(words):
    yield from (split(*map(int, word.split(','))) for word in words)
def sample(size):
    return split(*[randint(1, size) for _ in range(randint(1, 4))])
";
    let input = "1000000000,1000000000 1,1,1 1,1 1000000000,1000000001,1,2";
    for way in [by_formula, by_program] {
        let expected = "Second\nSecond\nFirst\nFirst\n".to_owned();
        assert_eq!(way(&mut written(rules, &Options::default()), input), (expected, Basis::Fits));
    }
}

#[test]
fn a_draw_is_never_taken_for_a_win() {
    let rules = "from grundy import DRAW\ndef moves(n):\n    return [n - 1] if n % 3 else [DRAW] if n % 2 else []";
    let (mut game, starts, budget) =
        (written(rules, &Options::default()), [Start::at(3_000_000_003)], Budget::default());
    let answer = game.by_formula(&starts).unwrap().solve_for(&starts[0], Need::All, &budget).unwrap();
    assert_eq!((answer.winner, answer.basis), (Winner::Draw, Basis::Exact));
    let with_reader = format!("{rules}\ndef read(words):\n    yield int(words[0])");
    assert!(export(&mut written(&with_reader, &Options::default()), Language::Python, ExportMethod::Rule).is_err());
}

#[test]
fn a_move_is_found_past_parts_with_countless_moves() {
    let rules = "
from random import randint
from grundy import move, split
def moves(n):
    for take in range(1, n + 1):
        yield move(n - take, name=take)
def read(words):
    yield split(*map(int, words))
def answer(start, result, index):
    return f'{result.part} {result.move}'
def sample(size):
    return split(*[randint(1, 5 * size) for _ in range(3)])
";
    for way in [by_formula, by_program] {
        assert_eq!(way(&mut written(rules, &Options::default()), "1000000000 1000000000 1").0, "2 1\n");
    }
}
