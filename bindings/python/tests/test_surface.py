"""What is public is kept for good, so a change to surface.txt is a decision."""

import dataclasses
import doctest
import enum
import functools
import inspect
import re
import typing
from pathlib import Path

import pytest
import typing_extensions
from conftest import command

import kagiru
import kagiru.dask

PACKAGE = Path(__file__).parents[1]


def parameters(function):
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind is parameter.VAR_KEYWORD:
            options = eval(parameter.annotation, function.__globals__, vars(typing_extensions))
            yield from sorted(typing.get_args(options)[0].__optional_keys__)
        elif parameter.kind is parameter.KEYWORD_ONLY:
            yield parameter.name
        else:
            yield f"[{parameter.name}]"


def members(item):
    if inspect.isfunction(item):
        return parameters(item)
    if issubclass(item, enum.Enum):
        return [f"{member.name}={member.value}" for member in item]
    if dataclasses.is_dataclass(item):
        return [each.name for each in dataclasses.fields(item) if not each.name.startswith("_")]
    if issubclass(item, Exception):
        kinds = [kind for kind in item.__mro__[1:] if kind in (kagiru.Error, ValueError)]
        return [kind.__name__ for kind in kinds]
    return getattr(item, "_fields", None) or [name for name in dir(item) if name[0] != "_"]


def surface():
    for module in kagiru, kagiru.batch, kagiru.dask:
        for name in sorted({*module.__all__, *{"enumerate"} & set(dir(module))}):
            item = getattr(module, name)
            assert item.__doc__, name
            yield " ".join([f"{module.__name__}.{name}", *members(item)])


def test_the_public_surface_is_as_recorded():
    assert list(surface()) == (PACKAGE / "tests/surface.txt").read_text().splitlines()
    others = {name for name in dir(kagiru) if name[0] != "_"} - set(kagiru.__all__)
    assert others == {"batch", "dask", "enumerate"}


# For what the command takes as an input file, or has no need of.
OWN_KEYWORDS = {
    "kagiru.book": {"manifest"},
    "kagiru.dask": {"column", "partition_size", "parts", "to"},
    "kagiru.explain": {"progress"},
    "kagiru.graph": {"dimacs", "map"},
    "kagiru.hint": {"progress"},
    "kagiru.read": {"skip_invalid"},
}


def options_of(name):
    starts = {
        "read": ["convert"],
        "dedupe": ["canon"],
        "graph": ["graph colour", "graph polynomial"],
    }
    words = [word for start in starts.get(name, [name]) for word in command(*start.split(), "-h")]
    options = re.findall(r"(?<!\S)--?([\w-]+)", " ".join(words))
    return {"from_" if option == "from" else option.replace("-", "_") for option in options}


def test_keywords_are_the_commands_options():
    options = functools.cache(options_of)
    for name, *names in map(str.split, surface()):
        module, _, call = name.rpartition(".")
        keywords = {each for each in names if not each.startswith("[")}
        if call.islower() and keywords:
            own = OWN_KEYWORDS.get(name) or OWN_KEYWORDS.get(module, set())
            assert keywords - own <= options(call), name


def test_the_docstring_is_true():
    assert doctest.testmod(kagiru)[:2] == (0, 2)


@pytest.mark.parametrize("page", ["README.md", "../../docs/python.md"])
def test_the_examples_run(page, tmp_path, monkeypatch):
    examples = re.findall(r"```python\n(.*?)```", (PACKAGE / page).read_text(), re.DOTALL)
    assert examples
    monkeypatch.chdir(tmp_path)
    exec("\n".join(examples), {})
