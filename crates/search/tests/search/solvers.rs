//! Every general solver against the definitions, on random games and on very large ones.

use std::collections::BTreeMap;
use std::time::Duration;

use grundy_budget::Limits;
use grundy_model::{Answer, Budget, Convention, Ending, ErrorKind, Goal, Need, Nimber, Rng, Start, Winner};
use grundy_search::{Solver, Turn};
use proptest::prelude::*;

use crate::graph_game::{GraphGame, To, plain};
use crate::oracle::{self, Choice, Outcomes};
use crate::random_games::{Features, random_game, random_start};

fn chosen(answer: &Answer) -> Option<(usize, usize)> {
    answer.best_move.as_ref().map(|best| (best.part, best.text.parse().unwrap()))
}

fn first(choices: Vec<Choice>, mut is_best: impl FnMut(&Choice) -> bool) -> Option<(usize, usize)> {
    choices.iter().find(|choice| is_best(choice)).map(|choice| (choice.part, choice.index))
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn outcomes_values_and_moves_match_the_definitions(
        seed: u64, cycles: bool, splits: bool, endings in 0..4_usize, kind in 0..6, turns in 0..3,
    ) {
        let mut rng = Rng::seeded(seed);
        let convention = Convention { partizan: kind == 0 || kind == 2, misere: kind == 1 || kind == 2, scoring: false };
        let mut game = random_game(&mut rng, convention, Features { cycles, splits, endings, extra_turns: turns == 0 });
        let (edges, mut solver) = (&*game.edges.clone(), Solver::default());
        // One solver for several starts: what it remembers must not mislead it.
        for _ in 0..4 {
            let (start, state) = random_start(&mut rng);
            let answer = solver.answer(&mut game, &start, Goal::ALL, &Budget::default()).unwrap();
            let outcomes = Outcomes::of(edges, convention.misere, &state);
            let (winner, plies) = outcomes.at(&state);
            prop_assert_eq!(answer.winner, winner);
            let grundy = oracle::grundy(edges, &state.0, &mut BTreeMap::new()).filter(|_| kind > 2);
            prop_assert_eq!(answer.grundy, grundy.map(Nimber));
            let may_skip_plies = grundy.is_some() || kind > 2 && endings > 0;
            prop_assert!(answer.plies == plies || answer.plies.is_none() && may_skip_plies);
            let best = first(oracle::choices(edges, &state), |choice| match (winner, outcomes.after(choice)) {
                (Winner::First, (Winner::Second, left)) => answer.plies.is_none() || left.map(|left| left + 1) == plies,
                (Winner::Draw, (Winner::Draw, _)) => true,
                _ => false,
            });
            prop_assert_eq!(chosen(&answer), best);
            prop_assert_eq!(&solver.explain(&mut game, &start, Need::All, &Budget::default()).unwrap().answer.winner, &winner);
        }
    }

    #[test]
    fn scores_match_the_definition(seed: u64, splits: bool, partizan: bool, extra_turns: bool) {
        let mut rng = Rng::seeded(seed);
        let convention = Convention { partizan, misere: false, scoring: true };
        let mut game = random_game(&mut rng, convention, Features { cycles: false, splits, endings: 0, extra_turns });
        let (edges, mut solver) = (&*game.edges.clone(), Solver::default());
        let mut memo = BTreeMap::new();
        for _ in 0..3 {
            let (start, state) = random_start(&mut rng);
            let answer = solver.answer(&mut game, &start, Goal::ALL, &Budget::default()).unwrap();
            let score = oracle::score(edges, &state, &mut memo);
            prop_assert_eq!((answer.score, answer.winner), (Some(score), Winner::of_score(score)));
            let best = first(oracle::choices(edges, &state), |choice| oracle::gain(edges, choice, &mut memo) == score);
            prop_assert_eq!(chosen(&answer), best);
        }
    }
}

fn solve(game: &mut GraphGame, node: i64) -> grundy_model::Result<Answer> {
    Solver::default().answer(game, &Start::at(node), Goal::ALL, &Budget::default())
}

fn limited(max_memory: Option<u64>, max_time: Option<Duration>) -> Budget {
    let mut limits = Limits::default();
    (limits.max_memory, limits.max_time) = (max_memory, max_time);
    Budget::new(&limits).unwrap()
}

#[test]
fn a_deep_chain_needs_no_call_stack() {
    const DEPTH: i64 = 500_001;
    let down = |node: i64, _| if node > 0 { vec![plain(node - 1)] } else { Vec::new() };
    assert_eq!(solve(&mut GraphGame::impartial(down), DEPTH).unwrap().grundy, Some(Nimber(1)));
    let with_a_loop =
        move |node: i64, player| if node == DEPTH { vec![plain(node), plain(node - 1)] } else { down(node, player) };
    assert_eq!(solve(&mut GraphGame::impartial(with_a_loop), DEPTH).unwrap().plies, Some(DEPTH as u64));
}

#[test]
fn long_move_lists_are_not_stored_along_a_descent() {
    // Stored, the lists would take 8M.
    let take_up_to_200 = |node: i64, _| (1..=node.min(200)).map(|taken| plain(node - taken)).collect();
    let budget = limited(Some(1 << 20), None);
    let answer =
        Solver::default().answer(&mut GraphGame::impartial(take_up_to_200), &Start::at(5000), Goal::ALL, &budget);
    assert_eq!(answer.unwrap().grundy, Some(Nimber(5000 % 201)));
}

#[test]
fn a_solver_is_still_right_after_a_limit() {
    let endless_from_100 = |node: i64, _| match node {
        0 => Vec::new(),
        1..100 => vec![plain(node - 1)],
        _ => vec![plain(7), plain(node + 1)],
    };
    let (mut game, mut solver) = (GraphGame::impartial(endless_from_100), Solver::default());
    for budget in [limited(Some(1 << 20), None), limited(None, Some(Duration::from_millis(20)))] {
        assert_eq!(solver.answer(&mut game, &Start::at(100), Goal::ALL, &budget).unwrap_err().kind(), ErrorKind::Limit);
    }
    assert_eq!(
        solver.answer(&mut game, &Start::at(99), Goal::ALL, &Budget::default()).unwrap().grundy,
        Some(Nimber(1))
    );
}

#[test]
fn sums_with_winning_moves_stay_cheap() {
    // Cut a strip anywhere, or take a strip of 2 and win.
    let cuts = |length: i64, _| match length {
        2 => vec![(Turn::default(), To::End(Ending::Win))],
        _ => (1..length).map(|left| (Turn::default(), To::Parts(vec![left, length - left]))).collect(),
    };
    let budget = limited(Some(1 << 22), None);
    let answer =
        Solver::default().answer(&mut GraphGame::impartial(cuts), &Start::sum([300, 300]), Goal::ALL, &budget).unwrap();
    assert_eq!((answer.winner, answer.grundy), (Winner::Second, None));
}

#[test]
fn a_scoring_game_refuses_cycles_and_overflow() {
    let convention = Convention { scoring: true, ..Convention::default() };
    let round = |node: i64, _| vec![plain(1 - node)];
    assert!(solve(&mut GraphGame::new(convention, 1, round), 0).unwrap_err().message().contains("cycle"));
    let huge = |node: i64, _| match node {
        0 => Vec::new(),
        _ => vec![(Turn { points: if node == 2 { i64::MAX } else { -5 }, again: false }, To::Parts(vec![node - 1]))],
    };
    assert!(solve(&mut GraphGame::new(convention, 1, huge), 2).unwrap_err().message().contains("overflow"));
}
