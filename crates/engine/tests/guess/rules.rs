//! The rules that a guess finds are right.

use crate::exam::{Exam, points};
use crate::support::{guess_in_steps, load};

/// Enough for most games.
const STEPS: u64 = 300_000;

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
    exam.run();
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
    exam.run();
}

#[test]
fn rules_for_tuples_hold_on_larger_ones() {
    let mut exam = Exam::default();
    exam.add_start("stair-game", STEPS, "(0, 450, 1, 1)", 2);
    exam.add_start("another-game", STEPS, "(2, 4, 451)", 1);
    exam.add_start("misere-nim", 1_000_000, &format!("({}3)", "1, ".repeat(24)), 1);
    exam.add_start("moores-nim", 1_000_000, &format!("({}3)", "0, ".repeat(19) + "1, 1, 2, 2, "), 1);
    // The last coin may slide far back, so it takes a long row to stay beyond what was solved.
    let packed: String = (1..=22).map(|cell| format!("{cell}, ")).collect();
    exam.add_start("silver-dollar", STEPS, &format!("({packed}24, 26, 450)"), 2);
    exam.add_start("subtraction-heaps", STEPS, "(7, 9, 2200)", 2);
    exam.add_start("bounded-nim", STEPS, "((9, 450), 6)", 2);
    exam.add_start("range-nim", STEPS, "(5000, 17, 40)", 1);
    exam.run();
}

#[test]
fn rules_for_strings_hold_on_longer_ones() {
    let mut exam = Exam::default();
    exam.add_start("flip-game", STEPS, &format!("'{}{}'", "+".repeat(22), "-+".repeat(30) + "++"), 2);
    exam.add_start("binary-pairs", STEPS, &format!("'{}0100'", "1".repeat(70)), 2);
    exam.add_start("coloured-pieces", STEPS, &format!("'{}{}'", "A".repeat(40), "B".repeat(39)), 1);
    exam.run();
}

#[test]
fn a_board_is_found_without_a_range() {
    let (mut exam, mut game) = (Exam::default(), load("chessboard-game"));
    let guess = guess_in_steps(&mut game, 4_000_000);
    exam.add(&mut game, &guess, 1, &points("1,1", "15,15"));
    assert!(guess.rules[0].text.contains("1 <= a <= 15 and 1 <= b <= 15"));
    exam.run();
}

#[test]
fn ranges_are_followed_far_beyond_the_solved_positions() {
    let mut game = load("roots");
    let guess = guess_in_steps(&mut game, 30_000_000);
    assert!(guess.rules.iter().all(|rule| rule.checked < 200_000 && rule.up_to > Some(3_000_000_000)), "{guess:?}");
    let mut exam = Exam::default();
    exam.add(&mut game, &guess, 2, &[50_626, 2_562_991_875, 2_562_991_876].map(Into::into));
    exam.run();
}

#[test]
fn recurrences_with_a_parameter_trees_strings_scores_and_nested_numbers() {
    let mut exam = Exam::default();
    exam.add_range("fractional-nim", ["0,1", "60,30", "300,40"], 2);
    let far = [
        (
            "green-hackenbush",
            2,
            vec!["[[[[[[]]]],[[],[[[]]]]],[[[[[[[[[[[],[]]]]]]]]]]],[[[[[[[]]]]]]]]", "[[[],[]],[[]]]"],
        ),
        (
            "cut-between-twins",
            2,
            vec!["xyxyxyxyxyxyxyxyxyxyxyxyxyxyxyxyxyxyxyxyxyxxxxxxxxxxxxxxxxxxyyxyxyxyyyyx", "abcbcbaaa"],
        ),
        ("two-words", 2, vec![r#"["aaaaaaaaaaaaaaaaaaaaaaab", "aaaabaa"]"#, r#"["", "aaaaaaaaaaaaaaa"]"#]),
        ("pick-any-card", 2, vec!["[5,1000000000000,7,7,90,3]", "[400000,400000]"]),
        ("remainders", 1, vec!["[[301,0,2],0]", "[[2,0,400],0]", "[[3,200,203],0]", "[[3,200,202],0]"]),
    ];
    for (name, count, positions) in far {
        let mut game = load(name);
        let guess = guess_in_steps(&mut game, 3_000_000);
        exam.add(&mut game, &guess, count, &positions.iter().map(|it| it.parse().unwrap()).collect::<Vec<_>>());
    }
    exam.run();
}
