//! Loads the repository's rule files, and guesses with a time limit that is never reached.

use std::path::Path;
use std::time::Duration;

use grundy_engine::{Budget, Game, Guess, GuessOptions, Options, Source};

pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

pub fn load(game: &str) -> Game {
    let paths = ["examples", "tests/games"].map(|folder| format!("{ROOT}/{folder}/{game}.py"));
    let path = paths.iter().find(|path| Path::new(path).exists()).expect(game);
    Game::load(path, &Options::default(), &Budget::default()).unwrap()
}

pub fn written(rules: &str) -> Game {
    Game::from_rules(Source::new("game.py", rules), &Options::default(), &Budget::default()).unwrap()
}

fn guess(game: &mut Game, mut options: GuessOptions) -> Guess {
    options.solve_time = Some(Duration::from_secs(3600));
    game.guess(&options, &Budget::default()).unwrap()
}

pub fn guess_in_range(game: &mut Game, from: &str, to: &str) -> Guess {
    let mut options = GuessOptions::default();
    (options.from, options.to) = (Some(from.parse().unwrap()), Some(to.parse().unwrap()));
    guess(game, options)
}

pub fn guess_in_steps(game: &mut Game, steps: u64) -> Guess {
    let mut options = GuessOptions::default();
    options.solve_steps = Some(steps);
    guess(game, options)
}
