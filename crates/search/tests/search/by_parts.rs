//! Sums decided by the values of their parts, against the oracle's search of the whole.

use grundy_budget::Metered;
use grundy_model::{Budget, Convention, Goal, Need, Player, Rng, Start, Winner};
use grundy_search::{Solver, Tuning};
use grundy_values::Outcome;
use proptest::prelude::*;

use crate::graph_game::{GraphGame, plain};
use crate::oracle::{Outcomes, State, sorted};
use crate::random_games::{Features, random_game};

const MOVE: Goal = Goal::Answer(Need::Move);

fn state_of(start: &Start) -> State {
    let nodes = start.parts.iter().map(|part| part.to_string().parse().unwrap());
    (sorted(nodes.collect()), start.player == Player::One)
}

fn by_parts() -> Solver {
    Solver::tuned(Tuning { exhaustive_steps: 0, nearby_steps: 0, most_plies: 0, ..Tuning::default() })
}

fn random_graph(rng: &mut Rng, nodes: i64) -> GraphGame {
    let mut edges_of = |node: i64| {
        let edge = |rng: &mut Rng| if rng.one_in(4) { rng.between(0, nodes - 1) } else { rng.between(0, node) / 2 };
        (0..rng.below(4).min(node as usize)).map(|_| plain(edge(rng))).collect::<Vec<_>>()
    };
    let edges: Vec<_> = (0..nodes).map(&mut edges_of).collect();
    GraphGame::new(Convention::default(), 3, move |node, _| edges[node as usize].clone())
}

proptest! {
    #![proptest_config(crate::seeded(600))]

    #[test]
    fn a_partizan_sum_is_won_as_its_value_says(seed: u64) {
        let (rng, budget) = (&mut Rng::seeded(seed), Budget::default());
        let features = Features { cycles: false, splits: true, endings: 0, extra_turns: false };
        let mut game = random_game(rng, Convention { partizan: true, ..Convention::default() }, features);
        let (mut solver, parts) = (by_parts(), [(); 3].map(|()| rng.between(0, 7)));
        let outcome = solver.canonical_form(&mut game, &Start::sum(parts), &budget).unwrap().outcome();
        for (player, own) in [(Player::Zero, Outcome::Left), (Player::One, Outcome::Right)] {
            let start = Start::sum(parts).with_player(player);
            let oracle = Outcomes::of(&*game.edges, false, &state_of(&start));
            let (answer, winner) = (solver.answer(&mut game, &start, MOVE, &budget).unwrap(), oracle.at(&state_of(&start)).0);
            assert_eq!((answer.winner, Winner::first_if(outcome == own || outcome == Outcome::Next)), (winner, winner));
            let left = answer.best_move.map(|best| oracle.at(&state_of(&start.after(&best))).0);
            assert_eq!(left, (winner == Winner::First).then_some(Winner::Second));
        }
    }

    #[test]
    fn tokens_on_a_graph_with_cycles_agree_and_a_win_is_finished(seed: u64) {
        let (rng, budget, mut solver) = (&mut Rng::seeded(seed), Budget::default(), by_parts());
        let mut game = random_graph(rng, 10);
        for _ in 0..3 {
            let mut start = Start::sum((0..rng.between(2, 3)).map(|_| rng.between(0, 9)).collect::<Vec<_>>());
            let oracle = Outcomes::of(&*game.edges, false, &state_of(&start));
            for turn in 0.. {
                let (answer, winner) = (solver.answer(&mut game, &start, MOVE, &budget).unwrap(), oracle.at(&state_of(&start)).0);
                assert_eq!((answer.winner, answer.best_move.is_some()), (winner, winner != Winner::Second));
                let Some(best) = answer.best_move else { break };
                start = start.after(&best);
                assert_eq!(oracle.at(&state_of(&start)).0, if winner == Winner::Draw { winner } else { Winner::Second });
                // The loser stalls as long as it can.
                let replies = Solver::moves(&mut game, &start, 100, &budget).unwrap();
                let reply = replies.iter().map(|reply| start.after(reply)).max_by_key(|it| oracle.at(&state_of(it)).1);
                let Some(reply) = reply.filter(|_| winner == Winner::First) else { break };
                assert!(turn < 100, "the game goes round");
                start = reply;
            }
        }
    }
}

#[test]
fn many_tokens_take_no_product_of_graphs() {
    let ring = |node: i64, _| match node {
        0 => vec![],
        2..14 => vec![plain(node - 1), plain(node - 2)],
        1 => vec![plain(0)],
        14 => vec![plain(12), plain(15)],
        15 => vec![plain(14)],
        _ => vec![plain(node)],
    };
    let (mut game, budget) = (GraphGame::impartial(ring), Budget::default().with_steps(1 << 20));
    // Equal finite parts cancel, and two infinite ones are a draw.
    let winners = [16, 17].map(|nodes| {
        let twice = Start::sum((0..60).flat_map(|token| [token % nodes; 2]).collect::<Vec<_>>());
        Solver::default().answer(&mut game, &twice, Goal::ALL, &budget).unwrap().winner
    });
    assert_eq!(winners, [Winner::Second, Winner::Draw]);
}
