use serde_json::json;

use crate::client::Client;

#[test]
fn the_page_is_embedded_with_its_licences() {
    let client = Client::new();
    assert!(client.get("/").body.contains(r#"src="app.js""#));
    assert!(client.get("/app.js").head.contains("text/javascript"));
    assert!(client.get("/licences.txt").body.contains("@codemirror/view"));
}

#[test]
fn solve_has_the_command_lines_keys() {
    let client = Client::new();
    let best = json!({"text": "take 2", "to": [3, 3], "ends": null, "part": 1});
    let expected =
        json!({"winner": "first", "grundy": 6, "score": null, "plies": null, "move": best, "basis": "exact"});
    assert_eq!(client.post("solve", json!({"game": "nim", "at": [3, 5]})).ok(), expected);
    assert_eq!(client.post("solve", json!({"game": "nim", "at": " 3\r\n\n0b101\n"})).ok(), expected);
    let explained = client.post("solve", json!({"game": "nim", "at": [1], "misere": true, "explain": true})).ok();
    assert_eq!(explained["winner"], "second");
    assert!(explained["explanation"].as_str().unwrap().contains("Bouton"));
    assert_eq!(client.post("solve", json!({"game": "nim", "at": [i64::MAX, 1]})).ok()["grundy"], i64::MAX - 1);
}

#[test]
fn a_kept_game_is_not_mistaken_for_one_with_other_settings() {
    let client = Client::new();
    let winner = |k| client.post("solve", json!({"game": "moore-nim", "set": {"K": k}, "at": [[1, 1]]})).ok();
    assert_eq!([1, 2, 1].map(|k| winner(k)["winner"].take()), ["second", "first", "second"]);
}

#[test]
fn the_engine_answers_a_cut_and_rates_the_next() {
    let request = json!({
        "game": "digits-board", "at": [["43", "12"]], "side": "first", "played": [{"text": "cut below row 1"}],
    });
    let now = Client::new().post("play", request).ok();
    assert_eq!(now["played"][1], json!({"part": 0, "text": "cut right of column 1"}));
    assert_eq!((&now["at"], &now["to_move"]), (&json!([["4"], ["3"], ["12"]]), &json!("first")));
    let last = json!({
        "part": 2, "text": "cut right of column 1", "result": "win", "values": [0, 0], "grundy": 0, "score": null,
        "ends": null,
    });
    assert_eq!(now["moves"], json!([last]));
}

#[test]
fn a_judges_input_is_read_into_cases_that_can_be_played() {
    let client = Client::new();
    let mut case =
        client.post("read", json!({"game": "soldiers", "input": "2 4 2\r\nG--R\r\nR-G-\r\n"})).ok()["cases"][0].take();
    assert_eq!(case, json!({"at": [["G--R", "R-G-"]], "player": 0, "set": {"K": 2}}));
    case["game"] = json!("soldiers");
    case["steps"] = json!([{"row": 0, "from": 0, "to": 2}]);
    let formation = client.post("soldiers", case).ok()["formation"].take();
    assert_eq!((&formation["text"], &formation["result"]), (&json!("row 1: 1 -> 3"), &json!("loss")));
    assert_eq!(formation["destinations"], json!([{"row": 1, "from": 2, "to": 1, "result": "win"}]));

    let error = client.post("read", json!({"game": "soldiers", "input": "1 3 1\nG?R"})).fails(400, "a cell must be");
    assert_eq!(error["place"], json!({"source": "input", "line": 2, "column": 2, "length": 1}));
}

#[test]
fn a_random_grid_has_the_shape_asked_for_and_follows_its_seed() {
    let client = Client::new();
    for game in ["digits-board", "soldiers"] {
        let draw = |seed| client.post("random", json!({"game": game, "height": 4, "width": 9, "seed": seed})).ok();
        let rows: Vec<String> = serde_json::from_value(draw(1)["at"][0].take()).unwrap();
        assert_eq!(rows.iter().map(String::len).collect::<Vec<_>>(), [9; 4]);
        assert!(draw(1) == draw(1) && draw(1) != draw(2));
        client.post("solve", json!({"game": game, "at": [rows]})).ok();
    }
}

#[test]
fn heap_games_have_tables_plots_and_periods() {
    let client = Client::new();
    let table = client.post("table", json!({"game": "octal:0.77", "from": 4, "to": "5"})).ok();
    let row = |at, grundy| json!({"at": at, "winner": "first", "grundy": grundy, "score": null});
    assert_eq!(table["rows"], json!([row(4, 1), row(5, 4)]));
    let period = client.post("period", json!({"game": "octal:0.77", "to": 1000})).ok();
    assert_eq!([&period["proved"], &period["preperiod"], &period["period"]], [&json!(true), &json!(71), &json!(12)]);
    let plot = client.post("plot", json!({"game": "octal:0.77", "to": 999_999, "columns": 10})).ok();
    assert_eq!((&plot["per_column"], &plot["columns"][9]), (&json!(100_000), &json!([[1, 2], [4, 4], [7, 8]])));
}

#[test]
fn a_formula_is_guessed() {
    let guess = Client::new().post("guess", json!({"game": "subtraction:1,2", "to": 200})).ok();
    assert_eq!([&guess["rules"][0]["about"], &guess["rules"][0]["status"]], ["second_wins", "proved"]);
}

#[test]
fn every_example_can_be_played_and_drawn() {
    let client = Client::new();
    for example in client.get("/api/about").ok()["examples"].as_array().unwrap() {
        let now = client.post("play", json!({"rules": example["rules"], "at": example["at"]})).ok();
        assert!(now["moves"][0].is_object(), "{} has no move", example["name"]);
        let to = example["to"].as_str().unwrap();
        if !to.is_empty() {
            let route = if to.contains(',') { "table" } else { "plot" };
            client.post(route, json!({"rules": example["rules"], "from": example["from"], "to": to})).ok();
        }
    }
}

#[test]
fn a_fault_in_the_rules_has_its_place() {
    let request = json!({"rules": "def moves(n):\n    yield m - 1\n", "at": [3]});
    let error = Client::new().post("play", request).fails(400, "`m`");
    assert_eq!(error["place"], json!({"source": "rules", "line": 2, "column": 11, "length": 1}));
}

#[test]
fn a_bad_request_is_told_its_fault() {
    let client = Client::new();
    let refusals = [
        ("solve", "", 400, "not a JSON object"),
        ("solve", "[1]", 400, "not a JSON object"),
        ("solve", r#"{"at": [1]}"#, 400, "either `game`"),
        ("solve", r#"{"game": "nim"}"#, 400, "needs `at`"),
        ("solve", r#"{"game": "nim", "at": " "}"#, 400, "no position"),
        ("solve", r#"{"game": "nim", "at": [1], "miser": true}"#, 400, "no key `miser`"),
        ("solve", r#"{"game": "nim", "at": [1], "player": 2}"#, 400, "0 or 1"),
        ("solve", r#"{"game": "nim", "at": [1.5]}"#, 400, "value of `at`"),
        ("solve", r#"{"game": "nim", "at": [99999999999999999999]}"#, 400, "does not fit in 64 bits"),
        ("play", r#"{"game": "nim", "at": [1], "side": "mine"}"#, 400, "bad `side`"),
        ("play", r#"{"game": "nim", "at": [1], "played": [{"text": "take 2"}]}"#, 400, "this is move 1"),
        ("play", r#"{"game": "nim", "at": [1], "played": [{"part": 1, "text": "take 1"}]}"#, 400, "no such part"),
        ("soldiers", r#"{"game": "nim", "at": [1]}"#, 400, "`soldiers`"),
        (
            "soldiers",
            r#"{"game": "soldiers", "at": [["G-"]], "steps": [{"row": 9, "from": 0, "to": 1}]}"#,
            400,
            "legal",
        ),
        ("random", r#"{"game": "soldiers", "height": 0, "width": 3}"#, 400, "1 to 200"),
        ("table", r#"{"game": "nim", "to": 100000}"#, 422, "at most 100000"),
        ("plot", r#"{"game": "nim", "to": 9223372036854775807}"#, 422, "at most 20000000"),
        ("plot", r#"{"game": "nim", "to": 5, "columns": 0}"#, 400, "columns"),
        ("nothing", "{}", 404, "no such route"),
    ];
    for (route, body, status, phrase) in refusals {
        client.post(route, body).fails(status, phrase);
    }
    client.get("/api/solve").fails(405, "another method");
}

#[test]
fn solve_gives_what_is_needed_and_every_move_on_request() {
    let endless = "from grundy import WIN\ndef moves(n):\n    yield n + 1\n    yield WIN";
    let client = Client::new();
    let answer = client.post("solve", json!({"rules": endless, "at": [0], "need": "move", "all_moves": true})).ok();
    assert_eq!(answer["move"]["ends"], "win");
    assert_eq!([&answer["moves"][0]["result"], &answer["moves"][1]["result"]], ["loss", "win"]);
    assert_eq!(client.post("play", json!({"rules": endless, "at": [0], "need": "move"})).ok()["outlook"], "win");
}

#[test]
fn the_engine_plays_on_through_its_extra_turns() {
    let rules = "from grundy import move\ndef moves(n):\n    if n: yield move(n - 1, again=n > 3)";
    let now = Client::new().post("play", json!({"rules": rules, "at": [5], "side": "second"})).ok();
    assert_eq!((&now["at"], &now["extra_turns"], &now["to_move"]), (&json!([2]), &json!([0, 1]), &json!("second")));
}
