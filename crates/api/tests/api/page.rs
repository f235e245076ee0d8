//! What the routes give a page beyond the answer: figures, winning moves, and starts that fit.

use grundy_api::{About, Problem, ROUTES, Sessions};
use grundy_engine::Budget;
use serde_json::{Value, json};

const TIC_TAC_TOE: &str = include_str!("../../../../examples/tic-tac-toe.py");
const NO_MOVES: &str = "def moves(position):\n    return []\n";

/// The answer, or `{"error": ...}`.
fn ask(route: &str, request: Value) -> Value {
    let route = ROUTES.iter().find(|it| it.name == route).unwrap();
    let mut answer = Vec::new();
    match (route.answer)(request.to_string().as_bytes(), &Sessions::new(|_| None), &Budget::default(), &mut answer) {
        Ok(()) => serde_json::from_slice(&answer).unwrap(),
        Err(error) => json!({"error": Problem::of(error, |_| None)}),
    }
}

fn played(texts: &[&str]) -> Value {
    texts.iter().map(|text| json!({"text": text})).collect()
}

/// A figure in one line, with `/` between rows and `|` between cells.
fn sketch(figure: &Value) -> String {
    let strings = |list: &Value| serde_json::from_value::<Vec<String>>(list.clone()).unwrap();
    match figure["kind"].as_str().unwrap() {
        "grid" => {
            let rows = figure["rows"].as_array().unwrap().iter().map(|row| strings(row).join("|"));
            rows.chain(strings(&figure["caption"]).iter().map(|line| format!("({line})"))).collect::<Vec<_>>().join("/")
        }
        "heaps" => format!("heaps {}", figure["sizes"]),
        _ => "text".to_owned(),
    }
}

fn drawn(rules: &str, at: &str) -> String {
    sketch(&ask("play", json!({"rules": rules, "at": at, "figures": true}))["scene"]["figures"][0])
}

#[test]
fn a_position_is_drawn_by_its_shape() {
    let long = "x".repeat(101);
    for (at, expected) in [
        ("5", "heaps [5]"),
        ("3, 0, 4", "heaps [3,0,4]"),
        ("-1, 2", "-1|2"),
        ("+-+", "+|-|+"),
        ("['a', 'b']", "a|b"),
        ("['.#', '..']", ".|#/.|."),
        ("[[0, 12], [None, True]]", "0|12/.|#"),
        ("{(0, 1), (1, 0)}", ".|#/#|."),
        ("{3, 5}", "3|5"),
        ("[1, [2]]", "text"),
        ("-3", "text"),
        (&long, "text"),
    ] {
        assert_eq!(drawn(NO_MOVES, at), expected, "{at}");
    }
}

#[test]
fn a_picture_is_cut_into_cells_and_a_caption() {
    for (picture, expected) in [
        ("['X.', '.O']", "X|./.|O"),
        ("['X . O', '. . .']", "X|.|O/.|.|."),
        ("['X O', '  X']", "X| |O/ | |X"),
        ("[' 1 10', '22  .']", "1|10/22|."),
        ("['oo', '2 stones left']", "o|o/(2 stones left)"),
    ] {
        let rules = format!("from grundy import picture\n{NO_MOVES}@picture\ndef show(n):\n    return {picture}\n");
        assert_eq!(drawn(&rules, "0"), expected);
    }
}

#[test]
fn a_picture_is_read_in_one_way_for_a_whole_game() {
    let rules = "from grundy import picture\ndef moves(b):\n    yield 'X XX X'\n@picture\ndef show(b):\n    return [b[:3], b[3:]]\n";
    let now = ask("play", json!({"rules": rules, "at": ["X XX  "], "figures": true}));
    assert_eq!(sketch(&now["scene"]["after"][0][0]), "X| |X/X| |X");
    let deque =
        ask("play", json!({"rules": include_str!("../../../../examples/deque.py"), "at": "10, 80", "figures": true}));
    assert_eq!(sketch(&deque["scene"]["after"][0][0]), "80");
}

#[test]
fn a_move_that_ends_the_game_is_drawn_only_where_its_namesakes_show_how() {
    let scene = |at: &str, moves: &[&str]| {
        ask("play", json!({"rules": TIC_TAC_TOE, "at": at, "played": played(moves), "figures": true}))["scene"].take()
    };
    let line = ["X at a1", "O at a2", "X at b1", "O at b2", "X at c1"];
    assert_eq!(sketch(&scene(".........", &line[..4])["after"][0][0]), "X|X|X/O|O|./.|.|.");
    let ended = scene(".........", &line);
    assert_eq!([&ended["before"], &ended["figures"][0]].map(sketch), ["X|X|./O|O|./.|.|.", "X|X|X/O|O|./.|.|."]);
    let unknown = scene("XX.OO....", &line[4..]);
    assert_eq!((&unknown["before"], sketch(&unknown["figures"][0])), (&Value::Null, "X|X|./O|O|./.|.|.".to_owned()));
}

