"""Rectangles of cells: one in place, or many at once."""

from collections.abc import Iterable
from itertools import repeat
from operator import index, setitem
from os import PathLike
from typing import Any, Literal, SupportsIndex

from ._arrays import as_states, deliver, room_for
from ._errors import InvalidInputError
from ._hashlife import Engine, evolve_array, evolve_bytes
from ._support import Progress, numpy

_Path = str | PathLike[str]

# A look-up also takes what equals a state, such as NumPy's booleans.
_STATES = {state: state for state in range(256)}


def evolve(
    boards: Any,
    generations: SupportsIndex,
    *,
    rule: str | None = None,
    edges: Literal["torus", "dead"] | None = None,
    record: Literal["last", "all", "population"] = "last",
    out: Any = None,
    rules: _Path | Iterable[_Path] | None = None,
    engine: Engine | None = None,
    progress: Progress | None = None,
) -> Any:
    """Advances an array of states, (H, W) or (boards, H, W), on all cores. Needs NumPy.

    The states are true ones, also under a rule with B0. `edges` is "torus" or "dead". By default it
    is the rule's own grid, which must be of the boards' size, or else a torus. `record` says what
    comes back:

    - "last": the last generation, as uint8 in the shape of `boards`;
    - "all": every generation from 0 on, as uint8 in the shape (..., generations + 1, H, W);
    - "population": how many cells are not 0, as int64 in the shape (..., generations + 1).

    `out` is an array of that shape to fill and to return, and may be `boards` itself. After a wrong
    argument it is as it was. `engine` gives the threads and the memory limit.

    >>> evolve([[0, 1, 0], [0, 1, 0], [0, 1, 0]], 1, edges="dead")
    array([[0, 0, 0],
           [1, 1, 1],
           [0, 0, 0]], dtype=uint8)
    >>> evolve([[0, 1, 0], [0, 1, 0], [0, 1, 0]], 2, record="population")
    array([3, 9, 0])
    """
    states, count = as_states(boards, "boards"), index(generations)
    if states.ndim not in (2, 3):
        raise InvalidInputError(f"boards has two dimensions or three, not {states.ndim}")
    if count < 0:
        raise InvalidInputError("a number of generations cannot be negative")
    *many, height, width = states.shape
    results = {
        "last": (states.shape, "uint8"),
        "all": ((*many, count + 1, height, width), "uint8"),
        "population": ((*many, count + 1), "int64"),
    }
    if record not in results:
        raise InvalidInputError(f"record is 'last', 'all' or 'population', not {record!r}")
    filled = room_for(*results[record], out)
    if numpy().may_share_memory(states, filled):
        states = states.copy()
    options = ((width, height), count, rule, rules, edges, engine)
    evolve_array(states, record, filled if states.size else filled.ravel()[:0], options, progress)
    if not states.size:
        filled[...] = 0
    return deliver(filled, out)


def game_of_life(
    board: Any,
    generations: SupportsIndex = 1,
    *,
    rule: str | None = None,
    progress: Progress | None = None,
) -> None:
    """Advances a list of lists of 0 and 1, or such an array, in place. All outside it is dead.

    Under another `rule` the cells are that rule's states. The rows stay the same objects, except
    that one which occurs twice, as in `[[0] * 3] * 3`, is replaced by a copy. After an error the
    board is as it was.

    >>> board = [[0, 1, 0], [0, 1, 0], [0, 1, 0]]
    >>> game_of_life(board)
    >>> board
    [[0, 0, 0], [1, 1, 1], [0, 0, 0]]
    """
    if _is_array(board) and board.ndim == 2 and board.dtype.kind in "biuf":
        deliver(evolve(board, generations, rule=rule, edges="dead", progress=progress), board)
        return
    rows = list(board)
    cells = [_read(row, number, rule) for number, row in enumerate(rows, 1)]
    width = len(cells[0]) if cells else 0
    for number, row in enumerate(cells, 1):
        if len(row) != width:
            lengths = f"row 1 has {width} and row {number} has {len(row)}"
            raise InvalidInputError(f"the rows differ in length: {lengths}")
    has_repeats = len(set(map(id, rows))) < len(rows)
    if has_repeats and not isinstance(board, list):
        raise InvalidInputError("a row occurs twice, so the board cannot change in place")
    options = ((width, len(rows)), generations, rule, None, "dead", None)
    states = evolve_bytes(b"".join(cells), options, progress)
    later = [list(states[y * width : (y + 1) * width]) for y in range(len(rows))]
    if has_repeats:
        last_place = {id(row): y for y, row in enumerate(rows)}
        rows = [row if last_place[id(row)] == y else row.copy() for y, row in enumerate(rows)]
        board[:] = rows
    # No bytecode runs between the rows, so Ctrl-C cannot leave half a board.
    list(map(setitem, rows, repeat(slice(None)), later))


def _is_array(value: Any) -> bool:
    """Whether it is an array that can be written."""
    return getattr(getattr(value, "flags", None), "writeable", False)


def _read(row: Any, number: int, rule: str | None) -> bytes:
    if not _is_array(row) and not isinstance(row, list | bytearray):
        raise TypeError(
            f"row {number} cannot change in place: it must be a list or a writeable array"
        )
    try:
        states = bytes(map(_STATES.__getitem__, row.tolist() if _is_array(row) else row))
        if rule is not None or not states.strip(b"\0\1"):
            return states
    except (KeyError, TypeError):
        pass
    fault = "neither 0 nor 1" if rule is None else "not a state from 0 to 255"
    raise InvalidInputError(f"row {number} has a cell that is {fault}")
