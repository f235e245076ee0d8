//! A guess claims no more than its evidence bears out.

use grundy_engine::{Budget, GuessOptions, Remedy, Rule, RuleStatus};

use crate::support::{ROOT, guess_in_steps, load, written};

const TAKE_TWO: &str = "def moves(n):\n    for take in (1, 2):\n        if take <= n:\n            yield n - take\n";

/// Whether a rule for who wins calls this position lost.
fn loses(rule: &Rule, position: &str) -> bool {
    let formula = grundy_guess::formula_of(rule);
    formula.expr.value(&formula.schema.case(&position.parse().unwrap()).unwrap()) == Some(1)
}

#[test]
fn a_counterexample_goes_back_into_the_fit() {
    let guess = guess_in_steps(&mut written(&format!("{TAKE_TWO}    if n == 200001:\n        yield 0")), 50_000_000);
    let rule = &guess.rules[0];
    assert_eq!((rule.status, rule.up_to), (RuleStatus::Proved, Some(10_i64.pow(18))));
    assert_eq!(["199998", "200001", "200002"].map(|n| loses(rule, n)), [true, false, true]);
}

#[test]
fn a_rule_that_breaks_out_of_reach_speaks_only_up_to_there() {
    let guess = guess_in_steps(&mut load("late-change"), 1_000_000);
    assert!(guess.rules[0].text.starts_with("Where 0 <= n <= 100000"), "{guess:?}");
    assert!(guess.notes.iter().any(|note| note.contains("fits all that was solved, but fails at 100000")), "{guess:?}");

    let pair = "def moves(p, player):\n    a, b = p\n    if p[player]:\n        yield a - 1 + player, b - player\n    \
        if player == 0 and a >= 250:\n        yield 0, 0";
    let guess = guess_in_steps(&mut written(pair), 300_000);
    assert_eq!((guess.rules[0].status, guess.rules[0].up_to), (RuleStatus::Proved, Some(249)));
}

#[test]
fn the_hunt_looks_at_the_numbers_in_a_game_that_cannot_be_proved() {
    let text = format!("{TAKE_TWO}    if n == 7 * 10 ** 11 + 2 or n * n == 2:\n        yield 0");
    let guess = guess_in_steps(&mut written(&text), 3_000_000);
    assert_eq!(guess.rules, []);
    assert!(guess.notes.iter().any(|note| note.contains("fails at or one move from 700000000002")), "{guess:?}");
}

#[test]
fn the_longest_move_may_be_longer_than_all_that_was_solved() {
    let guess = guess_in_steps(&mut written("def moves(n):\n    return range(max(n - 3000, 0), n)"), 1_000_000);
    assert!(guess.rules[0].checked < 3000 && guess.rules[0].text.ends_with("n mod 3001 is 0."), "{guess:?}");
}

#[test]
fn a_rule_that_only_fits_says_how_far() {
    let guess = guess_in_steps(&mut load("coprime-nim"), 300_000);
    let rule = &guess.rules[0];
    let bound = rule.up_to.filter(|&bound| bound < 100_000).unwrap();
    assert!(rule.status == RuleStatus::Fits && rule.text.starts_with(&format!("Where 0 <= n <= {bound},")), "{rule:?}");
}

#[test]
fn an_endless_edge_does_not_stop_the_rest() {
    let text = "import random\ndef moves(position):\n    a, b = position\n    if a * (b + 1) < 50:\n        yield a, b + 1\n\
        def sample(size):\n    return random.randint(1, 9), random.randint(1, 5)";
    let rule = &guess_in_steps(&mut written(text), 2_000_000).rules[0];
    assert!(rule.text.contains("a >= 1") || rule.text.contains("1 <= a"), "{rule:?}");
    assert_eq!(["3,14", "3,15", "3,16", "900,7"].map(|pair| loses(rule, pair)), [true, false, true, true]);

    let lone = "def moves(n):\n    if n == 5 or n < 0:\n        yield -abs(n) - 1\n    elif n:\n        yield 0";
    let guess = guess_in_steps(&mut written(lone), 300_000);
    assert!(guess.notes.iter().any(|note| note.starts_with("Left out `5`")), "{guess:?}");
}

