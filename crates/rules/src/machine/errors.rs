//! Raising errors. The machine holds the error while a [`Fault`] passes up, so that a result fits one register.

use grundy_budget::Metered;
use grundy_model::Error;

use super::{Machine, Outcome};
use crate::form::Span;
use crate::heap::{self, Fault, Value};
use crate::problem::Problem;

impl Machine {
    /// Blames the innermost line of the rule file that a fault passes.
    pub fn locate(&mut self, span: Span) {
        if self.error_span.is_empty() {
            self.error_span = span;
        }
    }

    #[cold]
    pub fn raise<T>(&mut self, error: Error) -> Outcome<T> {
        self.error = Some(error);
        Err(Fault)
    }

    #[cold]
    pub fn fail<T>(&mut self, message: impl Into<String>, hint: impl Into<String>) -> Outcome<T> {
        self.raise(Error::invalid(message).with_hint(hint))
    }

    /// A type error: `message` has `{}` where the value's type goes.
    #[cold]
    pub fn mistyped<T>(&mut self, value: Value, message: &str, hint: &str) -> Outcome<T> {
        self.fail(message.replace("{}", self.type_name(value)), hint)
    }

    pub(super) fn fail_with(&mut self, message: Value, hint: Value) -> Outcome {
        self.fail(message.string(), hint.string())
    }

    pub(super) fn assert_failed(&mut self, message: Value) -> Outcome {
        let detail = if message == Value::NONE { String::new() } else { format!(": {}", self.display(message)?) };
        self.raise(Error::invalid(format!("assertion failed{}", grundy_text::shorten(&detail, 1000))))
    }

    pub(super) fn raised(&mut self, exception: Value, arguments: Value) -> Outcome {
        let detail = match arguments.len() {
            0 => String::new(),
            1 => format!(": {}", self.display(arguments.item(0))?),
            _ => format!(": {}", self.display(arguments)?),
        };
        self.raise(Error::invalid(exception.string() + &grundy_text::shorten(&detail, 1000)))
    }

    /// Points an error that has no line yet at where a top-level name is bound.
    pub fn blame(&mut self, slot: u32) {
        self.locate(self.program.module.globals[slot as usize].span);
    }

    #[cold]
    pub fn take_error(&mut self) -> Error {
        self.nesting = 0;
        let error = self.error.take().or_else(|| self.budget.check().err());
        let error = error.or(heap::WAS_REFUSED.take().then(|| grundy_budget::refused(heap::WHAT)));
        let error = error.unwrap_or_else(|| self.budget.outgrown(heap::WHAT));
        Problem::from(error).at(std::mem::take(&mut self.error_span)).into_error(&self.program.source)
    }
}
