//! Arguments and results that are not patterns.

use std::fmt::Display;
use std::time::Duration;

use hashlife::{BigInt, BigUint, Rect};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::error::{InvalidInputError, LimitError};

/// Anything with `__index__`, of any size.
///
/// PyO3's own conversion goes through `bytes` under the stable ABI, which a small one is spared.
#[derive(Clone)]
pub enum Int {
    Small(i64),
    Big(BigInt),
}

impl Int {
    pub fn big(self) -> BigInt {
        match self {
            Self::Small(value) => value.into(),
            Self::Big(value) => value,
        }
    }

    /// The value as an unsigned machine integer. `name` is that of the argument.
    pub fn count<T: TryFrom<BigInt>>(self, name: &str) -> PyResult<T> {
        let value = self.big();
        if value < BigInt::ZERO {
            return Err(invalid(format_args!("{name} cannot be negative")));
        }
        let bits = 8 * size_of::<T>();
        T::try_from(value)
            .map_err(|_| LimitError::new_err(format!("{name} must be below 2^{bits}")))
    }
}

impl FromPyObject<'_, '_> for Int {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        (object.extract().map(Self::Small)).or_else(|_: PyErr| object.extract().map(Self::Big))
    }
}

impl<'py> IntoPyObject<'py> for Int {
    type Target = pyo3::types::PyInt;
    type Output = Bound<'py, Self::Target>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match self {
            Self::Small(value) => Ok(value.into_pyobject(py)?),
            Self::Big(value) => value.into_pyobject(py),
        }
    }
}

impl From<BigInt> for Int {
    fn from(value: BigInt) -> Self {
        i64::try_from(&value).map_or(Self::Big(value), Self::Small)
    }
}

impl From<BigUint> for Int {
    fn from(value: BigUint) -> Self {
        BigInt::from(value).into()
    }
}

/// Any iterable of exactly `N` integers. `what` describes it, for the error.
pub fn integers<const N: usize>(object: &Bound<'_, PyAny>, what: &str) -> PyResult<[Int; N]> {
    let items = (object.try_iter())
        .map_err(|_| PyTypeError::new_err(format!("{what}, not {}", type_name(object))))?;
    let items = items.take(N + 1).map(|item| item?.extract());
    let items: Vec<Int> = items.collect::<PyResult<_>>()?;
    items.try_into().map_err(|_| invalid(what))
}

/// An (x, y).
pub fn cell(object: &Bound<'_, PyAny>) -> PyResult<[Int; 2]> {
    match object.cast::<PyTuple>() {
        Ok(pair) if pair.len() == 2 => Ok([
            pair.get_borrowed_item(0)?.extract()?,
            pair.get_borrowed_item(1)?.extract()?,
        ]),
        _ => integers(object, "a cell is a pair of integers"),
    }
}

/// An (x, y, width, height).
pub fn rect(object: &Bound<'_, PyAny>) -> PyResult<Rect> {
    let what = "a rectangle is four integers: x, y, width and height";
    let [x, y, width, height] = integers(object, what)?.map(Int::big);
    Ok(Rect::new(x, y, width, height))
}

pub fn rect_to_python<'py>(py: Python<'py>, rect: &Rect) -> PyResult<Bound<'py, PyAny>> {
    let sides = [rect.x(), rect.y(), rect.width(), rect.height()];
    let [x, y, width, height] = sides.map(|side| Int::from(side.clone()));
    result_type(py, "Rect")?.call1((x, y, width, height))
}

pub fn state(value: Int) -> PyResult<u8> {
    let value = value.big();
    u8::try_from(&value).map_err(|_| invalid(format_args!("a state is from 0 to 255, not {value}")))
}

/// An engine takes about this much whatever its limit. A lower one was probably meant in megabytes.
const LEAST_MEMORY_LIMIT: usize = 8 << 10;

pub fn memory_limit(bytes: Int) -> PyResult<usize> {
    match bytes.count("memory_limit")? {
        bytes @ ..LEAST_MEMORY_LIMIT => Err(invalid(format_args!(
            "memory_limit is in bytes, and no engine fits in {bytes}: give one such as 512 << 20, \
             or None for the default"
        ))),
        bytes => Ok(bytes),
    }
}

/// Whether a cell is alive: any true value but NaN, which stands for a missing one.
pub fn is_alive(state: &Bound<'_, PyAny>) -> PyResult<bool> {
    if state.ne(state)? {
        return Err(invalid("NaN is neither alive nor dead"));
    }
    state.is_truthy()
}

pub fn seconds(value: f64, name: &str) -> PyResult<Duration> {
    Duration::try_from_secs_f64(value)
        .map_err(|_| invalid(format_args!("{name} is a time in seconds, not {value}")))
}

pub fn invalid(message: impl Display) -> PyErr {
    InvalidInputError::new_err(message.to_string())
}

pub fn type_name(object: &Bound<'_, PyAny>) -> String {
    let name = object.get_type().name();
    name.map_or_else(|_| "that".into(), |name| name.to_string())
}

pub fn result_type<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("hashlife._results")?.getattr(name)
}

pub fn support<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("hashlife._support")?.getattr(name)
}
