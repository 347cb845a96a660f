"""Plain values that patterns give. Their fields are those of the Rust types of the same names."""

from dataclasses import dataclass, field
from os import PathLike
from typing import Generic, Literal, NamedTuple, TypeVar

from . import _hashlife

_Found = TypeVar("_Found")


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
class Counters:
    """What an engine holds and has done. `results` counts RESULT misses."""

    nodes: int
    leaves: int
    results: int
    collections: int


@dataclass(frozen=True)
class NamedPattern:
    """A well-known pattern, which `Pattern.named(name)` makes."""

    name: str
    title: str
    about: str
    credit: str
    apgcode: str | None


@dataclass(frozen=True)
class Arrival:
    """The pattern when a cell came alive in the box or, unless `reached`, at the limit."""

    reached: bool
    pattern: _hashlife.Pattern


@dataclass(frozen=True)
class Grower:
    """How a pattern grows.

    In each `period` its source moves by `displacement` and `emits` so many of each apgcode. If
    `kind` is "other", no source was found, and `exponent` is an estimate of the power of time that
    the population rises with.
    """

    kind: Literal["gun", "puffer", "rake", "other"]
    period: int | None
    displacement: tuple[int, int] | None
    emits: dict[str, int] = field(hash=False)
    exponent: float


@dataclass(frozen=True)
class Stats:
    """The figures of a cycle, as LifeWiki defines them. A spaceship has no rotor or stator."""

    min_population: int
    max_population: int
    heat: float
    rotor: int | None
    stator: int | None
    volatility: float | None
    min_rule: str | None
    max_rule: str | None
    min_isotropic_rule: str | None
    max_isotropic_rule: str | None


@dataclass(frozen=True)
class Identity:
    """The cycle that a pattern falls into.

    It repeats every `period` generations from generation `onset`, moved by `displacement`, and
    `apgcode` is its name on Catagolue. These four are None if `kind` is "unknown", which means no
    repeat in `searched` generations. Then `growth` tells of any gun, puffer or other growth.
    `stats` is there if it was asked for and there is a cycle.
    """

    kind: Literal["empty", "still-life", "oscillator", "spaceship", "unknown"]
    period: int | None
    displacement: tuple[int, int] | None
    onset: int | None
    apgcode: str | None
    searched: int
    growth: Grower | None = None
    stats: Stats | None = None


@dataclass(frozen=True)
class Part:
    """An object of a census, at the census's generation. Only a glider has a lane and a timing."""

    apgcode: str
    name: str | None
    bounding_box: Rect
    period: int
    displacement: tuple[int, int]
    lane: int | None
    timing: int | None


@dataclass(frozen=True)
class Census:
    """The objects that a pattern settles into, counted by apgcode.

    Unless `fate` is "settled", `settled_at` is None and `objects` is empty. `generation` and
    `population` are those at which the census stopped. `parts` is there if it was asked for.
    """

    fate: Literal["settled", "growing", "unsettled"]
    settled_at: int | None
    objects: dict[str, int]
    generation: int
    population: int
    parts: tuple[Part, ...] | None = None


@dataclass(frozen=True)
class Answer(Generic[_Found]):
    """What came of the pattern that starts on `line` of a file: a `result`, or else an `error`."""

    line: int
    name: str | None
    result: _Found | None
    error: Exception | None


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
