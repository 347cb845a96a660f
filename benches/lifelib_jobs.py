"""lifelib's side of each comparison: `PYTHON lifelib_jobs.py JOB RULE [ARGUMENT...]`.

The last line printed is a JSON object. Its time and memory start from a loaded library
and an empty tree.
"""

import json
import os
import re
import sys
import time
import timeit
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import lifelib  # type: ignore


def run(tree: Any, source: str, generations: str, output: str) -> dict[str, object]:
    tree.load(source)[int(generations)].save(output)
    return {}


def glider(tree: Any) -> dict[str, object]:
    pattern = tree.pattern("bo$2bo$3o!")
    calls = 5000
    best = min(timeit.repeat(lambda: pattern[4].population, number=calls))
    return {"seconds": best / calls, "population": pattern[4].population}


def soups(tree: Any, prefix: str, count: str, generations: str) -> dict[str, object]:
    starts = (tree.hashsoup("b3s23", "C1", f"{prefix}{i}") for i in range(int(count)))
    return {"population": sum(start[int(generations)].population for start in starts)}


def census(tree: Any, prefix: str, count: str) -> dict[str, object]:
    names: dict[str, str] = {}
    objects: Counter[str] = Counter()
    for i in range(int(count)):
        ash = _settled(tree.hashsoup("b3s23", "C1", f"{prefix}{i}"))
        if ash is None:
            continue
        # Joining the phases keeps the parts of a beacon or a pulsar together.
        for region in (ash | ash[1] | ash[2]).components():
            part = ash & region
            shape = part.wechsler
            if shape not in names:
                found = part.oscar(
                    maxexp=8, eventual_oscillator=False, verbose=False,
                    return_apgcode=True, allow_guns=False,
                )  # fmt: skip
                names[shape] = found.get("apgcode", "unknown")
            objects[names[shape]] += 1
    return {"objects": objects}


def _settled(pattern: Any) -> Any:
    """Run until three looks at the population, 120 generations apart, agree."""
    populations: list[int] = []
    for _ in range(400):
        pattern = pattern[120]
        populations.append(pattern.population)
        if populations[-3:] == populations[-1:] * 3:
            return pattern
    return None


def _mib(field: str) -> float | None:
    status = Path("/proc/self/status")
    found = re.search(rf"{field}:\s*(\d+)", status.read_text()) if status.exists() else None
    return int(found[1]) / 1024 if found else None


JOBS: dict[str, Callable[..., dict[str, object]]] = {
    "compile": lambda tree: {},
    "run": run,
    "stream": run,
    "glider": glider,
    "soups": soups,
    "census": census,
}


def main(job: str, rule: str, *arguments: str) -> None:
    layers = -1 if job == "stream" else 1  # Its name for StreamLife.
    tree = lifelib.load_rules(rule).lifetree(n_layers=layers, memory=8000)
    before = _mib("VmRSS")
    start = time.perf_counter()
    result = JOBS[job](tree, *arguments)
    seconds = time.perf_counter() - start
    peak = _mib("VmHWM")
    mib = peak - before if peak and before else None
    print(json.dumps({"seconds": seconds, "mib": mib, **result}), flush=True)
    os._exit(0)  # Taking the tree apart would only make the benchmark longer.


if __name__ == "__main__":
    main(*sys.argv[1:])
