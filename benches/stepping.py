"""The sections that load a pattern, step it and save it."""

import functools
import itertools
import random
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

import cases
import programs
import report
from process import Failed, execute
from programs import Cost, Program
from race import Bench, Row, show

ONE, TWO, AVX2 = "1 thread", "2 threads", "1 thread, AVX2"


def threads(bench: Bench, *options: str) -> list[Program]:
    """Our command on one thread and on two."""
    return [
        programs.hashlife(bench.binary, ONE, "--threads", "1", *options),
        programs.hashlife(bench.binary, TWO, "--threads", "2", *options),
    ]


def peers(bench: Bench) -> list[Program]:
    """The peers at hand."""
    found = []
    if bench.bgolly:
        found.append(programs.quicklife(bench.bgolly))
        found.append(programs.golly(bench.bgolly))
        found.append(programs.larger_than_life(bench.bgolly))
        # The others read the files that Golly has converted.
        if bench.lifelib:
            found += [programs.lifelib(bench.lifelib, streamlife) for streamlife in (False, True)]
        if bench.gol_engines:
            for count, streamlife in itertools.product((1, 2), (False, True)):
                found.append(programs.gol_engines(bench.gol_engines, count, streamlife))
    return found


def compare(
    bench: Bench,
    chosen: Iterable[cases.Case],
    entrants: Sequence[Program],
    weighed: Sequence[str] = (),
) -> dict[str, Row]:
    rows = bench.race(chosen, entrants, weighed)
    show(rows, entrants)
    return {row.name: row for row in rows}


def check_second_thread(bench: Bench, rows: Iterable[Row], among: str) -> None:
    gains = (report.ratio(row.seconds(ONE), row.seconds(TWO)) for row in rows)
    slowest = report.ratio(1, report.least(gains))
    bench.targets.at_most(f"Time of {TWO} over that of {ONE}, worst {among}", 1.05, slowest)


def worst(values: Iterable[float | None]) -> float | None:
    return max(filter(None, values), default=None)


def speed_up(rows: dict[str, Row], name: str) -> float | None:
    """One thread against the fastest peer, if the case was run."""
    return rows[name].speed_up(ONE) if name in rows else None


def _against_peers(
    bench: Bench, chosen: Iterable[cases.Case], kind: str, *, mean: float, least: float
) -> None:
    """Race the cases, with goals for the mean and the least speed-up on one thread."""
    rows = compare(bench, chosen, [*threads(bench), *peers(bench)]).values()
    speed_ups = [row.speed_up(ONE) for row in rows]
    bench.targets.at_least(f"{ONE}, mean of {len(rows)} {kind}s", mean, report.mean(speed_ups))
    bench.targets.at_least(f"{ONE}, worst {kind}", least, report.least(speed_ups))
    check_second_thread(bench, rows, kind)


def workloads(bench: Bench) -> None:
    """Twelve long runs of well-known patterns."""
    env = {"HASHLIFE_KERNEL": "avx2"}
    avx2 = programs.hashlife(bench.binary, AVX2, "--threads", "1", env=env)
    weighed = ("Golly", "lifelib")
    named = compare(bench, cases.WORKLOADS, [*threads(bench), avx2, *peers(bench)], weighed)
    rows = named.values()
    gains = {row.name: report.ratio(row.seconds(ONE), row.seconds(TWO)) for row in rows}
    goal = bench.targets

    over = f"mean of {len(rows)} workloads"
    for name, least in ((ONE, 3), (TWO, 4), (AVX2, 2.5)):
        goal.at_least(f"{name}, {over}", least, report.mean(row.speed_up(name) for row in rows))
    goal.at_least(f"{ONE}, worst workload", 1.5, report.least(row.speed_up(ONE) for row in rows))
    for name in ("caterpillar", "soup"):
        goal.at_least(f"{TWO} against {ONE}, {name}", 1.5, gains.get(name))
    check_second_thread(bench, rows, "workload")
    for name in (ONE, TWO):
        shares = (report.ratio(row.mib(name), report.least(map(row.mib, weighed))) for row in rows)
        goal.at_most(f"Memory over the leaner of Golly and lifelib, {name}", 1, report.mean(shares))


