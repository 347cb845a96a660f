"""Plain values that patterns give. Their fields are those of the Rust types of the same names."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, NamedTuple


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
    and `unsettled` has the fate of each soup that did not settle, by its number. Those of
    them in `out_of_memory` were given up because they did not fit in the memory limit.
    """

    soups: int = 0
    objects: dict[str, int] = field(default_factory=dict)
    samples: dict[str, int] = field(default_factory=dict)
    unsettled: dict[int, Literal["settled", "growing", "unsettled"]] = field(default_factory=dict)
    out_of_memory: frozenset[int] = frozenset()

    def merge(self, other: "SoupCensus") -> "SoupCensus":
        """A new census of the soups of both, which share a seed. The order makes no difference."""
        objects = Counter(self.objects) + Counter(other.objects)
        return SoupCensus(
            self.soups + other.soups,
            dict(sorted(objects.items(), key=lambda item: (-item[1], item[0]))),
            dict(sorted([*self.samples.items(), *other.samples.items()], reverse=True)),
            dict(sorted((self.unsettled | other.unsettled).items())),
            self.out_of_memory | other.out_of_memory,
        )
