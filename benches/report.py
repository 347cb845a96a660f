"""Markdown tables, and targets shown as met or missed."""

import statistics
from collections.abc import Iterable, Sequence

from programs import Cost


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Print a table whose first column is names and whose others are figures."""
    lines = [header, *rows]
    widths = [max(4, *map(len, column)) for column in zip(*lines)]
    lines.insert(1, ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])])
    for name, *figures in lines:
        cells = [name.ljust(widths[0]), *map(str.rjust, figures, widths[1:])]
        print("|", " | ".join(cells), "|")
    print()


def seconds(value: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if value >= size:
            break
    scaled = value / size
    return f"{scaled:.{0 if scaled >= 100 else 1 if scaled >= 10 else 2}f} {unit}"


def mib(value: float | None) -> str:
    return "–" if value is None else f"{value:.{0 if value >= 10 else 1}f} MiB"


def times(value: float | None) -> str:
    return "–" if value is None else f"{value:.2f}×"


def ratio(numerator: float | None, denominator: float | None) -> float | None:
    return numerator / denominator if numerator and denominator else None


def speed_up(ours: Cost | None, theirs: Cost | None) -> float | None:
    return theirs.seconds / ours.seconds if ours and theirs else None


def mean(values: Iterable[float | None]) -> float | None:
    """The geometric mean of the values that were measured."""
    known = [value for value in values if value is not None]
    return statistics.geometric_mean(known) if known else None


def least(values: Iterable[float | None]) -> float | None:
    return min((value for value in values if value is not None), default=None)


class Targets:
    """The goals of a run. A figure of `None` was not measured."""

    def __init__(self) -> None:
        self._rows: list[list[str]] = []

    def at_least(self, name: str, goal: float, value: float | None) -> None:
        self._add(name, f"≥ {goal:.3g}×", times(value), None if value is None else value >= goal)

    def at_most(self, name: str, goal: float, value: float | None) -> None:
        self._add(name, f"≤ {goal:.3g}×", times(value), None if value is None else value <= goal)

    def within(self, name: str, goal: float, value: float | None) -> None:
        shown, met = ("–", None) if value is None else (seconds(value), value < goal)
        self._add(name, f"< {seconds(goal)}", shown, met)

    def within_mib(self, name: str, goal: float, value: float | None) -> None:
        self._add(name, f"< {mib(goal)}", mib(value), None if value is None else value < goal)

    def _add(self, name: str, goal: str, shown: str, met: bool | None) -> None:
        verdict = {True: "met", False: "**missed**", None: "not measured"}[met]
        self._rows.append([name, goal, shown, verdict])

    def show(self) -> None:
        if self._rows:
            print("## Targets\n")
            table(["Target", "Goal", "Measured", "Verdict"], self._rows)
