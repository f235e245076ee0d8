//! The pruned searches against the exhaustive ones, with every ordering, tables of a few entries, and up to four threads.

use grundy_budget::{Limits, Metered};
use grundy_model::{Answer, Budget, Convention, Ending, ErrorKind, Goal, Need, Player, Rng, Start, Winner};
use grundy_search::{Ordering, Rules, Solver, Symmetric, Tuning, Turn};
use proptest::prelude::*;

use crate::graph_game::{GraphGame, To, plain};
use crate::random_games::{Features, random_game, random_start};

const NEEDS: [Need; 3] = [Need::Winner, Need::Value, Need::Move];

/// No exhaustive start, so that every question reaches the pruned searches.
fn tuning(rng: &mut Rng) -> Tuning {
    let mut orderings = Ordering::ALL.to_vec();
    rng.shuffle(&mut orderings);
    orderings.truncate(rng.pick(&[1, 1, 8]));
    Tuning {
        exhaustive_steps: 0,
        nearby_steps: rng.pick(&[0, 1 << 20]),
        most_plies: rng.pick(&[3, 60, 60]),
        most_buckets: rng.pick(&[1, 4, usize::MAX]),
        orderings,
        first_race: 1,
        solo_steps: rng.pick(&[0, 500]),
        stride: rng.pick(&[1, 300, 1 << 14]),
        most_position_bytes: rng.pick(&[0, u64::MAX, u64::MAX, u64::MAX]),
        ..Tuning::default()
    }
}

fn convention(kind: usize) -> Convention {
    Convention { partizan: kind % 2 == 1 && kind < 6, misere: kind / 2 == 1, scoring: kind / 2 == 2 }
}

fn on_threads(count: usize) -> Budget {
    let mut limits = Limits::default();
    limits.threads = Some(count);
    Budget::new(&limits).unwrap()
}

fn pruned(solver: &mut Solver, game: &mut impl Rules, start: &Start, need: Need) -> Answer {
    solver.answer(game, start, Goal::Answer(need), &on_threads(1)).unwrap()
}

/// Holds one solver's pruned answers to the exhaustive ones, for the starts in turn.
fn assert_all_agree(rng: &mut Rng, game: GraphGame, starts: &[Start]) {
    let (mut solver, budget) = (Solver::tuned(tuning(rng)), on_threads(rng.pick(&[1, 1, 1, 1, 1, 2, 3, 4])));
    let mut plain = game.clone();
    plain.symmetry = None;
    let (mut game, mut exact) = (Symmetric(game), Solver::default());
    for start in starts {
        let need = rng.pick(&NEEDS);
        let found = solver.answer(&mut game, start, Goal::Answer(need), &budget).unwrap();
        assert_agrees(found, start, need, |start| exact.answer(&mut plain, start, Goal::ALL, &budget).unwrap());
    }
}

fn assert_agrees(found: Answer, start: &Start, need: Need, mut all: impl FnMut(&Start) -> Answer) {
    let expected = all(start);
    assert_eq!(found.winner, expected.winner);
    if need != Need::Winner {
        assert_eq!(found.score, expected.score);
    }
    // A value that a finite proof gives holds even where play could also reach a cycle or an ending.
    if need == Need::Value && expected.grundy.is_some() {
        assert_eq!(found.grundy, expected.grundy);
    }
    if need != Need::Move {
        return;
    }
    assert_eq!(found.best_move.is_some(), expected.best_move.is_some());
    let Some(best) = found.best_move else { return };
    let left = all(&start.after(&best));
    match (best.ends, left.score) {
        (Some(ending), _) => assert_eq!(ending, Ending::for_mover(expected.winner)),
        (None, Some(own)) if best.again => assert_eq!(Some(best.points + own), expected.score),
        (None, None) if best.again => assert_eq!(left.winner, expected.winner),
        (None, Some(theirs)) => assert_eq!(Some(best.points - theirs), expected.score),
        (None, None) => assert_eq!(Ending::for_last_mover(left.winner), Ending::for_mover(expected.winner)),
    }
}

