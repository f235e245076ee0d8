use std::collections::HashMap;

use grundy_budget::{Limits, Simd};
use grundy_model::{Budget, Game, Goal, Need, Nimber, Player, Position, Start, Winner};
use grundy_search::{General, LiteralRules};
use proptest::collection::vec;
use proptest::prelude::*;

use super::{load, seeded};
use crate::digits_board::BoardRules;
use crate::moore::MooreRules;
use crate::nim::NimRules;
use crate::soldiers::SoldierRules;
use crate::{DIGITS_BOARD, MOORE_NIM, NIM, SOLDIERS};

/// The winner and value are the general solver's, and the move is there when due, legal and good.
fn assert_agrees(game: &mut dyn Game, rules: impl LiteralRules + PartialEq, start: &Start, budget: &Budget) {
    let mut general = General::new(rules);
    let (fast, slow) = (game.solve(start, budget).unwrap(), general.answer(start, Goal::ALL, budget).unwrap());
    assert_eq!(fast.winner, slow.winner);
    assert!(fast.grundy.is_none() || fast.grundy == slow.grundy, "{fast:?} {slow:?}");
    assert_eq!(fast.best_move.is_some(), slow.best_move.is_some());
    assert_eq!(game.explain(start, grundy_model::Need::All, budget).unwrap().answer, fast);
    let legal = game.moves(start, usize::MAX, budget).unwrap();
    if let Some(best) = &fast.best_move {
        assert!(legal.contains(best), "{best:?} is not legal");
        let left = general.answer(&start.after(best), Goal::Row, budget).unwrap().winner;
        assert_eq!(left, if fast.winner == Winner::Draw { Winner::Draw } else { Winner::Second });
    }
    for listed in legal.iter().step_by(7) {
        assert_eq!(game.find_move(start, listed.part, &listed.text, budget).as_ref(), Ok(listed));
    }
}

/// Follows the suggested moves against every defence, and fails if a position can come round again.
fn assert_finishes(game: &mut dyn Game, won: &Start, finished: &mut HashMap<Vec<Position>, bool>) {
    if let Some(&is_finished) = finished.get(&won.parts) {
        return assert!(is_finished, "the defence can return to {:?}", won.parts);
    }
    finished.insert(won.parts.clone(), false);
    let budget = Budget::default();
    let lost = won.after(&game.solve(won, &budget).unwrap().best_move.expect("a won position has a move"));
    for defence in game.moves(&lost, usize::MAX, &budget).unwrap() {
        assert_finishes(game, &lost.after(&defence), finished);
    }
    finished.insert(won.parts.clone(), true);
}

fn boards(side: usize) -> impl Strategy<Value = Position> {
    let digits = |non_primes: u32| prop_oneof![non_primes => prop::sample::select(&b"14689"[..]), 8 => prop::sample::select(&b"2357"[..])];
    (1..=side, 1..=side, 1..12_u32).prop_flat_map(move |(height, width, non_primes)| {
        vec(vec(digits(non_primes), width).prop_map(|row| String::from_utf8(row).unwrap()), height)
            .prop_map(Position::tuple)
    })
}

/// Most rows have both colours, or nearly every grid would be decided by a free row.
fn grids(height: usize, width: usize) -> impl Strategy<Value = Position> {
    (1..=width).prop_flat_map(move |width| {
        let soldiers = prop_oneof![12 => Just("GR"), 2 => prop::sample::select(&["", "G", "R", "GG", "RR"][..])];
        let row = soldiers
            .prop_flat_map(move |soldiers| Just(format!("{soldiers:-<width$.width$}").into_bytes()).prop_shuffle());
        vec(row.prop_map(|row| String::from_utf8(row).unwrap()), 1..=height).prop_map(Position::tuple)
    })
}

