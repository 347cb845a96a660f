"""Candidates, matches, arrivals, heat and pictures for a paper."""

import pickle
import xml.etree.ElementTree as ET

import numpy as np
import pytest

import hashlife
from hashlife import InvalidInputError, Pattern
from reference import GLIDER_CELLS, naive, random_cells

named = Pattern.named


def test_candidates_are_patterns_arrays_and_texts():
    soup = Pattern(random_cells(1, 8))
    given = [
        soup,
        soup.to_dense(),
        None,
        "acorn",
        [[1, 1], [1]],
        [[1, 1, 1]],
        np.array([[2]]),
        b"3?!",
    ]
    answers = hashlife.census_each(iter(given))
    assert [answer.line for answer in answers] == list(range(1, 9))
    kinds = [type(answer.error).__name__ if answer.error else None for answer in answers]
    bad = "InvalidInputError"
    assert kinds == [None, None, "TypeError", None, bad, None, bad, bad]
    assert answers[0].result == answers[1].result == soup.census()
    assert answers[5].result.objects == {"xp2_7": 1}


def test_a_stack_of_boards_and_a_lone_candidate():
    boards = np.random.default_rng(1).random((20, 6, 6)) < 0.5
    found = [answer.result for answer in hashlife.identify_each(boards, rule="B36/S23")]
    assert found == [Pattern.from_dense(board).with_rule("B36/S23").identify() for board in boards]
    for lone in (named("blinker"), np.ones((1, 3))):
        assert [answer.result.period for answer in hashlife.identify_each(lone)] == [2]
    assert hashlife.census_each([]) == []


def test_a_pattern_keeps_its_own_rule():
    ship = Pattern("2A$2B!", rule="/2/3")
    assert hashlife.census_each([ship])[0].result.objects == {"xq1_03_3": 1}


def test_matches_say_how_to_make_each_copy():
    ash, glider = named("r-pentomino").advance(1103), named("glider")
    found = ash.find(glider, any_orientation=True, any_phase=True)
    assert found.count == len(found.matches) == 6
    rest = ash
    for match in found.matches:
        copy = Pattern(naive(GLIDER_CELLS, match.phase)).transform(match.symmetry)
        rest -= copy.translate(match.x, match.y)
    assert rest.population == 116 - 30
    assert rest == ash.replace(glider, Pattern(), any_orientation=True, any_phase=True)
    assert ash.find(named("block"), limit=2).count == ash.find(named("block")).population == 8
    assert pickle.loads(pickle.dumps(found)) == found


def test_arrivals_and_heat_follow_a_naive_run():
    run = [random_cells(2, 10)]
    for _ in range(60):
        run.append(naive(run[-1], 1))
    start, cell = Pattern(run[0]), (-3, -7)
    rises = tuple(t for t in range(1, 61) if cell in run[t] and cell not in run[t - 1])
    arrivals = start.arrivals((*cell, 1, 1), 60)
    assert rises and arrivals == hashlife.Arrivals(rises, Pattern(run[60]))
    heat = start.heat(61, (-10, -12, 15, 9))
    expected = [
        [sum((x, y) in cells for cells in run) for x in range(-10, 5)] for y in range(-12, -3)
    ]
    assert (heat.dtype, heat.tolist()) == ("uint32", expected)
    assert start.heat(61).sum() == sum(map(len, run))
    assert Pattern().heat(5).shape == (0, 0)
    with pytest.raises(InvalidInputError, match="generations"):
        start.heat(0)


def test_pictures(tmp_path):
    gun = named("gosper-gun")
    gun.save_svg(tmp_path / "gun.svg", size=(300, 100))
    assert (tmp_path / "gun.svg").read_text() == gun.to_svg(size=(300, 100))
    assert ET.parse(tmp_path / "gun.svg").getroot().get("width") == "300"
    assert gun.to_png(heat=30) != gun.to_png()
    paths = gun.save_frames(tmp_path / "f%d.png", 2, step=30, region=(0, 0, 50, 20))
    assert paths == [tmp_path / "f0.png", tmp_path / "f1.png"]
    assert paths[1].read_bytes() == gun.advance(30).to_png(region=(0, 0, 50, 20))
