use std::collections::HashMap;

use grundy_model::{Budget, ErrorKind, Game, Goal, HeapSequence, Nimber, Options, Player, Rng, Source, Start, Summary};
use grundy_search::{Numbered, Solver};
use grundy_text::joined;
use proptest::prelude::*;

use super::{by_definition, rules, seeded, span, table};
use crate::game::HeapGame;
use crate::names;
use crate::rules::{HeapMove, HeapRules, Literal};
use crate::sequence::Sequence;

fn game(name: &str, misere: bool) -> Box<dyn Game> {
    Box::new(HeapGame::new(rules(name), &Options::default().misere(misere)))
}

fn sets() -> impl Strategy<Value = String> {
    prop::collection::btree_set(1..20u32, 1..6).prop_map(|set| format!("subtraction:{}", joined(set, ",")))
}

fn names() -> impl Strategy<Value = String> {
    prop_oneof![4 => "octal:[04]\\.[0-7]{1,4}", 2 => sets(), 1 => "grundys-game"]
}

/// Who wins misère play, by plain recursion over the moves.
fn mover_wins_misere(rules: &HeapRules, mut heaps: Vec<u64>, known: &mut HashMap<Vec<u64>, bool>) -> bool {
    heaps.retain(|&heap| heap > 0);
    heaps.sort_unstable();
    if let Some(&wins) = known.get(&heaps) {
        return wins;
    }
    let mut options = Vec::new();
    for (part, &heap) in heaps.iter().enumerate() {
        let after = |played: HeapMove| [&heaps[..part], &[played.smaller, played.larger], &heaps[part + 1..]].concat();
        options.extend(rules.moves(heap, u64::MAX).map(after));
    }
    let wins = options.is_empty() || options.into_iter().any(|option| !mover_wins_misere(rules, option, known));
    known.insert(heaps, wins);
    wins
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn answers_are_those_of_the_general_solver(name in names(), heaps in prop::collection::vec(0..120i64, 0..4)) {
        let (mut game, start, budget) = (game(&name, false), Start::sum(heaps), Budget::default());
        let (mut literal, mut solver) = (Numbered::new(Literal { rules: rules(&name), misere: false }), Solver::default());
        let mut value = |start: &Start| solver.answer(&mut literal, start, Goal::Row, &budget).unwrap().grundy;
        let answer = game.explain(&start, grundy_model::Need::All, &budget).unwrap().answer;
        prop_assert_eq!(answer.grundy, value(&start));
        prop_assert_eq!(answer.best_move.is_some(), answer.grundy != Some(Nimber(0)));
        if let Some(best) = answer.best_move {
            prop_assert_eq!(value(&start.after(&best)), Some(Nimber(0)));
            prop_assert!(game.moves(&start, usize::MAX, &budget).unwrap().contains(&best));
        }
    }

    #[test]
    fn misere_play_is_exact(name in names(), heaps in prop::collection::vec(0..10u32, 1..3)) {
        let start = Start::sum(heaps.iter().map(|&heap| i64::from(heap)));
        let answer = game(&name, true).solve(&start, &Budget::default()).unwrap();
        let wins = mover_wins_misere(&rules(&name), heaps.into_iter().map(u64::from).collect(), &mut HashMap::new());
        prop_assert_eq!(answer.winner.word() == "First", wins);
    }

    #[test]
    fn exactly_the_legal_moves_can_be_typed(name in names(), heap in 0..8i64) {
        let (mut game, start, budget) = (game(&name, false), Start::at(heap), Budget::default());
        let legal = game.moves(&start, usize::MAX, &budget).unwrap();
        for played in &legal {
            prop_assert_eq!(&game.find_move(&start, 0, &played.text, &budget).unwrap(), played);
        }
        for (taken, one, other) in (0..512).map(|number| (number / 64, number / 8 % 8, number % 8)) {
            let found = game.find_move(&start, 0, &format!("{taken} {one} {other}"), &budget);
            prop_assert!(found.ok().is_none_or(|played| legal.contains(&played)));
        }
    }

    #[test]
    fn a_subtraction_games_period_is_the_least(name in sets()) {
        let found = Sequence::new(rules(&name)).period(None, &Budget::default()).unwrap();
        let (from, period) = (found.preperiod.unwrap() as usize, found.period.unwrap() as usize);
        let values = by_definition(&name, 3 * (from + period) + 100);
        let holds = |from: usize, period: usize| values[from..].iter().zip(&values[from + period..]).all(|(a, b)| a == b);
        prop_assert!(holds(from, period) && (from == 0 || !holds(from - 1, period)));
        prop_assert!((1..period).all(|shorter| !holds(from, shorter)));
    }

    #[test]
    fn tables_and_summaries_agree_past_the_period(
        name in prop_oneof![sets(), "octal:0\\.(77|07|137|156|1)"],
        from in 0..9000u64,
        length in 0..9000u64,
    ) {
        let (budget, range, mut computed) = (Budget::default(), span(from, from + length), Sequence::new(rules(&name)));
        computed.use_period(false);
        let (mut expected, values) = (Summary::default(), table(&mut computed, from, from + length, &budget));
        prop_assert!(computed.computed() > from + length);
        expected.add(&range, grundy_model::Rows::Values32(&values.iter().map(|&value| value as u32).collect::<Vec<_>>()));
        prop_assert_eq!(table(&mut Sequence::new(rules(&name)), from, from + length, &budget), values);
        prop_assert_eq!(Sequence::new(rules(&name)).summary(&range, &budget).unwrap(), expected);
    }
}

