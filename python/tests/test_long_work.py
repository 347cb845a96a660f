"""The GIL, Ctrl-C, progress, processes and Dask."""

import io
import itertools
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from tqdm import tqdm

import hashlife
from hashlife import Engine, Pattern
from reference import ACORN, GLIDER, GUN, naive, random_cells

#: Wolfram's rule 30 is chaotic, so this many generations never end.
ENDLESS = 2**40


class Stop(Exception):
    pass


def chaos(engine=None):
    return Pattern("o!", rule="W30", engine=engine or Engine(256 << 20, threads=2))


def square(side):
    return Pattern().with_rect((0, 0, side, side), True)


def interrupt(call, after=0.1):
    """Presses Ctrl-C during `call`, from a thread that needs the GIL. Returns the delay."""
    pressed = []

    def press():
        pressed.append(time.perf_counter())
        os.kill(os.getpid(), signal.SIGINT)

    # A shell starts a background job with SIGINT ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(after, press)
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            call()
        return time.perf_counter() - pressed[0]
    finally:
        timer.cancel()
        timer.join()
        signal.signal(signal.SIGINT, before)


#: None of these ends by itself in less than minutes.
LONG_CALLS = {
    "advance": lambda: chaos().advance(ENDLESS),
    "identify": lambda: chaos().identify(budget=ENDLESS),
    "growth": lambda: chaos().growth([1, ENDLESS]),
    "gif": lambda: chaos().to_gif(3, step=ENDLESS),
    "soups": lambda: hashlife.soups("", 10**12),
    "reading cells": lambda: hashlife.life(itertools.repeat((0, 0)), 1),
    "iterating": lambda: any(map((0.5).__eq__, map(len, square(2**40)))),
    "text": lambda: square(65_000).to_text("csv"),
}


@pytest.mark.parametrize("name", LONG_CALLS)
def test_ctrl_c_stops(name):
    interrupt(LONG_CALLS[name])
    assert set(Pattern(ACORN).advance(30)) == naive(set(Pattern(ACORN)), 30)


def test_ctrl_c_leaves_the_engine_usable():
    start = chaos()
    interrupt(lambda: start.advance(ENDLESS))
    assert set(start.advance(100)) == set(chaos().advance(100))


def test_ctrl_c_leaves_the_old_file(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("old")
    interrupt(lambda: square(65_000).save(path))
    hashlife._hashlife.wait_for_abandoned()
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_ctrl_c_stops_a_load_that_waits(tmp_path):
    path = tmp_path / "pipe"
    os.mkfifo(path)
    interrupt(lambda: Pattern.load(path))
    assert Pattern(GLIDER).advance(4).population == 5
    path.write_text(GLIDER)
    hashlife._hashlife.wait_for_abandoned()


def test_a_checkpoint_is_saved_on_ctrl_c_and_resumed(tmp_path):
    path = tmp_path / "run.mc"
    interrupt(lambda: chaos().advance(ENDLESS, checkpoint=path), after=0.5)
    saved = Pattern.load(path)
    assert saved == chaos().advance(saved.generation)
    target = saved.generation + 10
    assert chaos().advance(target, checkpoint=path) == saved.advance(10) == Pattern.load(path)
    with pytest.raises(ValueError, match="run"):
        Pattern(GLIDER).advance(target, checkpoint=path)


def test_progress_rises_and_an_exception_in_it_propagates():
    seen = []
    assert Pattern(ACORN).advance(5206, progress=seen.append).population == 633
    assert (seen, seen[-1]) == (sorted(seen), 1)
    start, calls = chaos(), itertools.count()

    def hook(_):
        assert start.population == 1
        if next(calls) == 3:
            raise Stop

    with pytest.raises(Stop):
        start.advance(ENDLESS, progress=hook)
    with pytest.raises(TypeError, match="progress"):
        start.advance(1, progress={})


@pytest.mark.parametrize(("total", "end"), [(None, 100), (10**30, 10**30), (1.0, 1.0)])
def test_progress_fills_a_tqdm_bar(total, end):
    with tqdm(total=total, file=io.StringIO()) as bar:
        Pattern(GUN).advance(10**30, progress=bar)
    assert bar.n == end


def test_threads_share_an_engine_with_a_long_step():
    engine, done = Engine(256 << 20), threading.Event()

    def hook(_):
        if done.is_set():
            raise Stop

    def check(seed):
        cells = random_cells(seed)
        return set(engine.pattern(cells).advance(20)) == naive(cells, 20)

    with ThreadPoolExecutor(4) as pool:
        endless = pool.submit(chaos(engine).advance, ENDLESS, progress=hook)
        try:
            assert all(pool.map(check, range(6)))
        finally:
            done.set()
        assert isinstance(endless.exception(), Stop)


INHERITED = Pattern.from_dense(
    np.random.default_rng(1).random((512, 512)) < 0.4, engine=Engine(threads=2)
)


def advance_both(pattern):
    return pattern.advance(600), INHERITED.advance(600)


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_multiprocessing_after_threads(method):
    INHERITED.advance(300)
    interrupt(lambda: chaos(INHERITED.engine).advance(ENDLESS))
    with multiprocessing.get_context(method).Pool(2) as pool:
        results = pool.map_async(advance_both, [INHERITED, Pattern(GUN)]).get(60)
    assert results == [advance_both(INHERITED), advance_both(Pattern(GUN))]


def test_dask_gets_the_counts_of_one_process():
    example = Path(__file__).parents[2] / "examples/dask_census.py"
    options = ["--workers", "2", "--seed", "d", "--count", "130", "--batch", "20"]
    output = subprocess.check_output([sys.executable, example, *options], text=True, timeout=120)
    head, *rows = output.splitlines()
    alone = hashlife.soups("d", 130)
    assert head == f"130 soups, {len(alone.unsettled)} unsettled"
    assert [row.split() for row in rows] == [
        [str(count), code, "first", "in", f"d{alone.samples[code]}"]
        for code, count in alone.objects.items()
    ]
