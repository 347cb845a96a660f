"""Life on a list of lists."""

from itertools import repeat
from operator import setitem
from typing import Any, SupportsIndex

from ._errors import InvalidInputError
from ._hashlife import advance_board
from ._support import Progress

# A look-up also takes what equals 0 or 1, such as NumPy's booleans.
_STATES = {0: 0, 1: 1}


def game_of_life(
    board: Any, generations: SupportsIndex = 1, *, progress: Progress | None = None
) -> None:
    """Advances a list of lists of 0 and 1, or such an array, in place. All outside it is dead.

    The rows stay the same objects, except that one which occurs twice, as in `[[0] * 3] * 3`, is
    replaced by a copy. After an error the board is as it was.

    >>> board = [[0, 1, 0], [0, 1, 0], [0, 1, 0]]
    >>> game_of_life(board)
    >>> board
    [[0, 0, 0], [1, 1, 1], [0, 0, 0]]
    """
    rows = list(board)
    cells = [_read(row, number) for number, row in enumerate(rows, 1)]
    has_repeats = len(set(map(id, rows))) < len(rows)
    if has_repeats and not isinstance(board, list):
        raise InvalidInputError("a row occurs twice, so the board cannot change in place")
    later = [list(row) for row in advance_board(cells, generations, progress)]
    if has_repeats:
        last_place = {id(row): y for y, row in enumerate(rows)}
        rows = [row if last_place[id(row)] == y else row.copy() for y, row in enumerate(rows)]
        board[:] = rows
    # No bytecode runs between the rows, so Ctrl-C cannot leave half a board.
    list(map(setitem, rows, repeat(slice(None)), later))


def _read(row: Any, number: int) -> bytes:
    is_array = getattr(getattr(row, "flags", None), "writeable", False)
    if not is_array and not isinstance(row, list | bytearray):
        raise TypeError(
            f"row {number} cannot change in place: it must be a list or a writeable array"
        )
    try:
        return bytes(map(_STATES.__getitem__, row.tolist() if is_array else row))
    except (KeyError, TypeError):
        raise InvalidInputError(f"row {number} has a cell that is neither 0 nor 1") from None
