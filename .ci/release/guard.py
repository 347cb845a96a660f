"""Checks that today's interfaces hold all that each release offered.

    guard.py library SOURCE     the crate in this folder: its features, and its items with each set
    guard.py command BINARY     subcommands, flags, exit statuses and JSON fields
    guard.py python             the `hashlife` module that this interpreter imports

An interface is described as facts, each a line `SUBJECT -- STATEMENT`, and each release has its
facts in a folder beside this file. Every one of them must still hold. A statement that begins with
"needs" is a demand on the user, so it is the other way round: it may go, but a released subject may
not gain one. `corrections.py` lists the facts that were changed on purpose.

`--record VERSION` writes the facts instead. Run it on a build of that release.
"""

import argparse
import sys
from pathlib import Path

import command
import library
import module
from corrections import CORRECTIONS
from facts import breaks, read, write

RECORDS = Path(__file__).parent


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("interface", choices=["library", "command", "python"])
    parser.add_argument("path", nargs="?", type=Path, default=Path())
    parser.add_argument("--record", metavar="VERSION")
    args = parser.parse_args()

    if args.interface == "library":
        parts = library.describe(args.path.resolve())
    elif args.interface == "command":
        parts = {"command": command.describe(args.path.resolve())}
    else:
        parts = {"python": module.describe()}

    problems = []
    for part, today in parts.items():
        if args.record:
            origin = f"`guard.py {args.interface} --record {args.record}`"
            head = f"Written by {origin} from a build of that release. Never edit it."
            write(RECORDS / args.record / f"{part}.txt", head, today)
            continue
        records = sorted(RECORDS.glob(f"*/{part}.txt"))
        if not records:
            problems.append(f"{part}: no release has a record")
        for record in records:
            name = f"{part} {record.parent.name}"
            released = {CORRECTIONS.get(fact, fact) for fact in read(record)}
            found = breaks(released, today)
            problems += [f"{name}: {problem}" for problem in found]
            print(f"{name}: {len(released)} facts, {len(found)} broken")
    if problems:
        sys.exit("\n".join([*problems, "See Compatibility in docs/limits.md."]))


if __name__ == "__main__":
    main()
