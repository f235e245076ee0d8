//! Writes a game as one C++ or Python program, which reads its judge's input and prints its judge's output.
//!
//! | module | job |
//! |---|---|
//! | `plan` | Chooses between a rule and the search, and which search |
//! | `script` | Puts the rule file and that method into one Python text |
//! | `cpp` | Translates that text |
//! | `trial` | Builds the program, and holds it to the solver |
//!
//! This crate is internal. Programs use `grundy-engine`. `docs/exporting.md` describes the behaviour.

mod cpp;
mod heading;
mod plan;
mod report;
mod script;
mod trial;

use grundy_check::require_timeout;
pub use grundy_formula::Language;
use grundy_guess::LoadClaim;
use grundy_model::{Basis, Blueprint, Budget, Error, Game, Result, Settings, Source};

use crate::heading::heading;
use crate::plan::Plan;
pub use crate::report::{Export, ExportMethod, ExportOptions};
use crate::script::Script;
use crate::trial::Trial;

/// What the comment at the top may take.
const HEADING_BYTES: usize = 2000;
/// Most judges allow 64 KB.
const ROOM_FOR_CODE: usize = 64_000 - HEADING_BYTES;

/// The program, once it has agreed with the solver wherever it could be tried.
pub fn export(
    game: &mut dyn Game,
    name: &str,
    options: &ExportOptions,
    load_claim: LoadClaim,
    budget: &Budget,
) -> Result<Export> {
    require_timeout(options.timeout)?;
    let exportable = game.as_exportable().ok_or_else(|| Error::invalid("this game cannot be exported"))?;
    let (code, method, basis, notes, trial) = match exportable.blueprint(options.player)? {
        Blueprint::Written { python, cpp, method } => {
            let code = if options.language == Language::Python {
                format!("from __future__ import annotations\n\n{python}")
            } else {
                cpp
            };
            let trial = Trial::of(game, &code, options, budget)?.passed()?;
            (code, vec![format!("Method: exact. {method}")], Basis::Exact, Vec::new(), trial)
        }
        Blueprint::Rules(source, settings) => {
            // The trees of a rule file are walked by recursion, to the depth that its checker allows.
            let (code, plan, trial) =
                stacker::grow(64 << 20, || of_rules(game, (&source, &settings), options, load_claim, budget))?;
            (code, plan.description(), plan.basis(), plan.notes, trial)
        }
    };
    let source = heading(name, &method, trial.checked, options.language) + &code;
    Ok(Export::new(source, basis, trial, notes))
}

fn of_rules(
    game: &mut dyn Game,
    (source, settings): (&Source, &Settings),
    options: &ExportOptions,
    load_claim: LoadClaim,
    budget: &Budget,
) -> Result<(String, Plan, Trial)> {
    let script = Script::new(source, settings, options.language)?;
    // What cannot be translated is refused before the long work.
    let searching = write(&script, &Plan::searching(game, script.traits()), options)?;
    let mut plan = Plan::choose(game, script.traits(), options, load_claim, budget)?;
    loop {
        let code = write(&script, &plan, options)?;
        if code.len() > ROOM_FOR_CODE {
            match options.method.is_none() && searching.len() <= ROOM_FOR_CODE && plan.drop_rule() {
                true => continue,
                false => return Err(too_long(code.len())),
            }
        }
        let trial = Trial::of(game, &code, options, budget)?;
        // The trial's inputs may show the first cycle.
        if trial.has_passed() || !plan.note_cycles(game) {
            return Ok((code, plan, trial.passed()?));
        }
    }
}

fn write(script: &Script<'_>, plan: &Plan, options: &ExportOptions) -> Result<String> {
    let rule = plan.shortcut.as_ref().map(|shortcut| shortcut.python()).unwrap_or_default();
    let program = script.program(&rule, &plan.features(options.language), options.player);
    match options.language {
        Language::Python => Ok(program.text.text().to_owned()),
        Language::Cpp => cpp::translate(&program, ROOM_FOR_CODE).map_err(|refusal| script.error(&program, refusal)),
    }
}

fn too_long(bytes: usize) -> Error {
    Error::invalid(format!(
        "the program would take {} KB, and judges commonly allow 64",
        (bytes + HEADING_BYTES).div_ceil(1000)
    ))
    .with_hint("work out a long table in place of writing it out, or use fewer library functions; Python is also shorter than C++")
}
