#!/usr/bin/env python3
"""Count the instructions of the NEON and the portable kernels, under qemu-aarch64.

Each row steps one random square on one thread, and counts what runs in the functions of
`leaf::kernel`. It is a count and no timing: it knows nothing of how a processor overlaps them.
The exit status is 1 if two kernels give different cells.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

#: A rule, the states of its soup, and the generations.
ROWS = (
    ("B3/S23", "bo", 256),
    ("B36/S23", "bo", 256),
    ("B3/S2-i34q", "bo", 256),
    ("B2ce3-ck4a/S1c2-a3-jr", "bo", 64),
    ("345/2/4", ".ABC", 64),
    ("WireWorld", ".ABC", 32),
    ("R5,C0,M1,S34..58,B34..45,NM", "bo", 16),
)
SIDE = 192

#: A processor, and the kernels that it is counted with.
KERNELS = ("portable", "neon")


def tally(log: Iterable[bytes]) -> int:
    """qemu lists the instructions of a block when it first meets it, and names it at every run."""
    sizes: dict[bytes, int] = {}
    runs: Counter[bytes] = Counter()
    listed = 0
    for line in log:
        if line.startswith(b"0x"):
            listed += 1
        elif line.startswith(b"Trace"):
            if listed:
                sizes[line], listed = listed, 0
            runs[line] += 1
    return sum(sizes[line] * count for line, count in runs.items() if b"kernel" in line)


def count(binary: str, kernel: str, arguments: list[str]) -> tuple[int, bytes]:
    """The kernel's instructions, and the pattern that the command prints."""
    qemu = ["qemu-aarch64", "-d", "in_asm,exec,nochain", binary]
    env = {"QEMU_LD_PREFIX": "/usr/aarch64-linux-gnu", **os.environ, "HASHLIFE_KERNEL": kernel}
    with tempfile.TemporaryFile() as printed:
        with subprocess.Popen(
            qemu + arguments, env=env, stdout=printed, stderr=subprocess.PIPE
        ) as child:
            total = tally(child.stderr or ())
        if child.returncode != 0 or total == 0:
            sys.exit(f"error: {binary} is no build for aarch64 Linux with symbols, or it failed")
        printed.seek(0)
        return total, printed.read()


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("binary", help="a release build for aarch64-unknown-linux-gnu")
    binary = parser.parse_args().binary

    print(f"| Rule | {' | '.join(KERNELS)} |\n|---|{'--:|' * len(KERNELS)}")
    agree = True
    with tempfile.TemporaryDirectory() as folder:
        soup = Path(folder, "soup.rle")
        for rule, states, generations in ROWS:
            draw = random.Random(1)
            rows = ("".join(draw.choices(states, k=SIDE)) for _ in range(SIDE))
            soup.write_text(f"x = {SIDE}, y = {SIDE}, rule = {rule}\n" + "$\n".join(rows) + "!\n")
            arguments = ["run", str(soup), "-n", str(generations), "--threads=1", "--format=mc"]
            totals, results = zip(*(count(binary, kernel, arguments) for kernel in KERNELS))
            agree &= len(set(results)) == 1
            cells = (f"{total / 1e6:.1f} million ({total / totals[0]:.2f})" for total in totals)
            print(f"| `{rule}` | {' | '.join(cells)} |", flush=True)
    if not agree:
        print("The kernels give different cells.")
    return 0 if agree else 1


if __name__ == "__main__":
    sys.exit(main())
