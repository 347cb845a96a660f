"""The crate's facts: its features, and its items as the `public-api` crate lists them.

cargo-semver-checks would do most of this, but it takes hundreds of crates to build.
"""

import json
import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from facts import Fact

HERE = Path(__file__).resolve().parent
FEATURE_SETS = {"library": [], "library-lean": ["--no-default-features"]}
# Their types are in the interface, so an incompatible version of one is a break.
PUBLIC_DEPENDENCIES = {"num-bigint"}
# A trait that a type lacks, or that stable Rust cannot name.
NO_PROMISE = re.compile(r"^impl.* (!\S+|marker::(Freeze|UnsafeUnpin)) for ")
# Where rustdoc tells whether a member of a trait has a default.
DEFAULTS = {"function": "has_body", "assoc_const": "value", "assoc_type": "type"}


def describe(source: Path) -> dict[str, set[Fact]]:
    metadata = json.loads(cargo(source, "metadata", "--no-deps", "--format-version=1"))
    manifest = str(source / "Cargo.toml")
    (package,) = (each for each in metadata["packages"] if each["manifest_path"] == manifest)
    output = Path(metadata["target_directory"], "doc", "hashlife.json")
    parts = {}
    for part, features in FEATURE_SETS.items():
        # While the page from a `cargo doc` is there, cargo sees no need to run rustdoc.
        for stale in output, output.with_suffix("") / "index.html":
            stale.unlink(missing_ok=True)
        cargo(source, "rustdoc", "--lib", *features)
        listing = cargo(HERE / "list-api", "run", "--locked", str(output))
        crate = json.loads(output.read_bytes())
        parts[part] = {*from_listing(listing), *from_closed_items(crate, listing)}
    parts["library"].update(from_manifest(package))
    return parts


def cargo(folder: Path, command: str, *arguments: str) -> str:
    return subprocess.check_output(
        ["cargo", command, "--quiet", *arguments],
        cwd=folder,
        env={**os.environ, "RUSTDOC": str(HERE / "rustdoc-json")},
        text=True,
    )


def from_manifest(package: Any) -> Iterator[Fact]:
    name, features = package["name"], package["features"]
    for feature, enabled in features.items():
        yield Fact(name, f"has the feature {feature}")
        for other in features.keys() & enabled:
            yield Fact(name, f"enables {other} with {feature}")
    for dependency in package["dependencies"]:
        if dependency["name"] in PUBLIC_DEPENDENCIES:
            series = re.findall(r"(?:0\.)*\d+", dependency["req"])[0]
            yield Fact(name, f"uses {dependency['name']} {series}")


def from_listing(listing: str) -> Iterator[Fact]:
    for line in listing.splitlines():
        # Private modules may move, in the standard library too, and `Self` may be spelt out.
        line = re.sub(r"\b(?:std|core|alloc)::(\w+::)(?:[a-z_]+::)*", r"\1", line)
        line = re.sub(r"\bhashlife::(?:\w+::)*sealed::", "sealed::", line)
        if owner := re.search(r"\bfn (hashlife::[A-Z]\w*(?:<[^>]*>)?)::", line):
            line = re.sub(r"\bSelf\b(?!::)", owner[1], line)
        if not NO_PROMISE.match(line):
            yield Fact(line.replace("pub const fn ", "pub fn "), "exists")
            yield Fact(line, "exists")


def from_closed_items(crate: Any, listing: str) -> Iterator[Fact]:
    """Where an addition is a break: in an exhaustive type, or in a trait that users implement."""
    index = crate["index"]

    def names(ids: list[int]) -> str:
        return ", ".join(index[str(each)]["name"] for each in ids)

    def fields(name: str, item: Any, kind: Any) -> Iterator[Fact]:
        named = kind.get("plain") or kind.get("struct") if isinstance(kind, dict) else None
        if named and not named["has_stripped_fields"] and "non_exhaustive" not in item["attrs"]:
            listed = ", ".join(sorted(names(named["fields"]).split(", ")))
            yield Fact(name, f"has only the fields {listed}")
        elif kind == "unit":
            yield Fact(name, "has no fields")

    for item in index.values():
        ((kind, inner),) = item["inner"].items()
        name = f"{kind} {item['name']}"
        line = re.search(rf"pub (unsafe )?{kind} hashlife::(\w+::)*{item['name']}\b.*", listing)
        if not line:
            continue
        if kind == "struct":
            yield from fields(name, item, inner["kind"])
        elif kind == "enum":
            if "non_exhaustive" not in item["attrs"] and not inner["has_stripped_variants"]:
                yield Fact(name, f"has only the variants {names(inner['variants'])}")
            for variant in (index[str(each)] for each in inner["variants"]):
                shape = variant["inner"]["variant"]["kind"]
                yield from fields(f"{name}::{variant['name']}", variant, shape)
        elif kind == "trait":
            if inner["is_dyn_compatible"]:
                yield Fact(f"dyn {item['name']}", "exists")
            if "::sealed::" not in line[0]:
                yield Fact(name, "can be implemented")
                for member in (index[str(each)] for each in inner["items"]):
                    ((sort, parts),) = member["inner"].items()
                    if not parts[DEFAULTS[sort]]:
                        yield Fact(name, f"needs {member['name']}")
