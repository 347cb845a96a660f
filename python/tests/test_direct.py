"""`Simulation`, `evolve`, and `game_of_life` on arrays and under other rules."""

import copy
import pickle

import numpy as np
import pytest

import hashlife
from hashlife import Engine, InvalidInputError, OutOfMemoryError, Pattern, evolve, game_of_life
from reference import ACORN, AROUND, GLIDER, GUN, naive, random_cells


def naive_boards(boards, edges, born=(3,), survive=(2, 3), states=2):
    """One generation of a Generations rule, on true states."""
    mode = "wrap" if edges == "torus" else "constant"
    live = np.pad(boards == 1, [(0, 0)] * (boards.ndim - 2) + [(1, 1)] * 2, mode).astype(int)
    counts = sum(np.roll(live, shift, (-2, -1)) for shift in AROUND)[..., 1:-1, 1:-1]
    lives = np.where(boards == 0, np.isin(counts, born), (boards == 1) & np.isin(counts, survive))
    return np.where(lives, 1, np.where(boards == 0, 0, (boards + 1) % states))


def random_boards(*shape, states=2):
    return np.random.default_rng(1).integers(0, states, shape)


RULES = {
    None: {},
    "B36/S23": {"born": (3, 6)},
    "B03/S23": {"born": (0, 3)},
    "345/2/4": {"born": (2,), "survive": (3, 4, 5), "states": 4},
}


@pytest.mark.parametrize("shape", [(7, 5), (11, 9, 70), (1, 140, 130)])
@pytest.mark.parametrize("edges", ["torus", "dead"])
@pytest.mark.parametrize("rule", RULES)
def test_evolve_follows_a_naive_simulator(shape, edges, rule):
    frames = [random_boards(*shape, states=RULES[rule].get("states", 2))]
    for _ in range(6):
        frames.append(naive_boards(frames[-1], edges, **RULES[rule]))
    every = np.stack(frames, -3)
    expected = {"last": frames[-1], "all": every, "population": (every != 0).sum((-2, -1))}
    for record, wanted in expected.items():
        found = evolve(frames[0], 6, rule=rule, edges=edges, record=record)
        assert found.dtype == ("int64" if record == "population" else "uint8")
        assert np.array_equal(found, wanted)


@pytest.mark.parametrize("dtype", ["uint8", "bool", "int64", "float32"])
def test_evolve_takes_and_fills_any_array(dtype):
    boards = random_boards(3, 8, 12).astype(dtype)
    later = naive_boards(boards.astype(int), "torus")
    assert np.array_equal(evolve(boards.tolist(), 1), later)
    assert np.array_equal(evolve(boards[:, ::-1], 1), later[:, ::-1])
    for out in (np.ones_like(boards), np.ones((12, 8, 3), dtype).T, boards):
        assert evolve(boards, 1, out=out) is out
        assert np.array_equal(out, later)


def test_evolve_leaps_and_takes_a_grid_and_nothing_at_all():
    glider = Pattern(GLIDER).to_dense((0, 0, 8, 8))
    assert np.array_equal(evolve(glider, 10**30), glider)
    bottle = Pattern.from_dense(glider, rule="B3/S23:K8*,8").advance(30)
    assert np.array_equal(evolve(glider, 30, rule=bottle.rule), bottle.to_dense((-4, -4, 8, 8)))
    assert evolve(np.zeros((0, 4, 4)), 3, record="all").shape == (0, 4, 4, 4)
    assert evolve(np.zeros((2, 0, 4)), 1, record="population").tolist() == [[0, 0], [0, 0]]


@pytest.mark.parametrize(
    ("boards", "options", "error", "words"),
    [
        ([[0, 1], [1]], {}, InvalidInputError, "ragged"),
        ([0, 1, 1, 0], {}, InvalidInputError, "two dimensions or three"),
        ([[0, 1], [2, 0]], {}, InvalidInputError, "row 1, column 0"),
        ([[0, 1], [256, 0]], {}, InvalidInputError, r"boards\[1, 0\] is 256"),
        ([[0, -1], [0, 0]], {}, InvalidInputError, r"boards\[0, 1\] is -1"),
        ([[0, 0.5], [0, 0]], {}, InvalidInputError, "is 0.5"),
        ([[0, np.nan], [0, 0]], {}, InvalidInputError, "is nan"),
        ([["0", "1"], ["1", "0"]], {}, TypeError, "holds numbers"),
        ([[0, 1, 0], [1, 0, 0]], {}, InvalidInputError, r"shape \(2, 2\), and the result \(2, 3\)"),
        ([[0, 1], [1, 0]], {"record": "all"}, InvalidInputError, "shape"),
        ([[0, 1], [1, 0]], {"record": "first"}, InvalidInputError, "'first'"),
        ([[0, 1], [1, 0]], {"edges": "wrap"}, InvalidInputError, "torus or dead"),
        ([[0, 1], [1, 0]], {"rule": "B3/S23:T3,3"}, InvalidInputError, "2×2"),
        ([[0, 1], [1, 0]], {"generations": -1}, InvalidInputError, "negative"),
    ],
)
def test_evolve_names_a_fault_and_writes_nothing(boards, options, error, words):
    out = np.full((2, 2), 7, "uint8")
    with pytest.raises(error, match=words):
        evolve(boards, **{"generations": 1, **options}, out=out)
    assert (out == 7).all()


