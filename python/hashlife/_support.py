"""What the native module leaves to Python: NumPy, imported only when used, and progress bars."""

from collections.abc import Callable
from typing import Any, Protocol

from ._errors import InvalidInputError, LimitError


class Bar(Protocol):
    """The part of a tqdm bar that is used."""

    total: Any
    n: Any

    def update(self, n: Any, /) -> object: ...


Progress = Callable[[float], object] | Bar


def reporter(progress: Progress) -> Callable[[float], object]:
    """A callable that takes the fraction done. A bar is filled to its total, or else to 100."""
    if callable(progress):
        return progress
    if not hasattr(progress, "update") or not hasattr(progress, "n"):
        raise TypeError(f"progress is a callable or a tqdm bar, not {type(progress).__name__}")
    bar = progress
    bar.total = bar.total or 100

    def report(fraction: float) -> None:
        numerator, denominator = fraction.as_integer_ratio()
        done = bar.total * numerator
        bar.update((done // denominator if isinstance(done, int) else done / denominator) - bar.n)

    return report


def keep_partial(interruption: Any, found: object, first: int) -> None:
    """Hands what a soup search had found to the exception that stopped it."""
    interruption.partial = found
    if hasattr(interruption, "add_note"):
        interruption.add_note(f"The census so far is its `partial`; go on with first={first}.")


def numpy() -> Any:
    try:
        import numpy as np
    except ImportError as error:
        raise ImportError("arrays need NumPy: pip install numpy") from error
    return np


def array(buffer: bytearray, dtype: str, shape: tuple[int, int]) -> Any:
    """A writeable array over `buffer`."""
    try:
        return numpy().frombuffer(buffer, dtype).reshape(shape)
    except ValueError:
        raise LimitError("a side of the window is too long for an array") from None


def pack_dense(cells: Any, has_states: bool) -> tuple[bytes, int, int]:
    """A byte for each cell, which is its state or else 1 if it lives, the height and width."""
    cells = numpy().asarray(cells)
    if cells.ndim != 2:
        raise InvalidInputError(f"a dense array has two dimensions, not {cells.ndim}")
    if cells.dtype.kind not in "biuf":
        raise TypeError(f"a dense array holds numbers, not {cells.dtype}")
    if cells.dtype.kind == "f" and (missing := numpy().isnan(cells)).any():
        row, column = divmod(int(missing.argmax()), cells.shape[1])
        raise InvalidInputError(f"array[{row}, {column}] is NaN, which is neither alive nor dead")
    height, width = cells.shape
    if has_states and cells.dtype != "uint8":
        is_state = numpy().isin(cells, range(256))
        if not is_state.all():
            row, column = divmod(int(is_state.argmin()), width)
            value = cells[row, column]
            raise InvalidInputError(f"array[{row}, {column}] is {value}, not a state from 0 to 255")
        cells = cells.astype("uint8")
    return (cells if has_states else cells != 0).tobytes(), height, width


def pack_coordinates(cells: Any) -> bytes | None:
    """An array's coordinates as int64, or None if they have to be read one by one."""
    cells = numpy().asarray(cells)
    if cells.shape in ((0,), (0, 2)):
        return b""
    if cells.dtype.kind == "O" or cells.dtype.names:
        return None
    if cells.ndim != 2 or cells.shape[1] != 2:
        raise InvalidInputError(
            f"coordinates have the shape (n, 2), not {cells.shape}; "
            "for a grid of cells use Pattern.from_dense"
        )
    if cells.dtype.kind not in "iu":
        raise TypeError(f"coordinates are integers, not {cells.dtype}")
    if cells.dtype.kind == "u" and int(cells.max()) >= 2**63:
        return None
    return bytes(cells.astype("int64", copy=False).tobytes())


def list_coordinates(cells: Any) -> Any:
    """The rows of an array that `pack_coordinates` declined. A data frame iterates otherwise."""
    return numpy().asarray(cells).tolist()


def lines_or_candidates(source: Any, pattern: type) -> bytes | list[Any]:
    """Texts as the lines of one file, or else a list with a candidate in each item."""
    is_board = getattr(source, "ndim", 0) == 2
    items = [source] if is_board or isinstance(source, pattern) else list(source)
    if not all(isinstance(item, str | bytes) for item in items):
        return items
    lines = (text.encode() if isinstance(text, str) else text for text in items)
    return b"".join(line if line[-1:] == b"\n" else line + b"\n" for line in lines)
