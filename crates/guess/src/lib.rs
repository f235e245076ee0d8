//! Finds the formula behind a game: solves small positions, fits rules to the smaller of them, and keeps the
//! simplest that holds on the larger and survives a hunt for a counterexample.
//!
//! This crate is internal. Programs use `grundy-engine`, which re-exports the stable types.

mod clues;
mod data;
mod fit;
mod hunt;
mod report;
mod trial;

use grundy_budget::Metered;
pub use grundy_formula::About;
use grundy_formula::{Language, source};
use grundy_model::{Budget, Game, Result};
use grundy_text::counted;

use crate::data::{Oracle, Scope, Survey};
pub use crate::report::{Clues, Guess, GuessOptions, Rule, RuleStatus, formula_of};
use crate::trial::{Accepted, FEWEST_POSITIONS, Trial};

/// The simplest rules for who wins and for the Grundy values, or clues for a person if none fits.
pub fn guess(game: &mut dyn Game, options: &GuessOptions, budget: &Budget) -> Result<Guess> {
    let mut oracle = Oracle::new(game, options, budget);
    // The game's memo would otherwise take all the memory, and leave none for the search.
    let kept_back = budget.reserve(fit::MOST_BYTES.min(budget.memory_left() / 2), "the search for a rule")?;
    let survey = match data::survey(&mut oracle, options.from, options.to)? {
        Ok(survey) => survey,
        Err(samples) => return clues::without_schema(&mut oracle, &samples),
    };
    let mut notes = oracle.notes();
    let proved = fit::proved::rules(&mut oracle, &survey, &mut notes)?;

    drop(kept_back);

    let mut found: Vec<(About, &Scope, Accepted)> = Vec::new();
    // The values go first, since a rule for them is also one for who wins.
    for about in [About::Grundy, About::SecondWins] {
        let _progress = budget.progress("rules", 0);
        for scope in survey.scopes() {
            let Some(mut trial) = Trial::new(&mut oracle, &survey, scope, about) else { continue };
            if let Some((_, rule)) = proved.iter().find(|(subject, _)| *subject == about) {
                trial.accept_proved(rule);
            } else {
                let values = found.iter().find(|(_, within, _)| *within == scope).map(|(.., values)| values);
                fit::search(&mut trial, values)?;
            }
            match trial.verdict() {
                Ok(accepted) => {
                    found.insert(0, (about, scope, accepted));
                    break;
                }
                // What failed far out fails in a narrower scope too.
                Err(Some(near_miss)) if survey.profile.is_none() => {
                    notes.push(near_miss.into());
                    break;
                }
                Err(_) => {}
            }
        }
    }
    let rules: Vec<Rule> =
        found.iter().map(|(about, scope, accepted)| rule(&survey, *about, scope, accepted)).collect();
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

fn rule(survey: &Survey, about: About, scope: &Scope, accepted: &Accepted) -> Rule {
    let Accepted { rule, proved, checked, unseen, hunted, .. } = accepted;
    let formula = survey.formula(rule, about);
    let mut evidence = format!("{} ({})", counted(checked, "position"), survey.extent(scope));
    if *proved {
        evidence = format!("for every heap, by a periodicity theorem; it also agrees with {evidence}");
    } else {
        evidence += &format!("; the fit never saw the largest {unseen}");
    }
    if hunted.solved > 0 {
        evidence += &format!("; it holds on {} more, solved afterwards", hunted.solved);
    }
    if let Some(largest) = &hunted.largest {
        evidence += &format!("; it agrees with the moves of {} more, up to {largest}", hunted.count);
    }
    Rule {
        about,
        status: if *proved { RuleStatus::Proved } else { RuleStatus::Fits },
        checked: *checked as u64,
        text: survey.sentence(&formula, scope),
        evidence,
        python: source(&formula, Language::Python),
        cpp: source(&formula, Language::Cpp),
        formula,
    }
}
