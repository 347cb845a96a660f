"""Every pattern that Golly ships, against the algorithm that is best for it there.

collection.tsv gives each file the generations that this algorithm passes in about half a second,
and at most 2^40. Both programs load the file, step it and save it in the same format.
"""

import csv
import math
import re
import statistics
import sys
from dataclasses import dataclass
from pathlib import Path

import programs
import report
from checksum import Summary
from process import Failed, execute
from race import Bench

#: A row counts if it takes either program this many seconds. Below that, start-up decides.
LEAST_SECONDS = 0.1
#: Golly's algorithms that cannot save macrocell files.
RLE_ONLY = ("QuickLife", "Larger than Life")
#: The longest runs under rules that the kernel has no circuit for.
HENSEL = (
    "Non-Totalistic/JustFriends/oscillators.rle",
    "Non-Totalistic/infinite-binary-ruler-generator.rle",
    "Non-Totalistic/pondpuffer-spaceship.rle",
    "Other-Rules/b2ein-spaceships-and-rakes.rle",
)


@dataclass(frozen=True)
class Run:
    file: str
    #: The generation that the file has.
    start: int
    generations: int
    algorithm: str

    @property
    def suffix(self) -> str:
        return ".rle" if self.algorithm in RLE_ONLY else ".mc"


@dataclass(frozen=True)
class Times:
    """Processor seconds."""

    run: Run
    ours: float
    golly: float

    @property
    def speed_up(self) -> float:
        return self.golly / self.ours

    @property
    def counts(self) -> bool:
        return max(self.ours, self.golly) >= LEAST_SECONDS


def _read_runs() -> list[Run]:
    with (programs.HERE / "collection.tsv").open(newline="") as table:
        _, *rows = csv.reader(table, delimiter="\t")
    return [Run(file, int(start), int(count), algorithm) for file, start, count, algorithm in rows]


RUNS = _read_runs()


def by_us(bench: Bench, run: Run, output: Path, env: dict[str, str] | None = None) -> float:
    source, rules = bench.folders.golly / run.file, bench.folders.rules
    options = ("-n", run.generations, "-o", output, "--threads", 1, "--rules", rules)
    return execute([bench.binary, "run", source, *options], memory=False, env=env).processor_seconds


def by_golly(bench: Bench, bgolly: Path, run: Run, output: Path) -> float:
    source, end = bench.folders.golly / run.file, run.start + run.generations
    options = ("-a", run.algorithm, "-M", programs.GOLLY_MIB, "-s", f"{bench.folders.rules}/")
    return programs.run_bgolly(bgolly, source, end, output, options, None).processor_seconds


def cells(bench: Bench, bgolly: Path, saved: Path) -> Summary:
    """The cells of a result. Those of an RLE file start at the origin, as Golly's has no position."""
    if saved.suffix == ".mc":
        return bench.summarise(saved)
    # Golly turns it into a macrocell file, under a rule that has every state and no edge.
    body = re.sub(r"(?m)^[#x] ?[^\n]*\n", "", saved.read_text())
    saved.write_text(f"x = 0, y = 0, rule = //256\n{body}")
    tree = saved.with_suffix(".mc")
    programs.run_bgolly(bgolly, saved, 0, tree, ("-a", "Generations", "-M", 2000), None)
    return bench.summarise(tree).moved_to(0, 0)


def _race(bench: Bench, bgolly: Path, run: Run) -> Times:
    ours, theirs = (bench.folders.scratch / f"{name}{run.suffix}" for name in ("ours", "golly"))
    turns = [
        (by_us(bench, run, ours), by_golly(bench, bgolly, run, theirs)) for _ in range(bench.repeat)
    ]
    bench.expect(run.file, cells(bench, bgolly, ours), cells(bench, bgolly, theirs))
    times = Times(run, *map(min, zip(*turns)))
    print(run.file, report.times(times.speed_up), file=sys.stderr)
    return times


def _show(rows: list[Times]) -> None:
    def summary(name: str) -> list[str]:
        gains = [row.speed_up for row in rows if name in (row.run.algorithm, "all")]
        figures = (min(gains), statistics.median(gains), report.mean(gains))
        return [name, str(len(gains)), *map(report.times, figures)]

    def line(row: Times) -> list[str]:
        seconds = map(report.seconds, (row.ours, row.golly))
        return [row.run.file, row.run.algorithm, *seconds, report.times(row.speed_up)]

    report.table(["File", "Algorithm", "1 thread", "Golly", "Speed-up"], map(line, rows))
    algorithms = sorted({row.run.algorithm for row in rows})
    lines = map(summary, [*algorithms, "all"])
    report.table(["Golly's algorithm", "Rows", "Least", "Median", "Mean"], lines)


def collection(bench: Bench) -> None:
    """All of Golly's patterns, in processor time on one thread, the slowest first."""
    if not bench.bgolly:
        print("Skipped: it needs Golly.\n")
        return
    rows = []
    for run in RUNS:
        try:
            if bench.wants(run.file):
                rows.append(_race(bench, bench.bgolly, run))
        except Failed as error:
            bench.fail(f"{run.file}: {error}")
    rows = sorted((row for row in rows if row.counts), key=lambda row: row.speed_up)
    if rows:
        _show(rows)
        gains, goal = [row.speed_up for row in rows], bench.targets
        goal.at_least("Golly's collection, worst row", 1, gains[0])
        goal.at_least("Golly's collection, nine rows in ten", 2, gains[len(gains) // 10])
        goal.at_least(f"Golly's collection, mean of {len(gains)} rows", 8, report.mean(gains))


def forms(bench: Bench) -> None:
    """Hensel rules in each form of the kernel. One that the processor lacks stands for the best."""
    names = ("", "avx512", "avx512f", "avx2", "portable")
    lines, excess = [], []
    for run in RUNS:
        if run.file in HENSEL and bench.wants(run.file):
            output = bench.folders.scratch / f"ours{run.suffix}"
            best = dict.fromkeys(names, math.inf)
            for name in names * bench.repeat:
                took = by_us(bench, run, output, {"HASHLIFE_KERNEL": name})
                best[name] = min(best[name], took)
            lines.append([run.file, *map(report.seconds, best.values())])
            excess.append(best[""] / min(best.values()))
    report.table(["File", "Chosen", *names[1:]], lines)
    bench.targets.at_most(
        "Time of the chosen form over the best, worst", 1.05, max(excess, default=None)
    )
