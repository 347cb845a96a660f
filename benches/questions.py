"""The section on questions: batches of candidates, finding, watching a run, and the catalyst demo."""

import json
import random
import re
from collections import Counter
from collections.abc import Callable
from typing import Any

import programs
import report
from inputs import Collected, Large, Missing
from process import Finished, execute
from race import Bench

SOUPS, COLLISIONS = 20_000, 3000

#: A glider that flies south-east, in each phase.
GLIDER = (
    ((1, 0), (2, 1), (0, 2), (1, 2), (2, 2)),
    ((0, 1), (2, 1), (1, 2), (2, 2), (1, 3)),
    ((2, 1), (0, 2), (2, 2), (1, 3), (2, 3)),
    ((1, 1), (2, 2), (3, 2), (1, 3), (2, 3)),
)

#: The ship for the primes 6n - 1 and 6n + 1 enters this box at generation 720n + 556.
TWIN_PRIMES, TWIN_BOX = Collected("Life/Miscellaneous/twinprimes.rle"), "-60,0,20,294"
TURING_MACHINE = Collected("Life/Signal-Circuitry/Turing-Machine-3-state.rle")
PI_EATERS = 116_058


def _best(bench: Bench, *commands: list[object]) -> list[Finished]:
    """The fastest run of each on one thread, by turns."""
    runs = [
        [execute([bench.binary, *command, "--threads", 1]) for command in commands]
        for _ in range(bench.repeat)
    ]
    return [min(own, key=lambda done: done.seconds) for own in zip(*runs)]


def _answers(done: Finished) -> list[dict[str, Any]]:
    return [json.loads(line) for _, line in done.lines]


def _census_each(bench: Bench) -> tuple[str, Finished]:
    seeds = bench.folders.scratch / "soups.txt"
    seeds.write_text("".join(f"soup:C1/k_{number}\n" for number in range(SOUPS)))
    search: list[object] = ["soups", "--seed", "k_", "--count", SOUPS, "--json"]
    each, soups = _best(bench, ["census", "--each", seeds], search)
    objects: Counter[str] = Counter()
    for answer in _answers(each):
        objects.update(answer["objects"])
    bench.expect("the objects of `census --each`", objects, json.loads(soups.output)["objects"])
    share = soups.seconds / each.seconds
    bench.targets.at_least("The rate of `census --each` against `soups`", 0.5, share)
    return f"`census --each` on {SOUPS:,} soups", each


def _three_gliders(rng: random.Random) -> list[tuple[int, int]]:
    """They come from three corners, and head for the middle."""
    cells = []
    for east, south in rng.sample([(1, 1), (1, -1), (-1, 1), (-1, -1)], 3):
        left, top = rng.randint(-12, -7), rng.randint(-12, -7)
        cells += [(east * (left + x), south * (top + y)) for x, y in rng.choice(GLIDER)]
    return cells


def _collisions(bench: Bench) -> tuple[str, Finished]:
    rng, candidates = random.Random(1), bench.folders.scratch / "collisions.txt"
    candidates.write_text("".join(f"{_three_gliders(rng)}\n" for _ in range(COLLISIONS)))
    [done] = _best(bench, ["identify", "--each", candidates])
    bench.expect("the number of answers", len(_answers(done)), COLLISIONS)
    bench.targets.within(
        "`identify` on a three-glider collision", 1 / 500, done.seconds / COLLISIONS
    )
    return f"`identify --each` on {COLLISIONS:,} three-glider collisions", done


def _eaters(bench: Bench) -> tuple[str, Finished]:
    calculator = Large("pi.mc.gz").file(bench.folders)
    [done] = _best(bench, ["find", calculator, "eater", "--any-orientation", "--json"])
    bench.expect("the number of eaters", int(json.loads(done.output)["count"]), PI_EATERS)
    bench.targets.within("All eaters of the pi calculator", 2, done.seconds)
    return f"`find` the {PI_EATERS:,} eaters of the pi calculator", done


def _twin_primes(bench: Bench) -> tuple[str, Finished]:
    machine, last = TWIN_PRIMES.file(bench.folders), 1000 // 6
    [done] = _best(
        bench, ["run", machine, "--arrivals", TWIN_BOX, "-n", 720 * last + 720, "--json"]
    )
    primes = {n for n in range(2, 1000) if all(n % factor for factor in range(2, n))}
    twins = [str(720 * n + 556) for n in range(last + 1) if {6 * n - 1, 6 * n + 1} <= primes]
    bench.expect("the twin primes", json.loads(done.output)["arrivals"], twins)
    bench.targets.within("The twin primes up to 1,000", 1, done.seconds)
    return "`run --arrivals`, the twin primes up to 1,000", done


def _heat(bench: Bench) -> tuple[str, Finished]:
    machine, picture = TURING_MACHINE.file(bench.folders), bench.folders.scratch / "heat.png"
    [done] = _best(bench, ["render", machine, "--heat", 11_040, "-o", picture])
    bench.targets.within("The heat of the Turing machine", 2, done.seconds)
    return "`render --heat 11040` on the Turing machine", done


def _catalysts(bench: Bench) -> None:
    manifest = programs.HERE.parent / "Cargo.toml"
    demo = ["cargo", "run", "--release", "--manifest-path", manifest, "--example", "catalysts"]
    outputs = (execute(demo).output for _ in range(bench.repeat))
    rate = max(int(re.findall(r"(\d+) tried a second", output)[0]) for output in outputs)
    print(f"The catalyst demo tries {rate:,} placements a second.\n")
    bench.targets.within("A placement of the catalyst demo", 1 / 50_000, 1 / rate)


ROWS: dict[str, Callable[[Bench], tuple[str, Finished]]] = {
    "census-each": _census_each,
    "collisions": _collisions,
    "eaters": _eaters,
    "twin-primes": _twin_primes,
    "heat": _heat,
}

#: The names that `--only` knows here.
NAMES = (*ROWS, "catalysts")


def questions(bench: Bench) -> None:
    """Batches of candidates, finding, arrivals, heat and the catalyst demo, on one thread."""
    rows = []
    for name in filter(bench.wants, ROWS):
        try:
            title, done = ROWS[name](bench)
            rows.append([title, report.seconds(done.seconds), report.mib(done.mib)])
        except Missing as reason:
            print(f"Skipped {name}: {reason}.\n")
    if rows:
        report.table(["Command", "1 thread", "Memory"], rows)
    if bench.wants("catalysts"):
        _catalysts(bench)
