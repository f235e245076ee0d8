//! `grundy solve`: its arguments, JSON and destinations.

use serde_json::json;

use crate::program::run;

#[test]
fn json_has_the_value_and_a_best_move() {
    let best_move = json!({"text": "take 2", "to": [3, 3], "ends": null, "part": 1});
    let expected = json!({"winner": "first", "grundy": 6, "score": null, "plies": null, "move": best_move});
    assert_eq!(run(&["solve", "nim", "--at", "3", "--at", "5", "--json"]).json_lines(), [expected]);
    assert_eq!(run(&["solve", "nim", "--at", "3", "--at", "3", "--json"]).json()["move"], json!(null));
}

#[test]
fn bad_arguments_name_their_cause() {
    run(&["solve", "nim", "--at", "-3"]).fails(2, &["at least 0", "-3"]);
}
