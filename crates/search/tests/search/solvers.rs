//! Every general solver against the definitions, on random games and on very large ones.

use std::collections::BTreeMap;
use std::time::Duration;

use grundy_budget::Limits;
use grundy_model::{Answer, Budget, Convention, Ending, ErrorKind, Need, Nimber, Player, Rng, Start, Winner};
use grundy_search::Solver;
use proptest::prelude::*;

use crate::graph_game::{Edge, GraphGame, To, plain};
use crate::oracle::{self, Choice, Outcomes};

const NODES: i64 = 8;

#[derive(Clone, Copy, Debug)]
struct Features {
    cycles: bool,
    splits: bool,
    endings: usize,
    points: bool,
}

/// Nodes come in pairs of one size. Only splits and plain moves lower the total size, so sums stay few.
fn random_edges(rng: &mut Rng, node: i64, features: Features) -> Vec<Edge> {
    let size = node / 2;
    let mut edges = Vec::new();
    for _ in 0..rng.below(5) {
        let of_size = |rng: &mut Rng, size: i64| 2 * size + rng.between(0, 1);
        let to = match rng.below(8) {
            0 if features.endings > 0 => {
                To::End([Ending::Win, Ending::Loss, Ending::Draw][rng.below(features.endings)])
            }
            1 | 2 if features.cycles => To::Parts(vec![of_size(rng, size)]),
            3 if features.splits => To::Parts(Vec::new()),
            4 | 5 if features.splits && size > 0 => {
                let left = rng.between(0, size - 1);
                To::Parts(vec![of_size(rng, left), of_size(rng, size - 1 - left)])
            }
            _ if node > 0 => To::Parts(vec![rng.between(0, node - 1)]),
            _ => continue,
        };
        edges.push((if features.points { rng.between(-9, 30) } else { 0 }, to));
    }
    edges
}

fn random_game(rng: &mut Rng, convention: Convention, features: Features) -> impl Fn(i64, Player) -> Vec<Edge> + use<> {
    let sides = [(); 2].map(|()| (0..NODES).map(|node| random_edges(rng, node, features)).collect::<Vec<_>>());
    move |node, player| sides[if convention.partizan { player.index() } else { 0 }][node as usize].clone()
}

fn random_start(rng: &mut Rng) -> (Start, oracle::State) {
    let parts = oracle::sorted((0..[1, 1, 2, 2, 0][rng.below(5)]).map(|_| rng.between(0, NODES - 1)).collect());
    let second = rng.below(2) == 1;
    (Start::sum(parts.clone()).with_player(if second { Player::One } else { Player::Zero }), (parts, second))
}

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
        seed: u64, cycles: bool, splits: bool, endings in 0..4_usize, kind in 0..6,
    ) {
        let mut rng = Rng::seeded(seed);
        let convention = Convention { partizan: kind == 0 || kind == 2, misere: kind == 1 || kind == 2, scoring: false };
        let edges = random_game(&mut rng, convention, Features { cycles, splits, endings, points: false });
        let (mut game, mut solver) = (GraphGame { convention, tags: 3, edges: &edges }, Solver::default());
        // One solver for several starts: what it remembers must not mislead it.
        for _ in 0..4 {
            let (start, state) = random_start(&mut rng);
            let answer = solver.answer(&mut game, &start, Need::All, &Budget::default()).unwrap();
            let outcomes = Outcomes::of(&edges, convention.misere, &state);
            let (winner, plies) = outcomes.at(&state);
            prop_assert_eq!(answer.winner, winner);
            let grundy = oracle::grundy(&edges, &state.0, &mut BTreeMap::new()).filter(|_| kind > 2);
            prop_assert_eq!(answer.grundy, grundy.map(Nimber));
            let may_skip_plies = grundy.is_some() || kind > 2 && endings > 0;
            prop_assert!(answer.plies == plies || answer.plies.is_none() && may_skip_plies);
            let best = first(oracle::choices(&edges, &state), |choice| match (winner, outcomes.after(choice)) {
                (Winner::First, (Winner::Second, left)) => answer.plies.is_none() || left.map(|left| left + 1) == plies,
                (Winner::Draw, (Winner::Draw, _)) => true,
                _ => false,
            });
            prop_assert_eq!(chosen(&answer), best);
            prop_assert_eq!(&solver.explain(&mut game, &start, &Budget::default()).unwrap().answer.winner, &winner);
        }
    }

    #[test]
    fn scores_match_the_definition(seed: u64, splits: bool, partizan: bool) {
        let mut rng = Rng::seeded(seed);
        let convention = Convention { partizan, misere: false, scoring: true };
        let edges = random_game(&mut rng, convention, Features { cycles: false, splits, endings: 0, points: true });
        let (mut game, mut solver) = (GraphGame { convention, tags: 3, edges: &edges }, Solver::default());
        let mut memo = BTreeMap::new();
        for _ in 0..3 {
            let (start, state) = random_start(&mut rng);
            let answer = solver.answer(&mut game, &start, Need::All, &Budget::default()).unwrap();
            let score = oracle::score(&edges, &state, &mut memo);
            prop_assert_eq!((answer.score, answer.winner), (Some(score), Winner::of_score(score)));
            let best = first(oracle::choices(&edges, &state), |choice| {
                choice.points - oracle::score(&edges, choice.next.as_ref().unwrap(), &mut memo) == score
            });
            prop_assert_eq!(chosen(&answer), best);
        }
    }
}