/// A game of 300 nodes without cycles, large enough for transpositions, replaced entries and races.
fn layered_game(
    seed: u64,
    convention: Convention,
    Features { splits, endings, extra_turns, .. }: Features,
) -> GraphGame {
    GraphGame::new(convention, 3, move |node, player| {
        let side = u64::from(convention.partizan && player == Player::One);
        let rng = &mut Rng::seeded(seed ^ (2 * node as u64 + side) << 32);
        let count = if node < 20 { 0 } else { rng.below(6) };
        let edge = |_| {
            let to = match rng.below(24) {
                0 if endings > 0 => To::End([Ending::Win, Ending::Loss, Ending::Draw][rng.below(endings)]),
                1..4 if splits => To::Parts(vec![rng.between(0, node / 4), rng.between(0, node / 2)]),
                _ => To::Parts(vec![(node - rng.between(8, 50)).max(0)]),
            };
            let again = extra_turns && matches!(to, To::Parts(_)) && rng.one_in(5);
            (Turn { points: if convention.scoring { rng.between(-2, 5) } else { 0 }, again }, to)
        };
        (0..count).map(edge).collect()
    })
}

/// Two copies of each node, `2n` and `2n + 1`, with the moves in another order and to either copy.
fn doubled(game: GraphGame) -> GraphGame {
    let mut twice = GraphGame::new(game.convention, 3, move |node, player| {
        let mut edges = (game.edges)(node / 2, player);
        let rng = &mut Rng::seeded(node as u64);
        rng.shuffle(&mut edges);
        for (_, to) in &mut edges {
            if let To::Parts(parts) = to {
                parts.iter_mut().for_each(|part| *part = 2 * *part + rng.between(0, 1));
            }
        }
        edges
    });
    twice.symmetry = Some(|node| node & !1);
    twice
}

fn features(rng: &mut Rng, convention: Convention) -> Features {
    let (cycles, endings) = if convention.scoring { (false, 0) } else { (rng.one_in(2), rng.below(4)) };
    Features { cycles, splits: rng.one_in(2), endings, extra_turns: rng.one_in(3) }
}

proptest! {
    #![proptest_config(crate::seeded(3000))]

    #[test]
    fn small_games_of_every_kind_agree(seed: u64, kind in 0..9_usize) {
        let (rng, convention) = (&mut Rng::seeded(seed), convention(kind));
        let (features, starts) = (features(rng, convention), [(); 4].map(|()| random_start(rng).0));
        let game = random_game(rng, convention, features);
        assert_all_agree(rng, game, &starts);
    }

    #[test]
    fn larger_games_agree(seed: u64, kind in 0..9_usize) {
        let (rng, convention) = (&mut Rng::seeded(seed), convention(kind));
        let game = layered_game(seed, convention, features(rng, convention));
        let starts = [(); 2].map(|()| {
            let start = if rng.one_in(3) { Start::sum([rng.between(0, 110), rng.between(0, 110)]) } else { Start::at(rng.between(200, 299)) };
            start.with_player(rng.pick(&[Player::Zero, Player::One]))
        });
        assert_all_agree(rng, game, &starts);
    }

    #[test]
    fn following_the_move_finishes_a_won_game_with_cycles(seed: u64, kind in 0..4_usize) {
        let (rng, convention) = (&mut Rng::seeded(seed), convention(kind));
        let features = Features { cycles: true, ..features(rng, convention) };
        let (mut game, mut start) = (random_game(rng, convention, features), random_start(rng).0);
        let (mut exact, winner, budget) = (Solver::default(), start.player, on_threads(1));
        let is_won = exact.answer(&mut game, &start, Goal::ALL, &budget).unwrap().winner == Winner::First;
        for ply in (0..).take_while(|_| is_won) {
            // Each move comes from a new solver, as from a new run of the program. The loser stalls.
            let answer = match start.player == winner {
                true => pruned(&mut Solver::tuned(Tuning { exhaustive_steps: 0, ..Tuning::default() }), &mut game.clone(), &start, Need::Move),
                false => exact.answer(&mut game, &start, Goal::Reply, &budget).unwrap(),
            };
            prop_assert_eq!(answer.winner, Winner::first_if(start.player == winner));
            let Some(played) = answer.best_move.filter(|played| played.ends.is_none()) else { break };
            start = start.after(&played);
            prop_assert!(ply < 200);
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(100))]

    #[test]
    fn a_true_symmetry_changes_no_result(seed: u64, kind in 0..9_usize) {
        let (rng, convention) = (&mut Rng::seeded(seed), convention(kind));
        let (features, starts) = (features(rng, convention), [Start::at(15), Start::sum([13, rng.between(0, 11)])]);
        let game = doubled(random_game(rng, convention, features));
        assert_all_agree(rng, game, &starts);
    }
}

#[test]
fn a_false_symmetry_is_refused_with_the_two_positions() {
    let mut game = GraphGame::impartial(|node, _| (1..=node.min(2)).map(|taken| plain(node - taken)).collect());
    game.symmetry = Some(|node| if node == 4 { 3 } else { node });
    let error = Solver::default().answer(&mut Symmetric(game), &Start::at(30), Goal::ALL, &on_threads(1)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Invalid);
    assert!(error.message().contains("4 has the Grundy value 1, and its representative 3 has the Grundy value 0"));
}

