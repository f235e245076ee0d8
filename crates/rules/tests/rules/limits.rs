//! Nothing in a rule file outlasts the limits or overflows a stack. Test threads have 2 MB of it.

use grundy_model::{Budget, ErrorKind, Options, Start, Winner};
use grundy_rules::Engine;

use crate::support::{ENGINES, error_of, limits, load, load_with};

fn in_moves(body: &str) -> String {
    format!("def moves(n):\n    {}\n    yield 0\n", body.replace('\n', "\n    "))
}

const DOUBLED: &str = "a = b = ()\nfor _ in range(80):\n    a, b = (a, a), (b, b)\n";

#[test]
fn endless_work_stops_at_the_time_limit() {
    let bodies = [
        "while True: pass".to_owned(),
        "while True: x = [n] * 100".to_owned(),
        "sum(x & 1 for x in range(10 ** 18))".to_owned(),
        "r = range(10 ** 18)\nfor x in r: pass".to_owned(),
        "-1 in (x for x in range(10 ** 18))".to_owned(),
        "def f(k): return k and f(k - 1) + f(k - 1)\nf(99)".to_owned(),
        "('a' * 10 ** 6).find('a' * 10 ** 5 + 'b')".to_owned(),
        format!("{DOUBLED}a == b"),
        format!("{DOUBLED}yield a"),
        "yield [[0] * 10 ** 5] * 10 ** 6".to_owned(),
    ];
    let texts = bodies.iter().map(|body| in_moves(body)).chain(["while 1: pass\ndef moves(n): yield 0".to_owned()]);
    for text in texts {
        for engine in ENGINES {
            let error = error_of(&text, engine, &Budget::new(&limits(0.05, 64)).unwrap());
            assert!(error.kind() == ErrorKind::Limit && error.message().contains("time limit"), "{text}{error}");
        }
    }
}

#[test]
fn endless_growth_stops_at_the_memory_limit() {
    let bodies = [
        "[0] * 10 ** 15",
        "'ab' * (2 ** 62)",
        "list(range(10 ** 12))",
        "f'{n:{10 ** 13}}'",
        "xs = []\nwhile True: xs.append([n] * 9)",
        "s = 'a'\nwhile True: s += s",
        "def f(k): return f(k + 1) + 1\nf(0)",
        "def g(): yield from g()\nnext(g())",
        "while True: yield 0",
        "yield n + 1",
        "yield str(n) + 'x'",
        &format!("{DOUBLED}str(a)"),
    ];
    for body in bodies {
        for engine in ENGINES {
            let error = error_of(&in_moves(body), engine, &Budget::new(&limits(60.0, 16)).unwrap());
            assert!(error.kind() == ErrorKind::Limit && error.message().contains("memory"), "{body}\n{error}");
        }
    }
}

#[test]
fn an_error_shows_only_the_start_of_a_huge_position() {
    let text = "def moves(p):\n    depth, tree = (0, 0) if p == 3 else p\n    yield depth + 1 + 0 // (80 - depth), (tree, tree)";
    let error = error_of(text, Engine::Adaptive, &Budget::new(&limits(60.0, 16)).unwrap()).to_string();
    assert!(error.contains("division by zero") && error.contains("position (80, (((") && error.len() < 1000, "{error}");
}

#[test]
fn small_operands_keep_set_operations_short() {
    let operations = "s & m;m & s;s.intersection(m);m.issubset(s);m.difference(s);m & d.keys();frozenset(f);{f: 1};set(m).difference_update(s)";
    for operation in operations.split(';') {
        let body = format!(
            "s, m = set(range(10 ** 5)), {{1, -1}}\nd, f = dict.fromkeys(s), frozenset(s)\nfor _ in range(10 ** 5): {operation}"
        );
        let moves =
            load(&in_moves(&body), Engine::Adaptive).moves(&Start::at(1), 9, &Budget::new(&limits(60.0, 200)).unwrap());
        assert_eq!(moves.unwrap().len(), 1, "{operation}");
    }
}

#[test]
fn garbage_does_not_count_against_the_limit() {
    let text = "def moves(n):\n    if n:\n        yield sum(len([i] * 1000) for i in range(30000)) * 0";
    for engine in ENGINES {
        let budget = Budget::new(&limits(60.0, 16)).unwrap();
        assert_eq!(load(text, engine).solve(&Start::at(1), &budget).unwrap().winner, Winner::First);
    }
}

#[test]
fn cancelling_stops_a_loop() {
    for engine in ENGINES {
        let budget = Budget::default();
        std::thread::scope(|scope| {
            let solving = scope.spawn(|| error_of(&in_moves("while n: pass"), engine, &budget));
            std::thread::sleep(std::time::Duration::from_millis(50));
            budget.cancel();
            assert_eq!(solving.join().unwrap().kind(), ErrorKind::Cancelled);
        });
    }
}

#[test]
fn a_value_that_holds_itself_is_refused_where_it_is_walked() {
    for ending in ["x == y", "x < y", "str(x)", "yield x"] {
        let text = in_moves(&format!("x, y = [], []\nx.append(x), y.append(y)\n{ending}"));
        let error = error_of(&text, Engine::Adaptive, &Budget::new(&limits(600.0, 20)).unwrap());
        assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
    }
    let error = error_of(&in_moves("x = []\nx.append(x)\nyield x"), Engine::Adaptive, &Budget::default());
    assert!(error.message().contains("nested more than"), "{error}");
}

#[test]
fn huge_and_deep_files_are_refused() {
    let nest = |open: &str, close: &str, count| format!("X = {}1{}", open.repeat(count), close.repeat(count));
    let shapes = [
        ("(", ",)"),
        ("[", "]"),
        ("-", ""),
        ("not ", ""),
        ("", "+1"),
        ("", "[0]"),
        ("2**", ""),
        ("lambda a,b:", ""),
        ("1 if 1 else ", ""),
    ];
    let mut texts: Vec<_> =
        shapes.iter().flat_map(|(open, close)| [300, 80_000].map(|count| nest(open, close, count))).collect();
    texts.push(
        (0..300).map(|depth| format!("{}if 1:\n", " ".repeat(depth))).collect::<String>() + &" ".repeat(300) + "pass",
    );
    texts.push(format!("X = [1 {}]", "for a in 'a' ".repeat(300)));
    texts.push("#".repeat(2 << 20));
    for text in texts {
        let error = error_of(&text, Engine::Adaptive, &Budget::default());
        assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
    }
}

#[test]
fn large_files_within_the_limits_work() {
    let repeated = |count, each: &dyn Fn(usize) -> String| (0..count).map(each).collect::<String>();
    let bodies = [
        format!("x = [{}]", repeated(3000, &|i| format!("n if n else -{i}, "))),
        format!("x = {}n{}", "[sum(x for x in ".repeat(12) + "[", "]".to_owned() + &")]".repeat(12)),
        format!("x = {}n{}", "(".repeat(190), ",)".repeat(190)),
        format!("if n == -1: pass\n{}", repeated(3000, &|i| format!("elif n == {i}: x = {i}\n"))),
        repeated(30, &|depth| format!("{}for x{depth} in two(n):\n", " ".repeat(depth))) + &" ".repeat(30) + "return",
    ];
    for body in bodies {
        for engine in [Engine::Interpreter, Engine::Compiler] {
            let text = format!("def two(n):\n    yield n\n    yield n\n{}", in_moves(&body));
            let mut game = load_with(&text, &Options::default(), engine, &Budget::default()).unwrap();
            assert!(game.moves(&Start::at(1), 9, &Budget::default()).unwrap().len() <= 1);
        }
    }
}
