"""Run several programs on the same cases, check every result, and keep the figures."""

import hashlib
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import programs
import report
from cases import Case
from checksum import Summary, summarise
from inputs import Folders, Missing
from process import Failed, Limit, Stopped
from programs import Cost, Job, Program

#: A run longer than this many seconds is not repeated.
QUICK = 20
#: A peer may be stopped once it has taken this many times as long as the best so far.
HOPELESS = 3
#: It gets at most this many seconds more than the best.
LONGEST_LEAD = 5


@dataclass
class Row:
    """What each program took on one case."""

    name: str
    costs: dict[str, Cost] = field(default_factory=dict)
    #: What to show for a program that ran but has no figure.
    remarks: dict[str, str] = field(default_factory=dict)
    peers: dict[str, Cost] = field(default_factory=dict)

    @property
    def fastest_peer(self) -> Cost | None:
        return min(self.peers.values(), key=lambda cost: cost.seconds, default=None)

    def speed_up(self, name: str) -> float | None:
        return report.speed_up(self.costs.get(name), self.fastest_peer)

    def seconds(self, name: str) -> float | None:
        return self.costs[name].seconds if name in self.costs else None

    def mib(self, name: str) -> float | None:
        return self.costs[name].mib if name in self.costs else None


@dataclass
class Bench:
    """The programs and settings of one run. A missing program is `None`."""

    binary: Path
    folders: Folders
    repeat: int
    only: Sequence[str]
    bgolly: Path | None = None
    gol_engines: Path | None = None
    #: An earlier build of our command.
    baseline: Path | None = None
    #: Interpreters that can import lifelib and our module.
    lifelib: Path | None = None
    module: Path | None = None
    targets: report.Targets = field(default_factory=report.Targets)
    #: Wrong results and failures of our own, which fail the run.
    errors: list[str] = field(default_factory=list)
    checked: int = 0
    _summaries: dict[bytes, Summary] = field(default_factory=dict)

    def wants(self, name: str) -> bool:
        return not self.only or name in self.only

    def fail(self, message: str) -> None:
        self.errors.append(message)
        print(f"error: {message}", file=sys.stderr)

    def expect(self, what: str, found: object, expected: object) -> bool:
        self.checked += 1
        if found != expected:
            self.fail(f"{what} gave {found}, not {expected}")
        return found == expected

    def best(self, run: Callable[[], Cost]) -> Cost:
        """The fastest of several runs, or the only run of something slow."""
        costs = [run()]
        while len(costs) < self.repeat and costs[0].seconds < QUICK:
            costs.append(run())
        return min(costs, key=lambda cost: cost.seconds)

    def race(
        self, cases: Iterable[Case], entrants: Sequence[Program], weighed: Sequence[str] = ()
    ) -> list[Row]:
        """Run each case on our programs and its peers, then again on ours and the fastest peer.

        The least memory among the peers named in `weighed` is needed, so one of them is
        stopped only when it has also used more memory than another.
        """
        rows = []
        for case in cases:
            if not self.wants(case.name):
                continue
            try:
                job = self._job(case)
            except Missing as reason:
                print(f"Skipped {case.name}: {reason}.\n")
                continue
            row = Row(case.name)
            ours = [program for program in entrants if program.ours]
            peers = [program for name in case.peers for program in entrants if program.name == name]
            for program in ours + peers:
                if program.accepts(job):
                    self._enter(row, program, case, job, _limit(row, program, weighed))
            again = [
                program
                for program in ours + peers
                if (cost := row.costs.get(program.name))
                and cost.seconds < QUICK
                and (program.ours or cost is row.fastest_peer)
            ]
            # By turns, so that a slow spell of the machine does not fall on one program alone.
            # A peer may hang on any run. Its best time so far then stands.
            for program in again * (self.repeat - 1):
                if program.name in row.costs:
                    hung = None if program.ours else Limit(HOPELESS * QUICK + program.start_up)
                    self._enter(row, program, case, job, hung)
            rows.append(row)
        return rows

    def _job(self, case: Case) -> Job:
        start = original = case.source.file(self.folders)
        if self.bgolly and case.peers and case.algorithm == "HashLife":
            start = self.folders.scratch / "start.mc"
            programs.convert(self.bgolly, original, start)
        rule = getattr(case.source, "rule", "B3/S23")
        output = self.folders.scratch / "result.mc"
        return Job(
            original,
            start,
            rule,
            case.generations,
            output,
            case.table_gib,
            case.algorithm,
            self.folders.rules,
        )

    def _enter(self, row: Row, program: Program, case: Case, job: Job, limit: Limit | None) -> None:
        what = f"{case.name}: {program.name}"
        try:
            job.output.unlink(missing_ok=True)
            cost = program.run(job, limit)
            found = self.summarise(job.output)
            if not program.keeps_position:
                found = found.moved_to(*case.expected.box[:2])
            if program.ours:
                self.expect(what, found, case.expected)
            if found != case.expected:
                row.remarks[program.name] = "**wrong**"
        except Stopped:
            row.remarks[program.name] = "stopped"
            if limit and not row.peers:
                # Its time so far understates our speed-up, which is the safe side.
                row.remarks[program.name] = f"over {report.seconds(limit.seconds)}"
                row.peers[program.name] = Cost(limit.seconds)
        except (Failed, OSError, ValueError, IndexError) as error:
            row.remarks[program.name] = "failed"
            if program.ours:
                self.fail(f"{what}: {error}")
            else:
                print(f"Left out {what}: {error}.\n")
        if program.name in row.remarks:
            print(what, row.remarks[program.name], file=sys.stderr)
            row.costs.pop(program.name, None)
            return
        print(what, report.seconds(cost.seconds), report.mib(cost.mib), file=sys.stderr)
        cost = min(cost, row.costs.get(program.name, cost), key=lambda cost: cost.seconds)
        row.costs[program.name] = cost
        if not program.ours:
            row.peers[program.name] = cost

    def summarise(self, path: Path) -> Summary:
        # Summing a large file takes longer than making it, and most files repeat.
        key = hashlib.sha256(path.read_bytes()).digest()
        if key not in self._summaries:
            self._summaries[key] = summarise(path)
        return self._summaries[key]


