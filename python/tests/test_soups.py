"""Soup searches: here, with a checkpoint, and on a Dask cluster."""

import os
import pickle
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from distributed import Client, LocalCluster

import hashlife
from hashlife import Pattern, SoupCensus, soups

ROOT = Path(__file__).parents[2]


def stop_beyond(limit):
    def hook(fraction):
        if fraction > limit:
            raise KeyboardInterrupt

    return hook


def test_soups_merge_in_any_order():
    first, second = soups("t", 8), soups("t", 12, first=8, threads=1)
    assert first.merge(second) == second.merge(first) == soups("t", 20)


def test_a_symmetric_soup_is_the_one_that_is_searched():
    soup = Pattern.soup("t7", symmetry="D4_+2")
    assert soup == Pattern("soup:D4_+2/t7") == Pattern.load("soup:D4_+2/t7")
    found, census = soups("t", 1, first=7, symmetry="D4_+2"), soup.census()
    assert (found.objects, found.longest_lived) == (census.objects, ((7, census.settled_at),))
    with pytest.raises(hashlife.InvalidInputError, match="D8_1, D8_4"):
        soups("t", 1, symmetry="D8")


def test_soups_that_do_not_settle_are_listed():
    assert soups("", 2, rule="B2/S", max_population=2000).exploded == {0, 1}
    cramped = soups("", 1, rule="B2/S", max_population=10**9, budget=4000, memory_limit=1 << 20)
    assert (cramped.unsettled, cramped.out_of_memory) == ({0: "unsettled"}, {0})
    puffers = soups("k_", 3, rule="B3/S23-a4i")
    assert puffers.growing == {"yl60_1_3_b40ba10d83d0764693c4f7adcc00dfc1": {2}}
    for found in cramped, puffers:
        assert SoupCensus().merge(found) == found == pickle.loads(pickle.dumps(found))


def test_a_census_that_the_first_release_pickled_has_every_field():
    found = pickle.loads((ROOT / "tests/fixtures/0.1/soups.pickle").read_bytes())
    assert (found.soups, found.objects) == (3, soups("k_", 3).objects)
    assert (found.growing, found.longest_lived) == ({}, ())
    assert found.merge(soups("k_", 2, first=3)).objects == soups("k_", 5).objects


def test_a_gallery_has_the_codes_and_their_common_names(tmp_path):
    soups("k_", 1).save_gallery(tmp_path / "rare.svg")
    assert f">1 {hashlife.common_name('xs5_253')}<" in (tmp_path / "rare.svg").read_text()


@pytest.mark.parametrize("saves", [False, True])
def test_an_interrupted_search_hands_over_what_it_has(tmp_path, saves):
    path = tmp_path / "search.json" if saves else None
    with pytest.raises(KeyboardInterrupt) as caught:
        soups("t", 10**9, first=3, threads=1, checkpoint=path, progress=stop_beyond(20 / 10**9))
    partial = caught.value.partial
    assert partial.soups > 0
    assert partial == soups("t", partial.soups, first=3)
    more = partial.soups + 50
    assert soups("t", more, first=3, checkpoint=path) == soups("t", more, first=3)


def assert_keeps_its_tally(folder, count, stop=None, **options):
    """Runs a search whose checkpoint's folder vanishes on the way."""
    folder.mkdir()

    def remove(fraction):
        if fraction > 0:
            shutil.rmtree(folder, ignore_errors=True)
            if stop:
                raise stop

    with pytest.raises(FileNotFoundError) as caught:
        soups("t", count, checkpoint=folder / "search.json", progress=remove, **options)
    assert caught.value.partial == soups("t", caught.value.partial.soups)
    assert not stop or isinstance(caught.value.__cause__, stop)


def test_a_search_that_cannot_save_hands_over_what_it_has(tmp_path):
    assert_keeps_its_tally(tmp_path / "timed", 10**9, checkpoint_every=0.1)
    assert_keeps_its_tally(tmp_path / "stopped", 10**9, stop=KeyboardInterrupt)


def test_a_search_saves_before_a_signal_ends_it(tmp_path):
    script = """
import hashlife, os, signal
hook = lambda fraction: fraction > 0 and os.kill(os.getpid(), signal.SIGTERM)
hashlife.soups("t", 10**9, threads=1, checkpoint="search.json", progress=hook)
"""
    ended = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, timeout=60, check=False)
    assert ended.returncode == -signal.SIGTERM
    with pytest.raises(hashlife.InvalidInputError, match="more than the 0 asked for"):
        soups("t", 0, checkpoint=tmp_path / "search.json")


@pytest.fixture(scope="module")
def client():
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )
    with cluster, Client(cluster) as connected:
        yield connected


def test_a_cluster_gives_the_census_of_one_process(client):
    options = {"first": 5, "symmetry": "C2_4", "rule": "B3/S23-a4i", "max_population": 400}
    seen = []
    found = soups("d", 60, client=client, progress=seen.append, **options)
    assert found == soups("d", 60, **options)
    assert found.exploded and found.objects
    assert seen == sorted(seen) and seen[-1] == 1 and len(set(seen)) > 2
    assert soups("d", 0, client=client) == SoupCensus()
    with pytest.raises(TypeError, match="Dask Client"):
        soups("d", 1, client="tcp://127.0.0.1:8786")


def test_a_search_on_a_cluster_resumes_from_its_checkpoint(client, tmp_path):
    path = tmp_path / "search.json"
    with pytest.raises(KeyboardInterrupt) as caught:
        soups("d", 200, client=client, checkpoint=path, progress=stop_beyond(0))
    partial = caught.value.partial
    assert 0 < partial.soups < 200
    assert soups("d", partial.soups, checkpoint=path) == partial
    assert soups("d", 200, client=client, checkpoint=path) == soups("d", 200)


def test_a_search_on_a_cluster_that_cannot_save_hands_over_what_it_has(client, tmp_path):
    assert_keeps_its_tally(tmp_path / "gone", 200, client=client)


def test_a_search_survives_a_worker_that_is_killed(client):
    victims = list(client.run(os.getpid).values())[:1]

    def kill_one(fraction):
        if fraction > 0 and victims:
            assert fraction < 0.5
            os.kill(victims.pop(), signal.SIGKILL)

    assert soups("d", 2000, client=client, progress=kill_one) == soups("d", 2000)
    assert not victims


def test_the_example_prints_the_counts(client):
    command = [sys.executable, ROOT / "examples/dask_census.py", "30", client.scheduler.address]
    rows = subprocess.check_output(command, text=True, timeout=120).splitlines()
    assert [row.split()[:2] for row in rows] == [
        [str(count), code] for code, count in soups("k_", 30).objects.items()
    ]
