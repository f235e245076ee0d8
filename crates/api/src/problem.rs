//! An error as JSON.

use grundy_engine::{Error, ErrorKind, Place, Wording};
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
    /// Further mistakes in the same text.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    others: Option<Vec<Problem>>,
}

impl Problem {
    pub fn new(kind: ProblemKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), place: None, notes: Vec::new(), hint: None, others: None }
    }

    pub fn of(error: Error, wording: Wording) -> Self {
        let error = error.reworded(wording);
        let kind = if error.kind() == ErrorKind::Invalid { ProblemKind::Invalid } else { ProblemKind::Limit };
        let (place, notes) = (error.place().cloned(), error.notes().to_vec());
        let others: Vec<_> = error.others().iter().map(|other| Self::of(other.clone(), wording)).collect();
        let others = (!others.is_empty()).then_some(others);
        Self { place, notes, others, hint: error.hint().map(str::to_owned), ..Self::new(kind, error.message()) }
    }
}
