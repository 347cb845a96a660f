"""The Python module's facts, from the module itself and not from its stubs."""

import importlib
import inspect
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from facts import Fact

# What `**options` takes, which no signature lists. Add to these, and change none.
PICTURE = {
    "region": (0, 0, 4, 4),
    "zoom": 2,
    "size": 8,
    "max_size": 8,
    "colours": ((0, 0, 0), (9, 9, 9)),
    "grid_lines": False,
}
ANIMATION = {**PICTURE, "step": 2, "delay": 0.5, "follow": True}

# Python adds these by itself, and not in every version.
INCIDENTAL = {"__annotate_func__", "__getnewargs__", "__replace__"}


def describe() -> set[Fact]:
    hashlife = importlib.import_module("hashlife")
    facts = set(from_calls(hashlife))
    for name in [*hashlife.__all__, "__version__"]:
        facts.update(from_value(name, getattr(hashlife, name)))
    return facts


def from_value(name: str, value: object) -> Iterator[Fact]:
    if isinstance(value, type):
        yield from from_class(name, value)
    elif callable(value):
        yield from from_signature(name, value)
    else:
        yield Fact(name, f"is a {type(value).__name__}")
        if isinstance(value, tuple):
            yield from (Fact(name, f"has {item!r} at {at}") for at, item in enumerate(value))


def from_class(name: str, cls: type) -> Iterator[Fact]:
    yield from (Fact(name, f"is a subclass of {base.__name__}") for base in cls.__mro__[1:])
    members = {
        member: value
        for base in reversed(cls.__mro__)
        if base.__module__ != "builtins"
        for member, value in vars(base).items()
    }
    if {"__init__", "__new__"} & members.keys():
        yield from from_signature(name, cls)
    attributes = list(getattr(cls, "__dataclass_fields__", ()))
    for member, value in members.items():
        if member.startswith("_"):
            is_special = member.endswith("_") and member not in {"__init__", "__new__", *INCIDENTAL}
            if is_special and callable(value):
                yield Fact(name, f"has {member}")
        elif callable(method := getattr(cls, member)):
            is_static = isinstance(value, staticmethod | classmethod)
            yield Fact(name, f"has the {'static ' if is_static else ''}method {member}")
            yield from from_signature(f"{name}.{member}", method, has_self=not is_static)
        else:
            attributes.append(member)
    yield from (Fact(name, f"has the attribute {attribute}") for attribute in attributes)
    if fields := getattr(cls, "_fields", None):
        yield Fact(name, f"unpacks as {', '.join(fields)}")


def from_signature(
    name: str, function: Callable[..., object], has_self: bool = False
) -> Iterator[Fact]:
    yield Fact(name, "can be called")
    parameters = list(inspect.signature(function).parameters.values())[has_self:]
    for position, parameter in enumerate(parameters, 1):
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            yield Fact(name, f"takes {parameter.kind.description} arguments")
            continue
        argument = parameter.name
        if parameter.kind != parameter.POSITIONAL_ONLY:
            yield Fact(name, f"takes {argument} by name")
        if parameter.kind != parameter.KEYWORD_ONLY:
            argument = f"argument {position}"
            yield Fact(name, f"takes {argument}")
        if parameter.kind == parameter.POSITIONAL_OR_KEYWORD:
            yield Fact(name, f"takes {parameter.name} as {argument}")
        if parameter.default is parameter.empty:
            yield Fact(name, f"needs {argument}")
        else:
            yield Fact(name, f"defaults {parameter.name} to {parameter.default!r}")


def from_calls(hashlife: Any) -> Iterator[Fact]:
    """What shows only in a call."""
    for attribute in vars(hashlife.InvalidInputError("message")):
        yield Fact("InvalidInputError", f"has the attribute {attribute}")
    glider = hashlife.Pattern("xq4_153")
    with tempfile.TemporaryDirectory() as folder:
        for method, arguments, options in [
            ("to_png", (), PICTURE),
            ("save_png", (Path(folder, "out.png"),), PICTURE),
            ("to_gif", (2,), ANIMATION),
            ("save_gif", (Path(folder, "out.gif"), 2), ANIMATION),
        ]:
            for option, value in options.items():
                try:
                    getattr(glider, method)(*arguments, **{option: value})
                except (AttributeError, TypeError):
                    continue
                yield Fact(f"Pattern.{method}", f"takes {option} by name")
