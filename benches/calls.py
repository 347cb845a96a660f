"""The sections on short calls, the census and the Python module."""

import json
from pathlib import Path
from typing import Any

import cases
import programs
import report
import stepping
from process import execute
from programs import Cost
from race import Bench

SEED = "bench"
#: `benches/calls.rs` runs this many soups to this generation; lifelib gave the population.
SOUPS, SOUP_GENERATIONS, SOUPS_POPULATION = 2000, 4096, 200_805
CENSUS_SOUPS = 1000
#: Objects that the two censuses must agree on. They separate close neighbours differently,
#: so the counts may differ by this share.
COMMON_OBJECTS, CENSUS_TOLERANCE = ("xs4_33", "xp2_7", "xs6_696", "xq4_153"), 0.1

#: The names that `--only` knows here, besides those of the cases.
NAMES = ("trivial", "calls", "census", "import", "glider")


def small(bench: Bench) -> None:
    """The cost of starting, of reading and writing, and of short calls to the library."""
    if bench.wants("trivial"):
        _trivial(bench)
    rows = stepping.compare(bench, [cases.COPY], [*stepping.threads(bench), *stepping.peers(bench)])
    bench.targets.at_least(
        "Reading and writing caterpillar against Golly", 2, stepping.speed_up(rows, cases.COPY.name)
    )
    if bench.wants("calls"):
        _library(bench)


def _trivial(bench: Bench) -> None:
    command = [bench.binary, "run", cases.GLIDER, "-n", 4, "--json"]
    done = execute(command)
    bench.expect("the glider's population", json.loads(done.output)["population"], "5")
    seconds = min(execute(command, memory=False).seconds for _ in range(10 * bench.repeat))
    row = ["`hashlife run`, a glider", report.seconds(seconds), report.mib(done.mib)]
    report.table(["Command", "Time", "Peak memory"], [row])
    bench.targets.within("A trivial `hashlife run`, time", 5e-3, seconds)
    bench.targets.within_mib("A trivial `hashlife run`, memory", 10, done.mib)


def _library(bench: Bench) -> None:
    manifest = programs.HERE.parent / "Cargo.toml"
    done = execute(["cargo", "bench", "--manifest-path", manifest, "--bench", "calls"])
    fields = (line.split("\t") for _, line in done.lines if "\t" in line)
    ours = {name: float(value) for name, value in fields}
    bench.expect("the soups' population", int(ours["soups-population"]), SOUPS_POPULATION)
    theirs = None
    if bench.lifelib:
        job = ("soups", SEED, SOUPS, SOUP_GENERATIONS)
        theirs, result = _lifelib(bench, bench.lifelib, *job)
        bench.expect("the soups' population in lifelib", result["population"], SOUPS_POPULATION)
    rows = [
        ("`life(glider, 4)`", ours["life-glider"], None),
        (f"{SOUPS:,} soups to generation {SOUP_GENERATIONS}", ours["soups"], theirs),
        ("`life(cells, 1)`, 250,000 cells", ours["life-250k"], None),
        ("Filling a `HashSet` with its result", ours["set-250k"], None),
        ("`life(cells, 1)`, 1,000,000 cells", ours["life-1m"], None),
        ("Filling a `HashSet` with its result", ours["set-1m"], None),
    ]
    _beside_lifelib(rows)
    goal = bench.targets
    goal.within("`life(glider, 4)`", 20e-6, ours["life-glider"])
    goal.at_least("Small soups against lifelib", 3, report.ratio(theirs, ours["soups"]))
    # Linear is 4; the rest allows for the larger set falling out of the cache.
    goal.at_most("Time of `life` on 4 times the cells", 6, ours["life-1m"] / ours["life-250k"])


