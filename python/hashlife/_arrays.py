"""Arrays of states on their way to the native module, and those that it fills."""

from typing import Any

from ._errors import InvalidInputError, OutOfMemoryError
from ._support import numpy


def as_states(cells: Any, name: str) -> Any:
    """Any array of whole numbers from 0 to 255 as one of uint8 in C order, if need be a copy."""
    np = numpy()
    try:
        cells = np.asarray(cells)
    except ValueError:
        raise InvalidInputError(f"{name} is ragged: its rows differ in length") from None
    if cells.dtype.kind not in "biuf":
        if cells.dtype.kind == "O" and any(map(np.ndim, cells.flat)):
            raise InvalidInputError(f"{name} is ragged: its rows differ in length")
        raise TypeError(f"{name} holds numbers, not {cells.dtype}")
    with np.errstate(invalid="ignore"):
        states = cells.astype("uint8", order="C", copy=False)
    if cells.dtype not in ("uint8", "bool") and (is_wrong := states != cells).any():
        place = np.unravel_index(is_wrong.argmax(), cells.shape)
        index = ", ".join(map(str, place))
        raise InvalidInputError(f"{name}[{index}] is {cells[place]}, not a state from 0 to 255")
    return states


def pack_board(cells: Any) -> tuple[bytes, int]:
    """The states of a candidate, row by row, and its width."""
    if not hasattr(cells, "__len__"):
        raise TypeError(f"a candidate is a Pattern, an array or a text, not {type(cells).__name__}")
    states = as_states(cells, "the board")
    if states.ndim != 2:
        raise InvalidInputError(f"a board has two dimensions, not {states.ndim}")
    return states.tobytes(), states.shape[1]


def room_for(shape: tuple[int, ...], dtype: str, out: Any) -> Any:
    """An array for the native module to fill: `out` itself if it can be, and otherwise a new one."""
    np = numpy()
    if out is not None:
        if not isinstance(out, np.ndarray):
            raise TypeError(f"out is a NumPy array, not {type(out).__name__}")
        if out.shape != shape:
            raise InvalidInputError(f"out has the shape {out.shape}, and the result {shape}")
        if not out.flags.writeable:
            raise InvalidInputError("out is read-only")
        if out.dtype == dtype and out.flags.c_contiguous and out.flags.aligned:
            return np.asarray(out)
        if out.dtype.kind not in "biuf":
            raise TypeError(f"out holds numbers, not {out.dtype}")
    try:
        return np.empty(shape, dtype)
    except (MemoryError, ValueError, OverflowError):
        raise OutOfMemoryError(f"out of memory: an array of the shape {shape}") from None


def deliver(filled: Any, out: Any) -> Any:
    """What `room_for` gave, in `out` if there is one. That is left as it was if a value is lost."""
    if out is None:
        return filled
    if not numpy().may_share_memory(filled, out):
        converted = filled.astype(out.dtype, copy=False)
        if not numpy().can_cast(filled.dtype, out.dtype) and (converted != filled).any():
            raise InvalidInputError(f"out is of {out.dtype}, which cannot hold {filled.max()}")
        out[...] = converted
    return out
