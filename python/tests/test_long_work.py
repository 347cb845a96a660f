"""The GIL, Ctrl-C, progress and processes."""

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
    "until_alive": lambda: chaos().until_alive((0, -9, 1, 1), ENDLESS),
    "each": lambda: hashlife.identify_each(["o!"] * 9, rule="W30", budget=ENDLESS),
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


@pytest.mark.parametrize("name", ["find", "replace", "convolve", "to_png"])
def test_ctrl_c_leaves_nothing_running(name):
    soup = Pattern.from_dense(np.random.default_rng(1).random((4000, 4000)) < 0.5)
    template = soup.crop((0, 0, 300, 300))
    calls = {
        "find": lambda: soup.find(template, 300),
        "replace": lambda: soup.replace(Pattern("o!"), template, 0),
        "convolve": lambda: soup.convolve(template),
        "to_png": lambda: soup.to_png(region=(0, 0, 4000, 4000), zoom=2),
    }
    interrupt(calls[name], after=0.02)
    time.sleep(0.2)
    before = time.process_time()
    time.sleep(0.2)
    assert time.process_time() - before < 0.05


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


#: Sends itself the signal once the run is under way. `{setup}` may set a handler.
SIGNALLED = """
import itertools, os, resource, signal, sys, threading
from hashlife import Pattern

resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
number, path, calls = signal.{name}, sys.argv[1], itertools.count()
signal.signal(number, signal.SIG_DFL)
{setup}

def hook(fraction):
    if fraction > 0 and next(calls) == 5:
        os.kill(os.getpid(), number)

def run(path=path, progress=hook):
    Pattern("o!", rule="W30").advance(2**40, checkpoint=path, progress=progress)

{start}
"""


def signalled(path, name="SIGTERM", setup="", start="run()"):
    program = SIGNALLED.format(name=name, setup=setup, start=start)
    return subprocess.call([sys.executable, "-c", program, path], timeout=60)


def assert_saved(path):
    saved = Pattern.load(path)
    assert saved.generation > 0
    assert saved == chaos().advance(saved.generation)


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGQUIT", "SIGXCPU"])
def test_a_signal_that_ends_the_job_acts_after_a_save(tmp_path, name):
    assert signalled(tmp_path / "run.mc", name) == -getattr(signal, name)
    assert_saved(tmp_path / "run.mc")


def test_runs_on_other_threads_all_save_first(tmp_path):
    start = """
other = threading.Thread(target=run, args=(path + "2", None))
other.start()
while not os.path.exists(os.path.dirname(path) + "/.run.mc2.lock"):
    pass
threading.Thread(target=run).start()
other.join()
"""
    assert signalled(tmp_path / "run.mc", start=start) == -signal.SIGTERM
    assert_saved(tmp_path / "run.mc")
    assert_saved(tmp_path / "run.mc2")


@pytest.mark.parametrize("leave", ["os._exit", "sys.exit"])
def test_the_programs_own_handler_runs_after_a_save(tmp_path, leave):
    setup = f"signal.signal(number, lambda *_: {leave}(7 if os.path.exists(path) else 8))"
    assert signalled(tmp_path / "run.mc", setup=setup) == 7
    assert_saved(tmp_path / "run.mc")


@pytest.mark.parametrize("is_ignored", [True, False])
def test_a_run_goes_on_after_a_signal_that_ends_nothing(tmp_path, is_ignored):
    path, seen, calls = tmp_path / "run.mc", [], itertools.count()
    handler = signal.SIG_IGN if is_ignored else lambda *_: seen.append(path.exists())

    def hook(fraction):
        call = next(calls) if fraction > 0 else 0
        if call == 5:
            os.kill(os.getpid(), signal.SIGTERM)
        if call > 20 and (seen or is_ignored):
            assert path.exists() != is_ignored
            raise Stop

    before = signal.signal(signal.SIGTERM, handler)
    try:
        with pytest.raises(Stop):
            chaos().advance(ENDLESS, checkpoint=path, progress=hook)
        signal.raise_signal(signal.SIGTERM)
    finally:
        signal.signal(signal.SIGTERM, before)
    assert seen == ([] if is_ignored else [True, True])


def test_a_run_under_way_refuses_a_second_and_its_fork_can_be_ended(tmp_path):
    path = tmp_path / "run.mc"

    def hook(fraction):
        if fraction > 0:
            with pytest.raises(BlockingIOError, match="another run"):
                Pattern(GLIDER).advance(1, checkpoint=path)
            child = os.fork()
            if child == 0:
                signal.raise_signal(signal.SIGTERM)
                os._exit(0)
            assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGTERM
            raise Stop

    with pytest.raises(Stop):
        chaos().advance(ENDLESS, checkpoint=path, progress=hook)
    assert list(tmp_path.iterdir()) == [path]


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
