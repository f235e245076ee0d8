//! The example games give their known answers.

use std::fs;

use grundy_model::{Budget, Game, Options, Position, Rng, Source, Start};
use grundy_rules::Engine;
use serde_json::Value;

use crate::support::{ENGINES, load, load_with, repository};

fn position(json: &Value) -> Position {
    json.to_string().parse().unwrap()
}

/// Each example that has answers: its text and its cases.
pub fn examples() -> Vec<(String, Vec<Value>)> {
    let mut paths: Vec<_> =
        fs::read_dir(repository("examples/answers")).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let examples = paths.iter().filter_map(|answers| {
        let rules = repository("examples").join(answers.file_name()?).with_extension("py");
        let cases =
            fs::read_to_string(answers).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        Some((fs::read_to_string(rules).ok()?, cases))
    });
    let examples: Vec<_> = examples.collect();
    assert!(examples.len() >= 25);
    examples
}

pub fn start_of(case: &Value) -> Start {
    let mut start = Start::sum(case["at"].as_array().unwrap().iter().map(position));
    let settings = case["set"].as_object().into_iter().flatten();
    start.settings = settings.map(|(name, value)| (name.clone(), position(value))).collect();
    start
}

fn check_case(game: &mut dyn Game, case: &Value) {
    let answer = game.solve(&start_of(case), &Budget::default()).unwrap_or_else(|error| panic!("{case}: {error}"));
    assert_eq!(answer.winner.name(), case["winner"], "{case}");
    assert_eq!(answer.grundy.map(|value| value.0), case["grundy"].as_u64(), "{case}");
    assert_eq!(answer.score, case["score"].as_i64(), "{case}");
    assert!(answer.plies.is_none() || answer.plies == case["plies"].as_u64(), "{case}");
}

#[test]
fn every_engine_gives_the_known_answers() {
    for (text, cases) in examples() {
        for engine in ENGINES.into_iter().chain([Engine::Adaptive]) {
            let mut game = load(&text, engine);
            // Each case with settings of its own is compiled anew.
            let step = if matches!(engine, Engine::Compiler | Engine::Hasty) { 5 } else { 1 };
            cases.iter().step_by(step).for_each(|case| check_case(game.as_mut(), case));
        }
    }
}

#[test]
fn what_is_sampled_and_written_is_read_back() {
    let budget = Budget::default();
    for (text, _) in examples() {
        let mut game = load_with(&text, &Options::default(), Engine::Adaptive, &budget).unwrap();
        let (samples, writes) = (game.as_sampler().is_some(), game.as_writer().is_some());
        for size in (1..8).filter(|_| samples) {
            let start = game.as_sampler().unwrap().sample(size, &mut Rng::seeded(size), &budget).unwrap();
            if writes {
                let input = Source::new(
                    "input",
                    game.as_writer().unwrap().write(std::slice::from_ref(&start), &budget).unwrap(),
                );
                let mut read = game.as_reader().unwrap().read(&input, start.player, &budget).unwrap();
                grundy_model::unshare(&mut read, &budget).unwrap();
                assert_eq!(
                    (read.len(), &read[0].parts, &read[0].settings),
                    (1, &start.parts, &start.settings),
                    "{text}"
                );
            }
        }
    }
}

#[test]
fn games_run_side_by_side_and_move_between_threads() {
    let games: Vec<_> = examples().into_iter().map(|(text, cases)| (load(&text, Engine::Compiler), cases)).collect();
    std::thread::scope(|scope| {
        for (mut game, cases) in games {
            check_case(game.as_mut(), &cases[0]);
            scope.spawn(move || cases[..3].iter().for_each(|case| check_case(game.as_mut(), case)));
        }
    });
}
