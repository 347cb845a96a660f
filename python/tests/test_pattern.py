"""Patterns as values, and the toolkit."""

import itertools
import operator
import pickle
import struct
from fractions import Fraction

import numpy as np
import pytest

import hashlife
from hashlife import Engine, Identity, Pattern, Rect, Sample
from reference import ACORN, AROUND, GLIDER, GLIDER_CELLS, GUN, moved, naive, random_cells


def test_advance_leaves_the_original():
    cells = random_cells(1)
    start = Pattern(cells, rule="highlife")
    later = start.advance(50)
    assert set(later) == later.to_set() == naive(cells, 50, born=(3, 6))
    assert (later.rule, later.generation, later.population) == ("B36/S23", 50, len(set(later)))
    assert (set(start), start.generation) == (cells, 0)


def test_a_huge_pattern_is_lazy_true_and_has_no_len():
    stream = Pattern(GUN).advance(30 * 10**30)
    assert stream.population == 36 + 5 * 10**30
    assert stream
    assert all(cell in stream for cell in itertools.islice(stream, 10_000))
    with pytest.raises(OverflowError, match="population"):
        len(stream)
    assert not Pattern()
    assert Pattern().bounding_box is None
    assert len(Pattern(GLIDER)) == 5


@pytest.mark.parametrize("op", [operator.or_, operator.and_, operator.xor, operator.sub])
def test_operators_are_those_of_sets(op):
    a, b = random_cells(1), random_cells(2)
    assert set(op(Pattern(a), Pattern(b))) == op(a, b)
    with pytest.raises(TypeError):
        op(Pattern(a), 1)


def test_comparing_and_hashing():
    glider = Pattern(GLIDER)
    again = Pattern(GLIDER_CELLS).with_generation(9)
    assert len({glider, again, glider.with_rule("B36/S23"), glider.advance(4)}) == 3
    assert glider != GLIDER_CELLS
    assert Pattern("bo!") <= glider
    assert not Pattern("bo!") >= glider
    assert (1, 0) in glider
    assert np.array([1, 0]) in glider
    assert not any(other in glider for other in [(0, 0), (10**9999, 0), "ab", None, (1, 0, 0)])


def test_repr_is_short_and_takes_any_number():
    assert repr(Pattern()) == "<Pattern B3/S23, generation 0, population 0>"
    assert "1" + "0" * 4500 in repr(Pattern(GLIDER).with_generation(10**4500))


def test_moving_and_editing():
    cells = random_cells(4)
    pattern = Pattern(cells)
    assert set(pattern.translate(-(10**40), True)) == moved(cells, -(10**40), 1)
    maps = [(1, 0, 0, 1), (0, -1, 1, 0), (-1, 0, 0, -1), (0, 1, -1, 0)]
    maps += [(-1, 0, 0, 1), (1, 0, 0, -1), (0, 1, 1, 0), (0, -1, -1, 0)]
    for name, (a, b, c, d) in zip(hashlife.SYMMETRIES, maps, strict=True):
        assert set(pattern.transform(name)) == {(a * x + b * y, c * x + d * y) for x, y in cells}
        assert pattern.transform(name).shape_digest() == pattern.shape_digest()
    assert pattern.transform("flip_x").digest() != pattern.digest()
    window, inside = (-1, 2, 5, 3), set(itertools.product(range(-1, 4), range(2, 5)))
    assert set(pattern.crop(window)) == set(pattern.cells_in(window)) == cells & inside
    assert set(pattern.with_rect(window, True)) == cells | inside
    assert set(pattern.with_cell(99, 0, 1)) == cells | {(99, 0)}
    assert Pattern(inside).bounding_box == Rect(*window)
    with pytest.raises(ValueError, match="rotate90"):
        pattern.transform("sideways")


def test_find_replace_and_components():
    glider, block = Pattern(GLIDER), Pattern("2o$2o!")
    field = glider | glider.translate(10**20, 5)
    assert set(field.find(glider, 1)) == {(0, 0), (10**20, 5)}
    assert field.replace(glider, block, margin=1) == block | block.translate(10**20, 5)
    assert set(field.components()) == {glider, glider.translate(10**20, 5)}
    assert field.component(10**20 + 1, 5) == glider.translate(10**20, 5)


def test_analysis():
    found = Pattern(GLIDER).identify()
    assert found == Identity("spaceship", 4, (1, 1), 0, "xq4_153", found.searched)
    assert Pattern(GUN).identify(budget=100).kind == "unknown"
    census = Pattern("b2o$2o$bo!").census()
    assert (census.fate, census.settled_at, census.objects["xq4_153"]) == ("settled", 1103, 6)
    assert Pattern(GLIDER).growth([0, 4 * 10**30]) == [
        Sample(0, 5, Rect(0, 0, 3, 3)),
        Sample(4 * 10**30, 5, Rect(10**30, 10**30, 3, 3)),
    ]


