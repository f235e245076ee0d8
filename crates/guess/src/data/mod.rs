//! Chooses positions and solves them.

mod domain;
mod grid;
mod oracle;
mod profile;
mod reach;
mod sampled;
mod scope;
mod series;
mod survey;

use grundy_formula::{Case, Schema};
use grundy_model::{Error, Point, Position, Result};
pub use oracle::{Attempt, Oracle};
pub use reach::Reach;
pub use scope::Scope;
pub use series::Series;
pub use survey::{Observation, Survey};

/// Solves many small positions. Where they have no shape that rules know, gives the samples.
pub fn survey(
    oracle: &mut Oracle<'_>,
    from: Option<Point>,
    to: Option<Point>,
) -> Result<Result<Survey, Vec<Position>>> {
    let survey = if from.or(to).is_some() {
        let (schema, scope) = domain::of_range(from, to)?;
        grid::survey(oracle, schema, scope, None)?
    } else {
        let mut samples = oracle.samples()?;
        let is_sampled = !samples.is_empty();
        if !is_sampled {
            samples = domain::accepted_examples(oracle)?;
        }
        let Some(schema) = Schema::common_to(&samples) else { return Ok(Err(samples)) };
        let cases: Vec<Case> = samples.iter().filter_map(|sample| schema.case(sample)).collect();
        if schema.is_number() || schema.is_pair() {
            let cases = if is_sampled { &cases[..] } else { &[] };
            let scope = domain::natural(oracle, &schema, cases)?;
            let inner = Some(scope.narrowed_to(&schema, cases)).filter(|inner| *inner != scope);
            grid::survey(oracle, schema, scope, inner)?
        } else if cases.is_empty() {
            return Err(Error::invalid("the samples hold numbers above 10^18"));
        } else {
            sampled::survey(oracle, schema, &cases)?
        }
    };
    oracle.require_some(survey.observations.len())?;
    Ok(Ok(survey))
}
