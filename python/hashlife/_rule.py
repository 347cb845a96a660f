"""Rules that are made, not typed."""

from collections.abc import Callable

from ._hashlife import rule_from_fn

_Row = tuple[bool, bool, bool]


class Rule(str):
    """The text of a rule. It goes wherever a rule does, and so does any other string."""

    __slots__ = ()

    @classmethod
    def from_fn(cls, function: Callable[[tuple[_Row, _Row, _Row]], object]) -> "Rule":
        """The two-state rule that a function of nine cells defines.

        The function is given three rows of three booleans, top row first, and tells whether the
        middle cell is alive one generation later. It is called once for each of the 512
        neighbourhoods. The text is in B/S notation if that can express it, and otherwise a MAP.

        >>> Rule.from_fn(lambda cells: not cells[1][1] and sum(map(sum, cells)) == 2)
        'B2/S'
        """
        return cls(rule_from_fn(function))
