//! A position nested 100,000 deep is like any other. Test threads have 2 MB of stack.

use grundy_model::{Budget, Need, Player, Position, Source, Start, Winner};
use grundy_rules::Engine;

use crate::support::{limits, load};

const DEPTH: usize = 100_000;

#[test]
fn a_deep_start_is_read_solved_and_printed() {
    for (wrap, open, close) in [("(t,)", "[", "]"), ("[t]", "[", "]"), ("frozenset([t])", "{\"set\":[", "]}")] {
        let empty = wrap.replace("t,", "").replace("[t]", "[]");
        let text = format!(
            "def moves(t):\n    yield from t\n\
            def read(words):\n    t = {empty}\n    for _ in range(int(words[0])):\n        t = {wrap}\n    yield t\n"
        );
        // Were each step to walk the whole position, this would take hours.
        let (mut game, budget) = (load(&text, Engine::Adaptive), Budget::new(&limits(100.0, 1000)).unwrap());
        let input = Source::new("input", (DEPTH + 1).to_string());
        let start = game.as_reader().unwrap().read(&input, Player::Zero, &budget).unwrap().remove(0);
        let answer = game.solve_for(&start, Need::All, &budget).unwrap();
        assert_eq!(answer.winner, Winner::First, "{wrap}");
        let printed = answer.best_move.unwrap().to[0].to_string();
        assert!(printed == open.repeat(DEPTH + 1) + &close.repeat(DEPTH + 1), "{wrap}");
        let after = Start::at(printed.parse::<Position>().unwrap());
        assert_eq!(game.solve_for(&after, Need::Winner, &budget).unwrap().winner, Winner::Second, "{wrap}");
    }
}

#[test]
fn deep_values_are_compared_hashed_copied_and_shown() {
    let text = format!(
        "import copy\ndef moves(n):\n    a, b, c = (), (), (0,)\n    for _ in range({DEPTH}):\n        a, b, c = (a,), (b,), (c,)\n    \
        yield a == b, a == c, a < c, len({{a, b, c}}), len(str(a)), copy.deepcopy(a) == b\n"
    );
    let moves = load(&text, Engine::Adaptive).moves(&Start::at(0), 1, &Budget::default()).unwrap();
    assert_eq!(moves[0].to[0].to_string(), format!("[true,false,true,2,{},true]", 3 * DEPTH + 2));
}

#[test]
fn a_float_elsewhere_leaves_shared_parts_shared() {
    let text = "HALF = 0.5
def moves(tree):
    if tree == 0:
        for _ in range(60):
            tree = (tree, tree)
        yield tree
";
    let budget = Budget::new(&limits(60.0, 200)).unwrap();
    let answer = load(text, Engine::Adaptive).evaluate(&Start::at(0), &budget).unwrap();
    assert_eq!(answer.winner, Winner::First);
}
