"""The section on soup searches."""

import hashlib
import json
from pathlib import Path
from typing import Any

import report
from process import execute
from programs import Cost
from race import QUICK, Bench

SOUPS = 100_000

#: The rule, the goal for our speed-up over release 0.1, and the digest of what that finds.
SEARCHES = {
    "life-soups": ("B3/S23", 1.5, "2ca0887f2ebb6bc7"),
    "highlife-soups": ("B36/S23", 1, "5aa864133018f63e"),
    "hensel-soups": ("B3/S2-i34q", 1, "00ee3f3569031c94"),
    "move-soups": ("B368/S245", 1, "14fe83e61de09c96"),
}
EXPLOSIVE_RULES, EXPLOSIVE_SOUPS = ("B2/S", "B34/S34"), 1000
LONG_COUNTS = (10**6, 10**7)

#: The names that `--only` knows here. The last runs only when it is named.
NAMES = (*SEARCHES, "explosive-soups", "many-soups")


def _search(binary: Path, rule: str, count: int, threads: int) -> tuple[Cost, dict[str, Any]]:
    options = ("--seed", "k_", "--rule", rule, "--count", count, "--threads", threads, "--json")
    done = execute([binary, "soups", *options])
    return Cost(done.seconds, done.mib), json.loads(done.output)


def _digest(found: dict[str, Any]) -> str:
    counts = [found["objects"], found["samples"], list(found["unsettled"])]
    return hashlib.sha256(json.dumps(counts, sort_keys=True).encode()).hexdigest()[:16]


def _race(bench: Bench, name: str) -> list[str]:
    rule, goal, digest = SEARCHES[name]
    entrants = {"one": (bench.binary, 1), "two": (bench.binary, 2)}
    if bench.baseline:
        entrants["baseline"] = (bench.baseline, 1)
    best: dict[str, Cost] = {}
    for _ in range(bench.repeat):
        for entrant, (binary, threads) in entrants.items():
            if entrant not in best or best[entrant].seconds < 3 * QUICK:
                cost, found = _search(binary, rule, SOUPS, threads)
                bench.expect(f"{name}, {entrant}", _digest(found), digest)
                best[entrant] = min(cost, best.get(entrant, cost), key=lambda run: run.seconds)
    speed_up = report.speed_up(best["one"], best.get("baseline"))
    scaling = report.speed_up(best["two"], best["one"])
    bench.targets.at_least(f"Soups of {rule} against the baseline, 1 thread", goal, speed_up)
    bench.targets.at_least(f"Soups of {rule}, 2 threads against 1", 1.85, scaling)
    bench.targets.within_mib(f"Soups of {rule}, memory on 1 thread", 100, best["one"].mib)
    rates = {entrant: f"{SOUPS / cost.seconds:,.0f}" for entrant, cost in best.items()}
    return [
        rule,
        f"{rates['one']} ({report.times(speed_up)})",
        f"{rates['two']} ({report.times(scaling)})",
        rates.get("baseline", "–"),
        report.mib(best["one"].mib),
    ]


def soups(bench: Bench) -> None:
    """Searches of 100,000 soups beside the baseline, explosive rules, and a long search."""
    if rows := [_race(bench, name) for name in SEARCHES if bench.wants(name)]:
        report.table(["Soups a second", "1 thread", "2 threads", "Baseline", "Memory"], rows)
    for rule in EXPLOSIVE_RULES if bench.wants("explosive-soups") else ():
        cost, found = _search(bench.binary, rule, EXPLOSIVE_SOUPS, 1)
        bench.expect(f"whether {rule} is explosive", found["explosive"], True)
        bench.targets.within(f"{EXPLOSIVE_SOUPS:,} soups of {rule}, 1 thread", 60, cost.seconds)
    for count in LONG_COUNTS if "many-soups" in bench.only else ():
        cost, found = _search(bench.binary, "B3/S23", count, 2)
        bench.expect("the number of soups", found["soups"], count)
        bench.targets.within_mib(f"Memory for {count:,} soups, 2 threads", 200, cost.mib)