def census(bench: Bench) -> None:
    """Seeded soups run until they settle, and their objects counted."""
    if not bench.wants("census"):
        return
    objects: dict[str, int] = {}

    def run() -> Cost:
        done = execute([bench.binary, "soups", "--seed", SEED, "--count", CENSUS_SOUPS, "--json"])
        objects.update(json.loads(done.output)["objects"])
        return Cost(done.seconds, done.mib)

    seconds = {"hashlife, all cores": bench.best(run).seconds}
    counts = [objects]
    if bench.lifelib:
        seconds["lifelib"], result = _lifelib(bench, bench.lifelib, "census", SEED, CENSUS_SOUPS)
        counts.append(result["objects"])
        for code in COMMON_OBJECTS:
            ours, theirs = (count.get(code, 0) for count in counts)
            close = abs(ours - theirs) <= CENSUS_TOLERANCE * theirs
            bench.expect(f"the census of {code}", theirs if close else ours, theirs)
    rows = (
        [name, f"{CENSUS_SOUPS / time:,.0f}", *(f"{found.get(c, 0):,}" for c in COMMON_OBJECTS)]
        for (name, time), found in zip(seconds.items(), counts)
    )
    report.table([f"{CENSUS_SOUPS:,} soups", "Soups a second", *COMMON_OBJECTS], rows)
    speed_up = report.ratio(seconds.get("lifelib"), seconds["hashlife, all cores"])
    bench.targets.at_least("Census against lifelib", 5, speed_up)


def python(bench: Bench) -> None:
    """The Python module, beside lifelib and beside the command."""
    interpreter = bench.module
    if interpreter is None:
        print("Skipped: pass --python with an interpreter that has hashlife-engine.\n")
        return
    lines: list[tuple[str, float, float | None]] = []
    if bench.wants("import"):
        runs = (programs.script(interpreter, "module_jobs.py", "import") for _ in range(5))
        seconds = min(run["seconds"] for run in runs)
        lines.append(("`import hashlife`", seconds, None))
        bench.targets.within("`import hashlife`", 50e-3, seconds)
    if bench.wants("glider"):
        ours = programs.script(interpreter, "module_jobs.py", "glider")
        bench.expect("the glider's population in Python", ours["population"], 5)
        theirs = _lifelib(bench, bench.lifelib, "glider")[0] if bench.lifelib else None
        name = "`glider.advance(4).population`"
        lines.append((name, ours["seconds"], theirs))
        bench.targets.at_least(f"{name} against lifelib", 5, report.ratio(theirs, ours["seconds"]))
    if lines:
        _beside_lifelib(lines)

    entrants = [programs.hashlife(bench.binary, "command"), programs.module(interpreter)]
    rows = bench.race(cases.LARGE, entrants)
    shares = [report.ratio(row.seconds("module"), row.seconds("command")) for row in rows]
    figures = [
        [row.name, *(report.seconds(cost.seconds) for cost in row.costs.values()), f"{share:.2f}×"]
        for row, share in zip(rows, shares)
        if share
    ]
    if figures:
        report.table(["Time", "command", "module", "module / command"], figures)
    worst = max(filter(None, shares), default=None)
    bench.targets.at_most("The module's time over the command's, worst workload", 1.05, worst)


def _lifelib(bench: Bench, interpreter: Path, job: str, *arguments: object) -> tuple[float, Any]:
    """lifelib's best time for a job in Life, and what the job returned."""
    result: dict[str, Any] = {}

    def run() -> Cost:
        result.update(programs.script(interpreter, "lifelib_jobs.py", job, "b3s23", *arguments))
        return Cost(result["seconds"])

    return bench.best(run).seconds, result


def _beside_lifelib(rows: list[tuple[str, float, float | None]]) -> None:
    lines = (
        [
            name,
            report.seconds(ours),
            report.seconds(theirs) if theirs else "–",
            report.times(report.ratio(theirs, ours)),
        ]
        for name, ours, theirs in rows
    )
    report.table(["Call", "hashlife", "lifelib", "Speed-up"], lines)
