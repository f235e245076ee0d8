//! Finds the formula behind a game: solves small positions, fits rules to the smaller of them, and keeps the
//! simplest that holds on the larger and is proved, or survives a hunt for a counterexample.
//!
//! This crate is internal. Programs use `grundy-engine`, which re-exports the stable types.

mod as_list;
mod by_formula;
mod clues;
mod constants;
mod data;
mod fit;
mod hunt;
mod proof;
mod report;
mod shortcut;
mod tree_constant;
mod trial;

use grundy_budget::Metered;
pub use grundy_formula::About;
use grundy_formula::{Conditions, Field, LARGEST_INPUT, Language, TreeConstant, source};
use grundy_model::{Budget, Game, Result};
use grundy_text::{counted, joined, shorten};

pub use crate::by_formula::ByFormula;
use crate::constants::{OwnConstants, WithConstants};
use crate::data::{Oracle, Scope, Survey};
use crate::hunt::Suspect;
pub use crate::report::{Clues, Guess, GuessOptions, LoadClaim, Rule, RuleStatus, formula_of};
pub use crate::shortcut::{Shortcut, Want};
use crate::trial::{Accepted, Basis, FEWEST_POSITIONS, Trial};

/// The simplest rules for who wins and for the Grundy values or scores, or clues for a person if none fits.
pub fn guess(game: &mut dyn Game, options: &GuessOptions, load_claim: LoadClaim, budget: &Budget) -> Result<Guess> {
    let oracle = Oracle::new(game, options, load_claim, budget)?;
    let slice = oracle.slice(0.25)?;
    let game = &mut *oracle.game;
    let own = OwnConstants::of(game, options.seed, &slice)?;
    let attempt = |game: &mut dyn Game, constants, tree| match Oracle::new(game, options, load_claim, budget)
        .and_then(|it| guess_with(it, options, constants, tree))
    {
        Ok(guess) if !guess.rules.is_empty() => Ok(Some(guess)),
        _ => budget.check().map(|()| None),
    };
    let found = if options.from.or(options.to).is_some() {
        None
    } else if let Some(variables) = own.variables() {
        let names = variables.iter().map(|(name, _)| name.clone()).collect();
        attempt(&mut WithConstants { game, names }, variables, None)?
    } else if let Some(mut on_tree) = own.on_tree(game, &slice) {
        let constant = on_tree.constant.clone();
        attempt(&mut on_tree, Vec::new(), Some(constant))?
    } else {
        None
    };
    if let Some(guess) = found {
        return Ok(guess);
    }
    let slice = oracle.slice(0.25)?;
    own.require_playable(&mut *oracle.game, &slice)?;
    guess_with(oracle, options, Vec::new(), None)
}

/// The last numbers of the game's positions are `constants`, and its tree is `tree`.
fn guess_with(
    mut oracle: Oracle<'_>,
    options: &GuessOptions,
    constants: Vec<(String, i64)>,
    tree: Option<TreeConstant>,
) -> Result<Guess> {
    let budget = oracle.budget;
    // The game's memo would otherwise take all the memory, and leave none for the search.
    let kept_back = budget.reserve(fit::MOST_BYTES.min(budget.memory_left() / 2), "the search for a rule")?;
    let mut survey = match data::survey(&mut oracle, options.from, options.to)? {
        Ok(survey) if survey.schema.fields().len() > constants.len() => survey,
        Ok(_) => return Ok(Guess::new(Vec::new(), None, Vec::new())),
        Err(samples) => return clues::without_schema(&mut oracle, &samples),
    };
    if tree.is_some() && survey.schema.fields() != [Field::Tree] {
        return Ok(Guess::new(Vec::new(), None, Vec::new()));
    }
    (survey.schema.constants, survey.schema.tree_constant) = (constants, tree);
    let mut notes = oracle.notes();
    let periodic = fit::proved::rules(&mut oracle, &survey, &mut notes)?;

    drop(kept_back);

    let mut found: Vec<(About, &Scope, Accepted)> = Vec::new();
    // The values go first, since a rule for them is also one for who wins.
    for about in [About::Grundy, About::Score, About::SecondWins] {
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
    let mut rules: Vec<_> = found.iter().map(|(about, _, accepted)| rule(&oracle, &survey, *about, accepted)).collect();
    if options.wanted_at.is_some() && survey.schema.sequence() == Some(Field::Text) {
        for (rule, (about, _, Accepted { rule: expr, scope, .. })) in rules.iter_mut().zip(&found) {
            let suspect = Suspect { survey: &survey, scope, about: *about, rule: expr };
            if let Some(tried) = suspect.holds_for_any_character(&mut oracle)? {
                rule.conditions.sequences.iter_mut().for_each(|sequences| sequences.alphabet = None);
                rule.evidence += &format!("; it holds on {tried} strings of other characters too");
            }
        }
    }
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

fn rule(oracle: &Oracle<'_>, survey: &Survey, about: About, accepted: &Accepted) -> Rule {
    let Accepted { rule, basis, scope, checked, unseen, hunted, .. } = accepted;
    let (formula, schema) = (survey.formula(rule, about), &survey.schema);
    let largest = scope.high[..schema.number_count()].iter().copied().max().unwrap_or(0);
    let (conditions, up_to) = match basis {
        Basis::Fit(_) => hunted.reach.spoken(survey, scope),
        _ => (scope.describe(schema), largest),
    };
    let mover = oracle.game.convention().partizan.then(|| format!("player {} is to move", oracle.player.index()));
    let is_partial = *basis == Basis::Induction && oracle.has_refused();
    let conditions = [Some(conditions), mover, is_partial.then(|| "the rules raise no error".to_owned())];
    let conditions = joined(conditions.into_iter().flatten().filter(|words| !words.is_empty()), " and ");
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
        conditions: Conditions {
            bounds: scope.low.into_iter().zip(scope.high).take(schema.number_count()).collect(),
            ordered: scope.ordered.clone(),
            sequences: survey.sequences(scope),
            player: oracle.game.convention().partizan.then_some(oracle.player),
        },
        has_draws: survey.has_draws(),
    }
}
