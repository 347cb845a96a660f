"""Our Python module beside NumPy and plain Python: `PYTHON board_jobs.py JOB REPEAT`.

Prints a JSON object with the best seconds of each side, by turns, and whether they agree.
"""

import collections
import json
import sys
import timeit
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

import hashlife

BOARDS, SIDE, GENERATIONS = 10_000, 64, 100
#: NumPy takes so many boards at a time, which then stay in the processor's cache.
BLOCK = 250

Cells = set[tuple[int, int]]
Rows = NDArray[Any]
States = NDArray[np.uint8]
#: Our side, the peer's, whether they agree, and the calls in one timing.
Race = tuple[Callable[[], object], Callable[[], object], bool, int]

AROUND = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


def naive(cells: Cells) -> Cells:
    counts = collections.Counter((x + dx, y + dy) for x, y in cells for dx, dy in AROUND)
    return {cell for cell, count in counts.items() if count == 3 or count == 2 and cell in cells}


def plain(board: States) -> None:
    """One generation in place, with dead edges."""
    padded = np.pad(board, 1)
    columns = padded[:-2] + padded[1:-1] + padded[2:]
    totals = columns[:, :-2] + columns[:, 1:-1] + columns[:, 2:]
    board[...] = (totals == 3) | (totals == 4) & (board == 1)


def add(a: Rows, b: Rows, c: Rows) -> tuple[Rows, Rows]:
    odd = a ^ b
    return odd ^ c, a & b | odd & c


def packed(boards: States) -> Iterator[tuple[slice, int, Rows]]:
    """Every generation of each block of tori, with a word for a row."""
    for start in range(0, len(boards), BLOCK):
        block = slice(start, start + BLOCK)
        rows: Rows = np.packbits(boards[block], -1, bitorder="little").view(np.uint64)[..., 0]
        yield block, 0, rows
        for generation in range(1, GENERATIONS + 1):
            low, high = add(rows << 1 | rows >> 63, rows, rows >> 1 | rows << 63)
            ones, carry = add(np.roll(low, 1, 1), low, np.roll(low, -1, 1))
            twos, fours = add(np.roll(high, 1, 1), high, np.roll(high, -1, 1))
            two, four = carry ^ twos, carry & twos ^ fours
            rows = ones & two & ~fours | rows & four & ~(ones | two)
            yield block, generation, rows


def soups(*shape: int) -> States:
    return np.random.default_rng(1).integers(0, 2, shape, dtype=np.uint8)


def populations() -> Race:
    boards, engine = soups(BOARDS, SIDE, SIDE), hashlife.Engine(threads=1)

    def ours() -> Any:
        return hashlife.evolve(boards, GENERATIONS, record="population", engine=engine)

    def theirs() -> NDArray[np.int64]:
        counts = np.empty((BOARDS, GENERATIONS + 1), np.int64)
        for block, generation, rows in packed(boards):
            counts[block, generation] = np.bitwise_count(rows).sum(axis=1)
        return counts

    return ours, theirs, np.array_equal(ours(), theirs()), 1


def histories() -> Race:
    """This takes 4 GiB."""
    boards, engine = soups(BOARDS, SIDE, SIDE), hashlife.Engine(threads=1)
    out = np.empty((BOARDS, GENERATIONS + 1, SIDE, SIDE), np.uint8)

    def unpacked(rows: Rows) -> States:
        return np.unpackbits(rows.view(np.uint8), bitorder="little").reshape(-1, SIDE, SIDE)

    def ours() -> None:
        hashlife.evolve(boards, GENERATIONS, record="all", out=out, engine=engine)

    def theirs() -> None:
        for block, generation, rows in packed(boards):
            out[block, generation] = unpacked(rows)

    ours()
    agree = all(
        np.array_equal(out[block, at], unpacked(rows)) for block, at, rows in packed(boards)
    )
    return ours, theirs, agree, 1


def board() -> Race:
    ours, theirs = soups(1024, 1024), soups(1024, 1024)
    hashlife.game_of_life(ours)
    plain(theirs)
    agree = np.array_equal(ours, theirs)
    return lambda: hashlife.game_of_life(ours), lambda: plain(theirs), agree, 20


def cells() -> Race:
    glider = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
    agree = hashlife.life(glider, 1) == naive(glider)
    return lambda: hashlife.life(glider, 1), lambda: naive(glider), agree, 10_000


def main(job: str, repeat: str) -> None:
    jobs = {run.__name__: run for run in (populations, histories, board, cells)}
    *sides, agree, calls = jobs[job]()
    turns = [[timeit.timeit(side, number=calls) for side in sides] for _ in range(int(repeat))]
    ours, theirs = (min(times) / calls for times in zip(*turns))
    print(json.dumps({"ours": ours, "theirs": theirs, "agree": agree}))


if __name__ == "__main__":
    main(*sys.argv[1:])
