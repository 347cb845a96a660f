"""`life`, `alive_in_next_step` and `game_of_life`."""

import copy
import doctest
import subprocess
import sys

import numpy as np
import pytest

import hashlife
from hashlife import alive_in_next_step, game_of_life, life
from reference import GLIDER_CELLS, GUN, moved, naive, random_cells


@pytest.mark.parametrize("offset", [0, 2**63 - 5, -(2**63), 10**50])
@pytest.mark.parametrize("generations", [0, 1, 37])
def test_life_matches_the_naive_simulator(offset, generations):
    cells = moved(random_cells(generations), offset, -offset)
    assert life(cells, generations) == naive(cells, generations)


def test_life_goes_any_distance():
    assert life(GLIDER_CELLS, 4 * 10**100) == moved(GLIDER_CELLS, 10**100, 10**100)


@pytest.mark.parametrize(
    "cells",
    [
        [[0, 0], [1, 0], [2, 0], [2, 0]],
        ((x, False) for x in (False, True, 2)),
        [(np.int8(x), np.uint64(0)) for x in range(3)],
        [(0, 0), iter([1, 0]), np.array([2, 0])],
        np.array([[0, 0], [1, 0], [2, 0]]),
        hashlife.Pattern("3o!"),
    ],
)
def test_life_takes_any_iterable_of_pairs(cells):
    result = life(cells, np.int32(1))
    assert type(result) is set
    assert result == {(1, -1), (1, 0), (1, 1)}
    assert {type(value) for cell in result for value in cell} == {int}


@pytest.mark.parametrize(
    ("cells", "generations", "error"),
    [
        ([(0, 0)], -1, ValueError),
        ([(0, 0)], 1.0, TypeError),
        ([(0, 0)], 2**16384, OverflowError),
        ([(2**16385, 0)], 1, OverflowError),
        ([(0.5, 0)], 1, TypeError),
        ([(0, 0, 0)], 1, ValueError),
        ([0, 0], 1, TypeError),
        (None, 1, TypeError),
        (hashlife.Pattern(GUN), 10**12, OverflowError),
    ],
    ids=range(9),
)
def test_life_refuses(cells, generations, error):
    with pytest.raises(error):
        life(cells, generations)


def test_an_error_in_the_iterable_propagates():
    with pytest.raises(ZeroDivisionError):
        life(((1 // x, 0) for x in (1, 0)), 1)


@pytest.mark.parametrize("count", range(10))
def test_alive_in_next_step(count):
    neighbours = set(range(count))
    assert alive_in_next_step(True, neighbours) is (count in (2, 3))
    assert alive_in_next_step(np.False_, live_neighbours=neighbours) is (count == 3)


@pytest.mark.parametrize("generations", [1, 9])
def test_game_of_life_changes_the_rows_and_has_dead_borders(generations):
    inside = {(x, y) for x in range(9) for y in range(6)}
    cells = random_cells(3) & inside
    board = [[int((x, y) in cells) for x in range(9)] for y in range(6)]
    rows, array = list(board), np.array(board, dtype=bool)
    assert game_of_life(board, generations) is None
    game_of_life(array, generations)
    for _ in range(generations):
        cells = naive(cells, 1) & inside
    assert rows == board == [[int((x, y) in cells) for x in range(9)] for y in range(6)]
    assert array.tolist() == board


@pytest.mark.parametrize("last", [[0, 2, 0], (0, 1, 0), [0, 1]])
def test_game_of_life_counts_rows_from_1(last):
    with pytest.raises((TypeError, ValueError), match="row 3 "):
        game_of_life([[0, 1, 0], [0, 1, 0], last])


def test_game_of_life_parts_a_repeated_row():
    board = [[0, 1, 0]] * 3
    game_of_life(board)
    assert board == [[0, 0, 0], [1, 1, 1], [0, 0, 0]]


@pytest.mark.parametrize("board", [[], [[]], [[], []]])
def test_game_of_life_takes_a_board_without_cells(board):
    before = copy.deepcopy(board)
    game_of_life(board)
    assert board == before


@pytest.mark.parametrize(
    ("last", "generations", "error"),
    [
        ([0, 2, 0], 1, ValueError),
        ([0, "1", 0], 1, ValueError),
        ([0, 1], 1, ValueError),
        ((0, 1, 0), 1, TypeError),
        ([0, 1, 0], -1, ValueError),
    ],
)
def test_game_of_life_leaves_the_board_after_an_error(last, generations, error):
    board = [[0, 1, 0], [0, 1, 0], last]
    before = copy.deepcopy(board)
    with pytest.raises(error):
        game_of_life(board, generations)
    assert board == before


def test_numpy_is_optional():
    script = """
import sys, hashlife
glider = hashlife.Pattern("bo$2bo$3o!")
hashlife.life(glider, 4), hashlife.game_of_life([[1]]), glider.bounding_box, glider._repr_png_()
assert "numpy" not in sys.modules
sys.modules["numpy"] = None
glider.to_dense()
"""
    run = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=False
    )
    assert run.stderr.endswith("ImportError: arrays need NumPy: pip install numpy\n")


def test_everything_public_has_a_docstring_whose_examples_work():
    items = [hashlife, *(getattr(hashlife, n) for n in hashlife.__all__ if n != "SYMMETRIES")]
    for owner in (hashlife.Pattern, hashlife.Engine, hashlife.Simulation):
        items += [getattr(owner, name) for name in vars(owner) if not name.startswith("_")]
    runner, parser = doctest.DocTestRunner(), doctest.DocTestParser()
    for item in items:
        assert item.__doc__, item
        runner.run(parser.get_doctest(item.__doc__, dict(vars(hashlife)), repr(item), None, 0))
    assert runner.tries > 10
    assert runner.failures == 0