def test_evolve_refuses_an_out_that_cannot_hold_the_result():
    out = np.full(2, 7, "uint8")
    with pytest.raises(InvalidInputError, match="cannot hold 400"):
        evolve(np.ones((20, 20)), 1, record="population", out=out)
    out.flags.writeable = False
    with pytest.raises(InvalidInputError, match="read-only"):
        evolve(np.ones((2, 2)), 1, record="population", out=out)
    assert out.tolist() == [7, 7]
    with pytest.raises(OutOfMemoryError):
        evolve(np.ones((2, 2)), 10**30, record="all")


def stop_at_once(fraction):
    if fraction > 0:
        raise KeyboardInterrupt


def test_long_work_reports_and_can_be_stopped():
    boards = random_boards(400, 64, 64)
    with pytest.raises(KeyboardInterrupt):
        evolve(boards, 60_000, rule="B34/S34", progress=stop_at_once)
    start = Pattern.from_dense(boards[0], rule="B34/S34:T64,64")
    run = start.simulation()
    with pytest.raises(KeyboardInterrupt):
        run.step(10**9, progress=stop_at_once)
    run.step(2)
    assert run.to_pattern() == start.advance(run.generation)


@pytest.mark.parametrize("rule", RULES)
def test_game_of_life_takes_a_rule(rule):
    array = random_boards(9, 61, states=RULES[rule].get("states", 2))
    rows, later = array.tolist(), naive_boards(array, "dead", **RULES[rule])
    game_of_life(array, rule=rule)
    game_of_life(rows, rule=rule)
    assert array.tolist() == rows == later.tolist()


def test_game_of_life_leaves_an_array_after_an_error():
    for array, rule in [(np.array([[1, 2]]), None), (np.array([[True, True]]), "/2/3")]:
        before = array.copy()
        with pytest.raises(InvalidInputError):
            game_of_life(array, rule=rule)
        assert np.array_equal(array, before)


@pytest.mark.parametrize("direct", ["auto", "on", "off"])
def test_a_simulation_follows_a_naive_simulator(direct):
    engine, cells = pickle.loads(pickle.dumps(Engine(direct=direct))), random_cells(1)
    run, frame = engine.pattern(cells).simulation(), np.ones((30, 40), "uint8")
    for generation in range(1, 60):
        run.step()
        cells, now = naive(cells, 1), run.to_pattern()
        assert (run.generation, run.population) == (generation, len(cells))
        assert now.to_set() == cells and run.bounding_box == now.bounding_box
        assert run.to_dense((-9, -12, 40, 30), out=frame) is frame
        assert np.array_equal(frame, now.to_dense((-9, -12, 40, 30)))
        assert run.state(0, 0) == ((0, 0) in cells)
    assert np.array_equal(run.to_dense(), now.to_dense())
    # So short a run is stepped directly, unless that is turned off.
    assert engine.direct == direct and (engine.counters().results > 0) == (direct == "off")


def test_a_simulation_leaps_is_copied_and_finds_cells():
    run, block = Pattern(GUN).simulation(), {(0, 4), (1, 4), (0, 5), (1, 5)}
    assert run.contains(block) and run.contains(Pattern(block), margin=8)
    assert not run.contains(block, margin=9) and not run.contains([(0, 0)], 0)
    other = copy.copy(run)
    run.step(10**9)
    assert (run.population, other.population) == (166_666_713, 36)
    assert repr(other) == "<Simulation of B3/S23 at generation 0>"


def test_a_simulation_is_as_it_was_after_a_wrong_argument():
    run, frame = Pattern(ACORN).simulation(), np.full((3, 3), 7)
    with pytest.raises(InvalidInputError, match="negative"):
        run.step(-1)
    with pytest.raises(InvalidInputError, match=r"and the result \(3, 7\)"):
        run.to_dense(out=frame)
    assert run.generation == 0 and (frame == 7).all()


def test_direct_is_auto_on_or_off():
    assert repr(Engine(1 << 24, 3, direct="on")).endswith("threads=3, direct='on')")
    assert hashlife.soups("t", 2, direct="on") == hashlife.soups("t", 2)
    with pytest.raises(InvalidInputError, match="auto, on or off"):
        Engine(direct="yes")