#[test]
fn winning_moves_beyond_the_limit_are_those_of_the_whole_list() {
    let wins = |keys: Value| {
        let mut request = json!({"game": "octal:0.77", "at": [200, 3]});
        request.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
        let mut moves = ask("play", request)["moves"].as_array().unwrap().clone();
        moves.retain(|rated| rated["result"] == "win");
        moves
    };
    let all = wins(json!({"limit": 1000}));
    assert!(all.len() > wins(json!({"limit": 3})).len());
    assert_eq!(wins(json!({"limit": 3, "wins": 1000})), all);
    let far = ask("play", json!({"game": "nim", "at": [1_000_000], "limit": 1, "wins": 1}));
    assert_eq!((&far["moves"][1]["text"], &far["parts"][0]["more"]), (&json!("take 1000000"), &json!(true)));
}

#[test]
fn a_move_may_be_typed_as_what_it_leaves_unless_that_could_be_an_amount() {
    let after = |rules: &str, at: &str, typed: &str| {
        ask("play", json!({"rules": rules, "at": at, "played": played(&[typed])}))["at"].take()
    };
    let (wythoff, sticks) =
        (include_str!("../../../../examples/wythoff.py"), include_str!("../../../../examples/stick-game.py"));
    for typed in ["[6,8] → [4,8]", "(6, 8) -> 4,8", "4, 8"] {
        assert_eq!(after(wythoff, "6, 8", typed), json!([[4, 8]]), "{typed}");
    }
    let lenient = json!({"rules": wythoff, "at": "6, 8", "played": played(&["4, 8"]), "as_far_as_legal": true});
    assert_eq!(ask("play", lenient)["set_aside"], 1);
    assert_eq!(after(wythoff, "6, 8", "[7,8] -> [4,8]"), Value::Null);
    assert_eq!((after(sticks, "4", "3"), after(sticks, "4", "4 -> 3")), (Value::Null, json!([3])));
}

#[test]
fn moves_from_the_first_illegal_one_can_be_set_aside() {
    let moves = played(&["take 1", "take 9", "take 1"]);
    let now = ask("play", json!({"game": "nim", "at": [5], "played": moves, "as_far_as_legal": true}));
    assert_eq!((&now["at"], &now["set_aside"]), (&json!([4]), &json!(2)));
}

#[test]
fn a_start_and_a_range_are_found_for_each_shape() {
    for (body, at, range) in [
        ("return range(p)", json!("12"), json!(["0", "100"])),
        ("return [p - 1] if 10 // p else []", json!("5"), json!(["1", "100"])),
        ("return [[], [0], [0, 1]][p]", json!("2"), json!(["0", "2"])),
        ("a, b = p\n    return [(x, b) for x in range(a)]", json!("5, 7"), json!(["0, 0", "30, 30"])),
        ("a, b, c = p\n    return [(x, b, c) for x in range(a)]", json!("3, 4, 5"), Value::Null),
        ("return [p.replace('ox', '', 1)] if 'ox' in p else []", json!("\"oxoxoxox\""), Value::Null),
        ("return [p - {x} for x in p]", json!(r#"{"set":[1,2,3,4,5,6]}"#), Value::Null),
        ("return [undefined]", Value::Null, Value::Null),
    ] {
        let found = ask("fit", json!({"rules": format!("def moves(p):\n    {body}\n"), "at": "None"}));
        assert_eq!((&found["at"], &found["range"]), (&at, &range), "{body}");
    }
}

#[test]
fn only_play_that_keeps_growing_seems_endless() {
    let line = |body: &str| {
        ask("fit", json!({"rules": format!("def moves(n):\n    {body}\n"), "at": [9000]}))["endless"].take()
    };
    assert_eq!(line("yield n - 1"), json!(["0", "-1", "-2", "-3", "-2000"]));
    assert_eq!([line("return [n - 1] if n else []"), line("yield (n + 1) % 5")], [Value::Null, Value::Null]);
}

#[test]
fn every_example_fits_its_start_and_has_a_figure_named_moves_and_named_sides() {
    for example in json!(About::default())["examples"].as_array().unwrap() {
        let (name, rules, at) = (&example["name"], &example["rules"], &example["at"]);
        let now = ask("play", json!({"rules": rules, "at": at, "figures": true}));
        assert!(now["scene"]["names"].is_array() && sketch(&now["scene"]["figures"][0]) != "text", "{name}");
        let unnamed = format!("{} -> ", now["at"][0]);
        assert!(!now["moves"][0]["text"].as_str().unwrap().starts_with(&unnamed), "{name}");
        let fit = ask("fit", json!({"rules": rules, "at": at}));
        assert_eq!((&fit["start_fits"], &fit["endless"]), (&json!(true), &Value::Null), "{name}");
    }
}

#[test]
fn an_error_in_a_typed_start_names_its_own_line() {
    let place = &ask("solve", json!({"game": "nim", "at": "\n3\n\n  07"}))["error"]["place"];
    assert_eq!((&place["line"], &place["column"]), (&json!(4), &json!(3)));
}
