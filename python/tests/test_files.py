"""Files, pickles and exceptions."""

import copy
import errno
import pickle
from pathlib import Path

import pytest

import hashlife
from hashlife import Engine, Notes, Pattern
from reference import GLIDER, GLIDER_CELLS, GUN, moved, random_cells

ROOT = Path(__file__).parents[2]
NOTES = Notes("Glider", "Richard Guy", ("two\nlines", "", " é "))


@pytest.mark.parametrize("name", ["a.rle", "a.mc", "a.mc.gz", "a.lif", "a.csv"])
def test_files_round_trip(tmp_path, name):
    cells, path = random_cells(1), tmp_path / name
    Pattern(cells).save(path)
    for back in (Pattern.load(path), Engine().load(str(path)), Pattern(path.read_bytes())):
        assert set(back) == cells


def test_text_and_format(tmp_path):
    assert Pattern("OOO").to_text() == "x = 3, y = 1, rule = B3/S23\n3o!\n"
    Pattern(GLIDER).save(tmp_path / "a.txt", "mc")
    assert (tmp_path / "a.txt").read_text() == Pattern(GLIDER).to_text("mc")


def test_os_errors_are_the_usual_ones(tmp_path):
    path = tmp_path / "none" / "a.rle"
    for call in (Pattern.load, Pattern(GLIDER).save):
        with pytest.raises(FileNotFoundError) as caught:
            call(path)
        assert (caught.value.errno, caught.value.filename) == (errno.ENOENT, str(path))
    with pytest.raises(IsADirectoryError):
        Pattern.load(tmp_path)
    with pytest.raises(TypeError, match="load"):
        Pattern(path)


def test_bad_input_names_its_line_even_after_pickling():
    with pytest.raises(ValueError, match=r"^line 2: ") as caught:
        Pattern("x = 1, y = 1\n3B!")
    error = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(error, hashlife.Error)
    assert (error.line, str(error)) == (2, str(caught.value))
    with pytest.raises(hashlife.InvalidInputError):
        Pattern(GLIDER, rule="B9/S")


def test_a_read_warns_of_what_it_does_not_use():
    with pytest.warns(hashlife.FormatWarning, match="colour") as caught:
        assert set(Pattern("x,y,colour\n5,7,red")) == {(5, 7)}
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize("rule", ["B36/S23", "B3/S23:T50,40", "B0123478/S01234678"])
@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_pickles_keep_everything(rule, protocol):
    pattern = Pattern(random_cells(2), rule=rule).with_generation(10**4500 + 1).with_notes(NOTES)
    back = pickle.loads(pickle.dumps(pattern, protocol))
    assert (set(back), back.rule, back.notes) == (set(pattern), pattern.rule, NOTES)
    assert back.generation - pattern.generation == 0


def test_pickles_are_compact():
    stream = Pattern(GUN).advance(10**30)
    data = pickle.dumps(stream)
    assert len(data) < 50_000
    assert pickle.loads(data) == stream
    assert copy.deepcopy(stream) is stream
    assert pickle.loads(pickle.dumps(Pattern())) == Pattern()
    assert repr(pickle.loads(pickle.dumps(Engine(1 << 24, 3)))) == repr(Engine(1 << 24, 3))


def test_the_pickle_of_release_0_1_opens():
    data = (ROOT / "tests/fixtures/0.1/far.pickle").read_bytes()
    pattern, engine, identity = pickle.loads(data)
    assert set(pattern) == moved(GLIDER_CELLS, 10**30, 10**30)
    assert (pattern.rule, pattern.generation, pattern.notes) == ("B36/S23", 4 * 10**30, NOTES)
    assert (engine.memory_limit, engine.threads, identity.apgcode) == (1 << 24, 3, "xq4_153")


def test_a_pickle_from_a_later_release_is_refused():
    restore, (version, *state) = Pattern(GLIDER).__reduce__()
    with pytest.raises(ValueError, match="upgrade"):
        restore(version + 1, *state)
