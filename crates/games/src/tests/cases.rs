//! Test cases and their simpler forms are valid inputs within the judge's limits.

use grundy_model::{Aim, Budget, Builtin, Game, Player, Rng, Source, Start};

use super::load;
use crate::{DIGITS_BOARD, MOORE_NIM, NIM, SOLDIERS};

fn games() -> impl Iterator<Item = (Builtin, Box<dyn Game>)> {
    [NIM, MOORE_NIM, SOLDIERS, DIGITS_BOARD].into_iter().map(|game| (game, load(&game, false)))
}

/// The case's text, which must read back as the case and have no count outside `1..=size`.
fn valid_text(game: &mut dyn Game, case: &Start, size: u64) -> String {
    let budget = Budget::default();
    let text = game.as_writer().unwrap().write(std::slice::from_ref(case), &budget).unwrap();
    let read = game.as_reader().unwrap().read(&Source::new("the case", text.as_str()), Player::Zero, &budget).unwrap();
    assert_eq!((read.len(), &read[0].parts, &read[0].settings), (1, &case.parts, &case.settings));
    let header = text.lines().nth(usize::from(game.as_writer().unwrap().holds_several())).unwrap();
    assert!(header.split(' ').all(|count| (1..=size).contains(&count.parse().unwrap())), "{text}");
    text
}

#[test]
fn every_test_case_is_valid() {
    let mut rng = Rng::seeded(1);
    for (_, mut game) in games() {
        let largest = game.as_cases().unwrap().limits().size;
        for size in (1..=largest).chain([1, 2, 3].repeat(100)) {
            for aim in [Aim::Any, Aim::Largest] {
                let case = game.as_cases().unwrap().test_case(size, aim, &mut rng);
                valid_text(game.as_mut(), &case, size);
            }
        }
    }
}

#[test]
fn any_walk_through_simpler_cases_stays_valid_and_ends_at_the_least() {
    let mut rng = Rng::seeded(2);
    let least = ["1\n1\n0\n", "1\n1 1\n0\n", "1 1 1\n-\n", "1\n1\n2\n"];
    for ((_, mut game), least) in games().zip(least) {
        for size in (1..=12).chain([24]) {
            let mut case = game.as_cases().unwrap().test_case(size, Aim::Any, &mut rng);
            let mut seen = vec![valid_text(game.as_mut(), &case, size)];
            loop {
                let mut simpler: Vec<Start> = game.as_cases().unwrap().simpler(&case).unwrap().collect();
                if simpler.is_empty() {
                    break;
                }
                case = simpler.swap_remove(rng.below(simpler.len()));
                let text = valid_text(game.as_mut(), &case, size);
                assert!(!seen.contains(&text) && text.len() <= seen.last().unwrap().len(), "{text}");
                seen.push(text);
            }
            assert_eq!(seen.last().unwrap(), least);
        }
    }
}

#[test]
fn a_sample_is_small_and_leaves_the_settings_alone() {
    let mut rng = Rng::seeded(3);
    for (builtin, mut game) in games() {
        for size in [0, 1, 2, 3].repeat(20) {
            let start = game.as_sampler().unwrap().sample(size, &mut rng, &Budget::default()).unwrap();
            let length: usize = start.parts.iter().map(|part| part.to_string().len()).sum();
            assert!(start.settings.is_empty() && length <= 20, "{}: {start:?}", builtin.name);
        }
    }
}
