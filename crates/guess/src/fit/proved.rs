//! Rules that follow from a proved period.

use grundy_formula::{About, Expr, LARGEST_INPUT, Var};
use grundy_model::{Budget, Game, Nimber, Period, Player, Point, Result, Span};
use grundy_text::Note;

use super::series::periodic::Periodic;
use crate::data::{Oracle, Survey};

/// How far to look for a period when no range is given.
const HEAPS_SEARCHED: u64 = 1 << 20;

/// The rules for who wins and for the values, where the game proves a period and they are short enough to write down.
pub fn rules(oracle: &mut Oracle<'_>, survey: &Survey, notes: &mut Vec<Note>) -> Result<Vec<(About, Expr)>> {
    if !survey.schema.is_number() || survey.schema.signed {
        return Ok(Vec::new());
    }
    let to = if survey.scope.high[0] == LARGEST_INPUT { HEAPS_SEARCHED } else { survey.scope.high[0].unsigned_abs() };
    let slice = oracle.slice(0.5)?;
    let Some(sequence) = oracle.game.as_heap_sequence() else { return Ok(Vec::new()) };
    let period = sequence.period(Some(to), &slice);
    let found = oracle.attempt(period)?.found();
    let Some(Period { period: Some(period), preperiod: Some(start), exceptions, .. }) = found else {
        return Ok(Vec::new());
    };
    let round = values_by_residue(oracle.game, start, period, &slice);
    let mut rules = Vec::new();
    if let Some((round, exceptions)) = oracle.attempt(round)?.found().zip(exceptions) {
        let abouts = [About::SecondWins, About::Grundy].into_iter();
        rules.extend(abouts.filter_map(|about| Some((about, rule(about, &round, &exceptions)?))));
    }
    if rules.len() < 2 {
        notes.push(
            format!("The values have a proved period of {period} from heap {start}, which is too long to write out.")
                .into(),
        );
    }
    Ok(rules)
}

fn values_by_residue(game: &mut dyn Game, start: u64, period: u64, budget: &Budget) -> Result<Vec<Nimber>> {
    let (first, mut round) = (start.next_multiple_of(period).cast_signed(), Vec::new());
    let span = Span::new(Some(Point::Single(first)), Point::Single(first + period.cast_signed() - 1))?;
    game.table(&span, Player::Zero, budget, &mut |rows| {
        round.extend(rows.iter().filter_map(|row| row.grundy));
        Ok(())
    })?;
    Ok(round)
}

/// `None` if it would list too many residues.
fn rule(about: About, round: &[Nimber], exceptions: &[(u64, Nimber)]) -> Option<Expr> {
    let is_truth = about == About::SecondWins;
    let target = |value: Nimber| if is_truth { (value.0 == 0).into() } else { value.0.cast_signed() };
    let mut bases: Vec<i64> = round.iter().copied().map(target).collect();
    let repeats =
        |length: &usize| bases.len().is_multiple_of(*length) && bases[*length..] == bases[..bases.len() - length];
    bases.truncate((1..bases.len()).find(repeats).unwrap_or(bases.len()));
    let listed = match is_truth {
        true => [0, 1].map(|truth| bases.iter().filter(|&&base| base == truth).count()).into_iter().min()?,
        false if bases.iter().copied().eq(0..bases.len() as i64) => 0,
        false => bases.len(),
    };
    let exceptions = exceptions.iter().map(|&(heap, value)| (heap.cast_signed(), target(value)));
    let exceptions = exceptions.filter(|&(heap, value)| bases[heap as usize % bases.len()] != value).collect();
    let periodic = Periodic { slopes: vec![0; bases.len()], bases, exceptions };
    (listed <= Period::MOST_LISTED).then(|| periodic.rule(is_truth).inlined_on(&Var::Number(0).into()))
}
