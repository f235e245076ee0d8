//! An error as JSON.

use grundy_engine::{Error, ErrorKind, Wording};
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum ProblemKind {
    Invalid,
    Limit,
    Forbidden,
    Busy,
    /// A bug in grundy.
    Fault,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Problem {
    pub kind: ProblemKind,
    message: String,
    place: Option<Place>,
    notes: Vec<String>,
    hint: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
struct Place {
    source: String,
    line: usize,
    column: usize,
    length: usize,
}

impl Problem {
    pub fn new(kind: ProblemKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), place: None, notes: Vec::new(), hint: None }
    }

    pub fn of(error: Error, wording: Wording) -> Self {
        let error = error.reworded(wording);
        let kind = if error.kind() == ErrorKind::Invalid { ProblemKind::Invalid } else { ProblemKind::Limit };
        let place = error.place().cloned();
        let place = place.map(|grundy_engine::Place { source, line, column, length, .. }| Place {
            source,
            line,
            column,
            length,
        });
        Self {
            place,
            notes: error.notes().to_vec(),
            hint: error.hint().map(str::to_owned),
            ..Self::new(kind, error.message())
        }
    }
}
