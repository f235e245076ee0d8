//! Small random games of every kind.

use grundy_model::{Convention, Ending, Player, Rng, Start};
use grundy_search::Turn;

use crate::graph_game::{Edge, GraphGame, To};
use crate::oracle;

const NODES: i64 = 8;

#[derive(Clone, Copy, Debug)]
pub struct Features {
    pub cycles: bool,
    pub splits: bool,
    pub endings: usize,
    pub extra_turns: bool,
}

/// Nodes come in pairs of one size. Only splits and plain moves lower the total size, so sums stay few.
fn random_edges(rng: &mut Rng, node: i64, scoring: bool, features: Features) -> Vec<Edge> {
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
        let again = features.extra_turns && matches!(to, To::Parts(_)) && rng.one_in(4);
        edges.push((Turn { points: if scoring { rng.between(-9, 30) } else { 0 }, again }, to));
    }
    edges
}

pub fn random_game(rng: &mut Rng, convention: Convention, features: Features) -> GraphGame {
    let mut side = |()| (0..NODES).map(|node| random_edges(rng, node, convention.scoring, features)).collect();
    let sides: [Vec<_>; 2] = [(); 2].map(&mut side);
    GraphGame::new(convention, 3, move |node, player| {
        sides[if convention.partizan { player.index() } else { 0 }][node as usize].clone()
    })
}

pub fn random_start(rng: &mut Rng) -> (Start, oracle::State) {
    let parts = oracle::sorted((0..[1, 1, 2, 2, 0][rng.below(5)]).map(|_| rng.between(0, NODES - 1)).collect());
    let second = rng.below(2) == 1;
    (Start::sum(parts.clone()).with_player(if second { Player::One } else { Player::Zero }), (parts, second))
}
