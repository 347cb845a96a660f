"""Plain values that patterns give. Their fields are those of the Rust types of the same names."""

from dataclasses import dataclass, field
from os import PathLike
from typing import Literal, NamedTuple

from . import _hashlife


class Rect(NamedTuple):
    """A rectangle whose top-left cell is (x, y). Any four integers will do as an argument."""

    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True)
class Notes:
    """What a file says about its pattern. Notes pass on to all that is made from the pattern."""

    name: str | None = None
    author: str | None = None
    comments: tuple[str, ...] = ()


@dataclass(frozen=True)
class Sample:
    """The size of a pattern at one generation. An empty one has no `bounding_box`."""

    generation: int
    population: int
    bounding_box: Rect | None


@dataclass(frozen=True)
class Identity:
    """The cycle that a pattern falls into.

    It repeats every `period` generations from generation `onset`, moved by `displacement`, and
    `apgcode` is its name on Catagolue. These four are None if `kind` is "unknown", which means no
    repeat in `searched` generations.
    """

    kind: Literal["empty", "still-life", "oscillator", "spaceship", "unknown"]
    period: int | None
    displacement: tuple[int, int] | None
    onset: int | None
    apgcode: str | None
    searched: int


@dataclass(frozen=True)
class Census:
    """The objects that a pattern settles into, counted by apgcode.

    Unless `fate` is "settled", `settled_at` is None and `objects` is empty. `generation` and
    `population` are those at which the census stopped.
    """

    fate: Literal["settled", "growing", "unsettled"]
    settled_at: int | None
    objects: dict[str, int]
    generation: int
    population: int


@dataclass(frozen=True)
class SoupCensus:
    """What `soups` found.

    `objects` counts by apgcode, `samples` has the lowest number of a soup that left each object,
    and `unsettled` has the fate of each soup that did not settle, by its number. Of those,
    `out_of_memory` did not fit in the memory limit, `exploded` passed the maximum population, and
    `growing` has the ones that grow in a straight line, by Catagolue's `yl` name. `longest_lived`
    has the number and the `settled_at` of the ten soups that settled latest, the latest first.
    """

    soups: int = 0
    objects: dict[str, int] = field(default_factory=dict)
    samples: dict[str, int] = field(default_factory=dict)
    unsettled: dict[int, Literal["settled", "growing", "unsettled"]] = field(default_factory=dict)
    out_of_memory: frozenset[int] = frozenset()
    exploded: frozenset[int] = frozenset()
    growing: dict[str, frozenset[int]] = field(default_factory=dict)
    longest_lived: tuple[tuple[int, int], ...] = ()

    def merge(self, other: "SoupCensus") -> "SoupCensus":
        """A new census of the soups of both, which share a seed. The order makes no difference."""
        return _hashlife.merge_soups(self, other)

    def save_gallery(self, path: str | PathLike[str]) -> None:
        """Draws the 24 rarest objects with their counts and apgcodes, in a .png or .svg file."""
        _hashlife.save_gallery(self, path)

    def __setstate__(self, state: dict[str, object]) -> None:
        # A pickle of an earlier release has fewer fields.
        vars(self).update(vars(SoupCensus()), **state)
