//! Python values to and from positions.

use grundy_engine::{Error, Folder, Items, MAX_NESTING, Position, Settings, View, deeper};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFrozenSet, PyInt, PyList, PyRange, PySet, PyString, PyTuple};
use pyo3::{IntoPyObjectExt, intern};

use crate::failure::exception;

/// A few shared tuples can stand for a value of any size, so the copy is counted as it is made.
const MAX_BYTES: usize = 256 << 20;

/// Copies Python values, within one allowance of memory.
pub(crate) struct Reader {
    bytes_left: usize,
    allows_dicts: bool,
    folder: Folder,
}

impl Reader {
    pub(crate) fn new() -> Self {
        Self { bytes_left: MAX_BYTES, allows_dicts: false, folder: Folder::default() }
    }

    /// The items of a collection, each as a position of its own.
    pub(crate) fn parts(&mut self, parts: &Bound<'_, PyAny>) -> PyResult<Vec<Position>> {
        self.items(parts, 0)
    }

    /// From pairs of a name and a value.
    pub(crate) fn settings(&mut self, pairs: Vec<(String, Bound<'_, PyAny>)>) -> PyResult<Settings> {
        pairs.into_iter().map(|(name, value)| Ok((name, self.position(&value, 0)?))).collect()
    }

    fn items(&mut self, collection: &Bound<'_, PyAny>, depth: usize) -> PyResult<Vec<Position>> {
        collection.try_iter()?.map(|item| self.position(&item?, depth)).collect()
    }

    fn spend(&mut self, py: Python<'_>, bytes: usize) -> PyResult<()> {
        let too_large = || Error::limit(format!("a position may take at most {} MiB", MAX_BYTES >> 20));
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or_else(|| exception(py, &too_large()))?;
        Ok(())
    }

    fn position(&mut self, value: &Bound<'_, PyAny>, depth: usize) -> PyResult<Position> {
        deeper(|| self.unfolded(value, depth)).map(|position| self.folder.fold(position, depth))
    }

    fn unfolded(&mut self, value: &Bound<'_, PyAny>, depth: usize) -> PyResult<Position> {
        let py = value.py();
        let refuse = |message: &str| exception(py, &Error::invalid(message));
        self.spend(py, size_of::<Position>())?;
        if depth > MAX_NESTING {
            Err(refuse(&format!("the position is nested more than {MAX_NESTING} deep, or holds itself")))
        } else if let Ok(truth) = value.cast::<PyBool>() {
            Ok(Position::Bool(truth.is_true()))
        } else if value.is_instance_of::<PyInt>() {
            value.extract().map(Position::wide).map_err(|_| refuse("the number does not fit in 128 bits"))
        } else if let Ok(text) = value.cast::<PyString>() {
            let text = text.to_str().map_err(|_| refuse("the string holds a lone surrogate"))?;
            self.spend(py, text.len())?;
            Ok(text.into())
        } else if value.is_none() {
            Ok(Position::None)
        } else if value.is_instance_of::<PyTuple>()
            || value.is_instance_of::<PyList>()
            || value.is_instance_of::<PyRange>()
        {
            self.items(value, depth + 1).map(Position::Tuple)
        } else if value.is_instance_of::<PyFrozenSet>() || value.is_instance_of::<PySet>() {
            self.items(value, depth + 1).map(Position::Set)
        } else {
            self.rare_position(value, depth)
        }
    }

    /// JSON's `{"set": [...]}`, a setting's dict, and NumPy's numbers and arrays.
    fn rare_position(&mut self, value: &Bound<'_, PyAny>, depth: usize) -> PyResult<Position> {
        let py = value.py();
        if let Ok(dict) = value.cast::<PyDict>()
            && dict.len() == 1
            && let Some(members) = dict.get_item("set")?
            && !members.is_instance_of::<PyInt>()
            && let Position::Tuple(members) | Position::Set(members) = deeper(|| self.unfolded(&members, depth + 1))?
        {
            let mut seen = std::collections::HashSet::new();
            let set = Position::Set(members.iter().filter(|&member| seen.insert(member)).cloned().collect());
            return Ok(self.folder.fold(set, depth + 1));
        }
        if let Some(dict) = value.cast::<PyDict>().ok().filter(|_| self.allows_dicts) {
            let (keys, values) = (self.items(&dict.keys(), depth + 1)?, self.items(&dict.values(), depth + 1)?);
            return Ok(Position::dict(keys.into_iter().zip(values)));
        }
        if value.hasattr(intern!(py, "__array_interface__"))? && value.hasattr(intern!(py, "ndim"))? {
            if value.getattr(intern!(py, "ndim"))?.is_truthy()? {
                return self.items(value, depth + 1).map(Position::Tuple);
            }
            // A masked entry, a date or a float would turn into something that it is not.
            let kind: char = value.getattr(intern!(py, "dtype"))?.getattr(intern!(py, "kind"))?.extract()?;
            if "biuUO".contains(kind) {
                return self.position(&value.call_method0(intern!(py, "item"))?, depth + 1);
            }
        }
        let error = Error::invalid(format!("a value of type {} is not a position", value.get_type().name()?))
            .with_hint("a position is an int, a bool, a string, None, or a tuple, list or set of positions");
        Err(exception(py, &error))
    }
}

/// A position as tuples and frozensets.
pub(crate) fn to_python<'py>(py: Python<'py>, position: &Position) -> PyResult<Bound<'py, PyAny>> {
    view_to_python(py, position.view())
}

fn view_to_python<'py>(py: Python<'py>, view: View<'_>) -> PyResult<Bound<'py, PyAny>> {
    let each = |items: Items<'_>| deeper(|| items.map(|item| view_to_python(py, item)).collect::<PyResult<Vec<_>>>());
    match view {
        View::None => Ok(py.None().into_bound(py)),
        View::Bool(truth) => truth.into_bound_py_any(py),
        View::Int(number) => {
            i64::try_from(number).map_or_else(|_| number.into_bound_py_any(py), |it| it.into_bound_py_any(py))
        }
        View::Text(text) => text.into_bound_py_any(py),
        View::Tuple(items) => Ok(PyTuple::new(py, each(items)?)?.into_any()),
        View::Set(items) => Ok(PyFrozenSet::new(py, each(items)?)?.into_any()),
    }
}

pub(crate) fn all_to_python<'py>(py: Python<'py>, positions: &[Position]) -> PyResult<Vec<Bound<'py, PyAny>>> {
    positions.iter().map(|position| to_python(py, position)).collect()
}

/// A checked copy of a position, or of a setting, that later changes to the value do not reach.
#[pyfunction]
#[pyo3(signature = (value, allows_dicts = false))]
pub(crate) fn frozen<'py>(value: &Bound<'py, PyAny>, allows_dicts: bool) -> PyResult<Bound<'py, PyAny>> {
    to_python(value.py(), &Reader { allows_dicts, ..Reader::new() }.position(value, 0)?)
}