def _limit(row: Row, program: Program, weighed: Sequence[str]) -> Limit | None:
    best = row.fastest_peer
    if program.ours or best is None:
        return Limit(program.patience) if program.patience else None
    seconds = min(HOPELESS * best.seconds, best.seconds + LONGEST_LEAD) + program.start_up
    if program.name not in weighed:
        return Limit(seconds)
    leanest = report.least(map(row.mib, weighed))
    return None if leanest is None else Limit(seconds, leanest)


def show(rows: Sequence[Row], entrants: Sequence[Program]) -> None:
    """Print the times, with our speed-ups over the fastest peer, and the peak memory."""
    if not rows:
        return
    ran = [p for p in entrants if any(p.name in row.costs | row.remarks for row in rows)]
    names = [program.name for program in ran]
    ours = [program.name for program in ran if program.ours]

    def time(row: Row, name: str) -> str:
        if name not in row.costs:
            return row.remarks.get(name, "–")
        shown = report.seconds(row.costs[name].seconds)
        speed_up = row.speed_up(name) if name in ours else None
        return f"{shown} ({report.times(speed_up)})" if speed_up else shown

    lines = [[row.name, *(time(row, name) for name in names)] for row in rows]
    if sum(bool(row.peers) for row in rows) > 1:
        means = {name: report.mean(row.speed_up(name) for row in rows) for name in ours}
        lines.append(["geometric mean", *(report.times(means.get(name)) for name in names)])
    report.table(["Time", *names], lines)
    lines = [[row.name, *(report.mib(row.mib(name)) for name in names)] for row in rows]
    report.table(["Peak memory", *names], lines)
