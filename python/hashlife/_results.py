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
class Arrival:
    """The pattern when a cell came alive in the box or, unless `reached`, at the limit."""

    reached: bool
    pattern: _hashlife.Pattern


@dataclass(frozen=True)
class Arrivals:
    """Each generation at which a box went from empty to alive, and the pattern at the limit."""

    generations: tuple[int, ...]
    pattern: _hashlife.Pattern


@dataclass(frozen=True)
class Answer(Generic[_Found]):
    """What came of the pattern that starts on `line` of a file: a `result`, or else an `error`.

    Where patterns or arrays are given, `line` is the place among them, from 1.
    """

    line: int
    name: str | None
    result: _Found | None
    error: Exception | None


# Generated from the Rust structs by tests/suite/declarations. Do not edit from here on.


@dataclass(frozen=True)
class Notes:
    """What a file says about its pattern. Notes pass on to all that is made from the pattern.

    Attributes:
        name: What the pattern is called.
        author: Who found or built it.
        comments: Any other text, a line each.
    """

    name: str | None = None
    author: str | None = None
    comments: tuple[str, ...] = ()


@dataclass(frozen=True)
class Sample:
    """The size of a pattern at one generation.

    Attributes:
        generation: The generation that the pattern is at.
        population: The number of live cells.
        bounding_box: The box around them, or None if no cell is alive.
    """

    generation: int
    population: int
    bounding_box: Rect | None


@dataclass(frozen=True)
class Counters:
    """What an engine holds and has done, as its `counters` tell.

    These describe the engine as it is built, with many cells to a leaf. They are for comparing
    runs, and may differ in another release. Unlike times, they hardly vary from run to run, unless
    memory is short or the engine changes its way to step at another moment. Direct steps are not
    counted.

    Attributes:
        nodes: The squares with four quarters that it stores now, whether or not a pattern still
            needs them.
        leaves: The smallest squares that it stores now, which hold the cells.
        results: How often it has worked out a RESULT because it remembered none: the misses.
        collections: How often it has collected its garbage.
    """

    nodes: int
    leaves: int
    results: int
    collections: int


@dataclass(frozen=True)
class NamedPattern:
    """A well-known pattern of Life, which `Pattern.named` makes.

    Attributes:
        name: One word for it, such as `lwss`.
        title: What people call it, such as `lightweight spaceship`.
        about: What it does.
        credit: Who found it and when, or `finder unrecorded`.
        apgcode: What a census or a soup search calls it.
    """

    name: str
    title: str
    about: str
    credit: str
    apgcode: str | None


@dataclass(frozen=True)
class Grower:
    """How a pattern grows.

    For a gun, a puffer or a rake, cells were compared to prove this: a part of the pattern, run
    alone for `period` generations, gives itself moved by `displacement` and the objects in `emits`.
    That is all that the pattern gains, and the part was still there when the search ended.

    Attributes:
        kind: What sort of thing it is.
        period: The fewest generations after which its source repeats. None if no source was found,
            which is the kind `other`.
        displacement: How far the source moves right and down in one period.
        emits: How many of each object it emits in one period, by apgcode.
        exponent: The power of time that the population rises with: 1 if there is a period, and
            otherwise an estimate from the end of the search, such as 2.01 for a breeder.
    """

    kind: Literal["gun", "puffer", "rake", "other"]
    period: int | None
    displacement: tuple[int, int] | None
    emits: dict[str, int] = field(hash=False)
    exponent: float


