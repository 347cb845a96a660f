#!/usr/bin/env python3
"""Time hashlife beside Golly, lifelib and gol_engines, and check every result.

Prints Markdown, with progress on standard error. A figure in brackets is our speed-up over
the fastest peer on that row; means are geometric. The exit status is 1 if hashlife
fails or gives a wrong result. A peer's wrong result and a missed target are only shown.

docs/performance.md says how the programs are timed.
"""

import argparse
import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import calls
import cases
import collection
import direct
import lattices
import programs
import questions
import searches
import stepping
from inputs import Folders
from process import Failed, gnu_time
from race import Bench

STEPPING = (
    stepping.workloads,
    stepping.streams,
    stepping.tight,
    stepping.general,
    stepping.rules,
    stepping.grids,
    stepping.states,
    stepping.ranges,
)
OTHERS = (
    stepping.large,
    collection.collection,
    collection.forms,
    stepping.short,
    stepping.layers,
    stepping.tables,
    calls.small,
    calls.census,
    searches.soups,
    questions.questions,
    calls.python,
)
DIRECT = (direct.steps, direct.chaos, direct.choice, direct.boards)
SECTIONS = {run.__name__: run for run in (*STEPPING, *DIRECT, lattices.lattices, *OTHERS)}


def parse_arguments() -> argparse.Namespace:
    listing = (f"  {name:<11}{run.__doc__}" for name, run in SECTIONS.items())
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="\n".join(["sections:", *listing]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add(
        "sections", nargs="*", metavar="SECTION", help="default: all; with --check, the first eight"
    )
    add("--check", action="store_true", help="run hashlife alone, once, and check its results")
    add("--only", action="append", default=[], metavar="NAME", help="run this row; may repeat")
    add("--repeat", type=int, default=3, metavar="N", help="runs of each quick job (default: 3)")
    add("--large", type=Path, metavar="DIR", help="holds the large patterns, as .mc.gz")
    golly = Path("/usr/share/golly/Patterns")
    add("--patterns", type=Path, default=golly, metavar="DIR", help=f"default: {golly}")
    add("--gol-engines", default="gol_engines_cli", metavar="PATH", help="default: from PATH")
    add("--python", default=sys.executable, metavar="PATH", help="has lifelib and hashlife")
    add("--hashlife", metavar="PATH", help="use this command instead of building it")
    add("--baseline", metavar="PATH", help="an earlier build to compare with")
    options = parser.parse_args()

    names = [case.name for case in cases.ALL] + [*calls.NAMES, *direct.NAMES, *searches.NAMES]
    names += [*questions.NAMES, *(run.file for run in collection.RUNS)]
    for given, known in ((options.sections, list(SECTIONS)), (options.only, names)):
        for name in given:
            if name not in known:
                parser.error(f"{name!r} is not one of {', '.join(known)}")
    if options.repeat < 1:
        parser.error("--repeat must be at least 1")
    if options.large and not options.large.is_dir():
        parser.error(f"{options.large} is not a folder")
    for program in (options.hashlife, options.baseline):
        if program and not locate(program):
            parser.error(f"{program} is not a program")
    return options


def locate(program: str) -> Path | None:
    found = shutil.which(program)
    return Path(found).absolute() if found else None


def build() -> Path:
    command = ["cargo", "build", "--release", "--bin", "hashlife"]
    command.append("--message-format=json-render-diagnostics")
    done = subprocess.run(command, cwd=programs.HERE.parent, stdout=subprocess.PIPE, check=False)
    if done.returncode != 0:
        sys.exit("error: cargo could not build hashlife")
    built = (json.loads(line).get("executable") for line in done.stdout.splitlines())
    return Path(next(filter(None, built)))


def able(python: str, *job: str) -> Path | None:
    """The interpreter, if it exists and can run the job."""
    interpreter = locate(python)
    try:
        if interpreter:
            programs.script(interpreter, *job)
    except Failed:
        return None
    return interpreter


def find_peers(bench: Bench, options: argparse.Namespace) -> None:
    bench.bgolly = locate("bgolly")
    bench.gol_engines = locate(options.gol_engines)
    bench.lifelib = able(options.python, "lifelib_jobs.py", "compile", "b3s23")
    for found, what in (
        (bench.bgolly, "Golly, and so all peers on pattern files: bgolly is not on the PATH"),
        (bench.lifelib, f"lifelib: {options.python} cannot load it; pass --python"),
        (bench.gol_engines, f"gol_engines: {options.gol_engines} not found; pass --gol-engines"),
        (gnu_time(), "peak memory: GNU time is not installed"),
    ):
        if not found:
            print(f"Skipped {what}.\n")


def machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    text = cpuinfo.read_text() if cpuinfo.exists() else ""
    model = re.search(r"model name\s*: (.*)", text)
    vectors = ", AVX-512" if " avx512f" in text else ", AVX2" if " avx2" in text else ""
    processor = model[1] if model else platform.machine()
    return f"{processor}{vectors}, {os.cpu_count()} cores, {platform.system()}"


def main() -> int:
    options = parse_arguments()
    binary = (options.hashlife and locate(options.hashlife)) or build()
    usual = [run.__name__ for run in STEPPING] if options.check else list(SECTIONS)
    sections = options.sections or usual
    with tempfile.TemporaryDirectory(prefix="hashlife-bench-") as scratch:
        folders = Folders(options.patterns, options.large, Path(scratch))
        bench = Bench(binary, folders, 1 if options.check else options.repeat, options.only)
        bench.baseline = locate(options.baseline) if options.baseline else None
        print(f"Machine: {machine()}.\n")
        if not options.check:
            find_peers(bench, options)
        if {"python", "boards"} & set(sections):
            bench.module = able(options.python, "module_jobs.py", "import")
        for name in sections:
            print(f"## {name.capitalize()}\n\n{SECTIONS[name].__doc__}\n", flush=True)
            try:
                SECTIONS[name](bench)
            except Failed as error:
                bench.fail(f"{name}: {error}")
    if not options.check:
        bench.targets.show()
    if not bench.checked and not bench.errors and options.check:
        bench.fail("there was nothing to check")
    print(f"Results checked: {bench.checked}. Errors: {len(bench.errors)}.")
    for message in bench.errors:
        print(f"- {message}")
    return 1 if bench.errors else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
