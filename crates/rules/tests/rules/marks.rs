//! Compiled code marks the values of solved ints itself, where the interpreter lists every move.

use grundy_model::{Budget, ErrorKind, Rng, Start};
use grundy_rules::Engine;

use crate::support::{limits, load};

/// Moves that can be marked, and moves that must be listed among them.
const MOVES: [&str; 12] = [
    "n - k",
    "split(k, n - k - 1)",
    "split(k // 2, k % 3, n - k - 1)",
    "split(n - k)",
    "split()",
    "(n - k) // 2",
    "-1 - k % 3",
    "split(-1, n - k)",
    "k == 1 if n > 1 else 0",
    "n - k + 10 ** 9",
    "WIN if n % 37 == 5 else n - k",
    "LOSS",
];

#[test]
fn marked_moves_give_the_values_of_listed_ones() {
    let (mut rng, budget) = (Rng::seeded(3), Budget::default());
    for _ in 0..40 {
        let loops = (0..=rng.up_to(2)).map(|_| {
            let (step, most, played) = (1 + rng.up_to(3), 3 + rng.up_to(90), MOVES[rng.up_to(11) as usize]);
            format!("    for k in range(1, n, {step}):\n        if k < {most}:\n            yield {played}\n")
        });
        let head = "from grundy import *\ndef moves(n):\n    if n > 999:\n        yield n % 1000\n        return\n";
        let text = head.to_owned() + &loops.collect::<String>();
        let [listed, marked, mixed] = [Engine::Interpreter, Engine::Compiler, Engine::Hasty].map(|engine| {
            let mut game = load(&text, engine);
            let starts = [60, 150].into_iter().chain(0..200).map(|n| Start::sum([n, 7]));
            starts.map(|start| game.evaluate(&start, &budget).unwrap()).collect::<Vec<_>>()
        });
        assert!(listed == marked && listed == mixed, "{text}");
    }
}

#[test]
fn endless_marked_moves_meet_the_limits() {
    let text = "def moves(n):\n    yield from range(n)\n    while n == 99:\n        yield 0";
    let (mut game, budget) = (load(text, Engine::Compiler), Budget::new(&limits(60.0, 16)).unwrap());
    assert_eq!(game.evaluate(&Start::at(98), &budget).unwrap().grundy.map(|value| value.0), Some(98));
    let error = game.evaluate(&Start::at(99), &budget).unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.message().contains("memory"), "{error}");
}
