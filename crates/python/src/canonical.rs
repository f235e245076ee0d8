//! A value in canonical form, which the package wraps as `Value`.

use std::cmp::Ordering;

use grundy_engine::{Plot, Value};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::engine::{Budget, json};
use crate::failure::released;

#[pyclass(frozen, eq, hash, module = "grundy._native")]
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Form(pub Value);

#[pymethods]
impl Form {
    #[new]
    fn new(py: Python<'_>, expression: &str, budget: &Budget) -> PyResult<Self> {
        released(py, || Value::calc(expression, &budget.0).map(Self))
    }

    fn plus(&self, py: Python<'_>, other: &Self, budget: &Budget) -> PyResult<Self> {
        released(py, || self.0.plus(&other.0, &budget.0).map(Self))
    }

    fn times(&self, py: Python<'_>, count: i64, budget: &Budget) -> PyResult<Self> {
        released(py, || self.0.times(count, &budget.0).map(Self))
    }

    /// The sign of the difference, or `None` if the two are confused.
    fn compare(&self, py: Python<'_>, other: &Self, budget: &Budget) -> PyResult<Option<i8>> {
        released(py, || Ok(self.0.compare(&other.0, &budget.0)?.map(|order: Ordering| order as i8)))
    }

    fn options(&self, py: Python<'_>, budget: &Budget) -> PyResult<[Vec<Self>; 2]> {
        released(py, || Ok(self.0.options(&budget.0)?.map(|side| side.into_iter().map(Self).collect())))
    }

    fn outcome(&self) -> String {
        self.0.outcome().letter().to_string()
    }

    fn stops(&self) -> [String; 2] {
        self.0.stops().map(|stop| stop.to_string())
    }

    fn text(&self, most: usize) -> String {
        self.0.text(most)
    }

    /// As JSON.
    fn thermograph(&self, py: Python<'_>, budget: &Budget) -> PyResult<String> {
        released(py, || json(&self.0.thermograph(&budget.0)?))
    }

    fn picture<'py>(&self, py: Python<'py>, png: bool, budget: &Budget) -> PyResult<Bound<'py, PyBytes>> {
        let picture = released(py, || {
            let plot = Plot::of_thermograph(&self.0.thermograph(&budget.0)?, &self.0.text(200));
            Ok(if png { plot.png() } else { plot.svg().into_bytes() })
        })?;
        Ok(PyBytes::new(py, &picture))
    }
}