fn solve(game: &mut GraphGame<impl Fn(i64, Player) -> Vec<Edge>>, node: i64) -> grundy_model::Result<Answer> {
    Solver::default().answer(game, &Start::at(node), Need::All, &Budget::default())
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
        |node: i64, player| if node == DEPTH { vec![plain(node), plain(node - 1)] } else { down(node, player) };
    assert_eq!(solve(&mut GraphGame::impartial(with_a_loop), DEPTH).unwrap().plies, Some(DEPTH as u64));
}

#[test]
fn long_move_lists_are_not_stored_along_a_descent() {
    // Stored, the lists would take 8M.
    let take_up_to_200 = |node: i64, _| (1..=node.min(200)).map(|taken| plain(node - taken)).collect();
    let budget = limited(Some(1 << 20), None);
    let answer =
        Solver::default().answer(&mut GraphGame::impartial(take_up_to_200), &Start::at(5000), Need::All, &budget);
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
        assert_eq!(solver.answer(&mut game, &Start::at(100), Need::All, &budget).unwrap_err().kind(), ErrorKind::Limit);
    }
    assert_eq!(
        solver.answer(&mut game, &Start::at(99), Need::All, &Budget::default()).unwrap().grundy,
        Some(Nimber(1))
    );
}

#[test]
fn sums_with_winning_moves_stay_cheap() {
    // Cut a strip anywhere, or take a strip of 2 and win.
    let cuts = |length: i64, _| match length {
        2 => vec![(0, To::End(Ending::Win))],
        _ => (1..length).map(|left| (0, To::Parts(vec![left, length - left]))).collect(),
    };
    let budget = limited(Some(1 << 22), None);
    let answer =
        Solver::default().answer(&mut GraphGame::impartial(cuts), &Start::sum([300, 300]), Need::All, &budget).unwrap();
    assert_eq!((answer.winner, answer.grundy), (Winner::Second, None));
}

#[test]
fn a_scoring_game_refuses_cycles_and_overflow() {
    let convention = Convention { scoring: true, ..Convention::default() };
    let round = |node: i64, _| vec![plain(1 - node)];
    assert!(solve(&mut GraphGame { convention, tags: 1, edges: round }, 0).unwrap_err().message().contains("cycle"));
    let huge = |node: i64, _| match node {
        0 => Vec::new(),
        _ => vec![(if node == 2 { i64::MAX } else { -5 }, To::Parts(vec![node - 1]))],
    };
    assert!(solve(&mut GraphGame { convention, tags: 1, edges: huge }, 2).unwrap_err().message().contains("overflow"));
}
