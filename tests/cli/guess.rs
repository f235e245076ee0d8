//! `grundy guess`: what it prints. Each guess here solves a bounded set of positions whole, so no clock decides it.

use serde_json::{Value, json};

use crate::program::run;

fn path_of(game: &str) -> String {
    if let Some(name) = game.strip_prefix("built-in ") {
        return name.to_owned();
    }
    let mut paths = ["examples", "tests/games"].into_iter().map(|folder| format!("{folder}/{game}.py"));
    paths.find(|path| std::path::Path::new(path).exists()).unwrap_or_else(|| game.to_owned())
}

fn guess(game: &str, options: &str) -> crate::program::Ran {
    let path = path_of(game);
    run(&["guess", &path, "--solve-time", "3600"].into_iter().chain(options.split_whitespace()).collect::<Vec<_>>())
}

fn rules(game: &str, options: &str) -> Vec<Value> {
    let ran = guess(game, &format!("{options} --json"));
    assert!(matches!(ran.code, Some(0 | 1)), "{game}: {ran:?}");
    ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn without_a_rule_it_shows_clues() {
    let ran = guess("subtract-a-square", "--to 3000");
    assert_eq!(ran.code, Some(1));
    for line in [
        "losing       0 2 5 7 10 12 15 17 20 22 34 ",
        "differences  2 3 2 3 2 3 2 3 2 12 ",
        "for the OEIS 0,2,5,7,10,12,",
    ] {
        assert!(ran.stdout.contains(line), "{line:?} is not in:\n{}", ran.stdout);
    }
    let boards = guess("domineering", "");
    assert!(boards.code == Some(1) && boards.stdout.contains("another shape"), "{boards:?}");
}

#[test]
fn random_tables_have_no_rule() {
    for (salt, (odds, to)) in
        [(2, "40"), (2, "1000"), (9, "300"), (50, "2000"), (2, "7,7"), (12, "30,30")].into_iter().enumerate()
    {
        let options = format!("--set SALT={salt} --set ODDS={odds} --to {to}");
        assert_eq!(rules("random-table", &options), [] as [Value; 0], "{options}");
    }
}

#[test]
fn only_a_theorem_or_an_induction_proves() {
    let statuses =
        |game, options| rules(game, options).iter().map(|rule| rule["status"].to_string()).collect::<Vec<_>>();
    assert_eq!(statuses("octal:0.137", "--to 1000"), ["\"proved\""; 2]);
    assert_eq!(statuses("dawsons-chess", "--to 400"), ["\"proved\""; 2]);
    assert_eq!(statuses("divide-by-a-prime", "--to 900"), ["\"fits\""; 2]);
    assert!(!statuses("octal:0.137", "--to 50").contains(&"\"proved\"".to_owned()));
}

#[test]
fn a_long_period_gives_the_rules_that_are_short() {
    let found = rules("subtraction:1-5000", "--to 20000");
    let is_right = |rule: &Value| rule["status"] == "proved" && rule["text"].as_str().unwrap().contains("mod 5001");
    assert!(found.len() == 2 && found.iter().all(is_right), "{found:?}");
}

#[test]
fn grundys_game_has_a_list_of_losing_heaps_and_no_rule_for_its_values() {
    assert_eq!(rules("built-in grundys-game", "--to 1200"), [] as [Value; 0]);
    let [rule] = &rules("built-in grundys-game", "--to 10000")[..] else { panic!("expected one rule") };
    assert_eq!(
        (&rule["about"], &rule["status"], &rule["checked"]),
        (&json!("second_wins"), &json!("fits"), &json!(10_001))
    );
    assert!(rule["text"].as_str().unwrap().ends_with("932 or 1222."));
}

#[test]
fn a_rule_speaks_only_of_its_range() {
    let ran = guess("late-change", "--from 1 --to 500");
    assert!(
        ran.ok().starts_with("Where 1 <= n <= 500, the player to move loses exactly when n mod 3 is 0."),
        "{ran:?}"
    );
}

#[test]
fn draws_are_not_called_wins() {
    let text = guess("stalling", "--to 200").ok().to_owned();
    assert!(
        text.contains("loses exactly when n is 0") && text.contains("198 are drawn") && !text.contains("Grundy"),
        "{text}"
    );
}

#[test]
fn bad_requests_are_refused() {
    guess("nim", "--from 9 --to 3").fails(2, &["is empty"]);
    guess("nim", "--to 3,3").fails(2, &["a heap must be"]);
    guess("nim", "--to 2000000000000000000").fails(3, &["10^18"]);
    guess("wythoff", "--to 30").fails(2, &["wythoff.py, line"]);
    guess("subtract-a-square", "--max-time 0.01").fails(3, &["time limit"]);
}
