//! The memory of NumPy arrays, which the stable ABI of Python 3.10 has no buffer protocol for.
#![allow(unsafe_code)]

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;

/// The items of an array, which it keeps alive.
///
/// As with NumPy's own functions, no other thread may use an array while a call writes to it.
pub struct Items<T> {
    _array: Py<PyAny>,
    address: usize,
    count: usize,
    is_writeable: bool,
    _type: std::marker::PhantomData<T>,
}

/// A type whose every value is a valid item of an array of this `DTYPE`, and the reverse.
pub trait Item {
    const DTYPE: &str;
}

impl Item for u8 {
    const DTYPE: &str = "uint8";
}

impl Item for u64 {
    const DTYPE: &str = "int64";
}

impl<T: Item> Items<T> {
    /// The array must be a plain one of the type, in C order.
    pub fn of(array: &Bound<'_, PyAny>) -> PyResult<Self> {
        let py = array.py();
        let plain = py
            .import(intern!(py, "numpy"))?
            .getattr(intern!(py, "ndarray"))?;
        let is_usable = array.is_exact_instance(&plain) && {
            let flags = array.getattr(intern!(py, "flags"))?;
            array.getattr(intern!(py, "dtype"))?.eq(T::DTYPE)?
                && flags.getattr(intern!(py, "c_contiguous"))?.is_truthy()?
                && flags.getattr(intern!(py, "aligned"))?.is_truthy()?
        };
        if !is_usable {
            let message = format!("expected a contiguous array of {}", T::DTYPE);
            return Err(PyTypeError::new_err(message));
        }
        let interface = array.getattr(intern!(py, "__array_interface__"))?;
        let (address, is_read_only): (usize, bool) = interface.get_item("data")?.extract()?;
        Ok(Self {
            _array: array.clone().unbind(),
            address,
            count: array.getattr(intern!(py, "size"))?.extract()?,
            is_writeable: !is_read_only,
            _type: std::marker::PhantomData,
        })
    }

    /// As [`of`](Self::of), for an array that is to be written and shares no memory with `source`.
    pub fn for_writing(array: &Bound<'_, PyAny>, source: Option<&Items<u8>>) -> PyResult<Self> {
        let items = Self::of(array)?;
        let end = items.address + items.count * size_of::<T>();
        let overlaps =
            |it: &Items<u8>| it.address.max(items.address) < end.min(it.address + it.count);
        match items.is_writeable && !source.is_some_and(overlaps) {
            true => Ok(items),
            false => Err(PyTypeError::new_err(
                "expected a writeable array of its own",
            )),
        }
    }

    fn start(&self) -> *mut T {
        match self.count {
            0 => std::ptr::dangling_mut(),
            _ => std::ptr::with_exposed_provenance_mut(self.address),
        }
    }

    pub fn get(&self) -> &[T] {
        // SAFETY: NumPy vouches for so many aligned items there, for as long as the array lives. It
        // refuses to resize an array to which there is another reference.
        unsafe { std::slice::from_raw_parts(self.start(), self.count) }
    }

    pub fn get_mut(&mut self) -> &mut [T] {
        assert!(self.is_writeable);
        // SAFETY: as in `get`, and `for_writing` has made sure that the call reads none of them.
        unsafe { std::slice::from_raw_parts_mut(self.start(), self.count) }
    }
}
