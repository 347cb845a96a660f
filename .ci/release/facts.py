"""Facts about an interface: their files, and what counts as breaking them."""

from pathlib import Path
from typing import NamedTuple

SEPARATOR = " -- "


class Fact(NamedTuple):
    subject: str
    statement: str

    @property
    def is_demand(self) -> bool:
        return self.statement.startswith("needs ")

    def __str__(self) -> str:
        return SEPARATOR.join(self)


def breaks(released: set[Fact], today: set[Fact]) -> list[str]:
    """What a program written against `released` could trip over."""
    subjects = {fact.subject for fact in released}
    lost = [fact for fact in released - today if not fact.is_demand]
    demanded = [fact for fact in today - released if fact.is_demand and fact.subject in subjects]
    return [
        *(f"no longer true: {fact}" for fact in sorted(lost)),
        *(f"newly required: {fact}" for fact in sorted(demanded)),
    ]


def read(path: Path) -> set[Fact]:
    _head, *lines = path.read_text(encoding="utf-8").splitlines()
    return {Fact(*line.rsplit(SEPARATOR, 1)) for line in lines}


def write(path: Path, head: str, facts: set[Fact]) -> None:
    """Fails if the file exists: a record is never rewritten."""
    path.parent.mkdir(exist_ok=True)
    with path.open("x", encoding="utf-8") as file:
        print(f"# {head}", *sorted(facts), sep="\n", file=file)
