//! Finds the formula behind a game: solves small positions, fits rules to the smaller of them, and keeps the
//! simplest that holds on the larger and is proved, or survives a hunt for a counterexample.
//!
//! This crate is internal. Programs use `grundy-engine`, which re-exports the stable types.

mod clues;
mod constants;
mod data;
mod fit;
mod hunt;
mod proof;
mod report;
mod trial;

use grundy_budget::Metered;
pub use grundy_formula::About;
use grundy_formula::{LARGEST_INPUT, Language, source};
use grundy_model::{Budget, Game, Result};
use grundy_text::{counted, shorten};

use crate::constants::{OwnConstants, WithConstants};
use crate::data::{Oracle, Scope, Survey};
pub use crate::report::{Clues, Guess, GuessOptions, LoadClaim, Rule, RuleStatus, formula_of};
use crate::trial::{Accepted, Basis, FEWEST_POSITIONS, Trial};

/// The simplest rules for who wins and for the Grundy values, or clues for a person if none fits.
pub fn guess(game: &mut dyn Game, options: &GuessOptions, load_claim: LoadClaim, budget: &Budget) -> Result<Guess> {
    let slice = Oracle::new(game, options, load_claim, budget)?.slice(0.25)?;
    let own = OwnConstants::of(game, options.seed, &slice)?;
    if let Some(variables) = own.variables().filter(|_| options.from.or(options.to).is_none()) {
        let game = &mut WithConstants { game, names: variables.iter().map(|(name, _)| name.clone()).collect() };
        match guess_with(Oracle::new(game, options, load_claim, budget)?, options, variables) {
            Ok(guess) if !guess.rules.is_empty() => return Ok(guess),
            _ => budget.check()?,
        }
    }
    let oracle = Oracle::new(game, options, load_claim, budget)?;
    let slice = oracle.slice(0.25)?;
    own.require_playable(&mut *oracle.game, &slice)?;
    guess_with(oracle, options, Vec::new())
}

/// The last numbers of the game's positions are `constants`.
fn guess_with(mut oracle: Oracle<'_>, options: &GuessOptions, constants: Vec<(String, i64)>) -> Result<Guess> {
    let budget = oracle.budget;
    // The game's memo would otherwise take all the memory, and leave none for the search.
    let kept_back = budget.reserve(fit::MOST_BYTES.min(budget.memory_left() / 2), "the search for a rule")?;
    let mut survey = match data::survey(&mut oracle, options.from, options.to)? {
        Ok(survey) if survey.schema.fields().len() > constants.len() => survey,
        Ok(_) => return Ok(Guess::new(Vec::new(), None, Vec::new())),
        Err(samples) => return clues::without_schema(&mut oracle, &samples),
    };
    survey.schema.constants = constants;
    let mut notes = oracle.notes();
    let periodic = fit::proved::rules(&mut oracle, &survey, &mut notes)?;

    drop(kept_back);

    let mut found: Vec<(About, &Scope, Accepted)> = Vec::new();
    // The values go first, since a rule for them is also one for who wins.
    for about in [About::Grundy, About::SecondWins] {
        let _progress = budget.progress("rules", 0);
        for scope in survey.scopes() {
            let Some(mut trial) = Trial::new(&mut oracle, &survey, scope, about) else { continue };
            if let Some((_, rule)) = periodic.iter().find(|(subject, _)| *subject == about) {
                trial.accept_periodic(rule);
            } else {
                let values = found.iter().find(|(_, within, _)| *within == scope).map(|(.., values)| values);
                let proved = values.filter(|values| values.basis == Basis::Induction);
                trial.proved_values = proved.map(|values| (values.rule.clone(), values.scope.clone()));
                fit::search(&mut trial, values)?;
            }
            let (accepted, near_miss) = trial.verdict();
            // What failed far out fails in a narrower scope too.
            let near_miss = near_miss.filter(|_| survey.profile.is_none() || accepted.is_some());
            let is_settled = accepted.is_some() || near_miss.is_some();
            notes.extend(near_miss.map(Into::into));
            found.splice(..0, accepted.map(|accepted| (about, scope, accepted)));
            if is_settled {
                break;
            }
        }
    }
    let rules: Vec<Rule> = found.iter().map(|(about, _, accepted)| rule(&survey, *about, accepted)).collect();
    notes.extend(survey.notes.iter().cloned());
    if survey.observations.len() < FEWEST_POSITIONS {
        notes.push(format!("A guess needs at least {FEWEST_POSITIONS} positions.").into());
    }
    let draws = survey.observations.iter().filter(|seen| seen.drawn).count();
    notes.extend(
        (draws > 0).then(|| format!("Of the positions solved, {draws} are drawn. They count as not lost.").into()),
    );
    let clues = rules.is_empty().then(|| clues::from_survey(&survey));
    Ok(Guess::new(rules, clues, notes))
}

fn rule(survey: &Survey, about: About, accepted: &Accepted) -> Rule {
    let Accepted { rule, basis, scope, checked, unseen, hunted, .. } = accepted;
    let (formula, schema) = (survey.formula(rule, about), &survey.schema);
    let largest = scope.high[..schema.number_count()].iter().copied().max().unwrap_or(0);
    let (conditions, up_to) = match basis {
        Basis::Fit(_) => hunted.reach.spoken(survey, scope),
        _ => (scope.describe(schema), largest),
    };
    let solved = format!("{} ({})", counted(checked, "position"), survey.extent(scope));
    let reach = if largest == LARGEST_INPUT { "for numbers up to 10^18" } else { "for all of them" };
    let mut evidence = match basis {
        Basis::Period => format!("for every heap, by a periodicity theorem; it also agrees with {solved}"),
        Basis::Induction => format!("{reach}, by induction over the moves; it also agrees with {solved}"),
        Basis::Fit(_) if *unseen == 0 => solved,
        Basis::Fit(_) => format!("{solved}; the fit never saw the largest {unseen}"),
    };
    if hunted.solved > 0 {
        evidence += &format!("; it holds on {} more, solved afterwards", hunted.solved);
    }
    if let Some(largest) = &hunted.largest {
        let largest = shorten(&schema.position(largest).to_string(), 60);
        evidence += &format!("; it agrees with the moves of {} more, up to {largest}", hunted.count);
    }
    Rule {
        about,
        status: if matches!(basis, Basis::Fit(_)) { RuleStatus::Fits } else { RuleStatus::Proved },
        checked: *checked as u64,
        text: survey.sentence(&formula, &conditions),
        evidence,
        python: source(&formula, Language::Python),
        cpp: source(&formula, Language::Cpp),
        up_to: (*basis != Basis::Period || up_to < LARGEST_INPUT).then_some(up_to),
        formula,
    }
}
