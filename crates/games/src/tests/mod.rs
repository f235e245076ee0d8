//! Holds each fast path to the general solvers on the literal rules, and each reader to what people paste.

mod against_the_rules;
mod cases;
mod reading;

use grundy_model::{Builtin, Game, Options};
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn load(builtin: &Builtin, misere: bool) -> Box<dyn Game> {
    (builtin.load)("", &Options::default().misere(misere)).unwrap()
}