def streams(bench: Bench) -> None:
    """Three long runs of self-constructing patterns, against StreamLife too."""
    rows = compare(bench, cases.STREAMS, [*threads(bench), *peers(bench)]).values()
    for name, least in ((ONE, 4), (TWO, 5)):
        mean = report.mean(row.speed_up(name) for row in rows)
        bench.targets.at_least(f"{name}, mean of {len(rows)} streams", least, mean)
    worst = report.least(row.speed_up(ONE) for row in rows)
    bench.targets.at_least(f"{ONE}, worst stream", 1.5, worst)
    check_second_thread(bench, rows, "stream")


def large(bench: Bench) -> None:
    """Five large patterns, of which pi and mersenne have few signals at a time."""
    _against_peers(bench, cases.POWERS_OF_TWO, "large pattern", mean=3, least=1.7)


def layers(bench: Bench) -> None:
    """The workloads and the streams on one thread with each --layers, and on the baseline."""
    entrants = [
        programs.hashlife(bench.binary, name, "--threads", "1", "--layers", name)
        for name in ("auto", "on", "off")
    ]
    if bench.baseline:
        entrants.append(programs.hashlife(bench.baseline, "baseline", "--threads", "1"))
    usual, long = (compare(bench, rows, entrants) for rows in (cases.WORKLOADS, cases.STREAMS))

    losses = (
        report.ratio(row.seconds("auto"), report.least(map(row.seconds, ("on", "off"))))
        for row in (usual | long).values()
    )
    goal = bench.targets
    goal.at_most("Time of auto over the better of on and off, worst row", 1.15, worst(losses))
    times = [report.ratio(row.seconds("auto"), row.seconds("baseline")) for row in usual.values()]
    goal.at_most("Time over the baseline, mean of the workloads", 1.03, report.mean(times))
    goal.at_most("Time over the baseline, worst workload", 1.1, worst(times))
    sizes = (report.ratio(row.mib("auto"), row.mib("baseline")) for row in long.values())
    goal.at_most("Memory over the baseline, worst stream", 0.5, worst(sizes))


def tight(bench: Bench) -> None:
    """Three of the workloads in 64 MiB."""
    golly = [programs.golly(bench.bgolly, mib=64, patience=30)] if bench.bgolly else []
    rows = compare(bench, cases.TIGHT, [*threads(bench, "--memory", "64M"), *golly])
    for case in cases.TIGHT:
        bench.targets.at_least(f"{case.name} in 64 MiB, {ONE}", 2, speed_up(rows, case.name))
    peaks = [peak for row in rows.values() for peak in map(row.mib, (ONE, TWO)) if peak]
    bench.targets.within_mib("Peak memory, limit 64 MiB", 64 * 1.1 + 16, max(peaks, default=None))


def short(bench: Bench) -> None:
    """Langton's loops in less and less memory, which may fail but must not take long."""
    case = next(case for case in cases.STATES if case.name == "loops")
    run = [bench.binary, "run", case.source.file(bench.folders), "-n", case.generations]

    def attempt(mib: int) -> tuple[float, str]:
        start = time.perf_counter()
        try:
            execute([*run, "--threads", 1, "--memory", f"{mib}M"], memory=False)
        except Failed as error:
            if "out of memory" not in str(error):
                raise
            return time.perf_counter() - start, "out of memory"
        return time.perf_counter() - start, "done"

    outcomes = {mib: min(attempt(mib) for _ in range(bench.repeat)) for mib in (64, 32, 24, 16)}
    lines = [[f"{mib} MiB", report.seconds(took), end] for mib, (took, end) in outcomes.items()]
    report.table(["Limit", "Time", "Outcome"], lines)
    bench.targets.at_most("Time in 32 MiB over that in 64", 3, outcomes[32][0] / outcomes[64][0])
    bench.targets.within("Loops in any memory", 5, max(outcomes.values())[0])


