//! Formulas and clues.

use std::time::Duration;

use grundy_engine::{
    About, Budget, Clues, Game, Guess, GuessOptions, Player, Point, Position, Result, Rule, RuleStatus,
};

use crate::support::{assert_json, builtin, fields, rule_file};

fields!(GuessOptions { from: Option<Point>, to: Option<Point>, seed: u64 });
fields!(GuessOptions { player: Player, solve_time: Option<Duration> });
fields!(Guess { rules: Vec<Rule>, clues: Option<Clues>, notes: Vec<String> });
fields!(Rule { about: About, status: RuleStatus, checked: u64, text: String, evidence: String });
fields!(Rule { python: String, cpp: String });
fields!(Clues { checked: u64, extent: String, losing: Vec<Position>, losing_count: u64 });
fields!(Clues { differences: Vec<i64>, values: Vec<i64>, oeis: String });

const _: fn(&mut Game, &GuessOptions, &Budget) -> Result<Guess> = Game::guess;
const _: fn(About) -> &'static str = About::name;

fn guess_up_to(mut game: Game, last: i64) -> Guess {
    let mut options = GuessOptions::default();
    (options.to, options.solve_time) = (Some(Point::Single(last)), Some(Duration::from_secs(100)));
    game.guess(&options, &Budget::default()).unwrap()
}

#[test]
fn the_defaults_stay() {
    let GuessOptions { from, to, seed, player, solve_time, .. } = GuessOptions::default();
    assert_eq!((from, to, seed, player, solve_time), (None, None, 1, Player::Zero, None));
    assert_eq!(Clues::default().checked, 0);
}

#[test]
fn rules_come_in_words_and_in_code() {
    let guess = guess_up_to(builtin("subtraction:1,3,4"), 100);
    let [wins, values] = &guess.rules[..] else { panic!("{guess:?}") };
    assert_eq!([wins.about, values.about], [About::SecondWins, About::Grundy]);
    assert_eq!([wins.about.name(), values.about.name()], ["second_wins", "grundy"]);
    assert_json!(guess, {"clues": null, "notes": [], "rules": [
        {
            "about": "second_wins", "status": "proved", "checked": 101, "evidence": wins.evidence, "cpp": wins.cpp,
            "text": "Where 0 <= n <= 100, the player to move loses exactly when n mod 7 is 0 or 2.",
            "python": "def second_wins(n):\n    return n % 7 in (0, 2)\n"
        },
        {"about": "grundy"}
    ]});
}

#[test]
fn clues_stand_in_for_rules() {
    let guess = guess_up_to(rule_file("scrambled.py"), 5);
    assert_eq!((guess.rules.len(), guess.notes.len()), (0, 1));
    assert_json!(guess.clues, {
        "checked": 6, "extent": "n from 0 to 5", "losing": [0, 2, 4, 5], "losing_count": 4,
        "differences": [2, 2, 1], "values": [0, 1, 0, 1, 0, 0], "oeis": "0,1,0,1,0,0"
    });
}
