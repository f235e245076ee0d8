//! `grundy._native`: the engine's calls, with the interpreter's lock released.
//!
//! Everything that is not hot, such as checking arguments, Ctrl-C and pickling, is in `python/grundy`.

mod canonical;
mod columns;
mod engine;
mod failure;
mod remedies;
mod values;

/// The compiled half of the package. Private: use `grundy` itself.
#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;
    use std::io::Write;

    use pyo3::exceptions::PyOSError;
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::canonical::Form;
    #[pymodule_export]
    use crate::columns::plot;
    #[pymodule_export]
    use crate::engine::{Budget, Engine};
    use crate::failure::released;
    #[pymodule_export]
    use crate::failure::underline;
    #[pymodule_export]
    use crate::values::frozen;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command line, and returns its exit code.
    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| {
            let code = grundy::run(arguments);
            // Python's exit does not flush Rust's buffer.
            let _ = std::io::stdout().flush();
            code
        })
    }

    /// The names of the built-in games.
    #[pyfunction]
    fn games() -> Vec<&'static str> {
        grundy_engine::games().map(|game| game.name).collect()
    }

    /// Raises the `OSError` that `open` would.
    #[pyfunction]
    fn write_whole(py: Python<'_>, path: OsString, contents: &[u8]) -> PyResult<()> {
        py.detach(|| grundy_api::files::write_whole(path.as_ref(), contents)).map_err(|cause| {
            match cause.raw_os_error() {
                Some(number) if cfg!(unix) => PyOSError::new_err((number, cause.to_string(), path)),
                _ => cause.into(),
            }
        })
    }

    /// The text of a rule file, or `None` if there is no such file.
    #[pyfunction]
    fn read_rules(py: Python<'_>, path: &str) -> PyResult<Option<String>> {
        released(py, || Ok(grundy_api::read_rule_file(path)?.map(|rules| rules.text().to_owned())))
    }
}
