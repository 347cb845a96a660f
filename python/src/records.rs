//! The library's results as the dataclasses of `_results.py`.

use hashlife::record::{Record, Value};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyFrozenSet, PyTuple};

use crate::values::{Int, rect_to_python, result_type};

type Object<'py> = Bound<'py, PyAny>;

pub fn to_python<'py>(py: Python<'py>, record: &dyn Record) -> PyResult<Object<'py>> {
    let values = record.fields().into_iter().map(|(_, value)| value);
    result_type(py, record.type_name())?.call1(PyTuple::new(py, convert_all(py, values)?)?)
}

pub fn each_to_python<'py>(py: Python<'py>, records: &[impl Record]) -> PyResult<Vec<Object<'py>>> {
    records.iter().map(|record| to_python(py, record)).collect()
}

fn convert<'py>(py: Python<'py>, value: Value<'_>) -> PyResult<Object<'py>> {
    match value {
        Value::None | Value::LeftOut => Ok(py.None().into_bound(py)),
        Value::Bool(truth) => truth.into_bound_py_any(py),
        Value::Integer(number) => Int::from(number).into_bound_py_any(py),
        Value::Float(number) => number.into_bound_py_any(py),
        Value::Text(text) => text.into_bound_py_any(py),
        Value::Displacement(dx, dy) => (dx, dy).into_bound_py_any(py),
        Value::Rect(rect) => rect_to_python(py, rect),
        Value::Counts(counts) => Ok(counts.into_py_dict(py)?.into_any()),
        Value::List(items) => Ok(PyTuple::new(py, convert_all(py, items)?)?.into_any()),
        Value::Set(items) => Ok(PyFrozenSet::new(py, convert_all(py, items)?)?.into_any()),
        Value::Map(entries) => {
            let dict = PyDict::new(py);
            for (key, value) in entries {
                dict.set_item(convert(py, key)?, convert(py, value)?)?;
            }
            Ok(dict.into_any())
        }
        Value::Record(record) => to_python(py, record),
    }
}

fn convert_all<'py, 'a>(
    py: Python<'py>,
    values: impl IntoIterator<Item = Value<'a>>,
) -> PyResult<Vec<Object<'py>>> {
    values.into_iter().map(|value| convert(py, value)).collect()
}