#[test]
fn the_cases_own_constants_are_variables_or_are_asked_for() {
    let text = |takes, preset, own| {
        format!(
            "import random\nfrom grundy import case\nK = {preset}\ndef moves(n):\n    return [n - t for t in {takes} if t <= n]\n\
            def sample(size):\n    return case(random.randint(1, 3 * size), K={own})"
        )
    };
    let guess =
        guess_in_steps(&mut written(&text("range(1, min(K, n) + 1)", "0", "random.randint(1, size + 1)")), 1_000_000);
    assert!(guess.rules[0].python.starts_with("def second_wins(position, K=0):"), "{guess:?}");
    assert!(guess.rules[0].text.ends_with("a mod (b + 1) is 0. Here b is the constant K."), "{guess:?}");

    let error = written(&text("K", "[]", "[1, size]")).guess(&GuessOptions::default(), &Budget::default()).unwrap_err();
    assert_eq!(error.remedy(), Some(Remedy::SetConstants));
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

#[test]
fn a_sentence_names_what_all_its_positions_have_in_common() {
    let heaps = |sample: &str, follower: &str| {
        format!(
            "import random\ndef moves(heaps):\n    for at, heap in enumerate(heaps):\n        for left in range(heap):\n            \
             yield tuple({follower}(heaps[:at] + (left,) + heaps[at + 1:]))\n\
             def sample(size):\n    return tuple({follower}([random.randint(1, size + 2) for _ in range({sample})]))"
        )
    };
    for (text, words) in [
        (heaps("2 * random.randint(1, 3)", "list"), "in steps of 2"),
        (heaps("random.randint(1, 5)", "sorted"), "the items never fall"),
        ("def moves(n, player):\n    return range(n) if player == 0 else []".to_owned(), "player 0 is to move"),
        (TAKE_TWO.replace("(n):", "(n):\n    assert 0 < n < 10 ** 7").replace("<=", "<"), "the rules raise no error"),
        (format!("{TAKE_TWO}    if n % 1000003 == 999999:\n        yield 0"), "n <= 1000599"),
    ] {
        let guess = guess_in_steps(&mut written(&text), if text.contains("999999") { 50_000_000 } else { 1_000_000 });
        assert!(!guess.rules.is_empty() && guess.rules.iter().all(|rule| rule.text.contains(words)), "{guess:?}");
    }
}

#[test]
fn a_tree_that_cases_bring_is_a_variable_of_the_rule() {
    let guess = guess_in_steps(&mut load("walk-on-a-tree"), 1_000_000);
    let rule = &guess.rules[0];
    assert!(rule.text.ends_with("EDGES is a tree with the root 1, and the position is [1,0]."), "{guess:?}");
    // Paths from one end: the player to move loses on those with an even number of edges.
    let paths = "for n in range(1, 60):\n    path = [[]] + [[w for w in (v + 1, v - 1) if 1 <= w <= n] for v in range(1, n + 1)]\n    \
                 assert second_wins((1, 0), path) == (n % 2 == 1)";
    let python = std::process::Command::new("python3").args(["-c", &format!("{}{paths}", rule.python)]).status();
    assert!(python.unwrap().success());

    // Where the vertices' numbers matter, the shape of the tree does not decide the game.
    let text = std::fs::read_to_string(format!("{ROOT}/tests/games/walk-on-a-tree.py")).unwrap();
    let mut by_number = written(&text.replace("!= previous", "!= previous and neighbour % 2 == 0"));
    let error = by_number.guess(&GuessOptions::default(), &Budget::default()).unwrap_err();
    assert_eq!(error.remedy(), Some(Remedy::SetConstants));
}
