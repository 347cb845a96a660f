"""A fast, exact HashLife engine: Conway's Life and its relatives at any size and generation.

>>> sorted(life({(0, -1), (0, 0), (0, 1)}, 10**30 + 1))
[(-1, 0), (0, 0), (1, 0)]
>>> Pattern("bo$3bo$2o2b3o!").advance(10**30).population
633

Start with `life` for plain sets of cells, and with `Pattern` for everything else.
"""

import os as _os

from ._board import evolve, game_of_life
from ._errors import Error, FormatWarning, InvalidInputError, LimitError, OutOfMemoryError
from ._hashlife import (
    SYMMETRIES,
    Engine,
    Node,
    Pattern,
    Simulation,
    alive_in_next_step,
    census_each,
    common_name,
    identify_each,
    life,
    names,
    soups,
)
from ._hashlife import __version__ as __version__
from ._hashlife import forget_delays as _forget_delays
from ._hashlife import wait_for_abandoned as _wait_for_abandoned
from ._results import (
    Answer,
    Arrival,
    Arrivals,
    Census,
    Counters,
    Grower,
    Identity,
    Match,
    Matches,
    NamedPattern,
    Notes,
    Part,
    Rect,
    Sample,
    SoupCensus,
    Stats,
)
from ._rule import Rule

__all__ = [
    "SYMMETRIES",
    "Answer",
    "Arrival",
    "Arrivals",
    "Census",
    "Counters",
    "Engine",
    "Error",
    "FormatWarning",
    "Grower",
    "Identity",
    "InvalidInputError",
    "LimitError",
    "Match",
    "Matches",
    "NamedPattern",
    "Node",
    "Notes",
    "OutOfMemoryError",
    "Part",
    "Pattern",
    "Rect",
    "Rule",
    "Sample",
    "Simulation",
    "SoupCensus",
    "Stats",
    "alive_in_next_step",
    "census_each",
    "common_name",
    "evolve",
    "game_of_life",
    "identify_each",
    "life",
    "names",
    "soups",
]

# Pickles and tracebacks then use the public names, and the private modules are free to change.
for _name in set(__all__) - {"SYMMETRIES", "Engine", "Node", "Pattern", "Simulation"}:
    globals()[_name].__module__ = __name__

if hasattr(_os, "register_at_fork"):
    _os.register_at_fork(before=_wait_for_abandoned, after_in_child=_forget_delays)
