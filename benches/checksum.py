"""Sum up a macrocell file, so that results of any size compare cell for cell.

The checksum adds up `state * X**x * Y**y` over the cells, modulo a prime. Moving a square
multiplies its sum by a constant, so a node's sum follows from those of its children, and
the total does not depend on how a program chose to lay out its tree.
"""

import functools
from pathlib import Path
from typing import NamedTuple

PRIME = (1 << 61) - 1
X = 0x0123_4567_89AB_CDEF
Y = 0x0FED_CBA9_8765_4321


class Summary(NamedTuple):
    """What a result is checked by. The box is x, y, width and height."""

    population: int
    box: tuple[int, int, int, int]
    checksum: int

    def moved_to(self, x: int, y: int) -> "Summary":
        """The summary of the same cells, with the corner of their box at (x, y)."""
        left, top, width, height = self.box
        checksum = self.checksum * _factor(x - left, y - top) % PRIME
        return Summary(self.population, (x, y, width, height), checksum)

    def __str__(self) -> str:
        return f"{self.population} cells in {self.box}, checksum {self.checksum:016x}"


#: A square that is not empty: population, checksum, and least x, least y, most x, most y.
_Square = tuple[int, int, int, int, int, int]


def _factor(x: int, y: int) -> int:
    return pow(X, x, PRIME) * pow(Y, y, PRIME) % PRIME


@functools.cache
def _corners(level: int) -> list[tuple[int, int, int]]:
    half = 1 << (level - 1)
    return [(x, y, _factor(x, y)) for x, y in ((0, 0), (half, 0), (0, half), (half, half))]


@functools.cache
def _row(y: int, marks: bytes) -> _Square | None:
    xs = [x for x, mark in enumerate(marks) if mark == ord("*")]
    return (len(xs), sum(_factor(x, y) for x in xs), xs[0], y, xs[-1], y) if xs else None


def _leaf(line: bytes) -> _Square | None:
    rows = [row for row in map(_row, range(8), line.split(b"$")) if row]
    if not rows:
        return None
    counts, sums, lefts, ys, rights, _ = zip(*rows)
    return sum(counts), sum(sums), min(lefts), ys[0], max(rights), ys[-1]


#: A single cell in each state, which is what the nodes of level 1 consist of.
_CELLS: list[_Square | None] = [None, *((1, state, 0, 0, 0, 0) for state in range(1, 256))]


def _branch(level: int, children: list[bytes], squares: list[_Square | None]) -> _Square | None:
    population = checksum = right = bottom = 0
    left = top = 1 << level
    for child, (x, y, factor) in zip(children, _corners(level)):
        if square := squares[int(child)]:
            count, total, x0, y0, x1, y1 = square
            population += count
            checksum += total * factor
            left, top = min(left, x + x0), min(top, y + y0)
            right, bottom = max(right, x + x1), max(bottom, y + y1)
    return (population, checksum % PRIME, left, top, right, bottom) if population else None


def summarise(path: Path) -> Summary:
    """Summarise an uncompressed macrocell file; `ValueError` if it is not one."""
    squares: list[_Square | None] = [None]
    level = 3
    with path.open("rb") as file:
        if not file.readline().startswith(b"[M2]"):
            raise ValueError(f"{path.name} is not a macrocell file")
        for line in file:
            if line[:1].isdigit():
                first, *children = line.split()
                level = int(first)
                squares.append(_branch(level, children, _CELLS if level == 1 else squares))
            elif line[:1] in b".*$":
                level = 3
                squares.append(_leaf(line))
    if squares[-1] is None:
        return Summary(0, (0, 0, 0, 0), 0)
    population, checksum, left, top, right, bottom = squares[-1]
    box = (left, top, right - left + 1, bottom - top + 1)
    half = 1 << (level - 1)
    # Golly centres the root, but one row down.
    return Summary(population, box, checksum).moved_to(left - half, top - half + 1)