fn soldier_starts() -> impl Strategy<Value = (Start, u64)> {
    let parts = prop_oneof![vec(grids(3, 4), 1), vec(grids(2, 6), 1), vec(grids(2, 3), 2)];
    (parts, 1..4_i64, any::<bool>()).prop_map(|(parts, k, red)| {
        (Start::sum(parts).set("K", k).with_player(if red { Player::One } else { Player::Zero }), k as u64)
    })
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn boards_on_every_kernel(parts in vec(boards(5), 0..3), threads in 1..3_usize) {
        for simd in Simd::supported() {
            let mut limits = Limits::default();
            (limits.simd, limits.threads) = (Some(simd), Some(threads));
            let (mut game, budget) = (load(&DIGITS_BOARD, false), Budget::new(&limits).unwrap());
            let start = Start::sum(parts.clone());
            assert_agrees(game.as_mut(), BoardRules { misere: false }, &start, &budget);
            prop_assert!(game.solve(&start, &budget).unwrap().grundy.is_some());
        }
    }

    #[test]
    fn boards_together_equal_boards_alone(cases in vec(vec(boards(6), 0..3), 0..5)) {
        let (mut game, budget) = (load(&DIGITS_BOARD, false), Budget::default());
        let starts: Vec<Start> = cases.into_iter().map(Start::sum).collect();
        let alone: Vec<_> = starts.iter().map(|start| game.solve(start, &budget).unwrap()).collect();
        prop_assert_eq!(game.solve_all(&starts, Need::All, &budget).unwrap(), alone);
    }

    #[test]
    fn nim(heaps in vec(prop_oneof![0..2_i64, 0..9_i64], 0..5), misere: bool) {
        assert_agrees(load(&NIM, misere).as_mut(), NimRules { misere }, &Start::sum(heaps), &Budget::default());
    }

    #[test]
    fn soldiers((start, k) in soldier_starts()) {
        assert_agrees(load(&SOLDIERS, false).as_mut(), SoldierRules { k, misere: false }, &start, &Budget::default());
    }

    #[test]
    fn suggested_soldier_moves_finish_a_won_game((start, _) in soldier_starts()) {
        let mut game = load(&SOLDIERS, false);
        prop_assume!(game.solve(&start, &Budget::default()).unwrap().winner == Winner::First);
        assert_finishes(game.as_mut(), &start, &mut HashMap::new());
    }

    #[test]
    fn a_typed_soldier_move_is_accepted_only_if_listed((start, _) in soldier_starts(), typed in vec([0..4, 1..5, 0..6], 1..3)) {
        let (mut game, budget) = (load(&SOLDIERS, false), Budget::default());
        let text = typed.iter().map(|[row, from, to]| format!("row {row}: {from} -> {to},")).collect::<String>();
        match game.find_move(&start, 0, &text, &budget) {
            Ok(found) => prop_assert!(game.moves(&start, usize::MAX, &budget).unwrap().iter().any(|legal| legal.to == found.to)),
            Err(error) => prop_assert!(error.message().contains("not a legal move")),
        }
    }

    #[test]
    fn moore_nim(heaps in vec(prop_oneof![0..2_i64, 0..6_i64], 0..6), k in 1..5_u64, misere: bool) {
        let start = Start::at(Position::tuple(heaps)).set("K", k as i64);
        assert_agrees(load(&MOORE_NIM, misere).as_mut(), MooreRules { k, misere, sorted: false }, &start, &Budget::default());
    }

    #[test]
    fn sums_of_moore_nim(parts in vec(vec(0..5_i64, 1..5), 2..4), k in 1..4_u64) {
        let start = Start::sum(parts.into_iter().map(Position::tuple)).set("K", k as i64);
        let rules = MooreRules { k, misere: false, sorted: false };
        assert_agrees(load(&MOORE_NIM, false).as_mut(), rules, &start, &Budget::default());
    }

    #[test]
    fn a_move_in_huge_heaps_is_legal_and_balances_them(heaps in vec(0..=i64::MAX, 1..40), k in prop_oneof![1..9_i64, Just(i64::MAX)]) {
        let (mut game, budget) = (load(&MOORE_NIM, false), Budget::default());
        let start = Start::at(Position::tuple(heaps)).set("K", k);
        let best = game.solve(&start, &budget).unwrap().best_move.unwrap();
        prop_assert_eq!(&game.find_move(&start, 0, &best.text, &budget).unwrap(), &best);
        prop_assert_eq!(game.solve(&start.after(&best), &budget).unwrap().grundy, Some(Nimber(0)));
    }
}

#[test]
fn a_sum_of_soldier_grids_is_not_one_grid() {
    // With k = 2, two gaps of 1 in one grid are closed at once. In two grids they take a move each.
    let (mut game, budget) = (load(&SOLDIERS, false), Budget::default());
    let mut winner = |start: Start| game.solve(&start.set("K", 2), &budget).unwrap().winner;
    assert_eq!(winner(Start::at(Position::tuple(["G-R", "G-R"]))), Winner::First);
    assert_eq!(winner(Start::sum(["G-R", "G-R"])), Winner::Second);
}
