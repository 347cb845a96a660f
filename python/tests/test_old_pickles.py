"""Pickles of the rules that release 0.1 read otherwise."""

import pickle
from pathlib import Path

import pytest

from hashlife import FormatWarning, Pattern

FIXTURES = Path(__file__).parents[2] / "tests/fixtures"
BLINKING = "R2,C0,S3-19,B0-3"
GRID = {(x, y) for x in range(-10, 10) for y in range(-10, 10)}
NEAR = [(dx, dy) for dx in range(-2, 3) for dy in range(-2, 3) if dx or dy]


def release(name):
    """A pattern, and the states that the release gave it then and five generations later."""
    return pickle.loads((FIXTURES / f"0.1/rules/{name}.pickle").read_bytes())


def states_of(pattern):
    return {cell: pattern.state(*cell) for cell in pattern}


@pytest.mark.parametrize("name", ["b0-blinking-even", "b0-blinking-odd", "b0-alive"])
def test_b0_on_a_torus_keeps_its_true_states(name):
    pattern, *expected = release(name)
    for now, states in zip([pattern, pattern.advance(5)], expected, strict=True):
        is_inverted = name == "b0-alive" or now.generation % 2 == 1
        assert (GRID - set(now) if is_inverted else set(now)) == set(states)
    assert pickle.loads(pickle.dumps(pattern)) == pattern


@pytest.mark.parametrize("name", ["b0-three-states", "hexagonal-map", "own-hutton"])
def test_other_rules_keep_their_cells_and_their_future(name):
    pattern, now, later = release(name)
    assert [states_of(pattern), states_of(pattern.advance(5))] == [now, later]
    assert pickle.loads(pickle.dumps(pattern)) == pattern


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("b0-plane", "outside the plane"),
        ("small-triangular", "too small"),
        ("two-symmetries", "last symmetries"),
    ],
)
def test_a_rule_that_ran_unlike_golly_keeps_its_cells_and_warns(name, cause):
    with pytest.warns(FormatWarning, match=cause):
        pattern, now, _ = release(name)
    if name == "b0-plane":
        now = dict.fromkeys(GRID - set(now), 1)
    assert states_of(pattern) == now


def test_a_pickle_of_version_3_holds_the_cells_that_differ_from_the_background():
    pattern = pickle.loads((FIXTURES / "states/pattern-3.pickle").read_bytes())
    start = Pattern(f"x = 3, y = 3, rule = {BLINKING}:T20,20\nb2o$2o$bo!")

    def lives(x, y):
        around = (((x + dx + 10) % 20 - 10, (y + dy + 10) % 20 - 10) for dx, dy in NEAR)
        count = sum(cell in start for cell in around)
        return 3 <= count <= 19 if (x, y) in start else count <= 3

    assert set(pattern) == {cell for cell in GRID if not lives(*cell)}
    assert pattern == start.advance(1)
