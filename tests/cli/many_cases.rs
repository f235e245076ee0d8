//! Small boards are answered in groups while the input is read. Nobody should be able to tell.

use grundy_engine::{Budget, Game, Need, Options, Player, Source};
use grundy_model::Rng;

use crate::program::run_on;

fn board(side: usize, rng: &mut Rng) -> String {
    let mut row = || (0..side).map(|_| (1 + rng.below(9)).to_string()).collect::<Vec<_>>().join(" ") + "\n";
    format!("{side}\n{}", (0..side).map(|_| row()).collect::<String>())
}

fn tiny_boards(count: usize, rng: &mut Rng) -> Vec<String> {
    (0..count).map(|_| board(1 + rng.below(5), rng)).collect()
}

/// Holds the program to the library, which reads the whole input and then solves one case at a time.
#[track_caller]
fn assert_as_one_by_one(input: &str) {
    let (mut game, budget) = (Game::builtin("digits-board", &Options::default()).unwrap(), Budget::default());
    let starts = game.read(&Source::new("standard input", input), Player::Zero, &budget);
    for (flags, need) in
        [(&[][..], None), (&["--json"], Some(Need::All)), (&["--json", "--need=winner"], Some(Need::Winner))]
    {
        let ran = run_on(&[&["solve", "digits-board"], flags].concat(), input);
        let line = |start| match need {
            Some(need) => serde_json::to_string(&game.solve_for(start, need, &budget).unwrap()).unwrap() + "\n",
            None => game.solve(start, &budget).unwrap().winner.word().to_owned() + "\n",
        };
        match &starts {
            Ok(starts) => assert_eq!(ran.ok(), starts.iter().map(line).collect::<String>()),
            Err(error) => {
                let place = error.place().unwrap();
                ran.fails(2, &[error.message(), &format!("line {}, column {}", place.line, place.column)]);
            }
        }
    }
}

#[test]
fn any_number_of_boards_is_answered_in_order() {
    let mut rng = Rng::seeded(1);
    for count in [1, 511, 512, 513, 1024, 1300] {
        assert_as_one_by_one(&format!("{count}\n{}", tiny_boards(count, &mut rng).concat()));
    }
}

#[test]
fn a_large_board_or_a_fault_may_come_anywhere() {
    let mut rng = Rng::seeded(2);
    for odd_one in [&board(11, &mut rng), "2\n4 0\n1 2\n", "2,\n43\n1;2\n", "", "1\n4\n1\n4\n", "1\n4\n```\n"] {
        for place in [0, 511, 512, 1024, 1099] {
            let mut boards = tiny_boards(1100, &mut rng);
            boards[place] = odd_one.to_owned();
            assert_as_one_by_one(&format!("1100\n{}", boards.concat()));
        }
    }
}

#[test]
fn the_answers_count_against_the_memory_limit_and_the_cases_gone_by_do_not() {
    let input = format!("40000\n{}", "2\n4 3\n1 2\n".repeat(40_000));
    assert_eq!(run_on(&["solve", "digits-board", "--max-memory=3M"], &input).ok(), "First\n".repeat(40_000));
    run_on(&["solve", "digits-board", "--max-memory=3M", "--json"], &input).fails(3, &["memory"]);
}
