"""Growth, periods, statistics, parts, arrivals, the past, batches and names."""

import io
import pickle

import pytest

import hashlife
from hashlife import FormatWarning, InvalidInputError, Pattern, Rect
from reference import naive

named = Pattern.named


def test_names():
    assert all(named(known.name).notes.name == known.title for known in hashlife.names())
    assert named("glider", rule="B36/S23").rule == "B36/S23"
    with pytest.raises(InvalidInputError, match="did you mean `pulsar`"):
        named("pulser")


def test_growth():
    found = named("gosper-gun").identify()
    assert found.growth == hashlife.Grower("gun", 30, (0, 0), {"xq4_153": 1}, 1.0)
    assert found in {pickle.loads(pickle.dumps(found))}
    assert named("glider").identify().growth is None


def test_period_and_stats():
    found = named("pulsar").identify(period=30, stats=True)
    assert (found.period, found.stats.rotor, found.stats.min_rule) == (3, 64, "B3/S23")
    assert named("pulsar").identify(period=31).kind == "unknown"
    with pytest.raises(InvalidInputError, match="no budget"):
        named("pulsar").identify(period=3, budget=9)


def test_parts():
    block = hashlife.Part("xs4_33", "block", Rect(0, 0, 2, 2), 1, (0, 0), None, None)
    assert named("block").census(parts=True).parts == (block,)
    (glider,) = named("glider").census(parts=True).parts
    assert (glider.lane, glider.timing, named("block").census().parts) == (0, -4, None)


def test_a_result_pickled_without_the_newer_fields_has_their_defaults():
    found = named("block").identify()
    del vars(found)["growth"], vars(found)["stats"]
    assert pickle.loads(pickle.dumps(found)) == named("block").identify()


def test_until_alive():
    arrival = named("glider").until_alive((9, 9, 2, 2), 10**30)
    time = next(n for n in range(99) if any(min(c) >= 9 for c in naive(set(named("glider")), n)))
    assert (arrival.reached, arrival.pattern.generation) == (True, time)
    assert not named("glider").until_alive((-9, -9, 2, 2), 10**30).reached


def test_rewind():
    assert naive(set(named("lwss").rewind(41)), 41) == set(named("lwss"))
    with pytest.raises(InvalidInputError, match="collided"):
        (named("block") | named("glider").translate(9, 9)).rewind(100)


def test_convolve_and_metafy():
    glider, block = named("glider"), named("block")
    assert set(glider.convolve(block)) == {(x + i, y + j) for x, y in glider for i, j in block}
    tiled = {(5 * x + i, 5 * y + j) for x, y in glider for i, j in block}
    assert set(glider.metafy(Pattern(), block, 5)) == tiled
    assert glider.metafy(block, block, pitch=5, margin=1).population == 25 * 4


def test_each_takes_a_path_or_texts(tmp_path):
    text = "#N Blinker\n3o!\nbo$2bo$3%!\nglider\n"
    (tmp_path / "results.txt").write_text(text)
    for source in (tmp_path / "results.txt", io.StringIO(text), text.encode().splitlines()):
        good, bad, last = hashlife.identify_each(source, stats=True)
        assert (good.line, good.name, good.result.stats.heat, good.error) == (2, "Blinker", 4, None)
        assert (bad.result, type(bad.error), bad.error.line) == (None, InvalidInputError, 3)
        assert last.result == named("glider").identify(stats=True)
    with pytest.raises(FileNotFoundError):
        hashlife.census_each(tmp_path / "gone.txt")


def test_census_each_passes_on_options_and_warnings():
    (answer,) = hashlife.census_each(["acorn"], parts=True, rule="B36/S23")
    assert answer.result == named("acorn", rule="B36/S23").census(parts=True)
    with pytest.warns(FormatWarning, match="line 1: .*remark"):
        hashlife.census_each(["3o! blinker"])
