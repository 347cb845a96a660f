"""The sections on runs in which nothing repeats, or every generation is looked at."""

import re
import sys

import cases
import programs
import report
import stepping
from inputs import Missing
from process import execute
from race import Bench
from stepping import ONE, TWO

#: For each job of `board_jobs.py`: the call, the peer, and the least speed-up.
CALLS = {
    "populations": ("`evolve`, 10,000 boards, populations", "bit-packed NumPy", 5),
    "histories": ("`evolve`, 10,000 boards, all into `out`", "bit-packed NumPy", 2),
    "board": ("`game_of_life`, 1024×1024", "plain NumPy", 1),
    "cells": ("`life(glider, 1)`", "plain Python", 3),
}

#: The names that `--only` knows here, besides those of the cases.
NAMES = (*(case.name for case in cases.STEPS), *CALLS)


def steps(bench: Bench) -> None:
    """The population of every generation, against QuickLife."""
    rows = {}
    for case in filter(lambda case: bench.wants(case.name), cases.STEPS):
        try:
            rows[case.name] = _race_of_steps(bench, case)
        except Missing as reason:
            print(f"Skipped {case.name}: {reason}.\n")
    gains = {
        peer: [report.ratio(row.get(peer), row[ONE]) for row in rows.values()]
        for peer in ("QuickLife", "baseline")
    }
    lines = (
        [name, report.seconds(row[ONE]), *(report.times(gain[index]) for gain in gains.values())]
        for index, (name, row) in enumerate(rows.items())
    )
    report.table(["Every generation", ONE, *(f"Against {peer}" for peer in gains)], lines)
    goal = bench.targets
    goal.at_least("Every generation, mean", 4, report.mean(gains["QuickLife"]))
    goal.at_least("Every generation, worst row", 2, report.least(gains["QuickLife"]))
    goal.at_least("The same against the baseline", 1, report.least(gains["baseline"]))


def _race_of_steps(bench: Bench, case: cases.Steps) -> dict[str, float]:
    """The best seconds of each program, whose output goes to a file."""
    start, output = case.source.file(bench.folders), bench.folders.scratch / "populations"
    growth = ["growth", start, "-n", case.generations, "--step", 1, "--threads", 1]
    commands: dict[str, list[object]] = {
        ONE: [bench.binary, *growth],
        "baseline": [bench.baseline, *growth],
        "QuickLife": [bench.bgolly, "-a", "QuickLife", "-i", 1, "-m", case.generations, start],
    }
    commands = {name: command for name, command in commands.items() if command[0]}
    best: dict[str, float] = {}
    for name in list(commands) * bench.repeat:
        with output.open("w") as file:
            seconds = execute(commands[name], memory=False, output=file).seconds
        best[name] = min(seconds, best.get(name, seconds))
        print(f"{case.name}: {name} {report.seconds(seconds)}", file=sys.stderr)
        last = output.read_text().splitlines()[-1]
        found = re.sub(".*: |,", "", last) if name == "QuickLife" else last.split(",")[1]
        bench.expect(f"{case.name}: {name}", int(found), case.population)
    return best


def chaos(bench: Bench) -> None:
    """Half-full tori under rules that never settle, against the baseline."""
    entrants = [*stepping.threads(bench), *_baseline(bench)]
    rows, goal = stepping.compare(bench, cases.CHAOS, entrants), bench.targets
    for name, row in rows.items():
        gain = report.ratio(row.seconds("baseline"), row.seconds(ONE))
        goal.at_least(f"{name} against the baseline", 2.5 if "hensel" in name else 4, gain)
        gain = report.ratio(row.seconds(ONE), row.seconds(TWO))
        goal.at_least(f"{name}, {TWO} against {ONE}", 1.7, gain)
    peak = stepping.worst(row.mib(ONE) for row in rows.values())
    goal.within_mib("Peak memory in chaos", 32, peak)


def choice(bench: Bench) -> None:
    """What the choice of a way to step costs on long runs, against the baseline."""
    if not bench.baseline:
        print("Skipped: pass --baseline.\n")
        return
    options = ("--rules", str(bench.folders.rules))
    entrants = [stepping.threads(bench, *options)[0], *_baseline(bench, *options)]
    # Release 0.1 drops the marks of a History rule, and so runs another pattern.
    states = (case for case in cases.STATES if case.name != "history")
    # The section on lattices has the periodic runs, whose gains would hide any loss here.
    runs = [*cases.WORKLOADS, *cases.STREAMS, *cases.MORE_LARGE, *states]
    others = [case for case in runs if case.name not in cases.BEST_LATTICES]
    rows = stepping.compare(bench, others, entrants)
    times = [report.ratio(row.seconds(ONE), row.seconds("baseline")) for row in rows.values()]
    bench.targets.at_most("Time over the baseline, mean of the long runs", 1.03, report.mean(times))
    bench.targets.at_most("Time over the baseline, worst long run", 1.1, stepping.worst(times))


def _baseline(bench: Bench, *options: str) -> list[programs.Program]:
    binaries = filter(None, [bench.baseline])
    return [programs.hashlife(it, "baseline", "--threads", "1", *options) for it in binaries]


def boards(bench: Bench) -> None:
    """Arrays and small sets of cells in Python, beside NumPy and plain Python."""
    if bench.module is None:
        print("Skipped: pass --python with an interpreter that has hashlife-engine and NumPy.\n")
        return
    lines = []
    for job in filter(bench.wants, CALLS):
        call, peer, least = CALLS[job]
        result = programs.script(bench.module, "board_jobs.py", job, bench.repeat)
        bench.expect(f"comparing {call} with {peer}", result["agree"], True)
        ours, theirs = result["ours"], result["theirs"]
        time = f"{report.seconds(ours)} ({report.times(theirs / ours)})"
        lines.append([call, time, f"{peer} {report.seconds(theirs)}"])
        bench.targets.at_least(f"{call} against {peer}", least, theirs / ours)
    report.table(["Call", "hashlife", "Peer"], lines)
