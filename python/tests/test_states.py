"""Rules of more states, tables, and arrays of states."""

import pickle
import random
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import hashlife
from hashlife import Engine, InvalidInputError, Pattern
from reference import AROUND

FIXTURES = Path(__file__).parents[2] / "tests/fixtures/states"
RING = "x = 5, y = 3, rule = WireWorld\n.BAC$C3.C$.3C!"
MARKED = "x = 3, y = 1, rule = LifeHistory\nABD!"
# Cells of state 1 move east, and those of state 2 stay.
SLIDE = "n_states:3\nneighborhood:oneDimensional\nsymmetries:none\n0101\n1000\n"


def states_of(pattern):
    return {cell: pattern.state(*cell) for cell in pattern}


def wireworld(cells):
    def after(x, y, state):
        heads = sum(cells.get((x + dx, y + dy)) == 1 for dx, dy in AROUND)
        return state + 1 if state < 3 else 1 if heads in (1, 2) else 3

    return {cell: after(*cell, state) for cell, state in cells.items()}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "Slide.table").write_text(SLIDE)
    return tmp_path


def test_an_array_of_states_runs_as_the_naive_simulator_does():
    rng = random.Random(1)
    rows = [rng.choices([0, 0, 1, 2, 3, 3, 3], k=30) for _ in range(20)]
    cells = {(x - 9, y + 4): s for y, row in enumerate(rows) for x, s in enumerate(row) if s}
    start = Pattern.from_states(rows, -9, 4, rule="WireWorld")
    assert start.to_dense((-9, 4, 30, 20)).tolist() == rows
    for _ in range(37):
        cells = wireworld(cells)
    later = start.advance(37)
    assert states_of(later) == cells
    assert later.population_by_state() == Counter(cells.values())
    assert set(later.select(iter([1, 2]))) == {cell for cell, s in cells.items() if s < 3}


@pytest.mark.parametrize("dtype", ["uint8", "int8", ">i4", "uint64", "float32"])
@pytest.mark.parametrize("make", [Pattern.from_states, Pattern.from_dense])
def test_arrays_keep_their_states(make, dtype):
    array = np.array([[2, 0], [1, 3], [0, 3]], dtype).T
    assert make(array, rule="WireWorld").to_dense().tolist() == array.tolist()


@pytest.mark.parametrize("value", [-1, 4, 257, 1.5, np.nan, np.inf])
def test_what_is_no_state_is_refused(value):
    with pytest.raises(InvalidInputError, match=r"array\[0, 1\]|state 4"):
        Pattern.from_states([[1, value]], rule="WireWorld")


def test_single_cells_and_what_the_rule_says_of_them():
    ring = Pattern(RING)
    assert (ring.states, Pattern().states) == (4, 2)
    assert ring.with_state(10**30, -1, 2).state(10**30, -1) == 2
    assert (ring.state_name(1), Pattern().state_name(1)) == ("electron head", None)
    assert Pattern(rule="LifeHistory").colour(1) == (0, 255, 0)
    for state in (-1, 4, 256):
        with pytest.raises(InvalidInputError, match="state"):
            ring.with_state(0, 0, state)
    for call in (ring.census, lambda: ring.with_rule("Life"), lambda: ring.to_text("cells")):
        with pytest.raises(InvalidInputError, match="select"):
            call()


@pytest.mark.parametrize("rule", ["WireWorld:T4,4", "R1,C4,M0,S2..3,B0..1,NM:T4,4"])
def test_a_grid_keeps_the_states(rule):
    row = Pattern.from_states([[1, 2, 3, 2]], rule=rule)
    assert row.translate(-1, 0).to_dense().tolist() == [[2, 3, 2, 1]]
    with pytest.raises(hashlife.InvalidInputError, match="does not fit"):
        Pattern.from_states([[1, 2, 3, 2, 1]], rule=rule)


@pytest.mark.filterwarnings("error")
def test_marks_are_kept_unless_a_two_state_rule_is_given():
    for marked in (Engine().pattern(MARKED), Pattern(MARKED, rule="LifeHistory")):
        assert marked.to_dense().tolist() == [[1, 2, 4]]
    for plain in (Pattern(MARKED, rule="Life"), Pattern(MARKED).with_rule("Life")):
        assert states_of(plain) == {(0, 0): 1}


def test_tables_are_found_in_folders_and_beside_the_file(folder):
    text = "x = 1, y = 1, rule = Slide\nA!"
    (folder / "dot.rle").write_text(text)
    found = Pattern(text, rules=folder)
    for dot in (
        found,
        Pattern.load(folder / "dot.rle"),
        Pattern([(0, 0)], rule="Slide", rules=["elsewhere", str(folder)]),
        Pattern("o!").with_rule("Slide", rules=str(folder)),
        Pattern("o!", rule=f"@RULE Slide\n@TABLE\n{SLIDE}"),
        found.with_rule("Slide:T300,300"),
    ):
        assert set(dot.advance(100)) == {(100, 0)}
    with pytest.raises(InvalidInputError, match="Slide"):
        Pattern(text)
    (folder / "Bad.table").write_text(SLIDE.replace("0101", "0103"))
    with pytest.raises(InvalidInputError, match=r"Bad\.table") as caught:
        Pattern(rule="Bad", rules=folder)
    assert caught.value.line == 4


def test_pickles_carry_their_states_and_their_table(folder):
    patterns = [Pattern(RING), Pattern(MARKED)]
    patterns.append(Pattern("B$A!", rule="Slide", rules=folder))
    data = pickle.dumps(patterns)
    (folder / "Slide.table").unlink()
    assert pickle.loads(data) == patterns
    assert states_of(pickle.loads(data)[2].advance(9)) == {(0, 0): 2, (9, 1): 1}


def test_a_pickle_of_version_2_opens():
    marked, sliding = pickle.loads((FIXTURES / "patterns.pickle").read_bytes())
    assert (marked.rule, marked.to_dense().tolist()) == ("LifeHistory", [[1, 2, 4]])
    assert (sliding.rule, sliding.generation) == ("Slide", 5)
    assert states_of(sliding.advance(4)) == {(0, 0): 2, (9, 1): 1}
