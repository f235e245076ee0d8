//! Rules that follow from a proved period.

use grundy_core::{Period, Result};

use super::line::periodic::Periodic;
use crate::About;
use crate::data::{Oracle, Survey};
use crate::expr::{Expr, LARGEST_INPUT, Var};

/// How far to look for a period when no range is given.
const HEAPS_SEARCHED: u64 = 1 << 20;

/// The rules for who wins and for the values, if the game proves a period that is short enough to write down.
pub fn rules(oracle: &mut Oracle<'_>, survey: &Survey, notes: &mut Vec<String>) -> Result<Vec<(About, Expr)>> {
    if !survey.shape.is_number() || survey.shape.signed || oracle.game.heap_sequence().is_none() {
        return Ok(Vec::new());
    }
    let to = if survey.scope.high[0] == LARGEST_INPUT { HEAPS_SEARCHED } else { survey.scope.high[0].unsigned_abs() };
    let slice = oracle.slice(0.5)?;
    let period = oracle.game.period(Some(to), &slice);
    match oracle.attempt(period)?.found() {
        Some(Period { proved: true, periodic_part: Some(part), exceptions: Some(exceptions), .. }) => {
            let rule = |about| {
                let is_truth = about == About::SecondWins;
                let target = |value: u64| if is_truth { (value == 0).into() } else { value.cast_signed() };
                let mut bases: Vec<i64> = part.iter().map(|value| target(value.0)).collect();
                let repeats = |length: &usize| {
                    bases.len().is_multiple_of(*length) && bases.iter().zip(&bases[*length..]).all(|(a, b)| a == b)
                };
                bases.truncate((1..bases.len()).find(repeats).unwrap_or(bases.len()));
                let exceptions = exceptions.iter().map(|&(heap, value)| (heap.cast_signed(), target(value.0)));
                let exceptions =
                    exceptions.filter(|&(heap, value)| bases[heap as usize % bases.len()] != value).collect();
                let periodic = Periodic { slopes: vec![0; bases.len()], bases, exceptions };
                (about, periodic.rule(is_truth).inlined_on(&Var::Number(0).into()))
            };
            Ok(vec![rule(About::SecondWins), rule(About::Grundy)])
        }
        Some(Period { proved: true, period: Some(period), preperiod: Some(start), .. }) => {
            notes.push(format!(
                "The values have a proved period of {period} from heap {start}, which is too long to write out."
            ));
            Ok(Vec::new())
        }
        _ => Ok(Vec::new()),
    }
}
