//! Tests of the general solvers through their public interface.

mod by_parts;
mod graph_game;
mod oracle;
mod pruning;
mod random_games;
mod solvers;

use proptest::test_runner::{Config, RngSeed};

/// `GRUNDY_TEST_EFFORT=20` runs twenty times the cases.
fn seeded(cases: u32) -> Config {
    let cases = cases * std::env::var("GRUNDY_TEST_EFFORT").map_or(1, |times| times.parse().unwrap());
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
