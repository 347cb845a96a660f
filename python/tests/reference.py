"""A naive simulator and well-known patterns, for the tests to compare against."""

import random
from collections import Counter

GLIDER = "bo$2bo$3o!"  # Richard Guy, 1969
ACORN = "bo$3bo$2o2b3o!"  # Charles Corderman, 1971
GUN = (  # Bill Gosper, 1970
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$"
    "10bo5bo7bo$11bo3bo$12b2o!"
)
GLIDER_CELLS = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def naive(cells, generations, born=(3,)):
    for _ in range(generations):
        counts = Counter((x + dx, y + dy) for x, y in cells for dx, dy in AROUND)
        cells = {cell for cell, n in counts.items() if n in ((2, 3) if cell in cells else born)}
    return cells


def random_cells(seed, side=20):
    rng = random.Random(seed)
    return {(x - 7, y - 11) for x in range(side) for y in range(side) if rng.random() < 0.4}


def moved(cells, dx, dy):
    return {(x + dx, y + dy) for x, y in cells}
