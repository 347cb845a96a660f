//! Cells in bulk: iterables, sets and NumPy arrays.

use hashlife::{BigInt, Control, Engine, ErrorKind, Loader, Pattern, Rect, Rule};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyByteArray, PyFrozenSet, PyList, PySet, PyTuple};

use crate::error::{LimitError, Raise, reserve};
use crate::values::{self, Int, support};
use crate::work::{self, breathe};

/// Up to this many cells are brief work.
const FEW_CELLS: usize = 10_000;

/// Cells copied out of Python, so that building from them needs no GIL.
#[derive(Default)]
pub struct CellList {
    small: Vec<(i64, i64)>,
    big: Vec<(BigInt, BigInt)>,
}

impl CellList {
    pub fn read(cells: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (py, mut list) = (cells.py(), Self::default());
        // Looking in vain for an attribute takes longer than reading a glider.
        let is_plain = cells.is_exact_instance_of::<PySet>()
            || cells.is_exact_instance_of::<PyFrozenSet>()
            || cells.is_exact_instance_of::<PyList>()
            || cells.is_exact_instance_of::<PyTuple>();
        if !is_plain && cells.hasattr(pyo3::intern!(py, "__array__"))? {
            let packed = support(py, "pack_coordinates")?.call1((cells,))?;
            if let Some(bytes) = packed.extract::<Option<PyBackedBytes>>()? {
                let (pairs, _) = bytes.as_chunks::<8>().0.as_chunks();
                reserve(&mut list.small, pairs.len())?;
                let unpack = |&[x, y]: &[_; 2]| (i64::from_ne_bytes(x), i64::from_ne_bytes(y));
                py.detach(|| list.small.extend(pairs.iter().map(unpack)));
                return Ok(list);
            }
            return Self::read_each(&support(py, "list_coordinates")?.call1((cells,))?);
        }
        Self::read_each(cells)
    }

    fn read_each(cells: &Bound<'_, PyAny>) -> PyResult<Self> {
        let mut list = Self::default();
        for (index, cell) in cells.try_iter()?.enumerate() {
            match values::cell(&cell?)? {
                [Int::Small(x), Int::Small(y)] => {
                    reserve(&mut list.small, 1)?;
                    list.small.push((x, y));
                }
                [x, y] => {
                    reserve(&mut list.big, 1)?;
                    list.big.push((x.big(), y.big()));
                }
            }
            breathe(cells.py(), index)?;
        }
        Ok(list)
    }

    /// The cells, if they are few and have 64 bits.
    pub fn if_few(&self) -> Option<&[(i64, i64)]> {
        (self.big.is_empty() && self.small.len() <= FEW_CELLS).then_some(&self.small)
    }

    pub fn build(self, py: Python<'_>, engine: Engine) -> PyResult<Pattern> {
        let is_brief = self.small.len() + 100 * self.big.len() <= FEW_CELLS;
        let build = move |cancel: &hashlife::Cancel| {
            let control = Control::new().cancel_on(cancel);
            let loader = Loader::new().engine(&engine).with_control(&control);
            let small = loader.from_cells(self.small)?.pattern;
            if self.big.is_empty() {
                return Ok(small);
            }
            small | loader.from_cells(self.big)?.pattern
        };
        work::sized(py, || is_brief, build)?.raise()
    }

    fn of(pattern: &Pattern) -> hashlife::Result<Self> {
        let mut list = Self::default();
        match pattern.to_vec() {
            // If it is the number of cells that is at fault, the second try says so too.
            Err(error) if error.kind() == ErrorKind::Limit => list.big = pattern.to_vec()?,
            small => list.small = small?,
        }
        Ok(list)
    }
}

pub fn to_set<'py>(py: Python<'py>, pattern: &Pattern) -> PyResult<Bound<'py, PySet>> {
    let own = pattern.clone();
    let list = work::sized(py, || pattern.is_small(), move |_| CellList::of(&own))?.raise()?;
    let set = PySet::empty(py)?;
    let small = (list.small.into_iter()).map(|(x, y)| (Int::Small(x), Int::Small(y)));
    let big = list.big.into_iter().map(|(x, y)| (x.into(), y.into()));
    for (index, cell) in small.chain(big).enumerate() {
        set.add(cell)?;
        breathe(py, index)?;
    }
    Ok(set)
}