def test_engine():
    engine = Engine(memory_limit=8 << 20, threads=1, direct="off")
    assert engine.pattern(ACORN).advance(5206).engine.memory_limit == 8 << 20
    before = engine.memory_used
    engine.collect_garbage()
    assert engine.memory_used < before
    assert Pattern(Pattern(GUN), engine=engine).engine.threads == 1
    with pytest.raises(MemoryError):
        engine.pattern(GLIDER).to_dense((0, 0, 10**4, 10**4))
    with pytest.raises(ValueError, match="threads"):
        Engine(threads=-1)


@pytest.mark.parametrize("layers", ["auto", "on", "off"])
def test_layers_change_no_cell(layers):
    oncoming = {(60 - x, 80 - y) for x, y in GLIDER_CELLS}
    engine = pickle.loads(pickle.dumps(Engine(layers=layers)))
    later = engine.pattern({*GLIDER_CELLS, *oncoming}).advance(256)
    assert set(later) == moved(GLIDER_CELLS, 64, 64) | moved(oncoming, -64, -64)
    assert later.engine.layers == layers
    assert hashlife.soups("t", 2, layers=layers) == hashlife.soups("t", 2)


@pytest.mark.parametrize("lattice", ["auto", "30,15", "46,23", "64,7"])
def test_a_lattice_changes_no_cell(lattice):
    engine = pickle.loads(pickle.dumps(Engine(direct="off", lattice=lattice)))
    assert set(engine.pattern(GLIDER).advance(4000)) == moved(GLIDER_CELLS, 1000, 1000)
    assert engine.lattice == lattice
    assert hashlife.soups("t", 2, lattice=lattice) == hashlife.soups("t", 2)


def test_an_impossible_lattice_is_refused():
    assert repr(Engine(1 << 24, 3, lattice=" 30, 15")).endswith("threads=3, lattice='30,15')")
    with pytest.raises(ValueError, match="at most half the side"):
        Engine(lattice="30,16")


def test_layers_are_auto_on_or_off():
    assert Engine().layers == "auto"
    assert repr(Engine(1 << 24, 3, "on")) == "Engine(memory_limit=16777216, threads=3, layers='on')"
    with pytest.raises(ValueError, match="auto, on or off"):
        Engine(layers="yes")


@pytest.mark.parametrize("dtype", [bool, np.uint8, np.int64, float])
def test_dense_arrays(dtype):
    array = (np.random.default_rng(1).random((70, 50)) < 0.3).astype(dtype).T[::2]
    if dtype is np.int64:
        array = array * 256
    pattern = Pattern.from_dense(array, -3, 10**30)
    assert set(pattern) == {(int(x) - 3, int(y) + 10**30) for y, x in np.argwhere(array)}
    back = pattern.to_dense((-3, 10**30, 70, 25))
    assert (back.dtype, back.flags.writeable) == (np.uint8, True)
    assert np.array_equal(back, array != 0)


def test_coordinate_arrays():
    cells = random_cells(5)
    array = Pattern(cells).to_coordinates()
    assert (array.dtype, set(map(tuple, array.tolist()))) == (np.int64, cells)
    assert set(Pattern(np.asfortranarray(array.astype(">i2")))) == cells
    assert set(Pattern(np.array([[2**64 - 1, 0]], dtype=np.uint64))) == {(2**64 - 1, 0)}
    assert set(Pattern(np.array([[10**30, 0]]))) == {(10**30, 0)}
    assert (Pattern().to_coordinates().shape, Pattern().to_dense().shape) == ((0, 2), (0, 0))
    with pytest.raises(OverflowError):
        Pattern([(2**63, 0)]).to_coordinates()
    with pytest.raises(ValueError, match="from_dense"):
        Pattern(np.ones((3, 3), dtype=int))
    with pytest.raises(TypeError):
        Pattern(np.ones((3, 2)))


def png_size(data):
    assert data.startswith(b"\x89PNG")
    return struct.unpack(">II", data[16:24])


def test_pictures(tmp_path):
    gun = Pattern(GUN)
    for pattern in (Pattern(), gun, gun.advance(10**30)):
        assert max(png_size(pattern._repr_png_())) <= 640
    for zoom, size in [(3, (192, 96)), (1 / 4, (16, 8)), (Fraction(1, 2), (32, 16))]:
        assert png_size(gun.to_png(region=(0, 0, 64, 32), zoom=zoom)) == size
    gun.save_png(tmp_path / "a.png", size=50, colours=((0, 0, 0), (255, 255, 255)))
    assert png_size((tmp_path / "a.png").read_bytes()) == (50, 50)
    gun.save_gif(tmp_path / "a.gif", 3, step=10, delay=0.5, follow=True, zoom=2)
    assert (tmp_path / "a.gif").read_bytes() == gun.to_gif(
        3, step=10, delay=0.5, follow=True, zoom=2
    )
    gun.save_chart(tmp_path / "a.svg", range(0, 300, 30), title="Gosper")
    assert "Gosper" in (tmp_path / "a.svg").read_text()
    with pytest.raises(ValueError, match="power of two"):
        gun.to_png(zoom=0.3)
    with pytest.raises(TypeError, match="colors"):
        gun.to_png(colors=None)


