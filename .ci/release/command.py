"""The command's facts: flags from its help, and statuses and JSON fields from running it."""

import json
import os
import re
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from facts import Fact

GLIDER = "xq4_153"
# It grows without repeating, so this run neither ends nor fits in a small memory.
ENDLESS = "'bo$3bo$2o2b3o!' --rule B24/S13 --generations 2^100"

# Lines of `sh`. A record names them, so add to these and change none.
SCENARIOS = [
    "hashlife --version",
    # Each shape of JSON.
    f"hashlife run {GLIDER} -n 4 --json",
    "hashlife run 'o!' -n 1 --json",
    f"hashlife run {GLIDER} --to 4 -o out.mc.gz --checkpoint run.mc --json",
    *(f"hashlife identify '{text}' --json" for text in (GLIDER, "2o$o!", "3o!", "o!")),
    "hashlife identify 'b2o$2o$bo!' --budget 10 --json",
    "hashlife census '7o!' --json",
    "hashlife census '6bo$4bob2o$4bobo$4bo$2bo$obo!' --json",
    "hashlife census 'b2o$2o$bo!' --budget 10 --json",
    "hashlife soups --seed k_ --count 1 --json",
    "hashlife soups --seed k_ --count 1 --budget 0 --json",
    # What the help does not list: an alias, values, and a flag that may be repeated.
    f"hashlife render {GLIDER} --colors 000000,ffffff -o out.png",
    *(f"hashlife run {GLIDER} --format {name}" for name in ("rle", "mc", "cells", "lif", "csv")),
    f"hashlife growth {GLIDER} -n 8 -o out.csv -o out.svg -o out.png -o -",
    f"hashlife render {GLIDER} --region -2,-2,9,9 --frames 2 -o out.gif",
    f"echo {GLIDER} | hashlife run -",
    # Failures.
    "hashlife run missing.rle",
    "echo 'x = 1, y = 1, rule = B9' | hashlife run -",
    f"hashlife run {GLIDER} -n 2^16383 -o out.mc && hashlife run out.mc -n 2^16383",
    f"hashlife run {ENDLESS} --memory 1M",
    f"hashlife run {GLIDER} > /dev/full",
    f"hashlife run {GLIDER} -o missing/out.rle",
    f"hashlife census {GLIDER} --rule B3/S23:T9,9",
    f"hashlife view {GLIDER}",
    # Wrong usage.
    "hashlife",
    "hashlife no-such-command",
    "hashlife run",
    f"hashlife run {GLIDER} --no-such-flag",
    f"hashlife run {GLIDER} -n many",
    f"hashlife run {GLIDER} -n 1 --to 1",
    f"hashlife run {GLIDER} -o - --json",
    # Interruptions.
    f"hashlife run {ENDLESS} --timeout 100ms",
    *(
        f"timeout --foreground --preserve-status -s {signal} 1 hashlife run {ENDLESS}"
        for signal in ("INT", "TERM")
    ),
]

# The keys of these objects are data, not fields.
MAPS = {".objects", ".samples", ".unsettled"}
# The values of these are words that programs compare.
WORDS = {".kind", ".fate", ".unsettled.*"}

Run = Callable[[str], "subprocess.CompletedProcess[str]"]


def describe(binary: Path) -> set[Fact]:
    if binary.name != "hashlife" or not binary.is_file():
        raise SystemExit(f"{binary} is not a file named hashlife")
    environment = {"PATH": f"{binary.parent}{os.pathsep}{os.environ['PATH']}"}

    def run(line: str) -> subprocess.CompletedProcess[str]:
        with tempfile.TemporaryDirectory() as folder:
            return subprocess.run(
                # A hang becomes a wrong status, and leaves no process behind.
                ["timeout", "-s", "KILL", "120", "sh", "-c", line],
                cwd=folder,
                env=environment,
                input="",
                capture_output=True,
                text=True,
                check=False,
            )

    facts = set(from_subcommands("hashlife", run))
    for line in SCENARIOS:
        ended = run(line)
        facts.add(Fact(line, f"exits with {ended.returncode}"))
        if "--json" in line and ended.returncode == 0:
            facts.update(Fact(line, f"prints {part}") for part in shape(json.loads(ended.stdout)))
    return facts


def from_subcommands(name: str, run: Run) -> Iterator[Fact]:
    text = run(f"{name} -h").stdout
    yield from from_help(name, text)
    listed = text.partition("\nCommands:\n")[2].partition("\n\n")[0]
    for child in re.findall(r"^  (\S+)", listed, re.MULTILINE):
        yield Fact(name, f"has the subcommand {child}")
        if child != "help":
            yield from from_subcommands(f"{name} {child}", run)


def from_help(name: str, text: str) -> Iterator[Fact]:
    """The arguments in a page of clap's help. Names of values and descriptions may change."""
    usage = text.partition("Usage: ")[2].partition("\n")[0]
    required = re.findall(r"(--[\w-]+)(?: <[^>]+>)?|<[^>]+>", re.sub(r"\[.*?\]", "", usage))
    yield from (Fact(name, f"needs {flag}") for flag in required if flag)
    yield from (Fact(name, f"needs argument {n + 1}") for n in range(required.count("")))

    position = 0
    # An entry's description goes on in lines that are indented further than any flag.
    for entry in re.findall(r"^ {2,6}[-<\[].*(?:\n {7,}.*)*", text, re.MULTILINE):
        entry = " ".join(entry.split())
        if flag := re.match(r"(?:(-\w), )?(--?[\w-]+)( <)?", entry):
            short, argument, value = flag.groups()
            yield Fact(name, f"takes {argument} {'with' if value else 'without'} a value")
            if short:
                yield Fact(name, f"takes {short} for {argument}")
        else:
            position += 1
            argument = f"argument {position}"
            yield Fact(name, f"takes {argument}")
        # A default of several words is prose.
        for default in re.findall(r"\[default: ([^\s\]]+?)(?:\]|, )", entry):
            yield Fact(name, f"defaults {argument} to {default}")
        for values in re.findall(r"\[possible values: (.*?)\]", entry):
            yield from (Fact(name, f"takes {word} as {argument}") for word in values.split(", "))


def shape(value: object, path: str = "") -> Iterator[str]:
    """Each place in a JSON value, with its type."""
    if isinstance(value, dict):
        yield f"{path or '.'} as an object"
        for key, item in value.items():
            yield from shape(item, f"{path}.{'*' if path in MAPS else key}")
    elif isinstance(value, list):
        yield f"{path or '.'} as an array"
        for item in value:
            yield from shape(item, f"{path}[]")
    elif value is None or path in WORDS:
        yield f"{path} as {json.dumps(value)}"
    elif isinstance(value, str):
        yield f"{path} as a {'decimal ' if re.fullmatch('-?[0-9]+', value) else ''}string"
    else:
        kinds = {bool: "a boolean", int: "an integer", float: "a number"}
        yield f"{path} as {kinds[type(value)]}"
