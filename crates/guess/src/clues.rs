//! What to show when no rule fits.

use grundy_model::{Position, Result, Winner};
use grundy_text::joined;
use itertools::Itertools;

use crate::data::{Oracle, Survey};
use crate::report::{Clues, Guess};

const MOST_POSITIONS: usize = 60;
/// Fewer terms match too many sequences.
const FEWEST_TERMS: usize = 5;
const MOST_TERMS: usize = 20;

pub fn from_survey(survey: &Survey) -> Clues {
    let Survey { schema, observations, .. } = survey;
    let lost = || observations.iter().filter(|seen| seen.lost).map(|seen| &seen.case);
    let shown = || lost().take(MOST_POSITIONS);
    let (differences, terms): (Vec<i64>, Vec<i64>) = if schema.is_number() {
        let numbers = || shown().map(|case| case.numbers[0]);
        (numbers().tuple_windows().map(|(a, b)| b - a).collect(), numbers().collect())
    } else if schema.is_pair() {
        let pairs = || shown().map(|case| (case.numbers[0], case.numbers[1]));
        // Of a symmetric game one half says it all; the edges of any game say little.
        let half = |keep: fn(i64, i64) -> bool| {
            pairs().filter(|&(a, b)| a != 0 && b != 0 && keep(a, b)).map(|(a, _)| a).sorted().dedup().collect_vec()
        };
        let terms = [half(|a, b| a <= b), half(|a, b| a > b)].into_iter().find(|terms| terms.len() >= FEWEST_TERMS);
        (pairs().map(|(a, b)| b - a).collect(), terms.unwrap_or_default())
    } else {
        Default::default()
    };
    let values = observations.iter().take(if schema.is_number() { MOST_POSITIONS } else { 0 });
    let values: Vec<i64> = values.map_while(|seen| seen.grundy.or(seen.score)).collect();
    let terms = if terms.len() < FEWEST_TERMS && !values.is_empty() { &values } else { &terms };
    Clues {
        checked: observations.len() as u64,
        extent: survey.extent(&survey.scope),
        losing: shown().map(|case| schema.position(case)).collect(),
        losing_count: lost().count() as u64,
        differences,
        oeis: joined(terms.iter().take(MOST_TERMS), ","),
        values,
    }
}

/// For positions that no rule can speak of, such as boards.
pub fn without_schema(oracle: &mut Oracle<'_>, samples: &[Position]) -> Result<Guess> {
    let slice = oracle.slice(0.5)?;
    let mut clues = Clues { extent: "samples".to_owned(), ..Clues::default() };
    for sample in samples.iter().unique().sorted_by_key(|sample| sample.footprint()) {
        if let Some(row) = oracle.evaluate(sample.clone(), &slice)?.found() {
            clues.checked += 1;
            clues.losing.extend((row.winner == Winner::Second).then(|| sample.clone()));
        }
    }
    oracle.require_some(clues.checked as usize)?;
    clues.losing_count = clues.losing.len() as u64;
    clues.losing.truncate(MOST_POSITIONS);
    let note = "Rules cover numbers, tuples and sets of numbers, trees and ASCII strings, alone or beside a few \
                numbers. This game's positions have another shape.";
    Ok(Guess::new(Vec::new(), Some(clues), vec![note.to_owned().into()]))
}
