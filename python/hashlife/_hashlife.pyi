from collections.abc import Iterable, Iterator
from fractions import Fraction
from os import PathLike
from typing import Any, Final, Literal, SupportsIndex, TypeAlias, TypedDict, final

from typing_extensions import Unpack

from ._results import (
    Answer,
    Arrival,
    Census,
    Identity,
    NamedPattern,
    Notes,
    Rect,
    Sample,
    SoupCensus,
)
from ._support import Progress

__all__ = [
    "SYMMETRIES",
    "Engine",
    "Pattern",
    "__version__",
    "advance_board",
    "alive_in_next_step",
    "census_each",
    "common_name",
    "forget_delays",
    "identify_each",
    "life",
    "merge_soups",
    "names",
    "save_gallery",
    "soups",
    "wait_for_abandoned",
]

_Int: TypeAlias = SupportsIndex
_Ints: TypeAlias = Iterable[SupportsIndex]
_Path: TypeAlias = str | PathLike[str]
_Folders: TypeAlias = _Path | Iterable[_Path]
_Source: TypeAlias = str | bytes | bytearray | Iterable[_Ints]
_Format: TypeAlias = Literal["rle", "mc", "cells", "lif", "csv", "mcl"]
_Layers: TypeAlias = Literal["auto", "on", "off"]
_Symmetry: TypeAlias = Literal[
    "identity",
    "rotate90",
    "rotate180",
    "rotate270",
    "flip_x",
    "flip_y",
    "transpose",
    "anti_transpose",
]
# NumPy is optional, so the stubs cannot name its types.
_Array: TypeAlias = Any

class _Picture(TypedDict, total=False):
    region: _Ints | None
    zoom: _Int | float | Fraction | None
    size: _Int | _Ints | None
    max_size: _Int | _Ints | None
    colours: tuple[_Ints, _Ints] | None
    grid_lines: bool

class _Animation(_Picture, total=False):
    step: _Int
    delay: float
    follow: bool

__version__: Final[str]
SYMMETRIES: Final[tuple[_Symmetry, ...]]

def life(
    cells: Iterable[_Ints], generations: _Int, *, progress: Progress | None = None
) -> set[tuple[int, int]]: ...
def alive_in_next_step(is_alive: object, live_neighbours: Iterable[object]) -> bool: ...
def soups(
    seed: str,
    count: _Int,
    *,
    first: _Int = 0,
    symmetry: str = "C1",
    rule: str | None = None,
    rules: _Folders | None = None,
    budget: _Int | None = None,
    max_population: _Int | None = None,
    memory_limit: _Int | None = None,
    threads: _Int | None = None,
    layers: _Layers = "auto",
    checkpoint: _Path | None = None,
    checkpoint_every: float | None = None,
    client: object | None = None,
    progress: Progress | None = None,
) -> SoupCensus: ...
def merge_soups(one: SoupCensus, other: SoupCensus) -> SoupCensus: ...
def save_gallery(found: SoupCensus, path: _Path) -> None: ...
def common_name(apgcode: str) -> str | None: ...
def names() -> list[NamedPattern]: ...
def identify_each(
    source: _Path | Iterable[str | bytes],
    *,
    budget: _Int | None = None,
    period: _Int | None = None,
    stats: bool = False,
    rule: str | None = None,
    rules: _Folders | None = None,
    engine: Engine | None = None,
) -> list[Answer[Identity]]: ...
def census_each(
    source: _Path | Iterable[str | bytes],
    *,
    budget: _Int | None = None,
    parts: bool = False,
    rule: str | None = None,
    rules: _Folders | None = None,
    engine: Engine | None = None,
) -> list[Answer[Census]]: ...
def advance_board(
    rows: list[bytes], generations: _Int, progress: Progress | None
) -> list[bytes]: ...
def forget_delays() -> None: ...
def wait_for_abandoned() -> None: ...

@final
class Engine:
    def __new__(
        cls, memory_limit: _Int | None = None, threads: _Int | None = None, layers: _Layers = "auto"
    ) -> Engine: ...
    def pattern(
        self,
        source: _Source | None = None,
        *,
        rule: str | None = None,
        rules: _Folders | None = None,
    ) -> Pattern: ...
    def load(
        self,
        path: _Path,
        *,
        rule: str | None = None,
        rules: _Folders | None = None,
    ) -> Pattern: ...
    @property
    def memory_limit(self) -> int: ...
    @property
    def memory_used(self) -> int: ...
    @property
    def threads(self) -> int: ...
    @property
    def layers(self) -> _Layers: ...
    def collect_garbage(self) -> None: ...

