"""Where the patterns come from: Golly's collection, a folder, text or a seeded soup."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path


class Missing(Exception):
    """A pattern is not on this machine."""


@dataclass(frozen=True)
class Folders:
    golly: Path
    large: Path | None
    scratch: Path

    @property
    def rules(self) -> Path:
        """Golly's folder of rule files."""
        return self.golly.parent / "Rules"


@dataclass(frozen=True)
class Collected:
    """A file of Golly's `Patterns` folder."""

    name: str
    #: A rule to put in the place of Life, which must be that of an RLE file.
    instead: str | None = None

    def file(self, folders: Folders) -> Path:
        path = _existing(folders.golly / self.name, "install Golly or pass --patterns")
        if self.instead is None:
            return path
        text = re.sub(
            r"(?im)^(x *=.*?)(, *rule.*)?$", rf"\1, rule = {self.instead}", path.read_text()
        )
        return _written(folders, path.stem, self.instead, text)


@dataclass(frozen=True)
class Large:
    """A file of the folder given by `--large`."""

    name: str

    def file(self, folders: Folders) -> Path:
        if folders.large is None:
            raise Missing(f"pass --large with a folder that holds {self.name}")
        return _existing(folders.large / self.name, "check --large")


@dataclass(frozen=True)
class Typed:
    """An RLE body with its top-left corner at (x, y)."""

    body: str
    rule: str = "B3/S23"
    x: int = 0
    y: int = 0

    def file(self, folders: Folders) -> Path:
        header = f"#CXRLE Pos={self.x},{self.y}\nx = 0, y = 0, rule = {self.rule}\n"
        return _written(folders, self.body[:4], self.rule, header + self.body + "\n")


@dataclass(frozen=True)
class Soup:
    """A rectangle filled row by row with the bits of SplitMix64 from seed 1, low bit first."""

    width: int
    height: int
    rule: str = "B3/S23"

    def file(self, folders: Folders) -> Path:
        area = self.width * self.height
        words = itertools.islice(_splitmix64(1), (area + 63) // 64)
        bits = "".join(f"{word:064b}"[::-1] for word in words)[:area]
        cells = bits.translate(str.maketrans("01", "bo"))
        rows = (cells[start : start + self.width] for start in range(0, area, self.width))
        body = re.sub("bb+|oo+", lambda run: f"{len(run[0])}{run[0][0]}", "$\n".join(rows))
        header = f"x = {self.width}, y = {self.height}, rule = {self.rule}\n"
        return _written(folders, f"soup{self.width}", self.rule, header + body + "!\n")


Source = Collected | Large | Typed | Soup


def _splitmix64(state: int) -> Iterator[int]:
    mask = (1 << 64) - 1
    while True:
        state = (state + 0x9E37_79B9_7F4A_7C15) & mask
        word = (state ^ state >> 30) * 0xBF58_476D_1CE4_E5B9 & mask
        word = (word ^ word >> 27) * 0x94D0_49BB_1331_11EB & mask
        yield word ^ word >> 31


def _existing(path: Path, advice: str) -> Path:
    if not path.is_file():
        raise Missing(f"{path} does not exist; {advice}")
    return path


def _written(folders: Folders, name: str, rule: str, text: str) -> Path:
    path = folders.scratch / (re.sub(r"\W", "_", f"{name} {rule}") + ".rle")
    path.write_text(text)
    return path
