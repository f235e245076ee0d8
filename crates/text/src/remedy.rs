//! What a user can do about an error or a note, where the words depend on how they asked.
//!
//! A limit is raised by a flag, a keyword argument or a restart of the server. The library knows none of these, so it
//! gives a [`Remedy`] with neutral words, and each front end has a [`Wording`].

use std::fmt;

/// Something to ask differently. `Display` says it without naming any flag or argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    MoreMemory,
    MoreTime,
    /// A time limit makes a heap game seek a period for that long.
    TimeToSeekPeriod,
    /// A guess solved nothing: more time for solving, more memory, or smaller positions.
    CheaperSolving,
    /// A guess did not reach the end of its range.
    LongerSolving,
    /// A guess does not know what a position looks like.
    RangeOrSample,
    /// A guess ignores the constants that samples bring.
    OwnConstants,
    /// A guess needs values for the constants that cases bring.
    SetConstants,
    RangeOfNumbers,
    OneHeapAPart,
    ListOfHeaps,
    RowsAsStrings {
        /// A position of the game.
        example: &'static str,
    },
    /// The rule file reads no judge's input.
    PositionOrReader,
    ScoringOrMisere,
    IgnoreCase,
    AnyBestMove,
    /// An export can use a rule that only fits.
    ExportRule,
    ExportSearch,
    /// An export's check ended at an input on which the program was slow.
    LongerTimeout,
    /// A position that is no literal may have been meant as a string.
    QuoteString,
}

/// A front end's words for a remedy, or `None` where the neutral ones will do.
pub type Wording = fn(Remedy) -> Option<String>;

impl fmt::Display for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::MoreMemory => "allow more memory",
            Self::MoreTime => "allow more time",
            Self::TimeToSeekPeriod => "set a time limit to seek a period for that long",
            Self::CheaperSolving => "give a range of smaller positions",
            Self::LongerSolving => "A shorter range is solved whole.",
            Self::RangeOrSample => "give a range, or a rule file that defines `sample(size)`",
            Self::SetConstants => "set those of one case, as settings of the game",
            Self::OwnConstants => "The guess uses the file's, or those that were set.",
            Self::RangeOfNumbers => "end the range at a number, such as 100",
            Self::OneHeapAPart => "give each heap as a part of its own",
            Self::ListOfHeaps => "give all the heaps as a list, as in [3,5,6]",
            Self::RowsAsStrings { example } => return write!(f, "write the rows as strings, as in {example}"),
            Self::PositionOrReader => "give a position, or define `read(words)` for a judge's input",
            Self::ScoringOrMisere => "drop `SCORING`, or play without misère",
            Self::IgnoreCase => "if the judge allows that, ignore case",
            Self::AnyBestMove => "if the judge allows that, accept any best move",
            Self::ExportRule => "export with the method `rule`",
            Self::ExportSearch => "export with the method `search`",
            Self::LongerTimeout => "A longer timeout lets it go on.",
            Self::QuoteString => "if you mean a string, put it in quotes, as in \"007\"",
        })
    }
}

impl Remedy {
    pub(crate) fn worded(self, wording: Wording) -> String {
        wording(self).unwrap_or_else(|| self.to_string())
    }
}

/// A remark on a result, which may end in a remedy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    fact: String,
    remedy: Option<Remedy>,
}

impl Note {
    pub fn with_remedy(fact: impl Into<String>, remedy: Remedy) -> Self {
        Self { fact: fact.into(), remedy: Some(remedy) }
    }

    pub fn all_worded(notes: &[Self], wording: Wording) -> Vec<String> {
        let worded = |Self { fact, remedy }: &Self| match remedy {
            Some(remedy) => format!("{fact} {}", remedy.worded(wording)),
            None => fact.clone(),
        };
        notes.iter().map(worded).collect()
    }
}

impl From<String> for Note {
    fn from(fact: String) -> Self {
        Self { fact, remedy: None }
    }
}
