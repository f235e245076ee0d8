//! The one error type: a cause, the place in the user's text, and what to do about it.

use std::fmt;

use serde::Serialize;
use ts_rs::TS;
use unicode_width::UnicodeWidthStr;

use crate::{Remedy, Wording, escape_controls, escape_lines};

/// The result of anything that can meet bad input or a limit.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why the work stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Bad usage, input or rule file.
    Invalid,
    /// A limit of size, memory or time was reached.
    Limit,
    /// The caller cancelled the work.
    Cancelled,
}

/// A stretch of one line of the user's text. Lines and columns count characters from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Place {
    /// The file's name, or another name for the text.
    pub source: String,
    pub line: usize,
    pub column: usize,
    /// How many characters are at fault; at least 1.
    pub length: usize,
    /// The nearby text before, in and after the stretch.
    #[serde(skip)]
    pub(crate) excerpt: [String; 3],
}

/// An error. `Display` gives the whole message, with the place underlined.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    place: Option<Place>,
    notes: Vec<String>,
    hint: Option<String>,
    remedy: Option<Remedy>,
    others: Vec<Error>,
}

impl Error {
    fn new(kind: ErrorKind, message: String) -> Self {
        Self(Box::new(Details {
            kind,
            message,
            place: None,
            notes: Vec::new(),
            hint: None,
            remedy: None,
            others: Vec::new(),
        }))
    }

    /// Bad usage, input or rule file.
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message.into())
    }

    /// A limit of size, memory or time.
    pub fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message.into())
    }

    /// The caller asked to stop.
    pub fn cancelled() -> Self {
        Self::new(ErrorKind::Cancelled, "cancelled".to_owned())
    }

    /// Says where in the user's text the cause lies.
    #[must_use]
    pub fn at(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    /// Adds a circumstance, such as the position being expanded.
    #[must_use]
    pub fn with_note(mut self, note: impl Into<String>) -> Self {
        self.0.notes.push(note.into());
        self
    }

    /// Adds another mistake in the same text.
    #[must_use]
    pub fn and(mut self, other: Error) -> Self {
        self.0.others.push(other);
        self
    }

    /// Says what to do instead.
    #[must_use]
    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        (self.0.hint, self.0.remedy) = (Some(hint.into()), None);
        self
    }

    /// Says what to ask differently. The hint becomes the remedy's neutral words.
    #[must_use]
    pub fn with_remedy(mut self, remedy: Remedy) -> Self {
        (self.0.hint, self.0.remedy) = (Some(remedy.to_string()), Some(remedy));
        self
    }

    /// Puts the remedy, if there is one, in a front end's words.
    #[must_use]
    pub fn reworded(mut self, wording: Wording) -> Self {
        self.0.hint = self.0.remedy.map(|remedy| remedy.worded(wording)).or(self.0.hint);
        self
    }

    /// The hint as data, where its words depend on how the question was asked.
    pub fn remedy(&self) -> Option<Remedy> {
        self.0.remedy
    }

    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause alone, without place, notes or hint.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    pub fn notes(&self) -> &[String] {
        &self.0.notes
    }

    /// Further mistakes that were found at the same time.
    pub fn others(&self) -> &[Error] {
        &self.0.others
    }

    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [before, fault, after] = self.excerpt.each_ref().map(|text| escape_controls(&text.replace('\t', "    ")));
        let Self { line, column, .. } = self;
        let margin = " ".repeat(line.to_string().len());
        writeln!(f, " {margin}--> {}, line {line}, column {column}", escape_controls(&self.source))?;
        writeln!(f, " {line} | {}", format!("{before}{fault}{after}").trim_end())?;
        write!(f, " {margin} | {}{}", " ".repeat(before.width()), "^".repeat(fault.width().max(1)))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&escape_lines(self.message()))?;
        if let Some(place) = self.place() {
            write!(f, "\n{place}")?;
        }
        for note in self.notes() {
            write!(f, "\nnote: {}", escape_lines(note))?;
        }
        if let Some(hint) = self.hint() {
            write!(f, "\nhint: {}", escape_lines(hint))?;
        }
        self.others().iter().try_for_each(|other| write!(f, "\n\nerror: {other}"))
    }
}

impl std::error::Error for Error {}
