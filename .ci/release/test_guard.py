"""Each kind of break is found in a toy interface, and additions are let through."""

import json
import tempfile
import unittest
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import command
import library
import module
from facts import Fact, breaks

CRATE = """
pub enum Closed { A, B { x: u8 } }
#[non_exhaustive] pub enum Open { C }
pub struct Plain { pub y: u8 }
pub struct Opaque(u8);
pub trait Shape { fn area(&self); }
pub fn step(n: u8) {}
#[doc(hidden)] pub fn hidden() {}
#[cfg(all())] pub fn lean() {}
"""
MANIFEST = """
package = { name = "hashlife", edition = "2024" }
features = { default = ["render"], render = [] }
lints.rust.warnings = "allow"
"""
HELP = """Usage: hashlife run [OPTIONS] <FILE>

  <FILE>  A file [possible values: a,
          b]
  -n, --count <N>  How many [default: 1]
      --json       As JSON
"""
PYTHON = """
class Error(ValueError):
    def run(self, cells, n=1, *, rule=None): ...
"""


def crate_facts(text: str) -> Iterable[Fact]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        (folder / "src").mkdir()
        (folder / "src/lib.rs").write_text(text)
        (folder / "Cargo.toml").write_text(MANIFEST)
        parts = library.describe(folder)
    return [Fact(f"{part} {subject}", fact) for part in parts for subject, fact in parts[part]]


def python_facts(text: str) -> Iterable[Fact]:
    names: dict[str, Any] = {"__name__": "toy"}
    exec(text, names)  # noqa: S102
    return module.from_value("Error", names["Error"])


class Guard(unittest.TestCase):
    def check(
        self, describe: Callable[[str], Iterable[Fact]], text: str, *edits: tuple[str, str, str]
    ) -> None:
        """Each edit is the old text, the new, and words of the complaint, or "" for none."""
        released = set(describe(text))
        for old, new, words in edits:
            with self.subTest(new=new):
                self.assertIn(old, text)
                found = "\n".join(breaks(released, set(describe(text.replace(old, new)))))
                self.assertIn(words, found)
                self.assertEqual(bool(found), bool(words), found)

    def test_library(self) -> None:
        self.check(
            crate_facts,
            CRATE,
            ("pub fn step", "fn step", "hashlife::step(u8)"),
            ("n: u8", "n: u16", "hashlife::step(u8)"),
            ("A,", "A, Z,", "only the variants A, B"),
            ("x: u8", "x: u8, z: u8", "only the fields x"),
            ("y: u8", "y: u8, z: u8", "only the fields y"),
            ("Opaque(u8)", "Opaque(*const u8)", "Send for hashlife::Opaque"),
            ("fn area", "fn side(&self); fn area", "needs side"),
            ("all()", 'feature = "render"', "library-lean pub fn hashlife::lean"),
            ("{ C }", "{ C, D } pub fn more() {}", ""),
            ("fn area", "fn side(&self) {} fn area", ""),
            ("pub fn step(n", "pub const fn step(count", ""),
            ("pub fn hidden", "fn hidden", ""),
        )

    def test_flags(self) -> None:
        self.check(
            lambda text: command.from_help("run", text),
            HELP,
            ("--count", "--number", "takes --count with a value"),
            ("-n, ", "    ", "takes -n for --count"),
            ("--json ", "--json <STYLE>", "--json without a value"),
            ("default: 1", "default: 2", "defaults --count to 1"),
            ("b]", "c]", "takes b as argument 1"),
            ("[OPTIONS]", "--count <N>", "needs --count"),
            ("[OPTIONS]", "<RULE>", "needs argument 2"),
            ("<FILE>", "[PATTERN]", ""),
            ("As JSON", "For programs\n      --fast  Hurry", ""),
        )

    def test_json(self) -> None:
        self.check(
            lambda text: [Fact("run", part) for part in command.shape(json.loads(text))],
            '{"bbox": {"x": "1"}, "kind": "empty", "objects": {"xp2_7": 1}}',
            ('"x"', '"left"', ".bbox.x as a decimal string"),
            ('"1"', "1", ".bbox.x as a decimal string"),
            ("empty", "dead", '.kind as "empty"'),
            ("xp2_7", "xs4_33", ""),
            ('"kind"', '"more": null, "kind"', ""),
        )

    def test_python(self) -> None:
        self.check(
            python_facts,
            PYTHON,
            ("cells", "live", "takes cells by name"),
            ("n=1, *", "*, n=1", "takes n as argument 2"),
            ("n=1", "n=2", "defaults n to 1"),
            ("*,", "*, seed,", "needs seed"),
            ("ValueError", "Exception", "subclass of ValueError"),
            ("def run", "def go", "has the method run"),
            ("cells, n=1, *,", "cells=(), n=1, seed=0,", ""),
        )
