//! Errors and panics as Python exceptions.

use std::panic::{AssertUnwindSafe, catch_unwind};

use grundy_engine::{Error, ErrorKind, Place, Result, Source};
use pyo3::prelude::*;

const ERRORS: &str = "grundy._errors";

pub(crate) fn exception(py: Python<'_>, error: &Error) -> PyErr {
    let error = error.clone().reworded(crate::remedies::in_keywords);
    let class = match error.kind() {
        ErrorKind::Limit => "LimitError",
        ErrorKind::Cancelled => match py.check_signals() {
            Ok(()) => "Cancelled",
            Err(interrupt) => return interrupt,
        },
        _ => "InputError",
    };
    let place = error.place().map(fields);
    let details = (class, error.to_string(), error.message(), place, error.notes(), error.hint());
    raised(py.import(ERRORS).and_then(|errors| errors.call_method1("from_engine", details)))
}

/// The fields of the package's `Place`.
type PlaceFields = (String, usize, usize, usize, String);

fn fields(place: &Place) -> PlaceFields {
    (place.source.clone(), place.line, place.column, place.length, place.to_string())
}

/// The place of a range of bytes in one line of a text.
#[pyfunction]
pub(crate) fn underline(name: &str, line: usize, text: &str, start: usize, end: usize) -> PlaceFields {
    let mut place = Source::new(name, text).place(start..end);
    place.line = line;
    fields(&place)
}

fn raised(made: PyResult<Bound<'_, PyAny>>) -> PyErr {
    made.map_or_else(|failure| failure, PyErr::from_value)
}

/// Does `work` without the interpreter's lock. A panic becomes an ordinary exception.
pub(crate) fn released<T: Send>(py: Python<'_>, work: impl FnOnce() -> Result<T> + Send) -> PyResult<T> {
    match py.detach(|| catch_unwind(AssertUnwindSafe(work))) {
        Ok(result) => result.map_err(|error| exception(py, &error)),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            let message = format!("grundy has a bug: {}", text.unwrap_or("it panicked"));
            Err(raised(py.import(ERRORS).and_then(|errors| errors.call_method1("InternalError", (message,)))))
        }
    }
}
