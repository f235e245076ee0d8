//! What an export is asked, and what it gives.

use std::time::Duration;

use grundy_formula::Language;
use grundy_model::{Basis, Player, Source};
use grundy_text::{Note, Wording};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::trial::Trial;

/// A method that a program is made to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ExportMethod {
    /// A rule that is proved.
    Proved,
    /// The search, however long it takes.
    Search,
    /// The surest rule, even if it only fits.
    Rule,
}

/// Which program to write.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExportOptions {
    pub language: Language,
    /// By default a proved rule; else the search, if it is quick enough; else a rule that fits.
    pub method: Option<ExportMethod>,
    /// Who moves first, where the sides have different moves and a case does not say.
    pub player: Player,
    /// A judge's input. The method must be quick enough for it too, and the program is timed on it.
    pub input: Option<Source>,
    /// On how many made-up inputs to check the program; 200 by default. With 0 it is not even built.
    pub checks: u64,
    /// How long the program may take on one of them; 3 s by default. A slower run is not wrong, but ends the check.
    pub timeout: Duration,
}

impl ExportOptions {
    pub fn new(language: Language) -> Self {
        Self { language, method: None, player: Player::Zero, input: None, checks: 200, timeout: Duration::from_secs(3) }
    }
}

/// A program for a game's judge.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct Export {
    pub source: String,
    /// What its answers rest on.
    pub basis: Basis,
    /// On how many inputs it agreed with the solver.
    #[ts(type = "number")]
    pub checked: u64,
    /// Its time on the input that was given, if it finished.
    pub seconds: Option<f64>,
    /// Sentences on what could not be done, or may go wrong.
    pub notes: Vec<String>,
    #[serde(skip)]
    unworded_notes: Vec<Note>,
}

impl Export {
    pub(crate) fn new(source: String, basis: Basis, trial: Trial, notes: Vec<Note>) -> Self {
        let (Trial { checked, seconds, .. }, unworded_notes) = (&trial, [notes, trial.notes.clone()].concat());
        Self { source, basis, checked: *checked, seconds: *seconds, notes: Vec::new(), unworded_notes }
            .reworded(|_| None)
    }

    /// Puts the remedies in its notes in a front end's words.
    #[must_use]
    pub fn reworded(self, wording: Wording) -> Self {
        Self { notes: Note::all_worded(&self.unworded_notes, wording), ..self }
    }
}