pub fn to_coordinates<'py>(py: Python<'py>, pattern: &Pattern) -> PyResult<Bound<'py, PyAny>> {
    let own = pattern.clone();
    let list = work::sized(py, || pattern.is_small(), move |_| CellList::of(&own))?.raise()?;
    if !list.big.is_empty() {
        let message = "a cell does not fit in int64; translate the pattern, or use to_set()";
        return Err(LimitError::new_err(message));
    }
    let count = list.small.len();
    let buffer = fill(py, &list.small, 16, |cells, bytes| {
        for ((x, y), bytes) in cells.iter().zip(bytes.chunks_exact_mut(16)) {
            bytes[..8].copy_from_slice(&x.to_ne_bytes());
            bytes[8..].copy_from_slice(&y.to_ne_bytes());
        }
    })?;
    support(py, "array")?.call1((buffer, "int64", (count, 2)))
}

pub fn to_dense<'py>(
    py: Python<'py>,
    pattern: &Pattern,
    window: Option<Rect>,
) -> PyResult<Bound<'py, PyAny>> {
    let own = pattern.clone();
    let is_narrow =
        (window.as_ref()).is_some_and(|rect| rect.width() * rect.height() < (1 << 20).into());
    let draw = move |_: &_| {
        let window = window.or_else(|| own.bounding_box());
        let window = window.unwrap_or_else(|| Rect::new(0, 0, 0, 0));
        own.to_dense(&window).map(|bytes| (bytes, window))
    };
    let (bytes, window) = work::sized(py, || is_narrow, draw)?.raise()?;
    let buffer = fill(py, &bytes, 1, |cells, bytes| bytes.copy_from_slice(cells))?;
    support(py, "array")?.call1((buffer, "uint8", (window.height(), window.width())))
}

pub fn counts_to_array<'py>(
    py: Python<'py>,
    counts: &[u32],
    window: &Rect,
) -> PyResult<Bound<'py, PyAny>> {
    let buffer = fill(py, counts, 4, |counts, bytes| {
        let places = bytes.as_chunks_mut().0.iter_mut();
        places
            .zip(counts)
            .for_each(|(place, count)| *place = count.to_ne_bytes());
    })?;
    support(py, "array")?.call1((buffer, "uint32", (window.height(), window.width())))
}

/// A `bytearray` of `width` bytes for each item, which `write` fills a block at a time.
fn fill<'py, T: Sync>(
    py: Python<'py>,
    items: &[T],
    width: usize,
    write: impl Fn(&[T], &mut [u8]) + Sync,
) -> PyResult<Bound<'py, PyByteArray>> {
    const BLOCK_BYTES: usize = 16 << 20;
    let buffer = PyByteArray::new(py, &[]);
    let mut block = Vec::new();
    for items in items.chunks(BLOCK_BYTES / width) {
        block.resize(items.len() * width, 0);
        py.detach(|| write(items, &mut block));
        buffer.call_method1("extend", (PyByteArray::new(py, &block),))?;
        py.check_signals()?;
    }
    Ok(buffer)
}

/// Without a `corner`, the array goes where text of its size would on the rule's grid. Unless it
/// `has_states`, all but 0 is alive.
pub fn from_dense(
    array: &Bound<'_, PyAny>,
    corner: [Option<Int>; 2],
    rule: Rule,
    has_states: bool,
    engine: Engine,
) -> PyResult<Pattern> {
    let py = array.py();
    let packed = support(py, "pack_dense")?.call1((array, has_states))?;
    let (bytes, height, width): (PyBackedBytes, u64, u64) = packed.extract()?;
    let [x, y] = match (corner, rule.grid()) {
        ([None, None], Some(grid)) => <[i64; 2]>::from(grid.place(width, height)).map(BigInt::from),
        (corner, _) => corner.map(|given| given.map_or(BigInt::ZERO, Int::big)),
    };
    let window = Rect::new(x, y, width, height);
    let is_brief = bytes.len() <= 100 * FEW_CELLS;
    let loader = Loader::new().engine(&engine).rule(rule);
    let build = move |_: &_| loader.from_states(&window, &bytes);
    Ok(work::sized(py, || is_brief, build)?.raise()?.pattern)
}
