//! What a guess is asked, and what it finds.

use std::time::Duration;

use grundy_formula::{About, Conditions, Formula};
use grundy_model::{Basis, Budget, Claim, Player, Point, Position, Result, Source};
use grundy_text::{Note, Wording};
use serde::Serialize;
use ts_rs::TS;

/// Reads the Python of a rule, so that it can be proved.
pub type LoadClaim = fn(Source, &Budget) -> Result<Box<dyn Claim>>;

/// Where a guess looks, and for how long.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GuessOptions {
    /// The first number or pair that the rule is about. It is 0 by default if `to` is given.
    pub from: Option<Point>,
    /// The last. Without either end the guess chooses, and without this one it also tries far larger positions.
    pub to: Option<Point>,
    pub seed: u64,
    /// Who moves, where the sides have different moves.
    pub player: Player,
    /// How long to spend on solving positions: 2 seconds by default, or 4 with `to`. Fitting takes a few more.
    pub solve_time: Option<Duration>,
    /// How many steps of search to spend on solving positions, for the same guess on a slow machine as on a fast one.
    /// A step is about one move of a rule file.
    ///
    /// Steps do not count a loop that yields no move, or a built-in game's own methods. So `solve_time` still applies,
    /// and its default becomes 60 seconds.
    pub solve_steps: Option<u64>,
    /// If the rule is wanted for use, some positions that it will be used at.
    pub(crate) wanted_at: Option<Vec<Position>>,
}

impl Default for GuessOptions {
    fn default() -> Self {
        Self {
            from: None,
            to: None,
            seed: 1,
            player: Player::Zero,
            solve_time: None,
            solve_steps: None,
            wanted_at: None,
        }
    }
}

/// How sure a rule is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RuleStatus {
    /// It holds wherever its sentence says.
    Proved,
    /// It holds wherever it was tried.
    Fits,
}

/// A formula, in words and in code.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Rule {
    pub about: About,
    pub status: RuleStatus,
    /// How many solved positions it agrees with.
    pub checked: u64,
    pub text: String,
    /// How far it was checked, worded to follow "proved" or "fits".
    pub evidence: String,
    /// Source that defines a function of one position, named as [`About::name`] says. Exact up to 10^18.
    pub python: String,
    pub cpp: String,
    /// The largest number that the sentence speaks for, or `None` if it has no bound.
    pub up_to: Option<i64>,
    #[serde(skip)]
    pub(crate) formula: Formula,
    #[serde(skip)]
    pub(crate) conditions: Conditions,
    /// Whether a position that is not lost may be drawn.
    #[serde(skip)]
    pub(crate) has_draws: bool,
}

impl Rule {
    /// What an answer by this rule rests on.
    pub fn basis(&self) -> Basis {
        if self.status == RuleStatus::Proved { Basis::Proved } else { Basis::Fits }
    }

    /// How sure it is and why, worded to follow "the rule".
    pub fn standing(&self) -> String {
        format!("{} {}", if self.status == RuleStatus::Proved { "is proved" } else { "only fits" }, self.evidence)
    }
}

/// What a rule's sentence and code were written from. A method would be part of the engine's promised interface.
pub fn formula_of(rule: &Rule) -> &Formula {
    &rule.formula
}

/// What helps a person go on where no rule fits.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Clues {
    /// How many positions were solved.
    pub checked: u64,
    /// Which they were, in words.
    pub extent: String,
    /// The smallest positions that the player to move loses.
    pub losing: Vec<Position>,
    /// How many of the solved positions are lost.
    pub losing_count: u64,
    /// For numbers, the steps from each of `losing` to the next; for pairs, the second number minus the first.
    pub differences: Vec<i64>,
    /// The first Grundy values or scores, for a game on one number.
    pub values: Vec<i64>,
    /// Terms to paste into the search box of the OEIS, or nothing.
    pub oeis: String,
}

/// What a guess found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Guess {
    /// The simplest rule for who wins, then the simplest for the Grundy values; either may be missing.
    pub rules: Vec<Rule>,
    /// There exactly when `rules` is empty.
    pub clues: Option<Clues>,
    /// Sentences on what was skipped, or nearly fitted.
    pub notes: Vec<String>,
    #[serde(skip)]
    unworded_notes: Vec<Note>,
}

impl Guess {
    pub(crate) fn new(rules: Vec<Rule>, clues: Option<Clues>, unworded_notes: Vec<Note>) -> Self {
        Self { rules, clues, notes: Vec::new(), unworded_notes }.reworded(|_| None)
    }

    /// Puts the remedies in its notes in a front end's words.
    #[must_use]
    pub fn reworded(self, wording: Wording) -> Self {
        Self { notes: Note::all_worded(&self.unworded_notes, wording), ..self }
    }
}
