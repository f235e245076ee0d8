//! A table's arrays, as NumPy takes them.

use grundy_engine::Span;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use crate::engine::{End, point};
use crate::failure::released;

#[pyclass(frozen, module = "grundy._native")]
pub(crate) struct Columns(pub grundy_api::Columns);

#[pymethods]
impl Columns {
    /// NumPy keeps this object alive as the base of its array, which is read-only.
    #[getter]
    fn __array_interface__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let interface = PyDict::new(py);
        interface.set_item("version", 3)?;
        interface.set_item("shape", (self.0.values.len(),))?;
        interface.set_item("typestr", if cfg!(target_endian = "little") { "<i8" } else { ">i8" })?;
        interface.set_item("data", (self.0.values.as_ptr().expose_provenance(), true))?;
        Ok(interface)
    }

    fn kinds<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.0.kinds)
    }
}

/// Draws a table from its arrays, which may have come out of a pickle, as PNG or SVG.
#[pyfunction]
pub(crate) fn plot<'py>(
    py: Python<'py>,
    title: &str,
    ends: (End, End),
    values: &[u8],
    kinds: &[u8],
    png: bool,
) -> PyResult<Bound<'py, PyBytes>> {
    let picture = released(py, || {
        let plot = grundy_api::Columns::plot(title, &Span::new(Some(point(ends.0)), point(ends.1))?, values, kinds);
        Ok(if png { plot.png() } else { plot.svg().into_bytes() })
    })?;
    Ok(PyBytes::new(py, &picture))
}
