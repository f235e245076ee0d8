//! Inputs with their answers, for a problem setter.

use grundy_budget::Metered;
use grundy_model::{Budget, Game, Result};
use serde::Serialize;

use crate::inputs::{Input, InputSpec, Maker};
use crate::options::{GenOptions, require_count};
use crate::report::Coverage;

/// A judge's whole input, and the output that it expects.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Test {
    pub input: String,
    pub expected: String,
    /// The size of its largest case.
    pub size: u64,
}

/// What was generated.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// With the same options, it gives the same bytes.
    pub seed: u64,
    pub coverage: Coverage,
}

impl From<Input> for Test {
    fn from(input: Input) -> Self {
        Self { expected: input.expected(), size: input.size(), input: input.text }
    }
}

/// One input of the size asked for, or else of a size that the seed picks.
pub fn generate(game: &mut dyn Game, options: &GenOptions, budget: &Budget) -> Result<(Test, Generated)> {
    let seed = options.seed_or_new();
    let mut maker = Maker::new(game, seed, options.size, budget)?;
    let size = if options.size.is_some() { maker.largest_size() } else { maker.any_size() };
    let test = maker.input(InputSpec::any(size), budget)?.into();
    Ok((test, Generated { seed, coverage: maker.coverage(1) }))
}

/// Gives `sink` `count` inputs that grow from the smallest size to the largest.
pub fn generate_set(
    game: &mut dyn Game,
    options: &GenOptions,
    count: u64,
    budget: &Budget,
    sink: &mut dyn FnMut(Test) -> Result<()>,
) -> Result<Generated> {
    require_count(count)?;
    let (seed, progress) = (options.seed_or_new(), budget.progress("inputs", count));
    let mut maker = Maker::new(game, seed, options.size, budget)?.without_repeats();
    for order in InputSpec::ramp(count, maker.largest_size()) {
        sink(maker.input(order, budget)?.into())?;
        progress.advance(1);
    }
    Ok(Generated { seed, coverage: maker.coverage(count) })
}