@final
class Pattern:
    def __new__(
        cls,
        source: _Source | None = None,
        *,
        rule: str | None = None,
        rules: _Folders | None = None,
        engine: Engine | None = None,
    ) -> Pattern: ...
    @staticmethod
    def load(
        path: _Path,
        *,
        rule: str | None = None,
        rules: _Folders | None = None,
        engine: Engine | None = None,
    ) -> Pattern: ...
    @staticmethod
    def from_dense(
        array: _Array,
        x: _Int | None = None,
        y: _Int | None = None,
        *,
        rule: str | None = None,
        rules: _Folders | None = None,
        engine: Engine | None = None,
    ) -> Pattern: ...
    @staticmethod
    def from_states(
        array: _Array,
        x: _Int | None = None,
        y: _Int | None = None,
        *,
        rule: str,
        rules: _Folders | None = None,
        engine: Engine | None = None,
    ) -> Pattern: ...
    @staticmethod
    def soup(
        seed: str,
        *,
        symmetry: str = "C1",
        rule: str | None = None,
        rules: _Folders | None = None,
        engine: Engine | None = None,
    ) -> Pattern: ...
    @staticmethod
    def named(
        name: str,
        *,
        rule: str | None = None,
        rules: _Folders | None = None,
        engine: Engine | None = None,
    ) -> Pattern: ...
    def until_alive(
        self, rect: _Ints, limit: _Int, *, progress: Progress | None = None
    ) -> Arrival: ...
    def rewind(self, generations: _Int) -> Pattern: ...
    def advance(
        self,
        generations: _Int,
        *,
        progress: Progress | None = None,
        checkpoint: _Path | None = None,
        checkpoint_every: float | None = None,
    ) -> Pattern: ...
    @property
    def population(self) -> int: ...
    @property
    def is_background_alive(self) -> bool: ...
    @property
    def generation(self) -> int: ...
    @property
    def rule(self) -> str: ...
    @property
    def bounding_box(self) -> Rect | None: ...
    @property
    def notes(self) -> Notes: ...
    @property
    def engine(self) -> Engine: ...
    @property
    def states(self) -> int: ...
    def colour(self, state: _Int) -> tuple[int, int, int]: ...
    def state_name(self, state: _Int) -> str | None: ...
    def state(self, x: _Int, y: _Int) -> int: ...
    def population_by_state(self) -> dict[int, int]: ...
    def select(self, states: _Ints) -> Pattern: ...
    def with_state(self, x: _Int, y: _Int, state: _Int) -> Pattern: ...
    def with_rule(self, rule: str, *, rules: _Folders | None = None) -> Pattern: ...
    def with_generation(self, generation: _Int) -> Pattern: ...
    def with_notes(self, notes: Notes) -> Pattern: ...
    def with_engine(self, engine: Engine) -> Pattern: ...
    def with_cell(self, x: _Int, y: _Int, alive: object) -> Pattern: ...
    def with_rect(self, rect: _Ints, alive: object) -> Pattern: ...
    def translate(self, dx: _Int, dy: _Int) -> Pattern: ...
    def transform(self, symmetry: _Symmetry) -> Pattern: ...
    def crop(self, rect: _Ints) -> Pattern: ...
    def find(self, template: Pattern, margin: _Int) -> Pattern: ...
    def replace(self, template: Pattern, replacement: Pattern, margin: _Int) -> Pattern: ...
    def convolve(self, other: Pattern) -> Pattern: ...
    def metafy(self, off: Pattern, on: Pattern, pitch: _Int, margin: _Int = 0) -> Pattern: ...
    def components(self, reach: _Int = 1) -> Iterator[Pattern]: ...
    def digest(self) -> str: ...
    def shape_digest(self) -> str: ...
    def identify(
        self,
        *,
        budget: _Int | None = None,
        period: _Int | None = None,
        stats: bool = False,
        progress: Progress | None = None,
    ) -> Identity: ...
    def census(
        self, *, budget: _Int | None = None, parts: bool = False, progress: Progress | None = None
    ) -> Census: ...
    def growth(self, generations: _Ints, *, progress: Progress | None = None) -> list[Sample]: ...
    def save_chart(
        self,
        path: _Path,
        generations: _Ints,
        *,
        logarithmic: bool = False,
        title: str | None = None,
        progress: Progress | None = None,
    ) -> None: ...
    def cells_in(self, rect: _Ints) -> Iterator[tuple[int, int]]: ...
    def to_set(self) -> set[tuple[int, int]]: ...
    def to_coordinates(self) -> _Array: ...
    def to_dense(self, window: _Ints | None = None) -> _Array: ...
    def to_text(self, format: _Format = "rle") -> str: ...
    def save(self, path: _Path, format: _Format | None = None) -> None: ...
    def to_png(self, **options: Unpack[_Picture]) -> bytes: ...
    def save_png(self, path: _Path, **options: Unpack[_Picture]) -> None: ...
    def to_gif(
        self, frames: _Int, *, progress: Progress | None = None, **options: Unpack[_Animation]
    ) -> bytes: ...
    def save_gif(
        self,
        path: _Path,
        frames: _Int,
        *,
        progress: Progress | None = None,
        **options: Unpack[_Animation],
    ) -> None: ...
    def _repr_png_(self) -> bytes: ...
    def is_subset(self, other: Pattern) -> bool: ...
    def __le__(self, other: Pattern, /) -> bool: ...
    def __ge__(self, other: Pattern, /) -> bool: ...
    def __or__(self, other: Pattern, /) -> Pattern: ...
    def __and__(self, other: Pattern, /) -> Pattern: ...
    def __xor__(self, other: Pattern, /) -> Pattern: ...
    def __sub__(self, other: Pattern, /) -> Pattern: ...
    def __ror__(self, other: Pattern, /) -> Pattern: ...
    def __rand__(self, other: Pattern, /) -> Pattern: ...
    def __rxor__(self, other: Pattern, /) -> Pattern: ...
    def __rsub__(self, other: Pattern, /) -> Pattern: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __contains__(self, cell: object, /) -> bool: ...
    def __iter__(self) -> Iterator[tuple[int, int]]: ...
    def __bool__(self) -> bool: ...
    def __len__(self) -> int: ...
    def __copy__(self) -> Pattern: ...
    def __deepcopy__(self, memo: object, /) -> Pattern: ...
