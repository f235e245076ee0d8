//! What a check found, as data. Its JSON form is the command line's.

use std::collections::HashSet;

use grundy_model::Explanation;
use grundy_text::{Note, Wording};
use serde::{Serialize, Serializer};

/// How a command did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// It gave the right answers to every input tried, which proves nothing about others.
    Agrees,
    /// It gave other words, or far too many.
    Wrong,
    /// It ended by a signal, or with an exit code other than 0.
    Crash,
    Timeout,
}

impl Verdict {
    /// `agrees`, `wrong`, `crash` or `timeout`, as in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Agrees => "agrees",
            Self::Wrong => "wrong",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
        }
    }
}

/// The result of a check.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CheckReport {
    pub verdict: Verdict,
    /// How many inputs were tried, the first failing one included.
    pub cases: u64,
    /// With the same options, it repeats the run.
    pub seed: u64,
    #[serde(flatten)]
    pub coverage: Coverage,
    /// There unless the command agrees.
    #[serde(flatten)]
    pub counterexample: Option<Counterexample>,
}

impl CheckReport {
    /// Puts the remedies in its notes in a front end's words.
    #[must_use]
    pub fn reworded(mut self, wording: Wording) -> Self {
        if let Some(found) = &mut self.counterexample {
            found.notes = Note::all_worded(&found.unworded_notes, wording);
        }
        self
    }
}

/// What a run of inputs held.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Coverage {
    /// How many of the inputs differ.
    pub distinct: u64,
    pub smallest_size: u64,
    pub largest_size: u64,
    /// The judge's largest size, where the game knows it.
    pub judge_size: Option<u64>,
    /// The positions in the inputs that the player to move wins.
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
    /// Starts left out as too costly to solve.
    pub skipped: u64,
    /// Those of them that a clock stopped. If there are any, the seed may give other inputs another time.
    pub skipped_by_clock: u64,
}

/// A valid input on which the command fails. Its texts may hold control characters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Counterexample {
    pub input: String,
    pub expected: String,
    /// The start of the command's answer. A byte that is not UTF-8 is written as `\xff`.
    pub got: String,
    /// The start and the end of the command's standard error.
    pub stderr: String,
    /// What went wrong, in a line.
    pub reason: String,
    /// How many cases the input holds.
    pub positions: usize,
    /// Which of them `explanation` is about, counting from 0.
    pub explained_case: usize,
    /// Why the expected answer is right, unless that is too costly to tell.
    #[serde(serialize_with = "as_text")]
    pub explanation: Option<Explanation>,
    /// Signs that the fault may lie elsewhere than it seems.
    pub notes: Vec<String>,
    #[serde(skip)]
    pub(crate) unworded_notes: Vec<Note>,
    pub shrinking: Shrinking,
}

/// How the first failing input became the one reported.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Shrinking {
    /// The length of the first failing input.
    pub from_bytes: usize,
    /// False if the time ran out while there were simpler inputs to try.
    pub finished: bool,
}

fn as_text<S: Serializer>(explanation: &Option<Explanation>, serializer: S) -> Result<S::Ok, S::Error> {
    explanation.as_ref().map(ToString::to_string).serialize(serializer)
}

/// What [`Coverage`] needs to know of one input.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub fingerprint: u64,
    pub size: u64,
    /// Wins, losses and draws.
    pub outcomes: [u8; 3],
    /// The starts skipped up to this input: all, and by the clock.
    pub skipped: [u64; 2],
}

impl Coverage {
    pub(crate) fn of(entries: &[Entry], judge_size: Option<u64>) -> Self {
        let sizes = entries.iter().map(|entry| entry.size);
        let [wins, losses, draws] =
            [0, 1, 2].map(|outcome| entries.iter().map(|entry| u64::from(entry.outcomes[outcome])).sum());
        let [skipped, skipped_by_clock] = entries.last().map_or([0; 2], |entry| entry.skipped);
        Self {
            distinct: entries.iter().map(|entry| entry.fingerprint).collect::<HashSet<_>>().len() as u64,
            smallest_size: sizes.clone().min().unwrap_or(0),
            largest_size: sizes.max().unwrap_or(0),
            judge_size,
            wins,
            losses,
            draws,
            skipped,
            skipped_by_clock,
        }
    }
}
