"""How to give each program the same job: load a file, step it, and save the result."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from process import Failed, Finished, Limit, execute

HERE = Path(__file__).resolve().parent
GOLLY_MIB = 8000


@dataclass(frozen=True)
class Job:
    #: The pattern as it came.
    original: Path
    #: The pattern as Golly's macrocell, which all programs place alike.
    start: Path
    rule: str
    generations: int
    #: A macrocell file.
    output: Path
    table_gib: int
    #: What Golly calls its algorithm for the rule.
    algorithm: str
    #: The folder of rule files.
    rules: Path


@dataclass(frozen=True)
class Cost:
    seconds: float
    mib: float | None = None


@dataclass(frozen=True)
class Program:
    name: str
    run: Callable[[Job, Limit | None], Cost]
    ours: bool = False
    accepts: Callable[[Job], bool] = lambda job: True
    keeps_position: bool = True
    #: Seconds of start-up that its time leaves out, which a limit must allow for.
    start_up: float = 0
    #: Seconds after which it is stopped even if no other peer has finished.
    patience: float | None = None


def hashlife(
    binary: Path, name: str, *options: str, env: Mapping[str, str] | None = None
) -> Program:
    def run(job: Job, limit: Limit | None) -> Cost:
        command = [binary, "run", job.start, "-n", job.generations, "-o", job.output, *options]
        done = execute(command, limit=limit, env=env)
        return Cost(done.seconds, done.mib)

    return Program(name, run, ours=True)


def module(python: Path) -> Program:
    def run(job: Job, limit: Limit | None) -> Cost:
        arguments = ("run", job.start, job.generations, job.output)
        return Cost(script(python, "module_jobs.py", *arguments, limit=limit)["seconds"])

    return Program("module", run, ours=True)


def golly(bgolly: Path, mib: int = GOLLY_MIB, patience: float | None = None) -> Program:
    def run(job: Job, limit: Limit | None) -> Cost:
        options = ("-a", job.algorithm, "-M", mib, "-s", f"{job.rules}/")
        done = run_bgolly(bgolly, job.start, job.generations, job.output, options, limit)
        return Cost(done.seconds, done.mib)

    return Program("Golly", run, patience=patience)


def quicklife(bgolly: Path) -> Program:
    return _without_macrocell(bgolly, "QuickLife")


def larger_than_life(bgolly: Path) -> Program:
    return _without_macrocell(bgolly, "Larger than Life")


def _without_macrocell(bgolly: Path, algorithm: str) -> Program:
    """An algorithm for two states that reads and writes RLE, which has no position."""

    def run(job: Job, limit: Limit | None) -> Cost:
        rle = job.output.with_suffix(".rle")
        options = ("-a", algorithm, "-M", GOLLY_MIB)
        done = run_bgolly(bgolly, job.original, job.generations, rle, options, limit)
        rle.write_text(re.sub(r"rule = .*", "rule = B3/S23", rle.read_text()))
        convert(bgolly, rle, job.output)
        return Cost(done.seconds, done.mib)

    return Program(algorithm, run, keeps_position=False)


def lifelib(python: Path, streamlife: bool = False) -> Program:
    def run(job: Job, limit: Limit | None) -> Cost:
        rule = job.rule.lower().replace("/", "")
        script(python, "lifelib_jobs.py", "compile", rule)
        task = "stream" if streamlife else "run"
        arguments = (task, rule, job.start, job.generations, job.output)
        result = script(python, "lifelib_jobs.py", *arguments, limit=limit)
        return Cost(result["seconds"], result["mib"])

    return Program("lifelib StreamLife" if streamlife else "lifelib", run, start_up=1)


def gol_engines(binary: Path, threads: int, streamlife: bool = False) -> Program:
    algorithm = "streamlife" if streamlife else "hashlife"

    def run(job: Job, limit: Limit | None) -> Cost:
        engine = ["-e", f"{algorithm}-st"] if threads == 1 else ["-e", algorithm, "-w", threads]
        log2 = job.generations.bit_length() - 1
        options = ["-o", job.output, "-m", job.table_gib, "-g", log2, *engine]
        done = execute([binary, "update", job.start, *options], limit=limit)
        # Its own figures have one decimal, so time the arrival of its lines instead.
        times = {line.partition(" ")[0]: seconds for seconds, line in done.lines}
        if not {"Initialized", "Updated"} <= times.keys():
            raise Failed("gol_engines did not report its progress as version 0.2 does")
        return Cost(times["Updated"] - times["Initialized"], done.mib)

    def accepts(job: Job) -> bool:
        return job.generations.bit_count() == 1

    # With a table that is too small it may never finish.
    name = f"gol_engines {'StreamLife ' if streamlife else ''}×{threads}"
    return Program(name, run, accepts=accepts, start_up=5, patience=120)


def script(python: Path, name: str, *arguments: object, limit: Limit | None = None) -> Any:
    """Run one of the scripts beside this file and return the JSON that it ends with."""
    return json.loads(execute([python, HERE / name, *arguments], limit=limit).lines[-1][1])


def convert(bgolly: Path, source: Path, output: Path) -> None:
    run_bgolly(bgolly, source, 0, output, ("-a", "HashLife", "-M", GOLLY_MIB), None)


def run_bgolly(
    bgolly: Path,
    source: Path,
    generation: int,
    output: Path,
    options: Sequence[object],
    limit: Limit | None,
) -> Finished:
    """Take a pattern to an absolute `generation`, and save it."""
    output.unlink(missing_ok=True)
    command = [bgolly, "-q", "-q", *options, "-m", generation, "-o", output, source]
    done = execute(command, limit=limit)
    if not output.exists():  # Its exit status is 0 after most errors.
        said = re.sub(r"\s+", " ", done.output)[-100:]
        raise Failed(f"bgolly wrote nothing for {source.name}: {said}")
    return done
