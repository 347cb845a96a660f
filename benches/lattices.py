"""The section on lattices and on skipping the periods of whole spaceships."""

import json
from collections.abc import Sequence

import cases
import programs
import report
import stepping
from process import execute
from race import Bench, Row
from stepping import ONE, TWO

OLD_ONE, OLD_TWO = "baseline", "baseline, 2 threads"


def lattices(bench: Bench) -> None:
    """Machinery whose periods are no powers of two, against the baseline and a fixed lattice."""
    entrants = stepping.threads(bench)
    if bench.baseline:
        entrants.append(programs.hashlife(bench.baseline, OLD_ONE, "--threads", "1"))
        entrants.append(programs.hashlife(bench.baseline, OLD_TWO, "--threads", "2"))
    rows = stepping.compare(bench, [case for case, _ in cases.PERIODIC], entrants)
    ships = [row for name, row in rows.items() if name in cases.WHOLE_SHIPS]
    machinery = [row for name, row in rows.items() if name not in cases.WHOLE_SHIPS]
    for ours, old in ((ONE, OLD_ONE), (TWO, OLD_TWO)):
        _check_gains(bench, machinery, ships, ours, old)
    sizes = (report.ratio(row.mib(ONE), row.mib(OLD_ONE)) for row in machinery)
    bench.targets.at_most(
        "Memory over the baseline, mean of the machinery", 0.6, report.mean(sizes)
    )

    lines, excess = [], []
    for case, best in cases.PERIODIC:
        if case.name in rows:
            plain, auto, fixed = (_misses(bench, case, it) for it in ("32,16", "auto", best))
            lines.append([case.name, f"{plain:,}", f"{auto:,}", f"{fixed:,}", best])
            excess.append(auto / fixed)
    report.table(["Misses", "32,16", "auto", "Best fixed", "Its lattice"], lines)
    bench.targets.at_most("Misses of auto over the best fixed, worst", 1.3, stepping.worst(excess))


def _check_gains(
    bench: Bench, machinery: Sequence[Row], ships: Sequence[Row], ours: str, old: str
) -> None:
    def gains(rows: Sequence[Row]) -> list[float | None]:
        return [report.ratio(row.seconds(old), row.seconds(ours)) for row in rows]

    goal = bench.targets
    goal.at_least(f"{ours} against the baseline, mean machinery", 2, report.mean(gains(machinery)))
    goal.at_least(f"{ours} against the baseline, worst", 1.2, report.least(gains(machinery)))
    goal.at_least(f"{ours} against the baseline, worst whole ship", 5, report.least(gains(ships)))


def _misses(bench: Bench, case: cases.Case, lattice: str) -> int:
    options = ["--threads", "1", "--lattice", lattice, "--counters", "--json"]
    start = case.source.file(bench.folders)
    done = execute([bench.binary, "run", start, "-n", case.generations, *options])
    return int(json.loads(done.output)["counters"]["results"])
