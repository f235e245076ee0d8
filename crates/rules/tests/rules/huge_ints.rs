//! Ints of more than 64 bits, which compiled code meets without warning.

use grundy_model::{Budget, Need, Options, Position, Rng, Start, Winner};

use crate::support::{ENGINES, load, load_with};

#[test]
fn a_bitboard_of_64_cells_and_more_gives_the_values_of_a_small_one() {
    let text = |shift: u32| {
        format!(
            "def moves(free):\n    for at in range(13):\n        pair = 3 << at + {shift}\n        \
            if free & pair == pair:\n            yield free ^ pair\n"
        )
    };
    let budget = Budget::default();
    for (engine, shift) in ENGINES.into_iter().flat_map(|engine| [0, 50, 57, 113].map(|shift| (engine, shift))) {
        let (mut game, start) = (load(&text(shift), engine), Start::at(Position::wide(0x3fff << shift)));
        // Dawson's Kayles on 14 pins.
        assert_eq!(game.solve_for(&start, Need::All, &budget).unwrap().grundy.map(|it| it.0), Some(4));
        let best = load(&text(shift), engine).solve_for(&start, Need::Move, &budget).unwrap().best_move.unwrap();
        assert_eq!(game.solve(&Start::sum(best.to), &budget).unwrap().winner, Winner::Second);
    }
}

#[test]
fn work_that_starts_over_lists_each_move_once_and_draws_the_same_numbers() {
    let text = "import random
K, TOTAL = 1, 0
for step in range(100):
    TOTAL += K << step
def moves(n):
    for step in range(100):
        yield (n << step) % 1000003
    yield TOTAL
def sample(size):
    return tuple(random.randint(1, 9) << step for step in range(100))
";
    let (mut options, budget) = (Options::default(), Budget::default());
    options.settings.insert("K".into(), 3.into());
    let wanted = (0..100).map(|step| (5 << step) % 1_000_003).chain([(3 << 100) - 3]).map(Position::wide);
    let samples = ENGINES.map(|engine| {
        let mut game = load_with(text, &options, engine, &budget).unwrap();
        let moves = game.moves(&Start::at(5), 1000, &budget).unwrap();
        assert!(moves.into_iter().flat_map(|found| found.to).eq(wanted.clone()));
        game.as_sampler().unwrap().sample(1, &mut Rng::seeded(1), &budget).unwrap().parts
    });
    assert!(samples.iter().all(|sample| *sample == samples[0]));
}
