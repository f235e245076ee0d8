//! `grundy guess`: its rules against the solver on larger positions, and its honesty.

use std::process::Command;

use grundy_engine::{Budget, Game, Options, Point, Position, Span, Start, Winner};
use serde_json::{Value, json};

use crate::program::{feed, run};

fn path_of(game: &str) -> String {
    if let Some(name) = game.strip_prefix("built-in ") {
        return name.to_owned();
    }
    let mut paths = ["examples", "tests/games"].into_iter().map(|folder| format!("{folder}/{game}.py"));
    paths.find(|path| std::path::Path::new(path).exists()).unwrap_or_else(|| game.to_owned())
}

fn guess(game: &str, options: &str) -> crate::program::Ran {
    let path = path_of(game);
    run(&["guess", &path].into_iter().chain(options.split_whitespace()).collect::<Vec<_>>())
}

fn rules(game: &str, options: &str) -> Vec<Value> {
    let ran = guess(game, &format!("{options} --json"));
    assert!(matches!(ran.code, Some(0 | 1)), "{game}: {ran:?}");
    ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Guessed rules, each with the solver's answers on positions that the guess did not see.
#[derive(Default)]
struct Exam(Vec<Value>);

impl Exam {
    /// `count` is how many rules there must be: one for who wins, and perhaps one for the values.
    fn add(&mut self, game: &str, options: &str, count: usize, positions: impl FnOnce(&mut Game) -> Vec<Position>) {
        let rules = rules(game, options);
        assert!(rules.len() >= count && rules[0]["about"] == "second_wins", "{game}: {rules:?}");
        let budget = Budget::default();
        let mut solver = Game::load(&path_of(game), &Options::default(), &budget).unwrap();
        let positions = positions(&mut solver);
        let answers = solver.solve_all(&positions.iter().cloned().map(Start::at).collect::<Vec<_>>(), &budget).unwrap();
        for mut rule in rules {
            let expected = answers.iter().map(|answer| match rule["about"].as_str() {
                Some("grundy") => json!(answer.grundy.unwrap()),
                _ => json!(answer.winner == Winner::Second),
            });
            rule["expected"] = expected.collect();
            (rule["name"], rule["positions"]) = (json!(game), json!(positions));
            self.0.push(rule);
        }
    }

    /// Guesses from `from` to `to`, and examines up to `further`.
    fn add_range(&mut self, game: &str, [from, to, further]: [&str; 3], count: usize) {
        let span = Span::new(Some(from.parse().unwrap()), further.parse::<Point>().unwrap()).unwrap();
        self.add(game, &format!("--from {from} --to {to} --solve-time 60"), count, |_| {
            span.points().map(Into::into).collect()
        });
    }

    /// Examines a start far larger than the samples, and the positions within two moves of it.
    fn add_start(&mut self, game: &str, start: &str, count: usize) {
        self.add(game, "", count, |solver| {
            let mut positions: Vec<Position> = vec![start.parse().unwrap()];
            for limit in [40, 8] {
                let moves = |position: &Position| {
                    solver.moves(&Start::at(position.clone()), limit, &Budget::default()).unwrap()
                };
                let next: Vec<_> = positions.iter().flat_map(moves).flat_map(|played| played.to).collect();
                positions.extend(next);
            }
            positions
        });
    }

    fn sit(self) {
        let ran = feed(Command::new("python3").arg("crates/formula/tests/run_rules.py"), json!(self.0).to_string());
        assert_eq!(ran.code, Some(0), "{}", ran.stderr);
    }
}

#[test]
fn rules_for_numbers_hold_beyond_their_range() {
    let mut exam = Exam::default();
    exam.add_range("stick-game", ["1", "300", "2000"], 2);
    exam.add_range("coprime-nim", ["1", "300", "700"], 1);
    exam.add_range("dawsons-chess", ["1", "300", "700"], 2);
    exam.add_range("deleting-divisors", ["1", "600", "2100"], 1);
    exam.add_range("laskers-nim", ["0", "100", "500"], 2);
    exam.add_range("at-most-half", ["1", "300", "1100"], 2);
    exam.add_range("at-most-a-third", ["1", "400", "1500"], 1);
    exam.add_range("multiplication-game", ["1", "10000", "60000"], 1);
    exam.add_range("divide-by-a-prime", ["1", "500", "5000"], 2);
    exam.add_range("counter-game", ["1", "300", "5000"], 2);
    exam.add_range("decrement-or-halve", ["0", "500", "5000"], 1);
    exam.add_range("fibonacci-opening", ["2", "100", "240"], 1);
    exam.sit();
}

#[test]
fn rules_for_pairs_hold_beyond_their_range() {
    let mut exam = Exam::default();
    for (game, count) in
        [("wythoff", 1), ("fibonacci-nim", 1), ("lieges-of-legendre", 1), ("euclids-game", 1), ("bash-game", 2)]
    {
        exam.add_range(game, ["1,1", "40,40", "70,70"], count);
    }
    exam.add_range("one-two-k", ["0,3", "50,30", "100,50"], 1);
    exam.add_range("alice-and-brown", ["0,0", "20,20", "50,50"], 1);
    exam.add_range("chessboard-game", ["1,1", "12,12", "15,15"], 1);
    exam.sit();
}

#[test]
fn rules_for_tuples_hold_on_larger_ones() {
    let mut exam = Exam::default();
    exam.add_start("stair-game", "(0, 450, 1, 1)", 2);
    exam.add_start("another-game", "(2, 4, 451)", 1);
    exam.add_start("misere-nim", &format!("({}3)", "1, ".repeat(24)), 1);
    exam.add_start("moores-nim", &format!("({}3)", "0, ".repeat(19) + "1, 1, 2, 2, "), 1);
    exam.add_start("silver-dollar", "(2, 4, 450)", 2);
    exam.add_start("subtraction-heaps", "(7, 9, 450)", 2);
    exam.add_start("bounded-nim", "((9, 450), 6)", 2);
    exam.add_start("range-nim", "(5000, 17, 40)", 1);
    exam.sit();
}

#[test]
fn rules_for_strings_hold_on_longer_ones() {
    let mut exam = Exam::default();
    exam.add_start("flip-game", &format!("'{}{}'", "+".repeat(22), "-+".repeat(30) + "++"), 2);
    exam.add_start("binary-pairs", &format!("'{}0100'", "1".repeat(70)), 2);
    exam.add_start("coloured-pieces", &format!("'{}{}'", "A".repeat(40), "B".repeat(39)), 1);
    exam.sit();
}

#[test]
fn a_board_is_found_without_a_range() {
    let mut exam = Exam::default();
    let board = Span::new(Some(Point::Pair(1, 1)), Point::Pair(15, 15)).unwrap();
    exam.add("chessboard-game", "", 1, |_| board.points().map(Into::into).collect());
    assert!(exam.0[0]["text"].as_str().unwrap().contains("1 <= a <= 15 and 1 <= b <= 15"));
    exam.sit();
}

#[test]
fn without_a_rule_it_shows_clues() {
    let ran = guess("subtract-a-square", "--to 3000 --solve-time 60");
    assert_eq!(ran.code, Some(1));
    for line in [
        "losing       0 2 5 7 10 12 15 17 20 22 34 ",
        "differences  2 3 2 3 2 3 2 3 2 12 ",
        "for the OEIS 0,2,5,7,10,12,",
    ] {
        assert!(ran.stdout.contains(line), "{line:?} is not in:\n{}", ran.stdout);
    }
    let boards = guess("domineering", "--solve-time 0.2");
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
fn only_a_theorem_proves() {
    let statuses =
        |game, options| rules(game, options).iter().map(|rule| rule["status"].to_string()).collect::<Vec<_>>();
    assert_eq!(statuses("octal:0.137", "--to 1000"), ["\"proved\""; 2]);
    assert_eq!(statuses("dawsons-chess", "--to 400 --solve-time 60"), ["\"fits\""; 2]);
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
fn a_rule_that_breaks_beyond_the_solved_positions_is_withdrawn_unless_a_range_excludes_them() {
    let ran = guess("late-change", "--solve-time 1");
    assert!(ran.code == Some(1) && ran.stdout.contains("fits all that was solved, but fails at"), "{ran:?}");
    assert!(guess("late-change", "--to 500").ok().contains("n mod 3 is 0"));
}

#[test]
fn a_few_costly_positions_do_not_bear_out_a_rule() {
    // Wrong rules fit each of these on the positions that a moment's work solves.
    for game in ["cutcake", "common-differences"] {
        for rule in rules(game, "--solve-time 0.1") {
            let text = rule["text"].as_str().unwrap();
            assert!(text.contains(if game == "cutcake" { "binary digits" } else { "gcd" }), "{text}");
        }
    }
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