#[test]
fn a_finite_proof_is_found_past_endless_branches() {
    // From 1000 up play never ends, and widens. Below, a chain leads to a loss in 40 moves.
    let edges = |node: i64, _| match node {
        0 => Vec::new(),
        1..1000 if node % 2 == 1 => vec![plain(1000 + node), plain(node - 1)],
        1..1000 => vec![plain(node - 1)],
        _ => vec![plain(node + 1), plain(node + 2)],
    };
    for (node, winner, best) in [(41, Winner::First, Some("1")), (40, Winner::Second, None)] {
        let answer = pruned(&mut Solver::default(), &mut GraphGame::impartial(edges), &Start::at(node), Need::Move);
        assert_eq!((answer.winner, answer.best_move.as_ref().map(|best| &*best.text)), (winner, best));
    }
}

#[test]
fn a_full_table_does_not_end_the_search() {
    // Domineering on 5 x 5, which the second player wins (Berlekamp, Conway and Guy).
    let edges = |covered: i64, player| {
        let cells = (0..25).filter(|cell| if player == Player::One { cell % 5 < 4 } else { *cell < 20 });
        let dominoes = cells.map(|cell| if player == Player::One { 3 << cell } else { 33 << cell });
        dominoes.filter(|domino| covered & domino == 0).map(|domino| plain(covered | domino)).collect()
    };
    let mut game = GraphGame::new(convention(1), 1, edges);
    let budget = Budget::default().child(None, Some(200_000)).unwrap();
    assert!(Solver::default().answer(&mut game, &Start::at(0), Goal::ALL, &budget).is_err());
    let answer = Solver::default().answer(&mut game, &Start::at(0), Goal::Answer(Need::Winner), &budget);
    assert_eq!(answer.unwrap().winner, Winner::Second);
}

#[test]
fn a_symmetry_that_makes_play_go_round_is_refused() {
    let mut game = GraphGame::impartial(|node, _| (1..=node.min(3)).map(|taken| plain(node - taken)).collect());
    game.symmetry = Some(|node| (node + 3) % 4 + 1);
    let error = Solver::default().answer(&mut Symmetric(game), &Start::at(9), Goal::ALL, &on_threads(1)).unwrap_err();
    assert!(error.message().contains("and with it `draw`"), "{error}");
}

#[test]
fn a_wide_start_does_not_hide_a_move_that_only_comes_back() {
    // Both 1 and 2 are lost, but 1 only by the win at 0. Every other move leads to a wide position that is won at once.
    let edges = |node: i64, _| match node {
        0 => (10..700).chain([1, 2]).map(plain).collect(),
        1 => vec![plain(0)],
        2 => vec![plain(3)],
        3 => vec![plain(4)],
        10..700 => (0..700).map(|step| plain(1000 * node + step)).collect(),
        _ => Vec::new(),
    };
    for ordering in Ordering::ALL {
        let mut solver = Solver::tuned(Tuning { exhaustive_steps: 0, orderings: vec![ordering], ..Tuning::default() });
        let answer = pruned(&mut solver, &mut GraphGame::impartial(edges), &Start::at(0), Need::Move);
        assert_eq!(answer.best_move.unwrap().to, Start::at(2).parts);
    }
}

#[test]
fn a_wide_range_of_scores_costs_little_more_than_valuing_every_position() {
    // Take either end of a row of 300 numbers. A node is the two ends.
    let edges = |node: i64, _| {
        let take = |end: i64, to| (Turn { points: end * end % 101, again: false }, To::Parts(vec![to]));
        let (left, right) = (node / 1000, node % 1000);
        if left < right { vec![take(left, node + 1000), take(right - 1, node - 1)] } else { Vec::new() }
    };
    let (mut game, start) = (GraphGame::new(convention(4), 1, edges), Start::at(300));
    let steps = |goal, game: &mut GraphGame| {
        let (budget, tuning) =
            (on_threads(1).with_steps(u64::MAX), Tuning { exhaustive_steps: 0, ..Tuning::default() });
        let score = Solver::tuned(tuning).answer(game, &start, goal, &budget).unwrap().score;
        (score, u64::MAX - budget.steps_left().unwrap())
    };
    let ((expected, in_full), (score, by_pruning)) =
        (steps(Goal::ALL, &mut game), steps(Goal::Answer(Need::Value), &mut game));
    assert_eq!(score, expected);
    assert!(by_pruning < 5 * in_full, "{by_pruning} against {in_full}");
}
