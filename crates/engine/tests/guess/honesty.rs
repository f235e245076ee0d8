//! A guess claims no more than its evidence bears out.

use crate::support::{guess_in_steps, load};

#[test]
fn a_rule_that_breaks_beyond_the_solved_positions_is_withdrawn() {
    let guess = guess_in_steps(&mut load("late-change"), 1_000_000);
    assert_eq!(guess.rules, []);
    assert!(guess.notes.iter().any(|note| note.contains("fits all that was solved, but fails at")), "{guess:?}");
}

#[test]
fn a_few_costly_positions_do_not_bear_out_a_rule() {
    // "a XOR min(a, b) is at most 1" fits all of these 36 positions, and is wrong.
    let guess = guess_in_steps(&mut load("cutcake"), 1_000_000);
    assert_eq!(guess.rules, []);
    assert_eq!(guess.clues.unwrap().checked, 36);

    // Even the right rule must wait for enough positions.
    let early = guess_in_steps(&mut load("common-differences"), 30_000);
    assert_eq!(early.rules, []);
    assert!(early.clues.unwrap().checked >= 50);
    let later = guess_in_steps(&mut load("common-differences"), 100_000);
    assert!(later.rules.len() == 2 && later.rules.iter().all(|rule| rule.text.contains("gcd")), "{later:?}");
}

#[test]
fn the_same_steps_give_the_same_guess() {
    let guess = |steps| guess_in_steps(&mut load("stair-game"), steps);
    let first = guess(100_000);
    assert_eq!(first, guess(100_000));
    assert!(first.rules[0].checked < guess(200_000).rules[0].checked);
}
