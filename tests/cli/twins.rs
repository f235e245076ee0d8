//! The rule files for Digits Square Board and Soldiers against the built-in games.

use grundy_engine::{Budget, Game, Options, Player, Position, Start, Winner};
use grundy_model::Rng;

fn twins(name: &str, options: &Options) -> [Game; 2] {
    let file = format!("{}/examples/{name}.py", env!("CARGO_MANIFEST_DIR"));
    [name, &file].map(|game| Game::load(game, options, &Budget::default()).unwrap())
}

fn rows(rng: &mut Rng, most: usize, mut row: impl FnMut(&mut Rng) -> String) -> Position {
    Position::tuple((0..=rng.below(most)).map(|_| row(rng)))
}

#[test]
fn boards_get_the_same_answer_and_move() {
    let (mut rng, budget) = (Rng::seeded(1), Budget::default());
    let [mut builtin, mut file] = twins("digits-board", &Options::default());
    for _ in 0..100 {
        let digits = &b"14689235723572357235723572357"[..9 + rng.below(21)];
        let start = Start::sum([7, 3].map(|side| {
            let width = 1 + rng.below(side);
            rows(&mut rng, side, |rng| (0..width).map(|_| char::from(digits[rng.below(digits.len())])).collect())
        }));
        assert_eq!(builtin.solve(&start, &budget), file.solve(&start, &budget), "{start:?}");
    }
}

#[test]
fn soldiers_get_the_same_winner_and_legal_moves() {
    let (mut rng, budget) = (Rng::seeded(1), Budget::default());
    let mut winners = Vec::new();
    for k in 1..=3 {
        let [mut builtin, mut file] = twins("soldiers", &Options::default().set("K", k));
        for _ in 0..60 {
            let width = 2 + rng.below(3);
            let grid = rows(&mut rng, 3, |rng| {
                let mut cells = vec!['-'; width];
                for soldier in ["GR", "GR", "GR", "GG", "RR"][rng.below(5)].chars() {
                    cells[rng.below(width)] = soldier;
                }
                cells.into_iter().collect()
            });
            let start = Start::at(grid).with_player([Player::Zero, Player::One][rng.below(2)]);
            let [fast, slow] = [&mut builtin, &mut file].map(|game| {
                let moves = game.moves(&start, usize::MAX, &budget).unwrap();
                let reached: std::collections::BTreeSet<_> = moves.into_iter().map(|legal| legal.to).collect();
                (game.solve(&start, &budget).unwrap().winner, reached)
            });
            assert_eq!(fast, slow, "{start:?}");
            winners.push(fast.0);
        }
    }
    assert!([Winner::First, Winner::Second, Winner::Draw].iter().all(|winner| winners.contains(winner)));
}
