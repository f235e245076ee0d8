//! An error before it is tied to the text of the rule file.

use grundy_model::{Error, Source};

use crate::form::Span;

#[derive(Debug)]
pub(crate) struct Problem {
    error: Error,
    span: Span,
    others: Vec<Problem>,
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Problem {
        Error::invalid(message).into()
    }

    pub fn at(self, span: Span) -> Problem {
        Problem { span, ..self }
    }

    pub fn hint(self, hint: impl Into<String>) -> Problem {
        Problem { error: self.error.with_hint(hint), ..self }
    }

    pub fn message(&self) -> &str {
        self.error.message()
    }

    pub fn and(mut self, other: Problem) -> Problem {
        self.others.push(other);
        self
    }

    pub fn into_error(self, source: &Source) -> Error {
        let error = self.others.into_iter().fold(self.error, |error, other| error.and(other.into_error(source)));
        if self.span.is_empty() {
            return error;
        }
        error.at(source.place(self.span.start as usize..self.span.end as usize))
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Problem {
        Problem { error, span: Span::default(), others: Vec::new() }
    }
}