def general(bench: Bench) -> None:
    """Other patterns of Golly's collection, for odd numbers of generations."""
    _against_peers(bench, cases.GENERAL, "other pattern", mean=3, least=1.5)


def rules(bench: Bench) -> None:
    """Soups under a Life-like rule and under a Hensel rule."""
    rows = compare(bench, cases.RULES, [*threads(bench), *peers(bench)])
    bench.targets.at_least(f"B36/S23 soup against lifelib, {ONE}", 2, speed_up(rows, "highlife"))
    bench.targets.at_least(f"Hensel soup, {ONE}", 2, speed_up(rows, "hensel"))


def grids(bench: Bench) -> None:
    """Bounded grids, which Golly steps one generation at a time."""
    rows = compare(bench, cases.GRIDS, [*threads(bench), *peers(bench)])
    for case in cases.GRIDS:
        if case.peers:
            name = f"{case.name} against QuickLife, {ONE}"
            bench.targets.at_least(name, 3, speed_up(rows, case.name))
        else:
            seconds = rows[case.name].seconds(ONE) if case.name in rows else None
            bench.targets.within(f"{case.name}, {ONE}", 2, seconds)


def states(bench: Bench) -> None:
    """Rules of more states, against the algorithm that Golly has for each."""
    options = ("--rules", str(bench.folders.rules))
    rows = compare(bench, cases.STATES, [*threads(bench, *options), *peers(bench)]).values()
    speed_ups, goal = [row.speed_up(ONE) for row in rows], bench.targets
    goal.at_least(f"{ONE}, mean of {len(rows)} rules of more states", 2.5, report.mean(speed_ups))
    goal.at_least(f"{ONE}, worst rule of more states", 1.2, report.least(speed_ups))
    shares = (report.ratio(row.mib(ONE), row.mib("Golly")) for row in rows)
    goal.at_most("Memory over Golly's, worst rule of more states", 1, worst(shares))
    check_second_thread(bench, rows, "rule of more states")


def ranges(bench: Bench) -> None:
    """Larger than Life, which Golly steps one generation at a time."""
    rows = compare(bench, cases.RANGES, [*threads(bench), *peers(bench)]).values()
    least = report.least(row.speed_up(ONE) for row in rows)
    bench.targets.at_least(f"{ONE}, worst Larger than Life", 2, least)
    check_second_thread(bench, rows, "Larger than Life")


def _tangled_table() -> str:
    """A table whose decision diagram is vast: each line looks at two neighbours of its own."""
    rng, states = random.Random(1), 40
    lines = [f"n_states:{states}", "neighborhood:Moore", "symmetries:rotate4reflect"]
    lines += [f"var {name}={{{','.join(map(str, range(states)))}}}" for name in "abcdefgh"]
    for _ in range(200):
        around = list("abcdefgh")
        for place in rng.sample(range(8), 2):
            around[place] = str(rng.randrange(1, states))
        lines.append(",".join([str(rng.randrange(4)), *around, str(rng.randrange(states))]))
    return "\n".join(["@RULE Tangled", "@TABLE", *lines, ""])


def tables(bench: Bench) -> None:
    """A whole run of one generation under each table of Golly's Rules folder, and a tangled one."""

    def run(path: Path) -> Cost:
        options = ("--rules", path.parent, "--rule", path.stem, "-n", 1)
        done = execute([bench.binary, "run", "o!", *options])
        return Cost(done.seconds, done.mib)

    files = sorted(bench.folders.rules.glob("*.rule"))
    files = [path for path in files if not path.stem.endswith("-shared")]
    files.append(bench.folders.scratch / "Tangled.rule")
    files[-1].write_text(_tangled_table())
    costs = {path.stem: bench.best(functools.partial(run, path)) for path in files}
    slowest = sorted(costs.items(), key=lambda item: -item[1].seconds)[:5]
    lines = [[name, report.seconds(cost.seconds), report.mib(cost.mib)] for name, cost in slowest]
    report.table([f"The slowest of {len(files)}", "Time", "Peak memory"], lines)
    bench.targets.within("Loading a table", 0.05, worst(cost.seconds for cost in costs.values()))