def test_arrays_and_soups_are_placed_on_a_grid_as_text_is():
    rule = "B3/S23:T8,8"
    assert Pattern.from_dense(np.ones((8, 8)), rule=rule) == Pattern("OOOOOOOO\n" * 8, rule=rule)
    glider = np.pad(Pattern(GLIDER).to_dense(), ((0, 2), (0, 5)))
    assert Pattern.from_dense(glider, rule=rule) == Pattern(f"x = 8, y = 5\n{GLIDER}", rule=rule)
    assert set(Pattern.from_dense(glider, 0, 0, rule=rule)) == GLIDER_CELLS
    assert set(Pattern.from_dense(glider, rule="B36/S23")) == GLIDER_CELLS
    soup = moved(set(Pattern.soup("k_0")), -16, -16)
    assert set(Pattern.soup("k_0", rule="B3/S23:T16,16")) == soup


TORUS = "B3/S23:T8,8"
EDGE = {(-4, 0), (3, 0)}
PLANE = "B3/S23:P8,8"

#: Each takes one cell over an edge.
EDITS = {
    "translate": (lambda edge: edge.translate(1, 0), {(-3, 0), (-4, 0)}),
    "transform": (lambda edge: edge.transform("flip_x"), {(-3, 0), (-4, 0)}),
    "with_cell": (lambda edge: edge.with_cell(5, 0, True), EDGE | {(-3, 0)}),
    "with_rect": (lambda edge: edge.with_rect((0, 3, 1, 2), True), EDGE | {(0, 3), (0, -4)}),
    "or": (lambda edge: edge | Pattern("5bo!"), EDGE | {(-3, 0)}),
    "xor": (lambda edge: edge ^ Pattern("4bo!"), {(3, 0)}),
    "replace": (lambda edge: edge.replace(Pattern("o!"), Pattern("bo!"), 0), {(-3, 0), (-4, 0)}),
    "convolve": (lambda edge: edge.convolve(Pattern("bo!")), {(-3, 0), (-4, 0)}),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", EDITS)
def test_an_edit_wraps_round_a_torus_and_fails_at_a_dead_border(name):
    edit, expected = EDITS[name]
    result = edit(Pattern(EDGE, rule=TORUS))
    assert (set(result), result.rule) == (expected, TORUS)
    with pytest.raises(hashlife.InvalidInputError, match="outside the grid P8,8"):
        edit(Pattern(EDGE, rule=PLANE))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "make",
    [
        lambda length: Pattern([(3 + x, 0) for x in range(length)], rule=TORUS),
        lambda length: Pattern(Pattern(f"3b{length}o!"), rule=TORUS),
        lambda length: Pattern(f"3b{length}o!").with_rule(TORUS),
        lambda length: Pattern.from_dense([[1] * length], 3, rule=TORUS),
    ],
)
def test_a_pattern_is_placed_on_a_grid_if_it_fits(make):
    assert (set(make(1)), set(make(2))) == ({(3, 0)}, {(-1, 0), (0, 0)})
    with pytest.raises(hashlife.InvalidInputError, match="9×1 cells does not fit"):
        make(9)


@pytest.mark.parametrize("survival", [(2, 3), (2, 3, 8)])
def test_arrays_hold_true_states_under_b0(survival):
    board = np.random.default_rng(1).integers(0, 2, (8, 8))
    pattern = Pattern.from_dense(board * 255, rule=f"B03/S{''.join(map(str, survival))}:T8,8")
    for generation in range(4):
        later = pattern.advance(generation)
        assert np.array_equal(later.to_dense((-4, -4, 8, 8)), board)
        assert later.is_background_alive == (8 in survival or generation % 2 == 1)
        near = sum(np.roll(board, offset, (0, 1)) for offset in AROUND)
        board = np.where(board, np.isin(near, survival), np.isin(near, (0, 3))).astype(int)


def test_life_runs_a_pattern_in_its_own_rule():
    cells = random_cells(1)
    assert hashlife.life(Pattern(cells, rule="B36/S23"), 9) == naive(cells, 9, born=(3, 6))
    assert hashlife.life(Pattern(cells, rule="LifeHistory"), 9) == naive(cells, 9)
    assert hashlife.life(Pattern(GLIDER_CELLS, rule=TORUS), 32) == GLIDER_CELLS


def test_nan_is_no_cell():
    with pytest.raises(ValueError, match=r"array\[1, 0\] is NaN"):
        Pattern.from_dense([[0, 1], [np.nan, 1]])
    for call in (
        lambda: Pattern().with_cell(0, 0, np.nan),
        lambda: Pattern().with_rect((0, 0, 1, 1), np.float32("nan")),
        lambda: hashlife.alive_in_next_step(float("nan"), []),
    ):
        with pytest.raises(ValueError, match="NaN"):
            call()


@pytest.mark.parametrize("limit", [0, 1000])
def test_a_memory_limit_that_nothing_fits_in_is_refused(limit):
    for call in (Engine, lambda **limits: hashlife.soups("", 1, **limits)):
        with pytest.raises(ValueError, match="in bytes"):
            call(memory_limit=limit)