#[test]
fn huge_heaps_have_legal_winning_moves() {
    let (budget, mut rng) = (Budget::default(), Rng::seeded(1));
    for name in ["octal:0.77", "octal:0.07", "octal:4.3", "octal:0.156", "subtraction:2,5,7", "subtraction:1-300"] {
        let mut game = game(name, false);
        for _ in 0..200 {
            let start =
                Start::sum([i64::MAX - rng.between(0, 400), rng.between(0, 10_i64.pow(18)), rng.between(0, 50)]);
            let answer = game.solve(&start, &budget).unwrap();
            assert_eq!(answer.best_move.is_some(), answer.grundy != Some(Nimber(0)), "{name} {start:?}");
            if let Some(best) = answer.best_move {
                assert_eq!(game.find_move(&start, best.part, &best.text, &budget).unwrap(), best);
                assert_eq!(game.solve(&start.after(&best), &budget).unwrap().grundy, Some(Nimber(0)));
            }
        }
    }
    let far = i64::MAX.unsigned_abs();
    let values = table(&mut Sequence::new(rules("subtraction:1-300")), far - 200_000, far, &budget);
    assert!(values.into_iter().eq((far - 200_000..=far).map(|heap| heap % 301)));
}

#[test]
fn samples_are_read_back_as_written() {
    let (mut game, budget, mut rng) = (game("octal:0.77", false), Budget::default(), Rng::seeded(1));
    let starts = [1, 2, 50, u64::MAX].map(|size| game.as_sampler().unwrap().sample(size, &mut rng, &budget).unwrap());
    let input = Source::new("sample", game.as_writer().unwrap().write(&starts, &budget).unwrap());
    let read = game.as_reader().unwrap().read(&input, Player::Zero, &budget).unwrap();
    assert!(read.iter().map(|start| &start.parts).eq(starts.iter().map(|start| &start.parts)));
}

#[test]
fn samples_reach_past_the_longest_move() {
    for (name, misere) in
        [("subtraction:20000", false), ("subtraction:1,100", true), ("octal:0.00000000000000007", true)]
    {
        let (mut game, mut rng) = (game(name, misere), Rng::seeded(1));
        let starts = (0..20).map(|_| game.as_sampler().unwrap().sample(30, &mut rng, &Budget::default()).unwrap());
        let largest = starts.flat_map(|start| grundy_input::heaps_of(&start).unwrap()).max();
        assert!(largest > Some(rules(name).most_taken()), "{name}");
    }
}

#[test]
fn a_typed_number_means_what_its_verb_says() {
    let played = |text| game("octal:0.7777777", false).find_move(&Start::sum([8]), 0, text, &Budget::default());
    for (text, meant) in [("2", "take 2"), ("remove 2", "take 2"), ("Leave 2", "take 6"), ("-> 2", "take 6")] {
        assert_eq!(played(text).unwrap().text, meant);
    }
    assert!(played("split into 2").is_err() && played("leave 9").is_err());
}

#[test]
fn spellings_share_one_name() {
    assert_eq!(rules("subtraction:1-600000,5,2-600001").name, "subtraction:1-600001");
    for code in ["0.77", ".77", "0·770", " 0.77 "] {
        assert_eq!(names::octal(code).unwrap().name, "octal:0.77");
    }
    for code in ["4", "4.", "4.00"] {
        assert_eq!(names::octal(code).unwrap().name, "octal:4.0");
    }
    for set in ["1,2,3,5,6", "{6, 5, 1-3}", "[1..3,2,5-6]"] {
        assert_eq!(names::subtraction(set).unwrap().name, "subtraction:1-3,5,6");
    }
    for code in ["", ".", "77", "1.7", "0.78", "0.7.7", "-0.7", "0.٧"] {
        assert_eq!(names::octal(code).unwrap_err().kind(), ErrorKind::Invalid, "{code}");
    }
    for set in ["", "0", "1,,3", "-1", "1.5", "5-2", "1-", "{1,2", "1 2", "9223372036854775808"] {
        assert_eq!(names::subtraction(set).unwrap_err().kind(), ErrorKind::Invalid, "{set}");
    }
    assert_eq!(names::subtraction("1-9223372036854775807").unwrap_err().kind(), ErrorKind::Limit);
}