@dataclass(frozen=True)
class Stats:
    """The figures of a still life, an oscillator or a spaceship, as LifeWiki defines them. They are
    there if they were asked for.

    The rules are None on a bounded grid, under a rule with B0 or a longer range, and for more than
    2^22 cells.

    Attributes:
        min_population: The fewest live cells in a phase.
        max_population: The most live cells in a phase.
        heat: The cells that change in a generation, on average.
        rotor: The cells that change at some time. This and the next two are None for a spaceship.
        stator: The cells that are always alive.
        volatility: The rotor's share of the rotor and the stator together.
        min_rule: The rule with the fewest births and survivals in which it runs the same. This is a
            rule of plain counts if the pattern's own is, or else an isotropic one if that is, or
            else a MAP.
        max_rule: The one with the most. It runs the same in every rule between the two.
        min_isotropic_rule: As `min_rule`, among isotropic rules. None if the pattern's own is not
            one.
        max_isotropic_rule: As `max_rule`, among isotropic rules.
    """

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
    """The cycle that a pattern falls into. If its kind is unknown, there was no repeat in
    `searched` generations, and all that is optional but `growth` is None.

    Attributes:
        kind: What the pattern turns into.
        period: The fewest generations after which it repeats: 1 if it is empty, and otherwise even
            under a B0 rule whose background blinks.
        displacement: How far it moves right and down in one period.
        onset: The first generation that is in the cycle, and not before the pattern's own.
        apgcode: Its apgcode, such as `xq4_153`, or `ov_q270` if it is too large to spell out.
            Catagolue's census has the same codes, but turns to `ov_` names at a smaller size. On a
            bounded grid there is none unless the same cells cycle alike on the plane. Nor is there
            one under a rule that allows no census.
        searched: How many generations the search has covered.
        growth: How it grows, if the kind is unknown and the population was seen to rise.
        stats: The figures of its cycle, if it has one and they were asked for.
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
    """An object of a `Census`, at the census's generation.

    Attributes:
        apgcode: Its apgcode.
        name: Its common name, such as `block`, if it has one.
        bounding_box: The box around its cells.
        period: The fewest generations after which it repeats.
        displacement: How far it moves right and down in one period.
        lane: For a glider, the diagonal that it flies along: x − y if it goes south-east or
            north-west, and otherwise x + y. (x, y) is the middle of its box in the phase
            `bo$2bo$3o!`, flipped to face its way.
        timing: For a glider, the generation at which it has that phase with x = 0, or would have
            had.
    """

    apgcode: str
    name: str | None
    bounding_box: Rect
    period: int
    displacement: tuple[int, int]
    lane: int | None
    timing: int | None


@dataclass(frozen=True)
class Census:
    """The objects that a pattern settles into.

    Attributes:
        fate: Whether the pattern settled.
        settled_at: If it did, the first generation from which it is nothing but the objects, each
            running as it would alone. This is not before the pattern's own generation.
        objects: How many there are of each object, by apgcode. Empty unless the pattern settled.
        generation: The generation at which the census stopped.
        population: The population at that generation.
        parts: Each object at that generation, from the top down, if they were asked for. Empty
            unless the pattern settled.
    """

    fate: Literal["settled", "growing", "unsettled"]
    settled_at: int | None
    objects: dict[str, int]
    generation: int
    population: int
    parts: tuple[Part, ...] | None = None


@dataclass(frozen=True)
class Match:
    """A place where a template occurs: advanced by `phase`, then transformed by `symmetry`, and
    then translated by (`x`, `y`).

    Attributes:
        x: How far the template is moved to the right.
        y: How far it is moved down.
        symmetry: How it is turned or flipped about (0, 0). Of several that fit, this is the first.
        phase: By how many generations it is advanced.
    """

    x: int
    y: int
    symmetry: Literal["identity", "rotate90", "rotate180", "rotate270", "flip_x", "flip_y", "transpose", "anti_transpose"]  # fmt: skip
    phase: int


@dataclass(frozen=True)
class Matches:
    """Where a template occurs in a pattern.

    Attributes:
        count: How many matches there are in all.
        matches: The first of them by y and then by x, up to the limit.
    """

    count: int
    matches: tuple[Match, ...]


@dataclass(frozen=True)
class SoupCensus:
    """What a search of soups found. It does not depend on the number of threads, though a soup that
    only just fits in the memory limit may be given up in one search and not in another.

    Attributes:
        soups: How many soups were run.
        objects: How many of each object the soups that settled left, by apgcode.
        samples: For each of those objects, the lowest number of a soup that left it.
        unsettled: The numbers of the soups that did not settle, with the fate of each.
        out_of_memory: The unsettled soups that were given up because they did not fit in the memory
            limit.
        exploded: The unsettled soups that were given up because they passed the `max_population`.
        growing: The unsettled soups whose population grows in a straight line, by Catagolue's `yl`
            name for each gun or puffer that they have.
        longest_lived: The ten soups that settled latest, each with its number and its `settled_at`.
            The latest is first, and of equals the lowest.
    """

    soups: int = 0
    objects: dict[str, int] = field(default_factory=dict)
    samples: dict[str, int] = field(default_factory=dict)
    unsettled: dict[int, Literal["settled", "growing", "unsettled"]] = field(default_factory=dict)
    out_of_memory: frozenset[int] = frozenset()
    exploded: frozenset[int] = frozenset()
    growing: dict[str, frozenset[int]] = field(default_factory=dict)
    longest_lived: tuple[tuple[int, int], ...] = ()
    # The generated part ends here.

    def merge(self, other: "SoupCensus") -> "SoupCensus":
        """A new census of the soups of both, which share a seed. The order makes no difference."""
        return _hashlife.merge_soups(self, other)

    def save_gallery(self, path: str | PathLike[str]) -> None:
        """Draws the 24 rarest objects with their counts and apgcodes, in a .png or .svg file."""
        _hashlife.save_gallery(self, path)

    def __setstate__(self, state: dict[str, object]) -> None:
        # A pickle of an earlier release has fewer fields.
        vars(self).update(vars(SoupCensus()), **state)
