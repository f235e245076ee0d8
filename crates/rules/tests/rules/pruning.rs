//! Rule files under the pruned search, on several threads, and what they declare for it.

use grundy_model::{Budget, Game, Need, Options, Position, Source, Start, Winner};
use grundy_rules::{Engine, RuleFile};
use grundy_search::Tuning;

use crate::examples::{examples, start_of};
use crate::support::{ENGINES, error_of, limits, load, repository};

/// It prunes from the first step, with threads that join at once and rules that are renewed often.
fn hurried(text: &str, most_position_bytes: u64) -> Box<dyn Game> {
    let tuning =
        Tuning { exhaustive_steps: 0, solo_steps: 2000, stride: 500, most_position_bytes, ..Tuning::default() };
    let file = RuleFile::new(Source::new("game.py", text), &Options::default(), Engine::Adaptive, &Budget::default());
    Box::new(file.unwrap().tuned(tuning))
}

fn on_threads(count: usize) -> Budget {
    let mut limits = limits(600.0, 500);
    limits.threads = Some(count);
    Budget::new(&limits).unwrap()
}

fn at(position: &str) -> Start {
    Start::at(position.parse::<Position>().unwrap())
}

#[test]
fn the_examples_keep_their_known_answers() {
    for (text, cases) in examples() {
        let mut game = hurried(&text, 1 << 16);
        for (case, need) in cases.iter().step_by(4).zip([Need::Move, Need::Value, Need::Winner].into_iter().cycle()) {
            let answer = game.solve_for(&start_of(case), need, &on_threads(2)).unwrap();
            assert_eq!(answer.winner.name(), case["winner"], "{case}");
            assert!(need == Need::Winner || answer.score == case["score"].as_i64(), "{case}");
            let grundy = case["grundy"].as_u64().filter(|_| need == Need::Value);
            assert!(grundy.is_none() || answer.grundy.map(|value| value.0) == grundy, "{case}");
        }
    }
}

#[test]
fn threads_agree_on_positions_of_every_kind() {
    let heaps = "def less(heaps):\n    for i, heap in enumerate(heaps):\n        for take in (1, 3, 4):\n            \
                 if take <= heap:\n                yield heaps[:i] + [heap - take] + heaps[i + 1:]\n";
    for (write, read, start) in [
        ("(None, tuple(h))", "list(p[1])", "(None, (9, 8, 6, 5))"),
        ("frozenset(enumerate(h))", "[n for _, n in sorted(p)]", "{(0, 9), (1, 8), (2, 6), (3, 5)}"),
        ("' '.join(map(str, h))", "list(map(int, p.split()))", "'9 8 6 5'"),
        ("(' '.join(map(str, h)), -1)", "list(map(int, p[0].split()))", "('9 8 6 5', -1)"),
        ("'é'.join('x' * n for n in h)", "[len(s) for s in p.split('é')]", "'xxxxxxxxxéxxxxxxxxéxxxxxxéxxxxx'"),
    ] {
        let text = format!("{heaps}def moves(p):\n    for h in less({read}):\n        yield {write}\n");
        for (threads, most_position_bytes) in [(1, 1 << 12), (3, 1 << 14), (4, u64::MAX)] {
            let answer = hurried(&text, most_position_bytes).solve_for(&at(start), Need::Value, &on_threads(threads));
            // The heaps' values are 0, 1, 0, 1, 2, 3, 2 over and over.
            assert_eq!(answer.unwrap().grundy.map(|value| value.0), Some(1 ^ 2 ^ 3), "{write}");
        }
    }
}

#[test]
fn an_extra_turn_may_be_taken_in_another_part() {
    let text = std::fs::read_to_string(repository("bench/classics/dots-and-boxes-again.py")).unwrap();
    let waits = std::fs::read_to_string(repository("bench/classics/dots-and-boxes.py")).unwrap();
    let budget = Budget::default();
    for engine in ENGINES {
        let (mut game, one_line_short) = (load(&text, engine), (1 << 12) - 2);
        let answer = game.solve(&Start::sum([one_line_short; 2]), &budget).unwrap();
        assert_eq!((answer.score, answer.best_move.map(|best| best.again)), (Some(2), Some(true)));
        // On one board, a forced wait comes to the same.
        let mut imitation = load(&waits, engine);
        for drawn in (0..1 << 12).step_by(41) {
            let expected = imitation.solve(&Start::at(2 * drawn), &budget).unwrap().score;
            assert_eq!(game.solve(&Start::at(drawn), &budget).unwrap().score, expected);
        }
    }
}

const MIRRORED: &str = "from grundy import symmetry
@symmetry
def in_order(pair):
    return min(pair), max(pair)
def moves(pair):
    a, b = pair
    for take in range(1, a + 1):
        yield a - take, b
    for take in range(1, min(b, MOST) + 1):
        yield a, b - take
";

#[test]
fn moves_are_reported_on_the_users_own_position() {
    for engine in ENGINES {
        let mut game = load(&format!("MOST = 99\n{MIRRORED}"), engine);
        let moves = game.moves(&at("9,2"), 1, &Budget::default()).unwrap();
        assert_eq!(moves[0].to, at("8,2").parts);
    }
    let mut game = hurried(&format!("MOST = 99\n{MIRRORED}"), u64::MAX);
    let answer = game.solve_for(&at("30,20"), Need::Move, &on_threads(2)).unwrap();
    assert_eq!((answer.winner, answer.best_move.unwrap().to), (Winner::First, at("20,20").parts));
}

#[test]
fn a_false_symmetry_is_refused() {
    let error = load(&format!("MOST = 2\n{MIRRORED}"), Engine::Adaptive).solve(&at("9,9"), &Budget::default());
    assert!(error.unwrap_err().message().contains("the symmetry is false"));
}

#[test]
fn a_symmetry_that_cannot_be_used_names_its_line() {
    for (body, phrase) in [("return 1 // 0", "division by zero"), ("return {}", "position")] {
        let text = format!(
            "from grundy import symmetry\n@symmetry\ndef f(n):\n    {body}\ndef moves(n):\n    return range(n)"
        );
        let error = error_of(&text, Engine::Adaptive, &Budget::default());
        assert!(error.message().contains(phrase) && error.place().is_some(), "{error}");
    }
}

#[test]
fn a_helper_that_is_only_named_symmetry_stays_a_helper() {
    let text = "from grundy import *\ndef symmetry(n):\n    return n - 1\ndef moves(n):\n    if n: yield symmetry(n)";
    assert_eq!(load(text, Engine::Adaptive).solve(&Start::at(3), &Budget::default()).unwrap().winner, Winner::First);
}
