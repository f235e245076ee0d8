//! `grundy table`, in each of its forms.

use serde_json::json;

use crate::program::{feed, grundy, run};

#[test]
fn pairs_make_a_grid() {
    let grid =
        "a\\b | 1 2 3\n  0 | 1 2 3\n  1 | 2 0 4\n\nGrundy values: the player to move loses at 0, and wins elsewhere.\n";
    assert_eq!(run(&["table", "examples/wythoff.py", "--from", "0,1", "--to", "1,3"]).ok(), grid);
}

#[test]
fn positions_without_values_are_letters_in_their_columns() {
    let ran = run(&["table", "nim", "--misere", "--from", "1", "--to", "2"]);
    assert_eq!(ran.ok().lines().nth(1), Some("0 |     L  W"));
}

#[test]
fn colour_is_only_for_those_who_want_it() {
    let arguments = ["table", "nim", "--to", "1"];
    assert!(feed(grundy(&arguments).env("CLICOLOR_FORCE", "1"), "").ok().contains("\x1b[31m 0"));
    assert!(!run(&arguments).ok().contains('\x1b'));
}

#[test]
fn programs_get_json_or_csv() {
    let rows = run(&["table", "examples/deque.py", "--from", "-1,2", "--to", "-1,2", "--json"]).json_lines();
    assert_eq!(rows, [json!({"at": [-1, 2], "winner": "first", "grundy": null, "score": 3})]);
    assert_eq!(run(&["table", "nim", "--to", "1", "--csv"]).ok(), "at,winner,grundy,score\n0,second,0,\n1,first,1,\n");
    assert_eq!(run(&["table", "moore-nim", "--to", "0,0", "--csv"]).ok(), "a,b,winner,grundy,score\n0,0,second,0,\n");
}

#[test]
fn a_summary_has_the_first_place_of_the_largest_value() {
    let summary = run(&["table", "moore-nim", "--to", "3,3", "--summary", "--json"]).json();
    assert_eq!(
        summary,
        json!({"count": 16, "largest": 3, "largest_at": [0, 3], "sum": 24, "second_wins": 4, "draws": 0})
    );
    let huge = run(&["table", "nim", "--from", "9223372036854775805", "--to", "9223372036854775807", "--summary"]);
    assert!(huge.ok().contains("27670116110564327418"));
}

#[test]
fn bad_ranges_and_endless_tables_stop() {
    run(&["table", "nim", "--from", "5", "--to", "4"]).fails(2, &["empty"]);
    run(&["table", "nim", "--from", "5", "--to", "4,4"]).fails(2, &["both pairs"]);
    run(&["table", "nim", "--to", "1e6"]).fails(2, &["whole number"]);
    run(&["table", "digits-board", "--to", "4"]).fails(2, &["list of rows"]);
    run(&["table", "nim", "--to", "1000000000000000", "--summary", "--max-time", "0.05"]).fails(3, &["time limit"]);
}
